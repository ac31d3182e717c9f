"""A unit as it stands: what it has done, its numbers now, its models and its abilities."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from app.battle.recorder import BattleRecorder
from app.battle.unit_chips import switch_chip, use_chips
from app.battle.unit_tables import unit_tables
from app.services.odds.wording import percent
from app.widgets.basics import button, column, label, scrolling
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.flow_layout import flow
from app.widgets.popup import pop_up
from engine.battle.units.arrivals import may_lead
from engine.battle.units.battle_shock import next_test, odds_of_passing
from engine.battle.uses import timing
from engine.effects.stats import charge_roll, detection_range, fixed_advance
from engine.effects.switches import rule_switches
from models.battle import actions as do
from models.battle.unit import Unit
from models.names import fold
from models.rules import states

_CHARGE_ROLLS = (5, 6, 7, 8, 9, 10)


class UnitCard(QWidget):
    rule_asked = Signal(object)
    correction_asked = Signal(str)
    effect_asked = Signal(str)
    datasheet_asked = Signal(str)

    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__()
        self._recorder = recorder
        self._unit = ""
        self._credit: do.Credit | None = None
        self._states, self._place, self._test = ChipBar(), ChipBar(), ChipBar(wrap=False)
        self._models, self._repairs, self._abilities = ChipBar(), ChipBar(), ChipBar()
        self.tables = label(wrap=True)
        self.tables.setTextFormat(Qt.TextFormat.RichText)
        self._test_odds, self._charge_odds = label(role="small"), label(role="small", wrap=True)
        correct = button("Correct a number…", self._ask_correction, role="link")
        effect = button("Add an effect…", self._ask_effect, role="link")
        sheet = button("Datasheet", self._ask_datasheet, role="link")
        lines = column(
            *(self._states, self._place, self.tables, flow(effect, correct, sheet)),
            flow(self._test, self._test_odds),
            self._charge_odds,
            label("MODELS: click one to set its wounds", "caption"),
            *(self._models, self._repairs, label("ABILITIES", "caption"), self._abilities),
            None,
            spacing=4,
        )
        self.setLayout(column(scrolling(lines)))

    def show_unit(self, unit_id: str, credit: do.Credit | None) -> None:
        recorder, rules = self._recorder, self._recorder.rules
        self._unit, self._credit = unit_id, credit
        unit = rules.battle.units[unit_id]
        switches = (*rule_switches(rules, unit_id), *states.CORE_SWITCHES)
        self._states.show_chips(
            (*use_chips(recorder, unit), *(switch_chip(recorder, unit, each) for each in switches))
        )
        self._place.show_chips(self._place_chips(unit))
        self.tables.setText(unit_tables(rules, unit))
        self._test.show_chips(
            self._recorder.chip(
                f"{verb} battle-shock", do.BattleShockResult(unit_id, verb == "Pass")
            )
            for verb in ("Pass", "Fail")
        )
        self._show_chances(unit)
        self._models.show_chips(self._model_chips(unit))
        self._repairs.show_chips(self._repair_chips(unit))
        self._abilities.show_chips(self._ability_chips(unit))

    def _ask_effect(self) -> None:
        self.effect_asked.emit(self._unit)

    def _ask_correction(self) -> None:
        self.correction_asked.emit(self._unit)

    def _ask_datasheet(self) -> None:
        parts = self._recorder.battle.units[self._unit].parts
        sheets = [Chip(p.name, partial(self.datasheet_asked.emit, p.datasheet)) for p in parts]
        if len(sheets) > 1:
            pop_up(self, sheets)
        else:
            sheets[0].on_click()

    def _show_chances(self, unit: Unit) -> None:
        rules = self._recorder.rules
        hidden = rules.battle.odds_off
        test = odds_of_passing(rules, next_test(rules, unit.id))
        self._test_odds.setText(f"{test}" + f": {percent(test.chance)} to pass" * (not hidden))
        said = []
        for what, stat in (
            ("Advances without a roll", fixed_advance(rules, unit.id)),
            ("While hidden, seen within", detection_range(rules, unit.id)),
        ):
            if stat.sources:
                said.append(f'{what}: {stat.now}" ({", ".join(stat.sources)}).')
        for roll in ("advance", "charge"):
            modifier, reroll, sources, die = charge_roll(rules, unit.id, roll)
            changes = (
                f"{modifier:+}" * bool(modifier),
                "re-roll" * reroll,
                f"one die is a {die}" * bool(die),
            )
            if sources:
                what = ", ".join(filter(None, changes)) or "no change"
                said.append(f"{roll.capitalize()} rolls: {what} ({', '.join(sources)}).")
        if not hidden:
            chance = charge_roll(rules, unit.id).chance
            said.append("Charge " + "  ".join(f'{n}": {percent(chance(n))}' for n in _CHARGE_ROLLS))
        self._charge_odds.setText("\n".join(said))

    def _place_chips(self, unit: Unit) -> Iterator[Chip]:
        battle = self._recorder.battle
        for place, text in (("battlefield", "On the battlefield"), ("reserves", "In reserves")):
            move = do.Relocate(unit.id, "reserves" if place == "reserves" else "battlefield")
            yield self._recorder.chip(text, move, unit.location == place)
        transports = {
            other.id: f"In {other.name}"
            for other in battle.army(unit.side)
            if other is not unit and not other.destroyed and battle.datasheet(other, 0).transport
        }
        for transport, text in (transports or {"": "Embarked"}).items():
            aboard = (unit.location, unit.transport) == ("embarked", transport)
            yield self._recorder.chip(text, do.Relocate(unit.id, "embarked", transport), aboard)
        for bodyguard in may_lead(battle, unit):
            yield self._recorder.chip(f"Lead {bodyguard.name}", do.Attach(unit.id, bodyguard.id))
        for objective in battle.objectives:
            there = unit.objective == objective.name
            placing = do.PlaceAtObjective(unit.id, "" if there else objective.name)
            yield self._recorder.chip(f"At {objective.name}", placing, there)

    def _model_chips(self, unit: Unit) -> Iterator[Chip]:
        """A model is named where it differs from the one before it."""
        last = None
        common = set.intersection(*(set(model.weapons) for model in unit.models))
        for index, model in enumerate(unit.models):
            most = self._recorder.battle.profile(unit, model).W
            kind = model.name, model.weapons, model.wargear
            special = [item for item in (*model.weapons, *model.wargear) if item not in common]
            again = last is not None and last[0] == model.name
            name = (special[0] if again and special else model.name) * (kind != last)
            last = kind
            settings = [
                self._recorder.chip(
                    f"{wounds} left" if wounds else "Destroyed",
                    do.SetWounds(unit.id, index, wounds, self._credit),
                    wounds == model.wounds,
                )
                for wounds in range(most, -1, -1)
            ]
            # A model with one wound has only one other state.
            click = (
                settings[model.wounds].on_click if most == 1 else partial(pop_up, self, settings)
            )
            tip = f"{model.name}: {', '.join((*model.weapons, *model.wargear))}"
            yield Chip(f"{name} {model.wounds}/{most}".strip(), click, model.wounds > 0, tip)

    def _repair_chips(self, unit: Unit) -> Iterator[Chip]:
        rules = self._recorder.rules
        if "wounded" in rules.tags(unit.id):
            yield self._recorder.chip("Heal a wound", do.Heal(unit.id, 1))
        if any(not m.wounds and not rules.battle.is_character(unit, m) for m in unit.models):
            yield self._recorder.chip("Return a model", do.ReturnModels(unit.id, 1))
        carried = Counter(
            weapon.name
            for model in unit.living
            for weapon in rules.battle.datasheet(unit, model.part).weapons
            if "one shot" in map(fold, weapon.profiles[0].abilities)
            for _ in range(model.weapons.count(weapon.name))
        )
        spent = Counter(name for model in unit.living for name in model.spent)
        for name, count in carried.items():
            for fired in (index < spent[name] for index in range(count)):
                text = f"{name}: {'fired' if fired else 'one shot left'}"
                yield self._recorder.chip(text, do.SpendWeapon(unit.id, name, not fired), fired)

    def _ability_chips(self, unit: Unit) -> Iterator[Chip]:
        rules = self._recorder.rules
        seen = set()
        for ref, clause in rules.clauses:
            rule = rules.rule(ref)
            usable = bool(clause.timings) and not clause.stands and clause.prompt != "automatic"
            if ref.unit == unit.id and (usable or not ref.clause) and rules.title(ref) not in seen:
                seen.add(rules.title(ref))
                period = timing.used_up(rules, ref)
                note = f" (used this {period})" if period else " (not counted)" * rule.missing
                ask = partial(self.rule_asked.emit, ref)
                yield Chip(rules.title(ref) + note, ask, tip=clause.summary or rule.summary)
        for kept in rules.battle.lasting:
            if kept.use.involves(unit.id):
                yield self._recorder.chip(
                    f"End {rules.title(kept.use.ref)}", do.EndLasting(kept), True
                )
