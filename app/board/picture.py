"""The board as a picture to post."""

from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter
from PySide6.QtWidgets import QApplication

from app.board.scene import BoardScene
from app.theme import colours, side_colours
from app.widgets.pictures import png_of
from db.atomic_files import write_whole
from models.battle.battle import Battle
from models.phrases import dotted

_LONG_SIDE, _BORDER, _HEAD, _FOOT = 1900, 30, 70, 50
# Labels are sized as for a board of this width on the screen.
_AS_ON_SCREEN = 1150
_LEFT, _RIGHT = (
    Qt.AlignmentFlag.AlignVCenter | each
    for each in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


def save_picture(path: Path, scene: BoardScene, battle: Battle, moment: str) -> None:
    """The whole table with whatever is on show, under the armies' names."""
    table, layout, theme = scene.sceneRect(), scene.layout, colours()
    longer = max(table.width(), table.height())
    board = QRectF(
        _BORDER, _HEAD, table.width() * _LONG_SIDE / longer, table.height() * _LONG_SIDE / longer
    )
    image = QImage(
        round(board.right() + _BORDER), round(board.bottom() + _FOOT), QImage.Format.Format_RGB32
    )
    image.fill(QColor(theme.window))
    was = scene.pixel
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scene.set_pixel(longer / _AS_ON_SCREEN)
        scene.render(painter, board, table)
        scene.set_pixel(was)
        head = QRectF(board.left() + 18, 8, board.width() - 36, _HEAD - 8)
        foot = QRectF(head.left(), board.bottom() - 8, head.width(), _FOOT)
        inks = side_colours(battle)
        about = dotted((layout.name, layout.deployment, moment))
        for box, words, ink, pixels, where in (
            (head, battle.sides[0].name, inks[0], 34, _LEFT),
            (head, battle.sides[1].name, inks[1], 34, _RIGHT),
            (foot, about, theme.text, 21, _LEFT),
            (foot, dotted((layout.credit, "Tallyman")), theme.muted, 17, _RIGHT),
        ):
            font = QFont(QApplication.font())
            font.setPixelSize(pixels)
            font.setBold(box is head)
            painter.setFont(font)
            painter.setPen(QColor(ink))
            painter.drawText(box, where, words)
    write_whole(path, png_of(image))
