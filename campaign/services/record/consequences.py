"""What a change to the past does to someone's record, in words for the referee."""

from collections.abc import Sequence

from campaign.models import Entry, Fight, Kind
from campaign.services.record.rewrites import Rewrite
from rules.notation import listed
from rules.recovery.events import Affected
from rules.recovery.health import Health
from rules.recovery.status import status

MOST_LISTED = 12
NOUNS = {
    Kind.CHANGED: "change of UPP",
    Kind.HEAL: "healing by hand",
    Kind.REVIVE: "revival",
    Kind.REST: "change of rest",
    Kind.LIFTED: "lifting of the injury",
}


def of(record: Rewrite, fight: Fight | None, also_undone: Sequence[Entry] = ()) -> list[str]:
    """Describe a rewrite. The lines are stored, so the caller adds the name before the first."""
    deaths = [each.entry for each in record.changes if each.entry.kind == Kind.DEATH]
    stays = "stays. Undo that too if it should go."
    return [
        _of_health(record.character.health, record.health, fight),
        *_of_deeds(record, also_undone),
        *_of_healing(record.superseded, record.new_recoveries),
        *(f"The death declared on {death.date} {stays}" for death in deaths),
    ]


def _of_deeds(record: Rewrite, also_undone: Sequence[Entry]) -> list[str]:
    gone = sorted([*also_undone, *record.needless], key=lambda each: (each.position, each.time))
    lines = [f"{_called(each)} goes too." for each in gone]
    lines += [f"{_called(each)} comes back." for each in record.brought_back]
    lines += [
        f"{_called(entry)} now reads “{correction['summary']}”"
        for entry, correction in record.corrections.items()
        if correction["summary"] != entry.sentence
    ]
    if len(lines) > MOST_LISTED:
        lines[MOST_LISTED - 1 :] = [f"{len(lines) - MOST_LISTED + 1} more entries change."]
    return lines


def _of_healing(superseded: list[Entry], new: list[Entry]) -> list[str]:
    """One line about the recoveries that change, quoting the last of the new ones."""
    effects = any(each.kind == Kind.COURSE for each in superseded + new)
    if new:
        what = "What followed" if effects else "Healing"
        return [f"{what} is worked out again. On {new[-1].date} it reads “{new[-1].in_full}”"]
    if not superseded:
        return []
    first, last = (each.date.date for each in (superseded[0], superseded[-1]))
    when = f"on {first}" if first == last else f"from {first} to {last}"
    return [f"{'What followed' if effects else 'The healing'} {when} goes too."]


def _of_health(before: Health, after: Health, fight: Fight | None) -> str:
    during = (fight.number, fight.round) if fight else (None, 0)
    was, now = (status(each, *during).condition.label.lower() for each in (before, after))
    change = f"stays {now}" if was == now else f"goes from {was} to {now}"
    old, new = before.current.as_dict(), after.current.as_dict()
    moved = [f"{stat.upper()} {old[stat]} to {new[stat]}" for stat in old if old[stat] != new[stat]]
    return f"{change}: {listed(moved)}." if moved else f"{change}."


def _called(entry: Entry) -> str:
    kind = Kind(entry.kind)
    noun = kind.value if kind is Kind.HARM else NOUNS.get(kind, kind.label.lower())
    if kind is Kind.EFFECT and isinstance(entry.event, Affected):
        noun = "lifting of the hazard or drug"
    return f"The {noun} on {entry.date}"
