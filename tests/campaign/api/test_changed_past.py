"""What the API says of a hit whose past has changed, and of a day under other rules."""

from campaign.services.care import clock
from campaign.services.people import characters
from campaign.services.record import voids
from campaign.services.setup import campaigns
from rules import Cepheus, Threshold
from rules.calendar import DAY
from tests.campaign.services.play import fresh, give, harm, hit


def values(shown):
    return [shown[stat] for stat in ("str", "dex", "end")]


def test_a_corrected_hit_tells_one_story(gm, guy):
    first, second = hit(guy, [4, 4, 4]), hit(guy, [3, 1, 1])
    voids.void(first)
    told = gm.get(f"entries/{second.pk}/")["hit"]
    assert told["outcome"] == "hurt"
    assert (values(told["before"]), values(told["after"])) == ([7, 7, 7], [4, 6, 6])
    assert [step["text"] for step in told["steps"]] == [
        "3D rolls 3, 1 and 1.",
        "The past before this has changed. It keeps its losses, though none goes past a 0.",
        "STR takes 3, from 7 to 4.",
        "DEX takes 1, from 7 to 6.",
        "END takes 1, from 7 to 6.",
        "The result is now: hurt.",
    ]
    assert told["choices"] == []


def test_a_hit_that_reads_the_same_still_shows_the_values_that_it_now_meets(gm, guy):
    first, second = hit(guy, [2]), hit(guy, [3])
    voids.void(first)
    told = gm.get(f"entries/{second.pk}/")
    assert (told["first_summary"], values(told["hit"]["after"])) == ("", [4, 7, 7])


def test_a_corrected_effect_tells_one_story(guy):
    first, fall = hit(guy, [4]), give(guy, "Fall", dice=[3])
    voids.void(first)
    assert [step["text"] for step in fresh(fall).working["steps"]] == [
        "1D rolls 3.",
        "The past before this has changed. It keeps its losses, though none goes past a 0.",
        "Fall. Hurt: loses 3 STR.",
    ]


def test_a_past_day_has_that_days_rules(gm, campaign, guy, thug):
    def rules(who, day):
        shown = gm.get(f"characters/{who.pk}/", at=f"{day}-1105")
        return shown["rules"]["system"], bool(shown["thresholds"])

    clock.advance(campaign, 2 * DAY)
    characters.edit(thug, rule_set=campaigns.rule_set_for(campaign, Threshold()))
    clock.advance(campaign, 2 * DAY)
    campaigns.change(campaign, rules=Cepheus())
    characters.edit(thug, rule_set=None)
    clock.advance(campaign, 2 * DAY)
    rotation, threshold, cepheus = ("rotation", False), ("threshold", True), ("cepheus", False)
    assert [rules(guy, day) for day in (101, 103, 104)] == [rotation, rotation, cepheus]
    assert [rules(thug, day) for day in (101, 103, 104)] == [rotation, threshold, cepheus]


def test_a_past_day_has_that_days_waiting_times(gm, campaign, guy):
    harm(guy, str=4)
    clock.advance(campaign, 7 * DAY)
    campaigns.change(campaign, rest=5 * DAY)
    assert gm.get(f"characters/{guy.pk}/", at="101-1105")["fit_on"] == "103-1105"


def test_a_move_that_kept_no_rules_goes_by_the_last_hit(gm, campaign, guy):
    hit(guy, [2])
    move = clock.advance(campaign, 2 * DAY)
    campaign.entries.filter(pk=move.pk).update(detail=move.detail | {"in_force": []})
    campaigns.change(campaign, rules=Cepheus())
    assert gm.get(f"characters/{guy.pk}/", at="101-1105")["rule_set"] == "Rotation"
