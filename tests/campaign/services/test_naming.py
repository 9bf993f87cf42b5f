"""The names of those who are made for a fight."""

import pytest

from campaign.services.fight import encounters, extras, fights
from campaign.services.people import characters
from tests.campaign.conftest import AVERAGE
from tests.campaign.services.play import fresh
from tests.campaign.services.test_encounters import prepare


@pytest.fixture
def fight(campaign):
    return fights.start(campaign)


@pytest.fixture
def add(fight):
    return lambda count, name="Guard", **more: extras.add(fight, count, name, upp=AVERAGE, **more)


def names(made):
    return [fresh(each).name for each in made]


@pytest.mark.parametrize("name", ["Boss Varr", "Agent 47"])
@pytest.mark.parametrize("hidden", [False, True])
def test_a_lone_npc_is_called_what_was_typed(fight, add, name, hidden):
    made = add(1, name, hidden=hidden)
    characters.unhide(fight)
    assert names(made) == [name]


def test_a_typed_number_outlasts_coming_out_of_hiding(fight, add):
    agents = add(1, "Agent 47", hidden=True) + add(1, "Agent 86", hidden=True)
    characters.unhide(fight, agents[0])
    assert names(agents) == ["Agent 47", "Agent 86"]


def test_a_hidden_copy_made_in_the_admin_gives_no_hint_of_the_others(lurker):
    third = characters.copy(lurker, 3)[2]
    characters.edit(third, hidden=False)
    assert names([third]) == ["Lurker"]


def test_those_who_join_a_lone_npc_are_numbered_after_it(add):
    assert names(add(1) + add(1) + add(2, "guard")) == ["Guard", "Guard 2", "guard 3", "guard 4"]


def test_a_lone_copy_gives_no_hint_of_its_hidden_template(fight, lurker):
    made = extras.add(fight, template=lurker, unlike_template={"hidden": False})
    assert names([*made, lurker]) == ["Lurker", "Lurker"]


@pytest.mark.parametrize("unseen", [0, 1, 2, 5])
@pytest.mark.parametrize(
    ("counts", "seen"),
    [([2], ["Guard 1", "Guard 2"]), ([1, 2], ["Guard", "Guard 2", "Guard 3"])],
)
def test_the_names_that_players_see_are_the_same_whoever_is_hidden(add, unseen, counts, seen):
    hidden = add(unseen, hidden=True) if unseen else []
    assert names(each for count in counts for each in add(count)) == seen
    assert names(hidden) == [f"Guard {len(seen) + n + 1}" for n in range(unseen)]


def test_whoever_comes_out_of_hiding_takes_the_next_number(fight, add):
    add(2)
    hidden = add(3, hidden=True)
    characters.unhide(fight, hidden[2])
    assert names(hidden) == ["Guard 4", "Guard 5", "Guard 3"]
    characters.edit(hidden[1], hidden=False)
    assert names(hidden) == ["Guard 5", "Guard 4", "Guard 3"]


def test_the_referee_is_told_of_new_numbers(pages, referee, fight, add):
    add(2, hidden=True)
    sent = {"count": 2, "name": "Guard"}
    page = pages(referee).post(f"/fights/{fight.pk}/who-fights/", sent, follow=True).text
    assert "Guard 1 is now Guard 3 and Guard 2 is now Guard 4" in page


def test_the_first_to_be_seen_is_a_lone_npc_unless_all_come_out_together(fight, add):
    wolves, guards = add(2, "Wolf", hidden=True), add(2, hidden=True)
    characters.unhide(fight, guards[1])
    characters.unhide(fight)
    assert names(wolves + guards) == ["Wolf 1", "Wolf 2", "Guard 2", "Guard"]


def test_someone_who_hides_again_comes_back_with_their_own_name(fight, add):
    guards = add(3)
    characters.edit(guards[1], hidden=True)
    characters.unhide(fight)
    assert names(guards) == ["Guard 1", "Guard 2", "Guard 3"]


@pytest.mark.parametrize("taken_out", [False, True])
def test_a_number_is_used_once_in_a_fight(fight, add, taken_out):
    third = add(3, "Thug")[2]
    fights.leave(fight, third) if taken_out else characters.edit(third, archived=True)
    assert names(add(1, "Thug")) == ["Thug 4"]
    fights.end(fight)
    assert names(extras.add(fights.start(fight.campaign), 2, upp=AVERAGE)) == ["Thug 1", "Thug 2"]


def test_someone_brought_back_takes_no_name_that_is_in_play(fight, add):
    old = add(3)
    fights.end(fight)
    extras.add(fights.start(fight.campaign), 2, "Guard", upp=AVERAGE)
    for each in reversed(old):
        characters.edit(each, archived=False)
    assert names(old) == ["Guard 5", "Guard 4", "Guard 3"]


@pytest.mark.parametrize(
    ("groups", "called"),
    [
        ([(1, False), (1, False)], ["Thug 1", "Thug 2"]),
        ([(2, True), (1, False)], ["Thug 2", "Thug 3", "Thug"]),
        ([(1, True), (2, False), (1, True)], ["Thug 3", "Thug 1", "Thug 2", "Thug 4"]),
    ],
)
def test_an_encounter_names_its_foes_as_its_forecast_did(campaign, groups, called):
    encounter = prepare(campaign, *({"count": n, "hidden": hidden} for n, hidden in groups))
    assert [str(each) for each in encounters.start(encounter).combatants.all()] == called
    assert [each.character.name for each in encounter.recruits()] == called
