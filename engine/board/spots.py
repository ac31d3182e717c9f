"""The places to which a unit can move in its formation."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from engine.board.bases import ROUNDING, Bases, Floats, norm, points_in
from engine.board.ground import Ground, grid, middle
from engine.board.moves import Walker
from engine.board.position import Position, Squad
from models.board.layout import Point


class Spots:
    """Shifts of a whole formation, on a grid. The first is no shift at all.

    Each model keeps within its own `inches`; with none, the unit is set up anywhere on `ground`.
    A spot counts if at least half of the models can land just there. The rest step aside.
    """

    def __init__(
        self, position: Position, squad: Squad, ground: Ground, inches: Sequence[float], step: float
    ) -> None:
        self.squad, self.step, self._ground, self._inches = squad, step, ground, inches
        self._walker = Walker(position, squad, max(inches) + ROUNDING) if inches else None
        layout = position.terrain.layout
        shifts = grid((0, 0), min(inches, default=hypot(layout.width, layout.depth)), step)[1:]
        for base in squad.bases:
            shifts = shifts[points_in(ground.region, shifts + base.centre)]
        used = np.full((len(shifts), len(squad.bases)), np.nan)
        for model, base in enumerate(squad.bases):
            stands = ~np.isnan(ground.facings(base, shifts + base.centre))
            used[stands, model] = self._lengths(model, shifts[stands] + base.centre)
        keep = (2 * np.isnan(used).sum(axis=1) <= len(squad.bases)) & ~np.isinf(used).any(axis=1)
        self.shifts: Floats = np.vstack(([(0, 0)], shifts[keep]))
        # The longest move that any model makes to each.
        self.used: Floats = np.r_[0, np.nan_to_num(used[keep]).max(axis=1)]

    def __len__(self) -> int:
        return len(self.shifts)

    @property
    def points(self) -> Floats:
        """Where the middle of the unit would be."""
        points: Floats = self.shifts + middle(self.squad.bases)
        return points

    def nearest(self, point: Point) -> int | None:
        """The spot in whose square of the grid the point is."""
        apart = np.abs(self.points - point).max(axis=1)
        return int(apart.argmin()) if apart.min() <= self.step / 2 + ROUNDING else None

    def bases_at(self, spot: int) -> Bases | None:
        """The unit moved there. None if some model finds no room within its move."""
        if not norm(self.shifts[spot]):
            return self.squad.bases
        wanted = tuple(base.at(*(self.shifts[spot] + base.centre)) for base in self.squad.bases)
        return self._ground.stepped_aside(
            wanted, range(len(wanted)), lambda n, points: np.isfinite(self._lengths(n, points))
        )

    def _lengths(self, model: int, points: Floats) -> Floats:
        """inf where that is too far."""
        if not self._walker:
            return np.zeros(len(points))
        lengths = self._walker.lengths(model, points)
        return np.where(lengths <= self._inches[model] + ROUNDING, lengths, np.inf)
