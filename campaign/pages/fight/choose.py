"""Changing a saved hit to another result of the same dice."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.access import Viewer, entries
from campaign.models import Entry
from campaign.models.facts import AttackFacts
from campaign.pages.base import PageRequest, about, back, came_from, refusals_on, show
from campaign.pages.fight import choices
from campaign.services.fight import attacks
from rules import BadInput


@about(Viewer.entries)
def choose(request: PageRequest, entry: Entry) -> HttpResponse:
    """Offer every result of a hit, and save one. Other pages' result buttons post here too."""
    request.viewer.must_defend(entry)
    sent, own_page = request.POST, reverse("entry", args=[entry.pk])

    def take(after: dict[str, int]) -> HttpResponse:
        chosen = attacks.choose(entry, after=after)
        if (came_from(request) or own_page).startswith(own_page):
            return redirect("entry", chosen.pk)
        return back(request)

    try:
        if not attacks.open_to_choice(entry):
            raise BadInput("after", "This hit's result can no longer be changed.")
        if request.method == "POST" and "place" not in sent:
            return take(choices.read_result(sent.get("after", "")))
    except BadInput as error:
        messages.error(request, error.message)
        return back(request, own_page)
    hit, placing = entry.facts_as(AttackFacts).hit, None
    if hit.get("by_hand"):
        placing = choices.PlacingForm(hit, sent or None)
        if placing.is_valid():
            with refusals_on(placing):
                return take(placing.after())
    offered = {"results": choices.results(hit), "placing": placing}
    shown = entries.show(request.viewer, entry)
    return show(request, "fight/choose", entry=shown, came_from=came_from(request), **offered)
