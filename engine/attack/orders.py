"""Choosing an order, of pools or of models, and offering it to the player as one decision."""

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations

from models.attack.odds import Decision, Decisions

Order = tuple[str, ...]

# Scores closer than this differ only by rounding, and the earlier candidate stands.
TIE = 1e-9
_THEN = " › "


def distinct(names: Iterable[str]) -> list[str]:
    """The names, numbered where they repeat, and fit to stand in an order."""
    seen: dict[str, int] = {}
    result: list[str] = []
    for name in names:
        name = label = name.replace("›", ">")
        while label in result:
            seen[name] = seen.get(name, 1) + 1
            label = f"{name} ({seen[name]})"
        result.append(label)
    return result


def _nearby(order: Order) -> list[Order]:
    """Every order of up to three things; of more, those that move one thing to either end."""
    if len(order) <= 3:
        return list(permutations(order))
    moved = [order]
    for name in order:
        rest = [other for other in order if other != name]
        moved += [(name, *rest), (*rest, name)]
    return list(dict.fromkeys(moved))


def best_order(start: Order, score: Callable[[Order], float], stop: Callable[[], bool]) -> Order:
    """Move to the best nearby order until none is better."""
    if stop():
        return start
    best, scores = start, {start: score(start)}
    while True:
        here = best
        for order in _nearby(here):
            if order not in scores and not stop():
                scores[order] = score(order)
                if scores[order] > scores[best] + TIE:
                    best = order
        if best == here:
            return best


def fixed_order(fixed: Decisions, decision: str, names: Sequence[str]) -> Order | None:
    if not (wish := fixed.get(decision)):
        return None
    order = tuple(wish.split(_THEN))
    return order if sorted(order) == sorted(names) else None


def order_decision(decision: str, label: str, order: Order, fixed: Decisions) -> Decision:
    return Decision(
        id=decision,
        label=label,
        options=tuple(sorted(map(_THEN.join, _nearby(order)))),
        chosen=_THEN.join(order),
        fixed=fixed_order(fixed, decision, order) is not None,
    )
