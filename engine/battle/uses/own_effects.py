"""The player's own effects and counters, for rules that no pack describes."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.battle.update import BattleUpdate
from engine.battle.uses.use_rule import carry_out
from engine.effects.in_force import InForce
from models.base import InputError
from models.battle.actions import AddCounter, AddEffect
from models.battle.battle import ClauseRef, Use
from models.names import fold
from models.rules.rule import Pick, Rule, Timing
from models.rules.states import CORE_COUNTERS
from models.rules.taught import TaughtRule

LONGEST_NAME = 30
_MOST_COUNTERS = 6
_OF_A_UNIT = ("ability", "core ability", "enhancement")


def teachable(rules: InForce, unit_id: str) -> tuple[ClauseRef, ...]:
    """The unit's and its army's rules that do nothing, or only what the player said."""
    side = rules.battle.units[unit_id].side
    return tuple(
        ref
        for ref in rules.held
        if ref.side == side and ref.unit in ("", unit_id)
        if (rule := rules.rule(ref)).missing or rule.taught
    )


def _taught(rule: Rule, taught_rule: TaughtRule) -> Rule:
    """The rule with the player's effects. A stratagem's never stand: it has to be used."""
    rule = replace(rule, missing=False, taught=True, effects=taught_rule.effects)
    summary = rule.summary or "; ".join(effect.note for effect in taught_rule.effects)
    if taught_rule.until is None and rule.kind != "stratagem":
        return replace(rule, summary=summary, when=(), target=())
    return replace(
        rule,
        summary=summary,
        when=rule.when or Timing(),
        target=() if rule.kind in _OF_A_UNIT else Pick(),
        until=taught_rule.until or "end of phase",
    )


def as_taught(rule: Rule) -> TaughtRule:
    return TaughtRule(effects=rule.effects, until=None if rule.stands else rule.until)


def with_taught(
    rules: Mapping[str, Rule], taught_rules: Mapping[str, TaughtRule]
) -> dict[str, Rule]:
    """The rules, with what the player said in place of those still known by name alone."""
    return {
        key: _taught(rule, taught_rules[key]) if key in taught_rules and rule.missing else rule
        for key, rule in rules.items()
    }


def add_effect(update: BattleUpdate, action: AddEffect) -> str:
    battle, unit = update.battle, update.unit(action.unit)
    if action.rule:
        ref, old = action.rule, battle.rules[action.rule.rule]
        others = (effect for effect in old.effects if old.taught and effect != action.effect)
        rule = _taught(old, TaughtRule(effects=(*others, action.effect), until=action.until))
    else:
        owner = f"own effect {len(battle.rules)}"
        blank = Rule(edition=battle.edition, kind="ability", owner=owner, name=action.effect.note)
        taught_rule = TaughtRule(effects=(action.effect,), until=action.until or "end of battle")
        rule = replace(_taught(blank, taught_rule), target=Pick())
        ref = ClauseRef(side=unit.side, rule=rule.key)
    update.change(rules=battle.rules | {ref.rule: rule})
    running = any(k.use.ref == ref and k.use.involves(unit.id) for k in battle.lasting)
    if not (rule.stands or running):
        targets = (unit.id,) if rule.targets else ()
        carry_out(update, Use(ref=ref, moment=battle.moment, targets=targets), rule.name)
    return f"{unit.name}: {action.effect.note}" + f" ({rule.name})" * bool(action.rule)


def counters_shown(rules: InForce, side: int) -> tuple[str, ...]:
    """The names of the side's counters, other than CP and VP."""
    held = ((rules.rule(ref), ref.side == side) for ref in rules.held)
    of_rules = (name for r, own in held for name in (r.counters if own else r.enemy_counters))
    return tuple(dict.fromkeys((*of_rules, *rules.battle.sides[side].own_counters)))


def add_counter(update: BattleUpdate, action: AddCounter) -> str:
    name, player = " ".join(action.name.split()), update.battle.sides[action.side]
    if not action.kept:
        rest = tuple(other for other in player.own_counters if other != name)
        update.change_side(action.side, own_counters=rest)
        return f"{player.name} no longer counts {name}"
    values = (value.name for key in player.rules for value in update.battle.rules[key].values)
    taken = (*CORE_COUNTERS, "VP", *values, *counters_shown(update.rules, action.side))
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A counter needs a name of up to {LONGEST_NAME} letters")
    if fold(name) in map(fold, taken):
        raise InputError(f"{player.name} already counts {name}")
    if len(player.own_counters) >= _MOST_COUNTERS:
        raise InputError(f"A player can add up to {_MOST_COUNTERS} counters")
    update.change_side(action.side, own_counters=(*player.own_counters, name))
    return f"{player.name} counts {name}"
