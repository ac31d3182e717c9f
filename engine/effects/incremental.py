"""Reading a battle that differs little from one already read, so that most of the work is kept."""

from functools import cached_property
from itertools import chain

from engine.effects.grants import Source
from engine.effects.in_force import InForce
from engine.effects.inputs import Aimed
from models.battle.battle import Battle, ClauseRef
from models.battle.unit import Unit
from models.rules.rule import Clause, Switch
from models.rules.terms import Terms, holds

_STATES_HANDED_ON = 4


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
            self._by_clause, self._by_rule = earlier._by_clause, earlier._by_rule
        if self._same_table:
            now, then = (each.board.places if each.board else {} for each in (battle, was))
            moved = (
                {u for u in battle.units if now.get(u) != then.get(u)} if now is not then else ()
            )
            self._start_sharing(earlier, self._changed.union(moved))
        if battle.board and "measures" in vars(earlier):
            self.measures = earlier.measures.carried_to(battle)

    def stand_alone(self) -> None:
        self._earlier = InForce(self.battle)
        self._same_armies = self._same_table = self._same_rules = False
        self._like = None
        # The next battle takes these over, and has no use for all that was tried on this one.
        for aimed in vars(self).get("_offered", {}).values():
            aimed.keep_at_most(_STATES_HANDED_ON)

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
    def _offered(self) -> dict[str, Aimed]:
        if not self._same_armies:
            return super()._offered
        earlier, kept = self._earlier._offered, len(self._earlier.battle.lasting)
        if self._only_adds_effects():
            added = self._by_unit(self._sources(self.battle.lasting[kept:], kept))
            grants = {
                u: (*aimed.uncounted, *added[u])
                for u, aimed in earlier.items()
                if aimed.counts or u in added
            }
        else:
            found = self._by_unit((*self._standing, *self._lasting))
            grants = {u: tuple(found[u]) for u in earlier}
        aimed = {u: self._aim(u, each, earlier[u]) for u, each in grants.items()}
        return earlier if all(aimed[u] is earlier[u] for u in aimed) else earlier | aimed

    def _only_adds_effects(self) -> bool:
        """Whether every effect that `earlier` aimed at a unit is aimed at it still."""
        battle, was, earlier = self.battle, self._earlier.battle, self._earlier
        kept, added = battle.lasting[: len(was.lasting)], battle.lasting[len(was.lasting) :]
        sources = chain(earlier._standing, earlier._lasting)
        return (
            self._same_rules
            and self._same_table
            and kept == was.lasting
            and (battle.moment == was.moment or not any(g.effect.until for _, g, _ in sources))
            and not any((c := self.clause(new.use.ref).choose) and c.replaces for new in added)
            and all(self._army(*asked) == army for asked, army in list(earlier._armies.items()))
        )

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
