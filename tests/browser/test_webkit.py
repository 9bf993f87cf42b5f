"""The players' pages in WebKit, since many players hold iPhones. Pictures are left in tmp_path."""

import pytest

from tests.benchmarks.throwaway import Api, owners_token
from tests.browser.table import players_link
from tests.browser.webkit import INSTALLED, WIDTH, webkit
from tests.needs import missing

pytestmark = pytest.mark.slow

SCREEN_LINK = """
from campaign.services.people import accounts, screen_links
campaign = Campaign.objects.get(name__contains="Kestrel")
print(screen_links.make(campaign, accounts.owner()).get_absolute_url())
"""


@pytest.fixture
def site(site):
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.browser.watched"
    return site


@pytest.fixture
def phone(tmp_path):
    if not INSTALLED:
        missing("WebKit's driver is not installed. Debian has it in webkit2gtk-driver and xvfb.")
    with webkit(tmp_path) as phone:
        yield phone


def test_a_player_signs_in_follows_a_fight_and_attacks(phone, site, running, tmp_path):
    referee = Api(running, owners_token(site))
    ids = {each["name"]: each["id"] for each in referee.every("characters/")}

    def shoot(name):
        shot = {"damage": "3D", "dice": [1, 1, 2], "armour": 0}
        referee.call(f"characters/{ids[name]}/hits/", shot)

    def must_fit(name):
        phone.photograph(tmp_path / f"{name}.png")
        assert phone.driver.execute_script("return innerWidth") == WIDTH
        assert phone.overflow() == 0, name

    phone.driver.get(players_link(running))
    must_fit("sign-in")
    phone.tap("Sign in", "button")
    phone.tap("Kestrel Company")
    phone.find(".card", "Sergeant Sable")
    must_fit("roster")

    phone.tap("Fight", "nav a")
    phone.find("#scene", "Rebel 3")
    shoot("Rebel 3")
    phone.find("#scene", "Rebel 3 is hit")
    must_fit("fight")

    phone.tap("Attack as Sergeant Sable")
    phone.tap("Rebel 3", "label")
    phone.find("#aim", "+")
    phone.find("[name=throw]").send_keys("5 4")
    phone.find("[name=dice]").send_keys("3 2 1")
    must_fit("proposing")
    phone.tap("Send to the referee")
    phone.find(".proposal", "Waiting for the referee")
    must_fit("proposed")
    assert site.sql("SELECT throw, dice FROM campaign_proposal") == [("[5, 4]", "[3, 2, 1]")]

    phone.tap("Sergeant Sable", ".card a")
    phone.find("main", "Shot through")
    must_fit("record")

    phone.driver.get(running.address + site.run("shell", "-v0", "-c", SCREEN_LINK).strip())
    phone.find("#scene", "Dov")
    shoot("Dov")
    phone.find("#scene .entries li:first-child", "Dov is hit")
    must_fit("screen")

    assert phone.errors() == []
    # An error made on purpose shows that any other would have been noted.
    phone.driver.execute_script("dispatchEvent(new ErrorEvent('error', { message: 'On purpose' }))")
    assert "On purpose" in phone.errors()[0]
