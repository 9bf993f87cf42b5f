"""A referee mends an import in its preview, on a phone."""

from playwright.sync_api import expect

from tests.browser.table import phones, submit
from tests.browser.test_every_page import faults_of

NOTES = """Ila Ven 8A79 Age 30
Skills: Medical-2, Pilot-1
Weapons: Revolver and Cutlass
Armour: Cloth

The ship carries the hull number 458213 on her tail.

Odo Marsh 58S977, Sniper 7A7777
"""


def test_a_row_is_corrected_and_all_but_one_are_hidden(browser, site, running):
    with phones(browser) as phone:
        page = phone(running.link)
        page.goto(f"{running.address}/admin/import/characters/?campaign=1")
        page.get_by_label("Or paste").fill(NOTES)
        submit(page, "Preview")
        assert faults_of(page) == []
        page.get_by_role("group", name="Ila Ven").get_by_label("UPP").fill("8A7965")
        with page.expect_navigation():
            page.get_by_label("All are hidden").tap()
        page.get_by_role("group", name="Sniper").get_by_label("Hidden").uncheck()
        expect(page.get_by_label("All are hidden")).to_have_js_property("indeterminate", True)
        page.get_by_role("group", name="Odo Marsh").get_by_label("Leave out").check()
        submit(page, "Import")
        expect(page.get_by_text("You changed something")).to_be_visible()
        submit(page, "Import")
        expect(page.get_by_text("Imported 2 characters")).to_be_visible()
        newest = site.sql("SELECT name, hidden FROM campaign_character ORDER BY id DESC LIMIT 2")
        assert newest == [("Sniper", False), ("Ila Ven", True)]
