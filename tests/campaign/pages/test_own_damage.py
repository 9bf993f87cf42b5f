"""An encounter's Own damage, when the encounter is edited."""

import pytest

from campaign.services.fight import encounters, fights
from rules import Damage
from tests.campaign.admin.sheet import Sheet
from tests.campaign.services.play import fresh
from tests.campaign.services.test_encounters import NINE, prepare


@pytest.fixture
def wolves(campaign):
    teeth = campaign.weapons.get(name="Teeth")
    return prepare(campaign, {"count": 2, "name": "Wolf", "weapon": teeth, "damage": NINE})


@pytest.fixture
def edit(desk, wolves):
    def wielded_after(**typed):
        page = desk.client.get(wolves.get_absolute_url())
        # A sheet is its page's last form, which here would delete the encounter.
        page.content = page.content.partition(b"Delete this encounter")[0]
        sheet = Sheet(desk.client, page)
        sheet.send(**{f"0-{name}": value for name, value in typed.items()})
        return str(wolves.foes.get().weapon)

    return wielded_after


def test_it_is_kept_with_another_weapon(campaign, edit):
    assert edit(count=3) == "Wolf’s teeth (9 points)"
    assert edit(weapon=campaign.weapons.get(name="Claws").pk) == "Wolf’s claws (9 points)"
    assert edit(weapon="") == edit() == "Wolf’s attack (9 points)"


def test_it_can_be_changed_or_cleared(campaign, wolves, edit):
    fights.end(encounters.start(wolves))
    assert edit(damage="10 points") == "Wolf’s teeth (10 points)"
    assert edit(damage="") == str(campaign.weapons.get(name="Teeth"))


@pytest.mark.parametrize("fighting", [False, True])
def test_a_change_leaves_alone_others_who_have_that_weapon(campaign, wolves, edit, fighting):
    theirs = wolves.foes.get().weapon
    encounters.start(wolves) if fighting else prepare(campaign, {"weapon": theirs}, name="Pack")
    assert edit(damage="10 points").endswith("(10 points)")
    assert fresh(theirs).damage == NINE


def test_each_group_keeps_its_own(wolves):
    theirs, ten = wolves.foes.get().weapon, Damage.parse("10 points")
    groups = [{"name": "Wolf", "weapon": theirs, "damage": each} for each in (ten, NINE, None)]
    encounters.save(wolves, groups)
    assert [each.weapon.damage for each in wolves.foes.all()] == [ten, NINE, NINE]
