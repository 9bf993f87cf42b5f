from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import FOLLOWING, Kind
from campaign.models.fighters import in_fight
from campaign.services.care import by_hand, clock, effects, treatments
from campaign.services.fight import extras, fights
from campaign.services.people import characters
from campaign.services.record import verify, voids
from campaign.services.setup import campaigns
from rules import Cepheus, Classic, Rotation, Threshold
from rules.calendar import DAY, HOUR, YEAR
from rules.characteristics import parse_target
from tests.campaign.services.play import fresh, give, harm, refused, state, story
from tests.toy import toy  # noqa: F401

FOUR = [Rotation(), Threshold(), Classic(), Cepheus()]


def go_on(campaign, minutes):
    heading = fresh(campaign).clock + minutes
    while left := heading - fresh(campaign).clock:
        clock.advance(campaign, left)


@pytest.mark.parametrize("seed", range(10))
def test_one_move_of_30_days_is_30_of_one(referee, seed, toy):  # noqa: F811
    records = []
    for step in (30 * DAY, DAY):
        campaign = campaigns.create("Jump", referee, rules=[*FOUR, toy()][seed % 5])
        guy = characters.create(campaign, "Guy", parse_target("A9A777"))
        harm(guy, dex=3)
        fights.start(campaign)
        for name in ("Anthrax", "Starvation", "Combat drug", "Medical slow drug"):
            give(guy, name, seed * 100 + len(name))
        for _ in range(30 * DAY // step):
            go_on(campaign, step)
        assert verify.differences(campaign) == []
        records.append((story(guy), state(guy)))
    assert records[0] == records[1]
    assert guy.entries.filter(kind=Kind.COURSE).count() > 2


def test_a_move_stops_at_a_collapse_and_gives_the_same_throws_again(campaign, guy, thug):
    give(guy, "Extreme cold or heat", dice=[1])
    harm(thug, dex=4)
    start, move = campaign.clock, clock.advance(campaign, 7 * DAY)
    stop, first = clock.Stop.of(move), story(guy)
    assert (stop.entry.character, stop.heading.minutes) == (guy, start + 7 * DAY)
    assert stop.reason.startswith("Extreme cold or heat. Unconscious: loses")
    assert start < fresh(campaign).clock == stop.entry.time < start + DAY
    assert state(thug) == ("998654", "hurt")
    voids.void(move)
    assert state(guy) == ("677777", "hurt")
    clock.advance(campaign, DAY)
    assert story(guy) == first


def test_an_effect_can_kill(campaign, guy):
    campaigns.change(campaign, rules=Classic())
    give(guy, "Thin air")
    go_on(campaign, YEAR)
    assert (state(guy), fresh(guy).healing) == (("000777", "dead"), False)
    with refused("character: This character is dead"):
        give(guy, "Fall")


@patch.object(clock, "MOST_REPEATS", 40)
def test_repeats_are_capped_and_the_move_says_so(campaign, guy):
    campaign.effects.filter(name="Thin air").update(direct="str")  # So that it never kills.
    give(guy, "Thin air", dice=[6])
    harm(guy, str=1, end=7)
    start, stop = campaign.clock, clock.Stop.of(clock.advance(campaign, YEAR))
    assert (stop.capped, fresh(campaign).clock) == (True, start + 40)
    assert "repeated 40 times" in stop.reason


def test_undoing_an_old_lifting_is_refused_if_the_effect_would_repeat_for_years(campaign, guy):
    campaign.effects.filter(name="Thin air").update(direct="str")  # So that it never kills.
    lifted = effects.lift(give(guy, "Thin air", dice=[1]))
    clock.advance(campaign, 10 * YEAR)
    with refused("would then repeat over 2,000 more times"):
        voids.void(lifted)


def test_ten_years_in_a_low_berth_cost_no_more_than_a_day(campaign, guy):
    harm(guy, str=3)
    give(guy, "Starvation", save=12)
    berth, costs = give(guy, "Low berth"), []
    for span in (DAY, 10 * YEAR):
        with CaptureQueriesContext(connection) as queries:
            clock.advance(campaign, span)
        costs.append(len(queries))
    assert costs[0] == costs[1]
    assert state(guy) == ("477777", "unconscious")
    assert not guy.entries.filter(kind__in=FOLLOWING).exists()
    lifted = by_hand.lift(berth, "")
    assert (lifted.summary, state(guy)) == ("Low berth is lifted.", ("477777", "hurt"))
    assert "needs 5" in lifted.in_full
    with refused("entry: This has already ended"):
        by_hand.lift(berth, "")


def test_no_air_outside_a_fight_comes_each_minute_and_kills(campaign, guy):
    give(guy, "No air", dice=[1])
    clock.advance(campaign, 1)
    assert state(guy)[0][1] < "7"
    go_on(campaign, HOUR)
    assert state(guy)[1] == "dying"


def test_it_runs_by_the_round_and_then_by_the_minute(campaign, guy):
    fight = fights.start(campaign)
    give(guy, "No air", dice=[1])
    begun = fights.next_round(fight)
    after = state(guy)
    assert after[0] < "677777"
    assert voids.last_in(fight) == begun
    voids.undo(begun)
    assert state(guy) == ("677777", "hurt")
    fights.next_round(fight)
    assert state(guy) == after
    go_on(campaign, 3)
    times = guy.entries.live().filter(kind=Kind.COURSE).as_played().values_list("time", flat=True)
    assert [time - fight.time for time in times] == [0, 1, 2, 3]
    assert verify.differences(campaign) == []


def test_a_drug_ends_with_the_next_fight_as_the_preview_says(campaign, guy):
    give(guy, "Combat drug")
    clock.advance(campaign, DAY)
    assert (state(guy)[0], fresh(campaign).open_fight()) == ("979777", None)
    fights.start(campaign)
    planned = [each.summary for each in clock.plan(campaign, HOUR).recoveries]
    move = clock.advance(campaign, HOUR)
    assert planned[0].startswith("Combat drug ends. Hurt: loses")
    assert [summary for _, summary in story(guy)[1:]] == planned
    voids.void(move)
    assert state(guy) == ("979777", "fit")


def test_a_rise_that_ends_on_the_clock_leaves_no_stale_column(campaign, guy):
    campaign.effects.create(name="Jitters", rise_dex=2, ends="span", lasts="2 hours")
    give(guy, "Jitters")
    clock.advance(campaign, DAY)
    assert (fresh(guy).dexterity, verify.differences(campaign)) == (7, [])


def test_nothing_goes_on_acting_on_an_extra(campaign):
    fight = fights.start(campaign)
    (extra,) = extras.add(fight, 1, "Thug", upp=parse_target("777777"))
    give(extra, "No air")
    assert clock.Stop.of(clock.advance(campaign, DAY)) is None
    assert fresh(extra).health.running == ()


def test_voiding_the_beginning_voids_all_that_it_did(campaign, guy):
    began = give(guy, "Extreme cold or heat", dice=[1])
    go_on(campaign, 5 * HOUR)
    effects.lift(began)
    go_on(campaign, 4 * HOUR)
    treatments.treat(guy, "hospital", days=3)
    voids.void(began)
    assert (story(guy), state(guy), fresh(guy).healing) == ([], ("777777", "fit"), False)
    assert verify.differences(campaign) == []


def test_editing_or_deleting_the_row_changes_nothing_that_has_begun(campaign, guy):
    give(guy, "Fatigue")
    row = campaign.effects.get(name="Fatigue")
    effects.save(row, lasts="2 d 1h", penalty=-5)
    assert fresh(row).lasts == "2 days 1 hour"
    row.delete()
    assert fresh(guy).status(None).penalty == -2
    clock.advance(campaign, 3 * HOUR)
    assert fresh(guy).status(None).penalty == 0


def test_a_rise_counts_for_no_handling_and_no_blows_and_is_not_copied(campaign, guy):
    fight = fights.start(campaign)
    give(guy, "Combat drug")
    (fighter,) = in_fight(fight, [fresh(guy)])
    assert (str(fighter.character.health.current), str(fighter.joined)) == ("979777", "777777")
    assert characters.copy(guy, 1)[0].upp == "777777"


def test_a_move_stops_for_someone_who_falls_as_it_ends_the_fight(campaign, guy, thug):
    fights.start(campaign)
    for each in (guy, thug):
        give(each, "Combat drug")
    harm(guy, str=8)
    start, planned = campaign.clock, clock.plan(campaign, DAY).stop
    stop = clock.Stop.of(move := clock.advance(campaign, DAY))
    assert (stop.entry.character, stop.heading.minutes, move.time) == (guy, start + DAY, start + 1)
    assert stop.reason == planned.reason == "Combat drug ends. Unconscious: loses 1 STR and 2 END."
    assert (state(thug)[1], verify.differences(campaign)) == ("hurt", [])
    voids.void(move)
    assert state(guy) == ("179777", "hurt")


def test_an_extra_who_falls_as_the_fight_ends_stops_nothing(campaign):
    (extra,) = extras.add(fights.start(campaign), 1, "Thug", upp=parse_target("177777"))
    give(extra, "Combat drug")
    assert clock.plan(campaign, DAY).stop is None
    assert clock.Stop.of(clock.advance(campaign, DAY)) is None


def test_a_lasting_loss_cannot_take_what_a_drug_has_lent(campaign, guy):
    give(guy, "Combat drug")
    with refused("points: A permanent loss of STR"):
        by_hand.scar(guy, "Withered", points={"str": 7})


def test_other_damage_replaces_the_effects_own_and_adds_none(campaign, guy):
    began = give(guy, "Truth drug", damage="3 points")
    assert state(guy)[0] == "777777"
    assert effects.lift(began).summary == "Truth drug is lifted. Hurt: loses 3 STR."
    with refused("^damage: Low berth does no damage"):
        give(guy, "Low berth", damage="3D")
    with refused("^damage: 'x' is not damage"):
        give(guy, "Truth drug", damage="x")


def test_a_passed_save_keeps_someone_awake_through_an_undo(campaign, guy):
    gas = {"save_with": "end", "asleep": True, "ends": "lifted", "repeats": "span"}
    effects.save(campaign.effects.model(campaign=campaign), name="Gas", every="1 day", **gas)
    bruise = harm(guy, dex=1)
    give(guy, "Gas", save=12)
    voids.void(bruise)
    assert state(guy) == ("777777", "fit")
    go_on(campaign, 60 * DAY)
    assert state(guy) == ("777777", "unconscious")
    assert not verify.differences(campaign)
