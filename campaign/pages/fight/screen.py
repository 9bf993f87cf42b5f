"""The table's shared screen, and the link that opens it with no account."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.access import Viewer
from campaign.access.onlooker import usable_screen_link
from campaign.models import Campaign
from campaign.pages.base import SEEN, PageRequest, about, button
from campaign.pages.fight.scene import for_the_screen
from campaign.services.people import screen_links


@about(Viewer.campaigns)
def screen(request: PageRequest, campaign: Campaign) -> HttpResponse:
    """Show the shared screen, which keeps secrets even with a referee signed in."""
    return _show(request, campaign)


@never_cache
@require_safe
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    if not (link := usable_screen_link(token)):
        return render(request, "fight/screen_gone.html", status=404)
    if request.headers.get(SEEN) == str(link.campaign.revision):
        return HttpResponse(status=204)
    return _show(request, link.campaign)


@about(Viewer.campaigns, referee=True)
@button
def share(request: PageRequest, campaign: Campaign) -> None:
    screen_links.make(campaign, request.user)


@about(Viewer.campaigns, referee=True)
@button
def revoke(request: PageRequest, campaign: Campaign) -> None:
    screen_links.revoke(campaign)
    messages.success(request, "The shared screen’s link no longer works.")


def _show(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    polling = SEEN in request.headers
    context = {"campaign": campaign, "polling": polling, "redraw": polling}
    return render(request, "fight/screen.html", for_the_screen(campaign) | context)
