"""A body past a limit is refused before any work, and briefly, by every route in the schema."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from drf_spectacular.generators import SchemaGenerator

from campaign.services.fight import fights

MANY = 1000
BIG = {
    "list": ["Guy"] * MANY,
    "object": {f"key {n}": "x" for n in range(MANY)},
    "long key": {"k" * 20_000: "x"},
    "long text": "x" * 20_000,
}


def bodies():
    """Each route that takes a body, and the names of its fields."""
    schema = SchemaGenerator().get_schema(public=True)
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            if content := operation.get("requestBody", {}).get("content"):
                name = content["application/json"]["schema"]["$ref"].split("/")[-1]
                yield method, path, schema["components"]["schemas"][name]["properties"]


def test_every_field_of_every_route_refuses_too_much(gm, campaign, guy, ids):
    tried = 0
    for method, template, names in bodies():
        path = re.sub(r"\{id\}", str(ids.get(template.split("/")[3])), template)
        path = re.sub(r"\{\w+\}", str(guy.pk), path)
        base = {"campaign": campaign.pk} if "campaign" in names else {}
        for body in [BIG["object"], BIG["long key"], dict.fromkeys(names, BIG["list"])] + [
            dict.fromkeys(names, BIG[kind]) for kind in ("object", "long key", "long text")
        ]:
            with CaptureQueriesContext(connection) as queries:
                reply = getattr(gm.client, method)(path, body | base)
            tried += 1
            assert reply.status_code == 400, (path, reply.content[:200])
            assert len(reply.content) < 4000 and len(queries) < 20, (path, reply.content[:200])
    assert tried > 150


def test_a_list_is_counted_before_its_items_are_read(gm, campaign, guy):
    many = {"combatants": [guy.pk] * 201}
    said = gm.refusal("fights/", many | {"campaign": campaign.pk})
    assert "no more than 200" in said["combatants"][0]
    route = f"fights/{fights.start(campaign).pk}/"
    said = gm.refusal(f"{route}attacks/", {"targets": [{"target": "Guy", "dice": [1] * MANY}]})
    assert "no more than 200" in said["targets"]["0"]["dice"][0]
    assert len(gm.post(f"{route}combatants/", combatants=[guy.pk] * 200)["combatants"]) == 1
