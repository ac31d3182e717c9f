"""Which rules each army and each unit of a battle has."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from models.battle.battle import Battle, ClauseRef, Use
from models.battle.unit import Model, Unit
from models.names import fold
from models.rules.condition import Condition
from models.rules.places import place_switches
from models.rules.rule import Clause, Option, Rule, Switch
from models.rules.states import CORE_STATES, states_given
from models.rules.terms import atoms, is_keyword, listed

# A side, the name of a rule, and which of its clauses.
ClauseName = tuple[int, str, int]


class RulesHeld:
    """The rules of one battle state. Each answer is worked out when first asked for, and kept."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._held_by: dict[str, list[ClauseRef]] = {}
        self._by_rule: dict[ClauseRef, list[tuple[ClauseRef, Clause]]] = {}

    def ids(self, side: int) -> tuple[str, ...]:
        return self._ids[side]

    @cached_property
    def _ids(self) -> list[tuple[str, ...]]:
        return [tuple(unit.id for unit in self.battle.army(side)) for side in (0, 1)]

    def rule(self, ref: ClauseRef) -> Rule:
        return self.battle.rules[ref.rule]

    def clause(self, ref: ClauseRef) -> Clause:
        rule = self.battle.rules[ref.rule]
        return rule.also[ref.clause - 1] if ref.clause else rule

    def title(self, ref: ClauseRef) -> str:
        return self.clause(ref).name or self.rule(ref).name

    @cached_property
    def held(self) -> tuple[ClauseRef, ...]:
        """The first clause of every rule that an army, or a living model, has."""
        battle = self.battle
        refs = [
            ClauseRef(side=side, rule=key) for side in (0, 1) for key in battle.sides[side].rules
        ]
        for unit_id in battle.units:
            refs += self.held_by(unit_id)
        return tuple(refs)

    def held_by(self, unit_id: str) -> list[ClauseRef]:
        if unit_id not in self._held_by:
            unit = self.battle.units[unit_id]
            parts, living = sorted(unit.living_parts), unit.living
            self._held_by[unit_id] = [r for p in parts for r in self._rules_of(unit, p, living)]
        return self._held_by[unit_id]

    def _rules_of(self, unit: Unit, part: int, models: Sequence[Model]) -> list[ClauseRef]:
        battle = self.battle
        keys = (*battle.datasheet(unit, part).rules, unit.parts[part].enhancement)
        own = {
            key: rule
            for key in keys
            if (rule := battle.rules.get(key))
            and any(self.bears(rule, unit, m, part) for m in models)
        }
        # "Deadly Demise" stands for it with any number.
        replaced = tuple(f"{fold(rule.replaces)} " for rule in own.values() if rule.replaces)
        return [
            ClauseRef(side=unit.side, rule=key, unit=unit.id, part=part)
            for key, rule in own.items()
            if not f"{fold(rule.name)} ".startswith(replaced)
        ]

    def bears(self, rule: Rule, unit: Unit, model: Model, part: int) -> bool:
        """Whether the model has a rule of this part of its unit, as wargear and followers allow."""
        if model.part != part:
            return False
        if rule.kind == "enhancement" and not rule.is_upgrade:
            return not self.battle.profile(unit, model).follower
        # A token is the unit's, whichever model the list gave it to.
        owners = unit.models if rule.per_wargear else (model,)
        carried = (item for each in owners for item in (*each.wargear, *each.weapons))
        return not rule.wargear or fold(rule.wargear) in map(fold, carried)

    @cached_property
    def clauses(self) -> tuple[tuple[ClauseRef, Clause], ...]:
        """Every clause in play: of the rules held, and the `while_destroyed` ones of the dead."""
        of_the_dead = [
            ref
            for unit in self.battle.units.values()
            for part in sorted(set(range(len(unit.parts))) - unit.living_parts)
            for ref in self._rules_of(unit, part, unit.models)
        ]
        living = (each for r in self.held for each in self._clauses_of(r))
        dead = (each for r in of_the_dead for each in self._clauses_of(r))
        return (
            *[each for each in living if not each[1].while_destroyed],
            *[each for each in dead if each[1].while_destroyed],
        )

    def _clauses_of(self, ref: ClauseRef) -> list[tuple[ClauseRef, Clause]]:
        if (found := self._by_rule.get(ref)) is None:
            clauses = enumerate(self.rule(ref).clauses)
            found = self._by_rule[ref] = [(replace(ref, clause=n), each) for n, each in clauses]
        return found

    @cached_property
    def switches(self) -> tuple[tuple[int, Switch], ...]:
        """Those that rules declare or that places call for, each with the rule's side."""
        rules = {(ref.side, ref.rule): self.rule(ref) for ref in self.held}
        found = (
            (side, switch)
            for (side, _), rule in rules.items()
            for switch in (*rule.switches, *place_switches(rule))
        )
        return tuple(dict.fromkeys(found))

    @cached_property
    def quick(self) -> tuple[tuple[ClauseRef, Clause], ...]:
        return tuple(pair for pair in self.clauses if pair[1].prompt == "quick")

    def named(self, side: int, name: str) -> ClauseRef | None:
        """The army's clause of this name."""
        return self._army_clauses.get((side, fold(name)))

    @cached_property
    def _army_clauses(self) -> dict[tuple[int, str], ClauseRef]:
        return {(r.side, fold(c.name)): r for r, c in reversed(self.clauses) if not r.unit}

    def option_list(self, ref: ClauseRef) -> ClauseRef:
        """The clause whose options this one chooses from: itself, unless it borrows."""
        choose = self.clause(ref).choose
        return (
            choose and choose.borrowed_from and self.named(ref.side, choose.borrowed_from)
        ) or ref

    def options(self, ref: ClauseRef) -> tuple[Option, ...]:
        """Those that it may choose from, less any that needs a state which no rule here gives."""
        choose = self.clause(ref).choose
        return tuple(
            option
            for option in self.clause(self.option_list(ref)).options
            if not (choose and choose.only) or fold(option.name) in map(fold, choose.only)
            if self._could_hold(option.condition)
        )

    def _could_hold(self, condition: Condition) -> bool:
        terms = (*listed(condition.bearer), *listed(condition.unit), *listed(condition.army))
        return all(
            any(is_keyword(atom) or atom in self._states_in_play for atom in atoms(term))
            for term in terms
            if not term.startswith("not ")
        )

    @cached_property
    def _states_in_play(self) -> set[str]:
        return set(CORE_STATES).union(*map(states_given, self.battle.rules.values()))

    def chosen(self, use: Use) -> tuple[Option, ...]:
        options = self.clause(self.option_list(use.ref)).options if use.options else ()
        return tuple(option for option in options if option.name in use.options)

    @cached_property
    def uses_by_name(self) -> dict[ClauseName, list[Use]]:
        found: dict[ClauseName, list[Use]] = defaultdict(list)
        for use in self.battle.uses:
            found[self.name_of(use.ref)].append(use)
        return found

    @cached_property
    def rivals(self) -> dict[ClauseName, list[ClauseName]]:
        """Clauses of which one is used instead of the other, each under the other's name."""
        found: dict[ClauseName, list[ClauseName]] = defaultdict(list)
        for ref in {*(ref for ref, _ in self.clauses), *(use.ref for use in self.battle.uses)}:
            if (name := self.clause(ref).instead_of) and (other := self.named(ref.side, name)):
                found[self.name_of(ref)].append(self.name_of(other))
                found[self.name_of(other)].append(self.name_of(ref))
        return found

    def name_of(self, ref: ClauseRef) -> ClauseName:
        """A key that is the same for every copy of the clause in one army."""
        return ref.side, self.rule(ref).name, ref.clause
