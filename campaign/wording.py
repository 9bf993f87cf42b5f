"""Events and wounds as sentences. They hold no names, since anyone may be hidden later."""

from rules.calendar import ImperialDate, span_in_words
from rules.characteristics import WOUNDABLE, Target
from rules.hit import Hit, Outcome
from rules.notation import counted, listed
from rules.recovery.events import Changed, Cure, Healed, Injured, Scarred
from rules.recovery.health import INT, Health, Points, Wound, summed
from rules.recovery.status import needs_doctor

CURES = {
    Cure.HALF: "The shock passes",
    Cure.WAKE: "Wakes",
    Cure.REST: "Healed by rest",
    Cure.FIRST_AID: "First aid is complete",
    Cure.HOSPITAL: "Leaves hospital",
    Cure.INT: "The mind clears",
    Cure.HAND: "Healed",
}


def points(amounts: Points) -> str:
    return listed(f"{amounts[stat]} {_stat(stat)}" for stat in in_upp_order(amounts))


def in_upp_order(amounts: Points) -> list[str]:
    return [stat for stat in WOUNDABLE if stat in amounts]


def hit(result: Hit, event: Injured) -> str:
    parts = [f"loses {points(event.lost)}"] if event.lost else []
    if result.outcome is Outcome.NO_EFFECT and any(step.kind == "lost" for step in result.steps):
        parts.append("all that it reaches is already at 0")
    if result.threshold is not None:
        parts.append(f"{result.total} against DT {result.threshold}")
    if result.rounds:
        parts.append(f"out for {counted(result.rounds, 'round')}")
    if result.penalty:
        parts.append(f"penalty {result.penalty}")
    if result.incapacitated and result.outcome is not Outcome.DEAD:
        parts.append("incapacitated")
    return f"{result.label}: {', '.join(parts)}." if parts else f"{result.label}."


def harmed(event: Injured) -> str:
    parts = [event.grade.label] if event.grade else []
    parts += [f"Loses {points(event.lost)}"] if event.lost else []
    parts += (
        [f"The wound dates from {ImperialDate(event.since)}"] if event.since is not None else []
    )
    return ". ".join(parts) + "."


def healed(event: Healed, after: Health) -> str:
    back = summed(event.credits.values())
    parts = [f"{points(back)} back"] if back else []
    if event.closed:
        parts.append(f"{counted(len(event.closed), 'wound')} closed")
    if event.wakes and event.cure is not Cure.WAKE:
        parts.append("awake")
    sentence = f"{CURES[event.cure]}: {', '.join(parts)}." if parts else f"{CURES[event.cure]}."
    return sentence if after.wounds else f"{sentence} Fit for duty."


def changed(before: Target, after: Target, event: Changed) -> str:
    trimmed = summed(event.trims.values())
    wounds = f" Open wounds shrink by {points(trimmed)}." if trimmed else ""
    return f"Full values change from {before} to {after}.{wounds}"


def scarred(event: Scarred) -> str:
    parts = [f"A permanent loss of {points(event.loss)}."] if event.loss else []
    parts += [f"A standing penalty of {event.penalty}."] if event.penalty else []
    return " ".join(parts) or "A scar."


def wound(each: Wound) -> str:
    parts = [each.grade.label] if each.grade else []
    return ", ".join(parts + ([f"{points(each.held)} down"] if each.held else []))


def needs(health: Health, now: int) -> str:
    """What should happen next."""
    if health.dead or not health.wounds:
        return ""
    if health.dying:
        return "Revival now, or the referee declares death"
    if needs_doctor(health):
        return "Hospital care: a facility and Medical-3"
    if treatment := health.treatment:
        care = "hospital care" if treatment.kind == Cure.HOSPITAL else "first aid"
        then = f", then time for {health.held(INT)} INT to return" if health.held(INT) else ""
        return f"{span_in_words(max(0, treatment.due - now)).capitalize()} more of {care}{then}"
    if not health.physical_wounds:
        return f"Time, for {health.held(INT)} INT to return"
    if health.restless_since is not None:
        return "First aid, or to start resting"
    return "Rest, or first aid: a kit and Medical-1"


def _stat(stat: str) -> str:
    return stat if stat == "hits" else stat.upper()
