"""A viewer's campaigns, and everyone in one of them at a glance."""

from typing import Any

from django.db.models import OuterRef
from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Viewer, characters
from campaign.models import Campaign, Kind
from campaign.pages import shared
from campaign.pages.base import SEEN, PageRequest, about, show, signed_in
from campaign.pages.care.clock import SPANS
from rules import ImperialDate
from rules.recovery.status import Condition


@signed_in
def home(request: PageRequest) -> HttpResponse:
    viewer = request.viewer
    joined = list(viewer.campaigns().select_related("rule_set"))
    revision = sum(each.revision for each in joined)
    if request.headers.get(SEEN) == str(revision):
        return HttpResponse(status=204)
    mine = characters.show_all(viewer, viewer.characters().filter(player=request.user))
    campaigns = [
        (each, viewer.referees(each.pk), [own for own in mine if own.campaign == each.pk])
        for each in joined
    ]
    context = {"campaigns": campaigns, "viewer": viewer, "revision": revision}
    return render(request, "people/home.html", context | {"polling": SEEN in request.headers})


@about(Viewer.campaigns)
def roster(request: PageRequest, campaign: Campaign) -> HttpResponse:
    viewer = request.viewer
    if viewer.referees(campaign.pk):
        shown = _in_play(viewer, campaign)
        everyone = shown["everyone"]
    else:
        shown = _for_players(campaign)
        everyone = shared.with_own_marked(viewer, shown["everyone"])
    living = [each for each in everyone if each.condition is not Condition.DEAD]
    groups = {
        "The party": sorted((each for each in living if not each.npc), key=lambda c: not c.mine),
        "NPCs": [each for each in living if each.npc],
        "The dead": [each for each in everyone if each.condition is Condition.DEAD],
    }
    groups = {heading: members for heading, members in groups.items() if members}
    return show(request, "people/roster", groups=groups, spans=SPANS, **shown)


def _in_play(viewer: Viewer, campaign: Campaign) -> dict[str, Any]:
    fight = viewer.open_fight(campaign)
    return {"fight": fight, "everyone": characters.show_in_play(viewer, campaign, fight)}


@shared.once_per_revision
def _for_players(onlooker: Viewer, campaign: Campaign) -> dict[str, Any]:
    seen = _in_play(onlooker, campaign)
    return seen | {"cards": shared.cards("people/parts/card.html", seen["everyone"])}


@about(Viewer.campaigns)
def archive(request: PageRequest, campaign: Campaign) -> HttpResponse:
    """List the archived, each with their last fight or the day they joined to tell them apart."""
    viewer, theirs = request.viewer, OuterRef("pk")
    fights = viewer.fights().filter(campaign=campaign)
    made = viewer.entries().live().filter(character=theirs, kind=Kind.CREATED)
    archived = viewer.characters_of(campaign).filter(archived=True)
    listed = archived.order_by("npc", "-pk").annotate(
        fight=fights.filter(combatants__character=theirs).values("pk")[:1],
        joined=made.values("time")[:1],
    )
    by_id = {each.pk: each for each in fights}
    rows = [
        (each, by_id.get(each.fight), each.joined and ImperialDate(each.joined))
        for each in listed.only("campaign", "name", "npc")
    ]
    return show(request, "people/archive", archived=rows)
