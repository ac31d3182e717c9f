"""Where a list comes from: the clipboard, a drop or a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QWidget

from app.services.armies.list_files import bytes_of
from app.widgets.file_prompts import FilePrompts
from models.base import InputError

_KINDS = "Army lists (*.txt *.json *.ros *.rosz)"


class ListSources(QObject):
    """`take` hears each list, and may raise InputError; `refuse` hears why one was not taken."""

    def __init__(
        self, owner: QWidget, take: Callable[[bytes | str], None], refuse: Callable[[str], None]
    ) -> None:
        super().__init__(owner)
        self._take, self._refuse = take, refuse
        self._prompts = FilePrompts(owner)
        owner.setAcceptDrops(True)
        owner.installEventFilter(self)

    def paste(self) -> None:
        self._from_mime(QGuiApplication.clipboard().mimeData(), "The clipboard")

    def choose_file(self) -> None:
        if path := self._prompts.to_open("Open a list", _KINDS):
            self._from_file(path)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        event.acceptProposedAction()
        if event.type() == QEvent.Type.Drop:
            self._from_mime(event.mimeData(), "What was dropped")
        return True

    def _from_mime(self, data: QMimeData | None, source: str) -> None:
        urls = data.urls() if data else []
        if files := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self._from_file(files[0])
        elif data and data.hasImage() and not data.text().strip():
            self._refuse(f"{source} holds a picture; export the list as text from its app instead.")
        else:
            self._offer(source, lambda: data.text() if data else "")

    def _from_file(self, path: Path) -> None:
        self._offer(path.name, lambda: bytes_of(path))

    def _offer(self, source: str, fetch: Callable[[], bytes | str]) -> None:
        try:
            self._take(fetch())
        except InputError as error:
            self._refuse(f"{source}: {error}")
