"""What every weapon of a scenario shares: the edition, both units and the rules on them."""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from engine.attack.editions import RULES_OF
from engine.attack.netting import net_of, overridden
from models.attack.modifiers import Modifiers
from models.attack.scenario import Combatant, ModelRow, Scenario, Situation
from models.base import InputError
from models.names import fold

MONSTER_OR_VEHICLE = frozenset({"monster", "vehicle"})

# These are read before an attack is allocated, so they cannot differ from model to model.
_BEFORE_ALLOCATION: dict[str, object] = {
    "hit": 0,
    "wound": 0,
    "wound_if_stronger": 0,
    "wound_if_weaker": 0,
    "skill": 0,
    "strength": 0,
    "attacks": 0,
    "abilities": (),
    "loses_abilities": (),
    "cannot_attack": False,
    "blast_while_engaged": False,
    "hazard_roll": 0,
    "reroll_hazard": False,
    "critical_hit": None,
    "critical_wound": None,
    "critical_hit_on_success": None,
    "critical_wound_on_success": None,
    "hit_fails_on": None,
    "ignore_blast": False,
    "reroll_one": (),
    "change_to_six": (),
    "substitute": (),
    "substitute_value": 6,
    "ap_on_critical_hit": 0,
    "ap_on_critical_wound": 0,
    "damage_on_critical_hit": 0,
    "damage_on_critical_wound": 0,
    "precision_on_critical_hit": False,
    "precision_on_critical_wound": False,
    "snap_hit": None,
    "reroll_hits": None,
    "reroll_wounds": None,
    "reroll_damage": None,
    "reroll_attacks": None,
    "ignore_modifiers": (),
}
_NO_SITUATION = Situation()


class Rank(NamedTuple):
    """Models that lose wounds one after another: a row, or a single character of one."""

    row: int
    model: ModelRow
    models: int
    wounds_left: int


def ranks_of(unit: Combatant) -> tuple[Rank, ...]:
    ranks = []
    for row, model in enumerate(unit.models):
        if model.character:
            lost = [model.wounds_lost] + [0] * model.count
            ranks += [Rank(row, model, 1, model.W - lost[n]) for n in range(model.count)]
        elif model.count:
            ranks.append(Rank(row, model, model.count, model.count * model.W - model.wounds_lost))
    return tuple(ranks)


@lru_cache(maxsize=64)
def _folded(keywords: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(fold, keywords))


class Setting:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.rules = RULES_OF[scenario.edition]
        self.ranks = ranks_of(scenario.target)
        if not self.ranks:
            raise InputError("target.models: the target needs at least one model")
        self.models = sum([rank.models for rank in self.ranks])
        self.characters = tuple([n for n, rank in enumerate(self.ranks) if rank.model.character])
        self.target_keywords = _folded(scenario.target.all_keywords)
        self.attacker_keywords = _folded(scenario.attacker.all_keywords)
        self.modifiers = scenario.modifiers
        self.situation = scenario.situation
        self.not_counted = list(scenario.not_counted)
        if any(rank.model.modifiers for rank in self.ranks):
            self._share_modifiers()
        if any(rank.model.situation != _NO_SITUATION for rank in self.ranks):
            self._share_situation()

    def _share_modifiers(self) -> None:
        """A change to hit or wound rolls on model rows counts only if every model has it."""
        own = [[_unit_wide(rule) for rule in rank.model.modifiers] for rank in self.ranks]
        for rule in dict.fromkeys(rule for rules in own for rule in rules if rule):
            shared = min(rules.count(rule) for rules in own)
            self.modifiers += (rule,) * shared
            if not shared:
                fields = ", ".join(net_of((rule,)).by_field)
                self.not_counted.append(
                    f"{rule.source or 'A modifier'} ({fields}): only some target models have it"
                )

    def _share_situation(self) -> None:
        for switch in Situation.__struct_fields__:
            values = {getattr(rank.model.situation, switch) for rank in self.ranks}
            if switch == "cover" or values == {None}:
                continue
            if len(values) == 1:
                self.situation = overridden(self.situation, Situation(**{switch: values.pop()}))
            else:
                self.not_counted.append(f'"{switch}": set for only some target models')


def _unit_wide(rule: Modifiers) -> Modifiers | None:
    fields = {
        field: getattr(rule, field)
        for field, default in _BEFORE_ALLOCATION.items()
        if getattr(rule, field) != default
    }
    if not fields:
        return None
    plain = Modifiers(source=rule.source, only_if=rule.only_if, names_weapon=rule.names_weapon)
    return msgspec.structs.replace(plain, **fields)
