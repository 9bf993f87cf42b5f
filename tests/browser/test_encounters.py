"""On a phone: preparing an encounter, and answering what a typed number means."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import follow, phones, press, submit
from tests.browser.test_every_page import faults_of
from tests.campaign.conftest import campaign, guy, pages, player, referee  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def page(browser, live_server, guy, pages, referee, settings):  # noqa: F811
    site = live_server.url.replace("localhost", "127.0.0.1")
    name = settings.SESSION_COOKIE_NAME
    session = {"name": name, "value": pages(referee).cookies[name].value, "url": site}
    with phones(browser) as phone:
        page = phone(f"{site}/sign-in/")
        page.context.add_cookies([session])
        page.goto(f"{site}/campaigns/{guy.campaign_id}/fight/")
        yield page


def test_wolves_are_prepared_started_and_bite(page):
    tab = page.url
    follow(page, "Prepare one for later")
    typed = {"Name": "Night pack", "How many": "3", "Called": "Wolf", "UPP or hits": "12/5"}
    for label, text in (typed | {"Own damage": "9"}).items():
        page.get_by_label(label, exact=True).fill(text)
    expect(page.get_by_text("Dice, or points?")).to_be_visible()
    press(page, "9 points")
    expect(page.get_by_text("Dice, or points?")).to_be_hidden()
    submit(page, "Add other foes")
    expect(page.get_by_label("How many").last).to_be_focused()
    page.get_by_label("Called").last.fill("Handler")
    assert faults_of(page) == []
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator(".encounter li")).to_have_text(
        ["3 × Wolf 12/5 · Wolf’s attack (9 points)", "1 × Handler 777777 · unarmed"]
    )
    assert faults_of(page) == []
    submit(page, "Start Night pack")
    expect(page.get_by_role("link", name="Wolf 3", exact=True)).to_be_visible()

    page.goto(tab.replace("/fight/", "/hit/"))
    page.get_by_label("Target").select_option(label="Guy")
    page.get_by_label("Attacker").select_option(label="Wolf 1")
    expect(page.get_by_label("Dice", exact=True)).to_be_hidden()
    submit(page, "Preview")
    page.get_by_label("Or damage").fill("2D")
    expect(page.get_by_label("Dice", exact=True)).to_be_visible()


def test_a_hit_keeps_what_was_typed_through_a_question_a_preview_and_back(page):
    follow(page, "Roster")
    follow(page, "Record a hit")
    page.get_by_label("Target").select_option(label="Guy")
    page.get_by_text("Attack throw, other rolls and notes").tap()
    typed = {"Or damage": "2", "Dice": "12", "Attack throw, 2D": "9", "DM": "-1"}
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    expect(page.get_by_text("Two dice, or their sum?")).to_be_visible()
    press(page, "2D")
    press(page, "1 and 2")
    submit(page, "Preview")
    expect(page.get_by_text("Preview: nothing is saved yet")).to_be_visible()
    page.go_back()
    for label, text in (typed | {"Or damage": "2D", "Dice": "1 2"}).items():
        expect(page.get_by_label(label, exact=True)).to_have_value(text)
