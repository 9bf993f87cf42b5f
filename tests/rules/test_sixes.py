"""Under Rotation, what armour leaves of a fixed wound is dealt in sixes."""

import pytest

from rules import Rotation
from rules.forecast import Combatant, forecast


@pytest.mark.parametrize(
    ("points", "armour", "left"),
    [
        (6, 0, "177777"),
        (7, 0, "167777"),
        (15, 0, "114777"),
        (15, 4, "127777"),
        (9, 3, "177777"),
        (19, 0, "011777"),
        (2, 3, "777777"),
        (99, 0, "000077"),
    ],
)
def test_what_armour_leaves_is_dealt_in_sixes(points, armour, left):
    assert str(Rotation().resolve("777777", f"{points} points", armour=armour).after) == left


def test_the_steps_judge_armour_and_then_deal():
    hit = Rotation().resolve("777777", "15 points", armour=4)
    assert " ".join(step.kind for step in hit.steps) == "roll armour total deal land land outcome"
    assert hit.steps[3].text == "A fixed wound is dealt in sixes: 6 to STR and 5 to DEX."


def test_armour_types_count_as_for_one_die():
    rules, shot = Rotation(armour_types=True), {"target": "777777", "armour": 6}
    assert rules.resolve(**shot, damage="10 points", penetration="piercing").lost == {
        "str": 6,
        "dex": 1,
    }
    assert rules.resolve(**shot, damage="4 points", bruising=True).lost == {"str": 1}


def test_an_exceptional_hit_still_falls_on_one_value():
    hit = Rotation().resolve("777777", "9 points", margin=4, random_stat="dex")
    assert (hit.lost, hit.dealt) == ({"dex": 7, "end": 2}, ("dex",))


def test_the_odds_and_the_forecast_agree():
    rules = Rotation(exceptional=False)
    assert rules.odds("777777", "99 points") == {"dying": 1}
    assert rules.down_within("777777", "15 points", hits=2) == [0, 1]
    beast = Combatant("Beast", "500/500", "99 points", skill=9)
    guy, _ = forecast([Combatant("Guy", "777777")], [beast], rules, trials=50).combatants
    assert guy.dead == 1
