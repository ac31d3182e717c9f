"""The round-by-round score sheet of both players, to read or to save as a picture."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from PySide6.QtGui import QColor, QImage, QPainter, QTextDocument
from PySide6.QtWidgets import QApplication

from app.theme import colours, side_colours
from app.widgets.pictures import png_of
from db.atomic_files import write_whole
from engine.score.sheet import sheet_lines
from engine.score.tally import Tally, result
from models.battle.battle import Battle
from models.battle.moment import ROUNDS
from models.phrases import dotted

# The plot marks each player's points with the same shape.
_MARKS = ("●", "■")
# In letters, and in the picture's pixels to one of the screen's.
_PICTURE_WIDTH, _SHARPNESS = 44, 2


def about(battle: Battle) -> str:
    """The opponent, the event and the mission, as far as they were given."""
    opponent, mission = battle.occasion.opponent, battle.mission
    facts = opponent and f"Against {opponent}", battle.occasion.event
    return dotted((*facts, mission.layout, mission.deployment, mission.twist))


def sheet_html(battle: Battle) -> str:
    sides = (_side(battle, side, counted) for side, counted in enumerate(result(battle).tallies))
    return f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(sides)}</table>'


def save_picture(battle: Battle, path: Path) -> None:
    """As a PNG file. Raises InputError if it cannot be written."""
    theme, font = colours(), QApplication.font()
    page = QTextDocument(defaultFont=font, documentMargin=font.pixelSize())
    heading = f"<h2>{escape(result(battle).headline)}</h2><p>{escape(about(battle))}</p>"
    page.setHtml(f'<body style="color:{theme.text}">{heading}{sheet_html(battle)}</body>')
    page.setTextWidth(_PICTURE_WIDTH * font.pixelSize())
    picture = QImage(page.size().toSize() * _SHARPNESS, QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(_SHARPNESS)
    picture.fill(QColor(theme.panel))
    with QPainter(picture) as painter:
        page.drawContents(painter)
    write_whole(path, png_of(picture))


def _side(battle: Battle, side: int, counted: Tally) -> str:
    theme, player = colours(), battle.sides[side]
    first = " (first turn)" * (side == battle.first)
    numbers = [f"R{number}" for number in range(1, ROUNDS + 1)]
    heading = f"color:{side_colours(battle)[side]}; background:{theme.raised}; font-weight:bold"
    rows = [_row(f"{_MARKS[side]} {player.name}{first}", [*numbers, "VP"], heading)]
    rows += [_row(line.title, [*line.rounds, line.total]) for line in sheet_lines(counted)]
    if counted.cut:
        rows.append(_row("Lost to caps", [*[None] * ROUNDS, counted.cut], f"color:{theme.muted}"))
    by_round = [vp if vp or n < battle.round else None for n, vp in enumerate(counted.by_round)]
    return "".join(rows) + _row("Total", [*by_round, counted.total], "font-weight:bold")


def _row(title: str, cells: Sequence[object], style: str = "") -> str:
    figures = "".join(
        f'<td align="right" width="9%" style="{style}">{"" if cell is None else cell}</td>'
        for cell in cells
    )
    return f'<tr><td style="{style}">{escape(title)}</td>{figures}</tr>'
