import os

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_migrate


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign import plain_words
        from campaign.hosting.identity import must_be_ours

        plain_words.use()
        pre_migrate.connect(must_be_ours, sender=self)
        # Django exports its TIME_ZONE as TZ, which a browser or notebook that we open would take.
        os.environ.pop("TZ", None)
        os.environ.update(settings.USERS_TZ)
