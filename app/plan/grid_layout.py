"""Where the grid's rows and columns lie. Each is as large as its unit's whole name needs."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

# The width of a text.
Ruler = Callable[[str], int]
GAP = 5
# In lines of text: a column's least and most width, a row's most height, and the width of the
# rows' names when the columns are short of room and when they are not.
_NARROWEST, _WIDEST, _TALLEST, _NAMES_CROWDED, _NAMES_AT_EASE = 2.6, 8, 4, 13, 22
# A name above a column takes the first of these numbers of lines with which all the columns fit.
_LINES_ABOVE = 2, 3, 4


class Heading(NamedTuple):
    name: str
    points: str
    states: str


class Line(NamedTuple):
    text: str
    # The field of its `Heading`.
    part: str
    # States that there is room for beside a row's name.
    beside: str = ""


class GridLayout(NamedTuple):
    """Edges are counted from the first cell, and the last of each is the end of the cells."""

    left: int
    top: int
    across: list[int]
    down: list[int]
    rows: list[list[Line]]
    columns: list[list[Line]]


def lay_out(
    rows: Sequence[Heading],
    columns: Sequence[Heading],
    room: tuple[int, int],
    rulers: tuple[Ruler, Ruler],
    pitch: int,
) -> GridLayout:
    """`rulers` are those of the rows' type and the columns'; `pitch` is the height of a line."""
    (width, height), (beside, above) = room, map(cache, rulers)
    points = beside("0000") + 2 * GAP
    longest = max((beside(f"{row.name} {row.states}") + GAP for row in rows), default=0)
    crowded, at_ease = (
        min(longest, lines * pitch) + points for lines in (_NAMES_CROWDED, _NAMES_AT_EASE)
    )
    for most in _LINES_ABOVE:
        widths = [max(round(_NARROWEST * pitch), _narrowest(c, most, above) + GAP) for c in columns]
        if sum(widths) + at_ease <= width:
            break
    word = max((beside(word) for row in rows for word in _words(row.name)), default=0)
    left = max(crowded, word + points, min(at_ease, width - sum(widths)))
    widths = _filled(widths, width - left, _WIDEST * pitch)
    over = [
        [
            *_lines(each.name, "name", wide - GAP, above),
            Line(each.points, "points"),
            *_lines(each.states, "states", wide - GAP, above),
        ]
        for each, wide in zip(columns, widths, strict=True)
    ]
    # The points stand in one line, however many states are under them.
    under = [sum(line.part == "states" for line in lines) for lines in over]
    over = [
        lines + [Line("", "states")] * (max(under) - n)
        for lines, n in zip(over, under, strict=True)
    ]
    top = pitch * max(map(len, over), default=0) + GAP
    names = [_beside(row, left - points, beside) for row in rows]
    heights = _filled([pitch * len(lines) + 2 for lines in names], height - top, _TALLEST * pitch)
    across, down = (list(accumulate(sizes, initial=0)) for sizes in (widths, heights))
    return GridLayout(left, top, across, down, names, over)


def _filled(sizes: list[int], room: int, most: int) -> list[int]:
    """The smallest grow first, until they fill the room."""
    level = bisect(range(1, most + 1), room, key=lambda n: sum(max(n, size) for size in sizes))
    return [max(level, size) for size in sizes]


def _words(text: str) -> list[str]:
    """A line may break between these. A "+" stays with its leader."""
    return re.findall(r"(?:\+ )?[^\s-]+-*|-+", text)


def _lines(text: str, part: str, width: int, ruler: Ruler) -> list[Line]:
    lines: list[str] = []
    end = 0
    for word in _words(text):
        start = text.index(word, end)
        joined = "".join((*lines[-1:], text[end:start], word))
        if lines and ruler(joined) <= width:
            lines[-1] = joined
        else:
            lines.append(word)
        end = start + len(word)
    return [Line(line, part) for line in lines]


def _narrowest(heading: Heading, most: int, ruler: Ruler) -> int:
    """The least width at which no word is cut, and the name takes at most so many lines."""
    words = (heading.points, *_words(heading.name), *_words(heading.states))
    width = max(map(ruler, words))
    while len(_lines(heading.name, "name", width, ruler)) > most:
        width += GAP
    return width


def _beside(row: Heading, width: int, ruler: Ruler) -> list[Line]:
    lines = _lines(row.name, "name", width, ruler) or [Line("", "name")]
    if row.states and ruler(f"{lines[-1].text} {row.states}") + GAP <= width:
        return [*lines[:-1], lines[-1]._replace(beside=row.states)]
    return lines + _lines(row.states, "states", width, ruler)
