"""Tabs that leave the screen alone when a label changes inside them."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QTabWidget

# In less, the parts of a view would squeeze each other.
_LEAST_EMS = 40


class CalmTabs(QTabWidget):
    """Qt's own repaints every page whenever anything in one asks for a new layout."""

    def __init__(self) -> None:
        super().__init__()
        self._needs: tuple[QSize, ...] = ()
        self.setDocumentMode(True)
        self.currentChanged.connect(self.updateGeometry)

    def minimumSizeHint(self) -> QSize:
        """That of the page on show alone, so that no other makes it scroll."""
        page = self.currentWidget().minimumSizeHint() if self.count() else QSize()
        least = QSize(0, _LEAST_EMS * self.fontInfo().pixelSize())
        return (page + QSize(0, self.tabBar().sizeHint().height())).expandedTo(least)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            needs = self.minimumSizeHint(), self.tabBar().sizeHint()
            if needs == self._needs:
                return True
            self._needs = needs
        return super().event(event)
