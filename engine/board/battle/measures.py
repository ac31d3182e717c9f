"""The board's answers to the distances in rules. They read no effect: effects wait on them."""

from collections.abc import Set

from engine.board.bases import ROUNDING, Bases, Flags, least_gap, wholly_within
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
        self._sites: dict[str, dict[str, Flags]] = {}
        self._gaps: dict[tuple[str, str], float] = {}

    def carried_to(self, battle: Battle) -> "Measures":
        """For a later state of the battle, keeping what is known of unchanged units."""
        was, later = self._battle, Measures(battle)
        old, new = board_of(was), board_of(battle)
        same_table = (old.sizes, old.layout) == (new.sizes, new.layout)
        if not same_table or was.datasheets is not battle.datasheets:
            return later
        moved = {
            unit_id
            for unit_id, unit in was.units.items()
            if (now := battle.units.get(unit_id)) is None
            or (now is not unit and (now.models, now.location) != (unit.models, unit.location))
            or old.places.get(unit_id) != new.places.get(unit_id)
        }
        if not moved and len(battle.units) == len(was.units):
            # Shared, so that what either battle measures serves the other too.
            later._standing, later._gaps, later._sites = self._standing, self._gaps, self._sites
        else:
            later._standing = {u: x for u, x in self._standing.copy().items() if u not in moved}
            later._sites = {u: x for u, x in self._sites.copy().items() if u not in moved}
            later._gaps = {
                both: x for both, x in self._gaps.copy().items() if moved.isdisjoint(both)
            }
        return later

    def at_objectives(self, unit_id: str) -> dict[str, Flags]:
        """For each of the layout's that the unit is in range of, which of its bases are."""
        if unit_id not in self._sites:
            layout, bases = board_of(self._battle).layout, self.bases(unit_id)
            sites = layout.objectives if bases else ()
            near = {site.name: terrain_of(layout).in_range_of(site, bases) for site in sites}
            self._sites[unit_id] = {name: flags for name, flags in near.items() if flags.any()}
        return self._sites[unit_id]

    def standing(self, unit_id: str) -> Standing:
        if unit_id not in self._standing:
            self._standing[unit_id] = standing(self._battle, unit_id)
        return self._standing[unit_id]

    def bases(self, unit_id: str, part: int | None = None) -> Bases:
        """Those of one part of the unit, if it has any there."""
        found = self.standing(unit_id)
        if part is None:
            return found.bases
        models = self._battle.units[unit_id].models
        of_part = (base for n, base in zip(*found, strict=True) if models[n].part == part)
        return tuple(of_part) or found.bases

    def gap(self, one: str, other: str, part: int | None = None) -> float | None:
        """To `other`, or to that part of it. None unless both are on the board."""
        both = (one, other) if one < other else (other, one)
        if part is None and both in self._gaps:
            return self._gaps[both]
        ours, theirs = self.bases(one), self.bases(other, part)
        if not (ours and theirs):
            return None
        gap = max(0, least_gap(ours, theirs) - ROUNDING)
        if part is None:
            self._gaps[both] = gap
        return gap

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
