"""The use of a rule that the player most likely means, and what it would do to an attack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.attack import best_play, resolve
from engine.battle.now.discounts import open_discounts
from engine.battle.now.offers import Offer
from engine.battle.reducer import carried_out
from engine.battle.uses.kept_dice import pool_choices
from engine.battle.uses.objections import option_objection
from engine.battle.uses.prices import price, targeted
from engine.battle.uses.questions import live_outcomes, mortal_wounds, outcomes_of, questions
from engine.battle.uses.timing import used_up
from engine.battle.uses.use_rule import use_of
from engine.effects.attack.modifiers import unconditional
from engine.effects.attack.proposal import combatant, propose
from engine.effects.in_force import InForce
from models.attack.odds import Decisions, Odds
from models.attack.scenario import MortalWounds, Proposal, Scenario, Situation
from models.battle.actions import Together, UseRule
from models.battle.battle import Use
from models.rules.condition import Attack
from models.rules.outcome import COUNTED
from models.rules.rule import Choose, required


class AttackOnShow(NamedTuple):
    attacker: str
    target: str
    attack: Attack
    situation: Situation
    fixed: Decisions
    # Names of weapons that are out of range, or aimed at something else.
    held_back: frozenset[str] = frozenset()

    def proposal(self, rules: InForce) -> Proposal:
        attack = self.attacker, self.target, self.attack, self.situation
        return propose(rules, *attack, self.held_back)


class Worth(NamedTuple):
    """What using a rule adds to the attack on show."""

    destroyed: float
    mean_damage: float
    # The option that it was worked out for.
    option: str = ""


def suggested_use(rules: InForce, offer: Offer, selected: Sequence[str]) -> UseRule:
    """It picks a selected unit, or else the only one that it can."""

    def likely(candidates: tuple[str, ...]) -> tuple[str, ...]:
        chosen = tuple(unit_id for unit_id in selected if unit_id in candidates)
        return chosen[:1] or (candidates if len(candidates) == 1 else ())

    return UseRule(
        ref=offer.ref,
        targets=likely(offer.targets),
        enemies=likely(offer.enemies),
        waiting=offer.waiting,
    )


class Bargain(NamedTuple):
    """A way to pay less for a stratagem: `action` uses the discount and then the stratagem."""

    title: str
    cost: dict[str, int]
    action: Together


def bargains(rules: InForce, action: UseRule) -> list[Bargain]:
    """The unused discounts that would lower its price, or let it be used again."""
    use, found = use_of(rules.battle, action), {}
    for unit_id in targeted(rules, use):
        for first, discount in open_discounts(rules, use.ref, unit_id):
            after = carried_out(rules, first)[0].rules
            cost = price(after, use)
            if cost != price(rules, use) or (discount.again and used_up(rules, use.ref)):
                title = rules.title(first.ref)
                whole = dict(Counter(cost) + Counter(rules.clause(first.ref).cost))
                found[title] = Bargain(title, whole, Together((first, replace(action, cp=None))))
    return list(found.values())


def needs_objective(rules: InForce, use: Use) -> bool:
    changes = (outcome.objective for outcome in outcomes_of(rules, use))
    return bool(rules.battle.objectives) and any(c and c.which == "chosen" for c in changes)


def is_settled(rules: InForce, offer: Offer, action: UseRule) -> bool:
    """Whether nothing is left to ask the player."""
    clause, use = rules.clause(offer.ref), use_of(rules.battle, action)
    open_picks = (
        len(chosen) < min(len(candidates), max((pick.count for pick in picks), default=0))
        for picks, candidates, chosen in (
            (clause.targets, offer.targets, use.targets),
            (clause.enemies, offer.enemies, use.enemies),
        )
    )
    return not (any(open_picks) or _has_questions(rules, use))


def asks_more(rules: InForce, action: UseRule) -> bool:
    """For a use whose own unit is settled: whether it needs an enemy, a choice or a roll."""
    use = use_of(rules.battle, action)
    lacks_enemy = required(rules.clause(use.ref).enemies) and not use.enemies
    return lacks_enemy or _has_questions(rules, use)


def _has_questions(rules: InForce, use: Use) -> bool:
    clause = rules.clause(use.ref)
    choose = clause.choose or Choose()
    return bool(
        clause.partner
        or clause.roll
        or choose.dice
        or choose.only_random
        or (rules.options(use.ref) and len(use.options) < choose.count)
        or len(pool_choices(rules.battle, use)) > 1
        or questions(rules, use)
        or needs_objective(rules, use)
    )


def worth(
    rules: InForce, offer: Offer, shown: AttackOnShow, proposal: Proposal, odds: Odds
) -> Worth | None:
    """With the option that serves its player best; None if it does them no good."""
    found = []
    for action in _trials(rules, offer, shown):
        changed = shown.proposal(carried_out(rules, action)[0].rules)
        if mortals := mortals_on(rules, use_of(rules.battle, action), shown.target):
            changed = replace(changed, scenario=replace(changed.scenario, mortal_wounds=mortals))
        if changed != proposal:
            new = best_play(changed, shown.fixed).odds
            gain = new.destroyed - odds.destroyed, new.mean_damage - odds.mean_damage
            found.append(Worth(*gain, option=" + ".join(action.options)))
    attacking = offer.ref.side == rules.battle.units[shown.attacker].side
    best = (max if attacking else min)(found, default=None)
    # Marking a defence as spent moves the odds too, but it is nothing to recommend.
    sign = 1 if attacking else -1
    return best if best and max(sign * best.destroyed, sign * best.mean_damage) > 1e-9 else None


def mortal_odds(rules: InForce, use: Use) -> Iterator[tuple[str, Odds]]:
    """For each unit that a use rolls mortal wounds against, what it stands to lose."""
    for unit in rules.battle.units.values():
        if not unit.destroyed and (mortals := mortals_on(rules, use, unit.id)):
            target = combatant(
                rules, unit.id, tuple(unconditional(rules, unit.id)), whole_unit=True
            )
            scenario = Scenario(edition=rules.battle.edition, mortal_wounds=mortals, target=target)
            yield unit.id, resolve(scenario)


def _trials(rules: InForce, offer: Offer, shown: AttackOnShow) -> Iterator[UseRule]:
    action = suggested_use(rules, offer, (shown.attacker, shown.target))
    clause = rules.clause(offer.ref)
    if offer.waiting and any(outcome.mortal_wounds for outcome in clause.outcomes):
        # Such as an explosion: it is due whatever the attack on show.
        return
    lacks_a_unit = (clause.targets and not action.targets) or (
        clause.enemies and not action.enemies
    )
    if (
        lacks_a_unit
        or (clause.partner and not clause.partner.optional)
        or (clause.choose and clause.choose.dice)
    ):
        return
    if options := rules.options(offer.ref):
        for option in options:
            if not option_objection(rules, offer.ref, option.name):
                yield replace(action, options=(option.name,))
    elif clause.changes_something:
        yield action


def mortals_on(rules: InForce, use: Use, unit_id: str) -> tuple[MortalWounds, ...]:
    return tuple(
        mortal_wounds(rules, use, outcome.mortal_wounds, unit_id)
        for _, outcome, landing in live_outcomes(rules, use)
        if outcome.mortal_wounds and outcome.mortal_wounds.dice != COUNTED and unit_id in landing
    )
