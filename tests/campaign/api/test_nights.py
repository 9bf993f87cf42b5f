import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Entry
from campaign.services.fight import extras, fights
from rules import Characteristics


@pytest.fixture
def mark(gm, campaign):
    return lambda title: gm.post("nights/", campaign=campaign.pk, title=title)["id"]


@pytest.fixture
def recap(gm):
    return lambda night, **query: gm.get(f"nights/{night}/recap/", **query)["markdown"]


@pytest.fixture
def end(gm, campaign):
    return lambda: gm.post(f"fights/{campaign.open_fight().pk}/end/")


def test_a_recap_tells_its_own_night(gm, guy, thug, mark, recap, shoot, end, advance):
    first = mark("The *heist*")
    shoot(guy, 3, 2, attacker=thug.pk)
    gm.post(f"characters/{thug.pk}/treatments/", kind="death", note="Shot")
    end()
    advance(minutes=10)
    told = recap(first)
    assert told.splitlines() == [
        r"# The \*heist\*",
        "",
        "100-1105.",
        "",
        "## Fights",
        "",
        "- Fight 1: 1 round against Thug, on 100-1105. It left Thug dead.",
        "",
        "## Wounds",
        "",
        "- Guy: 1 wound, costing 3 STR and 2 DEX (hit by Thug).",
        "",
        "## Recoveries",
        "",
        "- Guy: Got 1 STR and 1 DEX back.",
        "",
        "## Deaths",
        "",
        "- Thug: Died on 100-1105 (Shot).",
        "",
        "## Where everyone stands",
        "",
        "| Who | Condition | Characteristics |",
        "|---|---|---|",
        "| Guy | Hurt | STR 5/7, DEX 6/7 |",
        "| Thug | Dead | 9B8654 |",
    ]
    second = mark("The jump")
    advance(days=7)
    gm.post("characters/", campaign=guy.campaign_id, name="Ann", upp="777777", npc=False)
    assert recap(first) == told
    later = recap(second)
    assert "100-1105 to 107-1105." in later and "Fit on 103-1105." in later and "| Ann |" in later
    assert "Thug" not in later and "Wounds" not in later


def test_what_is_undone_leaves_the_recap(gm, guy, mark, recap, shoot):
    night, hit = mark("One"), shoot(guy, 3)
    mark("Two")
    assert "not yet over" in recap(night) and "STR 4/7" in recap(night)
    gm.post(f"entries/{hit['id']}/void/")
    assert "Wounds" not in recap(night) and "| Guy | Fit |" in recap(night)


def test_a_mark_holds_up_no_undo(gm, campaign, guy, mark, recap, shoot, end, advance):
    shoot(guy, 3)
    ended, move = end(), advance(days=2)
    night = mark("Late")
    assert "102-1105." in recap(night)
    gm.post(f"entries/{move['id']}/void/")
    gm.post(f"entries/{ended['id']}/void/")
    assert campaign.open_fight() and "100-1105." in recap(night)


def test_a_night_keeps_its_play_when_a_character_is_deleted(gm, guy, thug, mark, recap, shoot):
    night = mark("One")
    gm.delete(f"characters/{thug.pk}/")
    shoot(guy, 3)
    assert "1 wound" in recap(night)


def test_a_mark_is_renamed_and_removed(gm, campaign, guy, mark, recap, shoot):
    first, second = mark("One"), mark("Tow")
    shoot(guy, 3)
    assert gm.patch(f"nights/{second}/", title="Two")["title"] == "Two"
    assert [each["title"] for each in gm.rows("nights/", campaign=campaign.pk)] == ["Two", "One"]
    assert list(gm.refusal("nights/", {"campaign": campaign.pk, "title": "\u200b"})) == ["title"]
    assert "wound" not in recap(first)
    gm.delete(f"nights/{second}/")
    assert "1 wound" in recap(first)


def test_a_recap_costs_no_more_in_a_longer_campaign(guy, mark, recap, shoot, advance, monkeypatch):
    def play():
        night = mark("Again")
        shoot(guy, 3)
        advance(days=7)
        return night

    def cost(night):
        loaded, load = [], Entry.from_db
        with monkeypatch.context() as patch, CaptureQueriesContext(connection) as queries:
            patch.setattr(Entry, "from_db", lambda *row: loaded.append(row) or load(*row))
            recap(night)
        return len(queries), len(loaded)

    early = [play() for _ in range(3)][1]
    short = cost(early)
    late = [play() for _ in range(8)][-2]
    assert cost(early) == cost(late) == short
    assert short[1] > 0


def test_an_effects_damage_is_one_wound_in_each_night(gm, guy, mark, recap, advance, state):
    def lost():
        return 21 - sum(state(guy)["current"][stat] for stat in ("str", "dex", "end"))

    first = mark("One")
    gm.post(f"characters/{guy.pk}/effects/", effect="Thin air", dice=[1])
    second = mark("Two")
    advance(minutes=3)
    assert "- Guy: 1 wound, costing 1 STR (Thin air)." in recap(first)
    (cost,) = re.findall(r"- Guy: 1 wound, costing (.*) \(Thin air\)\.", recap(second))
    assert sum(map(int, re.findall("[0-9]+", cost))) == lost() - 1


def test_a_fights_line_names_the_foes_that_the_reader_may_see(campaign, guy, lurker, mark, recap):
    night, fight = mark("One"), fights.start(campaign, combatants=[guy, lurker])
    extras.add(fight, 3, "Docker", upp=Characteristics.parse("777777"))
    fights.end(fight)
    assert f"1 round against {lurker} and Docker ×3, on" in recap(night)
    assert "1 round against Docker ×3, on" in recap(night, **{"for": "players"})
