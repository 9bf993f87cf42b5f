import pytest

from rules import Band, Classic, Threshold
from rules.notation import percent
from rules.widgets import HeatMap, Odds, SameDice, draw_heat_map
from tests.rules.widgets.reader import control, fill, labelled, shown


def test_both_systems_judge_the_same_dice():
    lesson = SameDice()
    assert "Rotation: Hurt" in shown(lesson)
    assert "Threshold: Wounded" in shown(lesson)
    fill(lesson, "Dice, as typed", "1 2 4")
    assert shown(lesson).count("3D rolls 1, 2 and 4.") == 2
    assert "Threshold: Stunned" in shown(lesson)
    fill(lesson, "with", "Threshold, strict")
    assert "Threshold, strict: Unconscious" in shown(lesson)


def test_the_odds_are_exact_and_follow_the_weapon():
    lesson = Odds()
    assert "[Rotation: hurt 100%." in shown(lesson)
    assert "Knocked out 61.6% 133/216" in shown(lesson)
    fill(lesson, "Weapon", "Dagger (2D)")
    assert "Rotation, down within 1 to 10: 0%, 82.6%," in shown(lesson)


def test_an_attack_dm_brings_in_misses():
    lesson = Odds()
    fill(lesson, "Attack DM", "+0")
    assert "Rotation Miss 58.3% 7/12" in shown(lesson)


@pytest.mark.parametrize("system", ["Classic", "Threshold"])
def test_armour_that_spoils_the_aim_counts_through_the_throw(system):
    lesson = Odds("777777", "Rifle", compare=("Rotation", system))
    fill(lesson, "Armour", "Cloth")
    unthrown = shown(lesson)
    fill(lesson, "Attack DM", "2")
    assert f"{system} Miss 72.2% 13/18" in shown(lesson)
    assert "Rotation Miss 27.8% 5/18" in shown(lesson)
    assert "Rifle has a DM of -3 against this armour, which the odds include" in shown(lesson)
    assert "Type an Attack DM" in unthrown and "ignores" not in unthrown


def test_a_typed_rating_is_asked_for_its_column_once_there_is_a_throw():
    lesson = Odds("777777", "Rifle", compare=("Rotation", "Classic"))
    fill(lesson, "Rating", "5")
    assert not labelled(lesson, "Armour counts as")
    fill(lesson, "Attack DM", "2")
    assert "Which is this most like?" in shown(lesson) and "Miss" not in shown(lesson)
    fill(lesson, "Armour counts as", "cloth")
    assert "Classic Miss 72.2% 13/18" in shown(lesson)


def test_the_heat_map_counts_armour_through_the_throw():
    rifle = repr(draw_heat_map({"Classic": Classic()}, "777777", to_hit_dm=2)).splitlines()[3]
    bare, cloth = (
        percent(Classic().down_within("777777", "3D", to_hit_dm=2 + dm, hits=1)[0])
        for dm in (3, -3)
    )
    assert rifle.startswith(f"Classic, 3D: {bare},") and cloth in rifle


def test_rotation_reads_a_hurt_target_and_threshold_its_full_values():
    lesson = Odds("177777")
    fill(lesson, "Full UPP, if hurt", "777777")
    assert "Rotation: unconscious" in shown(lesson)
    assert "Knocked out 61.6% 133/216" in shown(lesson)


def test_past_the_curves_limit_the_odds_still_show():
    lesson = Odds("99-99-99-7-7-7")
    assert "[Rotation: hurt 100%." in shown(lesson)
    assert "There is no curve of hits until down. The odds over many hits" in shown(lesson)


@pytest.mark.parametrize(
    ("label", "message"), [("Attack DM", "Attack DM: "), ("Full UPP, if hurt", "Full UPP: ")]
)
def test_bad_input_names_its_field(label, message):
    lesson = Odds()
    fill(lesson, label, "lots")
    assert shown(lesson).startswith(message)


def test_the_heat_map_follows_the_target():
    lesson = HeatMap()
    assert "Rotation, 3D: 0%, 0%," in shown(lesson)
    assert "Threshold, with armour, 4D: 95.1%, 90.7%, 73.9%, 0%," in shown(lesson)
    fill(lesson, "Target (UPP)", "677777")
    assert "Rotation, 3D: 16.7%," in shown(lesson)
    fill(lesson, "Target (UPP)", "7")
    assert shown(lesson).startswith("Target: ")


def test_reflec_meets_a_laser_whose_damage_is_retyped():
    lesson = SameDice()
    fill(lesson, "Weapon", "Laser rifle (5D)")
    fill(lesson, "Armour", "Reflec")
    fill(lesson, "Damage", "6D")
    assert (control(lesson, "Armour").label, control(lesson, "Rating").value) == ("Reflec", "10")
    fill(lesson, "Weapon", "Rifle (3D)")
    assert control(lesson, "Rating").value == "0"


@pytest.mark.parametrize("widget", [Odds, SameDice])
def test_armour_that_stops_no_damage_is_explained(widget):
    lesson = widget()
    assert "stops no damage" not in shown(lesson)
    fill(lesson, "Armour", "Battle dress")
    assert shown(lesson).count("stops no damage") == 1
    assert "Under “Threshold”, armour stops no damage here" in shown(lesson)
    assert "choose “Threshold, with armour”" in shown(lesson)
    fill(lesson, "Target (UPP)", "12/5")
    assert "stops no damage" not in shown(lesson)


def test_the_heat_map_counts_a_band_that_incapacitates_as_down():
    rules = Threshold(table=[Band(0, "at_least", "minor", incapacitated=True)], penalties=True)
    assert "Mine, 1D: 100%," in repr(draw_heat_map({"Mine": rules}, "777777"))


def test_a_widget_asks_what_a_bare_number_means():
    lesson = SameDice()
    fill(lesson, "Damage", "9")
    assert shown(lesson).startswith("Damage: 9D, or 9 points?")
    fill(lesson, "Damage", "2D")
    fill(lesson, "Dice, as typed", "11")
    assert "Is 11 two dice, or their sum?" in shown(lesson)
