"""What is saved is what was on the screen, whichever form records the hit."""

from random import Random

import pytest

from campaign.models import ATTACKS, Entry, Kind
from campaign.services.care import by_hand, treatments
from campaign.services.fight import fights
from campaign.services.people import characters
from campaign.services.record import voids

ROLLS = ("dice", "throw", "dm", "check")


def record_a_hit(desk, attacker, target, typed, meanwhile):
    typed = typed | {"attacker": attacker.pk, "target": target.pk}
    preview = desk.send(desk.open(f"/campaigns/{target.campaign_id}/hit/"), **typed)
    meanwhile()
    return desk.send(preview, **typed, confirm="")


def fight_screen(desk, attacker, target, typed, meanwhile):
    screen = desk.open(f"/campaigns/{target.campaign_id}/fight/")
    typed = {f"{target.pk}-{k}" if k in ROLLS else k: value for k, value in typed.items()}
    typed |= {"attacker": attacker.pk, "targets": target.pk, "wielded": str(attacker.weapon)}
    meanwhile()
    return desk.send(screen, "attack/", **typed)


@pytest.fixture(params=[record_a_hit, fight_screen])
def send(request, desk, campaign, guy, thug):
    fights.start(campaign, combatants=[guy, thug])
    return lambda typed, meanwhile=lambda: None: request.param(desk, thug, guy, typed, meanwhile)


def saved():
    return Entry.objects.live().filter(kind__in=ATTACKS)


def test_every_typed_roll_is_the_one_saved(send, guy, thug):
    roller = Random(9)
    for _ in range(8):
        dice = [roller.randint(1, 6) for _ in range(4)]
        a, b, c, d = roller.randint(4, 6), roller.randint(4, 6), *roller.sample(range(4), 2)
        throw = roller.choice([f"{a}+{b}", f" {a} + {b} ", str(a + b)])
        dm, worth = roller.choice([(f"+{c}+{d}", c + d), (f"{c + d}−{d}", c), (f"-{d}+{d}", 0)])
        spelt = roller.choice(["", " ", ","]).join(map(str, dice))
        send({"dice": spelt, "throw": throw, "dm": dm})
        entry = saved().get()
        assert (entry.character, entry.actor, entry.weapon) == (guy, thug, thug.weapon)
        assert entry.detail["hit"]["dice"] == dice
        assert (entry.detail["throw"]["throw"], entry.detail["throw"]["dm"]) == (a + b, worth)
        voids.void(entry)


def test_what_cannot_be_read_is_refused_and_never_rolled_afresh(send):
    for typo in ("6+", "1e1", "9" * 99, "6 6", "1.5"):
        assert "Type a whole number" in send({"dm": typo}).text
    # A 2D field takes its two dice with any key of a number pad between them, so 1.5 is no typo.
    for typo in ("6+", "1e1", "9" * 99, "6 7", "7.5", "9-2", "1 2 3"):
        for field in ("throw", "check"):
            assert "Type the total" in send({field: typo}).text
    assert "4D needs 4 dice" in send({"dice": "2 4 3"}).text
    assert not saved()


def test_a_weapon_changed_meanwhile_is_not_used_unseen(send, campaign, thug):
    carbine = campaign.weapons.get(name="Carbine")
    assert "Carbine" in send({}, lambda: characters.edit(thug, weapon=carbine)).text
    assert not saved()


@pytest.mark.parametrize("who", ["guy", "thug"])
def test_nobody_stands_in_for_someone_who_died_meanwhile(send, request, who):
    dying = request.getfixturevalue(who)
    assert "is dead" in send({}, lambda: treatments.treat(dying, Kind.DEATH)).text
    assert not saved()


def test_no_page_has_a_box_that_a_browser_would_send_as_empty(desk, campaign, guy):
    by_hand.harm(guy, {"str": 1}, "A fall")
    pages = [f"/characters/{guy.pk}/care/{how}/" for how in ("harm", "lasting", "hospital")]
    pages += [f"/campaigns/{campaign.pk}/{page}/" for page in ("hit", "fight")]
    before = [desk.open(page) for page in pages]
    fights.start(campaign)
    for page in [*before, desk.open(pages[-1])]:
        assert 'inputmode="numeric"' in page.html and 'type="number"' not in page.html
