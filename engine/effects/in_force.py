"""Which effects reach each unit of a battle, and the keywords and states that they give."""

from collections.abc import Hashable, Set
from copy import copy
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from engine.effects.conditions import ALWAYS
from engine.effects.distance import TagsOf, pair
from engine.effects.grants import Grant
from engine.effects.model_keywords import model_tags
from engine.effects.penalties import without_ignored
from engine.effects.sharing import Sharing
from engine.effects.shooting_bans import unable_to_shoot
from models.battle.battle import Battle, ClauseRef
from models.battle.unit import Model, Unit
from models.rules.condition import Attack, Condition, Phase
from models.rules.effect import Effect
from models.rules.rule import Clause
from models.rules.states import ENGAGED, UNABLE_TO_SHOOT
from models.rules.terms import atoms, holds, is_keyword, keyword_tag, tag


class InForce(Sharing):
    """The effects, keywords and states of every unit in one battle state."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._tags: dict[str, frozenset[str]] = {}
        self._keyworded: dict[str, frozenset[str]] = {}
        self._matching: dict[tuple[tuple[str, ...], int], list[str]] = {}
        self._grants: dict[str, tuple[Grant, ...]] = {}
        self._readings: dict[Hashable, InForce] = {}
        self._ranges: dict[tuple[str, str], int] = {}
        self._asks_distance: dict[str, bool] = {}
        # Those of the functions marked `cached_per_battle`.
        self.answers: dict[Hashable, object] = {}

    def during_attacks_of(self, attacker: str) -> "InForce":
        """The rules with the effects that last for this unit's attacks, and no other unit's."""
        battle = self.battle
        lasting = (
            *(kept for kept in battle.lasting if kept.attacker in ("", attacker)),
            *(kept for kept in battle.finishing if kept.attacker == attacker),
        )
        if lasting == battle.lasting:
            return self
        if attacker not in self._readings:
            self._readings[attacker] = InForce(replace(battle, lasting=lasting, finishing=()))
        return self._readings[attacker]

    def as_it_attacks(self, attacker: str, attack: Attack, snap: bool = False) -> "InForce":
        """The rules with conditions read in the phase and turn in which that attack is made."""
        rules, side = self.during_attacks_of(attacker), self.battle.units[attacker].side
        when: tuple[Phase, int] = ("fight", self.active)
        if attack == "ranged" and snap:
            when = ("movement" if side == self.active else self.phase, 1 - side)
        elif attack == "ranged":
            # In the opponent's Shooting phase it is shooting back.
            when = ("shooting", self.active if self.phase == "shooting" else side)
        if when == (self.phase, self.active):
            return rules
        if when not in rules._readings:
            then = rules._afresh()
            then.phase, then.active = when
            rules._readings[when] = then
        return rules._readings[when]

    def fighting(self, one: str, other: str, always: bool = False) -> "InForce":
        """The battle with these two engaged, as they must be for one to fight the other.

        Unless `always`, it is left as it is when no effect on either unit would notice.
        """
        both = pair(one, other)
        matters = always or any(map(self._depends_on_distance, both))
        if not matters or other in self.engaged_with(one):
            return self
        if both not in self._readings:
            fight = self._afresh(frozenset(both))
            fight.battle = replace(self.battle, engagements=(*self.battle.engagements, both))
            fight._own_tags = self._own_tags | {u: self.own_tags(u) | {ENGAGED} for u in both}
            self._readings[both] = fight
        return self._readings[both]

    def _afresh(self, changed: Set[str] = frozenset()) -> "InForce":
        """A copy that has checked no condition yet. It shares which effects are aimed at whom."""
        fresh = copy(self)
        fresh._offered, fresh._inputs = self._offered, self._inputs
        fresh._tags, fresh._keyworded, fresh._grants, fresh._matching = {}, {}, {}, {}
        fresh._readings, fresh._ranges, fresh.answers = {}, {}, {}
        fresh._start_sharing(self, changed)
        return fresh

    def _depends_on_distance(self, unit_id: str) -> bool:
        if unit_id not in self._asks_distance:
            asked = (c for g in self.possible(unit_id) for c in (g.condition, g.effect.condition))
            self._asks_distance[unit_id] = any(
                condition.measures
                or condition.measures_attack
                or any(
                    ENGAGED in atoms(t) for t in (condition.unit, condition.bearer, condition.enemy)
                )
                for condition in asked
                if condition is not ALWAYS
            )
        return self._asks_distance[unit_id]

    def range_of(self, name: str, unit_id: str) -> int:
        """A value's inches for the unit. Granted states are not read, as they may depend on it."""
        if (name, unit_id) not in self._ranges:
            side = self.battle.sides[self.battle.units[unit_id].side]
            values = (value for rule in self.battle.rules.values() for value in rule.values)
            value = next((each for each in values if each.name == name), None)
            printed = self._ranges[name, unit_id] = value.at(self.battle.round) if value else 0
            added = {
                grant.identity: grant.effect.values[name]
                for grant in self.possible(unit_id)
                if name in grant.effect.values and self._applies(grant, unit_id, self.own_tags)
            }
            inches = printed + sum(added.values())
            if value and value.most is not None:
                inches = min(inches, max(value.most, printed))
            self._ranges[name, unit_id] = side.overwritten.get(name, inches)
        return self._ranges[name, unit_id]

    # Effects

    @cached_property
    def usable_clauses(self) -> tuple[tuple[ClauseRef, Clause], ...]:
        """Those that units and armies have, and those of core abilities that rules give them."""
        sources = (*self._standing, *self._lasting)
        givers = (each for each in sources if each[1].effect.core_abilities)
        reached = {u for lasting, g, _ in givers for u in self.reached(g.effect.to, lasting.use)}
        given = {
            ClauseRef(side=unit.side, rule=rule.key, clause=index, unit=unit.id, part=part): clause
            for unit in map(self.battle.units.__getitem__, sorted(reached))
            for grant in self.grants(unit.id)
            for rule in self._core_abilities(grant.effect)
            for part in sorted({m.part for m in unit.living if self.covers(grant, unit, m)})
            for index, clause in enumerate(rule.clauses)
            if not clause.stands
        }
        return tuple((dict(self.clauses) | given).items()) if given else self.clauses

    def model_has(self, ref: ClauseRef, unit: Unit, model: Model) -> bool:
        """Whether this model of the clause's unit has its rule, as its own or from another rule."""
        rule = self.rule(ref)
        givers = [g for g in self.grants(unit.id) if rule.name in g.effect.core_abilities]
        if givers and replace(ref, clause=0) not in self.held_by(unit.id):
            return any(self.covers(grant, unit, model) for grant in givers)
        return self.bears(rule, unit, model, ref.part)

    def grants(self, unit_id: str) -> tuple[Grant, ...]:
        """The effects on a unit. What only an attack can answer is not checked yet."""
        if (found := self._grants.get(unit_id)) is None:
            shared = self.unit_answers(unit_id)
            if (found := shared.get("grants")) is None:
                found = shared["grants"] = self._find_grants(unit_id)
            self._grants[unit_id] = found
        return found

    def unit_answers(self, unit_id: str) -> dict[Hashable, Any]:
        """Those of the functions marked `cached_per_unit`."""
        return self._shared_answers(unit_id, granted=True)

    def _find_grants(self, unit_id: str) -> tuple[Grant, ...]:
        unique: dict[tuple[object, ...], Grant] = {}
        for grant in self.possible(unit_id):
            if self._applies(grant, unit_id, self.tags):
                bearer_only = grant.effect.to == "bearer"
                unique.setdefault((grant.identity, bearer_only and grant.ref.part), grant)
        found = tuple(unique.values())
        if ignored := {name for grant in found for name in grant.effect.ignore_penalties}:
            return tuple(g._replace(effect=without_ignored(g.effect, ignored)) for g in found)
        return found

    def covers(self, grant: Grant, unit: Unit, model: Model) -> bool:
        """Whether an effect on the unit is for this one of its models."""
        terms = grant.effect.models
        return self._singles_out(grant, unit, model) and (
            not terms or holds(terms, self._model_tags(unit, model))
        )

    def _singles_out(self, grant: Grant, unit: Unit, model: Model) -> bool:
        """Whether the model is the effect's bearer or its one model, where it has such."""
        if grant.effect.only_one == "model" and grant.ref.rule not in model.picked_by:
            return False
        if grant.effect.to != "bearer":
            return True
        if grant.ref.unit:
            return self.bears(self.rule(grant.ref), unit, model, grant.ref.part)
        return model == self.character_of(unit)

    def _model_tags(self, unit: Unit, model: Model) -> Set[str]:
        """Its name and keywords, with those that rules give to it or take from it."""
        printed = model_tags(self.battle.datasheet(unit, model.part), model.name, model.profile)
        effects = [
            grant.effect
            for grant in self._keyword_grants(unit.id)
            if self._singles_out(grant, unit, model) and holds(grant.effect.models, printed)
        ]
        return _with_keywords_of(printed, effects)

    def character_of(self, unit: Unit) -> Model | None:
        """Its first living Character, or a lone model that a rule makes one."""
        promoted = len(unit.living) == 1 and any(
            "Character" in grant.effect.keywords for grant in self.possible(unit.id)
        )
        return next((m for m in unit.living if promoted or self.battle.is_character(unit, m)), None)

    def _applies(self, grant: Grant, unit_id: str, tags: TagsOf) -> bool:
        about = grant.ref, unit_id, grant.bearer, tags
        return self._meets(grant.condition, *about) and self._meets(grant.effect.condition, *about)

    # Keywords and states

    def tags(self, unit_id: str) -> frozenset[str]:
        """A unit's keywords and states, with those that rules give it."""
        if (found := self._tags.get(unit_id)) is None:
            shared = self._shared_answers(unit_id, granted=False)
            if (found := shared.get("tags")) is None:
                found = shared["tags"] = self._find_tags(unit_id)
            self._tags[unit_id] = found
        return found

    def _find_tags(self, unit_id: str) -> frozenset[str]:
        tags = self._granted(unit_id, frozenset())

        def so_far(other: str) -> Set[str]:
            return tags if other == unit_id else self._with_keywords(other)

        losses = (g for g in self.possible(unit_id) if g.effect.removes)
        lost = {
            tag(word)
            for grant in losses
            if self._applies(grant, unit_id, so_far)
            for word in grant.effect.removes
        }
        if not lost.isdisjoint(tags):
            # What a lost state or keyword had brought goes with it.
            tags = self._granted(unit_id, lost)
        effects = (
            g.effect
            for g in self.possible(unit_id)
            if g.effect.firing_deck or (g.effect.attacking and g.effect.attacking.abilities)
            if self._applies(g, unit_id, so_far)
        )
        if unable_to_shoot(self.battle, self.battle.units[unit_id], tags, effects):
            tags.add(UNABLE_TO_SHOOT)
        return frozenset(tags)

    def _granted(self, unit_id: str, lost: Set[str]) -> set[str]:
        """Its own tags and all that rules add to them, one on another, none of them in `lost`."""
        tags = set(self.own_tags(unit_id) - lost)

        def so_far(other: str) -> Set[str]:
            # Other units are read without their granted states, so no two wait on each other.
            return tags if other == unit_id else self._with_keywords(other)

        pending = [g for g in self.possible(unit_id) if g.effect.states or g.effect.keywords]
        given: list[Grant] = []
        while ready := [g for g in pending if self._applies(g, unit_id, so_far)]:
            given += ready
            for grant in ready:
                pending.remove(grant)
                tags.update(map(keyword_tag, grant.effect.keywords))
                tags.update(s for s in grant.effect.states if self._all_have(s, unit_id, given))
            tags -= lost
        return tags

    def _keyword_grants(self, unit_id: str) -> list[Grant]:
        """Those that give or take keywords and that hold for its own tags alone."""
        return [
            grant
            for grant in self.possible(unit_id)
            if grant.effect.keywords or grant.effect.removes
            if self._applies(grant, unit_id, self.own_tags)
        ]

    def _with_keywords(self, unit_id: str) -> frozenset[str]:
        """Its own tags, with the keywords that rules give it or take away for those alone."""
        if unit_id not in self._keyworded:
            effects = [grant.effect for grant in self._keyword_grants(unit_id)]
            self._keyworded[unit_id] = _with_keywords_of(self.own_tags(unit_id), effects)
        return self._keyworded[unit_id]

    def matching(self, terms: tuple[str, ...], side: int) -> list[str]:
        """The ids of that side's units, living or not, that meet the terms."""
        if (terms, side) not in self._matching:
            self._matching[terms, side] = [u for u in self.ids(side) if holds(terms, self.tags(u))]
        return self._matching[terms, side]

    def _all_have(self, state: str, unit_id: str, given: list[Grant]) -> bool:
        unit = self.battle.units[unit_id]
        grants = [grant for grant in given if state in grant.effect.states]
        return any(grant.effect.to != "bearer" for grant in grants) or all(
            any(self.covers(grant, unit, model) for grant in grants) for model in unit.living
        )

    def holds(
        self, condition: Condition, ref: ClauseRef, unit_id: str = "", bearer: str = ""
    ) -> bool:
        """Checks all but what only an attack can answer. With no unit named, `unit` is skipped.

        An unknown distance passes, since the player who uses the rule can see the table.
        """
        return self._meets(condition, ref, unit_id, bearer, self.tags, unmeasured=True)

    def surely_holds(self, condition: Condition, ref: ClauseRef, unit_id: str, bearer: str) -> bool:
        """As `holds`, for what happens unasked: an unknown distance does not pass."""
        return self._meets(condition, ref, unit_id, bearer, self.tags)

    def lands_on(self, condition: Condition, ref: ClauseRef, unit_id: str, bearer: str) -> bool:
        """For an outcome, which cannot wait for an answer: an unknown distance is not within."""
        near = replace(condition, beyond=0)
        return self.surely_holds(near, ref, unit_id, bearer) and (
            not condition.beyond or self.holds(condition, ref, unit_id, bearer)
        )


def _with_keywords_of(tags: frozenset[str], effects: list[Effect]) -> frozenset[str]:
    gained = {keyword_tag(word) for effect in effects for word in effect.keywords}
    lost = {tag(word) for effect in effects for word in effect.removes if is_keyword(word)}
    return (tags | gained) - lost
