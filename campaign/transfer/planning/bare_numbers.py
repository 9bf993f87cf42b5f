"""A damage that is only a number, which may count dice or points."""

from collections.abc import Iterator

from campaign.transfer.planning.plan import Plan
from campaign.transfer.planning.questions import about_a_number
from campaign.transfer.reading.values import MOST_USUAL_DICE
from campaign.transfer.rows import Reading, WeaponRow


def in_doubt(reading: Reading) -> list[WeaponRow]:
    return [row for row in _bare(reading) if row.bare > MOST_USUAL_DICE]


def settle(reading: Reading, plan: Plan) -> Iterator[tuple[tuple[str, int], str]]:
    """The damage that each name and number stands for, once the referee has answered.

    A small number counts dice, unless a larger one has turned out to count points.
    """
    points = False
    for row in _bare(reading):
        if points or row.bare > MOST_USUAL_DICE:
            question = about_a_number(row.name, row.bare)
            if plan.needs.get(question.key, question).choices != question.choices:
                question = about_a_number(f"{row.name} {row.bare}", row.bare)
            damage = plan.ask(question) or row.damage
            points |= damage != row.damage
            yield (row.name, row.bare), damage


def _bare(reading: Reading) -> list[WeaponRow]:
    """The weapons whose damage is a bare number, largest first."""
    rows = [*reading.weapons, *(each for row in reading.characters for each in row.weapons)]
    return sorted((row for row in rows if row.bare), key=lambda row: -row.bare)
