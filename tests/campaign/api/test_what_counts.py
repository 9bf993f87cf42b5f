"""Which skill, weapon and stance count in an attack."""

import pytest

from campaign.queries.fight import setups
from campaign.services.people import characters
from rules import Cepheus


@pytest.fixture
def fight(gm, campaign, guy, thug):
    return gm.post("fights/", campaign=campaign.pk, range="short", combatants=[guy.pk, thug.pk])


@pytest.fixture
def cepheus(gm, campaign):
    gm.patch(f"campaigns/{campaign.pk}/", rules={"system": "cepheus"})


@pytest.fixture
def dms(gm, fight, guy, thug):
    def of_an_attack_on_guy(**more):
        hit = gm.post(f"characters/{guy.pk}/hits/", attacker=thug.pk, throw=2, dm=-20, **more)
        return {
            each["name"]: each["value"] for each in gm.get(f"entries/{hit['id']}/")["throw"]["dms"]
        }

    return of_an_attack_on_guy


@pytest.mark.parametrize(
    ("skills", "weapon", "level"),
    [
        ({"Slug Rifle": 2}, "Gauss rifle", 2),
        ({"Gun Combat (energy)": 2}, "Gauss rifle", 0),
        ({"Gun Combat (slug)": 2}, "Laser rifle", 0),
        ({"Slashing Weapons": 2}, "Gauss rifle", -3),
        ({"Pilot": 2, "Jack of all Trades": 2}, "Gauss rifle", -1),
        ({}, "Gauss rifle", 0),
    ],
)
def test_a_cepheus_skill_counts_in_a_hit(cepheus, thug, dms, skills, weapon, level):
    characters.set_skills(thug, skills)
    assert dms(weapon=weapon).get("skill", 0) == level


def test_a_forecast_takes_the_skill_that_its_rules_would(campaign, thug, fight):
    characters.set_skills(thug, {"Pilot": 1})
    setup = setups.of_fight(campaign.open_fight())
    assert [each.members[-1].combatant.skill for each in (setup, setup.under(Cepheus()))] == [0, -3]


def test_a_characters_page_names_the_skill_beside_each_weapon(campaign, thug, referee, pages):
    characters.set_skills(thug, {"Slug Rifle": 2, "Melee (blade)": 1})
    thug.carried_weapons.add(*campaign.weapons.filter(name__in=["Sword", "Club"]))
    page = pages(referee).get(thug.get_absolute_url()).text
    assert all(
        f"· {words}</span>" in page for words in ("Slug Rifle-2", "Melee (blade)-1", "no skill")
    )


def test_typed_damage_keeps_the_wielded_weapon_and_spends_a_shot(gm, thug, dms, state):
    characters.set_skills(thug, {"Gun Combat": 2})
    gm.patch(f"weapons/{thug.weapon_id}/", magazine=10)
    assert dms(damage="6D") == dms(weapon="Gauss rifle", damage="6D") == dms()
    assert dms(damage="1D", improvised=True) == {"DM": -20}
    assert state(thug)["shots_left"] == 7


def test_empty_hands_attack_as_hands(gm, guy, thug):
    hit = gm.post(f"characters/{thug.pk}/hits/", attacker=guy.pk, dice=[3])
    assert gm.get(f"entries/{hit['id']}/")["weapon_name"] == "Hands"


@pytest.mark.parametrize("system", ["rotation", "cepheus"])
def test_the_unconscious_do_not_evade(gm, campaign, guy, fight, dms, system):
    gm.patch(f"campaigns/{campaign.pk}/", rules={"system": system})
    gm.patch(f"fights/{fight['id']}/combatants/{guy.pk}/", stance="evading")
    assert dms()["evading"] == -1
    gm.post(f"characters/{guy.pk}/harm/", points={"str": 7, "end": 7}, reason="A fall")
    assert "evading" not in dms()


@pytest.mark.parametrize("typed", [{"dice": "=9"}, {"dice": "1 2 3 4", "random_stat": "LUCK"}])
@pytest.mark.parametrize("dm", [-20, 0, 20])
def test_a_refusal_does_not_depend_on_how_sickbay_throws(gm, guy, thug, typed, dm):
    shot = {"attacker": thug.pk, "to_hit": True, "dm": dm} | typed
    assert gm.refusal(f"characters/{guy.pk}/hits/", shot).keys() == {[*typed][-1]}


def test_a_cepheus_miss_is_cepheuss_from_first_step_to_last(cepheus, gm, guy, thug):
    miss = gm.post(f"characters/{guy.pk}/hits/", attacker=thug.pk, throw=2)
    assert {step["source"] for step in miss["steps"]} == {"cepheus"}


def test_a_sure_throw_names_no_number_to_beat(gm, campaign, guy, thug, referee, pages):
    gm.post(f"characters/{guy.pk}/hits/", attacker=thug.pk, throw=2, dm=10, dice="1 1 1 1")
    page = pages(referee).get(f"/campaigns/{campaign.pk}/fight/").text
    assert "could not miss" in page and "for -2+" not in page
