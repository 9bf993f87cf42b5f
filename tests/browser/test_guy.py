from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.table import card, follow, phones, players_link, submit


def test_guy_is_shot_and_his_player_sees_the_wound_across_a_restart(browser, site):
    with phones(browser) as phone:
        with site.start("--demo") as running:
            player = phone(players_link(running))
            submit(player, "Sign in")
            home = player.context.new_page()
            home.goto(player.url)
            follow(player, "Guy")
            player.get_by_label("Seen by the player").fill("Half a thought")

            referee = phone(running.link)
            follow(referee, "Demo: the free trader Marigold")
            follow(referee, "Record a hit")
            referee.get_by_label("Target").select_option(label="Guy")
            referee.get_by_label("Weapon").select_option(label="Gauss rifle (4D)")
            expect(referee.locator("#odds")).to_contain_text("100%")
            referee.get_by_label("Dice", exact=True).fill("2 4 3 4")
            submit(referee, "Preview")
            expect(referee.get_by_role("button", name="Confirm")).to_have_text(
                ["Confirm 4 from STR", "Confirm 4 from DEX"]
            )
            referee.get_by_role("button", name="Confirm 4 from DEX").dblclick()

            expect(player.locator("#state")).to_contain_text("4 DEX down")
            expect(card(home, "Guy")).to_contain_text("DEX 3/7")
            expect(player.locator("#heading")).to_contain_text("Hurt")
            expect(player.get_by_role("img", name="DEX is 3")).to_be_visible()
            port = urlsplit(running.address).port

        expect(player.get_by_text("The connection is down")).to_be_visible()
        with site.start("--demo", "--port", port):
            expect(player.get_by_text("The connection is down")).to_be_hidden()
            expect(player.get_by_label("Seen by the player")).to_have_value("Half a thought")
            expect(player.get_by_label("Seen by the player")).to_be_focused()
            follow(player, "Roster")
            expect(card(player, "Guy")).to_contain_text("DEX 3/7")
