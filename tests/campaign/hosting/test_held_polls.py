"""Polls that a real server holds until there is news."""

import shutil
from contextlib import closing
from http.client import HTTPConnection
from select import select
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.benchmarks.throwaway import Api, owners_token
from tests.campaign.hosting.installation import Installation

# Less than the server holds a poll for, so that only a wake can bring a reply.
PATIENCE = 12


def table_at(site, running):
    api = Api(running, owners_token(site))
    with closing(HTTPConnection("127.0.0.1", api.port)) as browser:
        browser.request("GET", urlsplit(running.link).path)
        cookies = browser.getresponse().headers.get_all("Set-Cookie")
    cookie = "; ".join(each.split(";")[0] for each in cookies)
    return SimpleNamespace(site=site, api=api, cookie=cookie)


@pytest.fixture(scope="module")
def table(migrated_folder, tmp_path_factory):
    site = Installation(shutil.copytree(migrated_folder, tmp_path_factory.mktemp("held") / "d"))
    with site.start() as running:
        yield table_at(site, running)


def new_campaign(table):
    return table.api.call("campaigns/", {"name": "Spinward"})["id"]


def add(table, campaign, name):
    table.api.call("characters/", {"campaign": campaign, "name": name, "upp": "777777"})


def poll(table, path, seen, campaign):
    headers = {"Cookie": table.cookie, "HX-Request": "true", "Seen-Revision": seen}
    connection = HTTPConnection("127.0.0.1", table.api.port, timeout=PATIENCE)
    connection.request("GET", path, headers=headers | {"Wait-For-Campaign": campaign})
    return connection


def hold(table, campaign, count=1):
    seen = table.api.call(f"campaigns/{campaign}/")["revision"]
    held = [poll(table, f"/campaigns/{campaign}/", seen, campaign) for _ in range(count)]
    # Polls take turns, so once a later one has its page, these have been found to have no news.
    assert poll(table, f"/campaigns/{campaign}/", -1, campaign).getresponse().status == 200
    assert not answered(held)
    return held


def answered(connections):
    return select([each.sock for each in connections], [], [], 0)[0]


def test_a_write_wakes_the_polls_of_its_own_campaign(table):
    ours, theirs = new_campaign(table), new_campaign(table)
    phones, elsewhere = hold(table, ours, count=20), hold(table, theirs)
    add(table, ours, "Guy")
    assert all(b"Guy" in phone.getresponse().read() for phone in phones)
    assert not answered(elsewhere)


def test_my_campaigns_waits_for_any_of_them(table):
    campaign = new_campaign(table)
    ((seen,),) = table.site.sql("SELECT sum(revision) FROM campaign_campaign")
    home = poll(table, "/", seen, "any")
    hold(table, campaign)
    assert not answered([home])
    add(table, campaign, "Guy")
    assert home.getresponse().status == 200


def test_a_write_by_another_process_wakes_a_poll(table):
    (phone,) = hold(table, new_campaign(table))
    table.site.sql("UPDATE campaign_campaign SET name = 'Renamed', revision = revision + 1")
    assert b"Renamed" in phone.getresponse().read()


def test_a_held_poll_passes_the_gate_again(table):
    (phone,) = hold(table, campaign := new_campaign(table))
    ((expiry,),) = table.site.sql("SELECT expire_date FROM django_session")
    table.site.sql("UPDATE django_session SET expire_date = '2000-01-01'")
    add(table, campaign, "Secret")
    reply = phone.getresponse()
    table.site.sql(f"UPDATE django_session SET expire_date = '{expiry}'")
    assert (reply.headers["HX-Refresh"], reply.read()) == ("true", b"")


def test_stopping_answers_the_polls_that_are_held(site):
    with site.start() as running:
        table = table_at(site, running)
        phones = hold(table, new_campaign(table), count=6)
        running.process.terminate()
        assert {phone.getresponse().status for phone in phones} == {204}
        assert "Traceback" not in running.process.communicate(timeout=60)[0]
