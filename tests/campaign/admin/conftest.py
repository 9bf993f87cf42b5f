import pytest
from django.contrib.auth.models import User

from campaign.services.fight import fights
from campaign.services.people import characters
from campaign.services.setup import campaigns
from tests.campaign.conftest import AVERAGE


@pytest.fixture
def desk(pages, referee, campaign):
    """The referee, signed in."""
    return pages(referee)


@pytest.fixture
def owner(db):
    return User.objects.create_superuser("owner")


@pytest.fixture
def elsewhere(db):
    """Someone else's campaign. Every name in it has "secret" in it."""
    other = campaigns.create("Secret campaign", User.objects.create_user("secret-referee"))
    for rows in (other.weapons, other.armour, other.rule_sets):
        for row in rows.all():
            rows.filter(pk=row.pk).update(name=f"Secret {row.name}")
    characters.create(other, "Secret agent", AVERAGE, player=User.objects.create_user("secret"))
    fights.start(other, "Secret fight")
    return other
