"""Whether a rule's condition holds in a battle."""

from functools import cached_property

from engine.effects.distance import Distances, TagsOf
from engine.effects.unit_states import army_states, own_tags, passenger_count
from models.battle.battle import Battle, ClauseRef
from models.rules.condition import Condition
from models.rules.states import PLACE_SWITCHES, WARLORD
from models.rules.terms import Terms, holds, keyword_tag, listed

ALWAYS = Condition()


class Conditions(Distances):
    """Answers the conditions of rules for one battle state."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._own_tags: dict[str, frozenset[str]] = {}
        # The phase, and the side whose turn it is, that conditions are read in.
        self.phase, self.active = battle.phase, battle.active

    def own_tags(self, unit_id: str) -> frozenset[str]:
        """A unit's keywords and states before rules add to them, with what its switches imply."""
        if unit_id not in self._own_tags:
            unit = self.battle.units[unit_id]
            implied = (other for state in unit.states for other in self._implied.get(state, ()))
            self._own_tags[unit_id] = frozenset(own_tags(self.battle, unit).union(implied))
        return self._own_tags[unit_id]

    @cached_property
    def _implied(self) -> dict[str, tuple[str, ...]]:
        switches = (switch for rule in self.battle.rules.values() for switch in rule.switches)
        return {s.name: s.implies for s in (*PLACE_SWITCHES, *switches) if s.implies}

    def _meets(
        self,
        condition: Condition,
        ref: ClauseRef,
        unit_id: str,
        bearer: str,
        tags: TagsOf,
        unmeasured: bool = False,
    ) -> bool:
        """`unmeasured` is the answer to a distance of which nothing is known."""
        if condition is ALWAYS or condition == ALWAYS:
            return True
        battle, bearer = self.battle, bearer or ref.unit
        source = ref.unit or bearer
        return (
            condition.turn in ("either", "own" if self.active == ref.side else "opponent")
            and (not condition.phase or self.phase in condition.phase)
            and (not condition.rounds or battle.round in condition.rounds)
            and (not condition.size or battle.size in condition.size)
            and (not (condition.unit and unit_id) or holds(condition.unit, tags(unit_id)))
            and (
                not (condition.bearer and bearer)
                or self._bearer_is(condition.bearer, ref, bearer, tags)
            )
            and self._has_the_models(condition, unit_id, bearer or unit_id)
            and _army_meets(battle, ref.side, condition.army, condition.at_least)
            and _army_meets(battle, 1 - ref.side, condition.enemy_army, condition.enemy_at_least)
            and all(self._army_has(ref.side, listed(terms), tags) for terms in condition.army_has)
            and self._worn_down(ref, condition)
            and self.stands_at(condition, unit_id or bearer, ref.side, source, tags, unmeasured)
        )

    def _bearer_is(self, terms: Terms, ref: ClauseRef, bearer: str, tags: TagsOf) -> bool:
        """A model is not the warlord for being in the warlord's unit."""
        found = tags(bearer)
        if bearer == ref.unit and not self.battle.units[bearer].parts[ref.part].warlord:
            found = found - {WARLORD} if WARLORD in found else found
        return holds(terms, found)

    def _army_has(self, side: int, terms: tuple[str, ...], tags: TagsOf) -> bool:
        units = self.battle.units
        return any(
            not units[each].destroyed and holds(terms, tags(each)) for each in self.ids(side)
        )

    def _has_the_models(self, condition: Condition, unit_id: str, bearer: str) -> bool:
        units = self.battle.units
        if unit_id and condition.models_at_least > len(units[unit_id].living):
            return False
        carrying = condition.carrying
        if bearer and carrying and not passenger_count(self.battle, bearer, carrying):
            return False
        if not bearer or not (condition.has_model or condition.starting_strength_at_least):
            return True
        names = {keyword_tag(model.name) for model in units[bearer].living}
        started = sum(not model.added for model in units[bearer].models)
        return started >= condition.starting_strength_at_least and holds(condition.has_model, names)

    def _worn_down(self, ref: ClauseRef, condition: Condition) -> bool:
        """Whether a living model with the rule has the wounds that the condition asks for."""
        at_most = condition.bearer_wounds_at_most
        if at_most is None and not condition.bearer_wounded:
            return True
        unit = self.battle.units.get(ref.unit)
        return unit is not None and any(
            self.bears(self.rule(ref), unit, model, ref.part)
            and (at_most is None or model.wounds <= at_most)
            and (not condition.bearer_wounded or model.wounds < self.battle.profile(unit, model).W)
            for model in unit.living
        )


def _army_meets(battle: Battle, side: int, states: Terms, at_least: dict[str, int]) -> bool:
    return (not states or holds(states, army_states(battle, side))) and all(
        battle.sides[side].counters.get(name, 0) >= least for name, least in at_least.items()
    )
