"""A player's attack that is still waiting when its fight ends."""

import pytest
from django.apps import apps
from django.db.migrations.loader import MigrationLoader

from campaign.services.fight import fights, proposals
from campaign.services.people import characters
from campaign.services.record import voids
from tests.campaign.services.play import fresh, refused

LAPSED = "Guy’s attack on Thug lapsed"


@pytest.fixture
def waiting(campaign, guy, thug):
    return proposals.propose(fights.start(campaign, combatants=[guy, thug]), guy, thug)


@pytest.fixture
def tab(campaign):
    return f"/campaigns/{campaign.pk}/fight/"


@pytest.mark.parametrize("by_clock", [False, True])
def test_both_ends_are_told(desk, phone, campaign, waiting, tab, by_clock):
    if by_clock:
        told = desk.send(desk.open(f"/campaigns/{campaign.pk}/sickbay/"), "/clock/", span="1 hour")
    else:
        told = desk.send(desk.open(tab), "/end/")
    assert LAPSED in told.text and LAPSED in phone.open(tab).text
    fights.end(fights.start(campaign))
    assert LAPSED not in phone.open(tab).text


def test_reopening_the_fight_does_not_bring_it_back(desk, phone, api, player, waiting, tab):
    fingerprint = proposals.work_out(waiting).fingerprint
    voids.undo(fights.end(waiting.fight))
    assert "Guy → Thug" not in desk.open(tab).text
    assert LAPSED in phone.open(tab).text and "Attack as Guy" in phone.open(tab).text
    assert api(player).get(f"/api/v1/proposals/{waiting.pk}/").json()["answer"] == "lapsed"
    with refused("Guy’s attack lapsed"):
        proposals.accept(fresh(waiting), fingerprint)


def test_the_news_names_no_target_who_has_been_hidden(phone, thug, waiting, tab):
    fights.end(waiting.fight)
    characters.edit(thug, hidden=True)
    assert "Guy’s attack on someone unseen lapsed" in phone.open(tab).text


@pytest.mark.parametrize(("still_open", "answer"), [(True, "waiting"), (False, "lapsed")])
def test_the_upgrade_lapses_what_an_ended_fight_left_waiting(campaign, waiting, still_open, answer):
    campaign.fights.update(open=still_open)
    migration = MigrationLoader(None).get_migration_by_prefix("campaign", "0020")
    migration.operations[-1].code(apps, None)
    assert fresh(waiting).answer == answer
