"""A page's poll, against the real server that holds it."""

import pytest
from playwright.sync_api import expect

from tests.benchmarks.throwaway import Api, owners_token
from tests.browser.table import phones

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def is_held(request):
    return "wait-for-campaign" in request.headers


@pytest.fixture
def roster(browser, site):
    """An open roster, and a way to add someone to it from elsewhere."""
    with site.start() as running, phones(browser) as phone:
        api, page = Api(running, owners_token(site)), phone(running.link)
        campaign = api.call("campaigns/", {"name": "Spinward"})["id"]
        with page.expect_request(lambda request: "/campaigns/" in request.url and is_held(request)):
            page.goto(f"{running.address}/campaigns/{campaign}/")

        def add(name):
            api.call("characters/", {"campaign": campaign, "name": name, "upp": "777777"})
            return page.get_by_role("link", name=name, exact=True)

        yield page, add


def test_a_page_follows_the_news_through_a_sleep_and_a_lost_connection(roster):
    page, add = roster
    with page.expect_request(is_held):
        expect(add("Guy")).to_be_visible()

    with page.expect_event("requestfailed", is_held):
        page.evaluate(SET_HIDDEN, True)
    missed = add("Oru")
    expect(missed).to_have_count(0)
    page.evaluate(SET_HIDDEN, False)
    expect(missed).to_be_visible()

    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    missed = add("Ilse")
    page.context.set_offline(False)
    expect(missed).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()
