"""An effect that is left to repeat goes on doing harm."""

import pytest
from msgspec.structs import replace

from rules import PRESETS, Rotation
from rules.calendar import HOUR
from rules.effects import course
from rules.effects.table import STARTERS
from rules.recovery.running import Effect, Ends, Repeats
from tests.rules.effects.test_course import FIGHT, Patient

EACH_MINUTE = {"repeats": Repeats.SPAN, "every": "1 minute", "ends": Ends.LIFTED}


def losses(guy):
    return [event.injury and event.injury.lost for _, event in guy.log]


@pytest.mark.parametrize("name", ["Thin air", "No air"])
@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_an_hour_without_air_kills(rules, name):
    guy = Patient(rules)
    guy.give(name)
    guy.wait(HOUR)
    assert guy.health.dying or guy.health.dead


@pytest.mark.parametrize(
    ("damage", "stats"),
    [
        ("1D", ["dex", "end", "str"]),
        ("2D", ["str end", "dex end", "str dex"]),
        ("2 points", ["dex", "end", "str"]),
        ("7 points", ["str end", "dex end", "str dex"]),
    ],
)
def test_rotation_deals_on_from_where_the_last_repeat_stopped(damage, stats):
    guy = Patient(upp="50-50-50")
    guy.give(Effect("Gas", damage=damage, **EACH_MINUTE))
    guy.wait(3)
    assert [*map(set, losses(guy))] == [set(each.split()) for each in stats]


def test_rounds_and_what_comes_afterwards_share_the_deal():
    guy = Patient()
    gas = Effect("Gas", damage="1 point", after_damage="3 points", repeats=Repeats.ROUND)
    number = guy.give(replace(gas, ends=Ends.LIFTED), during=FIGHT)
    (done,) = course.in_a_round(guy.health, guy.now, FIGHT)
    guy.health = done.after
    guy.lift(number)
    assert guy.values == "664777"


def test_a_passed_save_deals_no_dice():
    guy = Patient(upp="50-50-7")
    guy.give(Effect("Gas", "end", damage="1 point", **EACH_MINUTE), save=12)
    guy.wait(8)
    assert [*filter(None, losses(guy))][:3] == [{"str": 1}, {"dex": 1}, {"end": 1}]


def test_an_effect_that_0_2_0_began_runs_as_it_did():
    """Its repeats are worked out again after an undo, which must not kill anyone in the past."""
    guy = Patient()
    began, _ = course.begin(STARTERS["Thin air"], guy.health, Rotation(), 1)
    guy.do(replace(began, first=replace(began.first, deal_from=None)))
    guy.wait(HOUR)
    assert guy.values == "070077"
