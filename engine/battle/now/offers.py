"""The rules that come up at this moment, for both players."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from engine.battle.now.discounts import open_discounts
from engine.battle.uses import prices, timing
from engine.battle.uses.objections import option_objection, target_objections
from engine.battle.uses.picks import candidates, fits_keywords
from engine.effects.cache import cached_per_battle
from engine.effects.in_force import InForce
from models.base import Value
from models.battle.battle import Battle, ClauseRef, Use
from models.battle.moment import ROUND
from models.rules.rule import Clause, required
from models.rules.states import CP


class Offer(Value, frozen=True, kw_only=True):
    ref: ClauseRef
    title: str
    summary: str
    kind: Literal["due", "usable", "reminder"]
    cost: dict[str, int] = {}
    # The units that it can pick without breaking a rule.
    targets: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    # The key of the rule that brings it up; hiding that rule hides it.
    shown_by: str
    waiting: Use | None = None
    # Why it cannot be used now; empty when it can.
    obstacle: str = ""
    # It belongs to this very phase, not to any phase or to one gone by.
    timely: bool = False

    @property
    def pressing(self) -> bool:
        """What an earlier phase left waiting gives way to this phase's business."""
        return self.kind == "due" and (self.timely or not self.waiting)


def offers(rules: InForce, any_phase: bool = True) -> tuple[Offer, ...]:
    """Every clause that a player can use at some time, most pressing first."""
    found = [offer_of(rules, use.ref, use) for use in rules.battle.waiting]
    lent: dict[ClauseRef, Offer] = {}
    for ref, clause in rules.usable_clauses:
        if not clause.when or not (any_phase or timing.in_window(rules.battle, clause, ref.side)):
            continue
        if clause.offers:
            found += _on_behalf(rules, ref, clause, lent)
        elif clause.prompt != "automatic" and not clause.on:
            found.append(offer_of(rules, ref))
    return tuple(sorted(_without_repeats(rules, found), key=lambda offer: _rank(rules, offer)))


@cached_per_battle
def available(rules: InForce) -> tuple[Offer, ...]:
    hidden = rules.battle.hidden
    return tuple(
        o for o in offers(rules, any_phase=False) if not o.obstacle and o.shown_by not in hidden
    )


def quick_uses(rules: InForce, unit_id: str) -> tuple[ClauseRef, ...]:
    """The clauses that have a button on this unit, whatever state it is in now."""
    unit = rules.battle.units[unit_id]
    return tuple(
        ref
        for ref, clause in rules.quick
        if ref.side == unit.side and ref.unit in ("", unit_id)
        if any(fits_keywords(rules, pick, unit_id) for pick in clause.targets)
    )


def offer_of(rules: InForce, ref: ClauseRef, waiting: Use | None = None) -> Offer:
    battle, rule, clause = rules.battle, rules.rule(ref), rules.clause(ref)
    # Only its dice are left: it was paid for, and its units picked, when it was used.
    ending = waiting is not None and waiting.at_end
    cost = prices.price(rules, Use(ref=ref, moment=battle.moment, at_end=ending))
    acts = cost or clause.effects or clause.outcomes or clause.limit or rules.options(ref)
    due = (waiting and not cost) or clause.prompt == "due"
    obstacle = _spent(rules, ref, cost) if waiting else _obstacle(rules, ref, clause, cost)
    obstacle = "" if ending else obstacle
    targets: list[str] = []
    enemies: list[str] = []
    # Working out who can be picked is the slow part, and of no use outside its phase.
    if not ending and (waiting or timing.in_window(battle, clause, ref.side)):
        targets = [
            unit_id
            for unit_id in candidates(rules, ref, clause.targets, ref.side)
            if not target_objections(rules, ref, unit_id)
        ]
        if obstacle and obstacle == _spent(rules, ref, cost):
            targets, obstacle = _discounted(rules, ref, targets, obstacle)
        enemies = candidates(rules, ref, clause.enemies, 1 - ref.side)
        # A player with no list cannot name a unit, but can still pay.
        lacks_target = required(clause.targets) and not targets and battle.army(ref.side)
        lacks_enemy = required(clause.enemies) and not enemies and battle.army(1 - ref.side)
        if not (obstacle or waiting) and (lacks_target or lacks_enemy):
            obstacle = "No unit that it can pick"
    return Offer(
        ref=ref,
        title=rules.title(ref),
        summary=clause.summary or rule.summary,
        kind="due" if due else "usable" if acts or rule.kind == "stratagem" else "reminder",
        cost=cost,
        targets=tuple(targets),
        enemies=tuple(enemies),
        shown_by=ref.rule,
        waiting=waiting,
        obstacle=obstacle,
        timely=waiting.moment == battle.moment if waiting else _timely(battle, clause, ref.side),
    )


def _obstacle(rules: InForce, ref: ClauseRef, clause: Clause, cost: dict[str, int]) -> str:
    if not timing.in_window(rules.battle, clause, ref.side):
        return "Not in this phase"
    if not rules.holds(clause.condition, ref, ref.unit):
        return "Its conditions are not met"
    options = rules.options(ref)
    drawn = clause.choose and clause.choose.random
    if options and not drawn and all(option_objection(rules, ref, o.name) for o in options):
        return "No option is left"
    if timing.waved_away(rules, ref):
        return "Passed over"
    return _spent(rules, ref, cost)


def _spent(rules: InForce, ref: ClauseRef, cost: dict[str, int]) -> str:
    if period := timing.used_up(rules, ref):
        return f"Already used this {period}"
    return next(iter(prices.shortfalls(rules, ref.side, cost)), "")


def _discounted(
    rules: InForce, ref: ClauseRef, targets: list[str], obstacle: str
) -> tuple[list[str], str]:
    """What the army can no longer use, a unit with a discount may."""
    spent = timing.used_up(rules, ref)
    uses = (Use(ref=ref, moment=rules.battle.moment, targets=(unit_id,)) for unit_id in targets)
    able = []
    for use in uses:
        cost = prices.price(rules, use)
        unused = [each.discount for each in open_discounts(rules, ref, use.targets[0])]
        if unused and CP in cost:
            cost[CP] -= max(discount.cp for discount in unused)
        again = prices.may_repeat(rules, use) or any(discount.again for discount in unused)
        if not prices.shortfalls(rules, ref.side, cost) and (not spent or again):
            able.append(use.targets[0])
    return (able, "") if able else (targets, obstacle)


def _timely(battle: Battle, clause: Clause, side: int) -> bool:
    points = {
        battle.phase: True,
        "end of turn": battle.phase == "fight",
        "start of round": battle.moment % ROUND == 0,
        "start of battle": battle.deploying,
    }
    return any(points.get(t.phase) and timing.turn_matches(battle, t, side) for t in clause.timings)


def _on_behalf(
    rules: InForce, ref: ClauseRef, clause: Clause, lent: dict[ClauseRef, Offer]
) -> Iterator[Offer]:
    """An ability's turn has come, and what switches it on is a clause of the army's."""
    lender = rules.named(ref.side, clause.offers)
    battle = rules.battle
    if lender and timing.in_window(battle, clause, ref.side) and rules.holds(clause.condition, ref):
        offer = lent[lender] = lent.get(lender) or offer_of(rules, lender)
        if ref.unit in offer.targets:
            yield Offer(
                ref=lender,
                title=f"{offer.title}: {rules.title(ref)}",
                summary=clause.summary or rules.rule(ref).summary,
                kind="usable",
                cost=offer.cost,
                targets=(ref.unit,),
                shown_by=ref.rule,
                obstacle=offer.obstacle,
                timely=True,
            )


def _without_repeats(rules: InForce, found: list[Offer]) -> list[Offer]:
    """Ten units with the same reminder, or with one use between them, make one line."""
    unique: dict[object, Offer] = {}
    for index, offer in enumerate(found):
        once = offer.kind == "reminder" or (rules.clause(offer.ref).shared and not offer.waiting)
        if offer.shown_by == offer.ref.rule:
            unique.setdefault(
                (offer.ref.side, offer.title, offer.obstacle) if once else index, offer
            )
        elif (first := unique.setdefault((offer.ref, offer.targets), offer)) is not offer:
            # One token switches on the abilities of a bodyguard and its leader alike.
            unique[offer.ref, offer.targets] = replace(
                first,
                title=f"{first.title}, {offer.title.partition(': ')[2]}",
                summary=f"{first.summary} {offer.summary}",
            )
    return list(unique.values())


def _rank(rules: InForce, offer: Offer) -> tuple[bool, bool, bool, bool, bool, bool, int]:
    rule, clause = rules.rule(offer.ref), rules.clause(offer.ref)
    return (
        bool(offer.obstacle),
        not offer.pressing,
        not offer.timely,
        not clause.changes_something,
        offer.kind == "reminder",
        # Everyone knows the core stratagems; an army's own are the ones that get forgotten.
        not rule.faction,
        offer.cost.get(CP, 0),
    )
