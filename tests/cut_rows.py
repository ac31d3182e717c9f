"""Finds rows of a list whose words are not all drawn where they can be read."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintDevice, QPaintEngine, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem


class _TextRecorder(QPaintEngine):
    """Keeps each run of text that is drawn, with its box."""

    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.runs = []

    def drawTextItem(self, at, item):
        # From the top of the capitals, roughly, to the baseline.
        height = item.ascent() * 0.7
        self.runs.append((item.text(), QRectF(at.x(), at.y() - height, item.width(), height)))

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        return True

    begin = end = updateState = drawPath = drawPolygon = drawPixmap = _ignore


class _Page(QPaintDevice):
    def __init__(self, like):
        super().__init__()
        self._like, self.engine = like, _TextRecorder()

    def paintEngine(self):
        return self.engine

    def metric(self, which):
        return self._like.metric(which)


def cut_rows(view, column=0):
    """Each row whose cell, as it is drawn, lacks some of its name or its description."""
    model, faults = view.model(), []
    assert model.rowCount()
    for index in (model.index(row, column) for row in range(model.rowCount())):
        option, page = QStyleOptionViewItem(), _Page(view)
        view.initViewItemOption(option)
        option.rect = view.visualRect(index)
        with QPainter(page) as painter:
            view.itemDelegateForIndex(index).paint(painter, option, index)
        box = QRectF(option.rect)
        box.setRight(min(box.right(), view.viewport().width()))
        drawn = "".join(text for text, place in page.engine.runs if box.contains(place))
        whole = index.data() + (index.data(Qt.ItemDataRole.AccessibleDescriptionRole) or "")
        if "".join(drawn.split()) != "".join(whole.split()):
            faults.append((whole, drawn))
    return faults
