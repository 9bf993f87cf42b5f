import pytest

from campaign.services.care import by_hand
from tests.campaign.pages.conftest import values


def today(campaign):
    campaign.refresh_from_db()
    return str(campaign.date)


def test_one_tap_moves_it_once_reports_and_can_be_undone(desk, campaign, guy, thug, shoot):
    shoot(guy, "6", armour=0)
    by_hand.harm(thug, {"str": 9, "dex": 11}, "Crushed")
    page = desk.open(f"/campaigns/{campaign.pk}/sickbay/")
    assert "103-1105" in page.text and "Not without care" in page.text and "Helps Guy" in page.text
    for _ in range(2):
        report = desk.send(page, "clock/", span="1 week")
    assert today(campaign) == "107-1105" and values(guy) == "777777"
    assert "Guy · Healed by rest" in report.text and "Thug still needs a doctor" in report.text
    desk.send(report, "undo/")
    assert today(campaign) == "100-1105" and values(guy) == "177777" and campaign.open_fight()


def test_a_typed_span_is_previewed_first(desk, campaign, guy, shoot):
    shoot(guy, "6", armour=0)
    preview = desk.open(f"/campaigns/{campaign.pk}/clock/", span="2d 4h")
    assert "3 STR back" in preview.text and "ends the open fight" in preview.text
    assert today(campaign) == "100-1105"
    desk.send(preview)
    assert today(campaign) == "102-1105 04:00"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"date": "366-1105"}, "from 1 to 365"),
        ({"span": "-3 days"}, "cannot be negative"),
        ({"span": "0 days"}, "only moves forward"),
        ({"date": "099-1105"}, "It is already 100-1105"),
        ({"span": "1 day", "date": "101-1105"}, "either a span or a date"),
    ],
)
def test_bad_moves_change_nothing(desk, campaign, typed, words):
    assert words in desk.client.post(f"/campaigns/{campaign.pk}/clock/", typed).text
    assert today(campaign) == "100-1105"
