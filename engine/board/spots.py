"""The places to which a unit can move as it stands."""

from collections.abc import Sequence

import numpy as np

from engine.board.bases import ROUNDING, Base, Bases, Floats, centres, norm
from engine.board.ground import Ground, grid, middle
from engine.board.moves import Walker
from engine.board.position import Position, Squad
from models.board.layout import Point

# A model that would land in a wall or on another steps aside by this much at most.
_SHUFFLE, _SHUFFLE_STEP = 2.5, 0.25


class Spots:
    """Shifts of a whole formation, on a grid, each model within its own `inches`.

    A spot counts if at least half of the models can land just there, unengaged; the rest step
    aside. The first shift is none at all.
    """

    def __init__(
        self, position: Position, squad: Squad, inches: Sequence[float], step: float = 1
    ) -> None:
        self.squad, self.step, self._inches = squad, step, inches
        self._walker = Walker(position, squad, max(inches) + ROUNDING)
        self._ground = Ground(position, squad.id, squad.side, position.engagement_range)
        shifts = grid((0, 0), min(inches), step)
        layout = position.terrain.layout
        landing = centres(squad.bases) + shifts[:, None]
        on_table = ((landing > 0) & (landing < (layout.width, layout.depth))).all(axis=(1, 2))
        shifts, landing = shifts[on_table], landing[on_table]
        used = np.full(landing.shape[:2], np.nan)
        for model, base in enumerate(squad.bases):
            stands = ~np.isnan(self._ground.facings(base, landing[:, model]))
            used[stands, model] = self._walker.lengths(model, landing[stands, model])
        enough = 2 * np.isnan(used).sum(axis=1) <= len(squad.bases)
        keep = enough & ~(used > np.add(inches, ROUNDING)).any(axis=1) & (norm(shifts) > 0)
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
        if not spot:
            return self.squad.bases
        wanted = [base.at(*(self.shifts[spot] + base.centre)) for base in self.squad.bases]
        placed: dict[int, Base] = {
            model: base
            for model, base in enumerate(wanted)
            if self._ground.fits(base, centres((base,)))[0]
        }
        for model, base in enumerate(wanted):
            if model not in placed:
                points = grid(base.centre, _SHUFFLE, _SHUFFLE_STEP)
                points = points[
                    self._walker.lengths(model, points) <= self._inches[model] + ROUNDING
                ]
                beside = tuple(placed.values())
                found = self._ground.first_place(base, points[:1], beside)
                if not (found := found or self._ground.first_place(base, points, beside)):
                    return None
                placed[model] = found
        return tuple(placed[model] for model in range(len(wanted)))
