"""The buttons that use a rule, wherever it is on offer."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from app.battle.recorder import BattleRecorder
from app.widgets.chip_bar import Chip
from engine.battle.now.offers import Offer
from engine.battle.now.suggestions import bargains, is_settled, suggested_use
from engine.battle.update import priced
from engine.battle.uses.objections import option_objection
from engine.battle.uses.prices import price
from engine.battle.uses.use_rule import use_of
from models.battle import actions as do

_WORDS_IF_DUE = "Apply", "It happened. If it takes a roll, roll first: this is for a success"
_MOST_OPTIONS_IN_A_LINE = 6


def use_chip(
    recorder: BattleRecorder, offer: Offer, selected: Sequence[str], option: str = ""
) -> Chip:
    """It pays and applies the rule, with `option` if one is given, or else asks for the rest."""
    rules = recorder.rules
    if offer.kind == "reminder":
        return recorder.chip("Done", do.SkipRule(offer.ref))
    action = _with(suggested_use(rules, offer, selected), option)
    cost = price(rules, use_of(rules.battle, action))
    verb, tip = _WORDS_IF_DUE if offer.kind == "due" else ("Use", "Use it now")
    text = priced(cost) or ("Choose" if rules.options(offer.ref) and not option else verb)
    if is_settled(rules, offer, action):
        return recorder.chip(text, action, tip=tip)
    return Chip(f"{text}…", partial(recorder.requests.offer.emit, offer))


def bargain_chips(
    recorder: BattleRecorder, offer: Offer, selected: Sequence[str], option: str = ""
) -> Iterator[Chip]:
    """The same use at a discount, where nothing is left to ask."""
    rules = recorder.rules
    action = _with(suggested_use(rules, offer, selected), option)
    if rules.rule(offer.ref).kind == "stratagem" and is_settled(rules, offer, action):
        for title, cost, both in bargains(rules, action):
            yield recorder.chip(f"{priced(cost) or 'Free'} with {title}", both)


def option_chips(recorder: BattleRecorder, offer: Offer, selected: Sequence[str]) -> list[Chip]:
    """One for each option of a choice that is due, if picking it is all there is to do."""
    rules = recorder.rules
    options, action = rules.options(offer.ref), suggested_use(rules, offer, selected)
    if offer.kind != "due":
        return []
    still_open = [each for each in options if not option_objection(rules, offer.ref, each.name)]
    if len(still_open) > _MOST_OPTIONS_IN_A_LINE:
        return []
    if not all(is_settled(rules, offer, _with(action, each.name)) for each in still_open):
        return []
    return [
        recorder.chip(
            o.name + f" ({priced(o.cost)})" * bool(o.cost), _with(action, o.name), tip=o.summary
        )
        for o in still_open
    ]


def _with(action: do.UseRule, option: str) -> do.UseRule:
    return replace(action, options=(option,)) if option else action
