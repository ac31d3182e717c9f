"""Which effects reach each unit of a battle, and the keywords and states that they give."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Set
from copy import copy
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from engine.effects.conditions import ALWAYS, Conditions
from engine.effects.distance import TagsOf, pair
from engine.effects.model_keywords import model_tags
from engine.effects.penalties import without_ignored
from engine.effects.shooting_bans import unable_to_shoot
from engine.effects.unit_states import passenger_count
from models.battle.battle import Battle, ClauseRef, Lasting, Use
from models.battle.moment import FOREVER, active_side, last_moment
from models.battle.unit import Model, Unit
from models.rules.bearing import names_in
from models.rules.condition import ENGAGEMENT_RANGE, Attack, Condition, Phase
from models.rules.effect import ONE_ATTACK, Effect, Scope
from models.rules.rule import Clause, Rule
from models.rules.states import ENGAGED, UNABLE_TO_SHOOT
from models.rules.terms import Terms, atoms, holds, is_keyword, keyword_tag, listed, tag


class Grant(NamedTuple):
    """An effect, with the rule that gives it."""

    effect: Effect
    source: str
    ref: ClauseRef
    # The unit that has the rule, or else the first that it was used on.
    bearer: str
    # The same rule never applies twice to a unit; copies of it share this.
    identity: tuple[object, ...]
    # Must hold as well as the effect's own.
    condition: Condition = ALWAYS
    # The enemy units that its use picked.
    enemies: tuple[str, ...] = ()
    # The die that its use took from the army's pool.
    die: int = 0

    def __hash__(self) -> int:
        # An effect holds mappings, which have no hash.
        return hash(self.identity)


# The use that gives an effect, and the units for which a narrower choice has replaced it.
Source = tuple[Lasting, Grant, Set[str]]


class InForce(Conditions):
    """The effects, keywords and states of every unit in one battle state."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._tags: dict[str, frozenset[str]] = {}
        self._keyworded: dict[str, frozenset[str]] = {}
        self._matching: dict[tuple[tuple[str, ...], int], list[str]] = {}
        self._grants: dict[str, tuple[Grant, ...]] = {}
        self._armies: dict[tuple[int, Terms], tuple[str, ...]] = {}
        self._by_clause: dict[ClauseRef, list[Source]] = {}
        self._readings: dict[Hashable, InForce] = {}
        self._ranges: dict[tuple[str, str], int] = {}
        self._asks_distance: dict[str, bool] = {}
        self._minding: dict[str, bool] = {}
        # In a reading made by `fighting`: the one that it came from, and the two who fight.
        self._before_fight: tuple[InForce, tuple[str, str]] | None = None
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
            then = rules._readings[when] = rules._afresh()
            then.phase, then.active = when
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
            fight = self._readings[both] = self._afresh()
            fight.battle = replace(self.battle, engagements=(*self.battle.engagements, both))
            fight._own_tags = self._own_tags | {u: self.own_tags(u) | {ENGAGED} for u in both}
            fight._keyworded = {u: tags for u, tags in self._keyworded.items() if u not in both}
            if all(
                not self._minds_engagements(each)
                and fight._with_keywords(each) == self._with_keywords(each) | {ENGAGED}
                for each in both
            ):
                fight._before_fight = self, both
        return self._readings[both]

    def _minds_engagements(self, unit_id: str) -> bool:
        """Whether its states or ranges could change when two other units become engaged."""
        if unit_id not in self._minding:
            self._minding[unit_id] = any(
                condition.beyond == ENGAGEMENT_RANGE
                or ENGAGED in names_in((condition.bearer, condition.of, condition.army_has))
                or (g.effect.values and (condition.measures or ENGAGED in atoms(condition.unit)))
                for g in self.possible(unit_id)
                for condition in (g.condition, g.effect.condition)
                if g.effect.states or g.effect.keywords or g.effect.removes or g.effect.values
            )
        return self._minding[unit_id]

    def _afresh(self) -> "InForce":
        """A copy that has checked no condition yet. It shares which effects are aimed at whom."""
        fresh = copy(self)
        fresh._offered = self._offered
        fresh._tags, fresh._keyworded, fresh._grants, fresh._matching = {}, {}, {}, {}
        fresh._readings, fresh._ranges, fresh.answers = {}, {}, {}
        fresh._before_fight = None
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

    def reached(self, scope: Scope, use: Use) -> tuple[str, ...]:
        """The ids of the units that an effect or outcome of this use lands on."""
        ref = use.ref
        if scope == "enemy":
            return use.enemies
        if scope == "enemies":
            return self.ids(1 - ref.side)
        if scope == "partner":
            return use.targets[1:]
        if scope == "passengers":
            picked = use.targets[0] if self.clause(ref).targets and use.targets else use.user
            return tuple(unit.id for unit in self.battle.passengers(picked))
        if scope == "transport":
            rider = self.battle.units.get(use.user)
            return (rider.transport,) if rider and rider.transport else ()
        if scope == "bearer" and ref.unit:
            return (ref.unit,)
        if scope != "army":
            clause = self.clause(ref)
            if use.targets or clause.targets:
                return use.targets[:1] if clause.partner else use.targets
            if ref.unit:
                return (ref.unit,)
        applies_to = () if ref.unit else self.rule(ref).applies_to
        return self._army(ref.side, applies_to) if applies_to else self.ids(ref.side)

    def _army(self, side: int, terms: Terms) -> tuple[str, ...]:
        """The units that meet these terms before any rule adds to their keywords."""
        if (side, terms) not in self._armies:
            units = (unit_id for unit_id in self.ids(side) if holds(terms, self.own_tags(unit_id)))
            self._armies[side, terms] = tuple(units)
        return self._armies[side, terms]

    # Effects

    @cached_property
    def _standing(self) -> list[Source]:
        """The effects of the rules that need no use."""
        refs = (ref for ref, clause in self.clauses if clause.effects and clause.stands)
        return [source for ref in refs for source in self._standing_of(ref)]

    def _standing_of(self, ref: ClauseRef) -> list[Source]:
        if ref not in self._by_clause:
            lasting = Lasting(use=Use(ref=ref, moment=0), until=FOREVER)
            self._by_clause[ref] = self._sources([lasting])
        return self._by_clause[ref]

    def _sources(self, uses: Iterable[Lasting]) -> list[Source]:
        return [
            (lasting, *each)
            for place, lasting in enumerate(uses)
            for each in self._grants_of(lasting.use, place)
        ]

    @cached_property
    def _offered(self) -> dict[str, list[Grant]]:
        """Each unit's effects, before their conditions are checked."""
        offered: dict[str, list[Grant]] = defaultdict(list)
        for lasting, grant, overruled in (*self._standing, *self._sources(self.battle.lasting)):
            if not self._ended_early(grant.effect, lasting):
                more = [*self._lent(grant.effect, lasting.use), *self._core_effects(grant)]
                for unit_id in self.reached(grant.effect.to, lasting.use):
                    if unit_id not in overruled:
                        offered[unit_id] += [self._counted(grant, unit_id), *more]
        return offered

    def _core_abilities(self, effect: Effect) -> list[Rule]:
        rules = self.battle.rules.values() if effect.core_abilities else ()
        return [r for r in rules if r.kind == "core ability" and r.name in effect.core_abilities]

    def _core_effects(self, grant: Grant) -> Iterator[Grant]:
        """What the core abilities that it gives do, for the same models on the same terms."""
        giver = grant.effect
        for rule in self._core_abilities(giver):
            effects = (e for clause in rule.clauses if clause.stands for e in clause.effects)
            for place, effect in enumerate(e for e in effects if e.condition == ALWAYS):
                given = replace(effect, to=giver.to, models=giver.models, condition=giver.condition)
                yield grant._replace(effect=given, identity=(*grant.identity, rule.name, place))

    @cached_property
    def usable_clauses(self) -> tuple[tuple[ClauseRef, Clause], ...]:
        """Those that units and armies have, and those of core abilities that rules give them."""
        sources = (*self._standing, *self._sources(self.battle.lasting))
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

    def _lent(self, effect: Effect, use: Use) -> Iterator[Grant]:
        """For `led_by_partner`: what the partner would give the target if attached to it."""
        if not effect.led_by_partner or len(use.targets) < 2:
            return
        for ref, clause in self.clauses:
            if ref.unit == use.targets[1] and clause.stands:
                for grant, _ in self._grants_of(Use(ref=ref, moment=0)):
                    asked = grant.condition, grant.effect.condition
                    own, effects = map(_as_if_attached, asked)
                    if grant.effect.to == "unit" and (own, effects) != asked:
                        lent = replace(grant.effect, condition=effects)
                        yield grant._replace(effect=lent, condition=own, bearer=use.targets[0])

    def _ended_early(self, effect: Effect, lasting: Lasting) -> bool:
        if effect.until is None:
            return False
        use, battle = lasting.use, self.battle
        own_turn = active_side(use.moment, battle.first) == use.ref.side
        return battle.moment > last_moment(effect.until, use.moment, own_turn) or (
            effect.until in ONE_ATTACK and lasting.attacks_resolved
        )

    def _counted(self, grant: Grant, unit_id: str) -> Grant:
        """The grant with its `per` multiplied out. An army's rule counts the unit it lands on."""
        effect, battle = grant.effect, self.battle
        if (per := effect.per) is None:
            return grant
        if per.of:
            count = battle.sides[grant.ref.side].counters.get(per.of, 0)
        elif per.models:
            count = len(battle.units[grant.bearer or unit_id].living)
        else:
            count = passenger_count(battle, grant.bearer or unit_id, per.passengers)
        times = count // per.every if per.most is None else min(per.most, count // per.every)
        if attacking := effect.attacking:
            attacks, strength = attacking.attacks * times, attacking.strength * times
            attacking = replace(attacking, attacks=attacks, strength=strength)
        effect = replace(
            effect,
            values={name: amount * times for name, amount in effect.values.items()},
            extra_dice=effect.extra_dice * times,
            objective_control=effect.objective_control * times,
            attacking=attacking,
        )
        return grant._replace(effect=effect)

    def _grants_of(self, use: Use, place: int = 0) -> Iterator[tuple[Grant, Set[str]]]:
        """A use's effects, each with the units for which a narrower choice has replaced it."""
        ref, clause = use.ref, self.clause(use.ref)
        bearer = use.user
        title, copy = self.title(ref), clause.stacks and (ref.unit, ref.part, place)
        condition = clause.condition if clause.stands else ALWAYS
        for index, effect in enumerate(clause.effects):
            # A copy aimed at another enemy is another effect.
            aim = use.enemies * effect.condition.picked_enemy
            identity = (ref.side, self.rule(ref).name, ref.clause, index, copy, aim)
            if effect.condition.allows_roll(use.roll):
                grant = Grant(effect, title, ref, bearer, identity, condition, use.enemies, use.die)
                yield grant, frozenset()
        for option in self.chosen(use):
            lender = self.title(self.option_list(ref))
            # "Sustained Hits 1" says less than the name of the stratagem that gave it.
            listed_by_name = (choose := self.clause(self.option_list(ref)).choose) and choose.label
            source = option.name if listed_by_name else title
            for index, effect in enumerate(option.effects):
                aim = use.enemies * effect.condition.picked_enemy
                same = ref.side, lender, option.name, index, copy, aim
                if effect.condition.allows_roll(use.roll):
                    grant = Grant(effect, source, ref, bearer, same, ALWAYS, use.enemies, use.die)
                    yield grant, frozenset() if use.targets else self._replaced_for(use)

    def could_give(self, use: Use) -> Iterator[tuple[str, str, Grant]]:
        """Each effect that the use could have, with the unit that it reaches and its option."""
        ref, clause = use.ref, self.clause(use.ref)
        parts = [("", clause.effects), *((o.name, o.effects) for o in self.options(ref))]
        for option, effects in parts:
            for effect in effects:
                grant = Grant(effect, self.title(ref), ref, use.user, (), ALWAYS, use.enemies)
                for unit_id in self.reached(effect.to, use):
                    for each in (grant, *self._core_effects(grant)):
                        yield unit_id, option, each

    def _replaced_for(self, use: Use) -> set[str]:
        return {
            unit_id
            for other in (lasting.use for lasting in self.battle.lasting)
            if (choose := self.clause(other.ref).choose)
            and choose.replaces
            and self.option_list(other.ref) == self.option_list(use.ref)
            for unit_id in other.targets
        }

    def possible(self, unit_id: str) -> tuple[Grant, ...]:
        """Every effect aimed at the unit, whether or not its conditions hold."""
        return tuple(self._offered.get(unit_id, ()))

    def grants(self, unit_id: str) -> tuple[Grant, ...]:
        """The effects on a unit. What only an attack can answer is not checked yet."""
        if unit_id not in self._grants:
            unique: dict[tuple[object, ...], Grant] = {}
            for grant in self.possible(unit_id):
                if self._applies(grant, unit_id, self.tags):
                    bearer_only = grant.effect.to == "bearer"
                    unique.setdefault((grant.identity, bearer_only and grant.ref.part), grant)
            found = tuple(unique.values())
            if ignored := {name for grant in found for name in grant.effect.ignore_penalties}:
                found = tuple(g._replace(effect=without_ignored(g.effect, ignored)) for g in found)
            self._grants[unit_id] = found
        return self._grants[unit_id]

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
        if before := self._before_fight:
            # An aura asks for every unit's, and a grid has a fight for every pair.
            bystander = unit_id not in before[1] and not self._minds_engagements(unit_id)
            if bystander:
                return before[0].tags(unit_id)
        if unit_id not in self._tags:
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
            self._tags[unit_id] = frozenset(tags)
        return self._tags[unit_id]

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


def _as_if_attached(condition: Condition) -> Condition:
    met = {
        field: tuple(term for term in terms if term != "attached")
        for field in ("unit", "bearer")
        if "attached" in (terms := listed(getattr(condition, field)))
    }
    return replace(condition, **met)
