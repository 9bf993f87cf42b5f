"""Phones around a table, on a site that the real `sickbay start` serves."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# What the browser says of a refusal or a dropped connection, which tests cause on purpose,
# and of a poll that gives way to a tap.
EXPECTED = re.compile(
    r"Failed to load resource|Status Error Code|htmx:(afterRequest|send(Error|Abort))"
)

# Long enough for a busy machine. It is no measure of speed.
expect.set_options(timeout=30_000)


@contextmanager
def phones(browser):
    """Yields a maker of pages, each with its own cookies. A script or CSP error fails the test."""
    contexts, faults = [], []

    def phone(address, **options):
        contexts.append(browser.new_context(**PHONE | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(f"Went to {r.url}"))
        page.goto(address)
        return page

    try:
        yield phone
    finally:
        for context in contexts:
            context.close()
    unexpected = [fault for fault in faults if not EXPECTED.search(fault)]
    assert not unexpected, unexpected


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def submit(page, name):
    """A button that leads to another page, which has loaded on return."""
    # Sending a form rewrites its own history entry first, which counts as a navigation.
    with page.expect_event("load"):
        press(page, name)


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.tap()


def card(page, name):
    return page.locator(".card").filter(has=page.get_by_role("link", name=name, exact=True))


def players_link(running):
    """The demo's link for Guy's player, which is printed before the owner's."""
    return re.search(r"\S+/enter/\S+", running.printed)[0]
