from campaign.models import Entry, Kind
from campaign.services.care import clock
from campaign.services.people import characters
from campaign.services.record import voids
from campaign.services.setup import campaigns
from rules import Cepheus, Characteristics
from rules.calendar import DAY, HOUR
from tests.campaign.services.play import fresh, harm, state


def form(desk, who, how):
    return desk.open(f"/characters/{who.pk}/care/{how}/")


def test_the_sickbay_offers_what_the_wounds_allow_and_says_what_would_help(desk, campaign, guy):
    campaigns.change(campaign, rules=Cepheus())
    harm(fresh(guy), str=3, dex=3, end=3)
    page = f"/campaigns/{campaign.pk}/sickbay/"
    text = desk.open(page).text
    assert "Surgery, or hospital care. At END 4 rest heals nothing" in text
    assert "Not without care First aid Surgery Hospital care" in text
    assert "Days in hospital" not in form(desk, guy, "hospital").text
    done = desk.send(form(desk, guy, "surgery"), effect="+1")
    assert "Guy: Surgery has an Effect of 1: 2 END back." in done.text
    assert "Not without care First aid Hospital care" in desk.open(page).text


def test_first_aid_that_has_become_too_late_keeps_what_was_typed(desk, campaign, guy):
    campaigns.change(campaign, rules=Cepheus())
    harm(fresh(guy), end=3)
    opened = form(desk, guy, "first-aid")
    clock.advance(campaign, 2 * HOUR)
    refused = desk.send(opened, throw="6+5")
    assert refused.text.count("too late") == 1 and 'value="6+5"' in refused.html
    assert not guy.entries.filter(kind=Kind.FIRST_AID).exists()


def test_a_planned_move_does_not_call_a_doctor_for_someone_it_will_heal(desk, campaign):
    campaigns.change(campaign, rules=Cepheus())
    harm(characters.create(campaign, "Ox", Characteristics(9, 9, 12)), str=1, dex=1, end=2)
    page = f"/campaigns/{campaign.pk}/clock/"
    assert "still needs a doctor" in desk.open(page, span="1 day").text
    assert "still needs a doctor" not in desk.open(page, span="2 days").text


def test_a_wound_dated_in_the_past_shows_first_what_it_changes(desk, campaign, guy):
    clock.advance(campaign, DAY)
    typed = {"dex": 7, "reason": "Forgotten", "since": "100-1105 12:00"}
    opened = form(desk, guy, "harm")
    asked = desk.send(opened, **typed)
    assert "Guy: Unconscious: loses 7 DEX." in asked.text
    assert "Guy goes from fit to hurt: DEX 7 to 3." in asked.text
    assert (state(guy), fresh(campaign).revision) == (("777777", "fit"), campaign.revision)
    assert not guy.entries.filter(kind=Kind.HARM).exists()
    desk.send(asked, **typed)
    assert state(guy) == ("737777", "hurt")
    assert guy.entries.get(kind=Kind.HARM).summary == "Unconscious: loses 7 DEX."


def test_an_undo_corrects_harm_only_where_the_condition_that_it_leaves_changes(guy):
    scratch, blow, old = harm(guy, end=1), harm(guy, str=7), harm(guy, dex=1)
    assert old.summary == "Unconscious: loses 1 DEX."
    Entry.objects.filter(pk=old.pk).update(summary="Loses 1 DEX.")
    voids.void(scratch)
    assert fresh(old).corrections == []
    voids.void(blow)
    assert fresh(old).sentence == "Hurt: loses 1 DEX."
