"""Choosing a layout, deploying on it, and changing its terrain."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.battle.recorder import BattleRecorder
from app.board.canvas import TURN, Canvas
from app.board.selection import Selection
from app.services.board_files import read_layout, write_layout
from app.widgets.basics import button, column, label, row
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.choice_box import ChoiceBox
from app.widgets.file_prompts import FilePrompts
from db.library import Library
from engine.board import editing
from engine.board.battle.setting_up import deploy, waiting
from models.base import InputError
from models.battle.battle import Battle
from models.board.actions import Move, PutBoardAway, SetLayout
from models.board.board import Board
from models.board.layout import Layout
from models.phrases import dotted

_OPEN_TABLES = (
    Layout(),
    Layout(name='Open table, 44" by 30"', width=44, depth=30),
    Layout(name='Open table, 90" by 44"', width=90),
)
_KINDS = "Layouts (*.json)"


class TablePanel(QWidget):
    """Until the battle has a board, what is chosen here is only on show."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, library: Library, canvas: Canvas, selection: Selection) -> None:
        super().__init__()
        self._library, self._canvas, self._selection = library, canvas, selection
        self._recorder: BattleRecorder | None = None
        self._files = FilePrompts(self)
        self.board = Board()
        self.title, self.about = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self._missions: ChoiceBox[tuple[str, ...]] = ChoiceBox("Mission", self._choose_mission)
        self._variants, self._sides, self._armies, self._piece = (ChipBar() for _ in range(4))
        self._start = button("Use this table and deploy", self._begin, role="primary")
        self._bare = button("Use it with no models", partial(self._begin, False))
        self._adding: ChoiceBox[str | None] = ChoiceBox("Add terrain", self._add)
        kinds = ((kind, kind) for kind in editing.PIECES)
        self._adding.offer((("Add terrain…", None), *kinds, ("Objective marker", "")))
        self._zones: ChoiceBox[Layout | None] = ChoiceBox("Deployment", self._set_zones)
        self._tools = QWidget()
        hint = label("Drag terrain to move it. Q and E turn it.", "muted", wrap=True)
        tools = label("TERRAIN", "caption"), hint, self._adding, self._piece, self._zones
        away = button(
            "Put the board away", self._put_away, tip="The battle goes on with no positions"
        )
        self._tools.setLayout(column(label("ARMIES", "caption"), self._armies, *tools, away))
        files = row(button("Open a layout…", self._open), button("Save it…", self._save))
        choosing = self._missions, self._variants, self._sides, self._start, self._bare
        self.setLayout(column(self.title, self.about, *choosing, self._tools, files, None))

    @cached_property
    def _official(self) -> dict[str, tuple[str, ...]]:
        """Each mission's dispositions by its name. The first use also fills two of the boxes."""
        layouts = self._library.layouts()
        missions = {" / ".join(each.dispositions): each.dispositions for each in layouts}
        self._missions.offer((("An open table", ()), *missions.items()))
        zones = {each.deployment: replace(each, areas=(), objectives=()) for each in layouts}
        self._zones.offer(
            (("Change the deployment…", None), ("No zones", Layout()), *zones.items())
        )
        return missions

    def offer_for(self, battle: Battle) -> None:
        """Puts on show the layout that the battle's mission calls for."""
        self.board = Board(
            layout=self.missions_layout(battle) or self._likely(battle),
            defender=battle.mission.defender,
        )

    def missions_layout(self, battle: Battle) -> Layout | None:
        """The layout that was chosen with the mission, unless the board has it."""
        name = battle.mission.layout
        if not name or (battle.board and battle.board.layout.name == name):
            return None
        return next((layout for layout in self._library.layouts() if layout.name == name), None)

    def use_missions_layout(self, recorder: BattleRecorder) -> None:
        if layout := self.missions_layout(recorder.battle):
            recorder.act(SetLayout(layout, recorder.battle.mission.defender))

    def _likely(self, battle: Battle) -> Layout:
        if battle.size == "Combat Patrol":
            return _OPEN_TABLES[1]
        dispositions = [side.score.disposition for side in battle.sides]
        layouts = self._library.layouts(dispositions) if all(dispositions) else ()
        return next(iter(layouts or self._library.layouts(["Take and Hold"] * 2)), Layout())

    def refresh(self, recorder: BattleRecorder) -> None:
        self._recorder, battle = recorder, recorder.battle
        board = self.board = battle.board or self.board
        layout, missions = board.layout, self._official
        self.title.setText(layout.name)
        about = (layout.deployment, f'{layout.width:g}" by {layout.depth:g}"', layout.credit)
        self.about.setText(dotted(about))
        mission = layout.dispositions if layout.dispositions in missions.values() else ()
        self._missions.show_value(mission)
        variants = self._library.layouts(mission) if mission else _OPEN_TABLES
        self._variants.show_chips(
            Chip(_variant(each), partial(self._use, each), each.name == layout.name, each.name)
            for each in variants
        )
        self._sides.show_chips(
            Chip(f"{side.name} defends", partial(self._use, layout, n), n == board.defender)
            for n, side in enumerate(battle.sides)
        )
        for widget in (self._start, self._bare):
            widget.setVisible(not battle.board)
        self._tools.setVisible(bool(battle.board))
        if battle.board:
            self._armies.show_chips(self._army_chips(recorder))
            self._piece.show_chips(self._piece_chips(layout, self._selection.piece))

    def _army_chips(self, recorder: BattleRecorder) -> Iterator[Chip]:
        for number, side in enumerate(recorder.battle.sides):
            if waiting(recorder.rules, number):
                yield Chip(f"Deploy {side.name}", partial(self._deploy, number))
        if placed := self.board.places:
            yield recorder.chip("Lift every unit off", Move(dict.fromkeys(placed, ())))

    def _piece_chips(self, layout: Layout, piece: str) -> Iterator[Chip]:
        site = editing.objective_of(layout, piece)
        if editing.areas_of(layout, piece):
            yield Chip("Turn left", partial(self._canvas.nudge, (0, 0), -TURN), tip="Q")
            yield Chip("Turn right", partial(self._canvas.nudge, (0, 0), TURN), tip="E")
            toggled = editing.with_objective_toggled(layout, piece)
            yield Chip("Objective", partial(self._use, toggled), site is not None)
        if site or editing.areas_of(layout, piece):
            yield Chip("Remove", self._canvas.remove, tip="Del")

    def _use(self, layout: Layout, defender: int | None = None) -> None:
        side = self.board.defender if defender is None else 1 if defender else 0
        if self._recorder and self._recorder.battle.board:
            self._recorder.act(SetLayout(layout, side))
        else:
            self.board = Board(layout=layout, defender=side)
            self.changed.emit()

    def _choose_mission(self, mission: tuple[str, ...]) -> None:
        self._use(self._library.layouts(mission)[0] if mission else _OPEN_TABLES[0])

    def _begin(self, with_armies: bool = True) -> None:
        first = self.board.defender
        laid = self._recorder and self._recorder.act(SetLayout(self.board.layout, first))
        if laid and with_armies:
            self._deploy(first, 1 - first)

    def _deploy(self, *sides: int) -> None:
        if self._recorder:
            self._recorder.act(deploy(self._recorder.rules, *sides))

    def _add(self, kind: str | None) -> None:
        self._adding.show_value(None)
        if kind is not None:
            layout, self._selection.piece = editing.with_piece(self.board.layout, kind)
            self._use(layout)
            self._canvas.setFocus()

    def _set_zones(self, model: Layout | None) -> None:
        self._zones.show_value(None)
        if model:
            self._use(editing.with_zones(self.board.layout, model))

    def _put_away(self) -> None:
        self.board = Board(layout=self.board.layout, defender=self.board.defender)
        if self._recorder:
            self._recorder.act(PutBoardAway())

    def _open(self) -> None:
        if path := self._files.to_open("Open a layout", _KINDS):
            self._attempt(lambda: self._use(read_layout(path)))

    def _save(self) -> None:
        layout = self.board.layout
        if path := self._files.to_save(layout.name, "json"):
            named = layout if layout.credit else replace(layout, name=path.stem)
            self._attempt(partial(write_layout, path, named))

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except InputError as error:
            self.refused.emit(str(error))


def _variant(layout: Layout) -> str:
    if layout.deployment:
        return layout.caption
    return f'{layout.width:g}" by {layout.depth:g}"'
