"""Who can give care, who can have it, and what it costs to treat oneself."""

import pytest

from campaign.services.care import by_hand, first_aid, treatments
from campaign.services.fight import fights
from campaign.services.people import characters
from campaign.services.record import voids
from campaign.services.setup import campaigns
from rules import Cepheus, Threshold
from tests.campaign.services.play import fresh, give, harm, hit, refused, state


def test_the_unconscious_cannot_treat_themselves(guy):
    harm(guy, str=7)
    with refused("medic: Guy is not conscious"):
        treatments.treat(guy, "first_aid", medic=guy)


@pytest.mark.parametrize("kind", ["revive", "death"])
def test_the_dying_cannot_be_their_own_medic(guy, kind):
    harm(guy, str=7, dex=7, end=7)
    with refused("medic: Guy is not conscious"):
        treatments.treat(guy, kind, medic=guy)


@pytest.mark.parametrize(
    ("fell", "why"),
    [
        (lambda medic: harm(medic, str=9), "is not conscious"),
        (lambda medic: give(medic, "Truth drug"), "is not conscious"),
        (lambda medic: treatments.treat(medic, "death"), "is dead"),
    ],
)
def test_a_medic_who_has_fallen_since_they_were_chosen_is_refused(campaign, guy, thug, fell, why):
    harm(guy, str=2)
    fell(fresh(thug))
    with refused(f"medic: Thug {why}"):
        treatments.treat(guy, "first_aid", medic=thug)
    with refused(f"medic: Thug {why}"):
        first_aid.treat_everyone(campaign, thug, {guy: None})


def test_a_stunned_medic_waits_for_the_stun_to_end(campaign, guy, thug):
    characters.edit(thug, rule_set=campaigns.rule_set_for(campaign, Threshold()))
    harm(guy, str=2)
    fight = hit(thug, [3], check=2).fight
    assert state(thug)[1] == "stunned"
    with refused("medic: Thug cannot act"):
        treatments.treat(guy, "first_aid", medic=thug)
    fights.end(fight)
    assert treatments.treat(guy, "first_aid", medic=thug).actor == thug


@pytest.mark.parametrize(("kind", "dm"), [("first_aid", -2), ("surgery", -4)])
def test_under_cepheus_it_is_harder_to_treat_oneself(campaign, guy, kind, dm):
    campaigns.change(campaign, rules=Cepheus())
    characters.set_skills(guy, {"Medical": 1})
    harm(guy, str=3, dex=3, end=3)
    own = treatments.treat(guy, kind, medic=fresh(guy), throw=12)
    assert own.event.effect == 12 + 1 + dm - 8
    voids.void(own)
    assert treatments.treat(guy, kind, medic=guy, effect=3).event.effect == 3


def test_treating_everyone_is_harder_only_on_the_medic(campaign, guy, thug):
    campaigns.change(campaign, rules=Cepheus())
    harm(guy, end=6), harm(thug, end=6)
    whole = first_aid.treat_everyone(campaign, guy, {guy: 11, thug: 11})
    assert [each.event.effect for each in first_aid.given_by(whole)] == [1, 3]


@pytest.mark.parametrize(
    ("wound", "kind"),
    [
        ({"str": 2}, "first_aid"),
        ({"str": 7, "dex": 7}, "hospital"),
        ({"str": 7, "dex": 7, "end": 7}, "revive"),
    ],
)
def test_nobody_is_cared_for_in_a_low_berth(pages, referee, campaign, guy, wound, kind):
    def offered():
        places = guy.get_absolute_url(), f"/campaigns/{campaign.pk}/sickbay/"
        link = f"/care/{kind.replace('_', '-')}/"
        return [link in pages(referee).get(each).text for each in places]

    harm(guy, **wound)
    berth = give(guy, "Low berth")
    assert offered() == [False, False]
    with refused("Time stands still for them until Low berth ends"):
        treatments.treat(guy, kind)
    by_hand.lift(berth, "")
    assert offered() == [True, True]
