"""What a later entry would have done, had the health before it been different."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.recovery import by_hand, care, events
from rules.recovery.health import Health, Points, summed
from rules.recovery.regimen import Attempt, Care, Durations


def redo(
    event: events.AnyEvent,
    health: Health,
    time: int,
    points: Points | None = None,
    wound: int | None = None,
    rules: Mapping[str, Any] | None = None,
) -> events.AnyEvent | None:
    """The same deed done to `health` at `time`. None or a BadInput means that it has no point now.

    Where the event holds only the result, the other arguments say what led to it: the `points` and
    `wound` that the referee named, or the `rules` that the patient was under.
    """
    match event:
        case events.Injured() if event.botched:
            attempt = Attempt(Care.SURGERY, effect=-event.botched, rules=rules or {})
            return care.treat(attempt, health, time, Durations())
        case events.Injured():
            return replace(event, lost=health.can_lose(event.lost))
        case events.Healed():
            return by_hand.heal(health, *(_asked_for(event) if points is None else (points, wound)))
        case events.Aided():
            attempt = Attempt(Care(event.kind), effect=event.effect)
            return care.treat(attempt, health, time, Durations())
        # Care that was given without a throw cannot become care that needs one.
        case events.Treated() if (
            "effect" in care.offer(Attempt(Care(event.kind)), health, time).asks
        ):
            return None
        case events.Revived():
            return care.revive(health)
        case events.Rested() if health.dead or event.resting == health.resting:
            return None
        case events.Changed() if points is not None:
            return by_hand.age(health, points)
        case events.Changed():
            return by_hand.change(health, events.Changed(event.by).apply(health, 0, 0).whole)
        case events.Scarred():
            loss = {s: min(n, by_hand.most_lost(health, s)) for s, n in event.loss.items()}
            return by_hand.scar(health, loss, event.penalty, wound)
    return event


def _asked_for(event: events.Healed) -> tuple[Points, int | None]:
    """The likeliest request, for healing by hand that was stored without one."""
    if event.closed:
        return {}, event.closed[0]
    return summed(event.credits.values()), min(event.credits) if len(event.credits) == 1 else None
