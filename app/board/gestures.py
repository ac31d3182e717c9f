"""What a drag on the board does: move models or terrain, measure, or pick with a band."""

from math import inf

from app.battle.recorder import BattleRecorder
from app.board.drawing import DASHED, Depth, Tag, disc, faded, path_through, pen
from app.board.scene import BoardScene
from app.board.selection import Selection
from app.theme import colours, side_colours
from engine.board import editing
from engine.board.bases import Base, Bases
from engine.board.battle.handling import Handful, Measurement, ModelId, ruler
from engine.board.battle.objections import SLACK
from engine.board.battle.standing import board_of
from engine.board.position import coherent
from models.board.actions import SetLayout
from models.board.layout import Point


class Gesture:
    """From a press of the button to its release. `degrees` is how far the wheel has turned it."""

    def __init__(self, scene: BoardScene, start: Point) -> None:
        self._scene, self._start, self.point = scene, start, start
        self.degrees = 0.0

    @property
    def _by(self) -> Point:
        return self.point[0] - self._start[0], self.point[1] - self._start[1]

    def show(self) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The button was released."""

    def _show_tape(self, route: tuple[Point, ...], words: list[str], ink: str) -> None:
        scene = self._scene
        scene.tape.wipe()
        scene.tape.draw(path_through(route), Depth.TAPE, pen(ink, 2 * scene.pixel))
        for end in (*route[:1], *route[-1:]):
            scene.tape.draw(disc(end, 3 * scene.pixel), Depth.TAPE, fill=faded(ink, 1))
        tag = Tag(((line, ink) for line in words), ink, size=1.15)
        scene.add_tag(scene.tape, tag, self.point[0], self.point[1] - 48 * scene.pixel)


class Carry(Gesture):
    """Moves models."""

    def __init__(
        self, scene: BoardScene, start: Point, recorder: BattleRecorder, hand: Handful
    ) -> None:
        super().__init__(scene, start)
        self._recorder, self._hand = recorder, hand

    def show(self) -> None:
        moved = self._hand.moved(self._by, self.degrees)
        for unit_id, bases in moved.items():
            self._scene.pieces[unit_id].put(bases)
        measured = self._hand.measure(moved)
        words, broken = _in_words(measured, moved)
        self._show_tape(measured.way.route, words, colours().danger if broken else colours().text)

    def finish(self) -> None:
        self._scene.tape.wipe()
        landed = self._hand.landed(self._hand.moved(self._by, self.degrees))
        self._recorder.act(self._hand.move(landed))


def _in_words(measured: Measurement, moved: dict[str, Bases]) -> tuple[list[str], bool]:
    """The lines on the tape, and whether the move breaks a rule."""
    inches, allowed, name = measured.way.inches, measured.allowed, measured.name
    words = ["No way there" if inches == inf else f'{inches:.1f}"']
    if name and inches < inf:
        words[0] += f' of {allowed:g}" {name}'
    if name and allowed + SLACK < inches < inf:
        words.append(f'{max(inches - allowed, 0.1):.1f}" too far')
    if not all(map(coherent, moved.values())):
        words.append("Out of coherency")
    return words, inches == inf or len(words) > 1


class Measure(Gesture):
    """The ruler stays on show until the next press."""

    def __init__(self, scene: BoardScene, start: Point, models: dict[ModelId, Base]) -> None:
        super().__init__(scene, start)
        self._models = models

    def show(self) -> None:
        way = ruler(self._models, self._start, self.point)
        self._show_tape(way.route, [f'{way.inches:.2f}"'], colours().accent)


class Band(Gesture):
    """Picks the models whose centres are inside a rectangle."""

    def __init__(
        self, scene: BoardScene, start: Point, selection: Selection, models: dict[ModelId, Base]
    ) -> None:
        super().__init__(scene, start)
        self._selection, self._models = selection, models

    def show(self) -> None:
        (left, top), (right, bottom), ink = self._start, self.point, colours().accent
        box = path_through(((left, top), (right, top), (right, bottom), (left, bottom)), True)
        self._scene.tape.wipe()
        self._scene.tape.draw(box, Depth.TAPE, pen(ink, self._scene.pixel, DASHED), faded(ink, 0.1))

    def finish(self) -> None:
        self._scene.tape.wipe()
        (left, right), (top, bottom) = map(sorted, zip(self._start, self.point, strict=True))
        inside = (
            m for m, b in self._models.items() if left <= b.x <= right and top <= b.y <= bottom
        )
        self._selection.pick(inside)


class Shift(Gesture):
    """Moves a terrain area or a marker."""

    def __init__(
        self, scene: BoardScene, start: Point, recorder: BattleRecorder, piece: str
    ) -> None:
        super().__init__(scene, start)
        self._recorder, self._piece, self._board = recorder, piece, board_of(recorder.battle)

    def show(self) -> None:
        layout = editing.moved(self._board.layout, self._piece, self._by, self.degrees)
        inks = side_colours(self._recorder.battle)
        self._scene.show_table(layout, (inks[self._board.zone_of(n)] for n in (0, 1)), self._piece)
        points = [p for area in editing.areas_of(layout, self._piece) for p in area.polygon]
        points = points or [
            s.marker for s in layout.objectives if s.marker and s.name == self._piece
        ]
        left, top = (min(each) for each in zip(*points, strict=True))
        self._show_tape((), [f'{left:.1f}" from the left, {top:.1f}" from the top'], colours().text)

    def finish(self) -> None:
        self._scene.tape.wipe()
        layout = editing.moved(self._board.layout, self._piece, self._by, self.degrees)
        self._recorder.act(SetLayout(layout, self._board.defender))
