"""What a site's rows bring to a hit, worked out as the site itself will work it out."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from rules.attack import AttackThrow
from rules.characteristics import Characteristics, Creature, Target, parse_target
from rules.dice import Damage
from rules.gear import Armour, Weapon
from rules.systems import RuleSet
from rules.systems.kit import Kit
from rules.widgets.aid.site import Row, Site


@dataclass(frozen=True)
class Stakes:
    """All that the site contributes to a hit's result. `shot` is the arguments of its odds."""

    character: int
    rules: RuleSet
    kit: Kit
    shot: dict[str, Any]
    throw: AttackThrow | None


def values_of(character: Row) -> tuple[Target, Characteristics | None]:
    """Current and full, as `resolve` takes them."""
    full, current = parse_target(character["upp"]), character["current"]
    if isinstance(full, Creature):
        return replace(full, taken=full.hits + full.reserve - sum(current.values())), None
    return full.with_values(current), full


def weapon_of(row: Row) -> Weapon:
    return msgspec.convert(row | {"damage": vars(Damage.parse(row["damage"]))}, Weapon)


def worn_by(character: Row, suits: dict[int, Row]) -> list[Armour]:
    keys = (character.get(place) for place in ("armour", "layer"))
    return [msgspec.convert(suits[key], Armour) for key in keys if key in suits]


def has_bled(site: Site, character: Row) -> bool:
    """Whether a hit in the open fight has cost them points."""
    fights = site.rows("fights/", campaign=character["campaign"])
    if not (now := [key for key, fight in fights.items() if fight["open"]]):
        return False
    entries = site.rows(f"characters/{character['id']}/history/", kind="hit").values()
    hits = (each["hit"] for each in entries if each["fight"] in now and not each["voided"])
    return any(hit and hit["before"] != hit["after"] for hit in hits)
