"""Taking a whole campaign out."""

from typing import IO

from django.db import transaction

from campaign.models import Campaign
from campaign.services.ledger import writing
from campaign.transfer.campaign_file import saving


def save_campaign(campaign: Campaign, file: IO[bytes]) -> None:
    # The lock makes it the campaign of one moment. Nothing changed, so polls need not hear of it.
    with writing(campaign):
        saving.save(campaign, file)
        transaction.set_rollback(True)
