from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import PRESETS, Band, Characteristics, Rotation, Threshold
from rules.forecast import Combatant, forecast
from rules.notation import percent
from rules.scene import Scene
from rules.widgets import (
    draw_forecast,
    draw_heat_map,
    draw_hit,
    draw_hits_until_down,
    draw_odds,
    draw_table,
)
from rules.widgets.pictures import draw_scene

values = st.integers(0, 99)


@given(
    rules=st.sampled_from(list(PRESETS.values())),
    target=st.builds(Characteristics, values, values, values, values) | st.just("12/5"),
    dice=st.integers(1, 20),
    modifier=st.integers(-9, 9),
    armour=st.integers(0, 12),
    margin=st.integers(-1, 5),
    roller=st.randoms(),
)
def test_every_step_of_any_hit_is_drawn_and_the_bars_end_at_its_result(
    rules, target, dice, modifier, armour, margin, roller
):
    hit = rules.resolve(target, f"{dice}D{modifier:+}", armour=armour, margin=margin, roller=roller)
    for shown, step in enumerate(hit.steps, start=1):
        scene = Scene(hit.as_dict(), shown, rules)
        assert ElementTree.fromstring(draw_scene(scene)).get("aria-label") == step.text
    assert all(lane.now == hit.after.as_dict()[lane.stat] for lane in scene.bars)
    assert tuple(at for at, die in enumerate(scene.dice) if die.state == "stopped") == hit.stopped


def test_a_fixed_wound_shows_what_each_value_takes():
    drawing = ElementTree.fromstring(draw_hit(Rotation().resolve("777777", "15 points")).svg)
    dice = [each.get("aria-label") for each in drawing.findall(".//*[@role='img']")]
    assert dice == ["15, rolled", "6, landed", "6, landed", "3, landed"]


def test_a_band_that_no_total_reaches_says_so():
    assert "no total: Stunned" in repr(draw_table(Threshold(), 1))


def test_a_label_stays_text():
    label = '<a href="x">&'
    rules = Threshold(table=[Band(0, "at_least", "minor", label)])
    drawing = ElementTree.fromstring(draw_hit(rules.resolve("777", "1D"), rules).svg)
    assert label in drawing.itertext()


@pytest.mark.parametrize("name", ["山田太郎", "$\\oops$ <b>"])
@pytest.mark.parametrize(
    "draw",
    [
        lambda name: draw_odds({name: Threshold()}, "777", "1D"),
        lambda name: draw_hits_until_down({name: Threshold()}, "777", "1D"),
        lambda name: draw_heat_map({name: Threshold()}, "777"),
        lambda name: draw_forecast(forecast(*[[Combatant(name, "777", "Rifle")]] * 2, seed=1)),
    ],
    ids=["odds", "hits until down", "heat map", "forecast"],
)
def test_a_name_in_a_chart_is_text_for_the_browsers_own_fonts(draw, name):
    assert name in "".join(ElementTree.fromstring(draw(name).svg).itertext())


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), ("1/5000", "<0.1%"), ("1/6", "16.7%"), ("4999/5000", ">99.9%"), (1, "100%")],
)
def test_only_never_and_always_read_as_0_and_100(chance, words):
    assert percent(Fraction(chance)) == words


def test_odds_name_a_band_by_its_label_except_for_a_creature():
    rules = Threshold(
        table=[
            Band(0, "at_least", "minor", "Winded"),
            Band(0.5, "at_least", "minor", "$\\oops$"),
            Band(1, "at_least", "check", "Grit your teeth"),
            Band(2, "at_least", "dead", "Gone"),
        ]
    )
    words = repr(draw_odds({"Mine": rules}, "777777", "3D"))
    assert all(name in words for name in ("winded or $\\oops$ 9.3%", "knocked out", "gone 16.2%"))
    assert repr(draw_odds({"Mine": rules}, "1/1", "3D")) == "Mine: dead 100%."


def test_whole_percentages_keep_0_and_100_too():
    chances = map(Fraction, ("1/500", "1/6", "499/500"))
    assert [percent(chance, places=0) for chance in chances] == ["<1%", "17%", ">99%"]
