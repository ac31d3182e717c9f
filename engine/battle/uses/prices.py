"""What a use costs, after the discounts of the units that it targets."""

from collections import Counter

from engine.effects.in_force import InForce
from models.battle.battle import Battle, ClauseRef, Use
from models.names import fold
from models.phrases import noun
from models.rules.effect import Discount
from models.rules.states import CP


def is_stratagem(rules: InForce, ref: ClauseRef) -> bool:
    return rules.rule(ref).kind == "stratagem" and ref.clause == 0


def price(rules: InForce, use: Use, cp: int | None = None) -> dict[str, int]:
    """What it costs, by counter. `cp` is the CP actually paid, where the player says so."""
    if use.at_end:
        return {}
    cost = Counter(rules.clause(use.ref).cost)
    if is_stratagem(rules, use.ref):
        cost = Counter({CP: rules.rule(use.ref).cp or 0}) + cost
    for option in rules.chosen(use):
        cost.update(option.cost)
    cost[CP] -= sum(discount.cp for discount in _discounts(rules, use))
    if cp is not None:
        cost[CP] = cp
    return dict(+cost)


def _discounts(rules: InForce, use: Use) -> list[Discount]:
    if not is_stratagem(rules, use.ref):
        return []
    name = rules.rule(use.ref).name
    found = {
        grant.identity: discount
        for unit_id in targeted(rules, use)
        for grant in rules.grants(unit_id)
        if (discount := grant.effect.discount) and is_discount_on(discount, name)
    }
    return list(found.values())


def is_discount_on(discount: Discount, stratagem: str) -> bool:
    return not discount.stratagems or fold(stratagem) in map(fold, discount.stratagems)


def may_repeat(rules: InForce, use: Use) -> bool:
    """Whether a discount allows the use although the stratagem is used up for the phase."""
    return any(discount.again for discount in _discounts(rules, use))


def is_extra(rules: InForce, use: Use) -> bool:
    """Whether a discount keeps the use from counting toward the stratagem's limit."""
    return any(discount.again and not discount.spends for discount in _discounts(rules, use))


def shortfalls(rules: InForce, side: int, cost: dict[str, int]) -> list[str]:
    """A sentence for each counter of which the side has less than the cost."""
    player = rules.battle.sides[side]
    return [
        f"It costs {amount} {noun(name, amount)}, with {player.counters.get(name, 0)} in hand"
        for name, amount in cost.items()
        if player.counters.get(name, 0) < amount
    ]


def cp_cap_objection(battle: Battle, side: int) -> str:
    """Why the side may gain no more CP this round; "" if it may."""
    player = battle.sides[side]
    capped = player.extra_cp_round == battle.round
    return f"{player.name} already gained an extra CP this round" if capped else ""


def targeted(rules: InForce, use: Use) -> tuple[str, ...]:
    """The friendly units that count as its targets: all but a partner that is only selected."""
    partner = rules.clause(use.ref).partner
    return use.targets[:1] if partner and not partner.targeted else use.targets
