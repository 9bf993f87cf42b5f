"""A passed save avoids all that an effect does."""

import pytest
from msgspec.structs import replace

from rules import Rotation
from rules.calendar import DAY, HOUR
from rules.effects import course
from rules.recovery.running import Effect, Ends, Repeats
from rules.recovery.status import status
from tests.rules.effects.test_course import Patient

DART = Effect(
    "Dart",
    save="end",
    ends=Ends.SPAN,
    lasts="1 hour",
    asleep=True,
    penalty=-2,
    rise={"end": 9},
    pace=2,
    after_damage="2 points",
    after_throw=5,
)
GAS = replace(DART, repeats=Repeats.SPAN, every="1 minute")
FEVER = replace(GAS, ends=Ends.SAVE, lasts="")


def state(guy):
    now = status(guy.health)
    return now.conscious, now.penalty, guy.values, guy.health.pace


UNTOUCHED, IN_ITS_GRIP = (True, 0, "777777", 1), (False, -2, "77G777", 2)


@pytest.mark.parametrize("effect", [DART, FEVER, Effect("Shock", "end", after_throw=5)])
def test_a_pass_leaves_nothing_behind(effect):
    guy = Patient()
    began, _ = course.begin(effect, guy.health, guy.rules, 1, save=8)
    guy.do(began)
    assert (state(guy), guy.health.running, began.first.after_throw) == (UNTOUCHED, (), None)


def test_a_failure_brings_it_all_and_its_own_rise_is_no_help():
    guy = Patient()
    guy.give(DART, save=7)
    assert state(guy) == IN_ITS_GRIP
    guy.wait(HOUR)
    assert state(guy) == (True, 0, "577777", 1)
    assert guy.log[-1][1].after_throw


def test_one_that_repeats_takes_hold_at_the_first_failure():
    guy = Patient()
    guy.give(GAS, save=12)
    for _ in range(30):
        failed = any(not event.saved for _, event in guy.log)
        assert state(guy) == (IN_ITS_GRIP if failed else UNTOUCHED)
        guy.wait(1)
    assert failed


def test_one_that_never_takes_hold_has_no_afterwards():
    guy = Patient()
    guy.give(replace(GAS, save_dm=20))
    guy.wait(DAY)
    assert (state(guy), guy.health.running) == (UNTOUCHED, ())
    assert not any(event.injury or event.after_throw for _, event in guy.log)


def test_a_beginning_that_is_done_again_keeps_what_its_rise_could_lose():
    guy, burn = Patient(), replace(DART, damage="12 points", direct="end")
    began, _ = course.begin(burn, guy.health, Rotation(), 1, save=2)
    assert began.first.injury.lost == {"end": 12}
    assert course.redo(began, guy.health) == began
