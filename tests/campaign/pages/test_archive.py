from campaign.services.care import clock
from campaign.services.fight import extras, fights
from campaign.services.people import characters
from rules.calendar import DAY
from tests.campaign.conftest import AVERAGE


def test_namesakes_are_told_apart_by_their_last_fight(desk, phone, campaign, guy):
    for place in ("Dock 9", "The bar"):
        extras.add(fights.start(campaign, place=place), 2, upp=AVERAGE)
        clock.advance(campaign, DAY)
    for reader in (desk, phone):
        listed = reader.open(f"/campaigns/{campaign.pk}/archive/").text
        assert "Thug 1 Fight 1, Dock 9 · 100-1105" in listed
        assert "Thug 1 Fight 2, The bar · 101-1105" in listed


def test_someone_who_never_fought_is_told_by_the_day_they_joined(desk, campaign, thug):
    characters.edit(thug, archived=True)
    assert "Thug Joined 100-1105" in desk.open(f"/campaigns/{campaign.pk}/archive/").text
