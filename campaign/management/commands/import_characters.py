from campaign.transfer.reading import read_characters
from campaign.transfer.terminal import ImportCommand


class Command(ImportCommand):
    help = "Import characters from CSV, TSV, xlsx, stat blocks or Foundry VTT actors."
    read = staticmethod(read_characters)
