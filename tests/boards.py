"""Made-up units on a board, and a mouse for the real one."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsSimpleTextItem

from models.board import actions as on_board
from models.board.board import BaseSize, Pose
from models.board.layout import Area, Feature, Layout, Site

_LEFT, _NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def ruin(name, left, top, right, bottom, wall=None):
    """With no wall given, it has a light feature in its top left corner."""
    feature = Feature(category="light", polygon=box(left, top, left + 0.1, top + 0.1))
    if wall:
        feature = Feature(category="dense", polygon=box(*wall))
    return Area(id=name, polygon=box(left, top, right, bottom), features=(feature,))


def lay(table, *areas, objectives=()):
    """Zones reach 12" from the short edges. Bases are 1" across, and a Vehicle's 4"."""
    sites = tuple(Site(name=name, areas=(name,)) for name in objectives)
    zones = box(0, 0, 12, 44), box(48, 0, 60, 44)
    table.do(on_board.SetLayout(Layout(zones=zones, areas=areas, objectives=sites)))
    for key, sheet in table.battle.datasheets.items():
        across = 4 if "Vehicle" in sheet.keywords else 1
        table.do(on_board.SetSize(key, BaseSize(across, across)))
    return table


def put(table, name, x, y, step=(0, 1.1), wrap=8):
    """Its models in a line from the point, and after every `wrap` in a new one to the right."""
    unit = table.unit(name)
    places = tuple(
        Pose(x + step[0] * (n % wrap) + 1.1 * (n // wrap), y + step[1] * (n % wrap))
        for n in range(len(unit.models))
    )
    return table.do(on_board.Move({unit.id: places}))


class Hands:
    """A player's mouse on the Board tab. Points are inches."""

    def __init__(self, player):
        self.player, self.view = player, player.window.board_tab.view
        self.cloth = self.view.canvas.viewport()

    @property
    def battle(self):
        return self.view.recorder.battle

    def id(self, name):
        return next(unit.id for unit in self.battle.units.values() if name in unit.name)

    def bases(self, name):
        return self.view.recorder.rules.measures.bases(self.id(name))

    def at(self, name, model=0):
        return self.bases(name)[model].centre

    def pixel_of(self, point):
        return self.view.canvas.mapFromScene(*point)

    def click(self, point, keys=_NO_KEYS, how=QTest.mouseClick):
        how(self.cloth, _LEFT, keys, self.pixel_of(point))
        self.player.settle()

    def press(self, point, keys=_NO_KEYS):
        self.click(point, keys, QTest.mousePress)

    def point(self, point):
        QTest.mouseMove(self.cloth, self.pixel_of(point))

    def release(self, point):
        self.click(point, how=QTest.mouseRelease)

    def drag(self, start, end, keys=_NO_KEYS):
        self.press(start, keys)
        self.point(end)
        self.release(end)

    def texts(self):
        """All the words on the board itself."""
        items = self.view.canvas.board.items()
        return [item.text() for item in items if isinstance(item, QGraphicsSimpleTextItem)]
