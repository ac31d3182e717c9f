"""Every reason why a use breaks a rule. None of them stops the player."""

from collections import Counter

from engine.battle.uses.dice_pool import affords
from engine.battle.uses.kept_dice import pool_choices, unknown_die
from engine.battle.uses.picks import pick_objections
from engine.battle.uses.prices import (
    cp_cap_objection,
    is_stratagem,
    may_repeat,
    price,
    shortfalls,
    targeted,
)
from engine.battle.uses.questions import gains_extra_cp, live_outcomes
from engine.battle.uses.timing import (
    earlier_uses,
    extra_uses_cover,
    may_use_now,
    psyker_spent,
    used_up,
    within,
)
from engine.effects.in_force import InForce
from engine.effects.model_keywords import keyword_tags
from engine.game_flow import FLOW
from models.battle.battle import ClauseRef, Use
from models.names import fold
from models.rules.rule import Option
from models.rules.states import BATTLE_SHOCKED, NO_STRATAGEMS, STRATAGEMS_WHILE_SHOCKED
from models.rules.terms import holds, keyword_tag


def target_objections(rules: InForce, ref: ClauseRef, unit_id: str) -> list[str]:
    """Why the clause may not target this unit, apart from what its pick asks; empty if it may."""
    battle, clause = rules.battle, rules.clause(ref)
    name, reasons = battle.units[unit_id].name, []
    if is_stratagem(rules, ref):
        tags = rules.tags(unit_id)
        allowed = clause.despite_battle_shock or STRATAGEMS_WHILE_SHOCKED in tags
        if BATTLE_SHOCKED in tags and not allowed:
            reasons.append(f"{name} is battle-shocked, so no stratagem may target it")
        reasons += [
            f"{grant.source} keeps {name} from being its target"
            for grant in rules.grants(unit_id)
            if fold(rules.rule(ref).name) in map(fold, grant.effect.bars)
            or NO_STRATAGEMS in grant.effect.states
        ]
        if FLOW[battle.edition].one_stratagem_per_unit:
            reasons += [
                f"{name} was already the target of {rules.title(use.ref)} this phase"
                for use in battle.uses
                if use.moment == battle.moment
                and unit_id in targeted(rules, use)
                and is_stratagem(rules, use.ref)
            ][:1]
    if clause.psychic_level and not ref.unit and (spent := psyker_spent(rules, ref, unit_id)):
        reasons.append(f"{name} cannot use it again, or has too few psyker levels, this {spent}")
    if (period := clause.target_limit) == "while it lasts":
        if any(kept.use.ref == ref and unit_id in kept.use.targets for kept in battle.lasting):
            reasons.append(f"It is still in force on {name}")
    elif period and any(
        unit_id in use.targets and within(battle, use, period) for use in earlier_uses(rules, ref)
    ):
        reasons.append(f"{name} can be its target once a {period}")
    return reasons


def option_objection(rules: InForce, ref: ClauseRef, name: str) -> str:
    """Why the option cannot be chosen now; "" if it can."""
    choose = rules.clause(ref).choose
    option = next(option for option in rules.options(ref) if option.name == name)
    if choose and choose.once_each:
        period = choose.once_each if isinstance(choose.once_each, str) else "battle"
        uses = (u for u in earlier_uses(rules, ref) if within(rules.battle, u, period))
        picked = Counter(each for use in uses if not use.at_random for each in use.options)
        repeats = [name, *(picked - Counter(set(picked))).elements()]
        if name in picked and not extra_uses_cover(rules, ref, repeats):
            return f"{name} has already been chosen in this {period}"
    if option.die and option.die not in pool_choices(rules.battle, Use(ref=ref, moment=0)):
        return f"{name} needs a {option.die} among the dice kept"
    if choose and choose.not_active:
        lender = rules.option_list(ref)
        if any(
            kept.use.ref == lender and name in kept.use.options for kept in rules.battle.lasting
        ):
            return f"The whole army already has {name}"
        named = (use for use in rules.battle.uses if name in use.options)
        if any(
            rules.option_list(u.ref) == lender and within(rules.battle, u, "round") for u in named
        ):
            return f"{name} has already been chosen this round"
    if enhancement := _forfeited(rules, ref, option):
        return f"{enhancement} is not for a unit that chooses {name}"
    return "" if rules.holds(option.condition, ref) else f"{name} is not open now"


def _forfeited(rules: InForce, ref: ClauseRef, option: Option) -> str:
    """The unit's enhancement, if it needs a keyword that this choice of keyword would not give."""
    keywords = {keyword_tag(word) for effect in option.effects for word in effect.keywords}
    if not (keywords and ref.unit):
        return ""
    battle, unit = rules.battle, rules.battle.units[ref.unit]
    taken = battle.rules.get(unit.parts[ref.part].enhancement)
    keywords |= keyword_tags(battle.datasheet(unit, ref.part))
    return taken.name if taken and not holds(taken.applies_to, keywords) else ""


def _unserved(rules: InForce, ref: ClauseRef, unit_id: str) -> list[str]:
    """An objection if the clause only switches abilities on, and none of the unit's is due."""
    served = [
        own
        for own, clause in rules.clauses
        if own.unit == unit_id and clause.offers and rules.named(ref.side, clause.offers) == ref
    ]
    if not served or any(may_use_now(rules, own) for own in served):
        return []
    return [f"{rules.battle.units[unit_id].name} has nothing to {rules.title(ref)} in this phase"]


def objections(
    rules: InForce, use: Use, cp: int | None = None, waiting: Use | None = None
) -> list[str]:
    """Every rule that this use would break. `waiting` is the triggered use that it answers."""
    if use.at_end:
        return []
    battle, ref, clause = rules.battle, use.ref, rules.clause(use.ref)
    reasons = shortfalls(rules, ref.side, price(rules, use, cp))
    for _, outcome, _ in live_outcomes(rules, use):
        owed = {counter: -amount for counter, amount in outcome.enemy_gain.items() if amount < 0}
        payer = battle.sides[1 - ref.side].name
        reasons += [f"{payer} cannot pay. {why}" for why in shortfalls(rules, 1 - ref.side, owed)]
    embarks = any(outcome.move_to == "embarked" for _, outcome, _ in live_outcomes(rules, use))
    if embarks and clause.partner and len(use.targets) == 1:
        reasons.append("It needs a Transport to embark in")
    if not waiting and not may_use_now(rules, ref):
        reasons.append("This is not the time for it")
    if (period := used_up(rules, ref)) and not may_repeat(rules, use):
        reasons.append(f"It has already been used this {period}")

    targets = use.targets[:1] if clause.partner else use.targets
    reasons += pick_objections(rules, ref, clause.targets, targets)
    for narrower in filter(None, (option.target for option in rules.chosen(use))):
        reasons += pick_objections(rules, ref, (narrower,), targets)
    reasons += pick_objections(rules, ref, clause.enemies, use.enemies, *targets[:1])
    for narrower in filter(None, (option.enemy for option in rules.chosen(use))):
        reasons += pick_objections(rules, ref, (narrower,), use.enemies, *targets[:1])
    if waiting and waiting.enemies and any(pick.culprit for pick in clause.enemies):
        others = (battle.units[u].name for u in use.enemies if u not in waiting.enemies)
        reasons += [f"{name} is not the unit that did it" for name in others]
    if clause.partner:
        reasons += pick_objections(rules, ref, (clause.partner,), use.targets[1:], *targets)
    for unit_id in targeted(rules, use):
        reasons += target_objections(rules, ref, unit_id)
        reasons += _unserved(rules, ref, unit_id)

    if not use.at_random:
        reasons += filter(None, (option_objection(rules, ref, name) for name in use.options))
    choose = clause.choose
    if choose and choose.only_random and not use.at_random:
        reasons.append("It has to be drawn at random")
    if choose and choose.dice and not affords(battle.sides[ref.side].dice, rules.chosen(use)):
        reasons.append("The dice do not allow that")
    if len(use.options) > (max(choose.count, use.at_random * choose.random) if choose else 1):
        reasons.append("That is more options than it allows")
    reasons += filter(None, [unknown_die(battle, use)])
    if gains_extra_cp(rules, use) and (capped := cp_cap_objection(battle, ref.side)):
        reasons.append(capped)
    return reasons
