"""Which effects are aimed at which units, before their conditions are checked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from engine.effects.conditions import ALWAYS, Conditions
from engine.effects.inputs import Aimed
from engine.effects.unit_states import passenger_count
from models.battle.battle import Battle, ClauseRef, Lasting, Use
from models.battle.moment import FOREVER, active_side, last_moment
from models.rules.condition import Condition
from models.rules.effect import ONE_ATTACK, Effect, Scope
from models.rules.rule import Rule
from models.rules.terms import Terms, holds, listed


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


class Grants(Conditions):
    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._armies: dict[tuple[int, Terms], tuple[str, ...]] = {}
        self._by_clause: dict[ClauseRef, list[Source]] = {}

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

    @cached_property
    def _standing(self) -> list[Source]:
        """The effects of the rules that need no use."""
        return [
            each
            for ref, clause in self.clauses
            if clause.effects
            for each in self._standing_of(ref)
        ]

    @cached_property
    def _lasting(self) -> list[Source]:
        return self._sources(self.battle.lasting)

    def _standing_of(self, ref: ClauseRef) -> list[Source]:
        if ref not in self._by_clause:
            lasting = Lasting(use=Use(ref=ref, moment=0), until=FOREVER)
            self._by_clause[ref] = self._sources([lasting]) if self.clause(ref).stands else []
        return self._by_clause[ref]

    def _sources(self, uses: Iterable[Lasting], first: int = 0) -> list[Source]:
        return [
            (lasting, *each)
            for place, lasting in enumerate(uses, first)
            for each in self._grants_of(lasting.use, place)
        ]

    @cached_property
    def _offered(self) -> dict[str, Aimed]:
        """Each unit's effects, before their conditions are checked."""
        found = self._by_unit((*self._standing, *self._lasting))
        return {each: self._aim(each, tuple(found[each])) for each in self.battle.units}

    def _aim(self, unit_id: str, grants: tuple[Grant, ...], earlier: Aimed | None = None) -> Aimed:
        """It is `earlier` itself, if that has the same effects."""
        counted = tuple([self._counted(g, unit_id) if g.effect.per else g for g in grants])
        if earlier and (earlier.uncounted, earlier.grants) == (grants, counted):
            return earlier
        return Aimed(self.battle.units[unit_id], grants, counted)

    def _by_unit(self, sources: Iterable[Source]) -> dict[str, list[Grant]]:
        found: dict[str, list[Grant]] = defaultdict(list)
        for lasting, grant, overruled in sources:
            if not self._ended_early(grant.effect, lasting):
                more = [grant]
                if grant.effect.led_by_partner or grant.effect.core_abilities:
                    more += (*self._lent(grant.effect, lasting.use), *self._core_effects(grant))
                for unit_id in self.reached(grant.effect.to, lasting.use):
                    if unit_id not in overruled:
                        found[unit_id] += more
        return found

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
        return self._offered[unit_id].grants if unit_id in self._offered else ()


def _as_if_attached(condition: Condition) -> Condition:
    met = {
        field: tuple(term for term in terms if term != "attached")
        for field in ("unit", "bearer")
        if "attached" in (terms := listed(getattr(condition, field)))
    }
    return replace(condition, **met)
