"""One unit in its army's list."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from app.battle.name_label import NameLabel
from app.battle.recorder import BattleRecorder
from app.battle.unit_chips import quick_chips
from app.theme import colours
from app.widgets.basics import ElidedLabel, column, label, restyle, row, set_tip
from app.widgets.chip_bar import ChipBar
from engine.effects.distance_switches import distance_switches, is_on
from engine.effects.in_force import InForce
from engine.effects.switches import rule_switches
from models.battle.unit import Unit
from models.rules import states

# Two lines with large figures, two close lines, or one.
Fit = Literal["roomy", "snug", "dense"]
_LONGEST_BADGE = 11


class _Shown(NamedTuple):
    name: str
    strength: str
    share: float
    badges: tuple[str, ...]
    role: str


class UnitRow(QFrame):
    clicked = Signal(str)

    def __init__(self, recorder: BattleRecorder, unit_id: str, fit: Fit) -> None:
        super().__init__()
        roomy, dense = fit == "roomy", fit == "dense"
        self._recorder, self.unit_id, self._dense = recorder, unit_id, dense
        self._bar_from_foot = 5 if roomy else 2
        self._shown: _Shown | None = None
        self._basis: object = None
        self._text_size = 0
        self.setProperty("role", "card")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.name = NameLabel(role="strong")
        self.badges = ElidedLabel(role="small")
        self.strength = label(role="heading" if roomy else "strong")
        self.chips = ChipBar(wrap=False, tight=not roomy)
        self.chips.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if dense:
            line = row(self.name, self.badges, self.chips, self.strength, spacing=5)
            # The name comes first, and later badges get what is left.
            self.badges.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            line.setStretch(1, 1)
            line.setContentsMargins(4, 0, 4, 1)
            self.strength.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.setLayout(line)
        else:
            top, bottom = row(self.name, None, self.strength), row(self.badges, None, self.chips)
            lines = column(top, bottom, spacing=int(roomy))
            lines.setContentsMargins(6, 2 * roomy, 6, 6 if roomy else 3)
            self.setLayout(lines)

    def refresh(self, role: str) -> None:
        """`role` is what the unit is to the attack on show, or ""."""
        rules = self._recorder.rules
        unit = rules.battle.units[self.unit_id]
        in_force = [kept for kept in rules.battle.lasting if kept.use.involves(unit.id)]
        sheets = [rules.battle.datasheets[part.datasheet] for part in unit.parts]
        # Most actions leave most rows as they are.
        near = {name: is_on(rules, unit.id, name) for name in distance_switches(rules, unit.id)}
        switches = rules.switches, near, rules.quick
        basis = unit, rules.tags(unit.id), in_force, switches, sheets, role
        if (size := QApplication.font().pixelSize()) != self._text_size:
            self._follow_text_size(size)
        if basis == self._basis:
            return
        self._basis = basis
        self.chips.show_chips(() if unit.destroyed else quick_chips(self._recorder, unit))
        most = sum(rules.battle.profile(unit, model).W for model in unit.models)
        share = sum(model.wounds for model in unit.models) / most
        shown = _Shown(unit.name, _strength(rules, unit), share, tuple(_badges(rules, unit)), role)
        if shown == self._shown:
            return
        self._shown = shown
        self.name.setText(unit.name)
        self.strength.setText(shown.strength)
        self.badges.setText(" · ".join(filter(None, (role * (not self._dense), *shown.badges))))
        alarming = {"SHOCKED", "TEST DUE"}.intersection(shown.badges)
        restyle(self.badges, role="warning" if alarming else "small")
        # The first badge can be read, however long the name is.
        first = "".join(shown.badges[:1])[:_LONGEST_BADGE] + "… " * (len(shown.badges) > 1)
        self.badges.setMinimumWidth(self.badges.fontMetrics().horizontalAdvance(first) + 2)
        restyle(self.name, role="muted" if unit.destroyed else "strong")
        restyle(self, selected=bool(role))
        self.setAccessibleName(unit.name)
        set_tip(self, "\n".join((f"{unit.name}: {shown.strength}", *shown.badges)))
        self.update()

    def _follow_text_size(self, text_size: int) -> None:
        """Widths are in pixels, so after a change of text size they would clip the figures."""
        self._text_size, self._basis, self._shown = text_size, None, None
        if self._dense:
            self.strength.ensurePolished()
            self.strength.setMinimumWidth(
                self.strength.fontMetrics().horizontalAdvance("00/00 W") + 2
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit(self.unit_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.hasFocus():
            self.clicked.emit(self.unit_id)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._shown:
            side = self._recorder.battle.units[self.unit_id].side
            track = QRectF(6, self.height() - self._bar_from_foot, self.width() - 12, 2)
            with QPainter(self) as painter:
                fill = partial(painter.fillRect, track)
                fill(QColor(colours().line))
                track.setWidth(track.width() * self._shown.share)
                fill(QColor(self._recorder.colour(side)))


def _strength(rules: InForce, unit: Unit) -> str:
    if len(unit.models) == 1:
        return f"{unit.models[0].wounds}/{rules.battle.profile(unit, unit.models[0]).W} W"
    return f"{len(unit.living)}/{sum(not model.added for model in unit.models)}"


def _badges(rules: InForce, unit: Unit) -> Iterator[str]:
    battle, tags = rules.battle, rules.tags(unit.id)
    if unit.destroyed:
        yield "Destroyed"
        return
    if states.BATTLE_SHOCKED in tags:
        yield "SHOCKED"
    if "test due" in tags:
        yield "TEST DUE"
    if unit.location != "battlefield":
        transport = battle.units.get(unit.transport)
        yield f"In {transport.name}" if transport else unit.location.capitalize()
    for switch in (*rule_switches(rules, unit.id), *states.CORE_SWITCHES):
        # A quick switch has its own chip, which stays dark when it is a rule that gives the state.
        on = is_on(rules, unit.id, switch.name)
        given = not tags.isdisjoint((switch.name, switch.label.lower()))
        if (on or given) and switch.name != states.BATTLE_SHOCKED and not (on and switch.quick):
            yield switch.title
    for kept in battle.lasting:
        use = kept.use
        if use.involves(unit.id) and rules.clause(use.ref).prompt != "quick":
            yield rules.title(use.ref)
    for model in unit.living if len(unit.models) > 1 else ():
        if model.wounds < (most := battle.profile(unit, model).W):
            yield f"{model.name} on {model.wounds}/{most} W"
