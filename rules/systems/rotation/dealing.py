"""One hit under Rotation: the dice are dealt, armour stops some, and the rest land."""

from collections.abc import Iterator
from itertools import product

from rules.armour import Armoured
from rules.characteristics import PHYSICAL, Characteristics, Stat
from rules.dice import SIDES, Roll
from rules.errors import BadInput
from rules.hit import Choice, Hit, Outcome, Source, Step, losses, losses_in_words
from rules.notation import counted, listed
from rules.systems.blow import Blow, in_turn
from rules.systems.rotation.armour_types import (
    as_one_total,
    bruise_steps,
    bruised,
    penetration_steps,
)
from rules.systems.total import roll_step

BY_ZEROS = (Outcome.HURT, Outcome.UNCONSCIOUS, Outcome.SERIOUSLY_WOUNDED, Outcome.DYING)
SPILLS_TO = {Stat.STR: Stat.END, Stat.DEX: Stat.END, Stat.END: Stat.INT}
VERDICTS = {
    Outcome.NO_EFFECT: "Nothing changes: no effect.",
    Outcome.HURT: "No physical value is at 0: hurt.",
    Outcome.UNCONSCIOUS: "One physical value is at 0: unconscious.",
    Outcome.SERIOUSLY_WOUNDED: "Two physical values are at 0: seriously wounded, and may die "
    "without aid.",
    Outcome.DYING: "All three physical values are at 0: dying, and only high-technology care "
    "can help.",
}

# The points that reach each characteristic, and the dice that carry them.
Shares = dict[Stat, tuple[int, tuple[int, ...]]]


def hit(
    target: Characteristics, blow: Blow, armour: Armoured, *, overflow: bool, exceptional: bool
) -> Hit:
    if blow.damage.fixed and not exceptional:
        return _in_sixes(target, blow, armour, overflow)
    roll = blow.damage_roll()
    focus = blow.physical_stat() if exceptional else None
    if not roll.faces and not focus:
        raise BadInput("dice", "Rotation deals each die in turn, so type each, not their sum.")
    dealt = (focus,) * len(roll.faces) if focus else in_turn(len(roll.faces), blow.deal_from)

    def play(stopped: tuple[int, ...]) -> tuple[Characteristics, list[Step]]:
        shares = _deal(roll, dealt, stopped)
        if focus and not dealt:
            shares = {focus: (roll.sum, ())}
        shares, adjusted = _adjust(shares, armour)
        shares, bruises = _bruise(shares, armour, dealt, stopped)
        after, landed = _land(target, shares, overflow)
        return after, adjusted + bruises + landed

    results = {play(stopped)[0]: stopped for stopped in _ways_to_stop(roll, dealt, armour)}
    choices = tuple(
        Choice(results[a], a, outcome_of(target, a), losses_in_words(losses(target, a)))
        for a in sorted(results, key=kindness, reverse=True)
    )
    asked = blow.stopped is not None or blow.after is not None
    stopped = blow.choose(choices).stopped
    if blow.stopped is not None:
        stopped = armour.stopped(roll, blow.stopped)
    after, landed = play(stopped)
    steps = [
        roll_step(blow.damage, roll),
        _deal_step(roll, dealt, focus),
        *penetration_steps(blow, armour),
        *armour.steps(roll, stopped),
        *_choice_steps(choices, after, asked),
        *landed,
        *_verdict_steps(target, after),
    ]
    outcome = outcome_of(target, after)
    return blow.hit(
        target, outcome, steps, after=after, dealt=dealt, stopped=stopped, choices=choices
    )


def _in_sixes(target: Characteristics, blow: Blow, armour: Armoured, overflow: bool) -> Hit:
    """A fixed wound meets armour as one die, and what is left is dealt six points at a time."""
    total, _, steps = as_one_total(blow, armour)
    sixes = [min(SIDES, left) for left in range(total, 0, -SIDES)]
    dealt = list(zip(sixes, in_turn(len(sixes), blow.deal_from), strict=True))
    if dealt:
        pairs = listed(f"{points} to {stat.name}" for points, stat in dealt)
        steps.append(Step("deal", f"A fixed wound is dealt in sixes: {pairs}.", Source.RULING))
    shares: Shares = {stat: (sum(n for n, to in dealt if to is stat), ()) for stat in PHYSICAL}
    after, landed = _land(target, shares, overflow)
    outcome = outcome_of(target, after)
    steps += landed + _verdict_steps(target, after)
    only = Choice((), after, outcome, losses_in_words(losses(target, after)))
    return blow.hit(target, outcome, steps, after=after, choices=(only,))


def _land(
    target: Characteristics, shares: Shares, overflow: bool
) -> tuple[Characteristics, list[Step]]:
    values = target.as_dict()
    steps = []

    def take(stat: Stat, points: int, dice: tuple[int, ...], origin: Stat | None) -> None:
        before = values[stat]
        values[stat] = after = max(0, before - points)
        change = f"from {before} to {after}" if before else "but is already at 0"
        arrival = f"the {points} that {origin.name} could not" if origin else points
        text = f"{stat.name} takes {arrival}, {change}."
        source = Source.RULING if origin and not target[origin] else Source.POST
        kind = "spill" if origin else "land"
        steps.append(Step(kind, text, source, dice, stat, origin, points, before, after))
        if (excess := points - before) <= 0:
            return
        if overflow and stat in SPILLS_TO:
            take(SPILLS_TO[stat], excess, (), stat)
        else:
            why = "INT stops at 0" if overflow else "Overflow is off"
            text = f"{why}, so the other {counted(excess, 'point')} can go nowhere."
            steps.append(Step("lost", text, Source.RULING, origin=stat, points=excess))

    for stat, (points, dice) in shares.items():
        if points:
            take(stat, points, dice, None)
    return target.with_values(values), steps


def outcome_of(before: Characteristics, after: Characteristics) -> Outcome:
    return Outcome.NO_EFFECT if after == before else BY_ZEROS[after.zeros]


def kindness(after: Characteristics) -> tuple[int, ...]:
    """Sorts results so that the one a defender would take is greatest."""
    return -after.zeros, after.intelligence, min(after.physical), *reversed(after.physical)


def _ways_to_stop(
    roll: Roll, dealt: tuple[Stat, ...], armour: Armoured
) -> Iterator[tuple[int, ...]]:
    """Equal dice dealt to one characteristic are interchangeable, so only their number varies."""
    lowest = armour.lowest(roll)
    edge = max((roll.faces[position] for position in lowest), default=0)
    below = [position for position in lowest if roll.faces[position] < edge]
    tied = [
        [p for p, face in enumerate(roll.faces) if face == edge and dealt[p] is stat]
        for stat in PHYSICAL
    ]
    for groups in product(*([group[:n] for n in range(len(group) + 1)] for group in tied)):
        stopped = below + [position for group in groups for position in group]
        if len(stopped) == armour.stops:
            yield tuple(sorted(stopped))


def _deal(roll: Roll, dealt: tuple[Stat, ...], stopped: tuple[int, ...]) -> Shares:
    kept = {
        stat: tuple(p for p, to in enumerate(dealt) if to is stat and p not in stopped)
        for stat in PHYSICAL
    }
    return {stat: (sum(roll.faces[p] for p in dice), dice) for stat, dice in kept.items() if dice}


def _adjust(shares: Shares, armour: Armoured) -> tuple[Shares, list[Step]]:
    """A plus joins the first share, and a minus comes off each in turn."""
    if not armour.damage.modifier and not armour.unused:
        return shares, []
    left, adjusted, changes = armour.net, {}, []
    for stat, (points, dice) in shares.items():
        change = max(left, -points)
        left -= change
        adjusted[stat] = (points + change, dice)
        if change:
            changes.append(f"{stat.name}'s {points} becomes {points + change}")
    cause = f"The weapon's {armour.damage.modifier:+}"
    if not armour.damage.modifier:
        cause = f"Unused armour takes off {armour.unused}"
    elif armour.unused:
        cause += f" and the armour's unused {armour.unused} make {armour.net:+}"
    else:
        cause += " applies"
    text = f"{cause}: {listed(changes or ['nothing changes'])}."
    source = Source.RULING if armour.damage.modifier else Source.POST
    return adjusted, [Step("modifier", text, source, points=armour.net - left)]


def _bruise(
    shares: Shares, armour: Armoured, dealt: tuple[Stat, ...], stopped: tuple[int, ...]
) -> tuple[Shares, list[Step]]:
    if not armour.flexible:
        return shares, []
    dice = bruised(armour, stopped, sum(points for points, _ in shares.values()))
    with_bruises, added = {}, []
    for stat in PHYSICAL:
        points, kept = shares.get(stat, (0, ()))
        own = [position for position in dice if dealt[position] is stat]
        with_bruises[stat] = (points + len(own), tuple(sorted({*kept, *own})))
        if own:
            added.append(f"{len(own)} to {stat.name}")
    return with_bruises, bruise_steps(armour, dice, listed(added or ["none"]))


def _deal_step(roll: Roll, dealt: tuple[Stat, ...], focus: Stat | None) -> Step:
    everything = tuple(range(len(dealt)))
    if focus:
        text = f"The hit is exceptional, so it all goes to one random value: {focus.name}."
        return Step("exceptional", text, dice=everything, stat=focus)
    pairs = (f"{face} to {stat.name}" for face, stat in zip(roll.faces, dealt, strict=True))
    if dealt[0] is not Stat.STR:
        text = f"The dice are dealt on from where the last stopped: {listed(pairs)}."
        return Step("deal", text, Source.RULING, dice=everything)
    return Step("deal", f"The dice are dealt in order: {listed(pairs)}.", dice=everything)


def _choice_steps(choices: tuple[Choice, ...], after: Characteristics, asked: bool) -> list[Step]:
    if len(choices) == 1:
        return []
    taken = next(choice.label for choice in choices if choice.after == after)
    tie = "Armour could stop any of several equal dice."
    if asked:
        return [Step("choice", f"{tie} The defender chooses to lose {taken}.")]
    return [Step("choice", f"{tie} The kindest result is to lose {taken}.", Source.RULING)]


def _verdict_steps(before: Characteristics, after: Characteristics) -> list[Step]:
    outcome = outcome_of(before, after)
    source = Source.RULING if outcome is Outcome.NO_EFFECT else Source.POST
    steps = [Step("outcome", VERDICTS[outcome], source)]
    if before.intelligence and not after.intelligence:
        text = "INT is at 0. What that means is for the referee to say."
        steps.insert(0, Step("flag", text, Source.RULING))
    return steps
