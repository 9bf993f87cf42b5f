import re

import pytest

from campaign.models import Character, Kind
from campaign.services.care import by_hand
from campaign.services.people import characters
from rules import Characteristics
from tests.campaign.admin.sheet import Sheet, act, errors, url


@pytest.fixture
def new(desk, campaign):
    return Sheet(desk, f"{url('character_add')}?campaign={campaign.pk}")


@pytest.fixture
def sheet(desk, guy):
    characters.edit(guy, notes="Two\nlines")
    characters.set_skills(guy, {"Blade": 1, "Medical": 2})
    return Sheet(desk, url("character_change", guy.pk))


def fresh(character):
    return Character.objects.get(pk=character.pk)


def skills(character):
    return [str(skill) for skill in fresh(character).skills.all()]


def test_a_character_sent_twice_is_made_once(new, campaign):
    rifle, dagger = (campaign.weapons.get(name=name) for name in ("Rifle", "Dagger"))
    new.set_row("skills", 0, name="Medical", level=3)
    for _ in range(2):
        sent = new.send(name="Ann", upp="7-7-10-7-7-7", weapon=rifle.pk, carried_weapons=dagger.pk)
        assert sent.status_code == 302
    ann = campaign.characters.get()
    assert (ann.upp, skills(ann)) == ("77A777", ["Medical-3"])
    assert set(ann.carried_weapons.all()) == {rifle, dagger}
    assert [entry.kind for entry in ann.entries.all()] == [Kind.CREATED]


def test_a_namesake_is_made_only_after_a_warning(desk, campaign):
    Sheet(desk, url("character_add")).send(name="Zoë", upp="12/5", npc="on")
    warned = Sheet(desk, url("character_add")).send(name="ZOË", upp="12/5", npc="on")
    assert "already a character called ZOË" in errors(warned)["name"]
    assert campaign.characters.count() == 1
    Sheet(desk, warned).send()
    twin = campaign.characters.get(name="ZOË")
    assert Sheet(desk, url("character_change", twin.pk)).send(notes="Twin").status_code == 302


def test_the_referee_is_told_when_a_upp_is_filled_out(desk, new):
    assert "taken as 7" in desk.get(new.send(name="Ann", upp="789").url).text


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"upp": "77I777"}, "upp"),
        ({"upp": "077777"}, "upp"),
        ({"upp": "12/5"}, "upp"),
        ({"upp": ""}, "upp"),
        ({"hidden": "on"}, "hidden"),
        ({"npc": "on"}, "npc"),
    ],
)
def test_bad_input_is_marked_on_its_field_and_nothing_is_saved(sheet, guy, typed, field):
    revision = fresh(guy).campaign.revision
    refused = sheet.send(name="Renamed", **typed)
    assert set(errors(refused)) == {field}
    assert 'value="Renamed"' in refused.text
    assert (fresh(guy).name, fresh(guy).campaign.revision) == ("Guy", revision)


def test_a_refused_new_character_can_be_mended(desk, new, campaign):
    refused = new.set_row("skills", 0, name="Blade").send(name="Spy", upp="777777", hidden="on")
    assert set(errors(refused)) == {"hidden"}
    Sheet(desk, refused).send(npc="on")
    assert skills(campaign.characters.get(hidden=True)) == ["Blade-1"]


def test_a_change_of_upp_is_one_entry(desk, sheet, guy):
    sheet.send(upp="877777")
    sheet.send(upp="877777")
    Sheet(desk, url("character_change", guy.pk)).send()
    assert [entry.kind for entry in guy.entries.all()] == [Kind.CHANGED, Kind.CREATED]
    assert fresh(guy).upp == "877777"


def test_a_stale_page_saves_only_what_was_changed_on_it(sheet, guy):
    characters.edit(guy, Characteristics.parse("999777"), notes="Newer", armour=None)
    characters.set_skills(guy, {"Pilot": 1})
    by_hand.harm(guy, {"str": 2}, reason="A fall")
    assert sheet.send(name="Sir Guy").status_code == 302
    guy = fresh(guy)
    assert (guy.name, guy.upp, guy.notes, guy.armour) == ("Sir Guy", "999777", "Newer", None)
    assert (guy.health.current.strength, skills(guy)) == (7, ["Pilot-1"])


def test_a_stale_page_asks_before_it_replaces_a_newer_edit(desk, sheet, guy):
    characters.edit(guy, notes="Newer")
    characters.set_skills(guy, {"Pilot": 1})
    refused = sheet.set_row("skills", 0, level=4).send(notes="Mine")
    assert "is now “Newer”" in errors(refused)["notes"]
    assert "is now “Pilot-1”" in refused.text
    assert (fresh(guy).notes, skills(guy)) == ("Newer", ["Pilot-1"])
    Sheet(desk, refused).send()
    assert (fresh(guy).notes, skills(guy)) == ("Mine", ["Blade-4", "Medical-2"])


def test_a_stale_page_adds_to_and_takes_from_what_is_carried_now(desk, campaign, thug):
    foil, pike = (campaign.weapons.get(name=name) for name in ("Foil", "Pike"))
    sheet = Sheet(desk, url("character_change", thug.pk))
    thug.carried_weapons.add(foil)
    sheet.send(name="Tough")
    assert thug.carried_weapons.count() == 2
    sheet.send(carried_weapons=pike.pk)
    assert (list(thug.carried_weapons.all()), fresh(thug).weapon) == ([foil, pike], None)


def test_armour_that_is_no_longer_carried_comes_off(sheet, guy):
    sheet.send(carried_armour=[])
    assert (fresh(guy).armour, guy.carried_armour.count()) == (None, 0)


def test_a_level_may_be_typed_in_a_skills_name(new, campaign):
    new.set_row("skills", 0, name="Medical-3").add_row("skills", name="PGMP-12", level=2)
    new.send(name="Ann", upp="777777")
    assert skills(campaign.characters.get()) == ["Medical-3", "PGMP-12-2"]
    assert campaign.characters.get().medical == 3


def test_a_field_can_be_emptied(sheet, guy):
    sheet.send(notes="", armour="", player="", carried_armour=[])
    guy = fresh(guy)
    assert (guy.notes, guy.armour, guy.player, guy.carried_armour.count()) == ("", None, None, 0)


def test_skills_are_changed_added_and_removed(sheet, guy):
    sheet.set_row("skills", 0, DELETE="on").set_row("skills", 1, level=3)
    sheet.add_row("skills", name="Pilot").add_row("skills").send()
    assert skills(guy) == ["Medical-3", "Pilot-1"]


@pytest.mark.parametrize(
    "row",
    [
        {"name": "MEDICAL"},
        {"name": "Medical-3"},
        {"name": "Pilot-1, Medical-3"},
        {"name": "Pilot-3", "level": 2},
        {"name": "Pilot", "level": -1},
        {"level": 2},
    ],
)
def test_a_bad_skill_is_refused(sheet, guy, row):
    assert "Nothing was saved" in sheet.add_row("skills", **row).send().text
    assert skills(guy) == ["Blade-1", "Medical-2"]


def test_the_list_shows_condition_and_keeps_names_as_text(desk, guy, thug):
    by_hand.harm(guy, {"str": 7}, reason="A fall")
    characters.edit(thug, name="<b>Thug</b>")
    page = desk.get(url("character_changelist")).text
    assert "Unconscious" in page and "&lt;b&gt;Thug" in page and "<b>" not in page


def test_copies_are_numbered_made_once_and_unhurt(desk, campaign, thug):
    by_hand.harm(thug, {"str": 2}, reason="A fall")
    sheet = act(desk, "character", "make_copies", thug)
    assert set(errors(sheet.send(count=0))) == {"count"}
    sheet.send(count=2)
    sheet.send(count=2)
    copies = campaign.characters.exclude(pk=thug.pk)
    assert [(each.name, each.health.current.strength) for each in copies] == [
        ("Thug 1", 9),
        ("Thug 2", 9),
    ]


def test_only_a_character_without_a_past_is_deleted(desk, campaign, guy, thug):
    by_hand.harm(thug, {"str": 2}, reason="A fall")
    refused = act(desk, "character", "delete_chosen", guy, thug).send()
    assert "Thug is in the wound history" in errors(refused)["__all__"]
    assert campaign.characters.count() == 2
    Sheet(desk, url("character_delete", guy.pk)).send()
    assert list(campaign.characters.all()) == [thug]


def test_an_age_is_typed_as_a_number_and_shown_as_a_date(desk, sheet, guy, campaign):
    assert "after today" in str(errors(sheet.send(born="001-1200")))
    assert sheet.send(born="34").status_code == 302
    born = campaign.date.plus(days=-34 * 365)
    assert fresh(guy).born == born.minutes
    page = desk.get(url("character_change", guy.pk)).text
    assert f'value="{born.date}"' in page and "Aged 34." in page
    assert Sheet(desk, url("character_change", guy.pk)).send(born="").status_code == 302
    assert fresh(guy).born is None


def test_what_a_character_does_not_use_is_folded_away(pages, referee, campaign, guy):
    def closed(page):
        folds = re.findall(r"<details(?![^>]* open).*?</details>", page.text, re.DOTALL)
        return set(re.findall(r"field field-(\w+)", "".join(folds)))

    client, new = pages(referee), f"{url('character_add')}?campaign={campaign.pk}"
    seldom = {"born", "rule_set", "revealed", "archived", "layer", "carried_weapons"}
    assert seldom <= closed(client.get(new))
    assert "born" not in closed(Sheet(client, new).send(name="Ann", upp="777777", born="old"))
    characters.edit(guy, born=campaign.clock)
    folded = closed(client.get(url("character_change", guy.pk)))
    assert "archived" in folded and "born" not in folded


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("Medical-2, Pilot-1", ["Medical-2", "Pilot-1"]),
        ("Medical-2 Pilot-0", ["Medical-2", "Pilot-0"]),
        ("Medical 2; Pilot,", ["Medical-2", "Pilot-1"]),
        ("Drive (wheel, track)-2, PGMP-12", ["Drive (wheel, track)-2", "PGMP-12-1"]),
    ],
)
def test_one_row_may_hold_several_skills(new, campaign, typed, saved):
    new.set_row("skills", 0, name=typed).add_row("skills", name="Recon")
    new.send(name="Ann", upp="777777")
    assert skills(campaign.characters.get()) == [*saved, "Recon-1"]
