"""Gear that was made under one system serves under another, for good or as a trial."""

import json

import pytest
from django.apps import apps

from campaign.queries.fight import setups
from campaign.queries.record import what_if
from campaign.services.fight import attacks, fights
from campaign.services.people import characters
from campaign.services.setup import campaigns, gear
from rules import Cepheus, Characteristics, Classic, Damage, Rotation, Threshold
from tests.campaign.admin.sheet import Sheet, errors, url
from tests.campaign.api.conftest import Caller
from tests.campaign.test_effects_migration import migration
from tests.campaign.transfer.test_campaign_file import exported, imported

FIGURES = ("rating", "laser_rating", "points", "laser_points", "column")


def figures(campaign, name="Hide"):
    return campaign.armour.values_list(*FIGURES).get(name=name)


@pytest.mark.parametrize(
    ("rules", "typed", "stored"),
    [
        (Cepheus(), {"points": 9}, (6, None, 9, None, "cloth")),
        (Cepheus(), {"points": 1}, (1, None, 1, None, "jack")),
        (Cepheus(), {"points": 0, "laser_points": 15}, (0, 10, 0, 15, "reflec")),
        (Cepheus(), {"points": 9, "rating": 0, "column": "none"}, (0, None, 9, None, "none")),
        (Cepheus(), {}, (0, None, None, None, "none")),
        (Classic(), {"column": "mesh"}, (2, None, 5, None, "mesh")),
        (Classic(), {"column": "reflec"}, (0, 10, 0, 14, "reflec")),
        (Rotation(), {"rating": 11}, (11, None, None, None, "combat")),
    ],
)
def test_armour_gains_the_figures_that_were_left_out(
    rules, typed, stored, pages, campaign, referee
):
    campaigns.change(campaign, rules=rules)
    Sheet(pages(referee), url("armour_add")).send(name="Hide", **typed)
    assert figures(campaign) == stored


def test_a_rating_that_the_rules_read_must_be_typed(pages, campaign, referee):
    assert set(errors(Sheet(pages(referee), url("armour_add")).send(name="Hide"))) == {"rating"}


def test_an_edit_carries_over_to_figures_that_were_worked_out(pages, campaign, referee):
    def edit(**typed):
        hide = campaign.armour.get(name="Hide")
        Sheet(pages(referee), url("armour_change", hide.pk)).send(**typed)
        return figures(campaign)

    campaigns.change(campaign, rules=Cepheus())
    Sheet(pages(referee), url("armour_add")).send(name="Hide", points=3)
    assert edit(points=15) == (10, None, 15, None, "combat")
    assert edit(rating=9) == (9, None, 15, None, "combat")
    assert edit(points=3) == (9, None, 3, None, "combat")
    assert edit(rating="", column="") == (2, None, 3, None, "mesh")
    campaigns.change(campaign, rules=Rotation())
    assert edit(points=9) == (2, None, 9, None, "mesh")


def test_the_api_works_out_a_rating_that_then_stops_dice(api, referee, campaign, guy):
    gm = Caller(api(referee))
    assert "rating" in gm.refusal("armour/", {"campaign": campaign.pk, "name": "Hide"})
    made = gm.post("armour/", campaign=campaign.pk, name="Hide", points=3)
    assert (made["rating"], made["column"]) == (2, "mesh")
    characters.edit(guy, armour=campaign.armour.get(name="Hide"))
    (entry,) = attacks.attack([attacks.Shot(target=guy, damage="3D", dice=[1, 2, 3])])
    assert entry.hit["stopped"] == [0, 1]


def test_an_older_campaign_file_has_such_armour_rated(campaign, outsider):
    campaign.armour.create(name="Hide", rating=0, points=9, laser_points=12)
    older = json.loads(exported(campaign)) | {"version": 2}
    assert figures(imported(older, outsider))[:2] == (6, 8)


@pytest.mark.parametrize("rules", [Cepheus(), Rotation()])
def test_an_upgrade_rates_the_armour_whose_rating_was_hidden(campaign, rules):
    campaigns.change(campaign, rules=rules)
    campaign.armour.create(name="Hide", rating=0, points=9, laser_points=12)
    migration("ratings_from_points").rate(apps, None)
    assert figures(campaign)[:2] == (6, 8)
    assert figures(campaign, "Reflec")[:2] == (0, 10)


@pytest.fixture
def duel(referee):
    def under(rules):
        campaign = campaigns.create("Duel", referee, rules=rules)
        gear.save(campaign.weapons.get(name="Dagger"), damage=Damage(4))
        cast = [
            characters.create(
                campaign, name, Characteristics.parse("FFF"), weapon=campaign.weapons.get(name=name)
            )
            for name in ("Revolver", "Dagger", "Sword")
        ]
        return fights.start(campaign, combatants=cast), *cast

    return under


@pytest.mark.parametrize(
    ("played", "tried", "damage"),
    [
        (Classic(), Cepheus(), ["2D", "4D", "3D"]),
        (Cepheus(), Classic(), ["3D", "4D", "2D"]),
        (Cepheus(), Cepheus(later_wounds="end_first"), ["2D", "4D", "3D"]),
        (Classic(), Threshold(), ["3D", "4D", "2D"]),
    ],
)
def test_rules_on_trial_bring_their_own_starter_damage(duel, played, tried, damage):
    fight, *cast = duel(played)
    members = setups.of_fight(fight).under(tried).members
    assert [str(each.combatant.weapon.damage) for each in members] == damage

    for attacker, target in zip(cast, [*cast[1:], cast[0]], strict=True):
        dice = [1, 2, 3, 4][: attacker.weapon.damage.dice]
        attacks.attack([attacks.Shot(target=target, attacker=attacker, dice=dice)])
    replayed, _ = what_if.replay(fight, tried)
    assert [str(each.hit.damage) for each in replayed] == damage
    for each in replayed:
        was, now = each.entry.hit["dice"], list(each.hit.dice)
        assert now[: len(was)] == was[: len(now)]
        assert ("dice" in each.seeded) == (len(now) > len(was))


def test_what_if_keeps_typed_damage_and_shares_out_a_typed_sum(duel):
    fight, gunman, target, _ = duel(Cepheus())
    for typed in ({"damage": "1D", "dice": [4]}, {"dice": "=12"}):
        attacks.attack([attacks.Shot(target=target, weapon=gunman.weapon, **typed)])
    (own, summed), _ = what_if.replay(fight, Rotation())
    assert (own.hit.dice, summed.hit.dice[:2], summed.hit.damage) == ((4,), (6, 6), Damage(3))
    assert summed.seeded == ("dice",)
