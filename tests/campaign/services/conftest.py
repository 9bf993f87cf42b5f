import pytest

from campaign.services.people import characters
from campaign.services.setup import campaigns
from rules import Characteristics


@pytest.fixture
def elsewhere(outsider):
    """A campaign that the outsider referees."""
    return campaigns.create("Trailing", outsider)


@pytest.fixture
def stranger(elsewhere):
    return characters.create(elsewhere, "Stranger", Characteristics.parse("777777"))
