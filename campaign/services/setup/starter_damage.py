"""Bringing starter weapons' damage into line with a campaign's rules, once those have changed."""

from campaign.models import Campaign, Weapon
from campaign.models.names import folded
from campaign.services.ledger import writing
from rules import PRESETS, Damage
from rules.gear import WEAPONS


def out_of_line(campaign: Campaign) -> dict[Weapon, Damage]:
    """Each weapon that has another system's starter damage, and what these rules would give it.

    Any other figure is the referee's own.
    """
    assert campaign.rule_set
    rules, found = campaign.rule_set.rules, {}
    starters = {folded(each.name): each for each in WEAPONS}
    for weapon in campaign.weapons.all():
        if starter := starters.get(folded(weapon.name)):
            due = rules.starter_damage(starter)
            if weapon.damage in {each.starter_damage(starter) for each in PRESETS.values()} - {due}:
                found[weapon] = due
    return found


def bring_into_line(campaign: Campaign, chosen: set[int]) -> list[Weapon]:
    """Change the damage of the weapons with these ids, if they are still out of line."""
    with writing(campaign) as locked:
        due = {each: damage for each, damage in out_of_line(locked).items() if each.pk in chosen}
        for weapon, damage in due.items():
            weapon.damage = damage
            weapon.save()
        return list(due)
