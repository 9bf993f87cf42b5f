"""Checking what is cached against the history."""

from campaign.models import Campaign, Kind
from campaign.models.characters import CACHE_FIELDS
from campaign.queries.replay import health_of
from campaign.services.ledger import writing
from rules import ImperialDate


def differences(campaign: Campaign, *, repair: bool = False) -> list[str]:
    found = []
    # Under the lock, so that a hit in mid-write is not taken for a difference.
    with writing(campaign):
        for character in campaign.characters.all():
            stored = {field: getattr(character, field) for field in CACHE_FIELDS}
            character.health = health_of(character)
            for field, was in stored.items():
                if was != (now := getattr(character, field)):
                    found.append(f"{campaign}: {character}'s {field} is {was}, not {now}.")
            if repair:
                character.save(update_fields=CACHE_FIELDS)
        move = campaign.entries.live().filter(kind=Kind.CLOCK).first()
        if move and move.time != campaign.clock:
            found.append(
                f"{campaign}: the clock says {campaign.date}, not {ImperialDate(move.time)}."
            )
            if repair:
                Campaign.objects.filter(pk=campaign.pk).update(clock=move.time)
    return found
