"""What one hit can take from each standing state under Classic, for the many-hit curve."""

from bisect import bisect
from collections import Counter
from functools import cache

from rules.characteristics import HIGHEST
from rules.dice import Damage
from rules.errors import BadInput
from rules.odds.curve import Move
from rules.systems.classic.odds.kinds import kinds
from rules.systems.classic.placing import STRIDE, kindest_first
from rules.systems.states import Physical, pack, physical

# First blood picks one of three characteristics, so a placed hit weighs three.
PICKS = 3


class Moves:
    """The hits that cost points and leave someone standing, who starts with these `values`.

    Lowering STR, DEX and END alike changes no choice, so states share their moves if they have
    the same *leads*: what each characteristic has over the lowest.
    """

    def __init__(self, values: Physical, damage: Damage, totals: Counter[int], first: bool) -> None:
        _check_size(values, damage)
        self.totals, self.unbloodied = totals, pack(*values) if first else None
        # First blood spends some of the points that can be lost, which leaves fewer rolls to sort.
        room = sum(values) - len(values) - (min(totals) if first else 0)
        found = kinds(damage, range(1, room + 1), (values[0] - 1, values[1] - 1))
        self.defenders = [Defender(total, ways, min(values)) for total, ways in found.items()]
        self._by_leads: dict[Physical, tuple[list[int], list[Move]]] = {}

    def __call__(self, state: int) -> list[Move]:
        s, d, e = physical(state)
        if state == self.unbloodied:
            points = zip((pack(1, 0, 0), pack(0, 1, 0), pack(0, 0, 1)), (s, d, e), strict=True)
            totals = self.totals.items()
            return [(point * t, n) for point, value in points for t, n in totals if 0 < t < value]
        low = min(s, d, e)
        # The curve asks about the healthiest first, whose moves include those of the others.
        if (leads := (s - low, d - low, e - low)) not in self._by_leads:
            able = (each for each in self.defenders if each.total <= s + d + e - len(leads))
            found = sorted(placing for each in able for placing in each.placings(leads))
            self._by_leads[leads] = [drop for drop, _ in found], [move for _, move in found]
        drops, moves = self._by_leads[leads]
        return moves[: bisect(drops, low - 1)]


class Defender:
    """Finds the kindest placing of one total, for every kind of roll at once.

    A set of kinds is a number with a bit for each.
    """

    def __init__(self, total: int, ways_by_shares: dict[int, int], lowest: int) -> None:
        self.total, self.lowest = total, lowest
        self.shares = [shares for shares in ways_by_shares if shares]
        self.ways = [PICKS * ways_by_shares[shares] for shares in self.shares]
        self._placings = cache(self._find_placings)
        self._kinds_with = cache(self._find_kinds_with)
        self._rolls = cache(self._count_rolls)

    def placings(self, leads: Physical) -> list[tuple[int, Move]]:
        """Each move that some roll makes, with how far it drops the lowest characteristic."""
        # Points go to STR before DEX, and a lead of more than the total is as good as any.
        s, d, e = leads
        if s >= self.total:
            return self._placings(self.total, 0, 0)
        return self._placings(s, min(d, self.total), min(e, self.total))

    def _find_placings(self, *leads: int) -> list[tuple[int, Move]]:
        found, waiting = [], (1 << len(self.shares)) - 1
        for drop, to_str, to_dex, to_end in kindest_first(leads, self.total, self.lowest):
            if not waiting:
                break
            if served := waiting & self._kinds_with(to_str, to_dex):
                found.append((drop, (pack(to_str, to_dex, to_end), self._rolls(served))))
                waiting ^= served
        return found

    def _find_kinds_with(self, to_str: int, to_dex: int) -> int:
        share = 1 << STRIDE * to_str + to_dex
        return sum(1 << kind for kind, shares in enumerate(self.shares) if shares & share)

    def _count_rolls(self, kinds: int) -> int:
        rolls = 0
        while kinds:
            last = kinds.bit_length() - 1
            rolls, kinds = rolls + self.ways[last], kinds ^ 1 << last
        return rolls


def _check_size(values: Physical, damage: Damage) -> None:
    if sum(values) > (most := _most_points(damage)):
        raise BadInput(
            "target",
            f"The odds over many hits of {damage} need STR + DEX + END to be at most {most}, "
            f"and here it is {sum(values)}. The odds of one hit have no such limit.",
        )


def _most_points(damage: Damage) -> int:
    """The largest STR + DEX + END whose curve takes about a second at most."""
    dice, modifier = damage.dice, damage.modifier
    if (dice <= 6 and not modifier) or (dice <= 4 and abs(modifier) <= 3):
        return 3 * HIGHEST
    # A minus on many dice leaves any number of them, so its rolls are of many more kinds.
    return 51 if dice > 6 and modifier < 0 else 99
