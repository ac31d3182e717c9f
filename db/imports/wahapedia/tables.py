"""One file of Wahapedia's export, as Wahapedia writes it or as a spreadsheet saves it again.

Wahapedia puts "|" between fields and after the last, and quotes nothing, not even a line break.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from models.base import InputError, located
from models.names import fold
from models.text import decode_text

_DELIMITERS = "|\t;,"
_TITLE_LINES = 6
_LONGEST_FIELD = 100_000
_MOST_ROWS = 200_000

_Lines = list[tuple[int, list[str]]]


class Row(dict[str, str]):
    """By column. One that the file lacks is empty."""

    __slots__ = ("place",)
    place: str

    def __missing__(self, column: str) -> str:
        return ""


def is_true(cell: str) -> bool:
    """A spreadsheet writes it in its own language."""
    return fold(cell) in ("true", "1", "yes", "y", "wahr", "vrai", "verdadero", "vero", "waar")


def read_table(name: str, content: bytes, columns: Sequence[str]) -> list[Row]:
    """`columns` must be there, in any order. The first is the one that every row has filled."""
    with located(name):
        (_, header), *lines = _lines(decode_text(content), columns)
        header = list(map(_column, header))
        for column in columns:
            if header.count(column) != 1:
                how = "twice" if column in header else "nowhere"
                raise InputError(f'row 1: the column "{column}" stands {how} in the header')
        key = header.index(columns[0])
        rows = []
        for number, cells in _rejoined(lines, key) if columns[0].endswith("id") else lines:
            if max(map(len, cells)) > _LONGEST_FIELD:
                raise InputError(f"row {number}: a field is over {_LONGEST_FIELD} characters long")
            row = Row(zip(header, map(_cell, header, cells), strict=True))
            row.place = f"{name}: row {number}"
            if _column(cells[key]) != columns[0]:
                rows.append(row)
    return rows


def _column(title: str) -> str:
    return re.sub("[ -]", "_", title.strip('" \t\xa0').lower())


def _cell(column: str, text: str) -> str:
    text = " ".join(text.split())
    # A spreadsheet drops the zeros in front of an id.
    return text.lstrip("0'").removesuffix(".0") if column.endswith("id") else text


def _lines(text: str, columns: Sequence[str]) -> _Lines:
    """The header and each row that is not blank, all of one width, with their line numbers."""
    if not text.strip():
        raise InputError("the file is empty")
    if text.count("\n") > _MOST_ROWS:
        raise InputError(f"it has more than the limit of {_MOST_ROWS} rows")
    skipped, header, delimiter = _header(text, columns)
    text = text.split("\n", skipped)[-1]
    if delimiter == "|":
        text = _unwrapped(text, header)
    try:
        lines = _quoted(text, delimiter)
    except InputError:
        if delimiter != "|" or '|"' in header:
            raise
        lines = _unquoted(text)
    return [(number + skipped, cells) for number, cells in lines if "".join(cells).strip()]


def _header(text: str, columns: Sequence[str]) -> tuple[int, str, str]:
    """The lines above it, the header itself and its delimiter."""
    for skipped, line in enumerate(text.split("\n", _TITLE_LINES)[:_TITLE_LINES]):
        if columns[0] in map(_column, re.split(f"[{_DELIMITERS}]", line)):
            return skipped, line, "|" if "|" in line else max(_DELIMITERS, key=line.count)
    raise InputError(f'row 1: not Wahapedia’s export, which has a column "{columns[0]}" here')


def _unwrapped(text: str, header: str) -> str:
    """Opened as ordinary CSV, each line lands in one cell, or in several if it has commas."""
    padding = header[-1] if header[-1] in ",;\t" else ""
    if not padding and not re.search(r'^"[^"|\n]*\|.*\|"$', text, re.MULTILINE):
        return text
    outer = padding or "\0"
    try:
        rows = csv.reader(io.StringIO(text), delimiter=outer)
        return "".join(outer.join(cells).rstrip(outer) + "\n" for cells in rows)
    except csv.Error:
        return text


def _quoted(text: str, delimiter: str) -> _Lines:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    try:
        lines = [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        cause = "the file is cut short" if "end of data" in str(error) else f"not CSV ({error})"
        raise InputError(f"row {reader.line_num}: {cause}") from None
    width = len(lines[0][1])
    for number, cells in lines:
        if len(cells) != width:
            raise _misfit(number, len(cells), width, last=number == lines[-1][0])
    return lines


def _unquoted(text: str) -> _Lines:
    """A row goes on over line breaks until it has all its fields."""
    lines: _Lines = []
    width = text.partition("\n")[0].count("|") + 1
    pending: list[str] = []
    start = fields = 0
    for number, line in enumerate(text.split("\n"), start=1):
        if not pending:
            if not line.strip("| \t"):
                continue
            start, fields = number, 1
        pending.append(line)
        fields += line.count("|")
        if fields > width:
            whole = fields - line.count("|") if len(pending) > 1 else fields
            raise _misfit(start, whole, width, last=False)
        if fields == width:
            lines.append((start, "\n".join(pending).split("|")))
            pending = []
    if pending:
        raise _misfit(start, fields, width, last=True)
    return lines


def _misfit(number: int, fields: int, width: int, last: bool) -> InputError:
    if last and fields < width:
        return InputError(f"row {number}: the file is cut short")
    return InputError(f"row {number}: it has {fields} fields where the header has {width}")


def _rejoined(lines: _Lines, key: int) -> Iterator[tuple[int, list[str]]]:
    """A spreadsheet makes two rows of one that has a line break, and the second has no id."""
    held: tuple[int, list[str]] | None = None
    for number, cells in lines:
        if re.fullmatch(r"'?\d+(\.0)?|[A-Za-z_ ]{1,20}", cells[key].strip()) and any(cells[1:]):
            if held:
                yield held
            held = number, cells
            continue
        earlier = held[1] if held else []
        broken = max((place for place, cell in enumerate(earlier) if cell), default=len(cells))
        if not held or any(cells[len(cells) - broken :]) or not broken:
            raise InputError(f'row {number}: "{cells[key][:40]}" is not an id')
        earlier[broken:] = [f"{earlier[broken]} {cells[0]}", *cells[1 : len(cells) - broken]]
    if held:
        yield held
