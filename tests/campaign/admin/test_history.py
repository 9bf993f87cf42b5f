import pytest
from django.utils.html import escape

from campaign.models import Kind
from campaign.services.care import by_hand, clock
from campaign.services.fight import fights
from campaign.services.record import voids
from tests.campaign.admin.sheet import Sheet, act, errors, url


@pytest.fixture
def fall(guy):
    return by_hand.harm(guy, {"str": 2}, reason="A fall")


def test_history_is_read_only(desk, fall):
    assert "A fall" in desk.get(url("entry_change", fall.pk)).text
    for page in (url("entry_add"), url("entry_change", fall.pk), url("entry_delete", fall.pk)):
        assert desk.post(page, {"note": "A push", "post": "yes"}).status_code == 403


def test_a_void_needs_a_reason_and_stays_struck_through(desk, guy, fall):
    sheet = act(desk, "entry", "void", fall)
    assert set(errors(sheet.send())) == {"reason"}
    sheet.send(reason="Wrong Guy")
    listed = desk.get(sheet.send(reason="Wrong Guy").url)
    guy.refresh_from_db()
    assert guy.health.current.strength == 7
    assert guy.entries.get(kind=Kind.VOID).note == "Wrong Guy"
    assert f"<s>{fall.summary}</s>" in listed.text
    again = act(desk, "entry", "void", fall).send(reason="Again")
    assert "already" in errors(again)["__all__"]


def test_several_entries_are_voided_together_or_not_at_all(desk, guy, fall):
    refused = act(desk, "entry", "void", *guy.entries.all()).send(reason="All of it")
    assert "first entry" in errors(refused)["__all__"]
    assert not guy.entries.filter(voided=True).exists()


def test_naming_a_fight_leaves_its_round_alone(desk, campaign):
    fight = fights.start(campaign)
    sheet = Sheet(desk, url("fight_change", fight.pk))
    fights.next_round(fight)
    sheet.send(title="Ambush", place="Regina")
    fight.refresh_from_db()
    assert (str(fight), fight.round) == ("Ambush, Regina", 2)


def test_a_void_shows_its_changes_first_and_again_if_they_have_changed(desk, guy, fall):
    lines = voids.plan([fall]).lines
    chosen = {"action": "void", "index": 0, "_selected_action": fall.pk}
    page = desk.post(url("entry_changelist"), chosen)
    assert lines and all(escape(line) in page.text for line in lines)
    by_hand.harm(guy, {"str": 1}, reason="A push")
    refused = Sheet(desk, page).send(reason="Wrong Guy")
    assert "has changed" in errors(refused)["__all__"]
    assert not guy.entries.filter(voided=True).exists()
    Sheet(desk, refused).send()
    assert guy.entries.get(voided=True) == fall


def test_a_move_of_the_clock_is_voided_with_what_followed_it(desk, campaign, guy):
    move = clock.advance(campaign, 60)
    sheet = act(desk, "entry", "void", move, by_hand.harm(guy, {"str": 2}, reason="A fall"))
    assert not campaign.entries.filter(voided=True).exists()
    sheet.send(reason="A dream")
    assert campaign.entries.filter(voided=True).count() == 2
