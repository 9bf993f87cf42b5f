"""A character's health over the campaign, reduced to what a chart can show."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from campaign.models import Character, Entry, Fight
from campaign.models.replay import course
from rules import ImperialDate, Outcome
from rules.calendar import DAY, last_minute
from rules.recovery.health import BODY, INT, Health

WIDTH = 600


@dataclass(frozen=True)
class Trace:
    """One characteristic's line. `path` is in SVG's notation, with the characteristic as y."""

    stat: str
    path: str
    lowest: int
    highest: int
    now: int


@dataclass(frozen=True)
class Chart:
    """A chart of health. `wounds` has, by grade, the x and width of each spell with one open."""

    start: ImperialDate
    end: ImperialDate
    traces: list[Trace]
    wounds: dict[str, list[tuple[int, int]]]
    fights: dict[int, Fight]
    width: int = WIDTH


def chart(
    character: Character, since: ImperialDate | None = None, until: ImperialDate | None = None
) -> Chart | None:
    """A character's chart between two days, or None if they had not yet joined."""
    now = character.campaign.clock
    end = min(now, last_minute(until)) if until else now
    changes = [(entry.time, health) for entry, health in course(character, Q(time__lte=end))]
    if not changes or (since and since.minutes > end):
        return None
    start = max(changes[0][0], since.minutes if since else 0)

    def x(time: int) -> int:
        # A margin at each side keeps today's wound, and the first day's, off the frame.
        return 10 + (WIDTH - 20) * (time - start) // max(end - start, DAY)

    before = [health for time, health in changes if time < start] or [changes[0][1]]
    states = [(0, before[-1]), *((x(time), health) for time, health in changes if time >= start)]
    fights = Fight.objects.filter(combatants__character=character, time__range=(start, end))
    attacks = Entry.objects.live().filter(fight=OuterRef("pk"), attack__isnull=False)
    fights = fights.filter(Exists(attacks))
    traces = [_trace(stat, states) for stat in (*BODY, INT) if stat in changes[0][1].full]
    wounds = _wounds(states)
    if (upp := character.health.upp) and character.rules_in_force.rules.thresholds(upp):
        traces = [each for each in traces if each.lowest < each.highest]
    marks = {x(fight.time): fight for fight in fights}
    return Chart(ImperialDate(start), ImperialDate(end), traces, wounds, marks)


def _trace(stat: str, states: list[tuple[int, Health]]) -> Trace:
    columns = defaultdict(list)
    for x, health in states:
        columns[x].append(health.value(stat))
    # Years share a few hundred columns, so each keeps its worst value and its last.
    steps = "".join(f"H{x}V{min(values)}V{values[-1]}" for x, values in columns.items())
    seen = [value for values in columns.values() for value in values]
    highest = max(health.full[stat] for _, health in states)
    return Trace(stat, f"M0 {seen[0]}{steps}H{WIDTH}", min(seen), highest, seen[-1])


def _wounds(states: list[tuple[int, Health]]) -> dict[str, list[tuple[int, int]]]:
    spells: dict[Outcome, list[tuple[int, int]]] = defaultdict(list)
    ends = [x for x, _ in states[1:]] + [WIDTH]
    for (x, health), end in zip(states, ends, strict=True):
        for grade in {wound.grade for wound in health.wounds if wound.grade}:
            earlier = spells[grade]
            first = earlier.pop()[0] if earlier and sum(earlier[-1]) >= x else x
            earlier.append((first, max(end - first, 3)))
    return {grade.label: spells[grade] for grade in reversed(Outcome) if grade in spells}
