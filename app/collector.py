"""When Python looks for unreachable cycles: between the player's actions, not in them."""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication, QPixmapCache

_LOOK_EVERY_MS = 500
# Each planner, battle in force and list reader that is dropped leaves a cycle. In new blocks, of
# about 60 bytes: what is worth collecting in a pause, and what cannot wait for one.
_SOME_BLOCKS, _MOST_BLOCKS = 30_000, 100_000
_IDLE_BLOCKS = 100
_PIXMAP_KILOBYTES = 1024
# Only glibc needs asking for what has been freed, such as a danger map's arrays, to be given back.
_TRIM = getattr(ctypes.pythonapi, "malloc_trim", lambda _spare: 0)
_TUNE = getattr(ctypes.pythonapi, "mallopt", lambda _setting, _value: 0)
_M_ARENA_MAX = -8


def collect_seldom() -> None:
    """A full collection takes 100 ms, which would show in the action that it fell in."""
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 100)


class Collector(QObject):
    """Collects once enough has been allocated, since Python seldom gives its peak back."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Else each worker thread gets a heap of its own, with its own holes.
        _TUNE(_M_ARENA_MAX, 1)
        QPixmapCache.setCacheLimit(_PIXMAP_KILOBYTES)
        self._kept = self._seen = sys.getallocatedblocks()
        timer = QTimer(self, interval=_LOOK_EVERY_MS)
        timer.timeout.connect(self._look)
        timer.start()

    def _look(self) -> None:
        seen, self._seen = self._seen, sys.getallocatedblocks()
        busy = abs(self._seen - seen) > _IDLE_BLOCKS
        if QGuiApplication.mouseButtons():
            return
        if self._seen > self._kept + (_MOST_BLOCKS if busy else _SOME_BLOCKS):
            gc.collect()
            self._kept = sys.getallocatedblocks()
        if busy:
            _TRIM(0)
