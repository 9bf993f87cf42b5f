"""After a change of system, the starter weapons are offered its damage."""

from campaign.services.setup import campaigns, gear
from rules import Cepheus, Damage, Rotation
from tests.campaign.admin.sheet import Sheet, url


def damage(campaign, *names):
    return [str(campaign.weapons.get(name=name).damage) for name in names]


def offer(desk, campaign):
    return Sheet(desk, f"/admin/campaign/weapon/starter-damage/?campaign={campaign.pk}")


def test_a_change_of_system_offers_its_damage_and_keeps_an_edit(desk, campaign):
    campaigns.change(campaign, rules=Cepheus())
    cepheus = campaign.rule_set
    campaigns.change(campaign, rules=Rotation())
    gear.save(campaign.weapons.get(name="Revolver"), damage=Damage(5))
    Sheet(desk, url("campaign_change", campaign.pk)).send(rule_set=cepheus.pk)
    assert damage(campaign, "Dagger", "Revolver") == ["2D", "5D"]
    assert "starter-damage" in desk.get(url("weapon_changelist")).text
    offer(desk, campaign).send()
    assert damage(campaign, "Dagger", "Revolver") == ["1D", "5D"]
    assert "starter-damage" not in desk.get(url("weapon_changelist")).text


def test_the_change_of_system_says_so(desk, campaign):
    campaigns.change(campaign, rules=Cepheus())
    offer(desk, campaign).send()
    rotation = campaign.rule_sets.get(name="Rotation")
    Sheet(desk, url("campaign_change", campaign.pk)).send(rule_set=rotation.pk)
    assert "Weapons keep the damage that they had" in desk.get("/admin/").text
    offer(desk, campaign).send()
    assert damage(campaign, "Dagger") == ["2D"]
