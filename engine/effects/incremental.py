"""Reading a battle that differs little from one already read, so that most of the work is kept."""

from functools import cached_property

from engine.effects.grants import Grant, Source
from engine.effects.in_force import InForce
from models.battle.battle import Battle, ClauseRef
from models.battle.unit import Unit
from models.rules.rule import Clause, Switch
from models.rules.terms import Terms, holds


class IncrementalInForce(InForce):
    """Answers as `InForce(battle)` would, asking `earlier` about whatever has not changed."""

    def __init__(self, battle: Battle, earlier: InForce) -> None:
        super().__init__(battle)
        was = earlier.battle
        self._earlier = earlier
        changed = [unit for key, unit in battle.units.items() if was.units.get(key) is not unit]
        self._changed = {unit.id for unit in changed}
        self._changed.update(*(set(battle.engagements) ^ set(was.engagements)))
        self._changed.update(*(each.units for each in set(battle.distances) ^ set(was.distances)))
        # A distance engages two units only while both are on the table.
        ids = {unit.id for unit in changed}
        self._changed.update(*(each.units for each in battle.distances if ids & set(each.units)))
        self._same_armies = (
            battle.rules is was.rules
            and battle.datasheets is was.datasheets
            and battle.units.keys() == was.units.keys()
        )
        self._same_table = (
            self._same_armies
            and all(_aboard(unit) == _aboard(was.units[unit.id]) for unit in changed)
            and (battle.objectives, battle.forced_tests) == (was.objectives, was.forced_tests)
            and battle.over == was.over
            and (battle.moment == was.moment or "command" not in (battle.phase, was.phase))
        )
        self._same_rules = self._same_armies and all(
            unit.living_parts == was.units[unit.id].living_parts
            and self.held_by(unit.id) == earlier.held_by(unit.id)
            for unit in changed
        )
        if self._same_armies:
            self._by_clause = earlier._by_clause
        if battle.board and "measures" in vars(earlier):
            self.measures = earlier.measures.carried_to(battle)

    def stand_alone(self) -> None:
        self._earlier = InForce(self.battle)
        self._same_armies = self._same_table = self._same_rules = False

    def held_by(self, unit_id: str) -> list[ClauseRef]:
        if unit_id not in self._held_by and self._same_armies and unit_id not in self._changed:
            self._held_by[unit_id] = self._earlier.held_by(unit_id)
        return super().held_by(unit_id)

    @cached_property
    def held(self) -> tuple[ClauseRef, ...]:
        return self._earlier.held if self._same_rules else super().held

    @cached_property
    def clauses(self) -> tuple[tuple[ClauseRef, Clause], ...]:
        return self._earlier.clauses if self._same_rules else super().clauses

    @cached_property
    def switches(self) -> tuple[tuple[int, Switch], ...]:
        return self._earlier.switches if self._same_rules else super().switches

    @cached_property
    def _standing(self) -> list[Source]:
        return self._earlier._standing if self._same_rules else super()._standing

    @cached_property
    def _ids(self) -> list[tuple[str, ...]]:
        return self._earlier._ids if self._same_armies else super()._ids

    @cached_property
    def _offered(self) -> dict[str, list[Grant]]:
        battle, was, earlier = self.battle, self._earlier.battle, self._earlier
        alike = self._same_rules and self._same_table and battle.moment == was.moment
        if alike and battle.lasting is was.lasting and battle.sides is was.sides:
            offered = earlier._offered
            recounted = any(g.effect.per for grants in offered.values() for g in grants)
            armies = list(earlier._armies.items())
            if not recounted and all(self._army(*asked) == army for asked, army in armies):
                return offered
        return super()._offered

    def own_tags(self, unit_id: str) -> frozenset[str]:
        if unit_id not in self._own_tags and self._same_table and unit_id not in self._changed:
            self._own_tags[unit_id] = self._earlier.own_tags(unit_id)
        return super().own_tags(unit_id)

    def _army(self, side: int, terms: Terms) -> tuple[str, ...]:
        if (side, terms) not in self._armies and self._same_table:
            now, before = self.own_tags, self._earlier.own_tags
            if all(holds(terms, now(each)) == holds(terms, before(each)) for each in self._changed):
                self._armies[side, terms] = self._earlier._army(side, terms)
        return super()._army(side, terms)


def _aboard(unit: Unit) -> str:
    """The Transport that has it as a passenger."""
    return "" if unit.destroyed else unit.transport


def read_on(earlier: InForce, battle: Battle) -> InForce:
    """For a battle that goes on for hours: readings before `earlier` are not kept alive."""
    if isinstance(earlier, IncrementalInForce):
        earlier.stand_alone()
    return IncrementalInForce(battle, earlier)
