"""When two readings of a battle must give a unit the same tags and effects."""

from collections.abc import Hashable, Set
from functools import cached_property
from typing import Any

from engine.effects.distance import Reach, measured_to
from engine.effects.grants import Grants
from engine.effects.inputs import Inputs, united
from engine.effects.unit_states import army_states
from models.battle.battle import Battle
from models.battle.moment import TURN
from models.battle.unit import Unit
from models.rules.condition import ENGAGEMENT_RANGE
from models.rules.states import ENGAGED
from models.rules.terms import holds, keywords_only


class Sharing(Grants):
    """Tags are read from other units' keywords, and effects from all their tags.

    So each of the two has its own `surroundings`: a marker that one reading takes over from
    another if no condition can tell their units apart.
    """

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._start_sharing(None)

    def tags(self, unit_id: str) -> frozenset[str]:
        raise NotImplementedError

    def _with_keywords(self, unit_id: str) -> frozenset[str]:
        raise NotImplementedError

    def _start_sharing(self, like: "Sharing | None", changed: Set[str] = frozenset()) -> None:
        """`like` has the same units with the same own tags and places, but for those changed."""
        self._like, self._unlike = like, changed
        self._states: dict[str, Hashable] = {}
        self._shared: dict[tuple[str, object], dict[Hashable, Any]] = {}
        self._seen: dict[tuple[str, bool], object] = {}
        self._surroundings: dict[bool, object] = {}

    def _shared_answers(self, unit_id: str, granted: bool) -> dict[Hashable, Any]:
        """For its tags, or if `granted` for its effects and all that follows from them."""
        aimed = self._offered[unit_id]
        key = unit_id, self._surroundings_for(granted) if aimed.reads_others else None
        if (answers := self._shared.get(key)) is None:
            if unit_id not in self._states:
                self._states[unit_id] = self._state_of(unit_id, aimed.inputs)
            answers = self._shared[key] = aimed.answers((self._states[unit_id], key[1]))
        return answers

    def _state_of(self, unit_id: str, inputs: Inputs) -> Hashable:
        battle, unit = self.battle, self.battle.units[unit_id]
        near = (
            {*self.engaged_with(unit_id), *self._given.get(unit_id, ())} if inputs.reaches else ()
        )
        return (
            self.own_tags(unit_id),
            self._models_of(unit),
            (unit.name, unit.parts, unit.location, unit.next_casualty, ENGAGED in unit.states),
            battle.board and battle.board.places.get(unit_id),
            (self.phase, self.active, self._armies_for(inputs)),
            frozenset(
                (other, other in self.engaged_with(unit_id), self.distance(unit_id, other))
                for other in near
                if any(_is_to(reach, battle.units[other]) for reach in inputs.reaches)
            ),
        )

    def _models_of(self, unit: Unit) -> Hashable:
        aboard = (
            self.battle.passengers(unit.id) if "has passengers" in self.own_tags(unit.id) else ()
        )
        return unit.models, *((each.parts, each.models) for each in aboard)

    def _armies_for(self, inputs: Inputs) -> Hashable:
        battle = self.battle
        armies = (
            (
                inputs.of_armies & army_states(battle, side),
                *map(battle.sides[side].counters.get, sorted(inputs.of_armies)),
            )
            for side in ((0, 1) if inputs.of_armies else ())
        )
        return battle.moment // TURN, battle.size, *armies

    @cached_property
    def _inputs(self) -> Inputs:
        if self._like and self._like._offered is self._offered:
            return self._like._inputs
        return united({aimed.inputs for aimed in self._offered.values()})

    def _surroundings_for(self, granted: bool) -> object:
        if (marker := self._surroundings.get(granted)) is None:
            like = self._like
            same = like is not None and self._looks_like(like, granted)
            marker = like._surroundings_for(granted) if like and same else object()
            marker = self._surroundings.setdefault(granted, marker)
        return marker

    def _looks_like(self, other: "Sharing", granted: bool) -> bool:
        if granted:
            same = self._surroundings_for(False) is other._surroundings_for(False)
        else:
            same = self._table() == other._table()
        return same and all(
            self._as_seen(each, granted) == other._as_seen(each, granted)
            for each in self._unlike | self._affected_otherwise(other)
        )

    def _affected_otherwise(self, other: "Sharing") -> set[str]:
        """The units that have other effects aimed at them there, or that the phase changes."""
        later = (self.phase, self.active) != (other.phase, other.active)
        if self._offered is other._offered and not later:
            return set()
        return {
            each
            for each, aimed in self._offered.items()
            if aimed is not other._offered[each] or (later and aimed.tags_by_phase)
        }

    def _table(self) -> object:
        battle, board = self.battle, self.battle.board
        return (
            self._inputs,
            self._armies_for(self._inputs),
            [side.overwritten for side in battle.sides],
            board and (board.layout, board.sizes, board.shot, board.overruled),
        )

    def _as_seen(self, unit_id: str, granted: bool) -> object:
        """All that the conditions of other units' effects can tell of it."""
        if (unit_id, granted) in self._seen:
            return self._seen[unit_id, granted]
        unit, inputs = self.battle.units[unit_id], self._inputs
        views = (
            [self.tags(unit_id)]
            if granted
            else [self.own_tags(unit_id), self._with_keywords(unit_id)]
        )
        seen: list[object] = [tags & inputs.tags for tags in views]
        seen += unit.location, unit.destroyed, unit.parts
        if unit_id in inputs.models:
            seen.append(self._models_of(unit))
        if measured := [
            reach
            for reach in inputs.reaches
            if _is_to(reach, unit) and any(holds(keywords_only(reach.of), tags) for tags in views)
        ]:
            named = {reach.inches for reach in measured} - {ENGAGEMENT_RANGE}
            seen += (
                {name: self.range_of(name, unit_id) for name in named if isinstance(name, str)},
                {state for state in unit.states if measured_to(state) in self.battle.units},
                ENGAGED in unit.states and not inputs.engagements.isdisjoint(measured),
                self.battle.board and (self.held_by(unit_id), self.measures.standing(unit_id)),
            )
        self._seen[unit_id, granted] = seen
        return seen


def _is_to(reach: Reach, unit: Unit) -> bool:
    return reach.unit == unit.id if reach.unit else reach.side == unit.side
