"""Mike Wightman's armour types: a weapon changes the rating, and flexible armour bruises."""

from rules.armour import Armoured
from rules.hit import Penetration, Source, Step
from rules.notation import counted
from rules.systems.blow import Blow
from rules.systems.total import totalled


def rating_met(rating: int, penetration: str) -> int:
    if penetration == Penetration.PIERCING:
        return rating // 2
    return rating + rating // 2 if penetration == Penetration.BLUNT else rating


def penetration_steps(blow: Blow, armour: Armoured) -> list[Step]:
    if armour.rating == blow.armour:
        return []
    change = "halves" if armour.rating < blow.armour else "adds half to"
    text = f"A {blow.penetration} weapon {change} the armour: {blow.armour} counts as "
    text += (
        f"{armour.rating}, with the half rounded down." if blow.armour % 2 else f"{armour.rating}."
    )
    source = Source.RULING if blow.armour % 2 else Source.POST
    return [Step("penetration", text, source, points=armour.rating)]


def bruised(armour: Armoured, stopped: tuple[int, ...], through: int) -> tuple[int, ...]:
    """The dice that bruise: those that were stopped, or all of them if nothing got `through`."""
    if not armour.bruises:
        return ()
    return stopped if through else tuple(range(armour.damage.dice))


def bruise_steps(armour: Armoured, dice: tuple[int, ...], where: str) -> list[Step]:
    if armour.flexible and armour.rating and not armour.bruises:
        text = "The armour is flexible, but damage with a minus never bruises."
        return [Step("bruise", text, Source.RULING, points=0)]
    if not dice:
        return []
    which = "Each stopped die still does 1 point"
    if len(dice) > armour.stops:
        last = "die, though brought to 0"
        which = f"{which}, and so does the last {last}" if armour.stops else f"The {last}, does 1"
    text = f"Flexible armour bruises. {which}: {where}."
    return [Step("bruise", text, dice=dice, points=len(dice))]


def as_one_total(blow: Blow, armour: Armoured) -> tuple[int, tuple[int, ...], list[Step]]:
    """The total that gets past armour, as `totalled` gives it, with penetration and bruising."""
    total, stopped, (rolled, *steps) = totalled(blow, armour.rating)
    dice = bruised(armour, stopped, total)
    steps += bruise_steps(armour, dice, f"{counted(len(dice), 'point')} more")
    if dice:
        total += len(dice)
        text = f"With the bruising, the total is {total}."
        steps.append(Step("total", text, Source.RULING, points=total))
    return total, stopped, [rolled, *penetration_steps(blow, armour), *steps]
