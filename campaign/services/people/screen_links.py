"""Making and revoking the shared screen's link."""

from django.contrib.auth.models import User

from campaign.access.onlooker import screen_link_of
from campaign.models import Campaign, ScreenLink
from campaign.services.ledger import writing


def make(campaign: Campaign, referee: User) -> ScreenLink:
    """Make a link, or keep one that still works, since a screen may be showing it."""
    with writing(campaign):
        if link := screen_link_of(campaign):
            return link
        revoke(campaign)
        return ScreenLink.objects.create(campaign=campaign, referee=referee)


def revoke(campaign: Campaign) -> None:
    with writing(campaign):
        ScreenLink.objects.filter(campaign=campaign).delete()
