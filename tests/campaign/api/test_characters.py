import pytest

AVERAGE = {"str": 7, "dex": 7, "end": 7, "int": 7}


def test_a_new_character_is_fit(gm, phone, campaign):
    made = gm.post("characters/", campaign=campaign.pk, name="Ann", upp="777777", player="player")
    fit = {"condition": "fit", "conscious": True, "can_act": True, "penalty": 0, "wounds": []}
    expected = fit | {"full": AVERAGE, "current": AVERAGE, "fit_on": None, "player": "player"}
    assert phone.get(f"characters/{made['id']}/").items() >= expected.items()


def test_a_characters_rules_override_the_campaigns(gm, campaign):
    rules = {"system": "threshold", "penalties": True}
    made = gm.post("characters/", campaign=campaign.pk, name="Ann", upp="777", rules=rules)
    assert "7" in made["warning"]
    route = f"characters/{made['id']}/"
    hit = gm.post(f"{route}hits/", damage="2D", dice=[1, 2])
    assert (hit["outcome"], hit["threshold"], hit["total"], hit["rounds"]) == ("stunned", 7, 3, 1)
    now = gm.get(route)
    assert (now["condition"], now["can_act"], now["penalty"]) == ("stunned", False, -1)
    assert gm.patch(route, rules=None)["rules"]["system"] == "rotation"


@pytest.mark.parametrize(
    "bad",
    [
        {"upp": "77I777"},
        {"upp": "077777"},
        {"name": "x" * 101},
        {"campaign": "Spinward"},
        {"player": "nobody"},
        {"hidden": True},
        {"hiden": True},
        {"weapon": "Phaser"},
        {"skills": {"Medical": -1}},
        {"skills": {"": 1}},
        {"rules": {"system": "threshold", "table": "lenient"}},
    ],
    ids=str,
)
def test_a_bad_character_names_the_field(gm, campaign, player, bad):
    body = {"campaign": campaign.pk, "name": "Ann", "upp": "777777", "player": "player"}
    assert gm.refusal("characters/", body | bad).keys() == bad.keys()


def test_a_past_day_shows_the_state_at_its_end(gm, guy, shoot, advance, state, physical):
    advance(days=1)
    shoot(guy, 6, 2)
    mistake = shoot(guy, 1, 1, 5)
    gm.post(f"entries/{mistake['id']}/void/", reason="Wrong target")
    advance(days=7)
    gm.patch(f"characters/{guy.pk}/", upp="877777")
    assert physical(guy, at="100-1105") == (7, 7, 7)
    assert physical(guy, at="101-1105") == (4, 6, 7)
    assert state(guy, at="103-1105")["fit_on"] == "104-1105"
    assert physical(guy, at="104-1105") == (7, 7, 7)
    assert physical(guy, at="108-1105") == physical(guy) == (8, 7, 7)


@pytest.mark.parametrize("day", ["366-1105", "099-1105", "101-1105", "yesterday"])
def test_a_bad_day_names_the_field(gm, guy, day):
    assert [*gm.refusal(f"characters/{guy.pk}/", {"at": day}, "get")] == ["at"]


def test_a_player_changes_their_notes_and_what_they_carry_and_no_more(phone, guy, state):
    route = f"characters/{guy.pk}/"
    phone.patch(route, notes="Owes Cr500", armour=None)
    assert (state(guy)["notes"], state(guy)["armour"]) == ("Owes Cr500", None)
    assert phone.patch(route, armour="flak vest")["armour"] == guy.armour_id
    assert "armour" in phone.refusal(route, {"armour": "Battle dress"}, "patch")
    phone.refusal(route, {"notes": "Stronger", "upp": "FFFFFF"}, "patch", 403)


def test_only_a_character_with_no_hits_is_deleted(gm, guy, thug, shoot):
    shoot(guy, 1)
    assert "character" in gm.refusal(f"characters/{guy.pk}/", method="delete")
    gm.delete(f"characters/{thug.pk}/")
    assert [each["name"] for each in gm.rows("characters/")] == ["Guy"]


def test_the_history_is_paged_newest_first(gm, guy, shoot, monkeypatch):
    monkeypatch.setattr("campaign.api.routes.NewestFirst.page_size", 2)
    older, newer = shoot(guy, 1), shoot(guy, 2)
    page = gm.get(f"characters/{guy.pk}/history/")
    assert [each["id"] for each in page["results"]] == [newer["id"], older["id"]]
    shoot(guy, 1)
    assert [each["kind"] for each in gm.client.get(page["next"]).json()["results"]] == ["created"]


def test_the_history_is_filtered_and_searched(gm, guy, shoot, advance):
    first = shoot(guy, 1, note="At the starport")["id"]
    advance(days=1)
    second = shoot(guy, 1, location="Left arm")["id"]
    route = f"characters/{guy.pk}/history/"

    def found(**query):
        return [each["id"] for each in gm.rows(route, **query)]

    assert found(kind="hit") == [second, first]
    assert found(q="STARPORT") == found(kind="hit", until="100-1105") == [first]
    assert found(q="left arm") == found(since="101-1105") == [second]
    assert [*gm.refusal(route, {"since": "366-1105"}, "get")] == ["since"]
