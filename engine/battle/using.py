"""Using a clause: paying for it, recording it, and putting its effects in force."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.battle.applying import apply_outcomes
from engine.battle.draft import Draft, Happening, priced
from engine.battle.in_force import InForce
from engine.battle.limits import used_up, within
from engine.battle.objections import objections
from engine.battle.outcomes import outcomes_of
from engine.battle.prices import is_extra, is_stratagem, price
from models.actions import SkipRule, UseRule
from models.base import InputError
from models.battle import Battle, Lasting, Use
from models.effect import ONE_ATTACK, Effect


def use_of(battle: Battle, action: UseRule) -> Use:
    """A triggered use keeps the units of its event, unless the player picked others."""
    waiting = action.waiting or Use(ref=action.ref, moment=battle.moment)
    return Use(
        ref=action.ref,
        moment=battle.moment,
        targets=action.targets or waiting.targets,
        enemies=action.enemies or waiting.enemies,
        options=tuple(dict.fromkeys(action.options)),
        at_random=action.at_random,
    )


def use_rule(draft: Draft, action: UseRule) -> str:
    rules, use = draft.rules, use_of(draft.battle, action)
    title = rules.title(use.ref)
    names = [draft.unit(unit_id).name for unit_id in (*use.targets, *use.enemies)]
    known = [option.name for option in rules.options(use.ref)]
    if unknown := set(use.options) - set(known):
        raise InputError(f'{title} has no option "{unknown.pop()}"')
    if known and not use.options:
        raise InputError(f"{title} needs a choice: {', '.join(known)}")

    draft.warnings += objections(rules, use, action.cp, action.waiting)
    cost = price(rules, use, action.cp)
    if is_extra(rules, use):
        use = replace(use, extra=True)
    for counter, amount in cost.items():
        draft.count(use.ref.side, counter, -amount)
    _stop_waiting(draft, action.waiting)
    _stop_waiting(draft, action.waiting and _alternative_to(rules, action.waiting))
    if is_stratagem(rules, use.ref):
        draft.happenings += [Happening("stratagem used", rules, u) for u in use.targets[:1]]
    if use.options and not use.targets and (period := used_up(rules, use.ref)):
        # Choosing again is a change of mind, not a second choice.
        battle = draft.battle
        undone = [
            k for k in battle.lasting if k.use.ref == use.ref and within(battle, k.use, period)
        ]
        draft.change(lasting=tuple(kept for kept in battle.lasting if kept not in undone))
    carry_out(draft, use, title, action.answers, action.objective)

    details = " + ".join(use.options), f"on {', '.join(names)}" * bool(names)
    paid = priced(cost)
    return " ".join(
        filter(None, (title + ":" * bool(use.options), *details, f"({paid})" * bool(paid)))
    )


def skip_rule(draft: Draft, action: SkipRule) -> str:
    if action.waiting:
        _stop_waiting(draft, action.waiting)
    else:
        skipped = Use(ref=action.ref, moment=draft.battle.moment, skipped=True)
        draft.change(uses=(*draft.battle.uses, skipped))
    return f"{draft.rules.title(action.ref)}: passed over"


def carry_out(
    draft: Draft, use: Use, why: str, answers: Mapping[str, int] | None = None, objective: str = ""
) -> None:
    before, clause = draft.rules, draft.rules.clause(use.ref)
    if clause.prompt != "automatic" or clause.limit:
        draft.change(uses=(*draft.battle.uses, use))
    if clause.choose and clause.choose.dice:
        # The dice are spent: another choice this round needs its own roll.
        draft.change_side(use.ref.side, dice=(), rerolled=0)
    effects = _effects(before, use)
    if effects or use.options or any(outcome.at_end for outcome in outcomes_of(before, use)):
        _put_in_force(draft, use)
        for effect in effects:
            draft.happenings += [
                Happening("state gained", before, unit_id, state=state)
                for state in effect.states
                for unit_id in before.reached(effect.to, use)
                if state not in before.tags(unit_id) and state in draft.rules.tags(unit_id)
            ]
    apply_outcomes(draft, use, why, answers, objective)


def _put_in_force(draft: Draft, use: Use) -> None:
    rules, clause = draft.rules, draft.rules.clause(use.ref)
    lasting = draft.battle.lasting
    if clause.choose and clause.choose.replaces:
        same = rules.option_list(use.ref), use.targets
        lasting = tuple(
            kept for kept in lasting if (rules.option_list(kept.use.ref), kept.use.targets) != same
        )
    until = draft.last_moment(clause.until, use.ref.side)
    # In its owner's Shooting phase, the attacker can only be the unit that it is used with.
    shooting = (draft.battle.phase, draft.battle.active) == ("shooting", use.ref.side)
    attacker = use.user if shooting and clause.until == "attacker done" else ""
    draft.change(lasting=(*lasting, Lasting(use=use, until=until, attacker=attacker)))


def end_after_attacks(draft: Draft, target: str, attacker: str) -> None:
    """Casualties were entered, so what lasted for one unit's attacks is over."""
    rules = draft.rules
    for kept in draft.battle.lasting:
        involved = kept.use.involves(target) or (attacker and kept.use.involves(attacker))
        if kept.attacks_resolved or not involved:
            continue
        clause = rules.clause(kept.use.ref)
        ends = {clause.until, *(effect.until for effect in _effects(rules, kept.use))}
        if "attacker done" in ends and (known := kept.attacker or attacker):
            draft.change(finishing=(*draft.battle.finishing, replace(kept, attacker=known)))
        if clause.until in ONE_ATTACK:
            end_lasting(draft, kept)
        elif not ends.isdisjoint(ONE_ATTACK):
            over = replace(kept, attacks_resolved=True)
            draft.change(lasting=tuple(over if k == kept else k for k in draft.battle.lasting))


def _effects(rules: InForce, use: Use) -> list[Effect]:
    chosen = (effect for option in rules.chosen(use) for effect in option.effects)
    return [*rules.clause(use.ref).effects, *chosen]


def end_lasting(draft: Draft, ending: Lasting) -> str:
    title = draft.rules.title(ending.use.ref)
    draft.change(lasting=tuple(kept for kept in draft.battle.lasting if kept != ending))
    apply_outcomes(draft, ending.use, title, at_end=True)
    return f"{title} ends"


def _alternative_to(rules: InForce, waiting: Use) -> Use | None:
    """The other answer to the same event, where one is used instead of the other."""

    def stands_in(one: Use, other: Use) -> bool:
        return rules.clause(one.ref).instead_of == rules.title(other.ref)

    event = waiting.ref.side, waiting.targets, waiting.enemies
    answers = (w for w in rules.battle.waiting if (w.ref.side, w.targets, w.enemies) == event)
    return next((w for w in answers if stands_in(w, waiting) or stands_in(waiting, w)), None)


def _stop_waiting(draft: Draft, use: Use | None) -> None:
    waiting = list(draft.battle.waiting)
    if use in waiting:
        waiting.remove(use)
        draft.change(waiting=tuple(waiting))
