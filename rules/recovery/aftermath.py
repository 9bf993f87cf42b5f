"""What an event meant for someone, beyond what the event itself holds.

An entry's sentence is made from its event and its aftermath alone. So if the past changes and both
come out the same, the sentence is still true, however it was worded.
"""

from msgspec import Struct
from msgspec.structs import replace

from rules.characteristics import Target
from rules.recovery import events
from rules.recovery.events import Cure
from rules.recovery.health import USUAL_REGIMEN, Health, Lasting
from rules.recovery.regimen import Care, is_serious
from rules.recovery.running import Effect
from rules.recovery.status import Condition, status


class Aftermath(Struct, frozen=True):
    """What an event meant. Only the fields that bear on that event are set."""

    full_before: Target | None = None
    full_after: Target | None = None
    condition: Condition | None = None
    ends_care: Care | None = None
    serious: bool = False
    no_longer_serious: bool = False
    stays_in_hospital: bool = False
    leaves_hospital: bool = False
    fit: bool = False
    usual_wounds: bool = False
    other_wounds: bool = False
    lifted: Lasting | None = None
    effect: Effect | None = None
    secret: bool = False


def aftermath(event: events.AnyEvent, before: Health, after: Health, *, hit: bool) -> Aftermath:
    """Work out what an event meant. A `hit` has its own outcome, so it gets no condition."""
    match event:
        case events.Created():
            return Aftermath(full_after=after.whole)
        case events.Changed():
            return Aftermath(before.whole, after.whole)
        case events.Injured():
            told = event.lost and not (hit or event.grade)
            condition = status(after).condition if told else None
            return Aftermath(condition=condition, ends_care=_ended_care(before, after))
        case events.Healed(cure=Cure.HOSPITAL):
            stays = after.in_hospital
            return replace(_progress(before, after), stays_in_hospital=stays, leaves_hospital=False)
        case events.Healed() | events.Aided():
            return _progress(before, after)
        case events.Treated(kind=Care.HOSPITAL):
            usual, other = before.under(USUAL_REGIMEN).physical_wounds, _other_wounds(before)
            serious = before.serious and not other
            return Aftermath(serious=serious, usual_wounds=bool(usual), other_wounds=other)
        case events.Rested(resting=False):
            return Aftermath(other_wounds=_other_wounds(before))
        case events.Lifted():
            injuries = {each.number: each for each in before.lasting}
            return Aftermath(lifted=injuries.get(event.lasting))
        case events.Began() | events.Affected():
            return _of_an_effect(event, before, after)
    return Aftermath()


def _progress(before: Health, after: Health) -> Aftermath:
    still_hurt = bool(after.physical_wounds)
    return Aftermath(
        no_longer_serious=still_hurt and is_serious(before) and not is_serious(after),
        leaves_hospital=before.in_hospital and not after.in_hospital,
        fit=not after.wounds,
    )


def _of_an_effect(
    event: events.Began | events.Affected, before: Health, after: Health
) -> Aftermath:
    given, injury, awake = event.given(before), event.turn.injury, replace(after, running=())
    return Aftermath(
        condition=status(awake).condition if injury and injury.lost else None,
        ends_care=_ended_care(before, after) if injury else None,
        effect=given.effect.resisted,
        secret=given.secret,
    )


def _ended_care(before: Health, after: Health) -> Care | None:
    stopped = None if after.treatment or after.dead else before.treatment
    return Care(stopped.kind) if stopped else None


def _other_wounds(health: Health) -> bool:
    """Whether any wound heals by a regimen other than the usual one."""
    return any(each.regimen for each in health.physical_wounds)
