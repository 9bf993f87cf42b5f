"""What any release saved must open in this one. `make.py` adds a release's folder."""

import gzip
import json
from pathlib import Path
from typing import get_args

import pytest

from campaign.access import Viewer, characters, entries
from campaign.models import Campaign, Kind
from campaign.models.history import read_event
from campaign.services import attacks, clock, imports, voids
from campaign.services.verify import differences
from rules.calendar import YEAR
from rules.recovery.events import AnyEvent, Cure
from tests.campaign.hosting.installation import Installation

HERE = Path(__file__).parent
DATABASES = sorted(HERE.glob("*/sickbay.sqlite3.gz"))
EXPORTS = sorted(HERE.glob("*/*.json"))


def release(path):
    return path.relative_to(HERE).as_posix()


def play_on(campaign, export):
    """`export` is what the release said of this campaign."""
    was, viewer = json.loads(export.read_bytes()), Viewer(campaign.members.get(role="referee").user)
    assert differences(campaign) == []
    assert [
        (each.name, each.upp, str(each.health.current), each.private_notes)
        for each in campaign.characters.order_by("pk")
    ] == [
        (c["name"], c["upp"], c["current"], c.get("private_notes", "")) for c in was["characters"]
    ]
    assert len(characters.show_all(viewer, campaign.characters.all())) == len(was["characters"])
    told = entries.show_all(viewer, entries.loaded(campaign.entries.order_by("number")))
    assert [entry.summary for entry in told] == [entry["summary"] for entry in was["history"]]

    voids.void(campaign.entries.live().filter(kind=Kind.HIT).last())
    first = campaign.characters.order_by("pk").first()
    attacks.attack([attacks.Shot(target=first, damage="1D", dice="2", armour=0)])
    clock.advance(campaign, YEAR)
    first.refresh_from_db()
    assert first.status(None).condition == "fit"
    assert differences(campaign) == []


def play_every_campaign(folder):
    for export in Path(folder).glob("*.json"):
        play_on(
            Campaign.objects.get(name=json.loads(export.read_bytes())["campaign"]["name"]), export
        )
        print(f"Played {export.name}")


def test_each_release_left_both():
    assert DATABASES
    assert {path.parent for path in DATABASES} == {path.parent for path in EXPORTS}


def test_every_kind_of_entry_event_and_cure_is_among_them():
    history = [entry for path in EXPORTS for entry in json.loads(path.read_bytes())["history"]]
    changes = [entry["change"] for entry in history if entry.get("change")]
    assert {entry["kind"] for entry in history} == set(Kind)
    assert {type(read_event(change)) for change in changes} == set(get_args(AnyEvent))
    assert {change["cure"] for change in changes if "cure" in change} == set(Cure)


@pytest.mark.parametrize("export", EXPORTS, ids=release)
def test_an_export_is_imported_and_played(export, referee):
    campaign, _ = imports.add_campaign(export.read_bytes(), referee)
    play_on(campaign, export)


@pytest.mark.parametrize("database", DATABASES, ids=release)
def test_a_database_is_upgraded_and_played(database, tmp_path):
    site = Installation(tmp_path)
    site.database.write_bytes(gzip.decompress(database.read_bytes()))
    site.run("migrate")
    script = f"import {__name__} as tests; tests.play_every_campaign({str(database.parent)!r})"
    assert site.run("shell", "--command", script).count("Played") == len(
        [*database.parent.glob("*.json")]
    )
