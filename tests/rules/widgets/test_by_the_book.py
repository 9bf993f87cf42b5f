"""Classic, Cepheus and armour types: each control shows only where its rules use it."""

import pytest

from rules import Cepheus, Classic, Rotation, Threshold
from rules.widgets import Odds, OneHit, RotationHit, SameDice, draw_heat_map
from tests.rules.widgets.reader import buttons, control, fill, labelled, press, shown, to_result

BY_HAND = "Or by hand: STR, DEX and END left"
MARGIN = "Effect (throw less 8)"
CONTROLS = ("Penetration", "Bruising", "This hit is", "Exceptional hit", MARGIN)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Rotation(), ["Exceptional hit"]),
        (Rotation(armour_types=True, exceptional=False), ["Penetration", "Bruising"]),
        (Threshold(), []),
        (Classic(), ["This hit is"]),
        (Classic(first_blood=False), []),
        (Cepheus(), [MARGIN]),
    ],
)
def test_only_what_counts_is_asked(rules, expected):
    lesson = OneHit(rules)
    assert [label for label in CONTROLS if labelled(lesson, label)] == expected


def test_gear_brings_its_armour_types():
    lesson = to_result(RotationHit(armour=10, dice="3 1 5 1", armour_types=True))
    assert "END 7 → 4" in shown(lesson)
    fill(lesson, "Weapon", "Shotgun (4D)")
    fill(lesson, "Armour", "Cloth")
    fill(lesson, "Dice, as typed", "3 3 1 6")
    assert "STR 7 → 5 DEX 7 → 6 END 7 → 6" in shown(to_result(lesson))
    fill(lesson, "Bruising", False)
    assert (control(lesson, "Armour").label, control(lesson, "Rating").value) == ("Other", "6")
    assert "no effect" in shown(to_result(lesson))


def test_cepheus_has_its_own_figures_and_adds_the_margin():
    lesson = OneHit(Cepheus(), weapon="Dagger", armour=3, dice="5")
    assert (control(lesson, "Weapon").label, control(lesson, "Armour").label) == (
        "Dagger (1D)",
        "Jack",
    )
    fill(lesson, MARGIN, "2")
    assert "END 7 → 3" in shown(to_result(lesson))


def test_a_comparison_gives_each_side_its_own_figures():
    lesson = Odds(weapon="Dagger", armour=6, compare=("Rotation", "Cepheus"))
    assert "“Cepheus” has its own figures for this gear: damage 1D, armour 9." in shown(lesson)
    assert "[Cepheus: no effect 100%." in shown(lesson)
    fill(lesson, "Compare", "Cepheus, END first")
    assert (control(lesson, "Weapon").label, control(lesson, "Rating").value) == (
        "Dagger (1D)",
        "9",
    )
    assert "own figures" not in shown(lesson)
    same = SameDice(weapon="Dagger", dice="1 2", compare=("Rotation", "Cepheus"))
    assert "both use 2D" in shown(same)
    assert shown(same).count("2D rolls 1 and 2.") == 2


def test_the_heat_map_uses_each_weapons_penetration():
    plain, typed = (
        repr(draw_heat_map({"R": Rotation(armour_types=on)}, "777")) for on in (False, True)
    )
    assert "R, 4D: 58.3%, 33.2%," in plain
    assert "R, 4D: 58.3%, 58.3%," in typed


def test_first_blood_shows_each_pick_and_takes_another():
    lesson = to_result(OneHit(Classic(), dice="4 5 2"))
    assert "STR 7 → 0 2 over DEX 7 → 5 END 7 → 5" in shown(lesson)
    fill(lesson, "then", "DEX", nth=1)
    assert "DEX 7 → 3 END 7 " in shown(lesson)


def test_a_later_wound_is_placed_by_name_or_by_hand():
    lesson = OneHit(Classic(), dice="4 5 2")
    fill(lesson, "This hit is", "a later wound")
    assert "The defender chooses. You decide:" in shown(lesson)
    fill(lesson, BY_HAND, "127")
    press(lesson, "Result »")
    assert "STR 7 → 1 DEX 7 → 2 END 7 " in shown(lesson)

    fill(lesson, BY_HAND, "777")
    assert 'role="alert"' in lesson.stepper.question.value
    assert control(lesson, BY_HAND).value == "777"
    assert not {"Result »", "Hit the same target again"} & set(buttons(lesson))
    press(lesson, next(label for label in buttons(lesson) if label.startswith("Lose")))
    assert control(lesson, BY_HAND).value == ""
    assert "Result »" in buttons(lesson)


def test_the_second_hit_is_not_first_blood():
    lesson = to_result(OneHit(Classic(), weapon="Hands", dice="2"))
    assert "This is first blood" in shown(lesson)
    press(lesson, "Hit the same target again")
    assert "The defender places the damage" in shown(to_result(lesson))


def test_armour_under_classic_is_explained():
    assert "only spoils the aim" in shown(SameDice(armour=3, compare=("Rotation", "Classic")))


def test_first_blood_is_asked_once():
    lesson = OneHit(Classic())
    assert labelled(lesson, "This hit is") and not labelled(lesson, "First blood")


def test_first_damage_under_cepheus_cannot_be_placed_by_hand():
    lesson = to_result(OneHit(Cepheus(), dice="3 3 3"))
    assert len(lesson.stepper.choices.children) == 2 and not labelled(lesson, BY_HAND)


def test_a_knock_out_check_can_be_typed_as_two_dice():
    lesson = OneHit(Threshold(), dice="3 3 3")
    fill(lesson, "Knock-out check (2D)", "6 5")
    assert lesson.stepper.hit.check == 11
