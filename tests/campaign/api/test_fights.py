import pytest

from tests.campaign.services.play import everything

THRESHOLD = {"system": "threshold", "penalties": True}


@pytest.fixture
def fight(gm, campaign, guy):
    """The route of a fight between Guy, on Rotation, and two thugs on Threshold."""
    route = f"fights/{gm.post('fights/', campaign=campaign.pk, title='Brawl')['id']}/"
    gm.post(f"{route}extras/", count=2, upp="777777", weapon="Dagger", rules=THRESHOLD)
    return route


@pytest.fixture
def conditions(gm, fight):
    return lambda: {each["name"]: each["condition"] for each in gm.get(fight)["combatants"]}


def test_a_fight_from_start_to_report(gm, fight, guy, conditions, state):
    targets = [{"target": "Thug 1", "dice": "=3"}, {"target": "Thug 2", "throw": 7}]
    made = gm.post(f"{fight}attacks/", attacker="Guy", weapon="Sword", targets=targets)
    assert [each["kind"] for each in made["entries"]] == ["hit", "miss"]
    assert conditions() == {"Guy": "fit", "Thug 1": "stunned", "Thug 2": "fit"}
    assert [each["name"] for each in gm.post(f"{fight}next-round/")["back"]] == ["Thug 1"]

    def stab(attacker):
        targets = [{"target": guy.pk, "throw": 8, "dice": "5 6"}]
        return gm.post(f"{fight}attacks/", attacker=attacker, targets=targets)["entries"][0]

    assert (stab("Thug 1")["kind"], stab("Thug 2")["kind"]) == ("miss", "hit")
    gm.post(f"{fight}end/")
    ended = gm.get(fight)
    assert not ended["open"]
    assert [(each["archived"], each["penalty"]) for each in ended["combatants"][1:]] == [
        (True, 0)
    ] * 2
    assert state(guy)["condition"] == "hurt"
    assert "Guy is hit by Thug 2 (Dagger)" in gm.get(f"{fight}report/")["markdown"]
    assert "fight" in gm.refusal(f"{fight}next-round/")


def test_undo_takes_back_a_whole_attack_and_its_shot(gm, fight, guy, conditions, state):
    rifle = guy.campaign.weapons.get(name="Rifle").pk
    gm.patch(f"weapons/{rifle}/", magazine=2)
    gm.patch(f"characters/{guy.pk}/", weapon=rifle)
    assert "fight" in gm.refusal(f"{fight}undo/")
    burst = {"attacker": "Guy", "targets": [{"target": f"Thug {n}", "dice": "666"} for n in (1, 2)]}
    first = gm.post(f"{fight}attacks/", key="burst", **burst)
    assert gm.post(f"{fight}attacks/", key="burst", **burst) == first
    assert state(guy)["shots_left"] == 1
    gm.post(f"{fight}undo/")
    assert (set(conditions().values()), state(guy)["shots_left"]) == ({"fit"}, 2)
    gm.post(f"{fight}attacks/", **burst)
    gm.post(f"characters/{guy.pk}/reload/")
    assert state(guy)["shots_left"] == 2


def test_a_creature_and_a_latecomer_join(gm, fight, thug, conditions):
    gm.post(f"{fight}extras/", name="Pouncer", upp="12/5")
    gm.post(f"{fight}combatants/", combatants=[thug.pk])
    gm.post(f"{fight}attacks/", targets=[{"target": "Pouncer", "damage": "2D", "dice": "66"}])
    assert conditions().items() >= {"Pouncer": "unconscious", "Thug": "fit"}.items()


def test_a_name_means_the_one_still_in_play(gm, campaign, fight):
    gm.post(f"{fight}end/")
    second = f"fights/{gm.post('fights/', campaign=campaign.pk)['id']}/"
    newcomer = gm.post(f"{second}extras/", count=2, upp="777777")["combatants"][-2]
    made = gm.post(f"{second}attacks/", targets=[{"target": "Thug 1", "damage": "1D"}])
    assert made["entries"][0]["character"]["id"] == newcomer["id"]


def test_what_if_replays_the_dice_marks_what_it_seeds_and_stores_nothing(gm, fight, guy, shoot):
    shoot(guy, 4, 3, 3)
    before = everything()
    other = gm.post(f"{fight}what-if/", rules=THRESHOLD)
    assert everything() == before
    assert other == gm.post(f"{fight}what-if/", rules=THRESHOLD)
    ((hit,), (ending,)) = other["hits"], other["endings"]
    assert hit["recorded"]["hit"]["dice"] == hit["replayed"]["dice"] == [4, 3, 3]
    assert (hit["replayed"]["total"], hit["seeded"], ending["was"]) == (10, ["check"], "hurt")


@pytest.mark.parametrize(
    ("action", "body", "field"),
    [
        ("extras", {"count": 0, "upp": "777777"}, "count"),
        ("extras", {"upp": "77I777"}, "upp"),
        ("extras", {"rules": THRESHOLD | {"armour": True}}, "upp"),
        ("combatants", {"combatants": ["Nobody"]}, "combatants"),
        ("attacks", {"targets": []}, "targets"),
        ("attacks", {"targets": [{"target": "Nobody"}]}, "targets"),
        (
            "attacks",
            {"weapon": "Foil", "targets": [{"target": "Guy"}, {"target": "Thug 1", "dice": "7"}]},
            "dice",
        ),
        ("what-if", {"rules": "kinder"}, "rules"),
    ],
    ids=str,
)
def test_bad_input_names_the_field(gm, fight, action, body, field):
    assert [*gm.refusal(f"{fight}{action}/", body)] == [field]


def test_a_campaign_has_one_open_fight(gm, campaign, fight):
    assert "Brawl" in gm.refusal("fights/", {"campaign": campaign.pk})["fight"][0]
    gm.patch(fight, place="Startown")
    assert [each["place"] for each in gm.rows("fights/", campaign=campaign.pk)] == ["Startown"]


def test_only_someone_who_has_had_no_part_can_leave(gm, fight, guy, shoot, conditions):
    shoot(guy, 1)
    gm.delete(f"{fight}combatants/{gm.get(fight)['combatants'][-1]['id']}/")
    assert list(conditions()) == ["Guy", "Thug 1"]
    assert "taken part" in str(gm.refusal(f"{fight}combatants/{guy.pk}/", method="delete"))
