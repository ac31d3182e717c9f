"""The board's answers to the distances in rules. They read no effect: effects wait on them."""

from collections.abc import Set

from engine.board.bases import ROUNDING, Bases, least_gap, wholly_within
from engine.board.battle.standing import Standing, board_of, plain_squad, standing
from engine.board.sight import sight
from engine.board.terrain import terrain_of
from models.battle.battle import Battle
from models.board.board import Overrule


def overrule_of(battle: Battle, unit_id: str, target_id: str) -> Overrule:
    given = board_of(battle).overruled
    found = (each for each in given if (each.unit, each.target) == (unit_id, target_id))
    return next(found, Overrule(unit=unit_id, target=target_id))


class Measures:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._standing: dict[str, Standing] = {}

    def standing(self, unit_id: str) -> Standing:
        if unit_id not in self._standing:
            self._standing[unit_id] = standing(self._battle, unit_id)
        return self._standing[unit_id]

    def bases(self, unit_id: str, part: int | None = None) -> Bases:
        """Those of one part of the unit, if it has any there."""
        found, models = self.standing(unit_id), self._battle.units[unit_id].models
        if part is None:
            return found.bases
        of_part = (base for n, base in zip(*found, strict=True) if models[n].part == part)
        return tuple(of_part) or found.bases

    def gap(self, one: str, other: str, part: int | None = None) -> float | None:
        """To `other`, or to that part of it. None unless both are on the board."""
        ours, theirs = self.bases(one), self.bases(other, part)
        return max(0, least_gap(ours, theirs) - ROUNDING) if ours and theirs else None

    def wholly_within(self, unit_id: str, sources: dict[str, float], part: int | None) -> bool:
        """Each model is wholly within range of some source. `sources` has the range of each."""
        ours = self.bases(unit_id)
        inside = [False] * len(ours)
        for inches in set(sources.values()):
            alike = (source for source in sources if sources[source] == inches)
            theirs = tuple(base for source in alike for base in self.bases(source, part))
            inside = list(wholly_within(ours, theirs, inches) | inside)
        return all(inside)

    def sees(self, unit_id: str, target_id: str, tags: Set[str], part: int | None = None) -> bool:
        """`tags` are the target's."""
        battle = self._battle
        if (said := overrule_of(battle, unit_id, target_id).visible) is not None:
            return said
        unit = plain_squad(battle, unit_id, self.bases(unit_id, part), frozenset())
        target = plain_squad(battle, target_id, self.bases(target_id), frozenset(tags))
        return bool(sight(terrain_of(board_of(battle).layout), unit, target).visible.any())
