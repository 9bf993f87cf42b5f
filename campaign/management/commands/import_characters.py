from django.core.management.base import CommandParser

from campaign.management.importing import ImportCommand
from campaign.transfer.reading import read_characters


class Command(ImportCommand):
    help = "Import characters from CSV, TSV, xlsx, stat blocks, Markdown or Foundry VTT actors."
    read = staticmethod(read_characters)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        unmarked = parser.add_mutually_exclusive_group()
        for option, kind in (("--pc", "player characters"), ("--npc", "NPCs whom players see")):
            text = f"make them {kind}, unless the file says otherwise"
            unmarked.add_argument(option, action="store_true", help=text)
        parser.add_argument(
            "--hidden",
            action="append",
            default=[],
            metavar="WORDS=yes",
            help="whether a cell or title with these words means hidden: yes or no",
        )
