import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.campaign.transfer.files import (
    characters,
    found,
    gear,
    item,
    mgt2e,
    only_problem,
    twodsix,
)

KIT = [
    item("skills", "Untrained", value=-3),
    item("skills", "Gun Combat", value=2),
    item("weapon", "Slug gun", damage="3d6+1", skill="id-Gun Combat", equipped="equipped"),
    item("weapon", "Launcher", damage="by grenade"),
    item("armor", "Cloth", armor=9, equipped="backpack"),
    item("equipment", "Comm"),
]


@pytest.mark.parametrize("word", ["system", "data"])
def test_a_twodsix_actor(word):
    actor = twodsix(damage=(2, 0, 14, 0, 0, 0), items=KIT).replace('"system"', f'"{word}"')
    reading = characters(actor)
    [kesh] = reading.characters
    assert found(reading) == [("Kesh", "98A765")]
    assert (kesh.lost, kesh.skills) == ((("str", 2), ("end", 10)), (("Gun Combat", 2),))
    assert [(w.name, w.damage, w.skill, w.in_use) for w in kesh.weapons] == [
        ("Slug gun", "3D+1", "Gun Combat", True)
    ]
    assert [(a.name, a.rating, a.points, a.in_use) for a in kesh.armour] == [
        ("Cloth", None, 9, False)
    ]
    assert "Left out Launcher" in reading.notes[0]
    assert "Comm" in reading.notes[1]


def test_an_mgt2e_traveller():
    skills = {
        "medic": {"value": "2", "trained": True},
        "admin": {"value": 0},
        "guncombat": {"trained": True, "specialities": {"slug": {"value": 1}, "energy": {}}},
    }
    rifle = {"damage": "3D6", "skill": "guncombat.slug", "magazine": 20}
    items = [
        item("weapon", "Rifle", weapon=rifle, status=None),
        item("armour", "Mesh", armour={"protection": "2"}, status="equipped"),
    ]
    [oru] = characters(mgt2e(skills=skills, items=items, damage={"DEX": {"value": 3}})).characters
    assert (oru.upp, oru.lost) == ("789ABC", (("dex", 3),))
    assert dict(oru.skills) == {"Medical": 2, "Gun Combat": 0, "Gun Combat (slug)": 1}
    assert (oru.weapons[0].skill, oru.weapons[0].magazine) == ("Gun Combat (slug)", 20)
    assert oru.weapons[0].in_use
    assert (oru.armour[0].points, oru.armour[0].in_use) == (2, True)


def test_an_mgt2e_npc_has_only_a_total_of_damage():
    reading = characters(mgt2e(kind="npc", hits={"damage": 11}))
    assert (reading.characters[0].lost, reading.characters[0].npc) == (
        (("end", 9), ("str", 2)),
        True,
    )
    assert "END, then STR" in reading.notes[0]


def test_a_creature_ignores_its_stale_value():
    actor = mgt2e(kind="creature", values=(), hits={"value": 21, "max": 40, "damage": 6})
    [beast] = characters(actor).characters
    assert (beast.upp, beast.lost) == ("40/0", (("hits", 6),))


def test_an_animal_with_a_zero_and_a_value_above_33():
    reading = characters(twodsix(values=(40, 0, 12, 0, 0, 0), type="animal"))
    assert found(reading) == [("Kesh", "40-1-12-0-0-0")]
    assert "DEX is raised from 0 to 1" in reading.notes[0]


@pytest.mark.parametrize("shape", ["[{}, {}, {}]", "{}\n{}\n{}"])
def test_several_actors_and_a_ship(shape):
    reading = characters(shape.format(twodsix(), mgt2e(name="Beowulf", kind="spacecraft"), mgt2e()))
    assert found(reading) == [("Kesh", "98A765"), ("Oru", "789ABC")]
    assert reading.notes == ["Beowulf: Left out, since its type is 'spacecraft'."]


def test_gear_from_an_actor_or_an_item():
    reading = gear(twodsix(items=KIT) + json.dumps(item("weapon", "Whip", damage="1d6")))
    assert [row.name for row in reading.rows] == ["Slug gun", "Whip", "Cloth"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (twodsix()[:-9], "not valid JSON"),
        ('{"a":' * 100_000, "not valid JSON"),
        ('{"name": "Guy"}', "not an actor"),
        ('{"format": "sickbay-campaign"}', "has its own import"),
        (twodsix(values=(9, "lots", 9, 9, 9, 9)), "Kesh: DEX must be a whole number"),
        (twodsix(values=(9, None, 9, 9, 9, 9)), "has no DEX"),
        (mgt2e(kind="vehicle"), "no characters"),
    ],
    ids=range(7),
)
def test_refusals(text, cause):
    assert cause in only_problem(characters(text))


@given(st.data())
def test_any_value_in_any_place_is_read_or_refused(data):
    actor = place = json.loads(twodsix(items=KIT))
    while True:
        step = data.draw(
            st.sampled_from(list(place if isinstance(place, dict) else range(len(place))))
        )
        if not (
            isinstance(place[step], dict | list) and place[step] and data.draw(st.integers(0, 4))
        ):
            break
        place = place[step]
    place[step] = data.draw(st.sampled_from([None, [], {}, "", "\0\ud800", -1, 1e999, True, [[1]]]))
    reading = characters(json.dumps(actor))
    assert reading.characters or reading.problems
