import pytest

from campaign.models import Campaign
from tests.campaign.services.play import everything

STRICT = {"system": "threshold", "table": "strict"}


def test_the_maker_of_a_campaign_is_its_referee(gm, player):
    made = gm.post("campaigns/", name="Regina", clock="100-1105", rules=STRICT)
    assert made["date"] == "100-1105"
    assert made["rules"].items() >= STRICT.items()
    assert gm.rows("campaigns/") == [made]
    members = f"campaigns/{made['id']}/members/"
    gm.post(members, username="player", role="player")
    assert gm.rows(members) == [
        {"username": "referee", "role": "referee"},
        {"username": "player", "role": "player"},
    ]


def test_making_a_campaign_needs_the_permission(phone):
    assert "owner" in phone.refusal("campaigns/", {"name": "Mine"}, status=403)["detail"]


@pytest.mark.parametrize(
    "bad", [{"name": ""}, {"clock": "366-1105"}, {"rules": {"system": "hit points"}}]
)
def test_a_bad_campaign_names_the_field(gm, bad):
    assert gm.refusal("campaigns/", {"name": "Regina"} | bad).keys() == bad.keys()


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"username": "nobody"}, "username"),
        ({"username": "referee", "role": "captain"}, "role"),
        ({"username": "referee", "role": "player"}, "role"),
    ],
)
def test_a_bad_member_names_the_field(gm, campaign, body, field):
    assert [*gm.refusal(f"campaigns/{campaign.pk}/members/", body)] == [field]


def test_a_member_who_is_removed_loses_the_campaign(gm, phone, campaign, guy, state):
    gm.delete(f"campaigns/{campaign.pk}/members/player/")
    assert phone.rows("campaigns/") == []
    assert state(guy)["player"] is None


def test_deleting_a_campaign_needs_its_name(gm, campaign, guy, shoot, advance):
    shoot(guy, 3, 3)
    advance(days=7)
    assert "name" in gm.refusal(f"campaigns/{campaign.pk}/", method="delete")
    gm.delete(f"campaigns/{campaign.pk}/?name=Spinward")
    assert not Campaign.objects.exists()


def test_new_rules_rewrite_nothing(gm, campaign, guy, shoot, state):
    shoot(guy, 3)
    history = gm.rows(f"characters/{guy.pk}/history/")
    gm.patch(f"campaigns/{campaign.pk}/", rules=STRICT)
    assert gm.rows(f"characters/{guy.pk}/history/") == history
    assert shoot(guy, 3)["threshold"] == 7
    assert len(state(guy)["wounds"]) == 2


def test_a_name_and_new_rules_change_together(gm, campaign):
    changed = gm.patch(
        f"campaigns/{campaign.pk}/", name="Regina", rules=STRICT | {"rounding": "up"}
    )
    assert (changed["name"], changed["rules"]["rounding"]) == ("Regina", "up")


def test_the_clock_passes_the_years_end(advance):
    assert advance(date="364-1105")["date"] == "364-1105"
    assert advance(days=3)["date"] == "002-1106"
    moved = advance(hours=25, minutes=5)
    assert (moved["date"], moved["time"]) == ("003-1106", "01:05")


def test_a_move_is_previewed_then_made_then_undone(gm, campaign, guy, shoot, advance, physical):
    shoot(guy, 6, 3)
    shoot(guy, 1)
    before = everything()
    preview = advance(minutes=10, preview=True)
    assert everything() == before
    moved = advance(minutes=10)
    assert preview == moved | {"id": None}
    assert {each["character"]["name"] for each in moved["recoveries"]} == {"Guy"}
    assert physical(guy) == (3, 5, 7)
    gm.post(f"entries/{moved['id']}/void/", reason="Too soon")
    assert physical(guy) == (0, 4, 7)
    assert gm.get(f"campaigns/{campaign.pk}/")["clock"] == "100-1105"


def test_a_repeated_move_is_made_once(gm, campaign, advance):
    assert advance(days=1, key="once") == advance(days=1, key="once")
    assert gm.get(f"campaigns/{campaign.pk}/")["date"] == "101-1105"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"days": -1}, "days"),
        ({"minutes": "soon"}, "minutes"),
        ({"days": 10**12}, "days"),
        ({"hours": 24 * 365 * 9000}, "hours"),
        ({}, "days"),
        ({"days": 1, "date": "200-1105"}, "days"),
        ({"days": 1, "weeks": 1}, "weeks"),
        ({"date": "366-1105"}, "date"),
        ({"date": "099-1105"}, "date"),
    ],
)
def test_a_bad_move_names_the_field(gm, campaign, body, field):
    assert [*gm.refusal(f"campaigns/{campaign.pk}/advance/", body)] == [field]


def test_the_sickbay_lists_the_party_then_the_worst(
    gm, campaign, guy, thug, lurker, shoot, advance
):
    shoot(guy, 1)
    shoot(thug, 1)
    shoot(lurker, 6, 6, 1, 1, 1)
    patients = gm.rows(f"campaigns/{campaign.pk}/sickbay/")
    assert [(each["name"], each["fit_on"]) for each in patients] == [
        ("Guy", "103-1105"),
        ("Lurker", None),
        ("Thug", "103-1105"),
    ]
    assert advance(days=7)["need_a_doctor"] == [{"id": lurker.pk, "name": "Lurker"}]


@pytest.mark.parametrize(
    ("route", "good", "bad"),
    [
        ("weapons/", {"damage": "3D-3", "magazine": 6}, {"damage": "1D3"}),
        ("armour/", {"rating": 2, "laser_rating": 5}, {"rating": -1}),
    ],
)
def test_gear_is_made_changed_and_deleted(gm, campaign, route, good, bad):
    body = {"campaign": campaign.pk, "name": "Heirloom"} | good
    assert gm.refusal(route, body | bad).keys() == bad.keys()
    made = gm.post(route, **body)
    assert made.items() >= body.items()
    assert made in gm.rows(route, campaign=campaign.pk)
    assert "name" in gm.refusal(route, body | {"name": "HEIRLOOM"})
    assert gm.patch(f"{route}{made['id']}/", name="Relic") == made | {"name": "Relic"}
    gm.delete(f"{route}{made['id']}/")
    assert gm.send("get", f"{route}{made['id']}/").status_code == 404


def test_a_referees_own_bands_are_kept_and_a_gap_is_refused(gm, campaign):
    graze = {"multiple": 0, "comparison": "at_least", "outcome": "minor", "label": "A graze"}
    worse = {"multiple": 1.5, "comparison": "above", "outcome": "dead"}

    def body(*table):
        rules = {"system": "threshold", "table": table}
        return {"campaign": campaign.pk, "name": "Gritty", "rules": rules}

    assert "rules" in gm.refusal("rule-sets/", body(worse))
    made = gm.post("rule-sets/", **body(graze, worse))
    first, second = gm.get(f"rule-sets/{made['id']}/")["rules"]["table"]
    assert (first["label"], second["multiple"]) == ("A graze", 1.5)
