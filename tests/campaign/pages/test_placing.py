"""Placing damage by hand, under rules that allow it."""

import pytest

from campaign.pages.fight import choices
from campaign.services.setup import campaigns
from rules import PRESETS
from tests.campaign.pages.conftest import values


@pytest.fixture(autouse=True)
def classic(campaign):
    campaigns.change(campaign, rules=PRESETS["Classic, no first blood"])


def split(**points):
    return {f"place-{stat}": points.get(stat, "") for stat in ("str", "dex", "end")} | {"place": ""}


@pytest.fixture(params=["the hit form", "a phone"])
def place(request, desk, phone, guy, shoot):
    """Sends a split of the dice 1, 2 and 4."""
    if request.param == "a phone":
        page = phone.open(f"/entries/{shoot(guy, '1 2 4').pk}/choose/")
        return lambda **points: phone.send(page, **split(**points))
    typed = {"target": guy.pk, "damage": "3D", "dice": "1 2 4"}
    preview = desk.send(desk.open(f"/campaigns/{guy.campaign_id}/hit/"), **typed)
    return lambda **points: desk.send(preview, **typed, **split(**points))


def test_a_split_is_saved(place, guy):
    place(end="1+2+4")
    assert values(guy) == "770777"


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ({"str": "3", "dex": "3", "end": "1"}, "cannot"),
        ({"str": "9"}, "STR can lose from 0 to 7"),
        ({"str": "x"}, "whole number"),
    ],
)
def test_a_split_out_of_reach_is_refused_and_kept(place, guy, points, cause):
    before, refused = values(guy), place(**points)
    assert cause in refused.text and values(guy) == before
    assert f'name="place-str" value="{points["str"]}"' in refused.html


def test_a_phone_offers_a_few_results_and_a_page_of_them_all(phone, guy, shoot):
    entry = shoot(guy, "1 2 4")
    page = phone.open(guy)
    assert page.html.count('name="after"') == 2 and "More, or by hand" in page.text
    every = phone.open(f"/entries/{entry.pk}/choose/", next=page.path)
    assert all(each["label"] in every.text for each in entry.hit["choices"])
    back = phone.send(every, **split(end=7))
    assert back.path == page.path and "✓ 7 from END" in back.text
    assert "no longer be changed" in phone.open(every.path).text


def test_results_are_in_upp_order_however_the_database_keeps_the_keys(guy, shoot):
    hit = shoot(guy, "1 2 4").detail["hit"] | {"choices": []}
    hit |= {"before": {"dex": 7, "end": 7, "str": 7}, "after": {"dex": 5, "end": 3, "str": 6}}
    (result,) = choices.results(hit)
    assert result.label == "1 from STR, 2 from DEX and 4 from END"
    assert [stat for stat, *_ in result.changes] == ["str", "dex", "end"]
