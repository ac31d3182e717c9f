"""The widget that shows a card."""

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QCursor, QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QToolTip

from app.rules.layout_picture import layout_picture
from app.rules.markup import style_sheet
from app.theme import colours, faction_colour, is_theme_change
from models.board.layout import Layout

_MARGIN = 14
# By (large type, has a short answer). The largest zoom at which the answer fits is used.
_ZOOMS = {
    (False, False): (1.0,),
    (False, True): (1.75, 1.5, 1.25),
    (True, False): (1.9,),
    (True, True): (3.4, 2.9, 2.5, 2.2, 1.9),
}


class Card(QTextBrowser):
    """A click on a link emits the key that it names, and so does pointing at one."""

    followed = Signal(str)
    pointed_at = Signal(str)
    _answer = _rest = _faction = ""
    _large = False
    layouts: tuple[Layout, ...] = ()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Card")
        self.setOpenLinks(False)
        # Rounding makes a full-width table a pixel too wide.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(_MARGIN)
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._point)

    def show_html(self, answer: str, rest: str, faction: str = "", *, large: bool = False) -> None:
        self._answer, self._rest, self._faction, self._large = answer, rest, faction, large
        self._draw()

    def loadResource(self, _kind: int, url: QUrl | str) -> QImage | None:
        """A card's only pictures are those of its `layouts`."""
        width, _, name = QUrl(url).path().partition("/")
        layout = next((each for each in self.layouts if each.name == name), None)
        return (
            layout_picture(layout, int(width), self.devicePixelRatioF(), colours())
            if layout
            else None
        )

    def show_preview(self, html: str) -> None:
        place = QCursor.pos() if self.underMouse() else self.mapToGlobal(self.cursorRect().center())
        QToolTip.showText(place, html, self)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if is_theme_change(event) or event.type() == QEvent.Type.FontChange:
            self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._answer and self._fitting_style() != self.document().defaultStyleSheet():
            self._redraw()

    def _redraw(self) -> None:
        place = self.verticalScrollBar().value()
        self._draw()
        self.verticalScrollBar().setValue(place)

    def _draw(self) -> None:
        self.document().setDefaultStyleSheet(self._fitting_style())
        self.setHtml(f"<body>{self._answer}{self._rest}</body>")

    def _fitting_style(self) -> str:
        accent = faction_colour(self._faction) if self._faction else colours().accent
        *larger, least = (
            style_sheet(colours(), accent, self.fontInfo().pixelSize(), zoom)
            for zoom in _ZOOMS[self._large, bool(self._answer)]
        )
        return next(filter(self._fits, larger), least)

    def _fits(self, style: str) -> bool:
        """Measured as if there were a scroll bar, so that its coming and going changes nothing."""
        trial = QTextDocument()
        trial.setDefaultFont(self.font())
        trial.setDefaultStyleSheet(style)
        trial.setDocumentMargin(_MARGIN)
        trial.setHtml(f"<body>{self._answer}</body>")
        room = self.contentsRect()
        trial.setTextWidth(room.width() - self.verticalScrollBar().sizeHint().width())
        return trial.size().height() <= room.height()

    def _follow(self, url: QUrl) -> None:
        QToolTip.hideText()
        self.followed.emit(url.path() + f"#{url.fragment()}" * bool(url.fragment()))

    def _point(self, url: QUrl) -> None:
        if url.isEmpty():
            QToolTip.hideText()
        else:
            self.pointed_at.emit(url.path())
