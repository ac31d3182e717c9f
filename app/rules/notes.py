"""The bookmark and the private note on the page that is showing."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.services.reference.bookmarks import Mark, Marks
from app.widgets.basics import button, column, label, relabel
from app.widgets.kept_text import KeptText
from app.widgets.message_line import MessageLine
from models.base import InputError

_LINES = 3


class Notes(QWidget):
    """A note is saved as it is typed. The two buttons are for the view to place."""

    changed = Signal()

    def __init__(self, marks: Marks) -> None:
        super().__init__()
        self.marks = marks
        self._mark: Mark | None = None
        self._private = True
        self._writing = False
        self.bookmark = button("Bookmark", self._toggle_bookmark, role="chip", tip="Ctrl+B")
        self.add = button("Note", self._start_note, role="flat", tip="Ctrl+Shift+N")
        self.text = KeptText("Your note", self._save_note, self._saved_note, self._say)
        self.text.setFixedHeight(self.fontMetrics().lineSpacing() * _LINES + 20)
        self.trouble = MessageLine("danger")
        title = label("YOUR NOTE · hidden in large type", "caption")
        self.setLayout(column(title, self.text, self.trouble, spacing=2))

    def show_mark(self, mark: Mark | None, *, private: bool) -> None:
        """None is a page that can have neither. Unless `private`, nothing of the player's shows."""
        self._mark, self._private, self._writing = mark, private, False
        self.text.show_text(mark.note if mark else "")
        self._show_bookmark(bool(mark and mark.bookmarked))
        self._say("")

    def _show_bookmark(self, bookmarked: bool) -> None:
        self.bookmark.setChecked(bookmarked)
        relabel(self.bookmark, "★ Bookmarked" if bookmarked else "☆ Bookmark")

    def _say(self, trouble: str) -> None:
        self.trouble.say(trouble and f"Not saved: {trouble}")
        for each in (self.bookmark, self.add):
            each.setVisible(self._private)
            each.setEnabled(self._mark is not None)
        self.setVisible(self._private and bool(self._writing or trouble or self.text.toPlainText()))

    def _start_note(self) -> None:
        self._writing = True
        self.show()
        self.text.setFocus()
        self.text.moveCursor(self.text.textCursor().MoveOperation.End)

    def _toggle_bookmark(self) -> None:
        wanted = self.bookmark.isChecked()
        try:
            if self._mark:
                self.marks.bookmark(self._mark, wanted)
        except InputError as error:
            wanted = not wanted
            self._say(str(error))
        self._show_bookmark(wanted)
        self.changed.emit()

    def _save_note(self, text: str) -> None:
        if self._mark:
            self._writing = True
            self.marks.write(self._mark, text)
            self._say("")
            self.changed.emit()

    def _saved_note(self) -> str:
        mark = self._mark and self.marks.all().get(self._mark.key)
        return mark.note if mark else ""
