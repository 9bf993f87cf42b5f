"""The forecast's rules read literally, with every hit through `resolve`. It is slow."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from rules import BadInput, Outcome
from rules.forecast.combatants import Entrant
from rules.throws import Fighter


@dataclass
class Body:
    start: Entrant
    side: str

    def __post_init__(self):
        start = self.start
        self.now, self.bled, self.penalty = start.now, start.bled, start.penalty
        self.down, self.dead, self.stunned_until = start.down, start.dead, start.stunned


def literal(party, foes, rules, at, trials, rounds):
    """The share of trials for each thing that can happen, keyed as `shares` keys a forecast's."""
    roller, seen = Random(1), Counter()
    sides = {"party": party, "foes": foes}
    entrants = [(Entrant.of(each, rules), name) for name, side in sides.items() for each in side]
    for _ in range(trials):
        bodies = [Body(*each) for each in entrants]
        winner, number = fight(bodies, rules, at, rounds, roller)
        seen.update([winner, ("lasts", number)] if winner else ["neither"])
        seen.update((each.start.name, "down") for each in bodies if each.down)
        seen.update((each.start.name, "dead") for each in bodies if each.dead)
        seen["death"] += any(b.dead and b.side == "party" and not b.start.down for b in bodies)
    return {key: count / trials for key, count in seen.items()}


def shares(found):
    return {
        "party": found.party_wins,
        "foes": found.foes_win,
        "neither": found.neither,
        "death": found.party_death,
        **{("lasts", number): share for number, share in enumerate(found.lengths, start=1)},
        **{(each.name, "down"): each.down for each in found.combatants},
        **{(each.name, "dead"): each.dead for each in found.combatants},
    }


def fight(bodies, rules, at, rounds, roller):
    for number in range(rounds):
        for body in roller.sample(bodies, len(bodies)):
            if body.down or body.stunned_until > number:
                continue
            enemies = [each for each in bodies if each.side != body.side and not each.down]
            attack(body, roller.choice(enemies), rules, at, number, roller)
            if all(each.down for each in enemies):
                return body.side, number + 1
    return None, rounds


def attack(body, target, rules, at, number, roller):
    own, theirs = body.start, target.start
    met = theirs.rules.protection(own.weapon, theirs.worn)
    aiming = Fighter(body.now, own.weapon, own.skill, body.penalty, own.joined)
    try:
        aim = rules.throw.aim(aiming, Fighter(target.now, column=theirs.rules.column(met.suit)), at)
    except BadInput:
        return
    if (margin := roller.randint(1, 6) + roller.randint(1, 6) - aim.needs.least) < 0:
        return
    rolls = {"margin": margin, "roller": roller, "first": not target.bled, **met.as_asked()}
    hit = theirs.rules.resolve(target.now, own.weapon.damage, full=theirs.full, **rolls)
    target.now, target.bled = hit.after, target.bled or bool(hit.lost)
    target.penalty += hit.penalty
    target.stunned_until = max(target.stunned_until, number + hit.rounds)
    target.down = theirs.rules.is_down(hit)
    target.dead = hit.outcome in (Outcome.DYING, Outcome.DEAD)
