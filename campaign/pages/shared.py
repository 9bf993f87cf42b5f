"""Work that all the players' pages share, done once for each revision of a campaign."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from threading import Lock
from typing import Any, Generic, TypeVar

from django.template.loader import render_to_string

from campaign.access import Viewer
from campaign.access.characters import CharacterView
from campaign.access.onlooker import Onlooker
from campaign.models import Campaign

CAMPAIGNS_KEPT = 100

# A template is slow to find that a variable is missing, so every page of cards has these.
CARD_DEFAULTS = {"cards": None, "this_round": None, "unlinked": False}

Drawing = TypeVar("Drawing")


@dataclass
class _Slot(Generic[Drawing]):
    lock: Lock = field(default_factory=Lock)
    by_revision: dict[int, Drawing] = field(default_factory=dict)


def once_per_revision(draw: Callable[[Viewer, Campaign], Drawing]) -> Callable[[Campaign], Drawing]:
    """Keep what `draw` makes of a campaign until the campaign changes.

    It is given an onlooker and no request, so it can hold nothing of any one person's. One thread
    draws while the others wait. They all get the same object, which none of them may change.
    """
    finding = Lock()

    @lru_cache(CAMPAIGNS_KEPT)
    def slot_of(campaign_id: int) -> _Slot[Drawing]:
        return _Slot()

    def drawn(campaign: Campaign) -> Drawing:
        with finding:
            slot = slot_of(campaign.pk)
        with slot.lock:
            if campaign.revision not in slot.by_revision:
                slot.by_revision = {campaign.revision: draw(Onlooker.at(campaign), campaign)}
            return slot.by_revision[campaign.revision]

    return drawn


def cards(template: str, characters: Iterable[CharacterView], **context: Any) -> dict[int, str]:
    """Draw each character's card, by id. A page draws the viewer's own cards again for itself."""
    context = CARD_DEFAULTS | context
    return {each.id: render_to_string(template, context | {"c": each}) for each in characters}


def with_own_marked(viewer: Viewer, characters: list[CharacterView]) -> list[CharacterView]:
    """An onlooker's characters, with those whom this viewer plays marked as theirs."""
    return [replace(c, mine=True) if c.player_id == viewer.user.pk else c for c in characters]
