"""Units on a table, with the little that geometry needs to know of them."""

from math import inf
from typing import NamedTuple

import numpy as np

from engine.board.bases import ROUNDING, Bases, gaps, least_gap
from engine.board.terrain import Terrain
from engine.game_flow import DETECTION_RANGE
from models.board.layout import Site

_NEIGHBOUR, _SPREAD = 2, 9


class Squad(NamedTuple):
    """The models of a unit that stand on the table. Keywords are in capitals."""

    id: str
    side: int
    bases: Bases
    keywords: frozenset[str] = frozenset()
    # The Objective Control of each model, or of none.
    control: tuple[int, ...] = ()
    # It shot in this turn or the last, or its edition has no Hidden rule.
    revealed: bool = False
    detection_range: float = DETECTION_RANGE
    # As a Lone Operative, it is unseen from further than this.
    seen_within: float = inf
    hover: bool = False
    # It is a Super-heavy Walker.
    strides: bool = False

    @property
    def soft(self) -> bool:
        """It walks through walls, and takes cover and hides in terrain areas."""
        return not self.keywords.isdisjoint(("INFANTRY", "BEASTS", "BEAST", "SWARM"))

    @property
    def big(self) -> bool:
        return not self.keywords.isdisjoint(("MONSTER", "VEHICLE"))


class Position(NamedTuple):
    terrain: Terrain
    squads: tuple[Squad, ...]
    engagement_range: float = 2
    # A charge must roll the whole gap, as in 11th edition, and not just enough to engage.
    charges_roll_the_gap: bool = True

    def squad(self, unit_id: str) -> Squad:
        return next(squad for squad in self.squads if squad.id == unit_id)

    def enemies(self, side: int) -> list[Squad]:
        return [squad for squad in self.squads if squad.side != side]

    def engaged(self, one: Squad, other: Squad) -> bool:
        return least_gap(one.bases, other.bases) <= self.engagement_range + ROUNDING

    def control(self, site: Site) -> tuple[int, int]:
        """Each side's sum of Objective Control in range of the objective."""
        sums = [0, 0]
        for squad in self.squads:
            if any(squad.control):
                sums[squad.side] += int(self.terrain.in_range_of(site, squad.bases) @ squad.control)
        return sums[0], sums[1]


def controller(sums: tuple[int, int], secured_by: int | None = None) -> int | None:
    """A tie leaves an objective with the side that secured it, or else with nobody."""
    return secured_by if sums[0] == sums[1] else int(sums[1] > sums[0])


def coherent(bases: Bases) -> bool:
    """They are one chain of neighbours, and no two are too far apart."""
    apart = gaps(bases, bases)
    linked = np.arange(len(bases)) == 0
    for _ in bases:
        linked = (apart[linked] <= _NEIGHBOUR + ROUNDING).any(axis=0)
    return bool(linked.all() and apart.max() <= _SPREAD + ROUNDING)
