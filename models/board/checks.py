"""What a layout from a file must be, beyond what its types say."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from models.board.layout import Layout, Outline

LEAST_SIDE, MOST_SIDE = 12, 240
_MOST_AREAS, _MOST_FEATURES, _MOST_CORNERS, _MOST_OBJECTIVES = 100, 400, 6000, 20


def repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def outlines_of(layout: Layout) -> Iterator[tuple[str, Outline]]:
    """Every polygon, after words for it."""
    yield from (("a deployment zone", zone) for zone in layout.zones)
    for area in layout.areas:
        yield f'the area "{area.id}"', area.polygon
        yield from ((f'a feature of "{area.id}"', each.polygon) for each in area.features)


@lru_cache(maxsize=2)
def first_fault(layout: Layout) -> str:
    return next(layout_faults(layout), "")


def layout_faults(layout: Layout) -> Iterator[str]:
    if not all(LEAST_SIDE <= side <= MOST_SIDE for side in (layout.width, layout.depth)):
        yield f'the table’s sides can be from {LEAST_SIDE}" to {MOST_SIDE}"'
    counts = (
        ("terrain areas", len(layout.areas), _MOST_AREAS),
        ("features", sum(len(area.features) for area in layout.areas), _MOST_FEATURES),
        ("corners in all", sum(len(outline) for _, outline in outlines_of(layout)), _MOST_CORNERS),
        ("objectives", len(layout.objectives), _MOST_OBJECTIVES),
    )
    yield from (f"it has {n} {what}; the limit is {most}" for what, n, most in counts if n > most)
    if len(layout.zones) not in (0, 2):
        yield "it needs two deployment zones, or none"
    for what, outline in outlines_of(layout):
        if len(set(outline)) < 3:
            yield f"{what} needs at least three corners"
    ids = [area.id for area in layout.areas]
    yield from (f'two terrain areas are called "{name}"' for name in repeated(ids))
    names = (site.name for site in layout.objectives)
    yield from (f'two objectives are called "{name}"' for name in repeated(names))
    for site in layout.objectives:
        if bool(site.areas) == bool(site.marker):
            yield f'the objective "{site.name}" needs either an area or a marker'
        for area in set(site.areas) - set(ids):
            yield f'the objective "{site.name}" is the area "{area}", which is not there'
        if site.zone not in (None, 0, 1):
            yield f'the objective "{site.name}" is in no deployment zone'
