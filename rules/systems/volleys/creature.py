"""The volley against creatures, drawn from their system's exact odds of each total."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.random import Generator

from rules.characteristics import Creature, Target
from rules.odds.chances import Aim
from rules.systems.blow import Blow
from rules.systems.states import Numbers
from rules.systems.volleys.base import Landed, Matchup, Volley
from rules.systems.volleys.rolling import Tables
from rules.systems.volleys.sharing import giving_way

NOT_YET = -1


class CreatureVolley(Volley):
    """A creature's state is the points that it has taken."""

    def __init__(
        self,
        matchups: Sequence[Matchup],
        totals: Callable[[Blow, Aim], Mapping[int, int]],
        margin_counts: bool,
    ) -> None:
        super().__init__(matchups)
        self.totals, self.margin_counts = totals, margin_counts
        creatures = [each.target for each in matchups if isinstance(each.target, Creature)]
        self.limits = np.array([(each.hits, each.hits + each.reserve) for each in creatures]).T
        # Each matchup's table at each margin, worked out when it is first met.
        self.tables, self.places = Tables(), np.full((len(matchups), 1), NOT_YET)

    def state(self, target: Target) -> int:
        assert isinstance(target, Creature)
        return target.taken

    def land(self, which: Numbers, states: Numbers, margins: Numbers, rng: Generator) -> Landed:
        taken = states + self.tables.draw(self._places(which, margins * self.margin_counts), rng)
        falls_at, dies_at = self.limits.take(which, axis=1)
        return Landed(taken, taken >= falls_at, taken >= dies_at)

    def _places(self, which: Numbers, margins: Numbers) -> Numbers:
        """The table for each hit's matchup and margin. Those that are new are worked out."""
        if (more := margins.max() + 1 - self.places.shape[1]) > 0:
            self.places = np.pad(self.places, ((0, 0), (0, more)), constant_values=NOT_YET)
        new = self.places[which, margins] == NOT_YET
        if met := sorted({*zip(which[new].tolist(), margins[new].tolist(), strict=True)}):
            self.places[*zip(*met, strict=True)] = self.tables.count + np.arange(len(met))
            self.tables.extend(
                self.totals(self.matchups[at].blow, Aim(margins=((margin, 1),)))
                for at, margin in giving_way(met)
            )
        return self.places[which, margins]
