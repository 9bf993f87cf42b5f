"""Hits whose defender may still choose another result."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery

from campaign.access.entries import Named
from campaign.models import Character, Entry, Kind


@dataclass(frozen=True)
class Tie:
    """A tied hit, for its defender's player and the referee. `id` is the entry's."""

    id: int
    character: Named
    player: int | None
    hit: dict[str, Any]


def open_ties(characters: QuerySet[Character]) -> list[Tie]:
    """Each character's tied hit, if it is still the last change to their health."""
    newest = Entry.objects.filter(character=OuterRef("pk")).changed_health().values("pk")[:1]
    last = characters.order_by().annotate(last=Subquery(newest)).values("last")
    hits = Entry.objects.filter(pk__in=last, kind=Kind.HIT).annotate(
        name=F("character__name"), player=F("character__player")
    )
    # The attack throw would give away the attacker's skill and wounds.
    secret: dict[str, Any] = {"steps": [], "margin": None}
    return [
        Tie(each.pk, Named(each.character_id, each.name), each.player, each.hit | secret)
        for each in hits
        if each.hit and each.tied
    ]
