import re
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import reverse

from campaign.admin import site
from campaign.services.people import characters
from tests.campaign.admin.sheet import url
from tests.campaign.conftest import AVERAGE

LISTS = [f"admin:{m._meta.app_label}_{m._meta.model_name}_changelist" for m in site._registry]


def test_every_list_refuses_a_strange_address_in_words(pages, owner, guy):
    desk = pages(owner)
    for page in map(reverse, LISTS):
        for search in ("a " * 1_200, "a" * 50_001):
            assert "A search is at most 20 words" in desk.get(page, {"q": search}).text
        assert desk.get(page, {"q": "a\0"}).status_code == 200
        for lookup in ({"name": "a\0"}, {"kind__exact": "a\0"}):
            assert desk.get(page, lookup).status_code == 404
        assert desk.get(page, {"name__regex": "("}).status_code == 400


def test_every_filter_on_a_list_works(pages, owner, guy):
    desk = pages(owner)
    for page in map(reverse, LISTS):
        listing = desk.get(page).context["cl"]
        for each in listing.filter_specs:
            *_, last = each.choices(listing)
            assert desk.get(page + last["query_string"]).status_code == 200


def test_a_picker_finds_nothing_for_a_long_search(desk, campaign):
    picker = {"app_label": "campaign", "model_name": "character", "field_name": "weapon"}
    found = desk.get(reverse("admin:autocomplete"), picker | {"term": "a " * 1_200})
    assert found.json()["results"] == []


@pytest.mark.parametrize(
    ("asked", "found"),
    [({}, "al Émile Fay ZOË"), ({"o": "-1"}, "ZOË Fay Émile al"), ({"q": "zoë"}, "ZOË")],
)
def test_a_list_sorts_and_searches_in_any_alphabet(desk, campaign, asked, found):
    for name in ("ZOË", "Émile", "al", "Fay"):
        characters.create(campaign, name, AVERAGE)
    rows = desk.get(url("character_changelist"), asked).context["cl"].result_list
    assert [row.name for row in rows] == found.split()


def test_every_form_that_writes_can_be_told_from_its_repeat():
    pages = (Path(settings.PACKAGE).parent / "templates/admin").rglob("*.html")
    starts = [
        s for p in pages for s in re.findall(r'method="post"[^>]*>\s*.*', p.read_text("utf-8"))
    ]
    assert starts and all("post_fields" in start for start in starts)
