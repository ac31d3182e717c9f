"""Pictures as files."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter


def png_of(picture: QImage) -> bytes:
    encoded = QBuffer()
    QImageWriter(encoded, b"png").write(picture)
    return bytes(encoded.data().data())
