"""The sickbay page's list of patients."""

from typing import Any

from campaign.access import Viewer
from campaign.access.characters import CharacterView
from campaign.models import Campaign
from campaign.pages import shared
from campaign.queries.care import sickbay


def patients(viewer: Viewer, campaign: Campaign) -> dict[str, Any]:
    """The sickbay's `patients`, and for a player their `cards`."""
    if viewer.referees(campaign.pk):
        return {"patients": sickbay.patients(viewer, campaign)}
    seen, drawn = _patients(campaign)
    return {"patients": shared.with_own_marked(viewer, seen), "cards": drawn}


@shared.once_per_revision
def _patients(onlooker: Viewer, campaign: Campaign) -> tuple[list[CharacterView], dict[int, str]]:
    seen = sickbay.patients(onlooker, campaign)
    return seen, shared.cards("care/parts/patient.html", seen)
