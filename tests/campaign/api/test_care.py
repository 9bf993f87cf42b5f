import pytest


@pytest.fixture
def route(guy):
    return f"characters/{guy.pk}/"


def test_first_aid_warns_of_a_poor_medic_and_heals(gm, route, guy, thug, shoot, advance, state):
    shoot(guy, 4)
    begun = gm.post(f"{route}treatments/", kind="first_aid", medic="Thug")
    assert "Medical-1" in begun["warning"]
    assert begun["actor"]["id"] == thug.pk
    advance(minutes=29)
    assert state(guy)["condition"] == "hurt"
    advance(minutes=1)
    assert state(guy)["condition"] == "fit"


def test_the_dying_are_revived_and_then_need_a_hospital(gm, route, guy, shoot, advance, state):
    shoot(guy, 6, 6, 6, 1, 1, 1)
    assert state(guy)["condition"] == "dying"
    assert "revived" in gm.refusal(f"{route}treatments/", {"kind": "hospital"})["kind"][0]
    gm.post(f"{route}treatments/", kind="revive")
    assert (state(guy)["condition"], state(guy)["fit_on"]) == ("seriously_wounded", None)
    assert "hospital" in gm.refusal(f"{route}treatments/", {"kind": "first_aid"})["kind"][0]
    gm.post(f"{route}treatments/", kind="hospital", days=12)
    assert state(guy)["fit_on"] == "112-1105"
    advance(days=12)
    assert state(guy)["condition"] == "fit"


def test_the_dead_cannot_be_treated(gm, route, guy, shoot):
    shoot(guy, 4)
    gm.post(f"{route}treatments/", kind="death")
    assert "dead" in gm.refusal(f"{route}treatments/", {"kind": "first_aid"})["character"][0]


def test_not_resting_holds_up_the_rest(gm, route, guy, shoot, advance, physical):
    shoot(guy, 4)
    gm.post(f"{route}rest/", resting=False)
    advance(days=30)
    assert physical(guy) == (5, 7, 7)


def test_harm_and_healing_by_hand(gm, route, guy, state, physical):
    fall = gm.post(f"{route}harm/", points={"dex": 4}, reason="A fall", since="099-1105")
    assert state(guy)["fit_on"] == "102-1105"
    gm.post(f"{route}heal/", points={"dex": 1}, reason="A drug")
    assert physical(guy) == (7, 4, 7)
    gm.post(f"{route}heal/", wound=fall["number"], reason="Psionics")
    assert state(guy)["condition"] == "fit"


def test_a_lasting_injury_is_lifted(gm, route, guy, state):
    injury = gm.post(f"{route}lasting/", description="Lost a hand", points={"dex": 2}, penalty=-1)
    assert (state(guy)["upp"], state(guy)["penalty"]) == ("757777", -1)
    gm.post(f"entries/{injury['id']}/lift/", reason="A prosthetic")
    assert (state(guy)["upp"], state(guy)["penalty"]) == ("777777", 0)


@pytest.mark.parametrize(
    ("action", "body", "field"),
    [
        ("treatments", {"kind": "prayer"}, "kind"),
        ("treatments", {"kind": "revive"}, "kind"),
        ("treatments", {"kind": "hospital", "days": 0}, "days"),
        ("treatments", {"kind": "hospital", "day": 3}, "day"),
        ("treatments", {"kind": "first_aid", "medic": "Bones"}, "medic"),
        ("harm", {"points": {"str": 1}}, "reason"),
        ("harm", {"points": {"soc": 1}, "reason": "Gossip"}, "points"),
        ("harm", {"points": {"str": 1}, "reason": "Fall", "since": "101-1105"}, "since"),
        ("heal", {"points": {"str": -1}, "reason": "Drug"}, "points"),
        ("heal", {"wound": 999, "reason": "Drug"}, "wound"),
        ("rest", {"resting": True}, "resting"),
        ("lasting", {"description": "Limp", "penalty": 1}, "penalty"),
        ("reload", {}, "weapon"),
    ],
    ids=str,
)
def test_bad_care_names_the_field(gm, route, guy, shoot, action, body, field):
    shoot(guy, 4)
    assert [*gm.refusal(f"{route}{action}/", body)] == [field]
