"""The figures that armour is likely to have under one system, given those for another."""

from collections.abc import Mapping
from typing import Any

from rules.gear.items import Armour
from rules.gear.starter import ARMOUR

SUITS = (Armour("No armour", 0), *ARMOUR)


def worked_out(given: Mapping[str, Any]) -> dict[str, Any]:
    """Estimate the figures that an armour was not `given`: its ratings, column and points.

    Points need no working out from a rating, since armour with none uses its rating.
    """
    known = {name: value for name, value in given.items() if value not in (None, "")}
    found = {} if "rating" in known else _from_points(known) or _from_column(known.get("column"))
    figures = found | known
    found["column"] = likely_column(figures["rating"], figures.get("laser_rating"))
    return {name: value for name, value in found.items() if name not in known}


def likely_rating(points: int) -> int:
    """The rating for so many points. Starter armour stops about two dice for every three."""
    return max(points * 2 // 3, min(points, 1))


def likely_column(rating: int, laser_rating: int | None = None) -> str:
    """The column of the starter armour whose ratings are nearest."""
    own = Armour("", rating, laser_rating=laser_rating)

    def distance(suit: Armour) -> int:
        return sum(abs(suit.against(laser) - own.against(laser)) for laser in (False, True))

    return min(SUITS, key=distance).column


def _from_points(known: Mapping[str, Any]) -> dict[str, Any]:
    if not known.keys() & {"points", "laser_points"}:
        return {}
    lasers = known.get("laser_points")
    return {
        "rating": likely_rating(known.get("points", 0)),
        "laser_rating": lasers and likely_rating(lasers),
    }


def _from_column(column: str | None) -> dict[str, Any]:
    """The figures of the starter armour that the column is named after."""
    suit = next((each for each in SUITS if each.name.lower().split()[0] == column), SUITS[0])
    names = ("rating", "laser_rating", "points", "laser_points")
    return {name: getattr(suit, name) for name in names}
