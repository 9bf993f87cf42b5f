"""What a change to the past left with nothing to do comes back when it has a point again."""

from campaign.models import Kind
from campaign.models.birthdays import ages_due
from campaign.services.care import ageing, by_hand, clock, first_aid, treatments
from campaign.services.people import characters
from campaign.services.record import verify, voids
from campaign.services.setup import campaigns
from rules import Cepheus, ImperialDate
from rules.calendar import DAY, YEAR
from tests.campaign.services.play import fresh, give, harm, hit, state, story

FAILED = {"str": 2, "dex": 12, "end": 12}


def harm_on(date, who, **points):
    return by_hand.harm(who, points, "Forgotten", since=ImperialDate.parse(date))


def nearly_34(guy):
    characters.edit(guy, born=guy.campaign.clock - 34 * YEAR + DAY)


def test_undoing_harm_brings_back_the_stay_that_it_voided(campaign, guy):
    clock.advance(campaign, 10 * DAY)
    hit(guy, [6, 6, 2, 1, 1])
    stay = treatments.treat(guy, "hospital", days=10)
    clock.advance(campaign, 30 * DAY)
    before = story(guy)
    mistake = harm_on("109-1105 23:55", guy, end=6)
    assert fresh(stay).voided
    assert "The hospital care on 110-1105 comes back." in voids.plan([fresh(mistake)]).lines
    voids.void(mistake)
    assert (state(guy), story(guy)) == (("777777", "fit"), before)
    assert verify.differences(campaign) == []


def test_care_comes_back_only_when_the_last_thing_in_its_way_has_gone(campaign, guy):
    clock.advance(campaign, DAY)
    harm(guy, str=2)
    aid = treatments.treat(guy, "first_aid")
    first, second = (harm_on("100-1105 23:59", guy, dex=7, end=7, int=n) for n in (1, 2))
    voids.void(second)
    assert fresh(aid).voided
    voids.void(first)
    assert not fresh(aid).voided


def killed_before_ageing(campaign, guy):
    campaigns.change(campaign, rules=Cepheus())
    nearly_34(guy)
    clock.advance(campaign, 2 * DAY)
    aged = ageing.throw(guy, FAILED)
    return aged, harm_on("101-1105", guy, str=7, dex=7, end=7)


def test_undoing_a_death_in_the_past_brings_back_the_ageing(campaign, guy):
    aged, mistake = killed_before_ageing(campaign, guy)
    assert fresh(aged).voided
    assert "The ageing on 102-1105 goes too." in mistake.detail["changes"]
    voids.void(mistake)
    assert state(guy) == ("677777", "fit") and ages_due(fresh(guy)) == []


def test_a_birthday_in_a_time_that_stood_still_is_thrown_for_once(campaign, guy):
    nearly_34(guy)
    berth = give(guy, "Low berth")
    woken = by_hand.lift(berth, "")
    clock.advance(campaign, 2 * DAY)
    ageing.throw(guy, FAILED)
    voids.void(woken)
    assert fresh(guy).upp == "777777"
    by_hand.lift(berth, "")
    clock.advance(campaign, 2 * DAY)
    ageing.throw(guy, FAILED)
    voids.void(berth)
    assert fresh(guy).upp == "677777"
    assert [date for date, words in story(guy) if words.startswith("Full")] == ["102-1105"]


def test_what_the_referee_undid_stays_undone(campaign, guy):
    first, _ = hit(guy, [2]), hit(guy, [3])
    voids.void(treatments.treat(guy, "first_aid"))
    voids.void(first_aid.treat_everyone(campaign, None, {guy: None}))
    voids.void(first)
    assert not guy.entries.live().filter(kind=Kind.FIRST_AID).exists()


def test_care_on_a_day_that_was_taken_back_stays_undone(campaign, guy):
    move = clock.advance(campaign, DAY)
    mistake = hit(guy, [2])
    aid = treatments.treat(guy, "first_aid")
    voids.void(mistake)
    voids.void(move)
    clock.advance(campaign, 2 * DAY)
    harm_on("100-1105", guy, str=2)
    assert fresh(aid).voided and verify.differences(campaign) == []
