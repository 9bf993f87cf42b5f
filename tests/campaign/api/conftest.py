import pytest

from campaign.services.fight import proposals
from campaign.services.record import nights
from tests.campaign.services.play import everything


class Caller:
    """Each call gives the reply's JSON, and fails unless the reply is of the kind expected."""

    def __init__(self, client):
        self.client = client

    def send(self, method, route, body=None, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return getattr(self.client, method)(f"/api/v1/{route}", body, headers=headers)

    def call(self, method, route, body, key=None):
        reply = self.send(method, route, body, key)
        assert reply.status_code < 300, reply.content
        return reply.json() if reply.content else None

    def get(self, route, **query):
        return self.call("get", route, query)

    def rows(self, route, **query):
        return self.get(route, **query)["results"]

    def post(self, route, key=None, **body):
        return self.call("post", route, body, key)

    def patch(self, route, **body):
        return self.call("patch", route, body)

    def delete(self, route):
        return self.call("delete", route, None)

    def refusal(self, route, body=None, method="post", status=400):
        before = everything()
        reply = self.send(method, route, body)
        assert reply.status_code == status, reply.content
        assert everything() == before
        return reply.json()


@pytest.fixture
def gm(api, referee):
    return Caller(api(referee))


@pytest.fixture
def phone(api, player):
    """Guy's player."""
    return Caller(api(player))


@pytest.fixture
def shoot(gm):
    """`shoot(guy, 3, 2, 1)` records those dice, with no armour unless it is given."""

    def shoot(target, *dice, **more):
        shot = {"damage": len(dice), "dice": dice, "armour": 0} | more
        return gm.post(f"characters/{target.pk}/hits/", **shot)

    return shoot


@pytest.fixture
def ids(gm, campaign, guy, thug, lurker, shoot):
    """A real id for each kind of route."""
    hit, fight = shoot(guy, 2, 4, 3, 4, armour=3, attacker=thug.pk), campaign.open_fight()
    trap = gm.post("encounters/", campaign=campaign.pk, name="Trap", foes=[{"count": 2}])
    return {
        "armour": guy.armour_id,
        "campaigns": campaign.pk,
        "characters": guy.pk,
        "effects": campaign.effects.get(name="Flu").pk,
        "encounters": trap["id"],
        "entries": hit["id"],
        "fights": fight.pk,
        "nights": nights.start(campaign, "First night").pk,
        "proposals": proposals.propose(fight, guy, thug, throw=9, dice="3").pk,
        "rule-sets": campaign.rule_set_id,
        "weapons": thug.weapon_id,
    }


@pytest.fixture
def state(gm):
    return lambda character, **query: gm.get(f"characters/{character.pk}/", **query)


@pytest.fixture
def advance(gm, campaign):
    return lambda **span: gm.post(f"campaigns/{campaign.pk}/advance/", **span)


@pytest.fixture
def physical(state):
    """The current STR, DEX and END."""
    return lambda *who, **query: tuple(
        state(*who, **query)["current"][stat] for stat in ("str", "dex", "end")
    )
