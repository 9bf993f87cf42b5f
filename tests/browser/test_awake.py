"""The shared screen asks to stay awake, and asks again when the browser has taken that back."""

import pytest

from campaign.services.people import screen_links
from tests.browser.table import phones
from tests.campaign.conftest import campaign, referee  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)

NOTE_REQUESTS = "asked = []; navigator.wakeLock.request = async (kind) => asked.push(kind)"
PLAIN_HTTP = "delete Navigator.prototype.wakeLock"


def test_the_screen_stays_awake_where_it_can(browser, live_server, campaign, referee):  # noqa: F811
    site = live_server.url.replace("localhost", "127.0.0.1")
    with phones(browser) as phone:
        page = phone(site + screen_links.make(campaign, referee).get_absolute_url())
        page.add_init_script(NOTE_REQUESTS)
        page.reload()
        assert page.evaluate("asked") == ["screen"]
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert page.evaluate("asked") == ["screen", "screen"]

        # A script error here would fail the test.
        page = phone(page.url)
        page.add_init_script(PLAIN_HTTP)
        page.reload()
