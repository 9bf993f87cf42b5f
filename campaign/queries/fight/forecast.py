"""A fight or an encounter as the forecast sees it, and changes to try. Nothing is stored."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from campaign.models.names import NUMBER
from rules.forecast import Combatant, Forecast, forecast
from rules.gear import Armour, Weapon
from rules.systems import RuleSet
from rules.throws import Throw

PARTY, FOES = "party", "foes"


@dataclass(frozen=True)
class Member:
    """A combatant and their side. `key` is a character's id, or names a foe yet to be made."""

    key: int | str
    side: str
    combatant: Combatant
    skill_with: Callable[[Weapon, Throw], int]


class Group(NamedTuple):
    """Members who differ only in the number after their name, such as six unhurt thugs."""

    name: str
    members: list[Member]

    @property
    def key(self) -> int | str:
        return self.members[0].key

    @property
    def side(self) -> str:
        return self.members[0].side


class Swap(NamedTuple):
    """A change to one group. `worn` is empty for no armour, and None for no change."""

    more: int = 0
    weapon: Weapon | None = None
    worn: tuple[Armour, ...] | None = None


@dataclass(frozen=True)
class Setup:
    """All that a forecast needs to know about a fight."""

    members: list[Member]
    rules: RuleSet
    range: str | None

    def __post_init__(self) -> None:
        # In the order of a forecast's combatants.
        self.members.sort(key=lambda each: each.side != PARTY)

    def forecast(self, **settings: Any) -> Forecast:
        party, foes = (
            [each.combatant for each in self.members if each.side == side] for side in (PARTY, FOES)
        )
        return forecast(party, foes, self.rules, range=self.range, **settings)

    @property
    def groups(self) -> list[Group]:
        groups: dict[object, Group] = {}
        for each in self.members:
            stem = NUMBER.sub("", each.combatant.name)
            alike = each.side, replace(each.combatant, name=stem)
            groups.setdefault(alike, Group(stem, [])).members.append(each)
        return [
            group if group.members[1:] else group._replace(name=group.members[0].combatant.name)
            for group in groups.values()
        ]

    @property
    def armour_is_idle(self) -> bool:
        """Whether anyone's armour would count only in the throw, and so needs a range."""
        worn = (each.combatant for each in self.members if each.combatant.armour)
        return not self.range and any((each.rules or self.rules).column(None) for each in worn)

    def under(self, rules: RuleSet) -> Self:
        """The same fight with everyone, and their starter weapons, under these rules."""
        members = []
        for each in self.members:
            weapon = each.combatant.weapon
            assert isinstance(weapon, Weapon)
            damage = rules.damage_on_trial(weapon.name, weapon.damage, self.rules)
            skill, weapon = each.skill_with(weapon, rules.throw), replace(weapon, damage=damage)
            members.append(_changed(each, rules=None, weapon=weapon, skill=skill))
        return replace(self, members=members, rules=rules, range=rules.throw.nearest(self.range))

    def swapped(self, swaps: Mapping[int | str, Swap]) -> Self:
        members: list[Member] = []
        for group in self.groups:
            members += _swapped(group, swaps.get(group.key, Swap()), self.rules.throw)
        return replace(self, members=members)


def _swapped(group: Group, swap: Swap, throw: Throw) -> Iterator[Member]:
    members, first = group.members[: len(group.members) + swap.more], group.members[0]
    for number in range(1, swap.more + 1):
        extra = _changed(first, name=f"{group.name}, extra {number}")
        members.append(replace(extra, key=f"{first.key}+{number}"))
    for each in members:
        if swap.weapon:
            each = _changed(each, weapon=swap.weapon, skill=each.skill_with(swap.weapon, throw))
        if swap.worn is not None:
            each = _changed(each, armour=swap.worn)
        yield each


def _changed(member: Member, **changes: Any) -> Member:
    return replace(member, combatant=replace(member.combatant, **changes))
