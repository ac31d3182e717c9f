"""The chips under an army's counters: its own rules, and the mission cards that it holds."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from app.battle.offer_chips import use_chip
from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.widgets.chip_bar import Chip
from app.widgets.popup import pop_up
from engine.battle.now.army_rules import ArmyRule, army_rules, choices_in_force, uses_now
from engine.effects.switches import army_switches
from engine.score.missions import lines_of
from engine.score.naming import cards_in_play, choices_for, named_for
from models.battle import actions as do


def rule_chips(
    recorder: BattleRecorder, selection: Selection, side: int, parent: QWidget
) -> Iterator[Chip]:
    """What is in force is lit. An army rule's chip uses it, in a click where it can."""
    rules = recorder.rules
    in_force = choices_in_force(rules, side)
    for rule in army_rules(rules, side):
        if not any(use.ref.rule == rule.ref.rule for use in in_force):
            press = partial(_use, recorder, selection, rule, parent)
            yield Chip(rule.name, press, tip=rules.rule(rule.ref).summary)
    for use in in_force:
        clause, ask = rules.clause(use.ref), partial(recorder.requests.rule.emit, use.ref)
        name = (clause.choose and clause.choose.label) or rules.title(use.ref)
        # A chip each, so that the line can wrap between them.
        for place, option in enumerate(chosen := rules.chosen(use)):
            text = f"+ {option.name}" if place else f"{name}: {option.name}"
            yield Chip(text, ask, True, option.summary)
        if not chosen:
            yield Chip(name, ask, True, clause.summary)
    so = rules.battle.sides[side].states
    switches = {switch.name: switch for switch in army_switches(rules, side)}
    # What a choice above has set would say the same thing twice.
    parts = (part for use in in_force for part in rules.battle.parts_used(use))
    said = {state for part in parts for outcome in part.outcomes for state in outcome.set_army}
    for state in dict.fromkeys((*switches, *(each for each in so if each not in said))):
        flip, switch = do.SetArmyState(side, state, state not in so), switches.get(state)
        text, tip = (switch.title, switch.hint) if switch else (state.capitalize(), "")
        yield recorder.chip(text, flip, state in so, tip)


def _use(recorder: BattleRecorder, selection: Selection, rule: ArmyRule, parent: QWidget) -> None:
    battle, offers = recorder.battle, uses_now(recorder.rules, rule)
    chips = []
    for offer in offers:
        chip = use_chip(recorder, offer, selection.units)
        whose = f", by {battle.units[offer.ref.unit].name}" if offer.ref.unit else ""
        chips.append(chip._replace(text=f"{offer.title}{whose}: {chip.text}"))
    # With no unit selected, a stray click on its name must not spend a rule.
    if len(chips) == 1 and (selection.units or chips[0].text.endswith("…")):
        chips[0].on_click()
    elif chips:
        pop_up(parent, chips)
    else:
        recorder.requests.rule.emit(rule.ref)


def card_chips(recorder: BattleRecorder, side: int) -> Iterator[Chip]:
    battle = recorder.battle
    score, ask = battle.sides[side].score, partial(recorder.requests.score.emit, side)
    for card in cards_in_play(battle, side):
        if card is not score.primary:
            words = choices_for(battle, side, card)
            named = [
                words.get(each, "gone") for each in named_for(battle, side, card, battle.moment)
            ]
            lines = (f"{line.text}: {line.vp} VP" for line in lines_of(score, card).values())
            text = card.name + (f": {named[0]}" if len(named) == 1 else "")
            yield Chip(text, ask, tip="\n".join(filter(None, (*lines, card.note))))
