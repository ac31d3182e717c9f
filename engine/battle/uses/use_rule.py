"""Using a clause: paying for it, recording it, and putting its effects in force."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.battle.update import BattleUpdate, Happening, priced
from engine.battle.uses.kept_dice import likely_die, take_die
from engine.battle.uses.objections import objections
from engine.battle.uses.outcomes import apply_outcomes
from engine.battle.uses.prices import is_extra, is_stratagem, price
from engine.battle.uses.questions import outcomes_of, questions
from engine.battle.uses.rolls import least_useful_roll, result_label
from engine.battle.uses.timing import used_up, within
from engine.effects.casualty_order import living_in_order
from engine.effects.in_force import InForce
from models.base import InputError
from models.battle.actions import SkipRule, UseRule
from models.battle.battle import Battle, Lasting, Use
from models.rules.effect import ONE_ATTACK, Effect


def use_of(battle: Battle, action: UseRule) -> Use:
    """The action as a use. A triggered one keeps its event's units unless others are picked."""
    waiting = action.waiting or Use(ref=action.ref, moment=battle.moment)
    if waiting.at_end:
        return waiting
    use = Use(
        ref=action.ref,
        moment=battle.moment,
        targets=action.targets or waiting.targets,
        enemies=action.enemies or waiting.enemies,
        options=tuple(dict.fromkeys(action.options)),
        at_random=action.at_random,
    )
    roll = least_useful_roll(battle, use) if action.roll is None else action.roll
    return replace(use, roll=roll, die=action.die or likely_die(battle, use))


def use_rule(update: BattleUpdate, action: UseRule) -> str:
    """Pays for the use and carries it out, with a warning for each rule that it breaks."""
    rules, use = update.rules, use_of(update.battle, action)
    title = rules.title(use.ref)
    if use.at_end:
        _stop_waiting(update, use)
        apply_outcomes(update, use, title, action.answers, action.objective)
        return f"{title} is resolved"
    names = [update.unit(unit_id).name for unit_id in (*use.targets, *use.enemies)]
    known = [option.name for option in rules.options(use.ref)]
    if unknown := set(use.options) - set(known):
        raise InputError(f'{title} has no option "{unknown.pop()}"')
    if known and not use.options:
        raise InputError(f"{title} needs a choice: {', '.join(known)}")

    update.warnings += objections(rules, use, action.cp, action.waiting)
    cost = price(rules, use, action.cp)
    if is_extra(rules, use):
        use = replace(use, extra=True)
    take_die(update, use)
    for counter, amount in cost.items():
        update.count(use.ref.side, counter, -amount)
    _stop_waiting(update, action.waiting)
    _stop_waiting(update, action.waiting and _alternative_to(rules, action.waiting))
    if is_stratagem(rules, use.ref):
        update.happenings += [Happening("stratagem used", rules, u) for u in use.targets[:1]]
    if use.options and not use.targets and (period := used_up(rules, use.ref)):
        # Choosing again is a change of mind, not a second choice.
        battle = update.battle
        undone = [
            k for k in battle.lasting if k.use.ref == use.ref and within(battle, k.use, period)
        ]
        update.change(lasting=tuple(kept for kept in battle.lasting if kept not in undone))
    carry_out(update, use, title, action.answers, action.objective)

    if use.options:
        title += f": {' + '.join(use.options)}"
    if names:
        title += f" on {', '.join(names)}"
    if use.roll is not None:
        title += f" [{result_label(rules, use)}]"
    if use.die:
        title += f" with a {use.die}"
    return f"{title} ({priced(cost)})" if cost else title


def skip_rule(update: BattleUpdate, action: SkipRule) -> str:
    """Passes a clause over: it is not offered again for now, and nothing is paid."""
    if action.waiting:
        _stop_waiting(update, action.waiting)
    else:
        skipped = Use(ref=action.ref, moment=update.battle.moment, skipped=True)
        update.change(uses=(*update.battle.uses, skipped))
    return f"{update.rules.title(action.ref)}: passed over"


def carry_out(
    update: BattleUpdate,
    use: Use,
    why: str,
    answers: Mapping[str, int] | None = None,
    objective: str = "",
) -> None:
    """Records the use, puts its effects in force and applies its outcomes. Nothing is paid."""
    before, clause = update.rules, update.rules.clause(use.ref)
    if clause.prompt != "automatic" or clause.limit:
        update.change(uses=(*update.battle.uses, use))
    if clause.choose and clause.choose.dice:
        # The dice are spent: another choice this round needs its own roll.
        update.change_side(use.ref.side, dice=(), rerolled=0)
    effects = _effects(before, use)
    if effects or use.options or any(outcome.at_end for outcome in outcomes_of(before, use)):
        _put_in_force(update, use)
        for effect in effects:
            for unit_id in before.reached(effect.to, use) if effect.only_one == "model" else ():
                _pick_model(update, unit_id, use.ref.rule)
            update.happenings += [
                Happening("state gained", before, unit_id, state=state)
                for state in effect.states
                for unit_id in before.reached(effect.to, use)
                if state not in before.tags(unit_id) and state in update.rules.tags(unit_id)
            ]
    apply_outcomes(update, use, why, answers, objective)


def _pick_model(update: BattleUpdate, unit_id: str, rule_key: str) -> None:
    """Marks the model that is next to lose wounds as the rule's, in place of any other."""
    unit = update.unit(unit_id)
    picked = living_in_order(update.battle, unit)[:1]
    models = []
    for index, model in enumerate(unit.models):
        others = tuple(key for key in model.picked_by if key != rule_key)
        models.append(replace(model, picked_by=(*others, rule_key) if index in picked else others))
    update.change_unit(unit_id, models=tuple(models))


def _put_in_force(update: BattleUpdate, use: Use) -> None:
    rules, clause = update.rules, update.rules.clause(use.ref)
    lasting = update.battle.lasting
    if clause.choose and clause.choose.replaces:
        same = rules.option_list(use.ref), use.targets
        lasting = tuple(
            kept for kept in lasting if (rules.option_list(kept.use.ref), kept.use.targets) != same
        )
    until = update.last_moment(clause.until, use.ref.side)
    # In its owner's Shooting phase, the attacker can only be the unit that it is used with.
    shooting = (update.battle.phase, update.battle.active) == ("shooting", use.ref.side)
    attacker = use.user if shooting and clause.until == "attacker done" else ""
    update.change(lasting=(*lasting, Lasting(use=use, until=until, attacker=attacker)))


def end_after_attacks(update: BattleUpdate, target: str, attacker: str) -> None:
    """Casualties were entered, so what lasted for one unit's attacks is over."""
    rules = update.rules
    for kept in update.battle.lasting:
        involved = kept.use.involves(target) or (attacker and kept.use.involves(attacker))
        if kept.attacks_resolved or not involved:
            continue
        clause = rules.clause(kept.use.ref)
        ends = {clause.until, *(effect.until for effect in _effects(rules, kept.use))}
        if "attacker done" in ends and (known := kept.attacker or attacker):
            update.change(finishing=(*update.battle.finishing, replace(kept, attacker=known)))
        if clause.until in ONE_ATTACK:
            end_lasting(update, kept)
        elif not ends.isdisjoint(ONE_ATTACK):
            over = replace(kept, attacks_resolved=True)
            update.change(lasting=tuple(over if k == kept else k for k in update.battle.lasting))


def _effects(rules: InForce, use: Use) -> list[Effect]:
    chosen = (effect for option in rules.chosen(use) for effect in option.effects)
    return [*rules.clause(use.ref).effects, *chosen]


def end_lasting(update: BattleUpdate, ending: Lasting) -> str:
    """Its `at_end` outcomes happen now or, if they need dice, wait for the player to enter them."""
    title, battle = update.rules.title(ending.use.ref), update.battle
    update.change(lasting=tuple(kept for kept in update.battle.lasting if kept != ending))
    use = replace(ending.use, at_end=True)
    if questions(update.rules, use):
        # What ends with a phase is entered in the next.
        moment = battle.moment + (ending.until <= battle.moment)
        update.change(waiting=(*battle.waiting, replace(use, moment=moment)))
    else:
        apply_outcomes(update, use, title)
    return f"{title} ends"


def _alternative_to(rules: InForce, waiting: Use) -> Use | None:
    """The other answer to the same event, where one is used instead of the other."""

    def stands_in(one: Use, other: Use) -> bool:
        return rules.clause(one.ref).instead_of == rules.title(other.ref)

    event = waiting.ref.side, waiting.targets, waiting.enemies
    answers = (w for w in rules.battle.waiting if (w.ref.side, w.targets, w.enemies) == event)
    return next((w for w in answers if stands_in(w, waiting) or stands_in(waiting, w)), None)


def _stop_waiting(update: BattleUpdate, use: Use | None) -> None:
    waiting = list(update.battle.waiting)
    if use in waiting:
        waiting.remove(use)
        update.change(waiting=tuple(waiting))
