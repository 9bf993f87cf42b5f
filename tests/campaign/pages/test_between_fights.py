"""Treating everyone, ageing and game nights, as the referee meets them."""

import pytest

from campaign.services.care import clock
from campaign.services.fight import fights
from campaign.services.people import characters
from campaign.services.record import nights
from campaign.services.setup import campaigns
from rules import Cepheus
from rules.ageing import born_at
from rules.calendar import YEAR
from tests.campaign.conftest import AVERAGE
from tests.campaign.pages.conftest import values


@pytest.fixture
def at(campaign):
    return lambda page: f"/campaigns/{campaign.pk}/{page}/"


@pytest.fixture
def doc(campaign):
    rules = campaigns.rule_set_for(campaign, Cepheus())
    return characters.create(campaign, "Doc", AVERAGE, skills={"Medical": 1}, rule_set=rules)


def test_everyone_is_treated_from_the_report_and_undone_in_one_tap(
    desk, phone, at, campaign, guy, doc, thug, shoot
):
    assert "Treat everyone" not in desk.open(at("sickbay")).text
    shoot(guy, "6 6 6 6 6", armour=0), shoot(doc, "6"), shoot(thug, "1")
    fights.end(fight := campaign.open_fight())
    assert "Treat everyone" in desk.open(fight).text
    assert "Treat everyone" not in phone.open(fight).text + phone.open(at("sickbay")).text
    page = desk.open(at("treat-everyone"))
    assert f'value="{doc.pk}" selected' in page.html and "Left out Guy ·" in page.text
    assert (
        f'value="{doc.pk}" checked' in page.html and f'value="{thug.pk}" checked' not in page.html
    )
    sent = {"medic": doc.pk, "patients": [doc.pk, thug.pk]}
    slip = desk.send(page, **sent, **{f"throw_{doc.pk}": "71"})
    assert 'value="71"' in slip.html and f'value="{thug.pk}" checked' in slip.html
    done = desk.send(slip, **sent, **{f"throw_{doc.pk}": "6+5"})
    assert "Guy was left out." in done.text and "Thug · First aid begins" in done.text
    assert values(doc) == "775777"
    desk.send(done, "undo/")
    assert values(doc) == "771777" and not campaign.entries.live().filter(kind="first_aid")


def test_a_change_to_an_unskilled_medic_is_asked_about(desk, at, campaign, guy, doc, shoot):
    shoot(guy, "1", armour=0)
    sent = {"medic": guy.pk, "patients": [guy.pk]}
    asked = desk.send(desk.open(at("treat-everyone")), **sent)
    assert "Guy has no Medical skill" in asked.text and not guy.entries.filter(kind="first_aid")
    assert "First aid for everyone, by Guy." in desk.send(asked, **sent).text


def test_the_sickbay_reminds_until_each_birthday_is_settled(desk, phone, at, campaign, guy):
    characters.edit(guy, born=born_at(33, campaign.clock))
    assert "Age 33, born 100-1072" in phone.open(guy).text
    assert "due at 34 and 38." in desk.open(at("clock"), span="5 years").text
    clock.advance(campaign, 5 * YEAR)
    assert "Guy has ageing throws due at 34 and 38." in desk.open(at("sickbay")).text
    assert "ageing" not in phone.open(at("sickbay")).text
    form = f"/characters/{guy.pk}/care/ageing/"
    first, other_tab = desk.open(form), desk.open(form)
    assert "DEX throw of 4 misses 7+" in desk.send(first, str="9", dex="4", end="8").text
    stale = desk.send(other_tab, str="2", dex="2", end="2")
    assert "those at 38, not 34" in stale.text and values(guy) == "767777"
    assert "throws at 38 are waved away" in desk.send(stale, skip="").text
    assert "has ageing throws" not in desk.open(at("sickbay")).text
    assert "no ageing throws due" in desk.open(form).text


def test_the_history_groups_by_game_nights(desk, phone, at, guy, lurker, shoot):
    assert "night" not in phone.open(at("history")).text.lower()
    desk.send(desk.open(at("nights")), title="First")
    shoot(guy, "1", armour=0, attacker=lurker)
    last_time = desk.send(desk.open(at("nights")), title="Second")
    assert "hit by an unseen attacker" in last_time.text and "Lurker" not in last_time.text
    assert "hit by Lurker" in desk.open(last_time.path, **{"for": "referee"}).text
    shoot(guy, "2", armour=0)
    text = phone.open(at("history")).text
    order = [
        "Second Recap",
        "2 STR",
        "First Recap",
        "1 STR",
        "Before the first game night",
        "Joins",
    ]
    assert sorted(order, key=text.index) == order


def test_a_night_is_renamed_and_removed_from_its_recap(desk, campaign):
    page = desk.open(nights.start(campaign, "Frist"))
    page = desk.send(page, title="<b>First</b>")
    assert "&lt;b&gt;First" in page.html and "<b>First" not in page.html
    desk.send(page, "remove/")
    assert not campaign.nights.exists()
