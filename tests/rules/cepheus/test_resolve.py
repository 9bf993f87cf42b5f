from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import BadInput, Cepheus, Characteristics, Outcome
from rules.hit import Source

HURT = {"target": "773777", "full": "777777", "damage": "2D", "dice": [4, 5]}
MILDEST_FIRST = ["no_effect", "hurt", "wounded", "unconscious", "seriously_wounded", "dead"]


def left(results):
    return [str(each.after)[:3] for each in results]


def test_first_damage_empties_end_and_then_the_defenders_pick():
    hit = Cepheus().resolve("777777", "3D+1", dice=[3, 4, 5], margin=2, armour=5)
    assert (hit.total, hit.outcome) == (10, "hurt")
    assert left(hit.choices) == ["470", "740"]
    assert [(step.text, step.source) for step in hit.steps[1:]] == [
        (
            "The total is 10: 12 on the dice, +1 for the weapon, +2 for the Effect, -5 for armour.",
            Source.CEPHEUS,
        ),
        ("First damage empties END, and then the defender's pick of STR or DEX.", Source.CEPHEUS),
        ("The kindest result is to lose 3 from STR and 7 from END.", Source.RULING),
        ("END takes 10, from 7 to 0.", Source.CEPHEUS),
        ("STR takes the 3 that END could not, from 7 to 4.", Source.CEPHEUS),
        (
            "Fewer than two physical characteristics are at 0, and one is still full: hurt.",
            Source.CEPHEUS,
        ),
    ]


@pytest.mark.parametrize(("margin", "total"), [(5, 0), (6, 1)])
def test_a_hit_by_six_always_costs_a_point(margin, total):
    for target in ("777777", "12/5"):
        hit = Cepheus().resolve(target, "1D", dice=[1], margin=margin, armour=20)
        assert hit.total == sum(hit.lost.values()) == total


@pytest.mark.parametrize(
    ("total", "outcome"),
    [(7, "hurt"), (14, "unconscious"), (15, "seriously_wounded"), (21, "dead")],
)
def test_outcomes(total, outcome):
    hit = Cepheus().resolve("777777", "4D", dice=f"={total}")
    assert hit.outcome == outcome
    assert Cepheus().is_down(hit) == (outcome != "hurt")


def test_later_damage_goes_in_any_order_or_any_split():
    hit = Cepheus().resolve(**HURT)
    assert left(hit.choices) == ["071", "701", "170", "710", "053", "503"]
    assert left([Cepheus().resolve(**HURT | {"dice": [3, 4]})]) == ["172"]
    split = Cepheus().resolve(**HURT, after="332")
    assert (split.outcome, split.lost) == (Outcome.WOUNDED, {"str": 4, "dex": 4, "end": 1})
    assert [step.points for step in split.steps if step.kind == "land"] == [4, 4, 1]
    assert left([Cepheus().resolve(**HURT, after={"str": 4})]) == ["422"]


@pytest.mark.parametrize(
    ("rules", "changed", "cause"),
    [
        ({}, {"after": "333"}, "The hit costs 9 points, and that places 8."),
        ({}, {"after": "111"}, "The hit costs 9 points, and that places 14."),
        ({}, {"after": {"str": 7, "dex": 7}}, "that places at most 3."),
        ({}, {"after": "224"}, "END is 3, and a hit cannot raise it to 4."),
        ({}, {"after": "332677"}, "only STR, DEX and END, not INT"),
        ({}, {"after": "332", "full": "773777"}, "First damage empties END.* 6 from STR and 3"),
        ({"later_wounds": "end_first"}, {"after": "332"}, "Under these rules every hit empties"),
    ],
)
def test_a_result_out_of_reach_is_refused_with_its_cause(rules, changed, cause):
    with pytest.raises(BadInput, match=f"after: .*{cause}"):
        Cepheus(**rules).resolve(**HURT | changed)


@settings(max_examples=150)
@given(st.tuples(*[st.integers(1, 5)] * 3), st.tuples(*[st.integers(-1, 3)] * 3), st.integers(1, 9))
def test_the_default_is_the_best_of_every_split_that_is_allowed(unhurt, missing, total):
    full = Characteristics(*unhurt)
    values = [max(0, value - lost) for value, lost in zip(unhurt, missing, strict=True)]
    blow = {"damage": f"1D+{total - 1}", "dice": [1], "full": full}
    allowed = []
    for after in product(*(range(value + 1) for value in values)):
        if sum(after) == max(0, sum(values) - total):
            try:
                named = Characteristics(*after)
                allowed.append(Cepheus().resolve(Characteristics(*values), **blow, after=named))
            except BadInput:
                assert max(missing) <= 0

    def kindness(hit):
        after = hit.after.physical
        return -MILDEST_FIRST.index(hit.outcome), -hit.after.zeros, min(after), after[::-1]

    best, hit = max(allowed, key=kindness), Cepheus().resolve(Characteristics(*values), **blow)
    assert hit.after == hit.choices[0].after == best.after


def test_nobody_is_knocked_out_who_could_stay_up():
    hit = Cepheus().resolve("770777", "2D", dice=[4, 4], full="777777")
    assert (left(hit.choices), hit.outcome) == (["150", "060", "600"], "wounded")
    assert [step.text for step in hit.steps[3:-1]] == [
        "The kindest result is to lose 6 from STR and 2 from DEX.",
        "STR takes 6, from 7 to 1.",
        "DEX takes 2, from 7 to 5.",
    ]
    assert Cepheus().odds("770777", "2D", full="777777").keys() == {"hurt", "wounded"}
