from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.hosting.upgrade import must_be_ready
from campaign.models import Campaign
from campaign.services.record.verify import differences
from rules import BadInput
from rules.notation import counted


class Command(BaseCommand):
    help = "Rebuilds every character's state from the history, and reports any difference."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--repair", action="store_true", help="Keep what the history gives.")

    def handle(self, *args: Any, repair: bool, **options: Any) -> None:
        must_be_ready()
        campaigns = list(Campaign.objects.all())
        try:
            found = [line for each in campaigns for line in differences(each, repair=repair)]
        except BadInput as error:
            raise CommandError(error.message) from None
        for line in found:
            self.stdout.write(line)
        if found and not repair:
            raise CommandError(f"{counted(len(found), 'difference')}. --repair trusts the history.")
        checked = counted(sum(each.characters.count() for each in campaigns), "character")
        result = f"{counted(len(found), 'difference')} repaired" if found else "no difference"
        self.stdout.write(f"Checked {checked} in {counted(len(campaigns), 'campaign')}: {result}.")
