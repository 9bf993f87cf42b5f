"""Marking where each evening's play begins."""

from campaign.models import Campaign, Night
from campaign.services.ledger import check, next_number, writing


def start(campaign: Campaign, title: str) -> Night:
    check(night := Night(campaign=campaign, title=title), "title")
    with writing(campaign):
        night.start = next_number(campaign)
        night.save()
        return night


def rename(night: Night, title: str) -> None:
    check(named := Night(title=title), "title")
    with writing(night.campaign):
        night.title = named.title
        Night.objects.filter(pk=night.pk).update(title=night.title)


def remove(night: Night) -> None:
    """Remove a night's bookmark, so that its play becomes part of the night before."""
    with writing(night.campaign):
        Night.objects.filter(pk=night.pk).delete()
