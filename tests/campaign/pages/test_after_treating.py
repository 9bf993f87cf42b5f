"""What other pages show once everyone has been treated."""

import re

from campaign.services.care import by_hand, clock, first_aid
from campaign.services.fight import fights
from campaign.services.record import voids
from campaign.services.setup import campaigns
from rules import Cepheus
from rules.calendar import DAY
from tests.campaign.services.play import fresh, give, harm


def test_undoing_it_all_has_the_chart_drawn_again(desk, phone, campaign, guy):
    def charts():
        return {re.search(r'id="chart-[^"]+"', each.open(guy).html)[0] for each in (desk, phone)}

    campaigns.change(campaign, rules=Cepheus())
    harm(guy, end=4)
    whole = first_aid.treat_everyone(campaign, None, {guy: 10})
    before = charts()
    voids.undo(whole)
    assert charts().isdisjoint(before)


def test_go_on_is_offered_until_the_clock_moves_or_a_fight_begins(desk, campaign, guy, thug):
    def sickbay():
        return desk.open(f"/campaigns/{campaign.pk}/sickbay/")

    harm(guy, str=1)
    air = give(thug, "Thin air", dice=[1])
    clock.advance(campaign, DAY)
    first_aid.treat_everyone(campaign, None, {guy: None})
    assert "Go on to 101-1105" in sickbay().text and "Undo this move" not in sickbay().text
    by_hand.lift(air, "")
    assert "Go on" not in desk.send(sickbay(), "/clock/", date="101-1105").text
    assert str(fresh(campaign).date) == "101-1105"
    give(guy, "Thin air", dice=[1])
    clock.advance(campaign, DAY)
    assert "Go on" in sickbay().text
    fights.start(campaign)
    assert "Go on" not in sickbay().text
