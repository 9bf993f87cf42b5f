from django.core.management import call_command

from campaign import demo
from campaign.models import Campaign, Character, Entry, Kind
from campaign.services.people import accounts
from rules.calendar import YEAR


def test_the_demo_is_a_year_of_real_play_and_is_added_once(db, client):
    demo.install(accounts.owner())
    entries = Entry.objects.count()
    link = demo.install(accounts.owner())[-1].strip().removeprefix("{site}")
    assert Entry.objects.count() == entries
    assert [each.rule_set.system for each in Campaign.objects.all()] == ["threshold", "rotation"]
    guy = Character.objects.get(name="Guy")
    assert guy.campaign.clock - guy.entries.last().time == YEAR
    assert (str(guy.health.current), guy.armour.name) == ("777777", "Flak vest")
    assert {Kind.LASTING, Kind.HOSPITAL, Kind.DEATH} <= {e.kind for e in guy.campaign.entries.all()}
    assert guy.campaign.nights.count() == 3
    call_command("verify")
    assert "Guy" in client.post(link, follow=True).text
