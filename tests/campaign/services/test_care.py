import pytest

from campaign.services.care import by_hand, clock, treatments
from campaign.services.people import characters
from campaign.services.record import voids
from campaign.services.setup import campaigns
from rules import Cepheus, ImperialDate
from rules.calendar import DAY
from tests.campaign.services.play import fresh, harm, hit, refused, state, story


def test_first_aid_names_its_medic_and_goes_ahead_whatever_their_skill(campaign, guy, thug):
    hit(guy, [4])
    assert treatments.shortfall(guy, "first_aid", medic=thug)
    assert treatments.treat(guy, "first_aid", medic=thug).actor == thug
    clock.advance(campaign, DAY)
    assert story(guy)[-1] == ("100-1105 00:30", "First aid is complete: 2 STR back. Fit for duty.")


@pytest.mark.parametrize(
    ("skills", "kind", "warning"),
    [
        ({}, "first_aid", "First aid needs Medical-1, and Thug has no Medical skill."),
        ({"medic": 1}, "first_aid", ""),
        ({"Medical": 2}, "hospital", "Hospital care needs Medical-3, and Thug has Medical-2."),
        ({"Medical": 3}, "hospital", ""),
        ({}, "death", ""),
    ],
)
def test_the_warning_about_a_medics_skill(guy, thug, skills, kind, warning):
    hit(guy, [4])
    characters.set_skills(thug, skills)
    assert treatments.shortfall(guy, kind, medic=thug) == warning


def test_a_hospital_stay_that_is_not_typed_is_5d_days(guy, monkeypatch):
    harm(guy, str=7, dex=7)
    monkeypatch.setattr("random.SystemRandom.randint", lambda self, low, high: high)
    assert treatments.treat(guy, "hospital").event.minutes == 30 * DAY


def test_from_dying_to_fit(campaign, guy):
    hit(guy, [6, 6, 6, 1, 1, 2])
    assert state(guy) == ("000677", "dying")
    treatments.treat(guy, "revive")
    with refused("kind: First aid cannot help a serious case"):
        treatments.treat(guy, "first_aid")
    treatments.treat(guy, "hospital", days=15)
    clock.advance(campaign, 30 * DAY)
    assert story(guy)[-3:] == [
        ("100-1105 03:00", "Wakes."),
        ("115-1105", "Leaves hospital: 6 STR, 6 DEX and 6 END back."),
        ("116-1105", "The mind clears: 1 INT back. Fit for duty."),
    ]


def test_the_dead_keep_their_record_and_take_no_care(guy):
    hit(guy, [4])
    treatments.treat(guy, "death")
    for attempt in (
        *(lambda kind=kind: treatments.treat(guy, kind) for kind in treatments.TREATMENTS),
        lambda: by_hand.heal(guy, {"str": 1}, "A drug"),
        lambda: harm(guy, str=1),
        lambda: by_hand.set_resting(guy, False),
    ):
        with refused("character: This character is dead"):
            attempt()
    assert len(story(guy)) == 2


def test_bad_treatment_changes_nothing(guy, stranger):
    hit(guy, [4])
    with refused("kind: A treatment is one of first_aid, hospital, revive, death"):
        treatments.treat(guy, "leeches")
    with refused("days: The stay"):
        treatments.treat(guy, "hospital", days=-1)
    with refused("medic: Stranger is not in this campaign"):
        treatments.treat(guy, "first_aid", medic=stranger)
    with refused("resting: Guy is already resting"):
        by_hand.set_resting(guy, True)


def test_the_not_resting_switch(campaign, guy):
    hit(guy, [4])
    by_hand.set_resting(guy, False)
    clock.advance(campaign, 7 * DAY)
    by_hand.set_resting(guy, True)
    clock.advance(campaign, 7 * DAY)
    assert story(guy)[-1] == ("110-1105", "Healed by rest: 2 STR back. Fit for duty.")


def test_harm_and_healing_by_hand_keep_their_reasons_and_open_no_fight(campaign, guy):
    fall = by_hand.harm(guy, {"dex": 5}, "A fall", description="Sprain", location="Ankle")
    drug = by_hand.heal(guy, {"dex": 2}, "A drug")
    assert (fall.note, drug.note, str(fall.wound)) == ("A fall", "A drug", "Sprain, Ankle")
    assert (state(guy), campaign.open_fight()) == (("747777", "hurt"), None)
    by_hand.describe(fall.wound, description="Break")
    assert str(fresh(fall.wound)) == "Break, Ankle"


def test_a_graded_wound_by_hand(guy):
    assert by_hand.harm(guy, {}, "A crash", grade="wounded").summary == "Wounded."
    assert state(guy) == ("777777", "seriously_wounded")


def test_a_wound_from_before_has_had_its_half_and_heals_from_its_own_date(campaign, guy):
    by_hand.harm(guy, {"str": 4}, "Last session", since=ImperialDate.parse("098-1105"))
    clock.advance(campaign, 7 * DAY)
    assert story(guy)[1:] == [("101-1105", "Healed by rest: 4 STR back. Fit for duty.")]
    with refused("since: A wound cannot be dated after today"):
        by_hand.harm(guy, {"str": 4}, "Next session", since=ImperialDate.parse("200-1105"))


def test_a_lasting_injury_outlives_its_wound_and_is_lifted_once(campaign, guy):
    wound = hit(guy, [4]).number
    clock.advance(campaign, 7 * DAY)
    injury = by_hand.scar(guy, "Stiff arm", points={"str": 2}, penalty=-1, wound=wound)
    assert (state(guy), fresh(guy).status(None).penalty) == (("577777", "fit"), -1)
    by_hand.lift(injury, "A prosthetic")
    assert (state(guy), fresh(guy).status(None).penalty) == (("777777", "fit"), 0)
    with refused("entry: This injury has already been lifted"):
        by_hand.lift(injury, "Again")


def test_a_scar_needs_a_wound_of_ones_own_and_only_an_injury_is_lifted(guy, thug):
    theirs = hit(thug, [4])
    with refused("wound: Guy has no such wound"):
        by_hand.scar(guy, "A nick", wound=theirs.number)
    with refused("entry: Only a lasting injury"):
        by_hand.lift(theirs, "A prosthetic")


def test_an_undo_makes_a_medics_throws_again_by_the_rules_of_their_day(campaign, guy):
    campaigns.change(campaign, rules=Cepheus(later_wounds="end_first"))
    mistake, blast = harm(fresh(guy), end=4), harm(fresh(guy), str=3, dex=3, end=3)
    aid = treatments.treat(fresh(guy), "first_aid", effect=1)
    surgery = treatments.treat(fresh(guy), "surgery", effect=-4)
    assert surgery.summary == "Surgery fails by 4. Seriously wounded: loses 2 STR and 2 END."
    campaigns.change(campaign, rules=Cepheus())
    voids.void(mistake)
    assert fresh(surgery).sentence == "Surgery fails by 4. Seriously wounded: loses 4 END."
    assert state(guy) == ("442777", "seriously_wounded")
    voids.void(blast)
    assert fresh(aid).voided and fresh(surgery).voided
    assert state(guy) == ("777777", "fit")
