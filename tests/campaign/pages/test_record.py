import pytest

from campaign.models import Kind
from campaign.queries.record.chart import WIDTH, chart
from campaign.services.care import clock, treatments
from campaign.services.fight import attacks
from campaign.services.people import characters
from rules import ImperialDate
from rules.calendar import DAY
from tests.campaign.pages.conftest import values


def tend(desk, character, how, **typed):
    return desk.send(desk.open(f"/characters/{character.pk}/care/{how}/"), **typed)


def test_a_mistake_is_undone_and_struck_through(desk, phone, guy, shoot):
    hit = shoot(guy, "6 6 6 6", armour=0)
    assert values(guy) == "010377"
    page = desk.open(f"/entries/{hit.pk}/")
    assert "Step by step" in page.text and page.html.count('class="die') >= 4
    page = desk.open(f"/entries/{hit.pk}/void/")
    desk.send(page, reason="Wrong target", shared="on")
    assert values(guy) == "777777"
    assert "<s>" in phone.open(guy).html and "Wrong target" in phone.open(guy).text
    assert "already been undone" in desk.send(page, reason="Again").text


def test_an_unseen_attacker_and_an_npcs_numbers_stay_secret(phone, guy, thug, lurker, shoot):
    attacks.attack([attacks.Shot(attacker=lurker, target=guy, dice="1 1 1 2 3")])
    assert "Hit by an unseen attacker. Hurt" in phone.open(guy).text
    assert "Nothing matches" in phone.open(guy, q="laser").text
    hit = shoot(thug, "5")
    assert "Hurt" in phone.open(thug).text and "STR" not in phone.open(thug).text
    assert 'class="die' not in phone.open(f"/entries/{hit.pk}/").html
    characters.edit(thug, revealed=True)
    assert "5 STR down" in phone.open(thug).text and "Bribed" not in phone.open(thug).text


def test_the_history_is_paged_filtered_and_searched(phone, guy, shoot):
    for n in range(30):
        shoot(guy, "1", note=f"graze-{n:02}", shared=True)
    first = phone.open(guy)
    cursor = guy.entries.get(note="graze-05").number
    assert "graze-05" in first.text and "graze-04" not in first.text
    assert f"?before={cursor}" in first.html
    older = phone.open(guy, before=cursor).text
    assert "graze-04" in older and "graze-05" not in older
    assert phone.open(guy, long=1).text.count("graze-") == 30
    assert phone.open(guy, q="GRAZE-1").text.count("graze-") == 10
    assert "graze" not in phone.open(guy, kind="created").text
    assert "from 1 to 365, not 366" in phone.open(guy, since="366-1105").text


def test_a_past_day_shows_the_state_then(phone, guy, shoot):
    shoot(guy, "6", armour=0)
    clock.advance(guy.campaign, 10 * DAY)
    then = phone.open(guy, at="101-1105").text
    assert "record at the end of 101-1105" in then and "3 STR down" in then
    assert "STR down" not in phone.open(guy).text
    assert "6 STR down" in phone.open(guy, at="100-1105 00:05").text
    assert "has not come yet" in phone.open(guy, at="200-1105").text


def test_a_medic_who_falls_short_gets_a_warning_then_goes_ahead(desk, guy, thug, shoot):
    shoot(guy, "6", armour=0)
    warned = tend(desk, guy, "first-aid", medic=thug.pk)
    assert "Thug has no Medical skill" in warned.text
    assert not guy.entries.filter(kind=Kind.FIRST_AID).exists()
    assert "First aid begins" in desk.send(warned, medic=thug.pk).text


def test_the_pickers_say_who_is_a_medic_and_who_is_dead(desk, guy, thug):
    guy.skills.create(name="medic", level=2)
    desk.send(desk.open(f"/characters/{thug.pk}/care/death/"))
    tend(desk, guy, "harm", str=1, reason="A fall")
    text = desk.open(f"/characters/{guy.pk}/care/first-aid/").text
    assert "Guy, Medical-2" in text and "Thug (dead)" in text


def test_from_dying_through_hospital_to_fit(desk, guy):
    tend(desk, guy, "harm", str=7, dex=7, end=7, reason="Vacuum")
    assert "must be revived" in tend(desk, guy, "hospital").text
    tend(desk, guy, "revive")
    assert "cannot help a serious case" in tend(desk, guy, "first-aid").text
    assert "Fit on 112-1105" in tend(desk, guy, "hospital", days=12).text
    tend(desk, guy, "death")
    assert "is dead" in tend(desk, guy, "heal", str=1, reason="Too late").text


def test_harm_heal_and_a_lasting_injury_that_is_lifted(desk, guy):
    typed = {"dex": 4, "reason": "A fall", "location": "ankle", "since": "099-1105"}
    desk.send(tend(desk, guy, "harm", **typed), **typed)
    assert "099-1105 4 DEX down ankle" in desk.open(guy).text
    tend(desk, guy, "heal", dex=1, reason="A drug")
    assert values(guy) == "747777"
    page = tend(desk, guy, "lasting", dex=2, penalty=-1, description="A limp")
    assert "757777" in page.text and "Penalty -1" in page.text
    injury = desk.open(f"/entries/{guy.entries.get(kind=Kind.LASTING).pk}/")
    lifted = desk.send(injury, "lift/", reason="A new ankle")
    assert "Lifted" in lifted.text and "Penalty -1" not in lifted.text


def test_a_short_upp_is_explained_before_it_is_saved(desk, guy):
    assert "has no I" in tend(desk, guy, "upp", upp="77I777").text
    warned = tend(desk, guy, "upp", upp="876")
    assert "taken as 7" in warned.text and values(guy) == "777777"
    desk.send(warned, upp="876")
    assert values(guy) == "876777"


def test_a_player_wields_only_what_is_carried(phone, guy, thug):
    page = phone.open(guy)
    assert "does not carry that" in phone.send(page, "gear/", weapon=thug.weapon_id).text
    assert "Wears No armour" in phone.send(page, "gear/", armour="").text
    assert "Wears Flak vest" in phone.send(page, "gear/", armour=guy.armour_id).text


def test_notes_never_replace_unseen_ones(phone, desk, guy):
    stale = phone.open(guy)
    desk.send(desk.open(guy), notes="Owes Cr500")
    warned = phone.send(stale, notes="<i>Mine</i>")
    assert "Owes Cr500" in warned.text and "<i>Mine</i>" in warned.text
    phone.send(warned, notes="<i>Mine</i>")
    guy.refresh_from_db()
    assert guy.notes == "<i>Mine</i>"


def test_the_chart_keeps_a_brief_low_in_a_long_campaign(guy, shoot):
    clock.advance(guy.campaign, 500 * DAY)
    shoot(guy, "6", armour=0)
    clock.advance(guy.campaign, 500 * DAY)
    drawn = chart(guy)
    assert [(t.stat, t.lowest, t.now) for t in drawn.traces[:2]] == [("str", 1, 7), ("dex", 7, 7)]
    assert list(drawn.fights) == [WIDTH // 2] and f"H{WIDTH // 2}V1V4" in drawn.traces[0].path
    assert chart(guy, since=ImperialDate.parse("001-1108")).traces[0].lowest == 7
    assert chart(guy, until=ImperialDate.parse("001-1100")) is None


def test_under_threshold_the_chart_is_a_timeline_of_wounds(phone, guy, shoot):
    characters.edit(guy, rule_set=guy.campaign.rule_sets.get(name="Threshold"))
    shoot(guy, "6 6 3")
    treatments.treat(guy, Kind.HOSPITAL, days=10)
    clock.advance(guy.campaign, 20 * DAY)
    assert (chart(guy).traces, chart(guy).wounds) == ([], {"Wounded": [(10, WIDTH // 2 - 10)]})
    assert "Wounded" in phone.open(f"/characters/{guy.pk}/chart/").text


@pytest.mark.parametrize("elsewhere", ["https://example.invalid/", "//example.invalid/", "home"])
def test_a_button_never_leads_off_the_site(desk, guy, elsewhere):
    reply = desk.client.post(f"/characters/{guy.pk}/rest/", {"next": elsewhere})
    assert reply["Location"] == "/"
