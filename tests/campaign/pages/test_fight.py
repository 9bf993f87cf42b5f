import pytest

from campaign.models import Kind
from campaign.queries.habits import habits
from campaign.services import characters, fights, gear
from tests.campaign.pages.conftest import values


@pytest.fixture
def path(campaign):
    return f"/campaigns/{campaign.pk}/fight/"


@pytest.fixture
def fight(campaign, guy, thug):
    return fights.start(campaign, combatants=[guy, thug])


def fighters(campaign):
    return [str(each) for each in campaign.open_fight().combatants.all()]


def test_start_with_thugs_then_add_creatures_and_end(desk, campaign, guy, path):
    desk.send(desk.open(path), combatants=guy.pk, count=2, upp="876", title="The <dock>")
    assert fighters(campaign) == ["Guy", "Thug 1", "Thug 2"]
    muster = desk.open(f"/fights/{campaign.open_fight().pk}/muster/")
    ticked = muster.forms[muster.path]["shown"].split()[:2]
    for _ in range(2):
        screen = desk.send(muster, combatants=ticked, name="Wolf", upp="12/5", title="The <dock>")
    assert fighters(campaign) == ["Guy", "Thug 1", "Wolf 1"] and "HITS 12/12" in screen.text
    report = desk.send(screen, "end/")
    assert r"# The \<dock\>" in report.text
    assert "Wolf 1" not in desk.open(campaign).text
    assert "Wolf 1" in desk.open(f"/campaigns/{campaign.pk}/archive/").text
    assert "Wolf 1" in desk.send(report, "undo/").text and campaign.open_fight()


def test_a_refused_start_starts_nothing(desk, campaign, path):
    refused = desk.send(desk.open(path), count=51, title="Kept")
    assert 'id="id_count_error"' in refused.html and 'value="Kept"' in refused.html
    assert not campaign.open_fight()


def test_each_target_has_its_own_dice_and_dm(desk, fight, guy, thug, lurker, path):
    rolls = {f"{guy.pk}-dice": "1,1,1,1,6", f"{guy.pk}-throw": 9, f"{guy.pk}-dm": -1}
    rolls |= {f"{thug.pk}-throw": 3, f"{thug.pk}-dm": 2}
    screen = desk.open(path)
    for _ in range(2):
        desk.send(screen, "attack/", attacker=lurker.pk, targets=[guy.pk, thug.pk], **rolls)
    assert [each.kind for each in fight.entries.all()] == [Kind.MISS, Kind.HIT]
    habit = habits(fight)[lurker.pk]
    assert sorted(habit["targets"]) == [guy.pk, thug.pk]
    assert (habit["dms"], habit["toHit"]) == ({guy.pk: -1, thug.pk: 2}, True)


def test_undo_says_whose_attack_it_undid(desk, fight, guy, thug, lurker, path):
    desk.send(desk.open(path), "attack/", attacker=lurker.pk, targets=[guy.pk, thug.pk])
    said = desk.client.post(f"/entries/{fight.entries.first().pk}/undo/", follow=True).text
    assert "Undid Lurker’s attack on Guy and Thug." in said


def test_a_hit_that_changes_nothing_says_why(fight, guy, shoot):
    shoot(guy, "6 1 6 6 1 6", armour=0)
    assert shoot(guy, "6").summary == "No effect: all that it reaches is already at 0."


def test_a_player_reloads_while_watching(phone, fight, guy, thug, path, shoot):
    gear.save(thug.weapon, magazine=1)
    characters.edit(guy, weapon=thug.weapon)
    shoot(thug, "1", attacker=guy, weapon=thug.weapon)
    assert "Reload" not in phone.open(f"/campaigns/{fight.campaign_id}/screen/").text
    assert "Empty" in (watching := phone.open(path)).text
    assert "1 shot" in phone.send(watching, "reload/").text


def test_one_bad_line_refuses_the_whole_attack(desk, fight, guy, thug, path):
    rolls = {f"{guy.pk}-dice": "66", f"{thug.pk}-dice": "67"}
    refused = desk.send(desk.open(path), "attack/", targets=[guy.pk, thug.pk], damage="2D", **rolls)
    assert refused.status == 422 and refused.text.startswith("Dice: Thug: Each die must be")
    assert not fight.entries.exists()


def test_a_picked_weapon_stays_in_hand(desk, fight, guy, thug, path):
    desk.send(desk.open(path), "attack/", attacker=guy.pk, targets=thug.pk, weapon=thug.weapon_id)
    guy.refresh_from_db()
    assert guy.weapon == thug.weapon


def test_next_round_says_who_is_back(desk, fight, thug, shoot):
    characters.edit(thug, rule_set=thug.campaign.rule_sets.get(name="Threshold"))
    shoot(thug, "1")
    sent = {"next": f"/campaigns/{fight.campaign_id}/fight/", "copy": "one"}
    said = desk.client.post(f"/fights/{fight.pk}/next-round/", sent, follow=True).text
    assert "Round 2 begins. Back in it: Thug." in said


def test_the_defender_may_choose_until_their_next_entry(phone, fight, guy, path, shoot):
    shoot(guy, "2 4 3 4")
    page = phone.open(path)
    assert "✓ 4 from STR" in page.text
    phone.send(page, "choose/", stopped="0 2 3")
    assert values(guy) == "737777"
    page = phone.open(path)
    shoot(guy, "1")
    assert "no longer be changed" in phone.send(page, "choose/", stopped="0 1 2").text


def test_the_shared_screen_keeps_secrets_from_a_referees_browser(desk, fight, lurker, shoot):
    shoot(lurker, "1")
    text = desk.open(f"/campaigns/{fight.campaign_id}/screen/").text
    assert "Thug" in text and "Lurker" not in text and "Gauss rifle" not in text


def test_what_if_marks_the_rolls_that_it_made_up(desk, fight, guy, shoot):
    shoot(guy, "2 4 3 4")
    other = guy.campaign.rule_sets.get(name="Threshold")
    text = desk.open(f"/fights/{fight.pk}/what-if/", rule_set=other.pk).text
    assert "Seeded The record lacks the knock-out check" in text and values(guy) == "377777"


def test_thugs_join_a_fight_that_a_hit_opened_meanwhile(desk, campaign, guy, path, shoot):
    form = desk.open(path)
    shoot(guy, "1")
    desk.send(form, count=2, title="Ambush")
    assert fighters(campaign) == ["Guy", "Thug 1", "Thug 2"]
    assert campaign.open_fight().title == "Ambush"
