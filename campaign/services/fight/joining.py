"""What someone lacked on joining a fight, kept true when their past changes.

It is stored so that a hit need not replay anything.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import Q

from campaign.models import Character, Combatant
from campaign.models.fights import lacking
from campaign.models.replay import course, health_before
from campaign.services.ledger import next_number


@contextmanager
def kept_true(characters: Iterable[Character], since: int) -> Iterator[None]:
    """Work out again what they lacked on joining, after a change to their past from `since`."""
    rows = Combatant.objects.filter(character__in=characters, fight__time__gte=since)
    # Their latest fight may have ended, but an undo can open it again.
    latest = {row.character_id: row for row in rows.select_related("character", "fight")}
    joined = {row: _position(row) for row in latest.values()}
    yield
    for row, position in joined.items():
        row.joined_without = lacking(health_before(row.character, position))
    Combatant.objects.bulk_update(joined, ["joined_without"])


def _position(row: Combatant) -> int:
    """When they joined, which no entry records: the first moment that their health fits."""
    fight, character = row.fight, row.character
    first = fight.entries.order_by("number").values_list("position", flat=True).first()
    start = first or next_number(fight.campaign)
    health = health_before(character, start)
    if lacking(health) == row.joined_without:
        return start
    during = course(character, Q(position__gte=start, time=fight.time), start=health)
    found = (each.entry.position for each in during if lacking(each.health) == row.joined_without)
    return next(found, start - 1) + 1
