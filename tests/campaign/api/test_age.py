import pytest

from campaign.services.record.verify import differences
from campaign.services.setup import campaigns
from rules import ImperialDate


@pytest.mark.parametrize("typed", [34, "34", " 34 years old", "Age 34"])
def test_an_age_is_a_birthday_today(gm, guy, campaign, typed):
    shown = gm.patch(f"characters/{guy.pk}/", born=typed)
    assert (shown["born"], shown["age"]) == (campaign.date.plus(days=-34 * 365).date, 34)


def test_a_date_of_birth_is_kept_until_it_is_cleared(gm, campaign):
    ann = gm.post("characters/", campaign=campaign.pk, name="Ann", upp="777777", born="365-1070")
    assert (ann["born"], ann["age"]) == ("365-1070", 34)
    assert gm.patch(f"characters/{ann['id']}/", name="Anne")["born"] == "365-1070"
    assert gm.patch(f"characters/{ann['id']}/", born=None)["age"] is None


@pytest.mark.parametrize("typed", ["001-1106", "1071", "100-71", "-3", "34.5", "old", "400-1071"])
def test_an_impossible_birth_is_refused(gm, guy, typed):
    assert list(gm.refusal(f"characters/{guy.pk}/", {"born": typed}, "patch")) == ["born"]


def test_someone_born_before_the_calendar_has_an_age_and_no_date(gm, referee):
    dawn = campaigns.create("Dawn", referee, ImperialDate.parse("001-0000"))
    ann = gm.post("characters/", campaign=dawn.pk, name="Ann", upp="777777", born=30)
    assert (ann["born"], ann["age"]) == (None, 30)


@pytest.fixture
def old(gm, guy):
    """Guy, a year short of his first throws."""
    gm.patch(f"characters/{guy.pk}/", born=33)
    return f"characters/{guy.pk}/ageing/"


@pytest.fixture
def due(advance):
    """The ages that are due a minute from now, or after a longer move. Nothing is stored."""

    def ages(**span):
        found = advance(preview=True, **span or {"minutes": 1})["ageing_due"]
        return [age for each in found for age in each["ages"]]

    return ages


def test_throws_fall_due_on_the_birthday_and_lower_full_values(gm, guy, old, advance, state, due):
    assert advance(days=364)["ageing_due"] == []
    assert "no ageing throws due" in gm.refusal(old)["character"][0]
    assert advance(days=1)["ageing_due"] == [{"id": guy.pk, "name": "Guy", "ages": [34]}]
    assert due(days=30) == [34]
    entry = gm.post(old, throws={"str": 9, "dex": 4, "end": 8})
    assert (entry["kind"], entry["date"], state(guy)["upp"]) == ("ageing", "100-1106", "767777")
    assert "DEX throw of 4 misses 7+" in entry["note"]
    assert due() == []
    gm.post(f"entries/{entry['id']}/void/")
    assert (due(), state(guy)["upp"]) == ([34], "777777")
    gm.post(old, skip=True)
    assert (due(), state(guy)["upp"]) == ([], "777777")


def test_each_birthday_of_a_long_move_is_due_by_its_own_row(gm, guy, old, advance, state, due):
    advance(days=33 * 365)
    assert due() == [34, 38, 42, 46, 50, 54, 58, 62, 66]
    for _ in range(4):
        gm.post(old, throws={"str": 8, "dex": 7, "end": 8})
    assert state(guy)["upp"] == "777777"
    for _ in range(4):
        gm.post(old, throws={"str": 8, "dex": 8, "end": 9})
    assert state(guy)["upp"] == "377777"
    gm.post(old, throws=dict.fromkeys(["str", "dex", "end", "int"], 8))
    assert (state(guy)["upp"], due()) == ("155677", [])


def test_missing_throws_are_rolled(gm, old, advance):
    advance(days=365)
    assert gm.post(old, throws={"dex": 12})["note"].count("throw of") == 3


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"throws": {"str": 13}}, "throws"),
        ({"throws": {"int": 7}}, "throws"),
        ({"throws": {"str": 7}, "skip": True}, "skip"),
    ],
)
def test_bad_throws_are_refused(gm, old, advance, body, field):
    advance(days=365)
    assert list(gm.refusal(old, body)) == [field]


def test_birthdays_before_the_age_was_given_are_not_due(gm, guy, advance, due):
    move = advance(days=10 * 365)
    gm.patch(f"characters/{guy.pk}/", born=38)
    assert (due(), due(days=4 * 365)) == ([], [42])
    gm.post(f"entries/{move['id']}/void/")
    assert (due(), due(days=10 * 365)) == ([], [34, 38])


def test_an_edit_keeps_what_is_due_and_undoing_the_move_drops_it(gm, guy, old, advance, due):
    move = advance(days=365)
    gm.patch(f"characters/{guy.pk}/", name="Guido", born="100-1072")
    assert due() == [34]
    gm.post(f"entries/{move['id']}/void/")
    assert due() == []


def test_creatures_and_the_dead_do_not_age(gm, campaign, guy, old, advance):
    gm.post("characters/", campaign=campaign.pk, name="Kian", upp="12/5", born=33)
    gm.post(f"characters/{guy.pk}/treatments/", kind="death")
    assert advance(days=365)["ageing_due"] == []
    assert "dead" in gm.refusal(old)["character"][0]


def test_an_earlier_undo_gives_the_ageing_that_would_have_been(gm, campaign, guy, advance, state):
    route = f"characters/{guy.pk}/"
    gm.patch(route, born=65, upp="777277")
    scar = gm.post(f"{route}lasting/", description="Burns", points={"str": 6})
    advance(days=365)
    entry = gm.post(f"{route}ageing/", throws={"str": 2, "dex": 9, "end": 9, "int": 2})
    assert state(guy)["upp"] == "177177"
    gm.post(f"entries/{scar['id']}/void/")
    assert state(guy)["upp"] == "577177"
    changed = guy.entries.get(kind="changed")
    gm.patch(route, upp="577377")
    gm.post(f"entries/{changed.pk}/void/")
    shown = gm.get(f"entries/{entry['id']}/")
    assert shown["summary"] == "Full characteristics change from 777777 to 577677."
    assert (shown["note"], differences(campaign)) == (entry["note"], [])


def test_an_npcs_age_is_among_its_numbers(gm, phone, guy, thug):
    assert gm.patch(route := f"characters/{thug.pk}/", born=40)["age"] == 40
    assert (phone.get(route)["age"], phone.get(route)["born"]) == (None, None)


def test_a_low_berth_pauses_ageing(gm, guy, old, advance, state, due):
    advance(days=300)
    berth = gm.post(f"characters/{guy.pk}/effects/", effect="Low berth")
    assert advance(days=10 * 365)["ageing_due"] == []
    lift = gm.post(f"entries/{berth['id']}/lift/")
    assert (state(guy)["age"], due(days=64), due(days=65)) == (33, [], [34])
    gm.post(f"entries/{lift['id']}/void/")
    gm.post(f"entries/{berth['id']}/void/")
    assert (state(guy)["age"], due()) == (43, [34, 38, 42])


def test_an_age_given_after_a_low_berth_is_taken_as_typed(gm, guy, advance, due):
    berth = gm.post(f"characters/{guy.pk}/effects/", effect="Low berth")
    advance(days=10 * 365)
    gm.post(f"entries/{berth['id']}/lift/")
    assert gm.patch(f"characters/{guy.pk}/", born=33)["age"] == 33
    assert (due(days=364), due(days=365)) == ([], [34])


def test_a_preview_counts_a_pause_that_ends_within_the_move(gm, guy, old, due):
    gm.post(f"characters/{guy.pk}/effects/", effect="Fast drug")
    assert (due(days=365 + 59), due(days=365 + 60)) == ([], [34])


def test_the_dead_grow_no_older(gm, guy, advance, state):
    gm.patch(f"characters/{guy.pk}/", born="100-1080")
    advance(days=365)
    death = gm.post(f"characters/{guy.pk}/treatments/", kind="death")
    advance(days=3 * 365)
    assert state(guy)["age"] == 26
    gm.post(f"entries/{death['id']}/void/")
    assert state(guy)["age"] == 29
