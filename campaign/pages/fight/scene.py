"""What the fight screen, a player's view of it and the shared screen all show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaign.access import Viewer, characters, dice, entries
from campaign.access.characters import CharacterView
from campaign.models import Campaign, Character, Fight, Kind, Side
from campaign.queries.fight.rounds import RoundView
from rules.throws import in_words

LOG = 12
SIDES = {Side.PARTY: "Party", Side.FOES: "Foes", Side.BYSTANDER: "Bystanders"}


@dataclass(frozen=True)
class Team:
    key: str
    name: str
    members: list[CharacterView]


def present(viewer: Viewer, campaign: Campaign, fight: Fight | None) -> list[Character]:
    """Between fights, it is the party."""
    party = viewer.characters().filter(campaign=campaign, npc=False, archived=False)
    return list(characters.loaded(viewer.combatants(fight) if fight else party))


def scene(
    viewer: Viewer, campaign: Campaign, fight: Fight | None, loaded: Sequence[Character] = ()
) -> dict[str, Any]:
    """`loaded` is those `present`, and saves reading them again."""
    seen = viewer.entries_of(fight or campaign).live().exclude(kind=Kind.CREATED)
    log = list(entries.loaded(seen)[:LOG])
    fighters = [*loaded] or present(viewer, campaign, fight)
    everyone = characters.show_loaded(viewer, fighters)
    this_round = RoundView(viewer, fight, fighters) if fight else None
    return {
        "fight": fight,
        "this_round": this_round,
        "range_in_words": this_round and this_round.range and in_words(this_round.range),
        "combatants": everyone,
        "sides": _sides(everyone, this_round),
        "shots": dice.last_attack(viewer, fight, log) if fight else [],
        "entries": entries.show_all(viewer, log),
    }


def _sides(everyone: list[CharacterView], this_round: RoundView | None) -> list[Team]:
    teams = {side: Team(side.value, name, []) for side, name in SIDES.items()}
    for each in everyone:
        teams[this_round.turns[each.id].side if this_round else Side.PARTY].members.append(each)
    return [team for team in teams.values() if team.members]
