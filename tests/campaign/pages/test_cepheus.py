"""What the pages say in a campaign under Cepheus."""

import pytest

from campaign.models import Kind
from campaign.services.care import clock
from campaign.services.setup import campaigns
from rules import Cepheus
from rules.calendar import DAY
from tests.campaign.pages.conftest import values
from tests.campaign.services.play import fresh, harm


@pytest.fixture(autouse=True)
def cepheus(campaign):
    campaigns.change(campaign, rules=Cepheus())


def care(desk, who, how):
    return desk.open(f"/characters/{who.pk}/care/{how}/")


def test_a_serious_case_who_can_act_is_shown_as_conscious(phone, guy):
    harm(fresh(guy), str=1, dex=1, end=1)
    assert "Conscious" in phone.open(guy).text


def test_armour_is_named_with_its_points(desk, campaign, guy):
    mesh = campaign.armour.get(name="Mesh")
    assert "Mesh (5)" in desk.open(f"/admin/campaign/armour/{mesh.pk}/change/").text
    assert "Ablat (3, lasers 8)" in desk.open(f"/admin/campaign/character/{guy.pk}/change/").text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({}, "Hurt 100%"),
        ({"margin": "20"}, "Dead 100%"),
        ({"margin": "-1"}, "Miss 100%"),
        ({"margin": "2", "dm": "1"}, "not both"),
    ],
)
def test_the_odds_count_a_typed_margin(desk, campaign, guy, typed, said):
    shot = {"target": guy.pk, "damage": "1D", "armour": 0, **typed}
    assert said in desk.open(f"/campaigns/{campaign.pk}/hit/odds/", **shot).text


@pytest.mark.parametrize("typed", ["6 3", "6,3", "6+3", "9"])
def test_2d_is_typed_as_its_dice_or_their_total(desk, guy, typed):
    harm(fresh(guy), end=5)
    desk.send(care(desk, guy, "first-aid"), throw=typed)
    assert values(guy) == "774777"


@pytest.mark.parametrize("typed", ["7 3", "1 2 3", "73"])
def test_what_2d_cannot_show_is_refused(desk, guy, typed):
    harm(fresh(guy), end=5)
    refused = desk.send(care(desk, guy, "first-aid"), throw=typed)
    assert f'value="{typed}"' in refused.html
    assert not guy.entries.filter(kind=Kind.FIRST_AID).exists()


@pytest.mark.parametrize(
    ("how", "cause"),
    [("first-aid", "1 day old"), ("surgery", "only for a serious case"), ("revive", "the dying")],
)
def test_care_that_would_be_refused_has_no_form(desk, campaign, guy, how, cause):
    harm(fresh(guy), end=6)
    clock.advance(campaign, DAY)
    page = care(desk, guy, how)
    assert cause in page.text and 'name="medic"' not in page.html
    assert '<button class="primary">' not in page.html


@pytest.mark.parametrize(("dice", "left"), [("1 2 3", "771777"), ("3 3 3", "570777")])
def test_what_if_shows_values_and_explains_only_what_came_up(
    desk, campaign, guy, shoot, dice, left
):
    fight = shoot(guy, dice, armour=0).fight
    rotation = campaign.rule_sets.get(name="Rotation")
    text = desk.open(f"/fights/{fight.pk}/what-if/", rule_set=rotation.pk).text
    after = "".join(str(7 - int(die)) for die in dice.split())
    assert f"Hurt {left} Hurt {after}777" in text
    assert "“Wounded”" not in text and "Stuns" not in text
