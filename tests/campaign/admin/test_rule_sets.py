import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.services.people import characters
from campaign.services.setup import campaigns
from rules import Band, Threshold
from rules.systems import saved
from tests.campaign.admin.sheet import Sheet, act, errors, url

DEADLY = Threshold(table=[Band(0, "at_least", "minor"), Band(1.5, "above", "dead", "Gone")])


@pytest.fixture
def deadly(campaign):
    return campaigns.add_rule_set(campaign, "Deadly", DEADLY)


@pytest.fixture
def sheet(desk, deadly):
    return Sheet(desk, url("ruleset_change", deadly.pk))


def test_a_rule_set_is_added_with_its_bands(desk, campaign):
    sheet = Sheet(desk, url("ruleset_add")).add_row("bands", multiple=0, outcome="minor")
    sheet.add_row("bands", multiple="1.5", comparison="above", outcome="dead", label="Gone")
    sheet.send(name="Mine", system="threshold", table="own")
    assert campaign.rule_sets.get(name="Mine").rules == DEADLY


def test_bands_and_options_are_edited(sheet, deadly):
    sheet.set_row("bands", 1, DELETE="on").add_row("bands", multiple=2, outcome="wounded")
    sheet.send(penalties="on")
    deadly.refresh_from_db()
    table = [Band(0, "at_least", "minor"), Band(2, "at_least", "wounded")]
    assert deadly.rules == Threshold(table=table, penalties=True)


@pytest.mark.parametrize(
    ("row", "cells", "reason"),
    [
        (0, {"DELETE": "on"}, "gap"),
        (1, {"multiple": 0}, "contradict"),
        (1, {"outcome": "no_effect"}, "milder"),
        (0, {"outcome": "stunned"}, "needs a number of rounds"),
    ],
)
def test_a_bad_table_is_refused_with_the_reason(sheet, deadly, row, cells, reason):
    assert reason in errors(sheet.set_row("bands", row, **cells).send())["table"]
    assert deadly.rules == DEADLY


def test_a_stale_page_does_not_replace_newer_bands(sheet, deadly):
    deadly.bands.filter(label="Gone").update(multiple=3)
    assert "changed after you opened" in sheet.set_row("bands", 0, label="Ouch").send().text
    assert deadly.bands.last().multiple == 3


def test_own_bands_must_be_given_and_a_name_must_be_free(desk):
    sheet = Sheet(desk, url("ruleset_add"))
    assert set(errors(sheet.send(name="Mine", system="threshold", table="own"))) == {"table"}
    assert set(errors(sheet.send(name="rotation"))) == {"name"}


def test_a_threshold_rule_set_is_copied_with_its_own_bands(desk, campaign):
    strict = campaign.rule_sets.get(name="Threshold, strict")
    act(desk, "ruleset", "copy_with_own_bands", strict).send()
    copy = campaign.rule_sets.get(options__table="own")
    assert copy.rules.bands == strict.rules.bands
    refused = act(desk, "ruleset", "copy_with_own_bands", campaign.rule_set).send()
    assert "has no bands" in errors(refused)["__all__"]


def test_a_rule_set_in_use_stays(desk, campaign, deadly, guy):
    characters.edit(guy, rule_set=deadly)
    for row in (campaign.rule_set, deadly):
        assert "uses" in errors(Sheet(desk, url("ruleset_delete", row.pk)).send())["__all__"]
    characters.edit(guy, rule_set=None)
    Sheet(desk, url("ruleset_delete", deadly.pk)).send()
    assert not campaign.rule_sets.filter(name="Deadly").exists()


def upload(desk, content):
    sheet = Sheet(desk, reverse("admin:import_rule_set"))
    return sheet.send(file=SimpleUploadedFile("mine.json", content.encode()))


def test_a_saved_rule_set_is_imported(desk, campaign):
    upload(desk, saved.dumps("From the notebook", DEADLY))
    assert campaign.rule_sets.get(name="From the notebook").rules == DEADLY


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("name,upp", "not JSON"),
        (" " * 200_000, "at most"),
        (saved.dumps("Gap", DEADLY).replace("0.0", "0.5"), "gap"),
    ],
    ids=["not JSON", "too large", "a gap"],
)
def test_a_bad_file_is_refused_with_the_reason(desk, content, reason):
    assert reason in errors(upload(desk, content))["file"]


def test_options_outlast_a_change_of_system(sheet, desk, deadly):
    sheet.send(system="rotation", overflow=False)
    Sheet(desk, url("ruleset_change", deadly.pk)).send(system="threshold")
    deadly.refresh_from_db()
    assert deadly.rules == DEADLY and deadly.options["overflow"] is False


@pytest.mark.parametrize("model", ["ruleset", "weapon", "armour", "character"])
def test_no_box_drops_what_a_browser_cannot_read(desk, model):
    assert 'type="number"' not in desk.get(url(f"{model}_add"), follow=True).text


def test_a_sum_in_a_number_box_is_refused_and_kept(sheet):
    refused = sheet.set_row("bands", 0, rounds="2+1").send().text
    assert "Type a whole number" in refused and 'value="2+1"' in refused
