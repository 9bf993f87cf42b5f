import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.services.fight import extras, fights
from campaign.services.people import characters
from tests.campaign.conftest import AVERAGE

LIVE = ["", "fight/", "screen/", "sickbay/", "history/"]


def poll(client, path, campaign):
    return client.get(path, headers={"Seen-Revision": str(campaign.revision), "HX-Request": "true"})


@pytest.mark.parametrize("page", LIVE)
def test_a_poll_is_cheap_until_there_is_news(page, phone, campaign, guy, django_assert_num_queries):
    path = f"/campaigns/{campaign.pk}/{page}"
    assert f'data-revision="{campaign.revision}"' in phone.open(path).html
    with django_assert_num_queries(3):
        assert poll(phone.client, path, campaign).status_code == 204
    seen = type(campaign).objects.get()
    characters.edit(guy, name="Guy Renamed")
    assert poll(phone.client, path, seen).status_code == 200


def test_my_campaigns_follows_a_hit(phone, campaign, guy, shoot):
    campaign.refresh_from_db()
    assert poll(phone.client, "/", campaign).status_code == 204
    seen = type(campaign).objects.get()
    shoot(guy, "1 1 1 4")
    assert "Hurt" in poll(phone.client, "/", seen).text


def test_a_poll_leaves_a_message_for_the_next_page(desk, campaign, guy):
    desk.client.post(f"/characters/{guy.pk}/reload/")
    desk.client.get(guy.get_absolute_url(), headers={"Seen-Revision": "0"})
    assert "wields nothing with a magazine" in desk.open(guy).text


def test_a_poll_after_signing_out_reloads_the_page(client, campaign):
    assert poll(client, campaign.get_absolute_url(), campaign)["HX-Refresh"] == "true"


def test_more_medics_to_pick_from_take_no_more_queries(desk, campaign, guy):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert desk.open(f"/characters/{guy.pk}/care/first-aid/").status == 200
        return len(made)

    before = queries()
    characters.create(campaign, "Doc", AVERAGE, skills={"Medical": 3})
    assert queries() == before


@pytest.mark.parametrize("page", [*LIVE, "hit/", "archive/"])
def test_twice_the_combatants_take_no_more_queries(page, desk, campaign, guy, thug, shoot):
    def queries():
        for each in extras.add(fight, 3, upp=AVERAGE, armour=guy.armour, weapon=thug.weapon):
            shoot(each, "2 4 3 4", attacker=thug)
        with CaptureQueriesContext(connection) as made:
            assert desk.open(f"/campaigns/{campaign.pk}/{page}").status == 200
        return len(made)

    fight = fights.start(campaign)
    assert queries() == queries()
