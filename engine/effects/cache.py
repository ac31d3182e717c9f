"""Caching a function's answers for as long as what it read of a battle stays the same."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from engine.effects.in_force import InForce

_P = ParamSpec("_P")
_T = TypeVar("_T")


def cached_per_battle(
    work: Callable[Concatenate[InForce, _P], _T],
) -> Callable[Concatenate[InForce, _P], _T]:
    """Like `functools.cache`, kept on the first argument. Callers must not alter an answer."""

    @wraps(work)
    def once(rules: InForce, /, *args: _P.args, **named: _P.kwargs) -> _T:
        key = work, args, *named.items()
        if (answer := rules.answers.get(key)) is None:
            answer = rules.answers[key] = work(rules, *args, **named)
        return cast(_T, answer)

    return once


def cached_per_unit(
    work: Callable[Concatenate[InForce, str, _P], _T],
) -> Callable[Concatenate[InForce, str, _P], _T]:
    """For work that reads nothing but one unit, its places, its tags and the effects on it.

    Its answers serve every battle in which those are the same.
    """

    @wraps(work)
    def once(rules: InForce, unit_id: str, /, *args: _P.args, **named: _P.kwargs) -> _T:
        answers, key = rules.unit_answers(unit_id), (work, args, *named.items())
        if (answer := answers.get(key)) is None:
            answer = answers[key] = work(rules, unit_id, *args, **named)
        return cast(_T, answer)

    return once
