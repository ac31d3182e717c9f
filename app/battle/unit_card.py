"""A unit as it stands: first what this phase needs, then its numbers, abilities and models."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from app.battle.charge_odds import ChargeOdds, roll_changes
from app.battle.model_chips import model_chips, repair_chips
from app.battle.not_counted import remedies
from app.battle.recorder import BattleRecorder
from app.battle.unit_chips import (
    phase_switches,
    place_chips,
    quick_switch_chips,
    shock_chips,
    switch_chip,
    use_chips,
)
from app.battle.unit_tables import unit_tables
from app.services.odds.wording import percent
from app.widgets.basics import column, label, say, scrolling
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from engine.battle.units.battle_shock import next_test, odds_of_passing
from engine.battle.units.splits import halves
from engine.battle.uses import timing
from engine.effects.in_force import InForce
from engine.effects.stats import charge_roll, detection_range, fixed_advance, model_stats
from engine.effects.switches import rule_switches
from models.battle import actions as do
from models.battle.unit import Unit
from models.rules import states


class UnitCard(QWidget):
    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__()
        self._recorder = recorder
        self._about: object = None
        self.lead, self._notes = label(role="title", wrap=True), label(role="small", wrap=True)
        self.charge, self._later_charge = ChargeOdds(), ChargeOdds()
        self._now, self._abilities, self._states = ChipBar(), ChipBar(), ChipBar()
        self._models, self._tools = ChipBar(), ChipBar(role="link")
        self.tables = label(wrap=True)
        self.tables.setTextFormat(Qt.TextFormat.RichText)
        self._test_odds = label(role="small", wrap=True)
        lines = column(
            *(self.lead, self.charge, self._notes, self._now, self.tables),
            *(label("ABILITIES", "caption"), self._abilities),
            *(label("WHERE IT IS AND WHAT IT HAS DONE", "caption"), self._states),
            *(self._test_odds, self._later_charge),
            *(label("MODELS: click one to set its wounds", "caption"), self._models),
            *(self._tools, None),
            spacing=4,
        )
        self.area = scrolling(lines)
        self.setLayout(column(self.area))

    def show_unit(self, unit_id: str, credit: do.Credit | None) -> None:
        recorder, rules = self._recorder, self._recorder.rules
        battle, unit = rules.battle, rules.battle.units[unit_id]
        if (unit_id, battle.moment) != self._about:
            self._about = unit_id, battle.moment
            self.area.verticalScrollBar().setValue(0)
        phase = battle.phase if unit.side == battle.active and not battle.deploying else ""
        test = odds_of_passing(rules, next_test(rules, unit.id))
        chance = f": {percent(test.chance)} to pass" * (not battle.odds_off)
        testing = "test due" in rules.tags(unit.id)
        shock = f"Battle-shock {test}{chance}"
        say(self.lead, shock if testing else _lead(rules, unit, phase))
        say(self._test_odds, "" if testing else shock)
        say(self._notes, " ".join(filter(None, _notes(rules, unit))))
        charges = self.charge, self._later_charge
        shown, hidden = charges if phase == "charge" else charges[::-1]
        shown.show_charge(rules, unit.id)
        hidden.hide()
        self._show_chips(unit, testing, moving=phase == "movement" or battle.deploying)
        self.tables.setText(unit_tables(rules, unit, battle.phase in ("charge", "fight")))
        self._abilities.show_chips(self._ability_chips(unit))
        models = model_chips(recorder, unit, credit, self)
        self._models.show_chips((*models, *repair_chips(recorder, unit)))
        self._tools.show_chips(self._tool_chips(unit))

    def _show_chips(self, unit: Unit, testing: bool, moving: bool) -> None:
        """Those of this phase go on top, and the rest below the numbers."""
        recorder, rules = self._recorder, self._recorder.rules
        first = phase_switches(rules.battle, unit)
        others = [s for s in rule_switches(rules, unit.id) if not s.quick]
        others += [s for s in states.CORE_SWITCHES if s not in first]
        now = [switch_chip(recorder, unit, s) for s in first]
        now += [*quick_switch_chips(recorder, unit), *use_chips(recorder, unit)]
        later = [switch_chip(recorder, unit, s) for s in others]
        tests, places = list(shock_chips(recorder, unit)), list(place_chips(recorder, unit, self))
        now = tests + now if testing else now
        self._now.show_chips(now + places if moving else now)
        later = later if moving else places + later
        self._states.show_chips(later if testing else later + tests)

    def _tool_chips(self, unit: Unit) -> Iterator[Chip]:
        requests = self._recorder.requests
        sheets = [Chip(p.name, partial(requests.reference.emit, p.datasheet)) for p in unit.parts]
        yield Chip("Datasheet", partial(pop_up, self, sheets) if sheets[1:] else sheets[0].on_click)
        yield Chip(
            "Rename…", partial(requests.renaming.emit, unit.id), tip="Or move it in the list"
        )
        if halves(self._recorder.battle, unit.id):
            yield Chip("Choose the halves…", partial(requests.halves.emit, unit.id))
        yield Chip("Add an effect…", partial(requests.effect.emit, unit.id))
        yield Chip("Correct a number…", partial(requests.correction.emit, unit.id))

    def _ability_chips(self, unit: Unit) -> Iterator[Chip]:
        recorder, rules = self._recorder, self._recorder.rules
        seen = set()
        for ref, clause in rules.clauses:
            usable = bool(clause.timings) and not clause.stands and clause.prompt != "automatic"
            if ref.unit == unit.id and (usable or not ref.clause) and rules.title(ref) not in seen:
                seen.add(title := rules.title(ref))
                rule, period = rules.rule(ref), timing.used_up(rules, ref)
                note = f" (used this {period})" if period else " (not counted)" * rule.missing
                ask = partial(recorder.requests.rule.emit, ref)
                yield Chip(title + note, ask, tip=clause.summary or rule.summary)
                yield from remedies(recorder, ref)
        for kept in rules.battle.lasting:
            if kept.use.involves(unit.id):
                yield recorder.chip(f"End {rules.title(kept.use.ref)}", do.EndLasting(kept), True)


def _lead(rules: InForce, unit: Unit, phase: str) -> str:
    if enemies := rules.engaged_with(unit.id) if rules.battle.phase == "fight" else ():
        return f"Fighting {', '.join(rules.battle.units[each].name for each in enemies)}"
    if phase != "movement":
        return ""
    moves = {model_stats(rules, unit, model)["M"].now for model in set(unit.living)}
    inches = " or ".join(f'{move}"' for move in sorted(filter(None, moves)))
    return f"Move {inches}" if inches else ""


def _notes(rules: InForce, unit: Unit) -> Iterator[str]:
    for what, stat in (
        ("Advances without a roll", fixed_advance(rules, unit.id)),
        ("While hidden, seen within", detection_range(rules, unit.id)),
    ):
        if stat.sources:
            yield f'{what}: {stat.now}" ({", ".join(stat.sources)}).'
    yield roll_changes("Advance", charge_roll(rules, unit.id, "advance"))
    if states.CANNOT_CHARGE in rules.tags(unit.id):
        yield "It cannot charge this turn."
