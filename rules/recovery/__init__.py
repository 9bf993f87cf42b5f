"""Wounds over time, as plain values. Times are minutes on the Imperial calendar.

`Health` is a character's state, and `events` are the only way that it changes. They come from
`care` (a medic), `by_hand` (the referee) and `healing` (time). A `regimen` says how one system's
wounds heal. `status` and `aftermath` say what a health and an event mean. `hindsight` does a deed
again once the past has changed, and `running` holds an effect in mid-course.
"""
