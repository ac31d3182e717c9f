"""What every drop-down list in a scrolling panel has in common."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox

from app.widgets.line_breaks import broken

_LIST_PADDING = 24


class DropDown(QComboBox):
    """Closed, it asks for room for `letters`, and a choice that is longer takes more lines.

    Open, it is as wide as its longest entry.
    """

    def __init__(self, name: str, letters: int) -> None:
        super().__init__()
        self._line_breaks = 0
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.currentTextChanged.connect(self._count_lines)

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        box, text = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, text, self).width()
        option.currentText = broken(option.currentText, room, self.fontMetrics())

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(0, self._line_breaks * self.fontMetrics().lineSpacing())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._count_lines()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + _LIST_PADDING)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change it."""
        event.ignore()

    def _count_lines(self) -> None:
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            option = QStyleOptionComboBox()
            self.initStyleOption(option)
            if (count := option.currentText.count("\n")) != self._line_breaks:
                self._line_breaks = count
                self.updateGeometry()
