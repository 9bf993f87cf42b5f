"""Taking a whole campaign out."""

from typing import IO

from campaign.models import Campaign
from campaign.services.ledger import rehearsing, writing
from campaign.transfer.campaign_file import saving
from campaign.transfer.campaign_file.progress import Progress


def save_campaign(campaign: Campaign, file: IO[bytes], progress: Progress | None = None) -> None:
    # The lock makes it the campaign of one moment. Nothing changed, so polls need not hear of it.
    with rehearsing(), writing(campaign):
        saving.save(campaign, file, progress)
