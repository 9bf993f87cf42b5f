"""What can be read in two ways is asked about, and a refusal is in the table's words."""

import pytest

from campaign.services.fight import fights
from campaign.services.people import characters
from rules.widgets import RotationHit
from tests.campaign.pages.conftest import values
from tests.rules.widgets.reader import fill, shown

DOUBTS = [
    ({"damage": "9"}, "9D, or 9 points?"),
    ({"damage": " 1 "}, "1D, or 1 point?"),
    ({"damage": "2D", "dice": "12"}, "or their sum? Type 1 2, or the dice that made 12."),
    ({"damage": "2D+1", "dice": "11"}, "or their sum? Type 1 1, or the dice that made 11."),
]


@pytest.mark.parametrize(("typed", "question"), DOUBTS)
def test_every_way_of_typing_a_hit_asks(desk, campaign, guy, typed, question):
    fight = fights.start(campaign)
    damage, dice = typed["damage"], typed.get("dice", "")
    fall = campaign.effects.get(name="Fall").pk
    posts = {
        f"/campaigns/{campaign.pk}/hit/": {"target": guy.pk, "dice": dice},
        f"/fights/{fight.pk}/attack/": {"targets": guy.pk, f"{guy.pk}-dice": dice},
        f"/campaigns/{campaign.pk}/effects/": {
            "to": guy.pk,
            "effect": fall,
            f"dice-{guy.pk}": dice,
        },
    }
    for path, fields in posts.items():
        assert question in desk.client.post(path, fields | {"damage": damage}, follow=True).text
    assert values(guy) == "777777"
    assert question in desk.open("/lab/", **typed).text
    lesson = RotationHit()
    fill(lesson, "Damage", damage)
    if dice:
        fill(lesson, "Dice, as typed", dice)
    assert question in shown(lesson)


@pytest.mark.parametrize(("dice", "after"), [("1 2", "657777"), ("21", "567777"), ("13", "647777")])
def test_dice_that_cannot_be_a_sum_need_no_question(desk, campaign, guy, dice, after):
    typed = {"targets": guy.pk, "damage": "2D", f"{guy.pk}-dice": dice}
    characters.edit(guy, armour=None)
    desk.client.post(f"/fights/{fights.start(campaign).pk}/attack/", typed)
    assert values(guy) == after


def test_a_program_is_asked_nothing(api, referee, guy):
    shot = {"damage": "2", "dice": "12", "armour": 0}
    api(referee).post(f"/api/v1/characters/{guy.pk}/hits/", shot)
    assert values(guy) == "657777"


def test_a_refused_field_says_why_in_plain_words(desk, campaign, guy):
    form = desk.open(f"/campaigns/{campaign.pk}/hit/")
    characters.edit(guy, archived=True)
    page = desk.send(form, target=guy.pk, weapon=0, range="orbit", note="x" * 501)
    assert "archived or removed since this page opened" in page.text
    assert page.text.count("no longer among the choices") == 2
    assert "That is 501 letters. The most is 500." in page.text
    assert "Fill this in." in desk.send(desk.open(f"/characters/{guy.pk}/care/harm/")).text
