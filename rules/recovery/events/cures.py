"""Events of healing and treatment."""

from enum import StrEnum

from msgspec.structs import replace

from rules.recovery.events.base import Event, credited
from rules.recovery.health import BODY, SERIOUS_GRADES, Credits, Health, Occasion, Treatment, Wound


class Cure(StrEnum):
    HALF = "half"
    WAKE = "wake"
    REST = "rest"
    FIRST_AID = "first_aid"
    HOSPITAL = "hospital"
    INT = "int"
    HAND = "hand"
    DAILY = "daily"


class Healed(Event, frozen=True, tag="healed"):
    """Healing, by time or by hand.

    `closed` are the graded wounds that end. `eased` are the wounds that now get half their points
    back, which happens only once.
    """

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
        return credited(health, self.credits)

    def _mended(self, wound: Wound) -> Wound:
        # A full cure stays one, even where a void stored by 0.1.0 left the wound holding more.
        cured = self.cure in (Cure.REST, Cure.FIRST_AID) and wound.number in self.credits
        if cured or (self.cure is Cure.HOSPITAL and not wound.regimen):
            mind = {stat: points for stat, points in wound.held.items() if stat not in BODY}
            return replace(wound, held=mind, grade=None)
        grade = None if wound.number in self.closed else wound.grade
        return replace(wound, grade=grade, eased=wound.eased or wound.number in self.eased)


class Treated(Event, frozen=True, tag="treated"):
    """The start of first aid or hospital care.

    It takes so many `minutes` under the usual regimen. Others may read the medic's `skill`.
    """

    kind: str
    minutes: int
    skill: int = 0

    def _apply(self, health: Health, number: int, time: int) -> Health:
        treatment = Treatment(number, self.kind, time + self.minutes, self.skill)
        return replace(health, treatment=treatment)


class Aided(Event, frozen=True, tag="aided"):
    """A medic's throw, which heals at once: first aid for one `occasion`, or else surgery."""

    kind: str
    effect: int
    credits: Credits = {}
    occasion: Occasion | None = None

    def _apply(self, health: Health, number: int, time: int) -> Health:
        if not self.occasion:
            return credited(replace(health, operated_at=time), self.credits)
        still_open = {wound.occasion for wound in health.wounds}
        # A fight of this minute may yet wound them again.
        aided = [each for each in health.aided if each in still_open or each.time == time]
        return credited(replace(health, aided=(*aided, self.occasion)), self.credits)


class Revived(Event, frozen=True, tag="revived"):
    credits: Credits

    def _apply(self, health: Health, number: int, time: int) -> Health:
        since = time if health.dying else health.unconscious_since
        return credited(replace(health, unconscious_since=since), self.credits)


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
