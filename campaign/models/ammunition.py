"""Shots are counted from the history, so undoing an attack returns its shot.

An empty weapon spends none, which keeps the count short however long ago it was reloaded.
"""

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.models import Character, Entry, Kind, Weapon


def with_shots_fired(
    characters: QuerySet[Character], weapon: Weapon | None = None
) -> QuerySet[Character]:
    """Add each character's `shots_fired` since reloading this weapon, or else the wielded one."""
    uses = Entry.objects.filter(
        actor=OuterRef("pk"), weapon=weapon or OuterRef("weapon"), voided=False
    )
    reloaded = uses.filter(kind=Kind.RELOAD).values("number")[:1]
    # `number` is what the index can search. `attack` leaves out an older tie, settled since.
    since = OuterRef("reloaded")
    shots = uses.filter(spent_shot=True, number__gt=since, attack__gt=since)
    fired = shots.order_by().values("actor").annotate(n=Count("attack", distinct=True))
    return characters.alias(reloaded=Coalesce(Subquery(reloaded), 0)).annotate(
        shots_fired=Coalesce(Subquery(fired.values("n")), 0)
    )


def has_a_shot(attacker: Character | None, weapon: Weapon | None) -> bool:
    if not (attacker and weapon and weapon.magazine):
        return False
    counted = with_shots_fired(Character.objects.filter(pk=attacker.pk), weapon).get()
    return bool(vars(counted)["shots_fired"] < weapon.magazine)


def empty_warning(attacker: Character, weapon: Weapon | None) -> str:
    empty = weapon and weapon.magazine and not has_a_shot(attacker, weapon)
    return is_empty(attacker.name) if empty else ""


def is_empty(name: str) -> str:
    return f"{name}’s weapon is empty."
