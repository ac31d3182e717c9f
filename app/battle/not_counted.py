"""The ways out for a rule that the odds do not count: teach it, mend it, or take it up."""

from collections.abc import Iterator
from functools import partial

from app.battle.recorder import BattleRecorder
from app.services.battles.newer_rules import adoption
from app.widgets.chip_bar import Chip
from models.battle.battle import ClauseRef


def remedies(recorder: BattleRecorder, ref: ClauseRef, prefix: str = "") -> Iterator[Chip]:
    """None for a rule that is counted. `prefix` goes before the words on each."""
    rule, requests = recorder.rules.rule(ref), recorder.requests
    if not rule.missing:
        return
    if adopt := adoption(recorder.library, rule):
        tip = "The library has learnt what it does since this battle began"
        yield recorder.chip(f"{prefix}Count it now", adopt, tip=tip)
        return
    if recorder.battle.army(ref.side):
        tip = f"Say what it does, and it is counted from now on. {rule.summary}".strip()
        yield Chip(f"{prefix}Teach…", partial(requests.teaching.emit, ref), tip=tip)
    if rule.reworded:
        tip = f"An import reworded it on {rule.reworded}. This opens its card in Rules"
        yield Chip(
            f"{prefix}Mend or reinstate…", partial(requests.reference.emit, rule.key), tip=tip
        )
