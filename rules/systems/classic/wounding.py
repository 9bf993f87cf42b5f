"""One hit under Classic: first blood falls at random, and the defender places any other."""

from collections.abc import Sequence

from rules.characteristics import PHYSICAL, Characteristics, Stat
from rules.errors import BadInput
from rules.hit import Choice, Hit, Outcome, Source, Step
from rules.notation import counted, listed
from rules.systems.blow import MOST_CHOICES, Blow
from rules.systems.classic.placing import results, way_to
from rules.systems.landing import Body, Wish, choice, left_with, with_modifier
from rules.systems.states import kindness
from rules.systems.total import roll_step

BY_ZEROS = (Outcome.HURT, Outcome.UNCONSCIOUS, Outcome.SERIOUSLY_WOUNDED, Outcome.DEAD)


def hit(target: Characteristics, blow: Blow, *, first: bool) -> Hit:
    roll = blow.damage_roll()
    if not roll.faces:
        raise BadInput("dice", "Classic places each die whole, so type each, not their sum.")
    # Each die's points.
    pips = with_modifier(roll.faces, blow.damage.modifier)
    body = Body(target, Source.TRAVELLER, [roll_step(blow.damage, roll, Source.TRAVELLER)])
    body.steps += armour_steps(blow.armour)
    body.steps += _modifier_steps(roll.faces, pips, blow.damage.modifier)
    dealt: list[Stat] = []
    choices: tuple[Choice, ...] = ()
    if any(pips) and any(target.physical):
        if first:
            dealt = _draw_first_blood(body, pips, blow)
        else:
            choices, after = _let_the_defender_choose(body, pips, blow)
            dealt = _place(body, pips, after)
    if first and not blow.leaves(body.now):
        raise BadInput(
            "after", f"First blood falls at random, so there is no choice: it leaves {body.now}."
        )
    outcome = outcome_of(target, body.now)
    return blow.hit(
        target,
        outcome,
        body.verdict(outcome),
        after=body.now,
        dealt=tuple(dealt),
        choices=choices or (_choice(target, body.now),),
        first=first,
        by_hand=len(choices) > 1,
    )


def outcome_of(before: Characteristics, after: Characteristics) -> Outcome:
    return Outcome.NO_EFFECT if after == before else BY_ZEROS[after.zeros]


def armour_steps(armour: int) -> list[Step]:
    text = "Armour does nothing to the damage: it only makes its wearer harder to hit."
    return [Step("armour", text, Source.TRAVELLER, points=0)] if armour else []


def _modifier_steps(faces: Sequence[int], pips: Sequence[int], modifier: int) -> list[Step]:
    if not modifier:
        return []
    changes = [f"the {a} counts as {b}" for a, b in zip(faces, pips, strict=True) if a != b]
    how = "joins the first die" if modifier > 0 else "comes off the dice in the order rolled"
    text = f"The weapon's {modifier:+} {how}: {listed(changes)}."
    return [Step("modifier", text, Source.RULING, points=sum(pips) - sum(faces))]


def _draw_first_blood(body: Body, pips: Sequence[int], blow: Blow) -> list[Stat]:
    """Land the dice on random characteristics, and return where each went."""

    def pick() -> tuple[Stat, str]:
        among = [stat for stat in PHYSICAL if body.now[stat]]
        return (blow.physical_stat(among), ", picked at random,") if among[1:] else (among[0], "")

    stat, how = pick()
    text = f"so the dice go to one random characteristic until it is at 0: {stat.name}"
    text = text if how else f"and only {stat.name} is left to take it"
    everything = tuple(range(len(pips)))
    body.steps.append(Step("deal", f"This is first blood, {text}.", body.source, everything, stat))
    # The first characteristic takes as many dice as empty it, and the rest fall one at a time.
    together = next((n for n in everything if sum(pips[:n]) >= body.now[stat]), len(pips))
    dealt, wasted = [], 0
    for dice in [everything[:together], *((die,) for die in everything[together:])]:
        how, points = "", sum(pips[die] for die in dice)
        if dice[0] and any(body.now.physical):
            stat, how = pick()
        dealt += [stat] * len(dice)
        if any(body.now.physical):
            points = body.take(stat, points, [die for die in dice if pips[die]], how=how)
        while points and any(body.now.physical):
            origin, (stat, how) = stat, pick()
            points = body.take(stat, points, origin=origin, how=how)
        wasted += points
    _waste(body, stat, wasted)
    return dealt


def _let_the_defender_choose(
    body: Body, pips: Sequence[int], blow: Blow
) -> tuple[tuple[Choice, ...], Characteristics]:
    """The results to offer, kindest first, and the one that the defender takes."""
    target = body.now
    reachable = sorted(results(target.physical, pips), key=kindness, reverse=True)
    choices = tuple(_choice(target, left_with(target, each)) for each in reachable[:MOST_CHOICES])
    wish = Wish(target, sum(pips), blow.after or {})
    if not (granted := wish.among(reachable)):
        raise BadInput("after", _why_not(wish, pips, choices))
    after = left_with(target, granted[0])
    if len(reachable) > 1:
        asked = blow.after is not None
        who = "They choose" if asked else "The kindest result is"
        text = f"The defender places the damage. {who} to lose {_choice(target, after).label}."
        body.steps.append(Step("choice", text, Source.TRAVELLER if asked else Source.RULING))
    return choices, after


def _why_not(wish: Wish, pips: Sequence[int], choices: Sequence[Choice]) -> str:
    dice = listed(points for points in pips if points)
    whole = f"The defender cannot split a die ({dice}), except where it empties a characteristic."
    offered = "; ".join(each.label for each in choices[:3])
    some = "For example, they" if choices[3:] else "They"
    return f"{wish.obstacle() or whole} {some} can lose {offered}."


def _place(body: Body, pips: Sequence[int], after: Characteristics) -> list[Stat]:
    """Land the dice so that they leave `after`, and return where each went."""
    way = [PHYSICAL[at] for at in way_to(body.now.physical, after.physical, pips)]
    pairs = (f"{points} to {stat.name}" for points, stat in zip(pips, way, strict=True) if points)
    text = f"Each die goes whole to one characteristic: {listed(pairs)}."
    body.steps.append(Step("deal", text, Source.TRAVELLER, tuple(range(len(way)))))
    dice = {s: [die for die, to in enumerate(way) if to is s and pips[die]] for s in PHYSICAL}
    over = {s: body.take(s, sum(pips[die] for die in dice[s]), dice[s]) for s in dice if dice[s]}
    for origin, points in over.items():
        # A characteristic that is to be emptied comes first, since only it can pass points on.
        for stat in sorted(PHYSICAL, key=after.__getitem__):
            if points and body.now[stat] > after[stat]:
                origin, points = stat, body.take(stat, points, origin=origin, ruling=True)
        _waste(body, origin, points)
    return way


def _waste(body: Body, origin: Stat, points: int) -> None:
    why = f"Nothing is left to take the {counted(points, 'point')} past {origin.name}'s zero."
    body.waste(origin, points, why)


def _choice(target: Characteristics, after: Characteristics) -> Choice:
    return choice(target, after, outcome_of(target, after))
