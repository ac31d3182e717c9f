"""The selected unit: how it stands, what it has done, and its size."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from app.battle.recorder import BattleRecorder
from app.board.canvas import TURN, Canvas
from app.board.selection import Selection
from app.board.tokens import marks_on
from app.widgets.basics import column, label, row
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.message_line import MessageLine
from app.widgets.popup import pop_up
from engine.board.bases import MM
from engine.board.battle.facts import stat_by_model
from engine.board.battle.handling import regroup
from engine.board.battle.objections import objections
from engine.board.battle.setting_up import arrival
from engine.board.battle.standing import board_of, has_shot, size_of
from engine.effects.in_force import InForce
from models.battle import actions as do
from models.battle.battle import Battle
from models.battle.unit import Model, Unit
from models.board.actions import Move, SetShot, SetSize
from models.board.board import LEAST_BASE, MOST_BASE, BaseSize
from models.phrases import counted
from models.rules import states

_HOW = (
    "Click a unit, and then an enemy for the odds of the attack.\n\n"
    "Drag a unit to move it, or with Ctrl one model. The wheel, or Q and E, turn what you hold.\n\n"
    "Drag across the ground, or click with Shift, to pick several.\n\n"
    "The wheel zooms, and the right button pans."
)


def size_in_words(battle: Battle, unit: Unit, model: Model) -> str:
    size, estimated = size_of(battle, unit, model)
    if size.hull:
        words = f'hull {size.length:g}" by {size.width:g}"'
    else:
        words = " by ".join(dict.fromkeys(f"{each / MM:.4g}" for each in (size.length, size.width)))
        words += " mm base"
    return words + " (an estimate)" * estimated


class UnitPanel(QWidget):
    def __init__(self, canvas: Canvas, selection: Selection) -> None:
        super().__init__()
        self._canvas, self._selection = canvas, selection
        self._recorder: BattleRecorder | None = None
        self.title, self.facts = label(role="heading", wrap=True), label(wrap=True)
        self.warnings, self._chips = MessageLine("warning"), ChipBar()
        self.measures, self._shape = label(role="muted", wrap=True), ChipBar()
        self._length, self._width = self._box("Length"), self._box("Width")
        self._sizing = QWidget()
        boxes = row(self._length, label("by"), self._width, None)
        self._sizing.setLayout(column(label("SIZE", "caption"), self.measures, boxes, self._shape))
        self.setLayout(
            column(self.title, self.facts, self.warnings, self._chips, None, self._sizing)
        )

    def _box(self, name: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(minimum=LEAST_BASE, maximum=MOST_BASE, singleStep=0.1, suffix='"')
        box.setAccessibleName(name)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(lambda _: self._resize())
        return box

    def refresh(self, recorder: BattleRecorder) -> None:
        self._recorder, rules = recorder, recorder.rules
        unit = rules.battle.units.get(self._selection.unit)
        self._sizing.setVisible(unit is not None)
        if not unit:
            self.title.setText("The board")
            self.facts.setText(_HOW)
            self.warnings.say("")
            self._chips.show_chips(())
            return
        others = len(self._selection.units) - 1
        self.title.setText(unit.name + f" and {counted(others, 'more units')}" * bool(others))
        self.facts.setText("\n".join(_facts(rules, unit)))
        placed = bool(rules.measures.bases(unit.id))
        self.warnings.say(
            "\n".join(f"It {why}." for why in (objections(rules, unit.id) if placed else ()))
        )
        self._chips.show_chips(self._actions(recorder, unit) if placed else ())
        self._show_size(recorder, unit)

    def _model(self, unit: Unit) -> Model:
        """The one whose size is on show."""
        picked = sorted(index for unit_id, index in self._selection.models if unit_id == unit.id)
        return unit.models[picked[0]] if picked else unit.living[0]

    def _actions(self, recorder: BattleRecorder, unit: Unit) -> Iterator[Chip]:
        battle, canvas = recorder.battle, self._canvas
        yield Chip("Turn left", partial(canvas.nudge, (0, 0), -TURN), tip="Q")
        yield Chip("Turn right", partial(canvas.nudge, (0, 0), TURN), tip="E")
        if len(unit.living) > 1:
            tip = "Packs its models together"
            yield Chip("Close up", lambda: recorder.act(regroup(recorder.rules, unit.id)), tip=tip)
        for state in (states.ADVANCED, states.STATIONARY):
            on = state in unit.states
            yield recorder.chip(state.capitalize(), do.SetState(unit.id, state, not on), on)
        if battle.edition >= 11:
            shot = has_shot(battle, unit.id)
            tip = "In this turn or the last, so it cannot be hidden"
            yield recorder.chip("Has shot", SetShot(unit.id, not shot), shot, tip)
        if len(self._selection.models) == 1:
            yield Chip("Model slain", canvas.remove, tip="Del")
        ways = [
            recorder.chip("To reserves", do.Relocate(unit.id, "reserves")),
            *(
                recorder.chip(f"Into {other.name}", do.Relocate(unit.id, "embarked", other.id))
                for other in battle.army(unit.side)
                if other is not unit and other.living and battle.datasheet(other, 0).transport
            ),
            recorder.chip("To be set up again", Move({unit.id: ()})),
        ]
        yield Chip("Take off ▾", partial(pop_up, self, ways))

    def _show_size(self, recorder: BattleRecorder, unit: Unit) -> None:
        battle, model = recorder.battle, self._model(unit)
        size, key = size_of(battle, unit, model)[0], unit.parts[model.part].datasheet
        self.measures.setText(f"{model.name}: {size_in_words(battle, unit, model)}")
        for box, inches in ((self._length, size.length), (self._width, size.width)):
            with QSignalBlocker(box):
                box.setValue(inches)
        tip = "A rectangle, in place of a round or oval base"
        flipped = SetSize(key, BaseSize(size.length, size.width, not size.hull))
        chips = [recorder.chip("Hull", flipped, size.hull, tip)]
        chips += [recorder.chip("As it came", SetSize(key, None))] * (key in board_of(battle).sizes)
        self._shape.show_chips(chips)

    def _resize(self) -> None:
        recorder = self._recorder
        if recorder and (unit := recorder.battle.units.get(self._selection.unit)):
            model = self._model(unit)
            hull = size_of(recorder.battle, unit, model)[0].hull
            size = BaseSize(self._length.value(), self._width.value(), hull)
            recorder.act(SetSize(unit.parts[model.part].datasheet, size))


def _facts(rules: InForce, unit: Unit) -> Iterator[str]:
    if not (there := len(rules.measures.bases(unit.id))):
        _, gap, words = arrival(rules, unit.id)
        yield f'Click the board to set it up: wholly within {words}, over {gap:g}" from the enemy.'
        yield "Or click an enemy for the odds."
        return
    moves, control = stat_by_model(rules, unit.id, "M"), stat_by_model(rules, unit.id, "OC")
    move = " to ".join(dict.fromkeys(f'{each}"' for each in (min(moves), max(moves))))
    yield f"{counted(there, 'models')} · Move {move} · OC {sum(control)}"
    if unit.objective:
        yield f"At {unit.objective}"
    if enemies := [rules.battle.units[other].name for other in rules.engaged_with(unit.id)]:
        yield f"Engaged with {', '.join(enemies)}"
    if marks := ", ".join(marks_on(rules, unit)):
        yield marks
    if missing := len(unit.living) - there:
        yield f"No place yet for {counted(missing, 'models')}: press Close up"
