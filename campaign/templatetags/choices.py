from typing import Any

from django import template

from campaign.access.entries import EntryView
from campaign.access.ties import Tie
from campaign.pages.fight import choices
from rules.hit import losses_in_words, lost_to

register = template.Library()


@register.simple_tag
def first_results(entry: EntryView | Tie, cramped: bool = False) -> dict[str, Any]:
    """The `few` results to offer in a small space, and the words of a link to any `more`."""
    assert entry.hit
    offered = choices.results(entry.hit)
    room = 2 if cramped and len(offered) > choices.FEW else choices.FEW
    few = [each for place, each in enumerate(offered) if place < room or each.taken]
    by_hand = entry.hit.get("by_hand")
    if len(few) == len(offered):
        return {"few": few, "more": "Place by hand" if by_hand else ""}
    return {"few": few, "more": "More, or by hand" if by_hand else "More"}


@register.filter
def loss(hit: choices.HitData | None) -> str:
    """What a stored hit took, if anything."""
    lost = lost_to(hit) if hit else {}
    return f"({losses_in_words(lost)})" if lost else ""
