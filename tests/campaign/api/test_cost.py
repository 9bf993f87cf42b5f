"""A hit's path is short, however many are in the fight."""

import pytest

from campaign.services.fight import extras, fights
from tests.campaign.conftest import AVERAGE
from tests.campaign.services.play import fresh


@pytest.mark.parametrize("thugs", [0, 1, 12], ids=["it opens the fight", "few", "many"])
def test_a_hit_raises_the_revision_once_in_few_queries(
    api, referee, campaign, guy, thug, thugs, django_assert_max_num_queries
):
    if thugs:
        extras.add(fights.start(campaign), thugs, upp=AVERAGE)
    before, client = fresh(campaign).revision, api(referee)
    with django_assert_max_num_queries(18 if thugs else 20):
        hit = {"attacker": thug.pk, "dice": "2434"}
        assert client.post(f"/api/v1/characters/{guy.pk}/hits/", hit).status_code == 201
    assert fresh(campaign).revision == before + 1


def test_a_write_made_of_others_raises_the_revision_once(campaign):
    fight = fights.start(campaign)
    before = fresh(campaign).revision
    extras.add(fight, 3, upp=AVERAGE)
    assert fresh(campaign).revision == before + 1
