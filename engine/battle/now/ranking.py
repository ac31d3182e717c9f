"""Which lines of the agenda to show first: those that a player would most regret forgetting."""

from collections.abc import Mapping, Sequence
from enum import IntEnum

from engine.battle.now.agenda import Arrivals, Item, Scores
from engine.battle.now.discounts import only_discounts
from engine.battle.now.offers import Offer
from engine.battle.now.suggestions import Worth
from engine.battle.units.activity import has_acted
from engine.effects.in_force import InForce
from models.battle.unit import Unit
from models.rules.rule import Clause
from models.rules.states import CP


class _Regret(IntEnum):
    """The greatest first."""

    # It is lost, or breaks a rule, if it is not done now.
    DUE = 0
    # It is the selected unit's own.
    SELECTED = 1
    # Nothing else on the table calls it to mind.
    ARMY_RULE = 2
    FREE_ABILITY = 3
    OWN_STRATAGEM = 4
    REMINDER = 5
    LATER = 6
    CORE_STRATAGEM = 7
    # It comes up by itself with the unit or the attack that it is for.
    WITH_AN_ATTACK = 8
    # It is there in every phase, or its moment has gone.
    ANY_TIME = 9


def ranked(
    rules: InForce, items: Sequence[Item], selected: Sequence[str], worths: Mapping[int, Worth]
) -> list[int]:
    """Indexes of those `items` that deserve a line, best first. A rule has one line at most.

    Beside an attack, the best spend and the best reply follow whatever the attack set off.
    """
    regrets = [_regret(rules, item, selected) for item in items]
    order = sorted(range(len(items)), key=regrets.__getitem__)
    if len(selected) == 2:
        order = _beside_an_attack(rules, items, order, selected, worths)
    lines: dict[object, int] = {}
    for index in order:
        item = items[index]
        if index in worths or regrets[index] < _Regret.ANY_TIME:
            lines.setdefault(index if item.standing == "due" else (item.side, item.title), index)
    return list(lines.values())


def _beside_an_attack(
    rules: InForce,
    items: Sequence[Item],
    order: list[int],
    selected: Sequence[str],
    worths: Mapping[int, Worth],
) -> list[int]:
    unmeasured = rules.distance(*selected) is None and not rules.engaged_together(*selected)

    def by_worth(index: int) -> tuple[bool, float, float]:
        """Best first. One that needs its enemy close by is last until a distance is known."""
        offer, worth = items[index].subject, worths[index]
        close_by = isinstance(offer, Offer) and any(
            p.within for p in rules.clause(offer.ref).enemies
        )
        # Nobody forgets Command Re-roll, so it has to do much better than an army's own rule.
        weight = 0.5 if isinstance(offer, Offer) and not rules.rule(offer.ref).faction else 1
        kill, wounds = weight * abs(worth.destroyed), weight * abs(worth.mean_damage)
        return close_by and unmeasured, -round(kill, 3), -wounds

    def urgent(item: Item) -> bool:
        if isinstance(offer := item.subject, Offer):
            return offer.pressing and (bool(offer.waiting) or offer.ref.unit in ("", *selected))
        return item.standing in ("due", "fight") and not isinstance(offer, Scores | Unit)

    weighed = sorted((index for index in worths if not urgent(items[index])), key=by_worth)
    best = {items[index].side: index for index in reversed(weighed)}
    due = [index for index in order if urgent(items[index]) and items[index].standing == "due"]
    fights = [index for index in order if items[index].standing == "fight"]
    # Until the attack has been made, the two best keep their lines however much is due.
    ahead = due if has_acted(rules, selected[0]) else due[:1]
    leading = [*ahead, *fights, *(index for index in weighed if index in best.values()), *due]
    return list(dict.fromkeys((*leading, *weighed, *order)))


def _regret(rules: InForce, item: Item, selected: Sequence[str]) -> _Regret:
    offer = item.subject
    if not isinstance(offer, Offer):
        can_wait = item.standing == "later" or (selected and isinstance(offer, Scores | Arrivals))
        return _Regret.LATER if can_wait else _Regret.DUE
    rule, clause, battle = rules.rule(offer.ref), rules.clause(offer.ref), rules.battle
    if offer.pressing:
        return _Regret.DUE
    if only_discounts(clause):
        return _Regret.ANY_TIME
    lent = offer.shown_by != offer.ref.rule
    owner = offer.targets[0] if lent else offer.ref.unit
    if owner in selected and (offer.timely or offer.waiting):
        return _Regret.SELECTED
    if offer.waiting:
        return _Regret.FREE_ABILITY
    if not offer.timely:
        return _Regret.WITH_AN_ATTACK if owner in selected else _Regret.ANY_TIME
    units = (owner, *offer.targets, *offer.enemies)
    for_others = selected and any(units) and set(selected).isdisjoint(units)
    has_gone = owner and has_acted(rules, owner) and battle.phase != "movement"
    in_attacks = battle.phase in ("shooting", "fight") and (lent or _changes_attacks(clause))
    if for_others or (in_attacks and (has_gone or (owner and not selected))):
        return _Regret.WITH_AN_ATTACK
    if not rule.faction:
        return _Regret.CORE_STRATAGEM
    if offer.kind == "reminder":
        return _Regret.REMINDER
    if rule.kind == "stratagem" or offer.cost.get(CP) or lent:
        return _Regret.OWN_STRATAGEM
    return _Regret.FREE_ABILITY if owner else _Regret.ARMY_RULE


def _changes_attacks(clause: Clause) -> bool:
    """It changes the attacks of its own unit, or those on it, and nothing else."""
    effects = [effect for part in clause.parts for effect in part.effects]
    own = all(effect.to in ("unit", "bearer") for effect in effects)
    return own and any(effect.attacking or effect.defending for effect in effects)
