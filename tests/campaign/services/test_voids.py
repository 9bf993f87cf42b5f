import pytest

from campaign.models import Kind
from campaign.services import campaigns, care, characters, clock, voids
from rules import Characteristics, Threshold
from rules.calendar import DAY, HOUR
from tests.campaign.services.play import fresh, harm, held, hit, refused, state, story


def test_a_void_undoes_overflow_into_int_and_stays_in_the_history(guy):
    hit(guy, [1, 1, 5])
    was = fresh(guy).health
    mistake = hit(guy, [6, 1, 6, 1])
    assert state(guy) == ("050277", "seriously_wounded")
    void = voids.void(mistake, "Wrong target")
    assert fresh(guy).health == was
    assert (fresh(mistake).voided, void.cause, void.note) == (True, mistake, "Wrong target")


def test_voiding_an_old_partly_healed_hit_leaves_other_wounds_as_they_were(campaign, guy):
    old, same_fight = hit(guy, [2, 4]), hit(guy, [4])
    clock.advance(campaign, DAY)
    later = hit(guy, [3, 6])
    clock.advance(campaign, 5)
    others = fresh(guy).health.wounds[1:]
    voids.void(old)
    assert fresh(guy).health.wounds == others
    assert held(guy) == {
        same_fight.number: {"str": 3},
        later.number: {"str": 3, "dex": 5, "end": 1},
    }
    assert state(guy) == ("126777", "hurt")


def test_the_healing_of_a_voided_hit_goes_with_it_and_so_does_the_waking(campaign, guy):
    mistake = hit(guy, [6, 1, 6, 6])
    care.treat(guy, "hospital", days=5)
    clock.advance(campaign, 30 * DAY)
    voids.void(mistake)
    assert not guy.entries.live().filter(kind=Kind.RECOVERY).exists()
    assert state(guy) == ("777777", "fit")


def test_a_voided_hit_no_longer_kills_or_cancels_treatment(campaign, guy):
    hit(guy, [4])
    care.treat(guy, "first_aid")
    campaigns.change(campaign, rules=Threshold())
    mistake = hit(guy, [6, 6, 6, 6])
    assert state(guy)[1] == "dead"
    voids.void(mistake)
    clock.advance(campaign, 30)
    assert state(guy) == ("777777", "fit")


def test_a_serious_case_that_a_void_makes_minor_heals_at_the_next_move(campaign, guy):
    harm(guy, str=7)
    mistake = harm(guy, dex=7)
    clock.advance(campaign, 7 * DAY)
    voids.void(mistake)
    assert state(guy) == ("177777", "hurt")
    clock.advance(campaign, 1)
    assert state(guy) == ("777777", "fit")


@pytest.mark.parametrize("days", [1, 30], ids=["running", "finished"])
def test_a_voided_hospital_stay_heals_nothing_not_even_int(campaign, guy, days):
    harm(guy, str=7, dex=7, int=2)
    stay = care.treat(guy, "hospital", days=10)
    clock.advance(campaign, days * DAY)
    voids.void(stay)
    clock.advance(campaign, 30 * DAY)
    assert state(guy) == ("117577", "seriously_wounded")


def test_voided_first_aid_leaves_the_wound_to_rest(campaign, guy):
    harm(guy, str=4)
    aid = care.treat(guy, "first_aid")
    clock.advance(campaign, HOUR)
    voids.void(aid)
    assert state(guy) == ("577777", "hurt")
    clock.advance(campaign, 7 * DAY)
    assert story(guy)[-1][0] == "103-1105"


def test_a_voided_revival_leaves_them_dying_whatever_followed(campaign, guy):
    harm(guy, str=7, dex=7, end=7)
    revival = care.treat(guy, "revive")
    care.treat(guy, "hospital", days=5)
    clock.advance(campaign, 30 * DAY)
    voids.void(revival)
    assert state(guy) == ("000777", "dying")


def test_a_death_can_be_voided(guy):
    voids.void(care.treat(guy, "death"))
    assert state(guy) == ("777777", "fit")


def test_a_lasting_injury_and_its_lifting_go_with_their_hit(guy):
    mistake = hit(guy, [4])
    injury = care.scar(guy, "Stiff arm", points={"str": 1}, penalty=-1, wound=mistake.number)
    care.lift(injury, "A prosthetic")
    voids.void(mistake)
    assert (story(guy), state(guy)) == ([], ("777777", "fit"))


def test_voiding_one_change_of_upp_keeps_the_next(guy):
    first = characters.change_upp(guy, Characteristics.parse("877777"), "Training")
    characters.change_upp(guy, Characteristics.parse("867777"), "Age")
    voids.void(first)
    assert (fresh(guy).upp, fresh(guy).strength) == ("767777", 7)


def test_what_cannot_be_voided(guy):
    entry = hit(guy, [4])
    stale = fresh(entry)
    void = voids.void(entry)
    for unwanted, message in (
        (stale, "already been undone"),
        (void, "An undo cannot be undone"),
        (guy.entries.get(kind=Kind.CREATED), "first entry cannot be undone"),
    ):
        with refused(f"entry: .*{message}"):
            voids.void(unwanted)
