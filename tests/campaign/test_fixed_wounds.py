"""A fixed wound, from the admin to the campaign file."""

import pytest
from django.db import IntegrityError

from campaign.queries.record import what_if
from campaign.services.fight import attacks, fights, proposals
from campaign.services.people import characters
from campaign.services.setup import gear
from rules import Classic, Damage
from tests.campaign.admin.sheet import Sheet, url
from tests.campaign.api.conftest import Caller
from tests.campaign.pages.conftest import Reader, values
from tests.campaign.transfer.test_campaign_file import contents, exported, imported

FIXED = Damage.parse("9 points")


@pytest.fixture
def claws(campaign):
    gear.save(row := campaign.weapons.model(campaign=campaign), name="Talons", damage=FIXED)
    return row


def test_the_admin_stores_one_and_can_make_it_dice_again(pages, referee, campaign):
    desk = pages(referee)
    Sheet(desk, url("weapon_add")).send(name="Maw", damage="12 PTS")
    sheet = Sheet(desk, url("weapon_change", campaign.weapons.get(name="Maw").pk))
    assert sheet.values["damage"] == ["12 points"]
    sheet.send(damage="12")
    assert campaign.weapons.get(name="Maw").damage.points == 12
    sheet.send(damage="12D")
    assert campaign.weapons.get(name="Maw").damage == Damage(12)


@pytest.mark.parametrize("wrong", [{"dice": 2}, {"modifier": 1}, {"fixed_points": 0}])
def test_the_database_holds_it_to_one_die(campaign, claws, wrong):
    with pytest.raises(IntegrityError):
        campaign.weapons.filter(pk=claws.pk).update(**wrong)


def test_the_api_takes_one_and_refuses_dice_for_it(api, referee, campaign, guy):
    gm, hits = Caller(api(referee)), f"characters/{guy.pk}/hits/"
    maw = gm.post("weapons/", campaign=campaign.pk, name="Maw", damage="9 fixed")
    assert maw["damage"] == "9 points"
    assert "not rolled" in str(gm.refusal(hits, {"weapon": maw["id"], "dice": [4]})["dice"])
    gm.post(hits, weapon=maw["id"])
    assert values(guy) == "177777"


def test_the_hit_form_previews_one_and_the_record_draws_it(pages, referee, guy, thug, claws):
    characters.edit(thug, weapon=claws)
    desk, aim = Reader(pages(referee)), {"target": guy.pk, "attacker": thug.pk}
    address = f"/campaigns/{guy.campaign_id}/"
    assert "no dice are rolled" in desk.open(address + "hit/odds/", **aim).text
    preview = desk.send(desk.open(address + "hit/"), **aim)
    assert "fixed at 9 points" in preview.text and "Roll again" not in preview.text
    desk.send(preview, **aim, confirm="")
    assert values(guy) == "177777"
    assert '<text x="20" y="28">9</text>' in desk.open(f"/entries/{guy.entries.first().pk}/").html
    assert "Talons (9 points)" in desk.open(address + "fight/").text


def test_what_if_and_the_campaign_file_keep_it(campaign, outsider, guy, claws):
    entry = attacks.attack([attacks.Shot(target=guy, weapon=claws)])[0]
    (again,), _ = what_if.replay(entry.fight, Classic(first_blood=False))
    assert (again.hit.dice, sum(again.hit.lost.values()), again.seeded) == ((9,), 9, ())
    copy = imported(exported(campaign), outsider)
    assert copy.weapons.get(name="Talons").damage == FIXED
    assert contents(copy) == contents(campaign)


def test_a_player_proposes_one_with_no_dice(campaign, guy, thug, claws):
    characters.edit(guy, weapon=claws)
    fight = fights.start(campaign, combatants=[guy, thug])
    made = proposals.propose(fight, attacker=guy, target=thug, throw=8)
    assert (made.dice, made.rolled) == ([], [])
    proposals.accept(made, proposals.work_out(made).fingerprint)
    assert values(thug) == "388654"
