"""Times the exact odds beside icepool, in one process: `python -m tests.benchmarks.odds`.

Times are CPU time, so other load matters little, and every verdict is a ratio within the run.
No answer is cached: the baseline makes a new evaluator for each call, and Sickbay keeps nothing.
"""

import gc
import platform
import sys
import tracemalloc
from functools import partial
from statistics import geometric_mean, median
from time import process_time

import icepool
import numpy

from rules import Band, Characteristics, Rotation, Threshold
from tests.benchmarks.icepool_peer import GRID, TARGET, rotation_odds

LONG_TABLE = Threshold(
    formula="random_stat", armour=True, table=[Band(n / 4, "at_least", "check") for n in range(20)]
)
# The slowest of each sort that a random search found, after two that a widget would make.
REQUESTS = [
    (Rotation(), "down_within", "777777", "3D", 0),
    (Rotation(), "down_within", "777777", "16D", 10),
    (Rotation(), "down_within", "FFF777", "16D", 10),
    (Rotation(), "down_within", "FJF777", "18D", 14),
    (Rotation(), "down_within", "JFF777", "20D-31", 0),
    (Rotation(), "odds", "99-99-99-99-7-7", "20D+1", 7),
    (Rotation(), "points_lost", "99-99-99-99-7-7", "20D+1", 7),
    (Rotation(), "down_within", "999/5", "20D-20", 0),
    (LONG_TABLE, "down_within", "FGH777", "20D", 0),
]


def timed(call, repeats):
    """The median CPU time of a call in milliseconds, and its answer."""
    times = []
    # Neither side should pay for the other's garbage.
    gc.collect()
    for _ in range(repeats):
        start = process_time()
        answer = call()
        times.append(1000 * (process_time() - start))
    return median(times), answer


def peak_megabytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare_on_the_grid():
    """The baseline's time and the speed-up at each point."""
    target, baseline, ratios = Characteristics(*TARGET), {}, {}
    print("| Damage | Armour | icepool, ms | Sickbay, ms | Times faster |\n|---|--:|--:|--:|--:|")
    for dice, armour in GRID:
        theirs, expected = timed(
            partial(rotation_odds, TARGET, dice, armour), 9 if dice < 10 else 1
        )
        ours, answer = timed(partial(Rotation().odds, target, dice, armour=armour), 9)
        if answer != expected:
            sys.exit(f"The two disagree at {dice}D against armour {armour}.")
        baseline[dice, armour], ratios[dice, armour] = theirs, theirs / ours
        print(f"| {dice}D | {armour} | {theirs:,.1f} | {ours:.2f} | {theirs / ours:,.0f} |")
    return baseline, ratios


def measure_requests():
    """The longest time and the most memory among the requests."""
    print("\n| Request | Target | Damage | Armour | ms | MB |\n|---|---|---|--:|--:|--:|")
    times, peaks = [], []
    for rules, method, target, damage, armour in REQUESTS:
        call = partial(getattr(rules, method), target, damage, armour=armour, to_hit_dm=1)
        times.append(timed(call, 3)[0])
        peaks.append(peak_megabytes(call))
        request = f"{type(rules).__name__} `{method}` | {target} | {damage} | {armour}"
        print(f"| {request} | {times[-1]:,.0f} | {peaks[-1]:.0f} |")
    return max(times), max(peaks)


def main():
    print(
        f"Python {platform.python_version()}, NumPy {numpy.__version__}, "
        f"icepool {icepool.__version__}, {platform.machine()}\n"
    )
    baseline, ratios = compare_on_the_grid()
    longest, most_memory = measure_requests()
    print()
    met = True
    for name, figure, least in (
        ("Times faster at the worst point", min(ratios.values()), 1),
        ("Times faster by geometric mean", geometric_mean(ratios.values()), 20),
        ("Times faster at 16D", ratios[16, 7], 100),
        ("icepool's 12D over the heaviest request", baseline[12, 6] / longest, 1),
        ("300 MB over the heaviest request's memory", 300 / most_memory, 1),
    ):
        print(f"{name}: {figure:,.1f} (must be at least {least})")
        met &= figure >= least
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
