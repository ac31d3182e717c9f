"""Widgets side by side, wrapping where large text leaves no room."""

from PySide6.QtWidgets import QWidget

from app.widgets.flow_layout import FlowLayout


def flow(*widgets: QWidget) -> FlowLayout:
    layout = FlowLayout()
    for widget in widgets:
        layout.addWidget(widget)
    return layout
