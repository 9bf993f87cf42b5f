"""Checking what is cached against the history."""

from collections.abc import Iterator
from typing import Any

import msgspec

from campaign.models import Campaign, Character, Kind
from campaign.models.characters import CACHE_FIELDS
from campaign.models.replay import health_of
from campaign.services.ledger import writing
from rules import BadInput, ImperialDate


def differences(campaign: Campaign, *, repair: bool = False) -> list[str]:
    found: list[str] = []
    # Under the lock, so that a hit in mid-write is not taken for a difference.
    with writing(campaign):
        for character in campaign.characters.all():
            try:
                found += _rebuilt(character)
            except msgspec.ValidationError as error:
                found.append(f"{character}'s history is damaged ({error}). Restore a backup.")
                if repair:
                    raise BadInput("repair", found[-1]) from None
            if repair:
                character.save(update_fields=CACHE_FIELDS)
        move = campaign.entries.live().filter(kind=Kind.CLOCK).first()
        if move and move.time != campaign.clock:
            found.append(f"the clock says {campaign.date}, not {ImperialDate(move.time)}.")
            if repair:
                Campaign.objects.filter(pk=campaign.pk).update(clock=move.time)
    return [f"{campaign}: {line}" for line in found]


def _rebuilt(character: Character) -> Iterator[str]:
    """Sets the character's health from the history, and says what that changes."""
    stored = _state(character)
    character.health = health_of(character)
    rebuilt = _state(character)
    for name in rebuilt | stored:
        if (was := stored.get(name)) != (now := rebuilt.get(name)):
            yield f"{character} has {name} {was}, but the history gives {now}."


def _state(character: Character) -> dict[str, Any]:
    columns = {field: getattr(character, field) for field in CACHE_FIELDS if field != "cache"}
    return columns | character.cache
