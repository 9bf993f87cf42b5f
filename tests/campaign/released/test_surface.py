"""A program written against any release must work with this one."""

import json
import re
from pathlib import Path

import pytest
from django.contrib.auth.models import User

from tests.campaign.released.referee import Referee
from tests.campaign.released.surface import NULL_REPLY, REQUIRED, breaks, describe

SURFACES = sorted(Path(__file__).parent.glob("*/pinned/surface.json"))
# What users gained by losing, as the changelog tells them.
WITHDRAWN = re.compile(r"\bkinder\b")
WAS = {"f": [], "f > a": [REQUIRED, "is argument 0"], "f > b": ["takes integer"], "reply": []}


def test_nothing_that_was_released_is_gone_or_changed(db):
    assert SURFACES
    now = describe(Referee(User.objects.create_superuser("owner")))
    for path in SURFACES:
        was = json.loads(path.read_bytes())
        found = [each for each in breaks(was, now) if not WITHDRAWN.search(each)]
        assert not found, "\n".join([f"Since {path.parents[1].name}:", *found])


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"f > c": [], "g": [], "g > a": [REQUIRED]}, []),
        ({"f > a": ["is argument 0"], "f > b": ["takes anything"]}, []),
        ({"f > b": None}, ["f > b is gone"]),
        ({"f > a": [REQUIRED, "is argument 1"]}, ["f > a no longer is argument 0"]),
        ({"f > b": ["takes string"]}, ["f > b no longer takes integer"]),
        ({"f > b": ["takes integer", REQUIRED]}, ["f > b is required"]),
        ({"f > c": [REQUIRED]}, ["f > c is required"]),
        ({"reply": [NULL_REPLY]}, ["reply may be null"]),
    ],
)
def test_only_additions_are_allowed(change, expected):
    now = {path: facts for path, facts in (WAS | change).items() if facts is not None}
    assert [*breaks(WAS, now)] == expected
