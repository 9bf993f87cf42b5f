"""The healing that time brings, found by jumping from one due moment to the next."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from rules.recovery.by_hand import trims
from rules.recovery.events import Affected, Cure, Healed
from rules.recovery.health import INT, Health, credit
from rules.recovery.regimen import Durations, Timers, regimens_at_work, regimens_of
from rules.recovery.running import Running

# Dice and steps, with the keys that a hit has for them.
Working = dict[str, Any]
# Works out one turn of an effect.
Turn = Callable[[Health, Running], tuple[Affected, Working]]


@dataclass(frozen=True)
class Recovery:
    """One thing that time does to someone: a cure, or an effect's turn."""

    time: int
    event: Healed | Affected
    before: Health
    after: Health
    working: Working = field(default_factory=dict)


def recoveries(
    health: Health,
    now: int,
    durations: Durations,
    end: Turn = lambda health, running: (running_out(health, running), {}),
    throw: Turn | None = None,
) -> Iterator[Recovery]:
    """All that will happen if nobody interferes, in order. What is overdue happens `now`.

    Without `throw`, effects only run out, and so this comes to an end. With it, it may not.
    """
    since, soonest = health.own_time(now), now + 1
    while True:
        cure = min(_due(health, since, durations), key=lambda each: each[0], default=None)
        turn = min(_turns(health, bool(throw)), key=lambda each: each[0], default=None)
        event: Healed | Affected
        # A throw can stop a move, and a move lasts at least a minute, so none comes sooner.
        if cure and (not turn or health.clock_time(cure[0]) <= max(soonest, turn[0])):
            now, event, working = max(now, health.clock_time(cure[0])), cure[1], Working()
        elif turn:
            now, running, ends = max(now, soonest, turn[0]), turn[1], turn[2]
            event, working = (throw if throw and not ends else end)(health, running)
        else:
            return
        # A recovery opens nothing, so it has no use for an entry number.
        after = event.apply(health, 0, now)
        yield Recovery(now, event, health, after, working)
        # Another recovery may fall due in the same minute.
        health, since = after, max(since, health.own_time(now - 1))


def changes_with_time(health: Health) -> bool:
    """Whether any recovery, or any turn of an effect, is still to come."""
    return any(_due(health, 0, Durations())) or any(_turns(health, repeating=True))


def fit_at(health: Health, now: int, durations: Durations) -> int | None:
    """The minute when the last wound will close by itself, if it will.

    It is None while an effect may do more harm, since its throws must not be known beforehand.
    """
    if not health.wounds or any(each.harms_again for each in health.running):
        return None
    healed = (each.time for each in recoveries(health, now, durations) if not each.after.wounds)
    return next(healed, None)


def running_out(health: Health, running: Running) -> Affected:
    """The event that ends an effect, without any damage or throw that comes afterwards."""
    fall = {stat: -points for stat, points in running.risen.items()}
    return Affected(running.number, ends=True, trims=trims(health, fall) if fall else {})


def _turns(health: Health, repeating: bool) -> Iterator[tuple[int, Running, bool]]:
    """When each effect next acts, and whether that is its end."""
    for each in health.running:
        if health.dead or each.paused:
            continue
        if each.until is not None:
            yield each.until, each, True
        if each.due is not None and repeating and not health.dying:
            yield each.due, each, False


def _due(health: Health, since: int, durations: Durations) -> Timers:
    """Each coming cure and when it is due, in own time. In a tie, the first given comes first."""
    if health.dead or health.dying or not health.pace:
        return
    held_down = _held_down(health)
    for time, event in _timers(health, since, durations):
        if not (held_down and event.wakes):
            yield time, event
        elif event.cure is not Cure.WAKE:
            yield time, replace(event, wakes=False)


def _timers(health: Health, since: int, durations: Durations) -> Timers:
    for regimen in (at_work := regimens_at_work(health)):
        yield from regimen.timers(health, since, durations)
    if health.unconscious_since is not None and not at_work:
        yield health.unconscious_since + durations.minor_wake, Healed(Cure.WAKE, wakes=True)
    if health.mending_since is not None and (point := credit(health.free_wounds, {INT: 1})):
        yield health.mending_since + durations.int_point, Healed(Cure.INT, point)


def _held_down(health: Health) -> bool:
    """Whether the wounds that cannot heal yet are enough to keep them unconscious."""
    if not health.running:
        return False
    held = replace(health, wounds=tuple(w for w in health.wounds if health.effect(w.number)))
    return any(regimen.keeps_down(held) for regimen in regimens_of(held))
