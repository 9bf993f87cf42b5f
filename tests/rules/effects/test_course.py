from itertools import count, takewhile
from random import Random

import pytest

from rules import BadInput, Cepheus, Classic, Outcome, Rotation, Threshold
from rules.calendar import DAY, HOUR, YEAR
from rules.characteristics import parse_target
from rules.effects import course
from rules.effects.damage import Round
from rules.effects.table import STARTERS
from rules.recovery import care
from rules.recovery.events import Affected, Cure, Injured
from rules.recovery.healing import changes_with_time, fit_at, recoveries
from rules.recovery.health import Health
from rules.recovery.regimen import Attempt, Care, Durations
from rules.recovery.running import Effect, Ends, Repeats
from rules.recovery.status import status
from tests.toy import toy  # noqa: F401

FOUR = [Rotation(), Threshold(), Classic(), Cepheus()]
FIGHT = Round(1, 1)
WAITS = Durations()


class Patient:
    def __init__(self, rules=FOUR[0], upp="777777"):
        self.health, self.rules = Health(parse_target(upp).as_dict()), rules
        self.now, self.numbers, self.log = 1000, count(2), []

    def do(self, event):
        self.health = event.apply(self.health, number := next(self.numbers), self.now)
        return number

    def give(self, effect, seed=1, **rolls):
        effect = STARTERS.get(effect) if isinstance(effect, str) else effect
        event, self.working = course.begin(effect, self.health, self.rules, seed, **rolls)
        return self.do(event)

    def lift(self, number):
        self.do(course.lift(self.health, number)[0])

    def harm(self, **points):
        self.do(self.rules.judge(Injured(self.health.can_lose(points)), self.health)[0])

    def wait(self, minutes):
        ahead, self.now = course.over_time(self.health, self.now, WAITS), self.now + minutes
        for each in takewhile(lambda each: each.time <= self.now, ahead):
            self.health = each.after
            self.log.append((each.time, each.event))

    @property
    def values(self):
        return str(self.health.current)


@pytest.mark.parametrize(
    ("rules", "values"), [(Rotation(), "277777"), (Classic(), "277777"), (Cepheus(), "772777")]
)
def test_a_fall_is_a_hit_with_no_first_blood(rules, values):
    guy = Patient(rules)
    guy.give("Fall", dice=[5])
    assert (guy.values, guy.health.running) == (values, ())
    assert any(recoveries(guy.health, guy.now, WAITS))


@pytest.mark.parametrize(("end", "throw", "saved"), [(7, 10, True), (7, 9, False), (9, 9, True)])
def test_a_save_adds_both_dms(end, throw, saved):
    guy = Patient(upp=f"77{end}777")
    guy.give("Arsenic", save=throw, dice=[1, 1])
    assert bool(guy.health.wounds) != saved


def test_a_saves_dm_is_that_of_the_current_value():
    guy = Patient()
    guy.harm(end=2)
    guy.give("Arsenic", save=10, dice=[1, 1])
    assert guy.working["steps"][0]["text"] == (
        "The save is 7: 10 on 2D, -2 for Arsenic, -1 for END 5. It needs 8, so it fails."
    )


@pytest.mark.parametrize("rules", FOUR)
def test_int_is_lost_directly_under_any_rules_and_returns(rules):
    guy = Patient(rules)
    guy.give("Neurotoxin", save=2, dice=[4])
    assert guy.values == "777377"
    assert fit_at(guy.health, guy.now, WAITS) == guy.now + 4 * DAY


def test_threshold_keeps_one_total_and_one_penalty():
    guy = Patient(Threshold(penalties=True))
    drain = Effect("Drain", damage="1D", direct="end", repeats=Repeats.ROUND, ends=Ends.LIFTED)
    guy.give(drain, dice=[3], during=FIGHT)
    assert (guy.values, status(guy.health, 1, 1).penalty) == ("777777", -1)
    for number in count(2):
        (done,) = course.in_a_round(guy.health, guy.now, Round(1, number))
        guy.health, total = done.after, done.after.running[0].total
        assert status(guy.health, 1, number).penalty >= -2
        assert guy.health.serious == (total >= 14)
        assert guy.health.dead == (total >= 21)
        if guy.health.dead:
            break
    assert [wound.grade for wound in guy.health.wounds] == [Outcome.DEAD]


@pytest.mark.parametrize("rules", [Rotation(), Classic(), Cepheus()])
def test_its_wound_heals_from_its_end_as_a_new_one_would(rules):
    slow = Effect("Venom", damage="1D+1", direct="str", ends=Ends.LIFTED)
    guy, other = Patient(rules), Patient(rules)
    number = guy.give(slow, dice=[6])
    for each in (guy, other):
        each.wait(20 * DAY)
    assert (guy.values, guy.log) == ("077777", [])
    with pytest.raises(BadInput, match="until what causes it ends"):
        care.treat(Attempt(Care.FIRST_AID), guy.health, guy.now, WAITS)
    guy.lift(number)
    other.harm(str=7)
    for each in (guy, other):
        each.wait(20 * DAY)
    assert guy.log == other.log != []


def test_other_wounds_heal_meanwhile_and_hospital_leaves_its_wound():
    guy = Patient()
    guy.give(Effect("Venom", damage="1D", direct="str", ends=Ends.LIFTED), dice=[2])
    guy.harm(dex=7, end=7)
    guy.do(care.treat(Attempt(Care.HOSPITAL, days=5), guy.health, guy.now, WAITS))
    guy.wait(5 * DAY)
    assert (guy.values, status(guy.health).condition) == ("577777", "hurt")


def test_a_zero_that_an_effect_shares_does_not_keep_anyone_down():
    guy = Patient()
    guy.give(Effect("Venom", damage="1D", direct="str", ends=Ends.LIFTED), dice=[6])
    guy.harm(str=1)
    guy.wait(10)
    assert (guy.values, status(guy.health).conscious) == ("177777", True)


@pytest.mark.parametrize("rules", [Rotation(), Cepheus()])
def test_a_pace_of_30_is_30_days_in_one(rules):
    guy, other = Patient(rules), Patient(rules)
    for each in (guy, other):
        each.harm(end=6, int=6)
    guy.give("Medical slow drug")
    assert fit_at(guy.health, guy.now, WAITS) - guy.now == (
        (fit_at(other.health, other.now, WAITS) - other.now) / 30
    )
    guy.wait(4 * HOUR)
    other.wait(5 * DAY)
    assert [event for _, event in guy.log] == [event for _, event in other.log] != []


def test_paces_multiply_up_to_30_and_cure_no_serious_case():
    guy = Patient()
    guy.harm(str=7, dex=7)
    guy.give("Medical slow drug")
    guy.give("Medical slow drug")
    assert guy.health.pace == 30
    guy.wait(YEAR)
    assert guy.health.serious


def test_a_low_berth_pauses_everything_else():
    guy, other = Patient(), Patient()
    for each in (guy, other):
        each.harm(dex=4)
        each.give("Starvation", save=12)
        each.give("Fast drug")
        each.wait(DAY)
    berth = guy.give("Low berth")
    assert not changes_with_time(guy.health)
    guy.wait(10 * YEAR)
    assert guy.health.minutes_paused(guy.now) == 10 * YEAR + DAY
    guy.lift(berth)
    for each in (guy, other):
        each.wait(70 * DAY)
    assert [(time - 10 * YEAR, event) for time, event in guy.log] == other.log
    assert other.log[0][0] == 1000 + 60 * DAY
    assert guy.health.minutes_paused(guy.now) == 10 * YEAR + 60 * DAY


def test_a_rise_ends_without_making_a_zero_and_then_takes_its_toll():
    guy = Patient()
    guy.give("Combat drug")
    assert (guy.values, str(guy.health.unrisen.current)) == ("979777", "777777")
    guy.harm(end=8)
    (done,) = course.after_a_fight(guy.health, guy.now)
    assert (str(done.after.whole), done.after.value("end")) == ("777777", 1)
    assert done.after.value("str") < 7


def test_looking_ahead_ends_though_the_effect_does_not():
    guy = Patient()
    guy.harm(dex=4)
    guy.give("Thin air", dice=[1])
    assert [each.event.cure for each in recoveries(guy.health, 0, WAITS)] == [Cure.HALF, Cure.REST]
    assert fit_at(guy.health, guy.now, WAITS) is None


@pytest.mark.parametrize(
    ("field", "effect", "rolls"),
    [
        ("save", "Fall", {"save": 7}),
        ("save", "Flu", {"save": 13}),
        ("dice", "Fatigue", {"dice": [1]}),
        ("dice", "Arsenic", {"dice": [1], "save": 12}),
    ],
)
def test_refusals(field, effect, rolls):
    with pytest.raises(BadInput) as refusal:
        Patient().give(effect, **rolls)
    assert refusal.value.field == field


@pytest.mark.parametrize("seed", range(35))
def test_time_passes_alike_in_one_move_or_many(seed, toy):  # noqa: F811
    rules = [*FOUR, toy()][seed % 5]
    patients = [Patient(rules, "30/20" if seed % 7 == 6 else "CCC777") for _ in range(2)]
    names = [name for name, each in STARTERS.items() if each.every != "1 minute"]
    names = [name for name in names if STARTERS[name].repeats is not Repeats.ROUND]
    for guy, step in zip(patients, (10 * DAY, 8 * HOUR), strict=True):
        dice = Random(seed)
        for _ in range(3):
            if not guy.health.dead:
                guy.harm(**{"hits" if guy.health.creature else "dex": dice.randint(1, 6)})
            for name in dice.sample(names, 2):
                if not guy.health.dead:
                    guy.give(name, dice.getrandbits(30))
            for _ in range(10 * DAY // step):
                guy.wait(step)
            if guy.health.running and not guy.health.dead:
                guy.lift(guy.health.running[-1].number)
    once, often = patients
    assert (once.log, once.health) == (often.log, often.health)
    assert all(event.began for _, event in once.log if isinstance(event, Affected))


def test_rotation_deals_a_fixed_wound_in_sixes():
    guy = Patient()
    guy.give(Effect(name="Spines", damage="9 points"))
    assert guy.values == "147777"


@pytest.mark.parametrize("rules", FOUR[1:], ids=lambda rules: rules.system)
def test_a_fixed_wound_is_one_die_that_shows_its_points(rules):
    fixed, rolled = Patient(rules), Patient(rules)
    fixed.give(Effect(name="Spines", damage="9 points"))
    rolled.give(Effect(name="Spines", damage="1D+3"), dice=[6])
    assert fixed.health.wounds and fixed.health.wounds == rolled.health.wounds
    assert fixed.working["dice"] == [9]
