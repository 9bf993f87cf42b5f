"""Which of a campaign's weapons and armour someone may know of."""

from typing import TypeVar

from django.db.models import Q, QuerySet

from campaign.access.viewer import Viewer
from campaign.models import Armour, Weapon

Gear = TypeVar("Gear", Weapon, Armour)


def known(viewer: Viewer, gear: QuerySet[Gear]) -> QuerySet[Gear]:
    """The gear that a viewer knows of. For a player, it is what those with open numbers carry."""
    open_books = viewer.characters().filter(Q(npc=False) | Q(revealed=True))
    carried = open_books.values("carried_weapons" if gear.model is Weapon else "carried_armour")
    return gear.filter(Q(campaign__in=viewer.refereed()) | Q(pk__in=carried))
