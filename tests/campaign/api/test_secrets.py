import json

import pytest


@pytest.fixture
def told(gm, campaign, guy, thug, lurker, shoot):
    """All that someone can read after the lurker has shot Guy, and Guy has shot both NPCs."""
    shoot(guy, 1, attacker=lurker.pk, weapon="Laser rifle", note="Lurker, on the roof", throw=9)
    shoot(lurker, 1, attacker=guy.pk)
    shoot(thug, 5, attacker=guy.pk, description="Bribed and bleeding")
    fight = campaign.open_fight().pk
    routes = [
        "characters/",
        *(f"campaigns/{campaign.pk}/{part}/" for part in ("history", "sickbay")),
        *(f"characters/{each.pk}/{part}" for each in (guy, thug) for part in ("", "history/")),
        *(f"fights/{fight}/{part}" for part in ("", "history/", "report/")),
    ]
    return lambda caller: json.dumps([caller.get(route) for route in routes])


def test_a_player_is_told_no_secret_that_the_referee_is(gm, phone, told):
    secrets = ["Lurker", "Laser rifle", "9B8654", '"dex": 11', "Bribed", "attack throw", "5 STR"]
    to_referee, to_player = told(gm), told(phone)
    assert [secret for secret in secrets if secret in to_referee] == secrets
    assert [secret for secret in secrets if secret in to_player] == []
    assert "an unseen attacker" in to_player


def test_counts_and_searches_leave_the_hidden_out(gm, phone, campaign, told):
    assert (gm.get("characters/")["count"], phone.get("characters/")["count"]) == (3, 2)
    for word in ("lurker", "laser", "bleeding"):
        route = f"campaigns/{campaign.pk}/history/"
        assert gm.rows(route, q=word)
        assert not phone.rows(route, q=word)


def test_an_npc_is_a_word_until_it_is_revealed(gm, phone, thug, told):
    route = f"characters/{thug.pk}/"
    assert phone.get(route)["condition"] == "hurt"
    assert "current" not in phone.get(route)
    gm.patch(route, revealed=True)
    assert phone.get(route)["current"]["str"] == 4
    assert "private_notes" not in phone.get(route)


def test_a_hidden_npc_is_refused_as_one_that_does_not_exist(phone, guy, lurker):
    def refusal(pk):
        return phone.refusal(f"characters/{pk}/", method="get", status=404)

    assert refusal(lurker.pk) == refusal(lurker.pk + 100)


def test_a_players_own_writes_tell_nothing_of_an_unseen_attacker(gm, phone, guy, thug, lurker):
    gm.patch(f"weapons/{thug.weapon_id}/", magazine=4)
    gm.patch(route := f"characters/{guy.pk}/", weapon=thug.weapon_id)
    tied = gm.post(f"{route}hits/", attacker=lurker.pk, dice="24414", throw=9, note="From a vent")
    replies = [
        phone.post(f"entries/{tied['id']}/choose/", stopped=tied["choices"][-1]["stopped"]),
        phone.post(f"{route}reload/"),
        phone.patch(route, notes="Ouch"),
    ]
    assert replies[0]["actor"] == {"id": None, "name": "an unseen attacker"}
    assert [word for word in ("Lurker", "Laser", "vent") if word in str(replies)] == []
    assert {entry["number"] for entry in phone.rows(f"{route}history/")} == {None}
    assert replies[2]["carried_armour"] == [guy.armour_id]
    assert "carried_weapons" not in phone.get(f"characters/{thug.pk}/")


def test_a_player_lists_only_the_gear_that_the_pages_show(gm, phone, guy, thug, lurker):
    def names(caller, route):
        return [each["name"] for each in caller.rows(route)]

    gm.patch(f"characters/{lurker.pk}/", armour="Reflec", revealed=True)
    assert (names(phone, "weapons/"), names(phone, "armour/")) == ([], ["Flak vest"])
    phone.refusal(f"weapons/{lurker.weapon_id}/", method="get", status=404)
    gm.patch(f"characters/{thug.pk}/", revealed=True)
    assert names(phone, "weapons/") == ["Gauss rifle"]
    assert "Laser rifle" in names(gm, "weapons/")


def test_a_players_recap_keeps_the_secrets(gm, phone, campaign, guy, thug, lurker, shoot, advance):
    night = gm.post("nights/", campaign=campaign.pk, title="Tonight")["id"]
    shoot(lurker, 1)
    gm.patch(f"fights/{campaign.open_fight().pk}/", title="Backstage")
    advance(minutes=1)
    shoot(guy, 1, attacker=lurker.pk)
    shoot(thug, 5, attacker=guy.pk)
    gm.post(f"characters/{thug.pk}/lasting/", description="Lame")
    gm.post(f"characters/{thug.pk}/harm/", points={"str": 9, "dex": 2}, reason="Poisoned")
    gm.post(f"characters/{lurker.pk}/treatments/", kind="death")
    advance(days=1)
    route = f"nights/{night}/recap/"
    secrets = ["Backstage", "Lurker", "Deaths", "Lame", "Poisoned", "9 STR", "DEX", "Thug: Got"]
    to_referee, to_player = gm.get(route)["markdown"], phone.get(route)["markdown"]
    assert [secret for secret in secrets if secret in to_referee] == secrets
    assert [secret for secret in secrets if secret in to_player] == []
    assert "hit by an unseen attacker" in to_player and "Thug: 1 wound (hit by Guy)." in to_player
    assert gm.get(route, **{"for": "players"})["markdown"] == to_player


def test_a_recap_gives_a_secret_effects_losses_and_not_its_cause(gm, phone, campaign, guy, advance):
    night = gm.post("nights/", campaign=campaign.pk, title="Tonight")["id"]
    gm.post(f"characters/{guy.pk}/effects/", effect="Thin air", dice=[1], secret=True)
    advance(minutes=1)
    to_referee, to_player = (each.get(f"nights/{night}/recap/")["markdown"] for each in (gm, phone))
    assert "Guy: 1 wound, costing" in to_player and "Thin air" not in to_player
    began = "## Hazards and drugs\n\n- Guy: Thin air (secret) began on 100-1105.\n\n"
    for secret in (began, "; Thin air (secret)", " (Thin air)"):
        assert secret in to_referee
        to_referee = to_referee.replace(secret, "")
    assert to_referee == to_player


def test_an_age_gives_away_no_secret_pause(gm, phone, guy, advance):
    def ages():
        return [each.get(route)["age"] for each in (gm, phone)]

    gm.patch(route := f"characters/{guy.pk}/", born=20)
    secret = gm.post(f"{route}effects/", effect="Low berth", secret=True)
    advance(days=3 * 365)
    assert ages() == [20, 23]
    known = gm.post(f"{route}effects/", effect="Low berth")
    advance(days=2 * 365)
    assert ages() == [20, 23]
    gm.post(f"entries/{known['id']}/lift/")
    advance(days=365)
    gm.post(f"entries/{secret['id']}/lift/")
    advance(days=365)
    assert ages() == [21, 25]
    gm.patch(route, born=30)
    assert ages() == [30, 30]
