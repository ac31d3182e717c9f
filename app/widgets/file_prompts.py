"""Asking for a file to open, or for the name of one to save."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

_LONGEST_NAME = 60


class FilePrompts:
    """Each dialog opens in the folder that the last one used. None means that it was cancelled."""

    def __init__(self, parent: QWidget) -> None:
        self._parent = parent
        self._folder = Path.home()

    def to_open(self, caption: str, kinds: str) -> Path | None:
        """`kinds` is as "Errata (*.json)"."""
        name, _ = QFileDialog.getOpenFileName(
            self._parent, caption, str(self._folder), f"{kinds};;All files (*)"
        )
        return self._remembered(Path(name)) if name else None

    def folder_to_open(self, caption: str) -> Path | None:
        name = QFileDialog.getExistingDirectory(self._parent, caption, str(self._folder))
        return self._remembered(Path(name)) if name else None

    def to_save(self, title: str, suffix: str) -> Path | None:
        """The name that it offers is made from `title`."""
        stem = re.sub(r"[\W_]+", "-", title.replace("→", "into")).strip("-")[:_LONGEST_NAME]
        offered = self._folder / f"{stem or 'tallyman'}.{suffix}"
        name, _ = QFileDialog.getSaveFileName(
            self._parent, "Save", str(offered), f"{suffix.upper()} files (*.{suffix})"
        )
        if not name:
            return None
        path = Path(name)
        completed = Path(f"{name}.{suffix}")
        # The dialog asked about replacing the name as typed, not the completed one.
        return self._remembered(path if path.suffix or completed.exists() else completed)

    def _remembered(self, path: Path) -> Path:
        self._folder = path.parent
        return path
