"""The archived hold up no clock, and a mistaken import leaves no trace."""

import pytest
from django.core.management import call_command

from campaign.models import Kind
from campaign.services.care import clock
from campaign.services.people import characters
from campaign.services.record import verify, voids
from rules.calendar import DAY, YEAR
from tests.campaign.services.play import fresh, give, harm, state
from tests.campaign.transfer.test_campaign_file import exported, imported


@pytest.fixture
def gasping(campaign, thug):
    """It only ever takes INT, so its repeats have no end."""
    campaign.effects.filter(name="Thin air").update(direct="int")
    began = give(thug, "Thin air", dice=[1])
    characters.edit(thug, archived=True)
    return began


@pytest.mark.parametrize("span", [DAY, 10 * YEAR])
def test_an_effect_on_the_archived_does_not_stop_the_clock(campaign, thug, gasping, outsider, span):
    heading = campaign.clock + span
    assert clock.plan(campaign, span).to.minutes == clock.advance(campaign, span).time == heading
    assert state(thug) == ("9B8654", "fit") and not fresh(thug).health.running
    assert verify.differences(campaign) == []
    assert verify.differences(imported(exported(campaign), outsider)) == []


def test_an_illness_outlasts_a_spell_in_the_archive(campaign, guy):
    give(guy, "Starvation")
    characters.edit(guy, archived=True)
    clock.advance(campaign, 1)
    assert [each.effect.name for each in fresh(guy).health.running] == ["Starvation"]


def test_undoing_the_move_brings_the_effect_back(campaign, thug, gasping):
    before = fresh(thug).health
    voids.void(clock.advance(campaign, DAY))
    assert fresh(thug).health == before


def test_their_past_can_still_be_changed(campaign, thug, gasping):
    fall = harm(thug, str=2)
    clock.advance(campaign, YEAR)
    voids.void(fall), voids.void(gasping)
    assert [each.kind for each in thug.entries.live()] == [Kind.CREATED]


def test_the_archived_sleep_on_in_a_low_berth_with_their_illness(campaign, thug, gasping):
    give(thug, "Low berth")
    clock.advance(campaign, YEAR)
    assert [each.effect.name for each in fresh(thug).health.running] == ["Thin air", "Low berth"]


def test_someone_imported_with_a_wound_can_be_deleted(campaign, tmp_path):
    (roster := tmp_path / "roster.csv").write_text("Name,UPP,Current,NPC\nAnn,777777,477777,yes\n")
    call_command("import_characters", str(roster), "--campaign", str(campaign.pk))
    assert state(ann := campaign.characters.get()) == ("477777", "hurt")
    clock.advance(campaign, DAY)
    characters.delete(ann)
    assert [each.kind for each in campaign.entries.all()] == [Kind.CLOCK]
