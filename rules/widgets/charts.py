"""The exact odds as charts."""

from collections.abc import Mapping
from fractions import Fraction
from io import BytesIO
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from PIL import Image

from rules.characteristics import Target
from rules.dice import Damage
from rules.gear import ARMOUR, WEAPONS
from rules.hit import Outcome
from rules.systems import RuleSet
from rules.widgets.colours import TINTS
from rules.widgets.markup import percent, render
from rules.widgets.pictures import Chart

Named = Mapping[str, RuleSet]
Odds = Mapping[Outcome, Fraction]

DOWN = tuple(Outcome)[tuple(Outcome).index(Outcome.KNOCKED_OUT) :]
WIDTH = 8.6
PIXELS_AN_INCH = 100
SHARPNESS = 1.5
LINES = (("#0b7285", "o"), ("#b35c00", "s"), ("#6741d9", "^"), ("#b3261e", "D"))

# One name for each size of weapon and each rating is enough, since the rest give the same odds.
_FAMILIAR = ("Hands", "Dagger", "Rifle", "Gauss rifle", "Laser rifle", "PGMP-12", "FGMP-15")
MAP_WEAPONS = {weapon.damage: weapon.name for weapon in WEAPONS if weapon.name in _FAMILIAR}
MAP_ARMOUR = {0: "None"} | {suit.rating: suit.name for suit in ARMOUR if not suit.laser_rating}


def draw_odds(rule_sets: Named, target: Target | str, damage: Damage | str, **shot: Any) -> Chart:
    """The chance of each outcome, side by side. `shot` is the rest of what `odds` takes."""
    return _odds_chart({name: r.odds(target, damage, **shot) for name, r in rule_sets.items()})


def odds_with_fractions(odds: Mapping[str, Odds]) -> str:
    return render("odds.html", chart=_odds_chart(odds), odds=odds)


def _odds_chart(odds: Mapping[str, Odds]) -> Chart:
    rows = max(map(len, odds.values()))
    figure, panels = _figure(0.6 + 0.34 * rows, len(odds))
    words = []
    for axes, (name, chances) in zip(panels, odds.items(), strict=True):
        outcomes = [outcome for outcome in Outcome if outcome in chances]
        labels = [percent(chances[outcome]) for outcome in outcomes]
        bars = axes.barh(
            [outcome.label for outcome in outcomes],
            [float(chances[outcome]) for outcome in outcomes],
            color=[TINTS[outcome] for outcome in outcomes],
        )
        axes.bar_label(bars, labels, padding=4)
        axes.set(xlim=(0, 1.25), ylim=(rows - 0.5, -0.5), xticks=[])
        _dress(axes, name, keep=("left",))
        pairs = (f"{o.label.lower()} {label}" for o, label in zip(outcomes, labels, strict=True))
        words.append(f"{name}: {', '.join(pairs)}.")
    return _chart(figure, words)


def draw_heat_map(rule_sets: Named, target: Target | str, **shot: Any) -> Chart:
    """The chance that one hit drops the target, for each weapon and armour."""
    figure, panels = _figure(3.9, len(rule_sets))
    words = [f"The chance of going down, against armour {', '.join(map(str, MAP_ARMOUR))}."]
    for axes, (name, rules) in zip(panels, rule_sets.items(), strict=True):
        grid = [
            [_down(rules.odds(target, damage, armour=rating, **shot)) for rating in MAP_ARMOUR]
            for damage in MAP_WEAPONS
        ]
        shades = [[float(chance) for chance in line] for line in grid]
        axes.imshow(shades, cmap="OrRd", vmin=0, vmax=1, aspect="auto")
        for y, (damage, line) in enumerate(zip(MAP_WEAPONS, grid, strict=True)):
            words.append(f"{name}, {damage}: {', '.join(map(percent, line))}.")
            for x, chance in enumerate(line):
                ink = "white" if chance > 0.7 else "black"
                axes.text(x, y, _brief(chance), ha="center", va="center", color=ink, size=9)
        suits = [f"{suit} {rating}" if rating else suit for rating, suit in MAP_ARMOUR.items()]
        axes.set_xticks(range(len(suits)), suits, rotation=40, ha="right", rotation_mode="anchor")
        weapons = [f"{weapon} {damage}" for damage, weapon in MAP_WEAPONS.items()]
        axes.set_yticks(range(len(weapons)), weapons if axes is panels[0] else [""] * len(weapons))
        _dress(axes, f"{name}: % down", keep=())
    return _chart(figure, words)


def draw_hits_until_down(
    rule_sets: Named, target: Target | str, damage: Damage | str, **shot: Any
) -> Chart:
    """The chance of having gone down within 1, 2, ... 10 hits."""
    figure, (axes,) = _figure(3.0, 1)
    words = []
    for (name, rules), (colour, marker) in zip(rule_sets.items(), cycle(LINES)):
        curve = rules.down_within(target, damage, **shot)
        hits = range(1, len(curve) + 1)
        axes.plot(hits, list(map(float, curve)), color=colour, marker=marker, label=name)
        axes.set_xticks(hits)
        words.append(f"{name}, down within 1 to {len(curve)}: {', '.join(map(percent, curve))}.")
    counted = "Hits" if shot.get("to_hit_dm") is None else "Attacks"
    axes.set(xlabel=counted, ylim=(-0.04, 1.04))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color="#e3e8ea")
    for text in axes.legend(frameon=False).get_texts():
        text.set_parse_math(False)
    _dress(axes, f"Down within so many {counted.lower()}", keep=("left", "bottom"))
    return _chart(figure, words)


def _down(odds: Odds) -> Fraction:
    # `down_within` prepares for later hits too, which is slow over a whole grid.
    return sum((chance for outcome, chance in odds.items() if outcome in DOWN), Fraction())


def _brief(chance: Fraction) -> str:
    """Whole per cent, with 0 and 100 kept for never and always."""
    rounded = round(chance * 100)
    return {0: "<1", 100: ">99"}.get(rounded, str(rounded)) if 0 < chance < 1 else str(rounded)


def _figure(height: float, columns: int) -> tuple[Figure, list[Axes]]:
    # Made without pyplot, which would hold on to every figure that a widget ever drew.
    figure = Figure((WIDTH, height), dpi=PIXELS_AN_INCH * SHARPNESS, layout="constrained")
    return figure, list(figure.subplots(1, columns, squeeze=False)[0])


def _dress(axes: Axes, title: str, keep: tuple[str, ...]) -> None:
    axes.set_title(title, loc="left", weight="bold", size=11, parse_math=False)
    axes.tick_params(length=0)
    for side, spine in axes.spines.items():
        spine.set(visible=side in keep, color="#98a4aa")


def _chart(figure: Figure, words: list[str]) -> Chart:
    full_colour, small = BytesIO(), BytesIO()
    figure.savefig(full_colour, format="tiff", facecolor="white")
    # A palette makes a figure much smaller in the notebook that keeps it.
    palette = Image.open(full_colour).convert("RGB").quantize(256, Image.Quantize.MEDIANCUT)
    palette.save(small, "PNG")
    return Chart(small.getvalue(), round(WIDTH * PIXELS_AN_INCH), "\n".join(words))
