"""A short form that puts an effect on a unit, and can keep it with a rule for next time."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from app.battle.pages.page import Page
from app.battle.recorder import BattleRecorder
from app.services.battles.newer_rules import wording_of
from app.widgets.basics import button, label, row, say
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.choice_box import ChoiceBox
from db.player import Shelf
from engine.battle.uses.own_effects import as_taught, teachable
from models.base import InputError
from models.battle.actions import AddEffect
from models.battle.battle import ClauseRef
from models.rules.condition import Condition
from models.rules.stock_effects import STOCK_EFFECTS
from models.rules.taught import TaughtRule

_ATTACKS = (("in any attack", None), ("in melee", "melee"), ("in shooting", "ranged"))
_ENEMIES = ("Infantry", "Monster/Vehicle", "Character", "Fly")
_DURATIONS = (
    ("this phase", "end of phase"),
    ("this turn", "end of turn"),
    ("this round", "end of round"),
    ("until your next Command phase", "next command phase"),
    ("always", None),
)


class EffectPage(Page):
    def __init__(
        self,
        recorder: BattleRecorder,
        unit_id: str,
        taught_rules: Shelf[TaughtRule],
        rule: ClauseRef | None = None,
    ) -> None:
        """With a `rule`, the form starts on teaching that one."""
        rules = recorder.rules
        super().__init__(recorder, f"Add an effect: {rules.battle.units[unit_id].name}")
        self._unit, self._taught_rules = unit_id, taught_rules
        self._refs = teachable(rules, unit_id)
        self._lasts_chosen = False
        self._chosen: dict[str, Any] = {}
        self._boxes: dict[str, ChoiceBox[Any]] = {}
        form = QFormLayout()
        for name, choices in {
            "Effect": [(effect.note, effect) for effect in STOCK_EFFECTS],
            "When": _ATTACKS,
            "Against": [("any unit", ()), *((keyword, keyword) for keyword in _ENEMIES)],
            "Lasts": _DURATIONS,
            "From the rule": [("none", None), *((rules.title(ref), ref) for ref in self._refs)],
        }.items():
            self._chosen[name] = choices[0][1]
            self._boxes[name] = ChoiceBox(name, partial(self._choose, name), 24)
            form.addRow(name, self._boxes[name].offer(choices, self._chosen[name]))
        self._keep = QCheckBox("Keep it with that rule for later battles")
        self._keep.setChecked(True)
        self._kept = ChipBar()
        hint = "Nothing is paid. A rule that has an effect is counted in the odds from then on."
        add = row(button("Add", self.confirm, role="primary"), None)
        self._wording = label(role="muted", wrap=True)
        self.fill(self._wording, form, self._keep, label(hint, "small", wrap=True), add, self._kept)
        if taught := next((ref for ref in self._refs if rule and ref.rule == rule.rule), None):
            self._boxes["From the rule"].show_value(taught)
            self._choose("From the rule", taught)

    def first_field(self) -> QWidget:
        return self._boxes["Effect"]

    def refresh(self) -> None:
        effect = self._chosen["Effect"]
        for name in ("When", "Against"):
            self._boxes[name].setEnabled(bool(effect.attacking or effect.defending))
        source = self._chosen["From the rule"]
        self._keep.setEnabled(source is not None)
        named = source and self.recorder.rules.rule(source)
        say(self._wording, wording_of(self.recorder.library, named) if named else "")
        kept = self._taught_rules.all()
        self._kept.show_chips(
            Chip(
                f"Stop keeping {self.recorder.rules.title(ref)}",
                partial(self._save, ref.rule, None),
            )
            for ref in self._refs
            if ref.rule in kept
        )

    def confirm(self) -> None:
        chosen = self._chosen
        effect, ref = chosen["Effect"], chosen["From the rule"]
        if effect.attacking or effect.defending:
            when = self._boxes["When"].currentText() * bool(chosen["When"])
            against = f"against {chosen['Against']}" * bool(chosen["Against"])
            effect = replace(
                effect,
                condition=Condition(attack=chosen["When"], enemy=chosen["Against"]),
                note=" ".join(filter(None, (effect.note, when, against))),
            )
        if self.recorder.act(AddEffect(self._unit, effect, chosen["Lasts"], ref)):
            if ref and self._keep.isChecked():
                self._save(ref.rule, as_taught(self.recorder.rules.rule(ref)))
            self.closed.emit()

    def _choose(self, name: str, value: object) -> None:
        self._chosen[name] = value
        self._lasts_chosen |= name == "Lasts"
        if name == "From the rule" and not self._lasts_chosen:
            # An ability is there all battle, where a stratagem or a passing effect is not.
            ref = self._chosen[name]
            stands = ref and self.recorder.rules.rule(ref).kind != "stratagem"
            self._chosen["Lasts"] = None if stands else _DURATIONS[0][1]
            self._boxes["Lasts"].show_value(self._chosen["Lasts"])
        self.refresh()

    def _save(self, key: str, taught_rule: TaughtRule | None) -> None:
        try:
            self._taught_rules.change({key: taught_rule})
        except InputError as error:
            self.recorder.refused.emit(str(error))
        self.refresh()
