"""What a recap says of each fight, or of the part of one that fell in its night."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from campaign.access import Viewer
from campaign.models import ATTACKS, Campaign, Entry, Fight, Kind
from campaign.models.fights import Side
from campaign.models.names import NUMBER
from campaign.models.replay import health_before
from campaign.queries.care import effects
from campaign.queries.record import endings
from rules.notation import counted, listed
from rules.recovery.health import Impairment


def told(viewer: Viewer, happened: list[Entry], seen: set[int]) -> Iterator[tuple[Fight, str]]:
    """A line for each fight among a night's entries. `seen` has the ids that the viewer may see."""
    parts: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in happened:
        parts[entry.fight_id].append(entry)
    fought = {each.fight_id for each in happened if each.pk in seen and each.fight_id}
    for fight in viewer.fights().filter(pk__in=fought).reverse():
        if words := _part(viewer, fight, parts[fight.pk], seen):
            yield fight, words


def under_way(campaign: Campaign, position: int) -> tuple[int | None, int]:
    """The number and the round of the fight that was open before this position, if one was."""
    fighting = campaign.entries.live().filter(position__lt=position, fight__isnull=False)
    last = fighting.select_related("fight").order_by("position").last()
    if not (fight := last and last.fight) or fighting.filter(fight=fight, kind=Kind.FIGHT_END):
        return None, 0
    return fight.number, endings.round_before(fight, position)


def _part(viewer: Viewer, fight: Fight, part: list[Entry], seen: set[int]) -> str:
    start, end = part[0].position, part[-1].position + 1
    ended = any(each.kind == Kind.FIGHT_END for each in part)
    whole = ended and not viewer.entries_of(fight).live().filter(position__lt=start).exists()
    if whole and len(part) == 1 and fight.entries.filter(kind__in=ATTACKS, voided=True).exists():
        # It was opened by a mistake, which has been undone.
        return ""
    first, last = endings.round_before(fight, start + 1), endings.round_before(fight, end)
    hurt, down = _casualties(viewer, fight, part, seen, last)
    when = f"{_against(viewer, fight)}, on {fight.date.date}"
    if whole:
        result = f"It left {down}" if down else f"Nobody was {'left down' if hurt else 'hurt'}"
        return f"{counted(last, 'round')}{when}. {result}."
    rounds = f"Round {last}" if first == last else f"Rounds {first} to {last}"
    result = f"left {down or 'nobody down'}" if hurt else "hurt nobody"
    return f"{rounds}{when}, {'to its end' if ended else 'and not yet over'}. This part {result}."


def _casualties(
    viewer: Viewer, fight: Fight, part: list[Entry], seen: set[int], round_now: int
) -> tuple[bool, str]:
    """Whether these entries hurt anyone, and a phrase for those whom they left down."""
    fighters = {each.pk: each for each in viewer.combatants(fight)}
    harm = [each for each in part if _harms(each)]
    fighters |= {e.character.pk: e.character for e in harm if e.character and e.pk in seen}
    harmed = {each.character_id for each in harm} & fighters.keys()
    down = defaultdict(list)
    for each in (fighters[pk] for pk in fighters if pk in harmed):
        health = health_before(each, part[-1].position + 1)
        down[endings.fate(health, fight, round_now)].append(each)
    said = (f"{listed(down[fate])} {fate}" for fate in endings.FATES if down[fate])
    return bool(harmed), "; ".join(said)


def _harms(entry: Entry) -> bool:
    if not (injury := effects.injury(entry)):
        return entry.kind == Kind.DEATH
    return injury.wounds or injury.impairment != Impairment(injury.impairment.fight)


def _against(viewer: Viewer, fight: Fight) -> str:
    """A phrase that names the foes. Thug 1 and Thug 2 become Thug ×2."""
    side = fight.combatants.filter(side=Side.FOES).values("character")
    names = [each.name for each in viewer.combatants(fight).filter(pk__in=side)]
    stems = {name: NUMBER.sub("", name) for name in names}
    alike = Counter(stems[name] for name in names)
    foes = dict.fromkeys(
        f"{stem} ×{alike[stem]}" if alike[stem] > 1 else name for name, stem in stems.items()
    )
    return f" against {listed(foes)}" if foes else ""
