"""The exact odds as charts."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules.attack import MOST_DM
from rules.characteristics import Target
from rules.dice import Damage
from rules.errors import whole
from rules.gear import ARMOUR, WEAPONS, Armour, Weapon
from rules.hit import Outcome
from rules.notation import percent
from rules.starter_figures import armour_dm, figures
from rules.systems import RuleSet
from rules.systems.arguments import read_target
from rules.widgets.bars import Bar, draw_bars
from rules.widgets.colours import TINTS
from rules.widgets.markup import render
from rules.widgets.pictures import Chart

Named = Mapping[str, RuleSet]
# Each rule set with the arguments of its odds, since the same gear can have other figures under it.
Sides = Mapping[str, tuple[RuleSet, dict[str, Any]]]
# Each outcome that can happen, with its label and its chance.
Odds = list[tuple[Outcome, str, Fraction]]

# One weapon of each size.
_FAMILIAR = ("Hands", "Dagger", "Rifle", "Gauss rifle", "Laser rifle", "PGMP-12", "FGMP-15")
MAP_WEAPONS = [weapon for weapon in WEAPONS if weapon.name in _FAMILIAR]
MAP_ARMOUR = [Armour("None", 0), *(suit for suit in ARMOUR if not suit.laser_rating)]


def draw_odds(rule_sets: Named, target: Target | str, damage: Damage | str, **shot: Any) -> Chart:
    """The chance of each outcome, by rule set. `shot` is the rest of what `odds` takes."""
    shot |= {"target": target, "damage": damage}
    return _odds_chart({name: _odds(rules, shot) for name, rules in rule_sets.items()})


def odds_with_fractions(sides: Sides) -> str:
    odds = {name: _odds(*side) for name, side in sides.items()}
    charts = [_odds_chart({name: rows}) for name, rows in odds.items()]
    return render("odds.html", charts=charts, odds=odds)


def _odds(rules: RuleSet, shot: dict[str, Any]) -> Odds:
    target = read_target(shot["target"], "target")
    return [
        (each, rules.label(each, target), chance) for each, chance in rules.odds(**shot).items()
    ]


def _odds_chart(odds: Mapping[str, Odds]) -> Chart:
    panels, words = {}, []
    for name, rows in odds.items():
        panels[name] = [Bar(label, float(p), percent(p), TINTS[each]) for each, label, p in rows]
        pairs = (f"{label.lower()} {percent(chance)}" for _, label, chance in rows)
        words.append(f"{name}: {', '.join(pairs)}.")
    return draw_bars(panels, words)


def draw_heat_map(rule_sets: Named, target: Target | str, **shot: Any) -> Chart:
    """The chance that one hit drops the target, for each weapon and armour."""
    panels = []
    words = [f"The chance of going down, against {', '.join(suit.name for suit in MAP_ARMOUR)}."]
    for name, rules in rule_sets.items():
        ratings = {suit.name: figures(rules, None, suit)["armour"] for suit in MAP_ARMOUR}
        lines = {}
        for weapon in MAP_WEAPONS:
            chances = [_down(rules, target, weapon, suit, **shot) for suit in MAP_ARMOUR]
            damage = rules.starter_damage(weapon)
            lines[f"{weapon.name} {damage}"] = chances
            words.append(f"{name}, {damage}: {', '.join(map(percent, chances))}.")
        panels.append((name, ratings, lines))
    return Chart.drawn("heat_map.svg", words, panels=panels)


def _down(
    rules: RuleSet, target: Target | str, weapon: Weapon, suit: Armour, **shot: Any
) -> Fraction:
    """One square of the heat map. Where there is a throw, the armour's DM is added to it."""
    if (dm := shot.get("to_hit_dm")) is not None:
        whole("to_hit_dm", dm, -MOST_DM, MOST_DM, "The DM")
        shot["to_hit_dm"] = dm + armour_dm(rules, weapon, suit)
    return rules.down_within(target, **figures(rules, weapon, suit), hits=1, **shot)[0]


def draw_hits_until_down(
    rule_sets: Named, target: Target | str, damage: Damage | str, **shot: Any
) -> Chart:
    """The chance of having gone down within 1, 2, ... 10 hits."""
    shot |= {"target": target, "damage": damage}
    return hits_until_down({name: (rules, shot) for name, rules in rule_sets.items()})


def hits_until_down(sides: Sides) -> Chart:
    curves = {name: rules.down_within(**shot) for name, (rules, shot) in sides.items()}
    words = [
        f"{name}, down within 1 to {len(curve)}: {', '.join(map(percent, curve))}."
        for name, curve in curves.items()
    ]
    thrown = any(shot.get("to_hit_dm") is not None for _, shot in sides.values())
    return Chart.drawn("curves.svg", words, curves=curves, counted="attacks" if thrown else "hits")
