"""Names for copies and extras: Thug 1, Thug 2 and so on.

The names that players see are worked out as if nobody were hidden, so they give nobody away. The
hidden have the numbers that follow, and are renumbered when those are needed.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from campaign.models import Campaign, Character, Combatant, Kind
from campaign.models.names import NUMBER, folded, stem


class Namesake(NamedTuple):
    """One of those who share a name. If theirs has no number, an extra is 1 and others are 0."""

    number: int
    pk: int
    name: str
    hidden: bool
    extra: bool


def free_names(campaign: Campaign, name: str, count: int, hidden: bool, lone: bool) -> list[str]:
    """Names for newcomers. A `lone` one is given no number, unless it has namesakes."""
    known = [each for each in _namesakes(campaign, name) if hidden or not each.hidden]
    return _following(known, name, count, lone)


def make_way(campaign: Campaign, name: str) -> None:
    """Renumber those of this name who are hidden, from the first whose number is also in sight."""
    numbered = [each for each in _namesakes(campaign, name) if each.number]
    visible, hidden = (
        [each for each in numbered if each.hidden == state] for state in (False, True)
    )
    if shared := {each.number for each in visible} & {each.number for each in hidden}:
        moving = [each for each in hidden if each.number >= min(shared)]
        for number, each in enumerate(moving, visible[-1].number + 1):
            _rename(each, f"{stem(each.name)} {number}")


def revealed(campaign: Campaign, characters: Sequence[Character]) -> None:
    """Give copies who have just come out of hiding the next numbers that players would expect."""
    by_stem = defaultdict(set)
    for character in characters:
        by_stem[folded(stem(character.name))].add(character.pk)
    for name, ids in by_stem.items():
        everyone = _namesakes(campaign, name)
        # A number beyond the count of namesakes was typed, as in Agent 47, and stays.
        ours = [each for each in everyone if each.pk in ids and each.number <= len(everyone)]
        known = [each for each in everyone if not (each.hidden or each in ours)]
        last = max((each.number for each in known), default=0)
        late = [each for each in ours if each.number > last]
        if late and len(late) < len(everyone):
            names = _following(known, stem(late[0].name), len(late), lone=len(late) == 1)
            for each, new in zip(late, names, strict=True):
                _rename(each, new)
            make_way(campaign, name)


def brought_back(character: Character) -> None:
    """Give a numbered NPC who has left the archive the next number, if theirs has been reused."""
    campaign, name = character.campaign, character.name
    known = [each for each in _namesakes(campaign, name) if character.hidden or not each.hidden]
    (own,) = [each for each in known if each.pk == character.pk]
    if own.number and sum(each.number == own.number for each in known) > 1:
        _rename(own, *_following(known, name, 1, lone=False))
    make_way(campaign, name)


def _following(known: list[Namesake], name: str, count: int, lone: bool) -> list[str]:
    taken = known if name == stem(name) else [e for e in known if folded(e.name) == folded(name)]
    if lone and not taken:
        return [name]
    last = max((each.number for each in known), default=0)
    return [f"{stem(name)} {last + n}" for n in range(1, count + 1)]


def _namesakes(campaign: Campaign, name: str) -> list[Namesake]:
    """Everyone of this name, less its number, who is in play or has been in this fight."""
    ends = campaign.entries.live().filter(kind=Kind.FIGHT_END).values_list("number", flat=True)
    made_since = campaign.entries.filter(kind=Kind.CREATED, number__gt=ends.first() or 0)
    fighting = Combatant.objects.filter(fight__campaign=campaign, fight__open=True)
    rows = campaign.characters.filter(
        Q(archived=False)
        | Q(pk__in=made_since.values("character"))
        | Q(pk__in=fighting.values("character"))
    ).annotate(extra=Exists(Combatant.objects.filter(character=OuterRef("pk"), extra=True)))
    return sorted(
        Namesake(_number(own, extra), pk, own, hidden, extra)
        for pk, own, hidden, extra in rows.values_list("pk", "name", "hidden", "extra")
        if folded(stem(own)) == folded(stem(name))
    )


def _number(name: str, extra: bool) -> int:
    match = NUMBER.search(name)
    return int(match[0]) if match else int(extra)


def _rename(namesake: Namesake, name: str) -> None:
    Character.objects.filter(pk=namesake.pk).update(name=name)
