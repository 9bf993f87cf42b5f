"""Shots are counted from the history, so undoing an attack returns its shot."""

from django.db.models import Case, Count, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from campaign.models import ATTACKS, Character, Entry, Kind


def with_shots_fired(characters: QuerySet[Character]) -> QuerySet[Character]:
    """Adds `shots_fired`: attacks with the wielded weapon since it was reloaded."""
    uses = Entry.objects.filter(actor=OuterRef("pk"), weapon=OuterRef("weapon"), voided=False)
    reloaded = uses.filter(kind=Kind.RELOAD).values("number")[:1]
    # `number` is what the index can search. `attack` leaves out an older tie, settled since.
    since = OuterRef("reloaded")
    attacks = uses.filter(kind__in=ATTACKS, number__gt=since, attack__gt=since)
    fired = attacks.order_by().values("actor").annotate(n=Count("attack", distinct=True))
    return characters.alias(reloaded=Coalesce(Subquery(reloaded), 0)).annotate(
        shots_fired=Case(When(weapon__magazine__isnull=False, then=Subquery(fired.values("n"))))
    )
