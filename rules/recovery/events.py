"""Everything that can happen to a character's health, as the history stores it.

This module is a released format. An event holds what was decided at the time, so applying it asks
no damage system and no waiting time, and gives the same health in every release. A new rule gets a
new event or a new field: it never changes what an old one does.
"""

from enum import StrEnum
from typing import Any

from msgspec import field
from msgspec.structs import replace

from rules.characteristics import HIGHEST, MOST_HITS, Stat
from rules.hit import Outcome
from rules.recovery.health import (
    BODY,
    HITS,
    INT,
    SERIOUS_GRADES,
    USUAL_REGIMEN,
    Credits,
    Health,
    Impairment,
    Lasting,
    Occasion,
    Treatment,
    Wound,
    summed,
)
from rules.recovery.running import Effect, Running, Timing, paused_and_resumed
from rules.recovery.stored import Points, Value


class Cure(StrEnum):
    HALF = "half"
    WAKE = "wake"
    REST = "rest"
    FIRST_AID = "first_aid"
    HOSPITAL = "hospital"
    INT = "int"
    HAND = "hand"
    DAILY = "daily"


class Event(Value, frozen=True, tag_field="type"):
    def apply(self, health: Health, number: int, time: int) -> Health:
        """The health after this event, which is entry `number` in the history."""
        own = health.own_time(time)
        return _settled(self._apply(health, number, own), own)

    def _apply(self, health: Health, number: int, time: int) -> Health:
        raise NotImplementedError


class Created(Event, frozen=True, tag="created"):
    full: Points

    def _apply(self, health: Health, number: int, time: int) -> Health:
        return Health(full=self.full)


class Changed(Event, frozen=True, tag="changed"):
    """A change of full values. It is a difference, so that voiding an earlier one still counts."""

    by: Points
    trims: Credits = {}

    def _apply(self, health: Health, number: int, time: int) -> Health:
        return _credited(_moved(health, self.by), self.trims)


class Injured(Event, frozen=True, tag="injured"):
    """`since` and `eased` are for a wound that is older than its entry.

    Under the usual regimen one zero knocks someone out, and two make a serious case. Under any
    other, zeros mean nothing here, and only `fells` knocks them out. A wound from surgery has the
    points that its throw missed by, as `botched`.
    """

    lost: Points = {}
    grade: Outcome | None = None
    impairment: Impairment = field(name="effects", default=Impairment())
    since: int | None = None
    eased: bool = False
    regimen: str = USUAL_REGIMEN
    fells: bool = False
    kills: bool = False
    botched: int = 0

    @property
    def wounds(self) -> bool:
        return bool(self.lost or self.grade)

    def _apply(self, health: Health, number: int, time: int) -> Health:
        health = replace(health, impairment=_joined(health.impairment, self.impairment))
        if not self.wounds:
            return health
        opened = time if self.since is None else self.since
        fight = self.impairment.fight
        wound = Wound(number, opened, fight, self.lost, self.lost, self.grade, self.eased)
        wound = replace(wound, regimen=self.regimen, botched=bool(self.botched))
        # Where time has stood still, the order of the story says which wound is older.
        by_number = not health.minutes_paused(health.timing.since + 1)
        wounds = sorted([*health.wounds, wound], key=lambda w: (w.opened, by_number and w.number))
        health = replace(health, wounds=tuple(wounds), treatment=None)
        if self.botched:
            health = replace(health, operated_at=time)
        elif any(each.regimen for each in wounds):
            health = replace(health, hurt_at=max(opened, health.hurt_at or 0))
        zeros = 0 if self.regimen else len(health.zeros)
        if zeros or self.fells or self.grade in (Outcome.UNCONSCIOUS, Outcome.SERIOUSLY_WOUNDED):
            health = replace(health, unconscious_since=max(opened, health.unconscious_since or 0))
        spent = health.creature and health.held(HITS) >= sum(health.full.values())
        return replace(
            health,
            serious=health.serious or zeros > 1 or self.grade in SERIOUS_GRADES,
            dead=health.dead or spent or self.kills or self.grade is Outcome.DEAD,
        )


class Healed(Event, frozen=True, tag="healed"):
    """`closed` are graded wounds that end, and `eased` are wounds that have had their half."""

    cure: Cure
    credits: Credits = {}
    closed: tuple[int, ...] = ()
    eased: tuple[int, ...] = ()
    wakes: bool = False

    def _apply(self, health: Health, number: int, time: int) -> Health:
        stays = health.in_hospital and any(each.regimen for each in health.physical_wounds)
        treated = self.cure in (Cure.FIRST_AID, Cure.HOSPITAL) and not stays
        kept = [each.number for each in health.running] if self.cure is Cure.HOSPITAL else []
        wounds = tuple(w if w.number in kept else self._mended(w) for w in health.wounds)
        if kept:
            # The wound of an effect stays open, and is serious only by its own weight.
            health = replace(health, serious=any(each.grade in SERIOUS_GRADES for each in wounds))
        health = replace(
            health,
            wounds=wounds,
            treatment=None if treated else health.treatment,
            unconscious_since=None if self.wakes else health.unconscious_since,
            mending_since=time if self.cure is Cure.INT else health.mending_since,
            daily_at=time if self.cure is Cure.DAILY else health.daily_at,
        )
        return _credited(health, self.credits)

    def _mended(self, wound: Wound) -> Wound:
        # A full cure stays one, even where a void stored by 0.1.0 left the wound holding more.
        cured = self.cure in (Cure.REST, Cure.FIRST_AID) and wound.number in self.credits
        if cured or (self.cure is Cure.HOSPITAL and not wound.regimen):
            mind = {stat: points for stat, points in wound.held.items() if stat not in BODY}
            return replace(wound, held=mind, grade=None)
        grade = None if wound.number in self.closed else wound.grade
        return replace(wound, grade=grade, eased=wound.eased or wound.number in self.eased)


class Treated(Event, frozen=True, tag="treated"):
    """`minutes` count for usual wounds. Other regimens may read the medic's `skill`."""

    kind: str
    minutes: int
    skill: int = 0

    def _apply(self, health: Health, number: int, time: int) -> Health:
        treatment = Treatment(number, self.kind, time + self.minutes, self.skill)
        return replace(health, treatment=treatment)


class Aided(Event, frozen=True, tag="aided"):
    """A medic's throw, which acts at once: first aid for one `occasion`, or else surgery."""

    kind: str
    effect: int
    credits: Credits = {}
    occasion: Occasion | None = None

    def _apply(self, health: Health, number: int, time: int) -> Health:
        if not self.occasion:
            return _credited(replace(health, operated_at=time), self.credits)
        still_open = {wound.occasion for wound in health.wounds}
        # A fight of this minute may yet wound them again.
        aided = [each for each in health.aided if each in still_open or each.time == time]
        return _credited(replace(health, aided=(*aided, self.occasion)), self.credits)


class Revived(Event, frozen=True, tag="revived"):
    credits: Credits

    def _apply(self, health: Health, number: int, time: int) -> Health:
        since = time if health.dying else health.unconscious_since
        return _credited(replace(health, unconscious_since=since), self.credits)


class Died(Event, frozen=True, tag="died"):
    def _apply(self, health: Health, number: int, time: int) -> Health:
        return replace(health, dead=True)


class Rested(Event, frozen=True, tag="rested"):
    resting: bool

    def _apply(self, health: Health, number: int, time: int) -> Health:
        since = health.restless_since
        if not self.resting:
            return replace(health, restless_since=time if since is None else since)
        if since is None:
            return health
        wounds = tuple(
            replace(wound, paused=wound.paused + time - max(since, wound.opened))
            for wound in health.wounds
        )
        return replace(health, wounds=wounds, restless_since=None)


class Scarred(Event, frozen=True, tag="scarred"):
    """A lasting injury. `credits` are the points that move from open wounds to the full value."""

    loss: Points = {}
    penalty: int = 0
    credits: Credits = {}

    def _apply(self, health: Health, number: int, time: int) -> Health:
        health = _moved(health, {stat: -points for stat, points in self.loss.items()})
        lasting = (*health.lasting, Lasting(number, self.loss, self.penalty))
        return _credited(replace(health, lasting=lasting), self.credits)


class Lifted(Event, frozen=True, tag="lifted"):
    lasting: int

    def _apply(self, health: Health, number: int, time: int) -> Health:
        for injury in health.lasting:
            if injury.number == self.lasting:
                others = tuple(each for each in health.lasting if each is not injury)
                return _moved(replace(health, lasting=others), injury.loss)
        return health


class Affected(Event, frozen=True, tag="affected"):
    """What the effect that entry `began` does next: its save and damage are `thrown`, or it `ends`.

    `points` join its total, and it is thrown `again` after so many minutes. As it ends, its rise
    goes with these `trims`, and its last throw is `after_throw`. Its next die goes to `deal_from`.
    """

    began: int = 0
    thrown: bool = False
    saved: bool = False
    injury: Injured | None = None
    points: int = 0
    again: int | None = None
    ends: bool = False
    lifted: bool = False
    trims: Credits = {}
    after_throw: int | None = None
    deal_from: Stat | None = None

    @property
    def fails(self) -> bool:
        return self.thrown and not self.saved

    def of(self, health: Health) -> tuple["Affected", Running]:
        """What is done, and by which effect, as `Began.of` gives them too."""
        running = health.effect(self.began)
        assert running
        return self, running

    def apply(self, health: Health, number: int, time: int) -> Health:
        if not (was := health.effect(self.began)):
            return health
        own = health.own_time(time)
        if self.fails:
            health, was = taken_hold(health, was, time)
        if self.ends:
            health = _moved(health, {stat: -points for stat, points in was.risen.items()})
            health = _credited(health, self.trims)
        if self.injury:
            health = _deepened(health, self.injury, self.began, own)
        now = replace(
            was,
            throws=was.throws + self.thrown,
            total=was.total + self.points,
            hampered=was.hampered + (self.injury.impairment.penalty if self.injury else 0),
            due=None if self.again is None else time + self.again,
            deal_from=self.deal_from or was.deal_from,
        )
        running = [now if each.number == self.began else each for each in health.running]
        if self.ends:
            running.remove(now)
            health = _freed(health, self.began, own)
        return _settled(_with_running(health, running, time), own)


class Began(Event, frozen=True, tag="began"):
    """An effect is given, under these `rules`, and `first` is what it does at once.

    It `lasts` so many minutes, and its later throws come from `seed`. If it `awaits_save`, it
    takes hold only when one fails.
    """

    effect: Effect
    seed: int
    rules: dict[str, Any]
    secret: bool = False
    lasts: int | None = None
    first: Affected | None = None
    awaits_save: bool = False

    def of(self, health: Health) -> tuple[Affected, "Began"]:
        return self.first or Affected(), self

    def apply(self, health: Health, number: int, time: int) -> Health:
        new = Running(number, self.effect.resisted, self.seed, self.rules, self.secret)
        until = None if self.lasts is None else time + self.lasts
        new = replace(new, until=until, held_off=self.effect)
        health = _with_running(health, [*health.running, new], time)
        if not self.awaits_save:
            health, _ = taken_hold(health, health.running[-1], time)
        return replace(self.first, began=number).apply(health, 0, time) if self.first else health


AnyEvent = (
    Created
    | Changed
    | Injured
    | Healed
    | Treated
    | Aided
    | Revived
    | Died
    | Rested
    | Scarred
    | Lifted
    | Began
    | Affected
)


def opens_wound(event: AnyEvent | None) -> bool:
    """Whether a wound has its entry's number, or may come to."""
    if isinstance(event, Began):
        return event.effect.harms
    return isinstance(event, Injured) and event.wounds


def taken_hold(health: Health, was: Running, time: int) -> tuple[Health, Running]:
    """The health and the effect, once all of the effect that was held off acts."""
    if not was.held_off:
        return health, was
    raised = _moved(health, was.held_off.rise)
    risen = {s: n - health.full[s] for s, n in raised.full.items() if n != health.full[s]}
    now = replace(was, effect=was.held_off, held_off=None, risen=risen)
    running = [now if each.number == was.number else each for each in health.running]
    return _with_running(raised, running, time), now


def _with_running(health: Health, running: list[Running], time: int) -> Health:
    changed = replace(health, running=paused_and_resumed(tuple(running), time))
    if (changed.pace, changed.paused_in_secret) == (health.pace, health.paused_in_secret):
        return changed
    paused = health.minutes_paused(time), health.minutes_paused_in_secret(time)
    return replace(changed, timing=Timing(time, health.own_time(time) - time, *paused))


def _deepened(health: Health, injury: Injured, number: int, time: int) -> Health:
    """All of an effect's damage makes one wound."""
    old = next((each for each in health.wounds if each.number == number), None)
    if old and injury.wounds:
        health = replace(health, wounds=tuple(each for each in health.wounds if each is not old))
        lost, regimen = summed([old.held, injury.lost]), injury.regimen or old.regimen
        injury = replace(injury, lost=lost, grade=injury.grade or old.grade, regimen=regimen)
    return injury._apply(health, number, time)


def _freed(health: Health, number: int, time: int) -> Health:
    """An effect's wound heals as if it were taken when the effect ends."""
    if not (wound := next((each for each in health.wounds if each.number == number), None)):
        return health
    others = (each for each in health.wounds if each is not wound)
    return replace(
        health,
        wounds=(*others, replace(wound, opened=time, paused=0)),
        unconscious_since=None if health.unconscious_since is None else time,
        mending_since=None if INT in wound.held else health.mending_since,
        hurt_at=time if wound.regimen else health.hurt_at,
    )


def _moved(health: Health, by: Points) -> Health:
    highest = MOST_HITS if health.creature else HIGHEST
    full = {
        stat: min(highest, max(1 if stat in BODY else 0, value + by.get(stat, 0)))
        for stat, value in health.full.items()
    }
    return replace(health, full=full)


def _credited(health: Health, credits: Credits) -> Health:
    wounds = []
    for wound in health.wounds:
        if given := credits.get(wound.number):
            left = {stat: held - given.get(stat, 0) for stat, held in wound.held.items()}
            wound = replace(wound, held={stat: held for stat, held in left.items() if held > 0})
        if wound.held or wound.grade:
            wounds.append(wound)
    return replace(health, wounds=tuple(wounds))


def _joined(old: Impairment, new: Impairment) -> Impairment:
    if new.fight is None:
        return old
    if old.fight != new.fight:
        return new
    return Impairment(
        new.fight,
        max(old.stunned_until, new.stunned_until),
        max(old.out_until, new.out_until),
        old.penalty + new.penalty,
        old.incapacitated or new.incapacitated,
    )


def _settled(health: Health, time: int) -> Health:
    """What follows from the wounds themselves, whichever events made them so."""
    if not health.physical_wounds:
        since = time if health.mending_since is None else health.mending_since
        return replace(
            health,
            serious=False,
            treatment=None,
            unconscious_since=None,
            daily_at=None,
            hurt_at=None,
            mending_since=since if health.held(INT) else None,
        )
    usual = health.under(USUAL_REGIMEN)
    zeros = len(usual.zeros)
    if zeros and health.unconscious_since is None:
        health = replace(health, unconscious_since=time)
    serious = zeros > 1 or (health.serious and bool(usual.physical_wounds))
    treatment = health.treatment
    # A void stored by 0.1.0 can leave a treatment running that could not have begun.
    no_use = serious or not usual.physical_wounds
    if health.dying or (no_use and treatment and treatment.kind != Cure.HOSPITAL):
        treatment = None
    if not any(wound.physical for wound in health.free_wounds):
        treatment = None
    return replace(health, serious=serious, treatment=treatment, mending_since=None)
