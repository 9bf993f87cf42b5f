import pytest

from campaign.services.care import by_hand, clock
from campaign.services.record import voids
from rules import ImperialDate
from rules.calendar import DAY
from tests.campaign.services.play import everything, give


@pytest.fixture
def post(api, referee):
    return lambda path, **body: api(referee).post(f"/api/v1/{path}/", body, format="json")


def test_give_watch_and_lift(post, api, player, campaign, guy):
    began = post(f"characters/{guy.pk}/effects", effect="flu", save=3, dice=[5]).json()
    assert began["summary"] == "Flu begins: the save fails. Hurt: loses 3 STR."
    assert [step["kind"] for step in began["steps"]][:2] == ["save", "roll"]
    seen = api(player).get(f"/api/v1/characters/{guy.pk}/").json()
    assert [(each["entry"], each["name"]) for each in seen["effects"]] == [(began["id"], "Flu")]
    assert (seen["needs"], seen["fit_on"]) == ("An end to Flu", None)
    assert post(f"entries/{began['id']}/lift").status_code == 201
    assert "entry" in post(f"entries/{began['id']}/lift").json()
    seen = api(player).get(f"/api/v1/characters/{guy.pk}/").json()
    assert (seen["effects"], seen["fit_on"]) == ([], "103-1105")


def test_a_move_says_who_stopped_it_and_where_it_was_heading(post, campaign, guy):
    advance = f"campaigns/{campaign.pk}/advance"
    assert post(advance, days=1).json()["stopped_by"] is None
    give(guy, "Extreme cold or heat", dice=[1])
    planned, moved = (post(advance, days=2, preview=each).json() for each in (True, False))
    assert planned | {"id": moved["id"]} == moved
    stop = moved["stopped_by"]
    assert (stop["id"], stop["name"], stop["heading"]) == (guy.pk, "Guy", "103-1105")
    assert stop["reason"] == moved["recoveries"][-1]["summary"]


@pytest.mark.parametrize(
    ("field", "body"),
    [
        ("every", {"damage": "1D", "repeats": "span", "ends": "lifted"}),
        ("pace", {"pace": 31, "ends": "lifted"}),
        ("save_with", {"damage": "1D", "save_dm": 2}),
        ("damage", {"damage": "1d8"}),
        ("name", {"name": "FALL", "damage": "1D"}),
    ],
)
def test_a_bad_row_names_the_field_and_saves_nothing(post, campaign, field, body):
    before = everything()
    reply = post("effects", **{"campaign": campaign.pk, "name": "Odd"} | body)
    assert (reply.status_code, list(reply.json())) == (400, [field])
    assert everything() == before


def test_a_secret_effect_shows_players_its_losses_alone(api, pages, referee, player, campaign, guy):
    def seen(user, path):
        return api(user).get(f"/api/v1/{path}").json()

    began = give(guy, "Starvation", save=12, secret=True)
    drug = give(guy, "Medical slow drug", secret=True)
    clock.advance(campaign, 8 * DAY)
    voids.void(drug, "Wrong drug")
    bump = by_hand.harm(guy, {"dex": 1}, "A bump", since=ImperialDate(campaign.clock - 3 * DAY))
    voids.void(by_hand.lift(began, "Fed at last"))

    card, history = f"characters/{guy.pk}/", f"characters/{guy.pk}/history/"
    assert seen(referee, card)["effects"][0]["secret"]
    assert seen(player, card)["effects"] == []
    assert seen(player, card)["current"] == seen(referee, card)["current"]
    assert "Starvation" in seen(referee, card)["needs"]
    assert (seen(referee, card)["fit_on"], bool(seen(player, card)["fit_on"])) == (None, True)
    entries = seen(player, history)["results"]
    assert {each["kind"] for each in entries} <= {"created", "harm", "recovery"}
    losses = [each for each in entries if each["kind"] == "harm" and each["id"] != bump.pk]
    assert losses and all("loses" in each["summary"] for each in losses)
    assert not any(each["steps"] or each["cause"] for each in losses)
    assert all(each["entry"] in {e["id"] for e in entries} for each in seen(player, card)["wounds"])
    for query in ("q=starvation", "q=save", "q=hazard", "q=fed", "q=secret", "kind=course"):
        assert seen(referee, f"{history}?{query}")["results"], query
        assert seen(player, f"{history}?{query}")["results"] == [], query
    assert len(seen(player, f"{history}?kind=harm")["results"]) == len(losses) + 1
    paths = [f"/entries/{each['id']}/" for each in entries] + [f"/characters/{guy.pk}/?unfold"]
    paths += [f"/campaigns/{campaign.pk}/{page}" for page in ("", "sickbay/", "history/?unfold")]
    for path in paths:
        text = pages(player).get(path).text
        telling = ("Starvation", "slow drug", "Wrong drug", "Secret", "the save", "Fed")
        assert not [words for words in telling if words in text]
    assert seen(player, "effects/")["results"] == []


def test_a_last_throw_may_be_the_tables_own(gm, guy):
    tired, berth = (
        gm.post(f"characters/{guy.pk}/effects/", effect=name)["id"]
        for name in ("Fatigue", "Low berth")
    )
    assert list(gm.refusal(f"entries/{tired}/lift/", {"throw": 7})) == ["throw"]
    assert "Its last throw is 2" in gm.post(f"entries/{berth}/lift/", throw=2)["summary"]


@pytest.mark.parametrize("damage", [2, "2"])
def test_a_bare_number_is_dice_as_on_a_hits_route(gm, guy, physical, damage):
    gm.post(f"characters/{guy.pk}/effects/", effect="Fall", damage=damage, dice=[3, 1])
    assert physical(guy) == (4, 6, 7)
