import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Kind
from campaign.models.replay import health_at
from campaign.queries.care.sickbay import news_of
from campaign.services.care import clock, treatments
from campaign.services.fight import fights
from campaign.services.people import characters
from campaign.services.record import voids
from campaign.services.setup import campaigns
from rules import Characteristics, ImperialDate, Threshold
from rules.calendar import DAY, HOUR, YEAR, end_of_day
from tests.campaign.services.play import everything, fresh, harm, hit, refused, state, story


def test_each_recovery_is_an_entry_dated_when_it_fell_due(campaign, guy):
    harm(guy, str=7, dex=3, int=1)
    clock.advance(campaign, 7 * DAY)
    assert story(guy)[1:] == [
        ("100-1105 00:10", "The shock passes: 3 STR and 1 DEX back."),
        ("100-1105 00:10", "Wakes."),
        ("103-1105", "Healed by rest: 4 STR and 2 DEX back."),
        ("104-1105", "The mind clears: 1 INT back. Fit for duty."),
    ]


def test_the_year_turns_after_day_365(referee):
    campaign = campaigns.create("Late", referee, ImperialDate.parse("364-1105"))
    clock.advance(campaign, 3 * DAY)
    assert str(fresh(campaign).date) == "002-1106"


def test_a_plan_saves_nothing_and_is_what_the_move_does(campaign, guy, thug):
    hit(guy, [4])
    harm(thug, end=8, int=2)
    before = everything()
    planned = clock.plan(campaign, YEAR).recoveries
    assert everything() == before
    done = news_of(clock.advance(campaign, YEAR)).recoveries
    assert [(e.time, e.character, e.summary) for e in planned] == [
        (e.time, e.character, e.summary) for e in done
    ]
    assert [e.time for e in done] == sorted(e.time for e in done)
    assert len(done) == 7


def test_rounds_do_not_move_the_clock_and_a_move_ends_the_fight_at_the_old_time(campaign, guy):
    campaigns.change(campaign, rules=Threshold(penalties=True))
    fight = hit(guy, [6, 6], check=2).fight
    fights.next_round(fight)
    assert (state(guy)[1], str(fresh(campaign).date)) == ("unconscious", "100-1105")
    clock.advance(campaign, 1)
    assert str(fight.entries.get(kind=Kind.FIGHT_END).date) == "100-1105"
    assert (state(guy)[1], fresh(guy).status(campaign.open_fight()).penalty) == ("hurt", 0)


def test_each_move_reminds_of_the_untreated_who_are_in_play(campaign, guy, thug, lurker):
    harm(guy, str=7, dex=7)
    harm(thug, str=99, dex=99, end=99)
    harm(lurker, str=7, dex=7)
    characters.edit(lurker, archived=True)
    assert news_of(clock.advance(campaign, YEAR)).need_a_doctor == [guy, thug]
    treatments.treat(guy, "hospital", days=20)
    assert news_of(clock.advance(campaign, DAY)).need_a_doctor == [thug]
    assert state(thug) == ("000654", "dying")


def test_the_durations_are_the_campaigns_and_what_is_overdue_happens_next(campaign, guy):
    harm(guy, str=1)
    clock.advance(campaign, DAY)
    campaigns.change(campaign, rest=HOUR)
    clock.advance(campaign, 1)
    assert story(guy)[-1] == ("101-1105", "Healed by rest: 1 STR back. Fit for duty.")


def test_changing_the_rules_rewrites_nothing_and_both_kinds_of_wound_heal(campaign, guy):
    hit(guy, [4])
    was = story(guy)
    campaigns.change(campaign, rules=Threshold(table="strict"))
    assert story(guy) == was
    hit(guy, [4, 4])
    assert state(guy) == ("377777", "unconscious")
    clock.advance(campaign, 3 * DAY)
    assert state(guy) == ("777777", "fit")


def test_the_past_stays_true(campaign, guy):
    harm(guy, str=6)
    clock.advance(campaign, 10 * DAY)
    characters.edit(guy, Characteristics.parse("877777"))
    days = [ImperialDate.parse(f"{day}-1105") for day in (100, 102, 103, 110)]
    values = [health_at(guy, end_of_day(day)).value("str") for day in days]
    assert values == [4, 4, 7, 8]


def test_ten_years_cost_what_ten_days_do_when_the_same_things_happen(campaign, guy, thug):
    harm(guy, str=7, int=3)
    harm(thug, str=9, dex=11)
    costs = []
    for span in (10 * DAY, 10 * YEAR):
        with CaptureQueriesContext(connection) as queries:
            move = clock.advance(campaign, span)
        costs.append((len(queries), move.consequences.count()))
        voids.void(move)
    assert costs[0] == costs[1]


def test_undoing_a_move_voids_its_recoveries_and_reopens_the_fight(campaign, guy):
    fight = hit(guy, [6, 1, 1, 1]).fight
    fights.next_round(fight)
    was = fresh(guy).health, story(guy)
    move = clock.advance(campaign, YEAR)
    voids.void(move, "A slip")
    assert (fresh(guy).health, story(guy)) == was
    assert (str(fresh(campaign).date), campaign.open_fight()) == ("100-1105", fight)
    assert not move.consequences.live().exists()
    clock.advance(campaign, 10)
    assert state(guy) == ("366777", "hurt")


def test_a_move_can_be_undone_only_while_nothing_live_follows_it(campaign, guy):
    first, second = clock.advance(campaign, DAY), clock.advance(campaign, DAY)
    later = hit(guy, [1])
    with refused("Play has gone on since. First undo “Guy: Hurt"):
        voids.void(second)
    voids.void(later)
    with refused("First undo “The clock moves 1 day, to 102-1105"):
        voids.void(first)
    voids.void(second)
    voids.void(first)
    assert str(fresh(campaign).date) == str(campaign.open_fight().date) == "100-1105"


def test_a_newcomer_in_the_way_of_an_undo_can_be_deleted(campaign):
    move = clock.advance(campaign, DAY)
    newcomer = characters.create(campaign, "Ann", Characteristics.parse("777777"))
    with refused("Ann has joined since. First delete or archive them"):
        voids.void(move)
    characters.delete(newcomer)
    voids.void(move)
    assert str(fresh(campaign).date) == "100-1105"


def test_what_a_move_caused_is_undone_only_with_it(campaign, guy):
    hit(guy, [4])
    move = clock.advance(campaign, HOUR)
    assert {each.kind for each in move.consequences.all()} == {Kind.FIGHT_END, Kind.RECOVERY}
    for effect in move.consequences.all():
        with refused("entry: .*Undo th(e|at) move"):
            voids.void(effect)


@pytest.mark.parametrize(
    ("minutes", "message"),
    [(0, "only moves forward"), (-5, "only moves forward"), (9000 * YEAR, "end of the calendar")],
)
def test_a_bad_span_changes_nothing(campaign, guy, minutes, message):
    hit(guy, [4])
    with refused(f"span: .*{message}"):
        clock.advance(campaign, minutes)


def test_a_typed_date_must_be_ahead(campaign):
    assert clock.until(campaign, ImperialDate.parse("101-1105 01:00")) == DAY + HOUR
    with refused("date: It is already 100-1105"):
        clock.until(campaign, campaign.date)
