"""What a referee does to a character by hand, checked and turned into an event."""

from rules.characteristics import HIGHEST, MOST_HITS, Stat, Target
from rules.errors import BadInput, whole
from rules.hit import MOST_PENALTY, Outcome
from rules.recovery.events import Changed, Cure, Healed, Injured, Scarred
from rules.recovery.health import BODY, HITS, Credits, Health, Impairment, Points, credit, summed
from rules.recovery.regimen import regimens_of
from rules.recovery.status import must_be_alive

GRADES_BY_HAND = (Outcome.MINOR, Outcome.UNCONSCIOUS, Outcome.WOUNDED, Outcome.SERIOUSLY_WOUNDED)


def full_values(target: Target) -> Points:
    """A UPP or a creature's hits as a dict. A physical characteristic of 0 is refused."""
    values = target.as_dict()
    if zeros := [stat.upper() for stat in BODY if values.get(stat) == 0]:
        raise BadInput("upp", f"A full {zeros[0]} is at least 1. Enter wounds as wounds.")
    return values


def harm(
    health: Health,
    points: Points,
    grade: Outcome | None = None,
    *,
    fight: int | None = None,
    since: int | None = None,
    eased: bool = False,
) -> Injured:
    must_be_alive(health)
    if grade and (health.creature or grade not in GRADES_BY_HAND):
        raise BadInput("grade", "A creature takes points." if health.creature else "No such grade.")
    lost = health.can_lose(_points(health, points))
    if not lost and not grade:
        raise BadInput("points", "Give points to take from a characteristic above 0, or a grade.")
    return Injured(lost, grade and Outcome(grade), Impairment(fight), since, eased)


def heal(health: Health, points: Points, wound: int | None = None) -> Healed:
    """Give points back to the oldest wounds, or to one wound. With no points, that wound closes."""
    must_be_alive(health)
    wounds = [each for each in health.wounds if wound in (None, each.number)]
    if not wounds:
        raise BadInput("wound", "There is no such open wound." if wound else "No wound is open.")
    if points := _points(health, points):
        event = Healed(Cure.HAND, credit(wounds, points))
    elif wound:
        closed = (wound,) if wounds[0].grade else ()
        event = Healed(Cure.HAND, {wound: wounds[0].held} if wounds[0].held else {}, closed)
    else:
        raise BadInput("points", "Give the points that come back, or choose a wound to close.")
    if not event.credits and not event.closed:
        raise BadInput("points", "No open wound holds any of those points.")
    after = event.apply(health, 0, 0)
    still_out = any(regimen.keeps_down(after) for regimen in regimens_of(after))
    wakes = health.unconscious_since is not None and not still_out
    return Healed(Cure.HAND, event.credits, event.closed, wakes=wakes)


def change(health: Health, full: Target) -> Changed:
    values = full_values(full)
    if values.keys() != health.full.keys():
        raise BadInput("upp", "A UPP cannot become a creature's hits, or the other way round.")
    by = {stat: value - health.full[stat] for stat, value in values.items()}
    by = {stat: points for stat, points in by.items() if points}
    return Changed(by, trims(health, by))


def age(health: Health, loss: Points) -> Changed:
    """Lower full characteristics after failed ageing throws, to no less than 1."""
    must_be_alive(health)
    by = {stat: -min(n, health.unrisen.full.get(stat, 0) - 1) for stat, n in loss.items()}
    by = {stat: points for stat, points in by.items() if points < 0}
    return Changed(by, trims(health, by))


def scar(health: Health, loss: Points, penalty: int, wound: int | None = None) -> Scarred:
    """A lasting injury. Its loss comes first from what the wound holds, so it is not lost twice."""
    loss = _points(health, loss)
    whole("penalty", penalty, -MOST_PENALTY, 0, "A standing penalty")
    for stat, points in loss.items():
        whole("points", points, 0, most_lost(health, stat), f"A permanent loss of {stat.upper()}")
    moved = credit((each for each in health.wounds if wound in (None, each.number)), loss)
    by = {stat: -points for stat, points in loss.items()}
    return Scarred(loss, penalty, trims(health, by, moved))


def most_lost(health: Health, stat: str) -> int:
    """The largest permanent loss allowed, which leaves out any rise that an effect has lent."""
    return health.unrisen.full[stat] - (stat in BODY)


def _points(health: Health, points: Points) -> Points:
    stats, most = ([HITS], 2 * MOST_HITS) if health.creature else (list(Stat), HIGHEST)
    for stat, number in points.items():
        if whole("points", number, 0, most, "Each number of points") and stat not in stats:
            raise BadInput("points", f"Points here are for {', '.join(stats).upper()}.")
    return {str(stat): points[stat] for stat in stats if points.get(stat)}


def trims(health: Health, by: Points, given: Credits | None = None) -> Credits:
    """The points that wounds must give up so that lower full characteristics make no new 0.

    They include any that are `given` up already.
    """
    given = given or {}
    eased = Healed(Cure.HAND, given).apply(health, 0, 0)
    lowered = Changed(by).apply(eased, 0, 0).full
    excess = {
        stat: eased.held(stat) - lowered[stat] + bool(health.value(stat))
        for stat, points in by.items()
        if points < 0
    }
    if health.creature and health.zeros:
        # It is down already, so the zero to avoid is its death.
        excess = {HITS: eased.held(HITS) - sum(lowered.values()) + (not health.dead)}
    more = credit(eased.wounds, excess)
    return {n: summed([given.get(n, {}), more.get(n, {})]) for n in given | more}
