"""Hindsight compares values and not words, and stops where a record rejoins its stored course."""

from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import wording
from campaign.models import Entry
from campaign.services.care import ageing, by_hand, clock
from campaign.services.record import verify, voids
from campaign.services.setup import campaigns
from rules import Characteristics
from rules.calendar import DAY, WEEK
from rules.hit import Step
from tests.campaign.services.game import Game, join
from tests.campaign.services.play import fresh, give, harm, hit


@pytest.fixture
def reword(monkeypatch):
    """From when it is called, no sentence or step is ever worded the same way twice."""
    edition, summary, aside, as_dict = count(), wording.summary, wording.aside, Step.as_dict

    def reworded(words):
        return words and f"{words} ({next(edition)})"

    def start():
        monkeypatch.setattr(wording, "summary", lambda *args: reworded(summary(*args)))
        monkeypatch.setattr(wording, "aside", lambda *args: reworded(aside(*args)))
        monkeypatch.setattr(Step, "as_dict", lambda s: as_dict(s) | {"text": reworded(s.text)})

    return start


@pytest.fixture
def guy(referee):
    return join(campaigns.create("Hindsight", referee), Characteristics.parse("FFF777"))


def without_words(game):
    entries = game.who.campaign.entries.all()
    return [(each.kind, each.voided, each.event, len(each.corrections)) for each in entries]


@pytest.mark.parametrize("seed", [0, 1, 4, 6, 11, 13])
def test_rewording_changes_nothing_that_an_undo_does(referee, reword, seed):
    def played():
        game = Game.seeded(referee, seed)
        game.play(25)
        game.undo_something()
        return without_words(game)

    as_worded = played()
    reword()
    assert played() == as_worded


def test_rewording_corrects_nothing_and_replaces_no_recovery(guy, reword):
    scar = by_hand.scar(guy, "A limp", penalty=-1)
    hit(guy, "12")
    harm(guy, dex=2)
    give(guy, "Anthrax", secret=True, save=2)
    clock.advance(guy.campaign, 4 * WEEK)
    later = guy.entries.filter(number__gt=scar.number).exclude(kind="void")
    before = list(later.values())
    assert {"hit", "harm", "effect", "course", "recovery"} == {each["kind"] for each in before}
    reword()
    voids.void(scar)
    assert list(later.values()) == before


def test_a_hit_that_lands_on_other_values_keeps_its_words(guy, reword):
    first, second = hit(guy, "1"), hit(guy, "1")
    reword()
    voids.void(first)
    assert fresh(second).hit["before"]["str"] == 15
    assert fresh(second).sentence == second.summary


def test_a_save_is_thrown_again_when_only_its_characteristic_has_changed(guy):
    scar = by_hand.scar(guy, "A bad lung", points={"end": 2})
    by_hand.scar(guy, "The other lung", points={"end": 1})
    give(guy, "Anthrax", save=2)
    clock.advance(guy.campaign, 4 * WEEK)
    turn = guy.entries.filter(kind="course").last()
    voids.void(scar)
    assert fresh(turn).voided
    assert (
        "for END 14" in guy.entries.live().filter(kind="course").last().working["steps"][0]["text"]
    )


def test_an_old_undo_costs_the_same_however_much_has_followed(guy, monkeypatch):
    def week():
        hits = [hit(guy, "12") for _ in range(5)]
        clock.advance(guy.campaign, WEEK)
        return hits[0]

    def cost(entry):
        read = []
        with monkeypatch.context() as patch, CaptureQueriesContext(connection) as queries:
            from_db = Entry.from_db
            patch.setattr(Entry, "from_db", lambda *a, **k: read.append(1) or from_db(*a, **k))
            voids.void(entry)
        return len(queries), len(read)

    _, older, *_, newer = [week() for _ in range(5)]
    for _ in range(33):
        week()
    assert cost(older) == cost(newer)
    assert verify.differences(guy.campaign) == []


def test_ageing_throws_come_back_though_the_undo_changes_no_health(guy):
    def pass_a_birthday():
        clock.advance(guy.campaign, 2 * DAY)
        return ageing.throw(guy, dict.fromkeys(["str", "dex", "end"], 12))

    berth = give(guy, "Low berth")
    woken, first = by_hand.lift(berth, ""), pass_a_birthday()
    voids.void(woken)
    by_hand.lift(berth, "")
    second = pass_a_birthday()
    voids.void(berth)
    assert (fresh(first).voided, fresh(second).voided) == (False, True)
    voids.void(first)
    assert not fresh(second).voided
