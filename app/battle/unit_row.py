"""One unit in its army's list: its whole name, its strength, and what is true of it."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from app.battle.recorder import BattleRecorder
from app.theme import colours
from app.widgets.basics import column, label, restyle, row, say, set_tip
from engine.battle.units.activity import has_acted
from engine.battle.units.roster import short_name
from engine.effects.distance_switches import distance_switches, is_on
from engine.effects.in_force import InForce
from engine.effects.switches import rule_switches
from engine.score.naming import labels_of
from models.battle.battle import Use
from models.battle.unit import Unit
from models.rules import states

_MARGIN, _INDENT = 5, 16
# The row says these in words of its own, or they are not worth a line.
_UNSAID = (states.BATTLE_SHOCKED, states.ENGAGED, states.STATIONARY, states.DISEMBARKED)


class _Shown(NamedTuple):
    name: str
    strength: str
    share: float
    badges: tuple[str, ...]
    acted: bool
    aboard: str
    destroyed: bool


class UnitRow(QFrame):
    clicked = Signal(str)
    # Its own id, and the place on the screen to which it was dragged.
    dropped = Signal(str, object)

    def __init__(self, recorder: BattleRecorder, unit_id: str) -> None:
        super().__init__()
        self._recorder, self.unit_id = recorder, unit_id
        self._shown: _Shown | None = None
        self._basis: object = None
        self._padding = 0
        self._pressed_at = 0.0
        self.setProperty("role", "unit")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.name, self.badges = label(wrap=True), label(role="small", wrap=True)
        self.done, self.strength = label(role="good"), label(role="strong")
        top = row(self.name, self.done, self.strength, spacing=4)
        top.setStretch(0, 1)
        self._lines = column(top, self.badges, spacing=0)
        self.setLayout(self._lines)
        self.badges.hide()

    def pad(self, pixels: int) -> None:
        """Above and below its words."""
        self._padding = pixels
        indent = _INDENT if self._shown and self._shown.aboard else 0
        self._lines.setContentsMargins(_MARGIN + indent, pixels, _MARGIN, pixels + 2)

    def refresh(self, selected: bool) -> None:
        rules = self._recorder.rules
        battle, unit = rules.battle, rules.battle.units[self.unit_id]
        restyle(self, selected=selected)
        # Most actions leave most rows as they are.
        basis = (
            (unit, rules.tags(unit.id), rules.switches, has_acted(rules, unit.id)),
            [kept for kept in battle.lasting if kept.use.involves(unit.id)],
            [battle.datasheets[part.datasheet] for part in unit.parts],
            {name: is_on(rules, unit.id, name) for name in distance_switches(rules, unit.id)},
            [battle.units[e].name for e in (*rules.engaged_with(unit.id), unit.transport) if e],
            list(labels_of(battle, unit.id)),
        )
        if basis != self._basis:
            self._basis = basis
            self._show(_read(rules, unit))

    def _show(self, shown: _Shown) -> None:
        if shown == self._shown:
            return
        self._shown = shown
        self.name.setText(shown.name)
        self.strength.setText(shown.strength)
        self.done.setText("✓" * shown.acted)
        say(self.badges, " · ".join(shown.badges))
        alarming = {"SHOCKED", "TEST DUE"}.intersection(shown.badges)
        restyle(self.badges, role="warning" if alarming else "small")
        restyle(self.name, role="muted" if shown.destroyed or shown.acted else "")
        restyle(self.strength, role="muted" if shown.destroyed else "strong")
        self.pad(self._padding)
        self.setAccessibleName(shown.name)
        facts = (shown.aboard and f"In {shown.aboard}", "Has acted this phase" * shown.acted)
        set_tip(self, "\n".join((f"{shown.name}: {shown.strength}", *filter(None, facts))))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.globalPosition().y()
        self.clicked.emit(self.unit_id)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # The click may have moved the row, so it is the pointer's own travel that counts.
        if abs(event.globalPosition().y() - self._pressed_at) >= self.name.fontMetrics().height():
            self.dropped.emit(self.unit_id, event.globalPosition().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.hasFocus():
            self.clicked.emit(self.unit_id)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (shown := self._shown):
            return
        side = self._recorder.battle.units[self.unit_id].side
        left = self._lines.contentsMargins().left()
        track = QRectF(left, self.height() - 3, self.width() - left - _MARGIN, 2)
        with QPainter(self) as painter:
            painter.fillRect(track, QColor(colours().line))
            track.setWidth(track.width() * shown.share)
            painter.fillRect(track, QColor(self._recorder.colour(side)))
            if shown.aboard:
                middle = self.name.y() + self.name.fontMetrics().height() // 2
                painter.setPen(QColor(colours().muted))
                painter.drawLine(_MARGIN + 3, 0, _MARGIN + 3, middle)
                painter.drawLine(_MARGIN + 3, middle, left - 4, middle)


def _read(rules: InForce, unit: Unit) -> _Shown:
    battle = rules.battle
    most = sum(battle.profile(unit, model).W for model in unit.models)
    transport = None if unit.destroyed else battle.units.get(unit.transport)
    return _Shown(
        name=unit.name,
        strength="Destroyed" if unit.destroyed else _strength(rules, unit),
        share=sum(model.wounds for model in unit.models) / most,
        badges=() if unit.destroyed else tuple(dict.fromkeys(_badges(rules, unit))),
        acted=has_acted(rules, unit.id),
        aboard=transport.name if transport else "",
        destroyed=unit.destroyed,
    )


def _strength(rules: InForce, unit: Unit) -> str:
    if len(unit.models) == 1:
        return f"{unit.models[0].wounds}/{rules.battle.profile(unit, unit.models[0]).W} W"
    return f"{len(unit.living)}/{sum(not model.added for model in unit.models)}"


def _badges(rules: InForce, unit: Unit) -> Iterator[str]:
    battle, tags = rules.battle, rules.tags(unit.id)
    if states.BATTLE_SHOCKED in tags:
        yield "SHOCKED"
    if "test due" in tags:
        yield "TEST DUE"
    if unit.location != "battlefield" and not unit.transport:
        yield unit.location.capitalize()
    if enemies := rules.engaged_with(unit.id):
        yield f"Fighting {', '.join(short_name(battle, enemy) for enemy in enemies)}"
    elif states.ENGAGED in tags:
        yield "Engaged"
    yield from labels_of(battle, unit.id)
    for switch in (*rule_switches(rules, unit.id), *states.CORE_SWITCHES):
        given = not tags.isdisjoint((switch.name, switch.label.lower()))
        if (given or is_on(rules, unit.id, switch.name)) and switch.name not in _UNSAID:
            yield switch.title
    for kept in battle.lasting:
        if kept.use.involves(unit.id) and _has_effects(rules, kept.use):
            yield " + ".join(kept.use.options) or rules.title(kept.use.ref)
    for model in unit.living if len(unit.models) > 1 else ():
        if model.wounds < (most := battle.profile(unit, model).W):
            namesakes = sum(other.name == model.name for other in unit.models)
            lone_leader = model.part and len(unit.parts) == 2 and battle.is_character(unit, model)
            who = "Leader" if lone_leader else model.name if namesakes == 1 else "One"
            yield f"{who} on {model.wounds}/{most} W"


def _has_effects(rules: InForce, use: Use) -> bool:
    return bool(rules.clause(use.ref).effects) or any(o.effects for o in rules.chosen(use))
