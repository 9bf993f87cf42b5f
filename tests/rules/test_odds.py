"""The odds against worked cases, and against playing every roll through `resolve`."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Band, Characteristics, Creature, Damage, Outcome, Rotation, Threshold, rule_set
from rules.characteristics import target_of
from tests.rules import cases
from tests.rules.strategies import rotations, targets, thresholds

FACES = range(1, 7)
THROWS = Counter(map(sum, product(FACES, FACES)))
STILL_UP = ("miss", "no_effect", "stunned", "minor", "superficial", "hurt")
OWN_TABLE = (
    Band(0, "at_least", "no_effect"),
    Band(0.5, "above", "minor", incapacitated=True),
    Band(0.75, "at_least", "check"),
    Band(1.5, "above", "knocked_out", rounds=2),
    Band(2.25, "at_least", "dead"),
)

own_tables = thresholds.map(lambda rules: replace(rules, table=OWN_TABLE))
creatures = st.builds(Creature, st.integers(4, 12), st.integers(3, 6), st.integers(0, 6))
manners = st.fixed_dictionaries(
    {"penetration": st.sampled_from(["normal", "piercing", "blunt"]), "bruising": st.booleans()}
)
dms = st.none() | st.integers(-6, 11)


def damages(most_dice):
    return st.builds(Damage, st.integers(1, most_dice), st.just(0) | st.integers(-6, 4))


def every_hit(rules, target, damage, to_hit_dm=None, **rest):
    """Each hit that `resolve` can give, with its chance."""
    margins = Counter({0: 36})
    if to_hit_dm is not None:
        margins = Counter()
        for throw, ways in THROWS.items():
            margin = throw + to_hit_dm - 8
            margins[-1 if margin < 0 else 0 if margin < 4 else 4] += ways

    def play(chance, **rolls):
        hit = rules.resolve(target, damage, **rolls, **rest)
        if "random_stat" in hit.rolled:
            for stat in ("str", "dex", "end"):
                yield from play(chance / 3, random_stat=stat, **rolls)
        elif "check" in hit.rolled:
            for throw, ways in THROWS.items():
                yield from play(chance * ways / 36, check=throw, **rolls)
        else:
            yield hit, chance

    for dice, ways in every_roll(damage.dice).items():
        for margin, throws in margins.items():
            yield from play(Fraction(ways * throws, 6**damage.dice * 36), dice=dice, margin=margin)


@cache
def every_roll(count):
    """Swapping two dice that go to one characteristic changes nothing, so one order will do."""
    rolls = Counter()
    for dice in map(list, product(FACES, repeat=count)):
        for first in range(3):
            dice[first::3] = sorted(dice[first::3])
        rolls[tuple(dice)] += 1
    return rolls


def assert_one_hit_agrees(rules, target, damage, **rest):
    outcomes, points = Counter(), Counter()
    for hit, chance in every_hit(rules, target, damage, **rest):
        outcomes[hit.outcome] += chance
        points[sum(hit.lost.values()) if hit.threshold is None else hit.total] += chance
    mildest_first = [(outcome, outcomes[outcome]) for outcome in Outcome if outcome in outcomes]
    assert list(rules.odds(target, damage, **rest).items()) == mildest_first
    assert list(rules.points_lost(target, damage, **rest).items()) == sorted(points.items())


def is_down(hit):
    if isinstance(hit.after, Creature):
        return hit.after.taken >= hit.after.hits
    if hit.dealt:
        return hit.after.zeros > 0
    return hit.incapacitated or hit.outcome not in STILL_UP


def assert_many_hits_agree(rules, target, damage, hits, **rest):
    @cache
    def still_up(state):
        after = Counter()
        for hit, chance in every_hit(rules, state, damage, **rest):
            if not is_down(hit):
                after[hit.after] += chance
        return after

    up, curve = {target: 1}, []
    for _ in range(hits):
        before, up = up, Counter()
        for state, chance in before.items():
            for after, then in still_up(state).items():
                up[after] += chance * then
        curve.append(1 - up.total())
    assert rules.down_within(target, damage, hits=hits, **rest) == curve


@pytest.mark.parametrize("case", cases.load("odds"))
def test_worked_case(case):
    request = dict(case["request"])
    odds = rule_set(request.pop("rules")).odds(target_of(request.pop("target")), **request)
    assert {outcome: str(chance) for outcome, chance in odds.items()} == case["expect"]["outcomes"]


@settings(max_examples=40)
@given(rotations, targets, damages(3), st.integers(0, 4), dms, manners)
def test_rotation_agrees_with_resolve(rules, target, damage, armour, dm, manner):
    assert_one_hit_agrees(rules, target, damage, armour=armour, to_hit_dm=dm, **manner)


@pytest.mark.parametrize(
    ("overflow", "upp", "damage", "armour", "penetration", "dm"),
    [
        (True, "2321", "3D", 4, "blunt", 2),
        (True, "3052", "3D+2", 3, "piercing", 4),
        (False, "4243", "3D+3", 5, "normal", 0),
        (True, "3432", "3D-1", 2, "normal", None),
        (True, "1211", "1D", 3, "normal", 4),
        (True, "6432", "4D+1", 1, "normal", None),
        (True, "4542", "5D", 2, "blunt", None),
    ],
)
def test_bruising_agrees_with_resolve(overflow, upp, damage, armour, penetration, dm):
    rules, damage = Rotation(armour_types=True, overflow=overflow), Damage.parse(damage)
    blow = {"armour": armour, "penetration": penetration, "bruising": True, "to_hit_dm": dm}
    assert_one_hit_agrees(rules, f"{upp}77", damage, **blow)
    if damage.dice <= 3:
        assert_one_hit_agrees(rules, "6/2", damage, **blow)


@pytest.mark.parametrize(
    ("target", "damage", "armour", "dm"),
    [("543", "2D", 4, 3), ("444", "3D", 2, None), ("454", "2D+1", 1, 1), ("14/3", "3D", 5, 0)],
)
def test_bruises_carry_from_hit_to_hit(target, damage, armour, dm):
    blow = {"armour": armour, "bruising": True, "to_hit_dm": dm}
    assert_many_hits_agree(Rotation(armour_types=True), target, Damage.parse(damage), 4, **blow)


@pytest.mark.parametrize(
    ("overflow", "upp", "damage", "armour"),
    [(True, "5431", "5D", 2), (True, "3705", "4D+2", 2), (False, "4357", "5D-4", 1)],
)
def test_rotation_agrees_where_a_value_takes_several_dice(overflow, upp, damage, armour):
    rules = rule_set({"system": "rotation", "overflow": overflow})
    assert_one_hit_agrees(rules, f"{upp}77", Damage.parse(damage), armour=armour)


@settings(max_examples=30)
@given(thresholds | own_tables, targets, targets, damages(2), st.integers(0, 3), dms)
def test_threshold_agrees_with_resolve(rules, target, full, damage, armour, dm):
    assert_one_hit_agrees(rules, target, damage, armour=armour, full=full, to_hit_dm=dm)


@settings(max_examples=20)
@given(rotations | thresholds, creatures, damages(3), st.integers(0, 4), dms, manners)
def test_creatures_agree_with_resolve(rules, creature, damage, armour, dm, manner):
    assert_one_hit_agrees(rules, creature, damage, armour=armour, to_hit_dm=dm, **manner)


@settings(max_examples=40)
@given(
    rotations | thresholds | own_tables,
    st.builds(Characteristics, *[st.integers(1, 5)] * 3) | creatures,
    damages(2),
    st.integers(0, 3),
    dms,
)
def test_many_hits_agree_with_resolve(rules, target, damage, armour, dm):
    assert_many_hits_agree(rules, target, damage, 4, armour=armour, to_hit_dm=dm)


@pytest.mark.parametrize(
    ("upp", "damage", "armour", "dm"),
    [
        ("434", "3D", 2, None),
        ("232", "3D-3", 1, 3),
        ("433", "3D+1", 2, None),
        ("332", "4D", 2, None),
    ],
)
def test_the_defenders_choices_carry_from_hit_to_hit(upp, damage, armour, dm):
    rules, target = rule_set({"system": "rotation"}), Characteristics.parse(upp)
    assert_many_hits_agree(rules, target, Damage.parse(damage), 10, armour=armour, to_hit_dm=dm)


def test_a_band_that_incapacitates_counts_as_down_only_with_penalties_on():
    table = [Band(0, "at_least", "minor"), Band(0.5, "above", "minor", incapacitated=True)]
    assert Threshold(table=table).down_within("666", "1D", hits=2) == [0, 0]
    with_penalties = Threshold(table=table, penalties=True)
    assert with_penalties.down_within("666", "1D", hits=2) == [Fraction(1, 2), Fraction(3, 4)]
