"""The printed rules and armour types, against answers from a slow, literal reading of them."""

import pytest

from tests.rules import cases
from tests.rules.test_api import post


@pytest.mark.parametrize("route", ["resolve", "odds"])
def test_every_case_holds_over_http(route):
    for case in cases.load(f"{route}-more"):
        reply = post(route, case["request"]).json()
        assert cases.only(reply, case["expect"]) == case["expect"], case["request"]
        assert reply.get("outcomes") == case["expect"].get("outcomes")


def test_cepheus_takes_the_kindest_of_all_splits():
    for case in cases.load("cepheus"):
        reply = post("resolve" if "dice" in case["request"] else "odds", case["request"]).json()
        assert cases.only(reply, case["expect"]) == case["expect"], case["request"]
        assert reply.get("outcomes") == case["expect"].get("outcomes")
