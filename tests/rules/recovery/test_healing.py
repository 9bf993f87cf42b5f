"""Minor, serious and dying cases on the clock."""

import pytest

from rules import BadInput
from rules.calendar import DAY, HOUR, YEAR
from rules.recovery import care
from rules.recovery.events import Rested
from rules.recovery.status import needs_doctor
from tests.rules.recovery.patient import STANDARD, STRICT, Patient


@pytest.fixture
def guy():
    return Patient()


def test_047_wakes_as_357_and_is_whole_in_three_days(guy):
    guy.lose(str=7, dex=3)
    assert guy.fit_after == 3 * DAY
    assert guy.wait(9) == []
    assert guy.state == ("047777", "unconscious")
    guy.wait(1)
    assert guy.state == ("357777", "hurt")
    assert guy.wait(3 * DAY - 11) == []
    assert guy.wait(1) == [(3 * DAY, "rest")]
    assert (guy.state, guy.fit_after) == (("777777", "fit"), None)


def test_the_half_is_of_the_whole_fight_and_goes_to_the_oldest_wound(guy):
    for points in (1, 1, 3):
        guy.lose(str=points)
    guy.wait(10)
    assert guy.held == [{"str": 3}]


def test_two_fights_are_halved_apart(guy):
    guy.lose(str=3)
    guy.end_fight()
    guy.lose(str=3)
    guy.wait(10)
    assert guy.held == [{"str": 2}, {"str": 2}]


def test_a_zero_becomes_one_though_its_half_is_nothing():
    frail = Patient("177777")
    frail.lose(str=1, dex=1)
    frail.wait(10)
    assert frail.state == ("167777", "hurt")


def test_each_fight_keeps_its_own_timers(guy):
    guy.lose(str=4)
    guy.wait(DAY)
    guy.lose(dex=4)
    assert guy.wait(YEAR) == [(DAY + 10, "half"), (3 * DAY, "rest"), (4 * DAY, "rest")]


def test_the_unconscious_wake_after_the_fight_that_last_knocked_them_out(guy):
    guy.hit([4, 4], STRICT)
    guy.wait(4)
    guy.hit([4, 4], STRICT)
    guy.wait(4)
    guy.hit([1], STRICT)
    assert guy.wait(HOUR) == [(14, "wake")]


def test_first_aid_closes_every_minor_wound_30_minutes_after_it_begins(guy):
    guy.lose(str=4)
    guy.wait(HOUR)
    guy.hit([3], STRICT)
    guy.first_aid()
    assert guy.wait(YEAR) == [(90, "first_aid")]
    assert guy.state == ("777777", "fit")


def test_rest_that_comes_first_ends_the_first_aid(guy):
    guy.lose(str=4)
    guy.wait(3 * DAY - 5)
    guy.first_aid()
    assert guy.wait(DAY) == [(3 * DAY, "rest")]
    assert guy.health.treatment is None


def test_not_resting_pauses_only_the_three_days(guy):
    guy.lose(str=7)
    guy.do(Rested(False))
    assert guy.wait(YEAR) == [(10, "half"), (10, "wake")]
    assert guy.fit_after is None
    guy.first_aid()
    assert guy.wait(HOUR) == [(YEAR + 30, "first_aid")]


def test_rest_carries_on_from_where_it_stopped(guy):
    guy.lose(str=4)
    guy.wait(DAY)
    guy.do(Rested(False))
    guy.wait(5 * DAY)
    guy.lose(dex=1)
    guy.wait(DAY)
    guy.do(Rested(True))
    assert guy.wait(YEAR) == [(9 * DAY, "rest"), (10 * DAY, "rest")]


def test_the_durations_can_be_changed():
    guy = Patient(minor_wake=1, first_aid=2, rest=3, serious_wake=4, int_point=5)
    guy.lose(str=2, int=1)
    assert guy.wait(100) == [(1, "half"), (3, "rest"), (8, "int")]
    guy.lose(str=1)
    guy.first_aid()
    assert guy.wait(100) == [(101, "half"), (102, "first_aid")]
    guy.lose(str=7, dex=7)
    assert guy.wait(100) == [(204, "wake")]


def test_zeros_from_two_fights_make_a_serious_case_and_stop_minor_healing(guy):
    guy.lose(str=7, end=4)
    guy.wait(5)
    guy.lose(dex=7)
    assert guy.wait(10 * YEAR) == [(5 + 3 * HOUR, "wake")]
    assert guy.state == ("113777", "seriously_wounded")
    assert guy.status.conscious and needs_doctor(guy.health)
    assert guy.fit_after is None


def test_a_serious_case_knocked_out_again_sleeps_three_hours_again(guy):
    guy.lose(str=7, dex=7)
    guy.wait(DAY)
    guy.lose(str=1)
    assert guy.wait(DAY) == [(DAY + 3 * HOUR, "wake")]


@pytest.mark.parametrize(("rules", "cures"), [(STANDARD, []), (STRICT, [(3 * HOUR, "wake")])])
def test_a_threshold_serious_case_heals_no_other_wound_and_gets_no_first_aid(guy, rules, cures):
    guy.lose(str=4)
    guy.hit([6, 6, 2], rules)
    assert guy.wait(YEAR) == cures
    assert guy.state == ("377777", "seriously_wounded")
    with pytest.raises(BadInput, match="serious case, which needs hospital care"):
        guy.first_aid()


def test_hospital_closes_every_physical_wound_of_either_kind(guy):
    guy.lose(str=7, dex=7)
    guy.hit([6, 6, 2], STANDARD)
    guy.hospital(12)
    assert not needs_doctor(guy.health)
    assert guy.fit_after == 12 * DAY
    assert guy.wait(YEAR) == [(3 * HOUR, "wake"), (12 * DAY, "hospital")]
    assert guy.state == ("777777", "fit")


def test_a_new_wound_cancels_treatment_but_a_stun_does_not(guy):
    guy.hit([6, 6, 2], STANDARD)
    guy.hospital(5)
    guy.hit([1], STANDARD)
    assert guy.fit_after == 5 * DAY
    guy.hit([1])
    assert (guy.health.treatment, guy.wait(YEAR)) == (None, [])


def test_the_dying_neither_die_nor_heal_by_the_clock(guy):
    guy.lose(str=7, dex=7, end=7)
    assert guy.wait(10 * YEAR) == []
    assert guy.state == ("000777", "dying")
    assert needs_doctor(guy.health)
    with pytest.raises(BadInput, match="must be revived"):
        guy.hospital(5)


def test_revival_leaves_a_serious_case_who_wakes_three_hours_later(guy):
    guy.lose(str=7, dex=7, end=7)
    guy.wait(DAY)
    guy.do(care.revive(guy.health))
    assert (guy.state, guy.status.conscious) == (("111777", "seriously_wounded"), False)
    assert guy.wait(YEAR) == [(DAY + 3 * HOUR, "wake")]
    assert (guy.state, guy.status.conscious) == (("111777", "seriously_wounded"), True)


def test_the_dead_do_not_heal(guy):
    guy.lose(str=2)
    guy.first_aid()
    guy.do(care.death(guy.health))
    assert (guy.wait(YEAR), guy.state) == ([], ("577777", "dead"))
    assert not needs_doctor(guy.health)


def test_int_returns_a_point_a_day_after_the_physical_wounds(guy):
    guy.hit([1, 1, 6])
    guy.hit([1, 1, 3])
    assert guy.values == "550577"
    guy.wait(3 * DAY)
    assert (guy.state, guy.held) == (("777577", "hurt"), [{"int": 2}])
    assert guy.wait(YEAR) == [(4 * DAY, "int"), (5 * DAY, "int")]
    assert guy.state == ("777777", "fit")


def test_a_new_physical_wound_holds_int_back_again(guy):
    guy.lose(int=2)
    guy.wait(DAY)
    guy.lose(str=1)
    assert guy.wait(YEAR) == [(DAY + 10, "half"), (4 * DAY, "rest"), (5 * DAY, "int")]
