"""Times the forecast beside a plain loop: `python -m tests.benchmarks.forecast`.

Times are CPU time, so other load matters little. Each pair of times comes from a new process, whose
first work after its imports is the forecast. `--limits` adds the largest fights, and takes minutes.
"""

import platform
import random
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from time import process_time

import numpy

from rules import PRESETS
from rules.forecast import Combatant, forecast
from rules.forecast.combatants import Entrant
from rules.forecast.engine import MOST_COMBATANTS, ROUNDS, TRIALS
from rules.throws import Fighter
from tests.benchmarks import plain_fight
from tests.rules.forecast.literal import literal
from tests.rules.forecast.sampling import strays

SYSTEMS = ("Rotation", "Threshold", "Classic", "Cepheus")
RANGE = "short"
PARTY = [
    Combatant("Ana", "9A8777", "Automatic rifle", "Flak vest", 2),
    Combatant("Bo", "787777", "Shotgun", "Mesh", 1),
    Combatant("Cy", "6B7777", "Revolver", "Cloth", 2),
    Combatant("Di", "A79777", "Laser carbine", "Mesh", 1),
]
FOES = [
    Combatant("Boss", "98A777", "Submachine gun", "Flak vest", 2),
    Combatant("Thug 1", "777777", "Shotgun", "Jack", 1),
    Combatant("Thug 2", "868777", "Revolver", "Jack"),
    Combatant("Thug 3", "786777", "Revolver", "Mesh"),
    Combatant("Thug 4", "777777", "Automatic pistol"),
    Combatant("Thug 5", "959777", "Carbine", "Jack", 1),
]
REPEATS = 3
TARGET = 10
LITERAL_TRIALS = 200


def timed(call, *arguments, **named):
    start = process_time()
    answer = call(*arguments, **named)
    return process_time() - start, answer


def afresh(call, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(call, *arguments).result()


def ready_made(rules):
    everyone = [Entrant.of(each, rules) for each in PARTY + FOES]
    armour, to_hit = [], []
    for attacker in everyone:
        met = [rules.protection(attacker.weapon, target.worn) for target in everyone]
        aiming = Fighter(attacker.now, attacker.weapon, attacker.skill)
        targets = (Fighter(attacker.now, column=rules.column(each.suit)) for each in met)
        armour.append([each.armour for each in met])
        to_hit.append([rules.throw.aim(aiming, each, RANGE).needs.least for each in targets])
    full = [list(each.full.physical) for each in everyone]
    return full, len(PARTY), to_hit, [each.weapon.damage.dice for each in everyone], armour


def race(system):
    """The seconds for the forecast, for the plain loop, and for a loop over `resolve`."""
    rules = PRESETS[system]
    ours, found = timed(forecast, PARTY, FOES, rules, range=RANGE, seed=1)
    random.seed(1)
    hit = getattr(plain_fight, system.lower())
    plain, shares = timed(plain_fight.play, hit, *ready_made(rules), TRIALS, ROUNDS)
    fates = found.combatants
    same = [found.party_wins, *(each.down for each in fates), *(each.dead for each in fates)]
    assert not strays(dict(enumerate(same)), TRIALS, dict(enumerate(shares)), TRIALS)
    slow, _ = timed(literal, PARTY, FOES, rules, RANGE, LITERAL_TRIALS, ROUNDS)
    return ours, plain, slow * TRIALS / LITERAL_TRIALS


def giants(system, combatants, trials, rounds):
    """Microseconds a turn, and peak megabytes, with 16D weapons that always hit and seldom fell."""
    side = [Combatant("Giant", f"99-{99 - n}-99", "16D", n % 12, 9) for n in range(combatants // 2)]
    seconds, _ = timed(forecast, side, side, PRESETS[system], trials=trials, rounds=rounds, seed=1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    return 1e6 * seconds / (combatants * trials * rounds), peak


def main():
    print(f"Python {platform.python_version()}, NumPy {numpy.__version__}")
    print(f"{TRIALS:,} trials of {len(PARTY)} against {len(FOES)}, the median of {REPEATS}\n")
    print("System     Forecast  Plain loop  Ratio  Over resolve")
    ratios = []
    for system in SYSTEMS:
        runs = [afresh(race, system) for _ in range(REPEATS)]
        ours, plain, slow = map(median, zip(*runs, strict=True))
        ratios.append(plain / ours)
        times = f"{1000 * ours:5.0f} ms {1000 * plain:8.0f} ms"
        print(f"{system:10} {times} {plain / ours:6.1f} {slow / ours:13.0f}")
    if "--limits" in sys.argv:
        print("\nSystem     Combatants   Trials  Rounds     µs a turn  Peak MB")
        sizes = (10, TRIALS, 1), (10, 10 * TRIALS, 1), (MOST_COMBATANTS, TRIALS, 1)
        for system in SYSTEMS:
            for size in sizes:
                each, peak = afresh(giants, system, *size)
                print(f"{system:10} {size[0]:10} {size[1]:8} {size[2]:7} {each:13.2f} {peak:8.0f}")
    sys.exit(min(ratios) < TARGET)


if __name__ == "__main__":
    main()
