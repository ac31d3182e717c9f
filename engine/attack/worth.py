"""What each rule adds to an attack, found by resolving the attack without it."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from engine.attack.netting import net_of
from engine.attack.summary import resolve
from models.attack.modifiers import Modifiers
from models.attack.odds import RuleWorth
from models.attack.scenario import ModelRow, Scenario, Situation, WeaponRow
from models.attack.weapon_abilities import Ability, WeaponAbility, parse_ability

_Holder = TypeVar("_Holder", Scenario, WeaponRow, ModelRow)
_Without = tuple[str, Literal["rule", "ability", "situation"], Scenario]

# These say when or whether a weapon is used, not how well.
_PERMISSIONS = {
    Ability.ASSAULT,
    Ability.CLOSE_QUARTERS,
    Ability.EXTRA_ATTACKS,
    Ability.HAZARDOUS,
    Ability.HUNTER,
    Ability.INDIRECT_FIRE,
    Ability.ONE_SHOT,
    Ability.TORRENT,
}
_SITUATIONS = {
    "snap": "Snap shooting",
    "indirect": "Indirect shooting",
    "plunging": "Plunging Fire",
}
_PRINTED_DEFENCES: dict[str, dict[str, Any]] = {
    "Invulnerable save": {"InSv": None, "InSv_melee": None, "InSv_ranged": None},
    "Feel No Pain": {"FNP": None},
}
_NOISE = 1e-12


def rule_worth(scenario: Scenario) -> tuple[RuleWorth, ...]:
    """Largest first. The players' choices stay as written, and rules' worths do not add up."""
    whole = resolve(scenario, explain=False)
    worths = []
    for name, kind, lesser in (*_rules(scenario), *_abilities(scenario), *_situations(scenario)):
        odds = resolve(lesser, explain=False)
        gains = whole.destroyed - odds.destroyed, whole.mean_damage - odds.mean_damage
        destroyed, damage = (gain if abs(gain) > _NOISE else 0.0 for gain in gains)
        worths.append(RuleWorth(name=name, kind=kind, destroyed=destroyed, mean_damage=damage))
    return tuple(sorted(worths, key=lambda worth: -abs(worth.mean_damage)))


def _holders(scenario: Scenario) -> list[Scenario | WeaponRow | ModelRow]:
    return [scenario, *scenario.weapons, *scenario.target.models]


def _changed(scenario: Scenario, field: str, change: Callable[[Any], Any]) -> Scenario:
    """Change a field that the scenario and all its rows have."""

    def one(holder: _Holder) -> _Holder:
        return replace(holder, **{field: change(getattr(holder, field))})

    target = replace(scenario.target, models=tuple(map(one, scenario.target.models)))
    return replace(one(scenario), weapons=tuple(map(one, scenario.weapons)), target=target)


def _rules(scenario: Scenario) -> Iterator[_Without]:
    rules = [rule for holder in _holders(scenario) for rule in holder.modifiers]
    names = [rule.source for rule in rules if rule.source]
    for name in dict.fromkeys([*names, *(source.name for source in scenario.mortal_wounds)]):
        others = tuple(source for source in scenario.mortal_wounds if source.name != name)
        yield name, "rule", replace(_without_rule(scenario, name), mortal_wounds=others)
    unnamed = [field for rule in rules if not rule.source for field in net_of((rule,)).by_field]
    for field in dict.fromkeys(unnamed):
        yield f"{_words(field)} modifier", "rule", _without_unnamed(scenario, field)


def _without_rule(scenario: Scenario, name: str) -> Scenario:
    return _changed(
        scenario, "modifiers", lambda rules: tuple(r for r in rules if r.source != name)
    )


def _without_unnamed(scenario: Scenario, field: str) -> Scenario:
    default = {field: getattr(Modifiers(), field)}
    return _changed(
        scenario,
        "modifiers",
        lambda rules: tuple(rule if rule.source else replace(rule, **default) for rule in rules),
    )


def _abilities(scenario: Scenario) -> Iterator[_Without]:
    printed = [parse_ability(text) for row in scenario.weapons for text in row.abilities]
    for ability in dict.fromkeys(printed):
        if ability.kind not in _PERMISSIONS:
            weapons = tuple(_lacking(row, ability) for row in scenario.weapons)
            yield str(ability), "ability", replace(scenario, weapons=weapons)
    for name, fields in _PRINTED_DEFENCES.items():
        models = tuple(replace(model, **fields) for model in scenario.target.models)
        if models != scenario.target.models:
            yield name, "ability", replace(scenario, target=replace(scenario.target, models=models))


def _lacking(row: WeaponRow, ability: WeaponAbility) -> WeaponRow:
    return replace(row, abilities=tuple(a for a in row.abilities if parse_ability(a) != ability))


def _situations(scenario: Scenario) -> Iterator[_Without]:
    for switch in Situation.__struct_fields__:
        if any(getattr(holder.situation, switch) for holder in _holders(scenario)):
            yield _SITUATIONS.get(switch, _words(switch)), "situation", _off(scenario, switch)


def _off(scenario: Scenario, switch: str) -> Scenario:
    return _changed(scenario, "situation", lambda situation: replace(situation, **{switch: None}))


def _words(field: str) -> str:
    return field.capitalize().replace("_", " ").replace("Ap", "AP")
