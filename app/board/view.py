"""The Board tab: the board, between its overlays and units and the panel of what is picked."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from app.battle.recorder import BattleRecorder
from app.board.attack_panel import AttackPanel
from app.board.canvas import TURN, Canvas, Tool
from app.board.overlay_panel import RINGS, SHADINGS, OverlayPanel
from app.board.overlays import words_at
from app.board.picture import save_picture
from app.board.selection import Selection
from app.board.source import Source
from app.board.table_panel import TablePanel
from app.board.tokens import flags, tokens
from app.board.tray import Tray
from app.board.unit_panel import UnitPanel, size_in_words
from app.theme import is_theme_change, side_colours
from app.widgets.basics import (
    LineLabel,
    button,
    column,
    label,
    letters,
    panel,
    relabel,
    restyle,
    row,
    scrolling,
    set_tip,
)
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.file_prompts import FilePrompts
from app.widgets.popup import pop_up
from db.library import Library
from engine.battle.turn import describe
from engine.board.battle.moving import move_to
from engine.board.battle.setting_up import deploy, is_deploying, waiting
from engine.effects.in_force import InForce
from models.base import InputError
from models.battle.actions import GoTo
from models.battle.battle import Battle
from models.battle.moment import LAST_MOMENT
from models.battle.step import Step
from models.board.actions import Move
from models.board.layout import Point
from models.phrases import counted

_TOOLS: dict[Tool, tuple[str, str, str]] = {
    "units": ("Units", "U", "Drag whole units"),
    "models": ("Models", "O", "Drag one model at a time, as with Ctrl"),
    "ruler": ("Ruler", "R", "Drag to measure, from the edge of any base"),
    "terrain": ("Table", "T", "Choose the layout, and move its terrain"),
}
# A step with more lines than this is shown by its title alone.
_MOST_LINES = 3
_NO_BATTLE = (
    "The board shows a battle. Start one in the Battle tab, or try two armies in the sandbox."
)


def _when(battle: Battle) -> str:
    if battle.deploying:
        return "Before the battle"
    return describe(battle) + ", still deploying" * is_deploying(battle)


class BoardView(QStackedWidget):
    battle_wanted = Signal()

    def __init__(self, library: Library, source: Source) -> None:
        super().__init__()
        self._source, self._files = source, FilePrompts(self)
        self.recorder: BattleRecorder | None = None
        self.selection = Selection(self)
        self.canvas, self.tray = Canvas(self.selection), Tray()
        scene = self.canvas.board
        self.overlays = OverlayPanel(scene, self.selection)
        self.unit = UnitPanel(self.canvas, self.selection)
        self.attack = AttackPanel(scene, self.selection)
        self._library = library
        self.table = TablePanel(library, self.canvas, self.selection)
        self._left = panel(column(self.overlays, self.tray, margin=6))
        self._right = panel(column(scrolling(column(self.table, self.unit, self.attack, margin=8))))
        self._page = QWidget()
        middle = row(self._left, self.canvas, self._right, spacing=4)
        self._page.setLayout(column(self._top(), middle, self._bottom(), spacing=3, margin=4))
        ways = row(
            button("Start a battle", self.battle_wanted.emit, role="primary"),
            button("Try two armies", source.try_armies),
            None,
        )
        self._nothing = panel(column(label(_NO_BATTLE, "muted", wrap=True), ways, None, margin=16))
        self.addWidget(self._page)
        self.addWidget(self._nothing)

        for part in (self.selection, self.overlays, self.attack):
            part.changed.connect(self._show_selection)
        self.table.changed.connect(self.refresh)
        self.table.refused.connect(self._show_refusal)
        self.canvas.abandoned.connect(self.refresh)
        self.canvas.pointed_at.connect(self._point_at)
        self.canvas.ground_clicked.connect(self._click_ground)
        self.canvas.ground_double_clicked.connect(self._go_to_spot)
        self.tray.chosen.connect(self._click_unit)
        self._bind_keys()
        self._size_columns()

    def _top(self) -> QWidget:
        self._badge, self.moment = label(role="badge"), LineLabel(role="strong")
        self._back = button("◂", partial(self._step, -1), tip="The phase before")
        self._back.setAccessibleName("The phase before")
        self._next = button("Next phase", partial(self._step, 1), tip="N")
        self._tools = ChipBar(wrap=False)
        self._deploy = button("Deploy the rest", self._deploy_rest, role="primary")
        use_layout = partial(self._with_recorder, self.table.use_missions_layout)
        self._use_layout = button("Use the mission’s layout", use_layout, role="primary")
        fit = button("Fit", self.canvas.fit, tip="Show the whole table (0)")
        picture = button("Save picture…", self._save_picture)
        menu = button(
            "Sandbox ▾", lambda: pop_up(self, self._sandbox_menu()), tip="Try things on a copy"
        )
        left = self._badge, self._back, self._next, self.moment
        right = self._use_layout, self._deploy, self._tools, fit, picture, menu
        self._bar = panel(row(*left, None, *right, margin=3))
        return self._bar

    def _bottom(self) -> QWidget:
        self.said, self.warning = LineLabel(), LineLabel(role="warning")
        self._undo = button("Undo", partial(self._with_recorder, BattleRecorder.undo))
        self._redo = button("Redo", partial(self._with_recorder, BattleRecorder.redo))
        line = QWidget()
        line.setLayout(row(self.warning, self.said, None, self._undo, self._redo))
        return line

    def _bind_keys(self) -> None:
        canvas = self.canvas
        keys: dict[str, Callable[[], object]] = {
            "Q": partial(canvas.nudge, (0, 0), -TURN),
            "E": partial(canvas.nudge, (0, 0), TURN),
            **dict.fromkeys(("Del", "Backspace"), canvas.remove),
            "Esc": canvas.cancel,
            "+": partial(canvas.zoom, 1),
            "=": partial(canvas.zoom, 1),
            "-": partial(canvas.zoom, -1),
            "0": canvas.fit,
            "X": self.selection.swap,
            "M": partial(self._with_recorder, self.attack.switch_kind),
            "N": self._next.click,
            "Ctrl+Z": self._undo.click,
            **dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), self._redo.click),
        }
        keys |= {key: partial(self._take_tool, tool) for tool, (_, key, _) in _TOOLS.items()}
        keys |= {
            key: partial(self.overlays.toggle, n) for n, (key, _) in (SHADINGS | RINGS).items()
        }
        for key, press in keys.items():
            QShortcut(QKeySequence(key), self._page).activated.connect(press)

    def _size_columns(self) -> None:
        self._left.setFixedWidth(min(letters(self, 27), 240))
        self._right.setFixedWidth(min(letters(self, 42), 360))

    # Which battle

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()
        self.canvas.setFocus(Qt.FocusReason.OtherFocusReason)

    def hideEvent(self, event: QHideEvent) -> None:
        self.overlays.forget()
        self._source.catch_up()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if is_theme_change(event) and self.count() > 1:
            self._size_columns()
            self.canvas.board.forget()
            self.overlays.forget()
            self.follow()

    def shut_down(self) -> None:
        self._source.catch_up()
        for worker in (self.overlays.worker, self.attack.worker):
            worker.shut_down()

    def follow(self) -> None:
        """Shows whichever battle is in hand, if the tab is on show."""
        if not self.isVisible():
            return
        live = self._source.live()
        if live is not (self.recorder.live if self.recorder else None):
            if self.recorder:
                self.recorder.deleteLater()
            self.recorder = BattleRecorder(live, self._library, self) if live else None
            self.selection.unit = self.selection.target = ""
            self.selection.models = frozenset()
            if self.recorder:
                self.recorder.changed.connect(self.refresh)
                self.recorder.stepped.connect(self._show_step)
                self.recorder.refused.connect(self._show_refusal)
        if self.recorder and not self.recorder.battle.board:
            self.table.offer_for(self.recorder.battle)
        self._say("", "")
        self.setCurrentWidget(self._page if live else self._nothing)
        self.refresh()

    def _sandbox_menu(self) -> Iterable[Chip]:
        def and_follow(change: Callable[[], object]) -> None:
            change()
            self.follow()

        return [
            way._replace(on_click=partial(and_follow, way.on_click)) for way in self._source.ways()
        ]

    # Showing

    def refresh(self) -> None:
        if not (recorder := self.recorder):
            return
        battle, rules, live = recorder.battle, recorder.rules, recorder.live
        self.canvas.play_on(recorder if battle.board else None)
        self.selection.keep_to(rules)
        sandbox = self._source.in_sandbox
        self._badge.setText("SANDBOX" if sandbox else "LIVE BATTLE")
        restyle(self._badge, tone="warning" if sandbox else "accent")
        restyle(self._bar, role="notice" if sandbox else "panel")
        self.moment.setText(_when(battle))
        self._back.setEnabled(battle.moment > 0)
        relabel(self._next, "Begin the battle" if battle.deploying else "Next phase")
        self._next.setEnabled(battle.moment < LAST_MOMENT)
        outdated = bool(battle.board and self.table.missions_layout(battle))
        unplaced = bool(battle.board and (waiting(rules, 0) or waiting(rules, 1)))
        self._use_layout.setVisible(outdated)
        self._deploy.setVisible(unplaced and not outdated)
        for each, step in ((self._undo, live.to_undo), (self._redo, live.to_redo)):
            each.setEnabled(step is not None)
            set_tip(each, step.title if step else "")
        self._show_selection()

    def _show_selection(self) -> None:
        if not (recorder := self.recorder):
            return
        battle, rules = recorder.battle, recorder.rules
        scene, tool = self.canvas.board, self.canvas.tool
        laying = tool == "terrain" or not battle.board
        self._tools.show_chips(
            Chip(text, partial(self._take_tool, each), each == tool, f"{tip} ({key})")
            for each, (text, key, tip) in _TOOLS.items()
            if battle.board
        )
        shown = self.table if laying else self.attack if self.selection.target else self.unit
        for page in (self.table, self.attack, self.unit):
            if page is not shown:
                page.hide()
        if shown is not self.attack:
            self.attack.forget()
        shown.refresh(recorder)
        shown.show()
        board, inks = battle.board or self.table.board, side_colours(battle)
        zones = (inks[board.zone_of(zone)] for zone in (0, 1))
        scene.show_table(board.layout, zones, self.selection.piece if laying else "")
        self._left.setVisible(bool(battle.board))
        if battle.board:
            scene.show_units(tokens(rules, self.selection), flags(rules))
            self.tray.show_units(rules, self.selection.unit)
            self.overlays.refresh(rules)
        else:
            scene.show_units({}, flags(InForce(replace(battle, board=board, objectives=()))))
            self.overlays.forget()

    def _say(self, said: str, warning: str, role: str = "warning") -> None:
        self.said.setText(said)
        self.warning.setText(warning)
        restyle(self.warning, role=role)

    def _show_step(self, step: Step, verb: str) -> None:
        self._source.note(step, verb)
        warning = f"Warning: {'; '.join(step.warnings)}." * bool(step.warnings and not verb)
        # Deploying has a line for every unit, which the board itself shows.
        lines = step.lines if len(step.lines) <= _MOST_LINES else ()
        self._say(f"{verb}: {step.title}" if verb else " · ".join((step.title, *lines)), warning)

    def _show_refusal(self, reason: str) -> None:
        self._say("", f"Not done. {reason}", "danger")

    def _point_at(self, point: Point) -> None:
        if not self.recorder:
            return
        battle, overlay = self.recorder.battle, self.overlays.overlay
        words = words_at(overlay, battle, point) if overlay else ""
        found = self.canvas.model_at(point)
        if found and not (words and overlay and overlay.spots):
            unit = battle.units[found[0]]
            model = unit.models[found[1]]
            size = size_in_words(battle, unit, model)
            about = f"{model.name}: {counted(model.wounds, 'wounds')}, {size}"
            words = "\n".join(
                filter(None, (unit.name, about, ", ".join(dict.fromkeys(model.weapons))))
            )
        self.canvas.say(words, point)

    # Doing

    def _with_recorder(self, work: Callable[[BattleRecorder], object]) -> None:
        if self.recorder:
            work(self.recorder)

    def _take_tool(self, tool: Tool) -> None:
        self.canvas.tool = "units" if tool == self.canvas.tool else tool
        self.refresh()

    def _click_unit(self, unit_id: str) -> None:
        if self.recorder:
            self.canvas.tool = "units" if self.canvas.tool == "terrain" else self.canvas.tool
            if self.recorder.rules.measures.bases(unit_id):
                self.selection.click(self.recorder.rules, unit_id)
            else:
                self.selection.choose(unit_id)
            self.canvas.setFocus()

    def _step(self, phases: int) -> None:
        if self.recorder:
            battle = self.recorder.battle
            self.recorder.act(GoTo(0 if battle.deploying else battle.moment + phases))

    def _deploy_rest(self) -> None:
        if self.recorder:
            self.recorder.act(deploy(self.recorder.rules, 0, 1))

    def _spot_at(self, point: Point) -> int | None:
        found = self.overlays.overlay and self.overlays.overlay.spots
        return found.spots.nearest(point) if found else None

    def _click_ground(self, point: Point) -> None:
        """A click on a map may be the first of two, so it leaves the unit selected."""
        if self._spot_at(point) is None:
            self.selection.choose()

    def _go_to_spot(self, point: Point) -> None:
        found, spot = self.overlays.overlay and self.overlays.overlay.spots, self._spot_at(point)
        if self.recorder and found and spot is not None and not self.overlays.stale:
            self.recorder.act(move_to(self.recorder.rules, found.spots, spot) or Move({}))

    def _save_picture(self) -> None:
        if self.recorder and (path := self._files.to_save(self.canvas.board.layout.name, "png")):
            try:
                save_picture(
                    path, self.canvas.board, self.recorder.battle, _when(self.recorder.battle)
                )
            except InputError as error:
                self._show_refusal(str(error))
            else:
                self._say(f"Saved {path.name}", "")
