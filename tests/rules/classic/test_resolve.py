from random import Random

import pytest

from rules import BadInput, Characteristics, Classic, Outcome
from rules.hit import Source, as_asked
from rules.systems.classic.placing import results
from rules.systems.landing import with_modifier

BOOK = Classic()


def placed(values, points):
    """Every way to place one die, read straight from the rule."""
    if not points or not any(values):
        return {values}
    return {
        after
        for at, value in enumerate(values)
        if value
        for after in placed(
            (*values[:at], max(0, value - points), *values[at + 1 :]), max(0, points - value)
        )
    }


def reachable(values, groups):
    states = {values}
    for points in groups:
        states = {after for state in states for after in placed(state, points)}
    return states


def shots(count):
    rng = Random(1981)
    for _ in range(count):
        dice = [rng.randint(1, 6) for _ in range(rng.randint(1, 6))]
        modifier = rng.choice([0, 0, rng.randint(-9, 9)])
        target = Characteristics(*(rng.randint(0, 12) for _ in range(3)))
        yield target, f"{len(dice)}D{modifier:+}", dice, with_modifier(dice, modifier), rng


def assert_steps_tell_the_story(hit, groups):
    """The steps add up to the result, each die lands whole, and a spill moves in one piece."""
    values, over = hit.before.as_dict(), []
    for step in hit.steps:
        if step.kind == "land":
            assert step.points == sum(groups[die] for die in step.dice) > 0
            assert {hit.dealt[die] for die in step.dice} == {step.stat}
        if step.kind == "spill":
            over.remove((step.origin, step.points))
        if step.kind in ("land", "spill"):
            assert step.before == values[step.stat] > 0
            assert step.after == max(0, step.before - step.points)
            values[step.stat] = step.after
            over += [(step.stat, step.points - step.before)] * (step.points > step.before)
    assert values == hit.after.as_dict()
    assert len(hit.dealt) == (len(groups) if hit.lost else 0)
    assert sum(hit.lost.values()) == min(sum(groups), sum(hit.before.physical))
    wasted = sum(step.points for step in hit.steps if step.kind == "lost")
    assert not hit.lost or wasted == sum(groups) - sum(hit.lost.values())


def test_the_defender_can_name_every_result_that_the_rule_allows_and_no_other():
    for target, damage, dice, groups, rng in shots(400):
        allowed = reachable(target.physical, groups)
        assert results(target.physical, groups) == allowed
        for values in rng.sample(sorted(allowed), min(6, len(allowed))):
            after = Characteristics(*values)
            hit = BOOK.resolve(target, damage, dice=dice, first=False, after=after)
            assert hit.after == after
            assert_steps_tell_the_story(hit, groups)


def test_first_blood_is_explained_and_can_be_played_again():
    for target, damage, dice, groups, rng in shots(400):
        hit = BOOK.resolve(target, damage, dice=dice, roller=rng)
        assert hit.first and [choice.after for choice in hit.choices] == [hit.after]
        assert_steps_tell_the_story(hit, groups)
        again = BOOK.resolve(target, **as_asked(hit.as_dict()))
        assert (again.steps, again.rolled) == (hit.steps, ())


def test_first_blood_picks_again_for_the_rest_of_a_die_and_for_each_later_die():
    picks = ["dex", "dex", "end", "str", "end"]
    hit = BOOK.resolve("777777", "4D", dice=[5, 4, 3, 1], random_stat=picks)
    assert (str(hit.after), hit.outcome) == ("404777", Outcome.UNCONSCIOUS)
    assert hit.dealt == ("dex", "dex", "str", "end")
    assert hit.random_stats == ("dex", "end", "str", "end")
    assert hit.rolled == ()


@pytest.mark.parametrize(
    ("rules", "target", "first", "used"),
    [
        (BOOK, "777777", None, True),
        (BOOK, "777377", None, True),
        (BOOK, "767777", None, False),
        (BOOK, "767777", True, True),
        (BOOK, "777777", False, False),
        (Classic(first_blood=False), "777777", True, False),
    ],
)
def test_the_hit_records_whether_it_was_first_blood(rules, target, first, used):
    hit = rules.resolve(target, "1D", dice=[3], full="777777", first=first)
    assert hit.first is used
    assert hit.rolled == (("random_stat",) if used else ())


def test_choices_are_named_and_the_kindest_comes_first():
    hit = BOOK.resolve("777777", "2D", dice=[6, 2], first=False)
    assert [choice.label for choice in hit.choices[:2]] == [
        "6 from STR and 2 from DEX",
        "2 from STR and 6 from DEX",
    ]
    assert hit.after == hit.choices[0].after
    assert hit.choices[-1].outcome is Outcome.UNCONSCIOUS


def test_the_largest_hit_offers_twelve_results_and_takes_any_other():
    target, dice = "99-99-99-7-7-7", [1, 2, 3, 4, 5] * 4
    hit = BOOK.resolve(target, "20D", dice=dice, first=False, after="99-99-39")
    assert len(hit.choices) == 12
    assert hit.choices[0].after.physical == (79, 79, 79)
    assert hit.lost == {"end": 60}


def test_naming_one_value_leaves_the_rest_to_kindness():
    hit = BOOK.resolve("777777", "3D", dice=[1, 2, 3], first=False, after={"str": 7})
    assert str(hit.after) == "744777"


@pytest.mark.parametrize(
    ("asked", "field", "cause"),
    [
        ({"after": "337"}, "after", "cannot split a die (6 and 2)"),
        ({"after": "677"}, "after", "costs 8 points, and that places 1"),
        ({"after": "007"}, "after", "costs 8 points, and that places 14"),
        ({"after": "814"}, "after", "STR is 7, and a hit cannot raise it to 8"),
        ({"after": "157677"}, "after", "not INT"),
        ({"after": "12/5"}, "after", "not HITS"),
        ({"after": "337"}, "after", "can lose 6 from STR and 2 from DEX"),
        ({"after": "157", "first": True}, "after", "First blood falls at random"),
        ({"dice": "=8"}, "dice", "type each"),
        ({"stopped": [1]}, "stopped", "stops no dice"),
        ({"random_stat": ["str", "int"], "first": True}, "random_stat", "not 'int'"),
    ],
)
def test_a_refusal_names_its_cause(asked, field, cause):
    with pytest.raises(BadInput) as refusal:
        BOOK.resolve("777777", "2D", **{"dice": [6, 2], "first": False} | asked)
    assert refusal.value.field == field
    assert cause in refusal.value.message


def test_steps_tell_the_book_from_our_rulings():
    hit = BOOK.resolve("273777", "1D+3", dice=[6], armour=5, first=False)
    assert [(step.kind, step.source) for step in hit.steps] == [
        ("roll", Source.TRAVELLER),
        ("armour", Source.TRAVELLER),
        ("modifier", Source.RULING),
        ("choice", Source.RULING),
        ("deal", Source.TRAVELLER),
        ("land", Source.TRAVELLER),
        ("spill", Source.RULING),
        ("outcome", Source.TRAVELLER),
    ]
    assert "does nothing to the damage" in hit.steps[1].text


def test_three_zeros_kill_and_one_is_down():
    dead = BOOK.resolve("222777", "2D", dice=[6, 6])
    assert (dead.outcome, str(dead.after)) == (Outcome.DEAD, "000777")
    assert BOOK.is_down(BOOK.resolve("777777", "2D", dice=[6, 1]))
    assert not BOOK.is_down(BOOK.resolve("777777", "2D", dice=[5, 1]))


def test_a_creature_takes_the_dice_and_modifier_whatever_its_armour():
    hit = BOOK.resolve("12/5", "3D+1", dice="=11", armour=6)
    assert (hit.total, hit.outcome, hit.stopped) == (12, Outcome.UNCONSCIOUS, ())
    assert Source.POST not in {step.source for step in hit.steps}
    assert BOOK.odds("12/5", "3D+1", armour=6) == BOOK.odds("12/5", "3D+1")
