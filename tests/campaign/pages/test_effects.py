from unittest.mock import patch

import pytest

from campaign.services.care import clock, treatments
from campaign.services.fight import fights
from campaign.services.people import characters
from campaign.services.record import nights
from rules.calendar import DAY, YEAR
from rules.effects import course
from tests.campaign.pages.conftest import Page
from tests.campaign.services.play import fresh, give, harm, state


@pytest.fixture
def send(pages, referee, campaign):
    def sent(name, *who, **typed):
        effect, to = campaign.effects.get(name=name).pk, [each.pk for each in who]
        body = {"effect": effect, "to": to} | typed
        return pages(referee).post(f"/campaigns/{campaign.pk}/effects/", body, follow=True)

    return sent


def test_several_get_it_each_with_their_own_dice(send, guy, thug):
    page = send("Fall", guy, thug, damage="2d6", **{f"dice-{guy.pk}": "34"})
    assert "Guy: Fall. Hurt: loses 3 STR and 4 DEX." in page.text
    assert (state(guy)[0], state(thug)[1]) == ("437777", "hurt")


def test_a_refusal_gives_it_to_nobody_and_keeps_what_was_typed(send, guy, thug):
    treatments.treat(thug, "death")
    kept = [each.entries.count() for each in (guy, thug)]
    assert "Thug: This character is dead" in send("Fall", guy, thug).text
    page = send("Fall", guy, **{f"dice-{guy.pk}": "3 4"})
    assert "1D needs 1 die" in page.text and 'value="3 4"' in page.text
    assert "Tick who gets it" in send("Fall").text
    assert [each.entries.count() for each in (guy, thug)] == kept


def test_the_roster_and_the_players_page_say_what_comes_next(pages, player, campaign, guy):
    began = give(guy, "Starvation", save=2, dice=[2])
    for path in (f"/campaigns/{campaign.pk}/", f"/characters/{guy.pk}/"):
        text = pages(player).get(path).text
        assert "Next save 101-1105" in text and ">Lift<" not in text
    assert "The save is 4" in pages(player).get(f"/entries/{began.pk}/").text


def test_a_move_that_stops_goes_on_with_one_tap(pages, referee, campaign, guy):
    began, client = give(guy, "Extreme cold or heat", dice=[1]), pages(referee)
    path = f"/campaigns/{campaign.pk}/clock/"
    assert "The clock stops early" in client.get(path, {"span": "1 day"}).text
    page = client.post(path, {"span": "1 day"}, follow=True)
    assert 'name="date" value="101-1105">Go on to 101-1105' in page.text
    client.post(f"/entries/{began.pk}/lift/")
    client.post(path, {"date": "101-1105"})
    assert str(fresh(campaign).date) == "101-1105"


def test_the_fight_screen_says_what_a_round_did(pages, referee, campaign, guy):
    fight = fights.start(campaign)
    give(guy, "No air", dice=[1])
    fights.next_round(fight)
    page = pages(referee).get(f"/campaigns/{campaign.pk}/fight/").text
    assert "No air. Hurt: loses" in page.partition('id="latest"')[2].partition("</div>")[0]


def test_an_old_wound_says_what_it_changes_though_an_effect_is_secret(desk, campaign, guy):
    give(guy, "Starvation", save=2, dice=[1], secret=True)
    clock.advance(campaign, DAY)
    page = desk.open(f"/characters/{guy.pk}/care/harm/")
    page = desk.send(page, dex=3, reason="Forgotten", since="100-1105")
    assert "Nothing is saved yet" in page.text and "DEX 7 to 5" in page.text


def test_the_one_tap_moves_look_ahead_through_few_repeats(desk, campaign, guy, thug):
    campaign.effects.filter(name="Thin air").update(direct="str")  # So that it never kills.
    give(guy, "Thin air", dice=[6])
    harm(guy, str=1, end=7)
    with patch.object(course, "cost", wraps=course.cost) as thrown:
        page = desk.open(f"/campaigns/{campaign.pk}/sickbay/").text
    assert thrown.call_count < 70
    assert page.count("Affects Guy") == 4 and page.count("and may stop early") == 2


def test_the_one_tap_moves_say_which_of_them_would_stop(desk, campaign, guy, thug):
    give(guy, "Extreme cold or heat", dice=[1])
    harm(thug, dex=4)
    falls = clock.plan(campaign, DAY).to
    page = desk.open(f"/campaigns/{campaign.pk}/sickbay/").text
    assert "Helps Thug" in page and "Affects Guy, Thug" in page
    assert page.count("Stops early for Guy") == page.count(str(falls)) == 2


@pytest.mark.parametrize("name", ["Fall", "Truth drug"])
def test_a_bare_number_is_neither_dice_nor_points(send, guy, name):
    page = send(name, guy, damage=" 6").text
    assert "6D, or 6 points?" in page and 'value=" 6"' in page
    assert state(guy) == ("777777", "fit")
    assert "6D, or" not in send(name, guy, damage="6 points").text
    assert guy.entries.filter(kind="effect").count() == 1


def test_the_message_shows_the_dice(send, guy):
    page = send("Arsenic", guy, **{f"save-{guy.pk}": "4", f"dice-{guy.pk}": "3 2"}).text
    assert "The save is 2: 4 on 2D" in page and "2D rolls 3 and 2." in page


def test_one_undo_takes_back_all_who_got_it_together(send, desk, guy, thug):
    give(guy, "Fall", dice=[1])
    page = Page(send("Fall", guy, thug, damage="2D"))
    assert "Undid Fall for Guy and Thug." in desk.send(page, "/undo/").text
    assert (state(guy)[0], state(thug)[1]) == ("677777", "fit")


def test_the_entrys_own_page_undoes_it_for_one(send, desk, guy, thug):
    send("Fatigue", guy, thug)
    desk.send(desk.open(f"/entries/{thug.entries.first().pk}/void/"))
    assert [len(fresh(each).health.running) for each in (guy, thug)] == [1, 0]


def test_a_second_dose_is_asked_about(send, guy, thug):
    give(guy, "Low berth")
    page = Page(send("Low berth", guy, thug))
    assert "Low berth is already acting on Guy." in page.text
    assert not fresh(thug).health.running
    send("Low berth", guy, thug, fingerprint=page.forms[page.path]["fingerprint"])
    assert [len(fresh(each).health.running) for each in (guy, thug)] == [2, 1]


def test_a_last_throw_is_typed_and_a_failure_is_a_warning(desk, guy):
    lifting = desk.open(f"/entries/{give(guy, 'Low berth').pk}/")
    refused = desk.send(lifting, "/lift/", throw="13")
    assert "from 2 to 12" in refused.text and 'value="13"' in refused.html
    page = desk.send(lifting, "/lift/", throw="1 3")
    assert "Guy: Low berth is lifted. Its last throw is 4, and needs 5: a failure." in page.text
    assert "to survive" in page.text and "undoable warning" in page.html
    desk.send(page, "/undo/")
    assert fresh(guy).health.running
    page = desk.send(desk.open(lifting.path), "/lift/", throw="5")
    assert "a pass" in page.text and "undoable success" in page.html


def test_an_undo_calls_a_lifting_a_lifting(desk, guy):
    began = give(guy, "Fatigue")
    desk.client.post(f"/entries/{began.pk}/lift/")
    assert (
        "The lifting of the hazard or drug on 100-1105"
        in desk.open(f"/entries/{began.pk}/void/").text
    )


def test_a_sleeper_is_no_emergency_unless_wounds_have_felled_them(desk, campaign, guy):
    give(guy, "Low berth")
    page = desk.open(f"/campaigns/{campaign.pk}/sickbay/")
    assert "Asleep" in page.text and "unconscious" not in page.html.lower()
    harm(guy, dex=7)
    assert "Unconscious" in desk.open(page.path).text


def test_the_report_shows_what_a_drug_left_once_it_ended(desk, campaign, guy):
    fight = fights.start(campaign, combatants=[guy])
    give(guy, "Combat drug", damage="3 points")
    assert "979777" in desk.open(fight).text
    fights.end(fight)
    clock.advance(campaign, 7 * DAY)
    assert "| Guy | Hurt | STR 4/7 |" in desk.open(fight).text


def test_the_report_moves_the_clock_until_it_has_moved(desk, phone, campaign, guy):
    fights.end(fight := fights.start(campaign, combatants=[guy]))
    page = desk.open(fight)
    assert "Nobody in the party needs first aid." in page.text
    assert "+ 1 day" in page.text and "+ 1 day" not in phone.open(fight).text
    desk.send(page, "/clock/", span="1 day")
    assert str(fresh(campaign).date) == "101-1105" and "+ 1 day" not in desk.open(fight).text


def test_the_report_warns_of_what_outlasts_the_fight(desk, campaign, guy):
    fight = fights.start(campaign, combatants=[guy])
    give(guy, "No air", dice=[2])
    fights.end(fight)
    page = desk.open(fight)
    assert "not for Guy. No air Again each minute" in page.text
    assert "No first aid for Guy. This wound cannot be treated" in page.text
    page = desk.send(page, "/lift/")
    assert "Treat everyone" in page.text and "not for Guy" not in page.text


def test_treat_everyone_leaves_out_someone_whose_time_stands_still(desk, campaign, guy):
    harm(guy, str=2)
    give(guy, "Low berth")
    page = desk.open(f"/campaigns/{campaign.pk}/treat-everyone/").text
    assert "Nobody can be given first aid." in page
    assert "Guy · Time stands still for them until Low berth ends." in page


def test_a_recap_tells_of_effects_that_cost_nothing_and_keeps_secrets(desk, phone, campaign, guy):
    night, berth = nights.start(campaign, "The long sleep"), give(guy, "Low berth")
    clock.advance(campaign, 10 * YEAR)
    desk.client.post(f"/entries/{berth.pk}/lift/", {"throw": "3"})
    give(guy, "Arsenic", save=12)
    give(guy, "Fatigue")
    give(guy, "Fast drug", secret=True)
    yours, theirs = desk.open(night, **{"for": "referee"}).text, phone.open(night).text
    for told in (yours, theirs):
        assert "Low berth began on 100-1105. Low berth ended on 100-1115, after 10 years." in told
        assert "Arsenic did no harm on 100-1115." in told
    assert "Its last throw failed, with 3. The last throw is to survive." in yours
    assert "| Guy | Fit; Fatigue, Fast drug (secret) |" in yours
    assert "| Guy | Fit; Fatigue |" in theirs
    assert "Fast drug" not in theirs and "last throw" not in theirs


def test_an_ageing_throw_that_2d_cannot_make_is_refused_in_our_words(desk, campaign, guy):
    characters.edit(guy, born=campaign.clock - 33 * YEAR)
    clock.advance(campaign, YEAR)
    page = desk.send(desk.open(f"/characters/{guy.pk}/care/ageing/"), str="13")
    assert "2D makes from 2 to 12, not 13." in page.text


def test_everyone_has_boxes_of_their_own_for_rolls(desk, campaign, guy, thug):
    page = desk.open(f"/campaigns/{campaign.pk}/effects/")
    for box in (f"{roll}-{each.pk}" for each in (guy, thug) for roll in ("save", "dice")):
        assert page.html.count(f'name="{box}"') == page.html.count(f'for="id_{box}"') == 1
