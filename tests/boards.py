"""Made-up units on a board."""

from models.board import actions as on_board
from models.board.board import BaseSize, Pose
from models.board.layout import Area, Feature, Layout, Site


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
