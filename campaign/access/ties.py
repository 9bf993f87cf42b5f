"""Hits whose defender may still choose another result."""

from django.db.models import OuterRef, QuerySet, Subquery

from campaign.access import entries
from campaign.models import Character, Entry, Kind


def open_ties(characters: QuerySet[Character]) -> dict[Character, Entry]:
    """Each character's tied hit, if it is still the last change to their health."""
    newest = Entry.objects.filter(character=OuterRef("pk")).changed_health().values("pk")[:1]
    last = characters.order_by().annotate(last=Subquery(newest)).values("last")
    hits = entries.loaded(Entry.objects.filter(pk__in=last, kind=Kind.HIT))
    return {hit.character: hit for hit in hits if hit.character and hit.tied}
