"""One hit under Cepheus: the defender places its total, and the steps say where it went."""

from collections.abc import Iterator, Sequence

from rules.characteristics import PHYSICAL, Characteristics
from rules.errors import BadInput
from rules.hit import Choice, Hit, Outcome, Source, Step
from rules.notation import counted
from rules.systems.blow import Blow
from rules.systems.by_hand import Wish, choice, left_with
from rules.systems.cepheus.splits import Defender, Order
from rules.systems.cepheus.total import totalled
from rules.systems.states import Physical

VERDICTS = {
    Outcome.NO_EFFECT: "Nothing changes: no effect.",
    Outcome.HURT: "Fewer than two physical values are at 0, and one is still full: hurt.",
    Outcome.WOUNDED: "All three physical values are below full: a serious case, but conscious.",
    Outcome.UNCONSCIOUS: "Two physical values are at 0: unconscious.",
    Outcome.SERIOUSLY_WOUNDED: "Two physical values are at 0, and the third is below full: "
    "seriously wounded, and unconscious.",
    Outcome.DEAD: "All three physical values are at 0: dead.",
}


def hit(target: Characteristics, defender: Defender, blow: Blow) -> Hit:
    def leaving(values: Physical) -> Choice:
        return choice(target, left_with(target, values), defender.outcome(values))

    total, steps = totalled(blow)
    results = defender.results(total)
    choices, values = tuple(map(leaving, results)), next(iter(results))
    if blow.after:
        values = _chosen(Wish(target, total, blow.after), defender, choices)
    taken = leaving(values)
    if taken.outcome is not Outcome.NO_EFFECT:
        steps.append(_order_step(defender))
        if len(choices) > 1:
            steps.append(_choice_step(taken, asked=bool(blow.after)))
        steps += _landing(defender.values, values, total, results.get(values))
    source = Source.RULING if taken.outcome is Outcome.NO_EFFECT else Source.CEPHEUS
    steps.append(Step("outcome", VERDICTS[taken.outcome], source))
    return blow.hit(
        target,
        taken.outcome,
        steps,
        after=taken.after,
        total=total,
        choices=choices,
        by_hand=defender.free and len(choices) > 1,
    )


def _chosen(wish: Wish, defender: Defender, choices: Sequence[Choice]) -> Physical:
    """The kindest result within the rules that leaves the values that the defender named."""
    if obstacle := wish.obstacle():
        raise BadInput("after", obstacle)
    splits = defender.splits(wish.total) if defender.free else ()
    if found := wish.among(defender.results(wish.total)) or wish.among(splits):
        return max(found, key=defender.kindness)
    offered = ", or ".join(each.label for each in choices)
    raise BadInput("after", f"{_end_first(defender)} They can lose {offered}.")


def _end_first(defender: Defender) -> str:
    which = "First damage" if defender.unhurt else "Under these rules every hit"
    return f"{which} empties END, and then the defender's pick of STR or DEX."


def _order_step(defender: Defender) -> Step:
    if defender.free:
        return Step("order", "The defender is already hurt, so places the points.", Source.CEPHEUS)
    source = Source.CEPHEUS if defender.unhurt else Source.REFEREE
    return Step("order", _end_first(defender), source)


def _choice_step(taken: Choice, *, asked: bool) -> Step:
    if asked:
        return Step("choice", f"The defender chooses to lose {taken.label}.", Source.CEPHEUS)
    return Step("choice", f"The kindest result is to lose {taken.label}.", Source.RULING)


def _landing(before: Physical, after: Physical, total: int, order: Order | None) -> Iterator[Step]:
    """With an `order`, each value takes what the last could not. Without, it was split by hand."""
    origin = None
    for at in order or range(len(PHYSICAL)):
        stat, was, now = PHYSICAL[at], before[at], after[at]
        if was == now:
            continue
        points = total if order else was - now
        arrival = f"the {points} that {origin.name} could not" if origin else points
        text = f"{stat.name} takes {arrival}, from {was} to {now}."
        kind = "spill" if origin else "land"
        yield Step(kind, text, Source.CEPHEUS, (), stat, origin, points, was, now)
        total, origin = total - (was - now), stat if order else None
    if total:
        text = f"Nothing is left to take the other {counted(total, 'point')}."
        yield Step("lost", text, Source.RULING, origin=origin, points=total)
