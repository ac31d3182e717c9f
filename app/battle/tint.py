"""A player's colour on a label or a button."""

from PySide6.QtWidgets import QLabel, QPushButton


def tint(widget: QLabel | QPushButton, colour: str) -> None:
    """A label's text takes it, and a button is filled with it while it is checked."""
    if isinstance(widget, QLabel):
        sheet = f"QLabel {{ color: {colour}; border-color: {colour}; }}"
    else:
        sheet = f"QPushButton:checked {{ background: {colour}; border-color: {colour}; }}"
    # Setting a style sheet is slow even when it is the same one.
    if widget.styleSheet() != sheet:
        widget.setStyleSheet(sheet)
