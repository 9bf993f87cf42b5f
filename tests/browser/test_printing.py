"""Printing a record in a real browser."""

import pytest

from campaign.services.care import clock
from rules.calendar import DAY
from tests.browser.table import phones, submit
from tests.campaign.conftest import campaign, guy, lurker, pages, player, referee  # noqa: F401
from tests.campaign.services.play import hit

pytestmark = pytest.mark.django_db(transaction=True)


def test_print_gives_the_typed_day_as_players_see_it(browser, live_server, request):
    who, attacker, signed_in, user = map(
        request.getfixturevalue, ("guy", "lurker", "pages", "referee")
    )
    hit(who, [3], attacker=attacker)
    clock.advance(who.campaign, 9 * DAY)
    site = live_server.url.replace("localhost", "127.0.0.1")
    cookies = [
        {"name": name, "value": each.value, "url": site}
        for name, each in signed_in(user).cookies.items()
    ]
    with phones(browser) as phone:
        page = phone(site)
        page.context.add_cookies(cookies)
        page.add_init_script("window.print = () => (document.body.dataset.printed = '')")
        page.goto(site + who.get_absolute_url())

        def printed():
            page.emulate_media(media="screen")
            submit(page, "Print")
            page.locator("[data-printed]").wait_for()
            page.emulate_media(media="print")
            return page.locator("main").inner_text()

        page.get_by_label("State on a past day").fill("101-1105")
        paper = printed()
        assert "the end of 101-1105" in paper and "an unseen attacker" in paper
        assert "Lurker" not in paper
        page.emulate_media(media="screen")
        page.get_by_label("Print with secrets").check()
        assert "Lurker" in printed()
