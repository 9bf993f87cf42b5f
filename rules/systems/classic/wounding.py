"""One hit under Classic: first blood falls at random, and the defender places any other."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.characteristics import PHYSICAL, Characteristics, Stat
from rules.errors import BadInput
from rules.hit import Choice, Hit, Outcome, Source, Step
from rules.notation import counted, listed
from rules.systems.blow import MOST_CHOICES, Blow
from rules.systems.by_hand import Wish, choice, left_with
from rules.systems.classic.placing import results, way_to, with_modifier
from rules.systems.states import kindness
from rules.systems.total import roll_step

BY_ZEROS = (Outcome.HURT, Outcome.UNCONSCIOUS, Outcome.SERIOUSLY_WOUNDED, Outcome.DEAD)
VERDICTS = {
    Outcome.NO_EFFECT: "Nothing changes: no effect.",
    Outcome.HURT: "No physical value is at 0: hurt.",
    Outcome.UNCONSCIOUS: "One physical value is at 0: unconscious.",
    Outcome.SERIOUSLY_WOUNDED: "Two physical values are at 0: seriously wounded.",
    Outcome.DEAD: "All three physical values are at 0: dead.",
}


@dataclass
class Body:
    """The target as the points land, with the steps so far and where each die went."""

    now: Characteristics
    steps: list[Step]
    dealt: dict[int, Stat] = field(default_factory=dict)

    @property
    def above_zero(self) -> list[Stat]:
        return [stat for stat in PHYSICAL if self.now[stat]]

    def land(self, stat: Stat, points: int, dice: Sequence[int], how: str = "") -> int:
        """Returns the points that `stat` could not take, as `spill` does."""
        before, after = self._lower(stat, points)
        text = f"{stat.name}{how} takes {points}, from {before} to {after}."
        self.steps.append(
            Step("land", text, Source.TRAVELLER, tuple(dice), stat, None, points, before, after)
        )
        return points - (before - after)

    def spill(self, origin: Stat, stat: Stat, points: int, source: Source, how: str = "") -> int:
        before, after = self._lower(stat, points)
        arrival = f"the {points} that {origin.name} could not"
        text = f"{stat.name}{how} takes {arrival}, from {before} to {after}."
        self.steps.append(Step("spill", text, source, (), stat, origin, points, before, after))
        return points - (before - after)

    def waste(self, origin: Stat, points: int) -> None:
        if points:
            text = (
                f"Nothing is left to take the {counted(points, 'point')} past {origin.name}'s zero."
            )
            self.steps.append(Step("lost", text, Source.RULING, origin=origin, points=points))

    def _lower(self, stat: Stat, points: int) -> tuple[int, int]:
        before = self.now[stat]
        self.now = self.now.with_values({stat: max(0, before - points)})
        return before, self.now[stat]


def hit(target: Characteristics, blow: Blow, *, first: bool) -> Hit:
    roll = blow.damage_roll()
    if not roll.faces:
        raise BadInput("dice", "Classic places each die whole, so type each, not their sum.")
    groups = with_modifier(roll.faces, blow.damage.modifier)
    steps = [roll_step(blow.damage, roll, Source.TRAVELLER), *armour_steps(blow.armour)]
    body = Body(target, steps + _modifier_steps(roll.faces, groups, blow.damage.modifier))
    choices: tuple[Choice, ...] = ()
    if any(groups) and body.above_zero:
        if first:
            _draw_first_blood(body, groups, blow)
        else:
            choices = _let_the_defender_place(body, groups, blow)
    if first and not blow.leaves(body.now):
        raise BadInput(
            "after", f"First blood falls at random, so there is no choice: it leaves {body.now}."
        )
    outcome = outcome_of(target, body.now)
    source = Source.RULING if outcome is Outcome.NO_EFFECT else Source.TRAVELLER
    return blow.hit(
        target,
        outcome,
        [*body.steps, Step("outcome", VERDICTS[outcome], source)],
        after=body.now,
        dealt=tuple(stat for _, stat in sorted(body.dealt.items())),
        choices=choices or (_choice(target, body.now),),
        first=first,
        by_hand=len(choices) > 1,
    )


def outcome_of(before: Characteristics, after: Characteristics) -> Outcome:
    return Outcome.NO_EFFECT if after == before else BY_ZEROS[after.zeros]


def armour_steps(armour: int) -> list[Step]:
    text = "Armour does nothing to the damage: it only makes its wearer harder to hit."
    return [Step("armour", text, Source.TRAVELLER, points=0)] if armour else []


def _modifier_steps(faces: Sequence[int], groups: Sequence[int], modifier: int) -> list[Step]:
    if not modifier:
        return []
    changes = [f"the {a} counts as {b}" for a, b in zip(faces, groups, strict=True) if a != b]
    how = "joins the first die" if modifier > 0 else "comes off the dice in the order rolled"
    text = f"The weapon's {modifier:+} {how}: {listed(changes)}."
    return [Step("modifier", text, Source.RULING, points=sum(groups) - sum(faces))]


def _draw_first_blood(body: Body, groups: Sequence[int], blow: Blow) -> None:
    def pick() -> tuple[Stat, str]:
        among = body.above_zero
        return (blow.physical_stat(among), ", picked at random,") if among[1:] else (among[0], "")

    stat, how = pick()
    text = f"This is first blood, so the dice go to one random value until it is at 0: {stat.name}."
    if not how:
        text = f"This is first blood, and only {stat.name} is left to take it."
    everything = tuple(range(len(groups)))
    body.steps.append(Step("deal", text, Source.TRAVELLER, everything, stat))
    # The first value takes as many dice as empty it, and the rest fall one at a time.
    together = next((n for n in everything if sum(groups[:n]) >= body.now[stat]), len(groups))
    wasted = 0
    for dice in [everything[:together], *((die,) for die in everything[together:])]:
        how, points = "", sum(groups[die] for die in dice)
        if dice[0] and body.above_zero:
            stat, how = pick()
        body.dealt |= dict.fromkeys(dice, stat)
        if body.above_zero:
            points = body.land(stat, points, [die for die in dice if groups[die]], how)
        while points and body.above_zero:
            origin, (stat, how) = stat, pick()
            points = body.spill(origin, stat, points, Source.TRAVELLER, how)
        wasted += points
    body.waste(stat, wasted)


def _let_the_defender_place(body: Body, groups: Sequence[int], blow: Blow) -> tuple[Choice, ...]:
    target = body.now
    reachable = sorted(results(target.physical, groups), key=kindness, reverse=True)
    choices = tuple(_choice(target, left_with(target, each)) for each in reachable[:MOST_CHOICES])
    wish = Wish(target, sum(groups), blow.after or {})
    if not (granted := wish.among(reachable)):
        raise BadInput("after", _why_not(wish, groups, choices))
    chosen = _choice(target, left_with(target, granted[0]))
    if len(reachable) > 1:
        asked = blow.after is not None
        who = "They choose" if asked else "The kindest result is"
        text = f"The defender places the damage. {who} to lose {chosen.label}."
        body.steps.append(Step("choice", text, Source.TRAVELLER if asked else Source.RULING))
    assert isinstance(chosen.after, Characteristics)
    _place(body, groups, chosen.after)
    return choices


def _why_not(wish: Wish, groups: Sequence[int], choices: Sequence[Choice]) -> str:
    dice = listed(points for points in groups if points)
    whole = f"The defender cannot split a die ({dice}), except where it takes a value to 0."
    offered = "; ".join(each.label for each in choices[:3])
    some = "For example, they" if choices[3:] else "They"
    return f"{wish.obstacle() or whole} {some} can lose {offered}."


def _place(body: Body, groups: Sequence[int], after: Characteristics) -> None:
    way = [PHYSICAL[at] for at in way_to(body.now.physical, after.physical, groups)]
    body.dealt = dict(enumerate(way))
    pairs = (f"{points} to {stat.name}" for points, stat in zip(groups, way, strict=True) if points)
    text = f"Each die goes whole to one value: {listed(pairs)}."
    body.steps.append(Step("deal", text, Source.TRAVELLER, tuple(body.dealt)))
    dice = {s: [die for die, to in enumerate(way) if to is s and groups[die]] for s in PHYSICAL}
    over = {s: body.land(s, sum(groups[die] for die in dice[s]), dice[s]) for s in dice if dice[s]}
    for origin, points in over.items():
        # A value that is to be emptied comes first, since only it can pass points on.
        for stat in sorted(PHYSICAL, key=after.__getitem__):
            if points and body.now[stat] > after[stat]:
                origin, points = stat, body.spill(origin, stat, points, Source.RULING)
        body.waste(origin, points)


def _choice(target: Characteristics, after: Characteristics) -> Choice:
    return choice(target, after, outcome_of(target, after))
