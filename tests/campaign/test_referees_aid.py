"""The referee's aid, against a live site."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random

import pytest
from ipywidgets.embed import dependency_state
from rest_framework.authtoken.models import Token
from rest_framework.pagination import CursorPagination, PageNumberPagination

from campaign.models import Kind
from campaign.services.fight import attacks, fights
from campaign.services.people import characters
from campaign.services.record import voids
from campaign.services.setup import campaigns
from rules import BadInput, Cepheus, Characteristics, Classic, Creature, Rotation, Threshold
from rules.forecast import Combatant, forecast
from rules.widgets import RefereesAid
from rules.widgets.aid.site import Site
from tests.rules.widgets.reader import (
    buttons,
    click,
    control,
    fill,
    labelled,
    markup,
    press,
    shown,
    to_result,
)

DICE = "Dice, as typed"
RECORD = "Record this hit"


@pytest.fixture
def connect(live_server, referee, campaign):
    def connected(task="Record a hit", user=referee):
        aid = RefereesAid(live_server.url)
        aid.task.value = task
        fill(aid, "Token", Token.objects.get_or_create(user=user)[0].key)
        return aid

    return connected


@pytest.fixture
def aimed(connect, guy, thug):
    """The thug's gauss rifle rolls 2 4 3 4 at Guy, who takes it on DEX."""
    aid = connect()
    fill(aid, "Attacker", "Thug (9B8654)")
    fill(aid, "Dice, as typed", "2 4 3 4")
    press(aid, "Result »")
    press(aid, "Lose 4 from DEX: hurt")
    press(aid, "Result »")
    return aid


def hit(target, damage, dice, **shot):
    return attacks.attack([attacks.Shot(target=target, damage=damage, dice=dice, **shot)])[0]


def hits(campaign):
    return campaign.entries.filter(kind=Kind.HIT)


def now(character):
    character.refresh_from_db()
    return str(character.health.current)


def test_with_no_site_it_says_how_to_start_one():
    # Bound and not listening, so that the port is ours and refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        aid = RefereesAid(f"127.0.0.1:{closed.getsockname()[1]}")
        assert "sickbay start" in shown(aid)
        press(aid, "Connect")
    assert "Nothing answers at http://127.0.0.1:" in shown(aid)
    assert "sickbay start" in shown(aid)


@pytest.mark.parametrize("address", ["", "my site", "ftp://127.0.0.1", "http://"])
def test_a_bad_address_gets_a_message(address):
    aid = RefereesAid(address)
    press(aid, "Connect")
    assert "Site: Its address is like" in shown(aid)


def test_another_server_is_not_given_the_token():
    heard = []

    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.headers["Authorization"])
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Other) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        aid = RefereesAid(f"http://127.0.0.1:{server.server_port}")
        fill(aid, "Token", "abc123")
    assert "is no Sickbay" in shown(aid)
    assert heard == [None]


def test_a_missing_or_wrong_token_says_where_to_make_one(live_server):
    aid = RefereesAid(f"{live_server.url}/any/page/")
    press(aid, "Connect")
    assert f"Token: Paste yours. You can make one at {live_server.url}/account/" in shown(aid)
    fill(aid, "Token", "“abc”")
    assert "Token: That is not a token." in shown(aid)
    fill(aid, "Token", "abc123")
    assert "Token: The site does not know that one." in shown(aid)


def test_no_control_keeps_the_token(connect, referee, guy):
    aid = connect()
    press(aid, "Connect")
    assert "Guy is fit" in shown(aid)
    assert Token.objects.get(user=referee).key not in f"{dependency_state(aid)} {aid!r}"


def test_it_says_when_there_is_nothing_to_show(connect, outsider):
    assert "account is in none" in shown(connect(user=outsider))
    assert "nobody to hit" in shown(connect())
    assert "no such hits" in shown(connect("Replay a hit"))
    assert "no fight yet" in shown(connect("What if?"))


def test_the_odds_are_for_the_character_as_they_are_now(connect, guy):
    hit(guy, "1D", [1], armour=0)
    aid = connect()
    fill(aid, "Weapon", "Rifle (3D)")
    assert "Guy is hurt: STR 6/7, DEX 7/7, END 7/7, INT 7/7. Armour: Flak vest." in shown(aid)
    assert "No effect" in shown(aid)
    fill(aid, "Armour rating", "0")
    assert "Unconscious 16.7% 1/6" in shown(aid)


def test_what_was_stepped_through_is_recorded_once(aimed, campaign, guy, thug):
    assert not hits(campaign)
    record = control(aimed, "Record this hit")
    record.click()
    record.click()
    (entry,) = hits(campaign)
    assert (entry.actor, entry.weapon_name) == (thug, "Gauss rifle")
    assert (now(guy), entry.detail["armour"]) == ("737777", "Flak vest")
    assert "Recorded for Guy. Hurt: loses 4 from DEX." in shown(aimed)
    assert "DEX 3/7" in shown(aimed)
    assert "Record this hit" not in buttons(aimed)

    press(aimed, "Undo it")
    assert now(guy) == "777777"
    assert "Guy is fit" in shown(aimed)


def test_a_target_who_has_changed_is_shown_again(aimed, campaign, guy):
    hit(guy, "1D", [2], armour=0)
    press(aimed, "Record this hit")
    assert "Something changed on the site" in shown(aimed)
    assert "STR 5/7" in shown(aimed)
    assert hits(campaign).count() == 1


@pytest.fixture
def record_unanswered(monkeypatch):
    """Presses Record, and loses the reply or, if it is not to arrive, the request."""
    post = Site.post

    def record(aid, arrives=True, label=RECORD):
        def unanswered(site, path, *request):
            if path.endswith("/aim/"):
                return post(site, path, *request)
            if arrives:
                post(site, path, *request)
            raise BadInput("site", "Nothing answers.")

        with monkeypatch.context() as patch:
            patch.setattr(Site, "post", unanswered)
            press(aid, label)

    return record


@pytest.mark.parametrize("arrives", [True, False])
def test_trying_again_after_a_lost_reply_wounds_once(aimed, campaign, record_unanswered, arrives):
    record_unanswered(aimed, arrives)
    assert "may have arrived" in shown(aimed)
    press(aimed, RECORD)
    assert "Recorded for Guy. Hurt: loses 4 from DEX." in shown(aimed)
    assert ("The first try had arrived." in shown(aimed)) is arrives
    assert hits(campaign).count() == 1


def test_another_hit_after_a_lost_reply_is_not_taken_for_the_first(aimed, guy, record_unanswered):
    record_unanswered(aimed)
    fill(aimed, DICE, "2 1 1 1")
    press(aimed, RECORD)
    assert "The first try had arrived. Recorded for Guy. Hurt: loses 4 from DEX." in shown(aimed)
    assert "This second one is not recorded yet." in shown(aimed)
    press(to_result(aimed), RECORD)
    assert now(guy) == "537777"


def test_a_hit_that_never_arrived_is_not_sent_behind_its_correction(aimed, guy, record_unanswered):
    record_unanswered(aimed, arrives=False)
    fill(aimed, DICE, "2 1 1 1")
    press(aimed, RECORD)
    assert now(guy) == "577777"


@pytest.mark.parametrize(
    ("label", "typed", "message"),
    [
        (DICE, "6 5 44", "4D needs 4 dice, not 3."),
        (DICE, "6 1 1 1", "4D rolls 6, 1, 1 and 1."),
        ("Damage", "2D", "2D needs 2 dice, not 4."),
        ("Armour rating", "0", "nothing was done"),
    ],
)
def test_a_click_just_behind_an_edit_records_nothing(aimed, campaign, label, typed, message):
    record = control(aimed, RECORD)
    fill(aimed, label, typed)
    click(record)
    assert message in shown(aimed)
    assert not hits(campaign)


def test_a_target_who_dies_stays_the_target(connect, campaign, guy):
    rules = campaigns.rule_set_for(campaign, Threshold())
    rebel = characters.create(campaign, "Rebel", Characteristics.parse("555555"), rule_set=rules)
    aid = connect()
    for label, value in [("Target", "Rebel (555555)"), ("Damage", "3D"), (DICE, "6 6 6")]:
        fill(aid, label, value)
    press(to_result(aid), RECORD)
    assert "Target: Rebel (555555) is out of play. Choose another." in shown(aid)
    for task in ("Replay a hit", "Record a hit"):
        aid.task.value = task
    press(aid, "Undo it")
    fill(aid, DICE, "1 1 1")
    press(to_result(aid), RECORD)
    assert [entry.character for entry in hits(campaign)] == [rebel, rebel]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_typed_picked_and_clicked_the_record_is_what_was_shown(
    connect, campaign, guy, thug, record_unanswered, monkeypatch, seed
):
    # The chart is slow, and has no part in this.
    monkeypatch.setattr("rules.widgets.aid.record.odds_with_fractions", lambda *_, **__: "")
    aid, chance = connect(), Random(seed)
    (desk,) = aid.desk.children
    desk.tray.roller.seed(seed)
    fill(aid, "Damage", "2D")
    target, typed = desk.target.value, None
    edits = [(DICE, "1 1"), (DICE, "2 1"), (DICE, "1 2"), (DICE, "1 1 1"), ("Damage", "2D")]
    edits += [("Damage", "2D-1"), ("Damage", "3D"), ("Armour rating", "0"), ("Armour rating", "")]

    def edit():
        nonlocal target, typed
        if chance.random() < 0.2:
            target = desk.target.value = chance.choice([guy.pk, thug.pk])
            return
        label, value = chance.choice(edits)
        if label == DICE and value != control(aid, DICE).value:
            typed = value
        fill(aid, label, value)

    for _ in range(25):
        edit()
        assert desk.target.value == target
        assert control(aid, DICE).value == (typed or control(aid, DICE).value)
        if RECORD not in buttons(to_result(aid)):
            continue
        button, seen, before = control(aid, RECORD), desk.stepper.hit, hits(campaign).count()
        aimed_at, how = (
            target,
            chance.choice(["twice", "behind an edit", "reply lost", "request lost"]),
        )
        if how == "behind an edit":
            edit()
            if control(aid, "Target").value != aimed_at or desk.stepper.hit != seen:
                click(button)
                assert hits(campaign).count() == before
            continue
        if how == "twice":
            click(button)
        else:
            record_unanswered(aid, arrives=how == "reply lost")
        click(button)
        assert hits(campaign).count() == before + 1
        entry = hits(campaign).order_by("pk").last()
        assert (entry.character_id, now(entry.character)) == (aimed_at, str(seen.after))
        assert f"Recorded for {entry.character.name}." in shown(aid)
        assert "not what you saw" not in shown(aid)
        typed = None
        press(aid, "Undo it")
    assert hits(campaign).count() >= 2


def test_threshold_takes_a_sum_and_a_check(connect, campaign):
    rules = campaigns.rule_set_for(campaign, Threshold())
    characters.create(campaign, "Mara", Characteristics.parse("867777"), rule_set=rules)
    aid = connect()
    fill(aid, "Weapon", "As wielded")
    assert "Damage: Choose a weapon" in shown(aid)
    fill(aid, "Damage", "3D")
    fill(aid, "Dice, as typed", "=9")
    fill(aid, "Knock-out check (2D)", "7")
    press(aid, "Result »")
    press(aid, "Record this hit")
    assert "Recorded for Mara. Knocked out, 3 rounds." in shown(aid)


def test_a_creature_keeps_its_wounds_and_a_laser_meets_its_own_rating(connect, campaign):
    ablat = campaign.armour.get(name="Ablat")
    hit(characters.create(campaign, "Pouncer", Creature(12, 5), armour=ablat), "2D", [1, 6])
    aid = connect()
    fill(aid, "Weapon", "Laser rifle (5D)")
    fill(aid, "Dice, as typed", "1 1 1 1 6")
    press(aid, "Result »")
    assert "HITS 6 → 2" in shown(aid)
    press(aid, "Record this hit")
    assert "HITS 2/12" in shown(aid)


def test_bad_dice_cannot_be_recorded(aimed):
    fill(aimed, "Dice, as typed", "2 4 7 4")
    assert "Dice: Each die must be" in shown(aimed)
    assert "Record this hit" not in buttons(aimed)


def test_a_player_looks_but_cannot_record_or_see_an_npcs_dice(connect, player, campaign, guy, thug):
    hit(thug, "1D", [3])
    aid = connect(user=player)
    assert [label for label, _ in control(aid, "Target").options] == ["Guy (777777)"]
    fill(aid, "Damage", "1D")
    press(aid, "Result »")
    press(aid, "Record this hit")
    assert "Only the campaign's referee can do that." in shown(aid)
    assert hits(campaign).count() == 1
    aid.task.value = "Replay a hit"
    assert "Only the referee sees its dice." in shown(aid)


def test_any_hit_in_the_history_can_be_replayed(connect, guy, thug, monkeypatch):
    monkeypatch.setattr(CursorPagination, "page_size", 1)
    hit(guy, None, [2, 4, 3, 4], attacker=thug, throw=9, stopped=[0, 2, 3])
    hit(thug, "1D", [3])
    aid = connect("Replay a hit")
    assert "Target: Thug." in shown(aid)
    press(aid, "Older hits")
    assert "Older hits" not in buttons(aid)
    assert "Attacker: Thug. Weapon: Gauss rifle. Armour: Flak vest." in shown(aid)
    assert "The attack throw is 9" in shown(aid)
    press(aid, "Result »")
    assert "DEX 7 → 3" in shown(aid)
    fill(aid, "Search", "nobody")
    assert "no such hits" in shown(aid)


def test_lists_are_read_to_their_last_page(connect, campaign, guy, monkeypatch):
    monkeypatch.setattr(PageNumberPagination, "page_size", 10)
    assert len(control(connect(), "Weapon").options) == campaign.weapons.count() + 1


def test_what_if_sets_two_rule_sets_side_by_side_and_stores_nothing(connect, campaign, guy):
    for dice in ([6, 5, 1], [6, 6, 6, 6], [1]):
        hit(guy, f"{len(dice)}D", dice, armour=0)
    entries = campaign.entries.count()
    aid = connect("What if?")
    assert "As it happened Under Threshold Guy Dying Dead" in shown(aid)
    assert "Hurt: loses 6 from STR, 5 from DEX and 1 from END" in shown(aid)
    assert "Seeded: the knock-out check" in shown(aid)
    assert "Already dead" in shown(aid)
    fill(aid, "Under", "Threshold, strict")
    assert "Seeded" not in shown(aid)
    assert campaign.entries.count() == entries


def test_it_forecasts_the_open_fight_as_it_stands(connect, campaign, guy, thug):
    aid = connect("Forecast")
    assert "No fight is open" in shown(aid)
    fights.start(campaign, "Brawl", combatants=[guy, thug])
    press(aid, "Forecast again")
    sides = [Combatant("Guy", "777777", None, "Flak vest")], [Combatant("", "9B8", "Gauss rifle")]
    assert f"Brawl, from round 1. {forecast(*sides, seed=1)}" in shown(aid)
    hit(thug, "4D", [6, 6, 6, 6])
    press(aid, "Forecast again")
    assert "nobody still up among the foes" in shown(aid)
    assert "The party wins" not in shown(aid)


def test_names_stay_text_and_namesakes_stay_apart(connect, campaign):
    name, upp = "<b>Bold</b>", Characteristics.parse("777777")
    first, second = (characters.create(campaign, name, upp, npc=npc) for npc in (False, True))
    fights.start(campaign, combatants=[first, second])
    aid = connect()
    control(aid, "Target").index = 1
    fill(aid, "Damage", "1D")
    fill(aid, "Dice, as typed", "3")
    press(aid, "Result »")
    press(aid, "Record this hit")
    assert (now(first), now(second)) == ("777777", "477777")
    for task in aid.task.options:
        aid.task.value = task
        if task == "Hazard or drug":
            control(aid, "To").index = 1
            fill(aid, "Give", "Fatigue")
            press(aid, "Give it")
        assert name in shown(aid)
        assert name not in markup(aid)


def under(campaign, rules, armour="Cloth", **more):
    rule_set, worn = campaigns.rule_set_for(campaign, rules), campaign.armour.get(name=armour)
    upp = Characteristics.parse("777777")
    return characters.create(campaign, "Mara", upp, rule_set=rule_set, armour=worn, **more)


def test_classic_draws_first_blood_once_a_fight_and_is_then_placed_by_hand(connect, campaign):
    mara = under(campaign, Classic())
    aid = connect()
    fill(aid, "Range", "no throw")
    for label, value in [("Damage", "1D"), (DICE, "2"), ("Random characteristic", "END")]:
        fill(aid, label, value)
    press(to_result(aid), RECORD)
    assert now(mara) == "775777"
    fill(aid, DICE, "3")
    press(aid, "Result »")
    fill(aid, "Or by hand: STR, DEX and END left", "772")
    press(aid, "Result »")
    press(aid, RECORD)
    assert now(mara) == "772777"
    fights.end(campaign.open_fight())
    press(aid, "Connect")
    assert "This is first blood" in shown(to_result(aid))


def test_cepheus_takes_the_margin_and_the_armours_points(connect, campaign):
    mara = under(campaign, Cepheus())
    aid = connect()
    for label, value in [("Damage", "2D"), (DICE, "=10"), ("Effect (throw less 8)", "2")]:
        fill(aid, label, value)
    assert "END 7 → 4" in shown(to_result(aid))
    press(aid, RECORD)
    assert now(mara) == "774777"


@pytest.mark.parametrize(
    ("weapon", "dice", "left"),
    [("Shotgun (4D)", "3 3 1 6", "566777"), ("Laser carbine (4D)", "1 1 1 6", "777777")],
)
def test_armour_types_and_layers_are_shown_as_the_site_records_them(
    connect, campaign, weapon, dice, left
):
    reflec = campaign.armour.get(name="Reflec")
    mara = under(campaign, Rotation(armour_types=True), layer=reflec)
    aid = connect()
    fill(aid, "Weapon", weapon)
    fill(aid, DICE, dice)
    assert "Armour: Cloth and Reflec." in shown(aid)
    press(to_result(aid), RECORD)
    assert "Recorded for Mara" in shown(aid)
    assert "not what you saw" not in shown(aid)
    assert now(mara) == left


def test_it_gives_an_effect_once_and_undoes_it(connect, guy):
    aid = connect("Hazard or drug")
    fill(aid, "To", "Guy")
    fill(aid, "Give", "Arsenic")
    assert "END -2 to save, 2D." in shown(aid)
    fill(aid, "Save's 2D", "4")
    fill(aid, "Dice", "3")
    press(aid, "Give it")
    assert "2D needs 2 dice" in shown(aid)
    fill(aid, "Dice", "3 2")
    press(aid, "Give it")
    assert "Guy: Arsenic: the save fails. Hurt: loses 3 STR and 2 DEX." in shown(aid)
    assert guy.entries.live().filter(kind=Kind.EFFECT).count() == 1
    press(aid, "Undo it")
    assert not guy.entries.live().filter(kind=Kind.EFFECT).exists()


def test_an_effect_in_hand_outlasts_another_task_and_a_refusal(connect, guy):
    aid = connect("Hazard or drug")
    fill(aid, "To", "Guy")
    fill(aid, "Give", "Truth drug")
    fill(aid, "Other damage", "6")
    aid.task.value = "Forecast"
    aid.task.value = "Hazard or drug"
    press(aid, "Give it")
    assert "6D, or 6 points?" in shown(aid) and control(aid, "Other damage").value == "6"
    fill(aid, "Other damage", "1D")
    press(aid, "Give it")
    assert "Guy: Truth drug begins." in shown(aid) and "Give it" not in buttons(aid)
    fill(aid, "To", "Guy")
    assert "Guy has it already." in shown(aid)


@pytest.mark.parametrize(("throw", "kind"), [("7", Kind.HIT), ("2", Kind.MISS)])
def test_in_a_fight_with_a_range_it_makes_the_throw(connect, campaign, guy, thug, throw, kind):
    fight = fights.start(campaign, combatants=[guy, thug], range="short")
    fights.set_stance(fight, guy, "evading")
    aid = connect()
    assert "Needs 8+" in shown(aid)
    fill(aid, "Attacker", "Thug (9B8654)")
    fill(aid, "Attack throw, 2D", throw)
    fill(aid, DICE, "1 2 3 4")
    press(aid, "Result »")
    assert "Needs 5+ (83%)" in shown(aid)
    on_screen = shown(aid)
    press(aid, RECORD)
    entry = campaign.entries.first()
    assert (entry.kind, entry.detail["range"]) == (kind, "short")
    assert entry.hit["steps"][0]["text"] in on_screen
    assert "not what you saw" not in shown(aid)


def test_an_effects_dice_stay_until_they_are_used(connect, guy, thug):
    aid = connect("Hazard or drug")
    for label, value in [("To", "Thug"), ("Give", "Arsenic"), ("Save's 2D", "4"), ("Dice", "3")]:
        fill(aid, label, value)
    fill(aid, "To", "Guy")
    assert (control(aid, "Save's 2D").value, control(aid, "Dice").value) == ("4", "3")
    fill(aid, "Give", "Fall")
    press(aid, "Give it")
    assert now(guy) == "477777"
    assert control(aid, "Dice").value == ""


def test_another_attacker_keeps_the_dice_and_drops_the_dm(connect, campaign, guy, thug):
    fights.start(campaign, combatants=[guy, thug], range="short")
    aid = connect()
    typed = {"DM": "-2", "Attack throw, 2D": "9", DICE: "1 2 3 4"}
    for label, value in {"Attacker": "Thug (9B8654)", **typed}.items():
        fill(aid, label, value)
    fill(aid, "Attacker", "Guy (777777)")
    assert {label: control(aid, label).value for label in typed} == typed | {"DM": ""}


@pytest.mark.parametrize(("arrives", "left"), [(True, "577777"), (False, "477777")])
@pytest.mark.parametrize("dice", ["2", "3"])
def test_an_effect_counts_once_after_a_lost_reply(
    connect, guy, record_unanswered, arrives, left, dice
):
    aid = connect("Hazard or drug")
    for label, value in [("To", "Guy"), ("Give", "Fall"), ("Dice", "2")]:
        fill(aid, label, value)
    record_unanswered(aid, arrives, "Give it")
    advice = shown(aid)
    fill(aid, "Dice", dice)
    give = control(aid, "Give it")
    click(give)
    click(give)
    assert now(guy) == ("577777" if dice == "2" else left)
    assert "may have arrived" in advice
    assert ("The first try had arrived." in shown(aid)) is arrives
    assert ("This second one is not given" in shown(aid)) is (arrives and dice == "3")
    press(aid, "Undo it")
    assert now(guy) == "777777"


@pytest.mark.parametrize("throw", ["2", "3"])
def test_a_miss_counts_once_after_a_lost_reply(
    connect, campaign, guy, thug, record_unanswered, throw
):
    fights.start(campaign, combatants=[guy, thug], range="short")
    aid = connect()
    fill(aid, "Attacker", "Thug (9B8654)")
    fill(aid, "Attack throw, 2D", "2")
    record_unanswered(to_result(aid))
    fill(aid, "Attack throw, 2D", throw)
    press(to_result(aid), RECORD)
    assert campaign.entries.filter(kind=Kind.MISS).count() == 1
    assert "The first try had arrived. Recorded for Guy. Miss." in shown(aid)


def test_a_first_try_that_was_undone_on_the_site_is_recorded_anew(aimed, guy, record_unanswered):
    record_unanswered(aimed)
    voids.undo(guy.entries.get(kind=Kind.HIT))
    press(aimed, RECORD)
    assert now(guy) == "737777"


def test_the_sites_warning_is_shown(aimed):
    press(aimed, RECORD)
    assert "already acted" not in shown(aimed)
    press(to_result(aimed), RECORD)
    assert "Thug has already acted this round." in shown(aimed)


@pytest.mark.parametrize("attacker", ["Nobody", "Thug (9B8654)"])
def test_classics_armour_counts_through_the_throw_with_no_fight_open(
    connect, campaign, thug, attacker
):
    under(campaign, Classic())
    aid = connect()
    chosen = {"Target": "Mara (777777)", "Attacker": attacker, "Weapon": "Rifle (3D)"}
    for label, value in (chosen | {"Attack throw, 2D": "6"}).items():
        fill(aid, label, value)
    assert "cloth armour -3" in (on_screen := shown(to_result(aid)))
    assert not labelled(aid, "Armour rating")
    press(aid, RECORD)
    assert campaign.entries.get(kind=Kind.MISS).hit["steps"][0]["text"] in on_screen
    assert control(aid, "Range").value == "short"
    fill(aid, "Range", "no throw")
    assert "Cloth did not count, since it needs an attack throw" in shown(to_result(aid))


def test_a_player_sees_the_odds_under_classic_with_no_throw(connect, player, campaign):
    under(campaign, Classic(), player=player)
    aid = connect(user=player)
    fill(aid, "Damage", "2D")
    assert "Before the roll, for an ordinary hit" in shown(aid)


def test_a_replay_leaves_out_a_note_that_players_may_not_read(connect, guy):
    hit(guy, "1D", [1], note="The dart is poisoned")
    assert "poisoned" not in shown(connect("Replay a hit"))
    hit(guy, "1D", [1], note="A ricochet", shared=True)
    assert "Note: A ricochet." in shown(connect("Replay a hit"))


def test_aiming_needs_no_fight_and_stores_nothing(live_server, referee, campaign):
    mara, entries = under(campaign, Classic()), campaign.entries.count()
    site = Site(live_server.url, Token.objects.create(user=referee).key)
    reply = site.post(f"characters/{mara.pk}/aim/", {"weapon": "Rifle", "range": "short", "dm": 1})
    dms = {each["name"]: each["value"] for each in reply["dms"]}
    assert (dms["cloth armour"], reply["needs"]) == (-3, 8 - sum(dms.values()))
    assert (campaign.entries.count(), campaign.open_fight()) == (entries, None)


def test_other_damage_keeps_the_wielded_weapon(aimed, campaign):
    for label, value in [("Weapon", "As wielded"), ("Damage", "1D"), (DICE, "5")]:
        fill(aimed, label, value)
    press(to_result(aimed), RECORD)
    entry = hits(campaign).get()
    assert (entry.weapon_name, entry.hit["damage"]) == ("Gauss rifle", "1D")


def test_it_asks_what_a_bare_9_or_12_means(connect, guy):
    aid = connect()
    fill(aid, "Damage", "9")
    assert "9D, or 9 points?" in shown(aid)
    aid.task.value = "Hazard or drug"
    for label, value in [("To", "Guy"), ("Give", "Arsenic"), ("Dice", "12")]:
        fill(aid, label, value)
    press(aid, "Give it")
    assert "Is 12 two dice, or their sum?" in shown(aid)
    assert not guy.entries.filter(kind=Kind.EFFECT)


def test_what_if_shows_the_damage_that_the_other_rules_give(connect, campaign, guy):
    hit(guy, None, [3, 4], weapon=campaign.weapons.get(name="Dagger"))
    aid = connect("What if?")
    assert "Dagger 2D: 3 4" in shown(aid) and "Dagger 1D" not in shown(aid)
    fill(aid, "Under", "Cepheus")
    assert "Dagger 1D: 3" in shown(aid)
