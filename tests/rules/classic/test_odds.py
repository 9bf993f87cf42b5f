from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from rules import BadInput, Characteristics, Classic, Damage, Outcome
from rules.systems.classic.placing import results
from rules.systems.landing import with_modifier
from rules.systems.states import kindness

BOOK = Classic()


class Undecided(Exception):
    pass


class NoRoller:
    def choice(self, among):
        raise Undecided(among)


def every_pick(target, damage, dice, first, picks=(), chance=Fraction(1)):
    try:
        hit = BOOK.resolve(
            target, damage, dice=dice, first=first, random_stat=picks, roller=NoRoller()
        )
    except Undecided as undecided:
        among = undecided.args[0]
        for stat in among:
            yield from every_pick(target, damage, dice, first, (*picks, stat), chance / len(among))
    else:
        yield hit, chance


@cache
def every_hit(target, damage, first):
    found = Counter()
    for dice in product(range(1, 7), repeat=damage.dice):
        for hit, chance in every_pick(target, damage, dice, first):
            found[hit.after, hit.outcome] += chance / 6**damage.dice
    return found


def questions(count, most_dice, lowest, highest):
    rng = Random(1981)
    for _ in range(count):
        target = Characteristics(*(rng.randint(lowest, highest) for _ in range(3)))
        yield target, Damage(rng.randint(1, most_dice), rng.choice([0, rng.randint(-9, 9)]))


@pytest.mark.parametrize("first", [True, False])
def test_one_hit_agrees_with_every_roll_played_out(first):
    edges = [(Characteristics(*values), Damage(2, -3)) for values in product((0, 3), repeat=3)]
    for target, damage in [*questions(20, 3, 0, 8), *edges]:
        outcomes, points = Counter(), Counter()
        for (after, outcome), chance in every_hit(target, damage, first).items():
            outcomes[outcome] += chance
            points[sum(target.physical) - sum(after.physical)] += chance
        assert BOOK.odds(target, damage, first=first) == outcomes, (target, damage)
        assert BOOK.points_lost(target, damage, first=first) == points, (target, damage)


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    ("upp", "damage"),
    [
        ("546", "2D"),
        ("5A3", "1D"),
        ("536", "2D-5"),
        ("C59", "1D+4"),
        ("232", "3D-9"),
        ("707", "1D"),
    ],
)
def test_the_curve_agrees_with_every_fight_played_out(upp, damage, first):
    target, damage = Characteristics.parse(upp), Damage.parse(damage)
    up, curve = Counter({target: Fraction(1)}), []
    for _ in range(4):
        before, up = up, Counter()
        for state, reached in before.items():
            for (after, _), chance in every_hit(state, damage, first and state == target).items():
                if not after.zeros:
                    up[after] += reached * chance
        curve.append(1 - up.total())
    assert BOOK.down_within(target, damage, hits=4, first=first) == curve


@cache
def every_roll(damage):
    """Where there are too many rolls to resolve, those with the same groups are taken together."""
    rolls = product(range(1, 7), repeat=damage.dice)
    return Counter(tuple(sorted(with_modifier(dice, damage.modifier))) for dice in rolls)


@cache
def kindest(values, damage):
    return [
        (max(results(values, groups), key=kindness), Fraction(ways, 6**damage.dice))
        for groups, ways in every_roll(damage).items()
    ]


@pytest.mark.parametrize(
    ("upp", "damage"),
    [
        ("777", "6D"),
        ("B5C", "6D"),
        ("999", "5D+7"),
        ("468", "6D-8"),
        ("0CA", "5D"),
        ("2F3", "4D+2"),
    ],
)
def test_larger_hits_agree_with_the_kindest_placing_of_each_roll(upp, damage):
    target, damage = Characteristics.parse(upp), Damage.parse(damage)
    ladder = [Outcome.HURT, Outcome.UNCONSCIOUS, Outcome.SERIOUSLY_WOUNDED, Outcome.DEAD]
    outcomes = Counter()
    for after, chance in kindest(target.physical, damage):
        outcomes[Outcome.NO_EFFECT if after == target.physical else ladder[after.count(0)]] += (
            chance
        )
    assert BOOK.odds(target, damage, first=False) == outcomes


@pytest.mark.parametrize(("upp", "damage"), [("879", "3D"), ("Q9J", "2D+5"), ("5F4", "3D-4")])
def test_longer_fights_agree_with_the_kindest_placing_of_each_roll(upp, damage):
    target, damage = Characteristics.parse(upp), Damage.parse(damage)
    up, curve = Counter({target.physical: Fraction(1)}), []
    for _ in range(3):
        before, up = up, Counter()
        for state, reached in before.items():
            for after, chance in kindest(state, damage):
                if all(after):
                    up[after] += reached * chance
        curve.append(1 - up.total())
    assert 0 < curve[-1] < 1
    assert BOOK.down_within(target, damage, hits=3, first=False) == curve


def test_a_rifle_draws_first_blood():
    assert BOOK.odds("777777", "3D") == {
        Outcome.HURT: Fraction(5, 54),
        Outcome.UNCONSCIOUS: Fraction(119, 144),
        Outcome.SERIOUSLY_WOUNDED: Fraction(35, 432),
    }


def test_a_miss_does_not_use_up_first_blood():
    one, two = BOOK.down_within("777777", "2D", hits=2)
    lands = Fraction(5, 12)
    within_two = 2 * lands * (1 - lands) * one + lands**2 * two
    assert BOOK.down_within("777777", "2D", hits=2, to_hit_dm=0) == [lands * one, within_two]


def test_a_weapon_that_can_do_nothing_never_fells():
    assert BOOK.down_within("777777", "2D-12", hits=2) == [0, 0]


@pytest.mark.parametrize(
    ("upp", "damage", "most"),
    [("34-33-33", "16D", 99), ("34-33-33", "5D+1", 99), ("JHH", "7D-1", 51)],
)
def test_a_curve_past_the_limit_is_refused_but_one_hit_is_not(upp, damage, most):
    with pytest.raises(BadInput, match=f"at most {most}, and here it is {most + 1}"):
        BOOK.down_within(upp, damage)
    assert sum(BOOK.odds(upp, damage, first=False).values()) == 1


@pytest.mark.parametrize(("upp", "damage"), [("ZZZ", "16D"), ("HHH", "7D-1"), ("99-99-99", "6D")])
def test_a_curve_at_the_limit_is_given(upp, damage):
    assert BOOK.down_within(upp, damage, hits=1) == [1 - BOOK.odds(upp, damage).get("hurt", 0)]


@pytest.mark.parametrize(("upp", "damage"), [("ZZZ", "20D"), ("EFJ", "20D-20"), ("VWZ", "16D+29")])
def test_the_two_counts_agree_on_a_hit_of_many_dice(upp, damage):
    """The curve places each kind of roll, and the odds only ask whether it fits."""
    rules = Classic(first_blood=False)
    odds = rules.odds(upp, damage)
    assert 0 < odds["hurt"] < 1
    assert rules.down_within(upp, damage, hits=1) == [1 - odds["hurt"] - odds.get("no_effect", 0)]
