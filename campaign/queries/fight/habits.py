"""What each combatant did last, so that the fight screen can offer it again."""

from typing import Any

from campaign.models import Fight

REMEMBERED = 500


def habits(fight: Fight) -> dict[int, dict[str, Any]]:
    """By attacker: the last attack's targets and typed damage, and the DM against each target."""
    attacks = fight.entries.live().filter(attack__isnull=False, actor__isnull=False)
    attacks = attacks.as_played().reverse()
    columns = ("actor", "character", "attack", "detail__throw", "detail__hit__damage")
    weapons = ("weapon", "actor__weapon", "detail__weapon__damage")
    rows = attacks.values_list(*columns, *weapons, "detail__proposed")[:REMEMBERED]
    found: dict[int, dict[str, Any]] = {}
    for actor, target, attack, throw, damage, weapon, wielded, usual, proposed in rows:
        typed = damage if weapon == wielded and damage != usual else ""
        # A player's own attack always has a throw, whether or not the referee asks for them.
        last = {"attack": attack, "toHit": None if proposed else bool(throw), "damage": typed}
        habit = found.setdefault(actor, last | {"targets": [], "dms": {}})
        if attack == habit["attack"]:
            habit["targets"].insert(0, target)
        if throw:
            habit["dms"].setdefault(target, throw["dm"])
    return found
