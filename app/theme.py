"""The look of the app: Fusion, an explicit dark or light palette, and one style sheet.

A widget asks for a look with its dynamic property `role`; `resources/theme.qss` lists the roles.
"""

import zlib
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

import resources
from models.battle.battle import Battle
from models.names import fold

_RESOURCES = Path(resources.__file__).parent
# The WCAG ratio for body text.
_LEAST_CONTRAST = 4.5


@dataclass(frozen=True)
class Colours:
    """Each is "#rrggbb". Those from `text` on can be read on window, panel, raised and selected."""

    window: str
    panel: str
    raised: str
    field: str
    selected: str
    line: str
    border: str
    disabled: str
    on_accent: str
    text: str
    muted: str
    accent: str
    good: str
    warning: str
    danger: str
    player_one: str
    player_two: str

    @property
    def players(self) -> tuple[str, str]:
        return self.player_one, self.player_two


THEMES = {
    "dark": Colours(
        window="#12151a",
        panel="#1b2027",
        raised="#29303a",
        field="#0e1115",
        selected="#1e3650",
        line="#2f3743",
        border="#566273",
        disabled="#6f7a89",
        on_accent="#0b1016",
        text="#edf0f4",
        muted="#a7b1bf",
        accent="#6cb6ff",
        good="#72d98d",
        warning="#f2c14e",
        danger="#ff8a7d",
        player_one="#c7a4ff",
        player_two="#5ad6c8",
    ),
    "light": Colours(
        window="#e9ecf0",
        panel="#ffffff",
        raised="#eff2f6",
        field="#ffffff",
        selected="#dae9fb",
        line="#d3d9e1",
        border="#8d98a7",
        disabled="#8a94a2",
        on_accent="#ffffff",
        text="#151a21",
        muted="#505b6a",
        accent="#0b5cb8",
        good="#166b31",
        warning="#805400",
        danger="#b3261e",
        player_one="#6636b8",
        player_two="#006b63",
    ),
}

# Hues in degrees. Any other faction gets one from its name.
_FACTION_HUES = {
    "death guard": 78,
    "drukhari": 172,
    "tyranids": 285,
    "world eaters": 2,
    "chaos daemons": 28,
    "adeptus astartes": 215,
    "necrons": 135,
    "orks": 105,
    "adeptus custodes": 45,
    "thousand sons": 195,
    "emperors children": 318,
    "blood angels": 356,
    "dark angels": 140,
    "space wolves": 205,
    "ultramarines": 220,
    "imperial fists": 52,
    "salamanders": 120,
    "adepta sororitas": 345,
    "adeptus mechanicus": 14,
    "astra militarum": 90,
    "grey knights": 200,
    "genestealer cults": 275,
    "tau empire": 32,
}
_LEAST_HUE_GAP = 50

_current = THEMES["dark"]


def colours() -> Colours:
    """The colours in use. Ask again after a theme change: see `is_theme_change`."""
    return _current


def is_theme_change(event: QEvent) -> bool:
    """For `changeEvent`, in widgets that paint themselves or build HTML."""
    return event.type() in (QEvent.Type.StyleChange, QEvent.Type.PaletteChange)


def apply_theme(app: QApplication, name: str = "dark", text_scale: float = 1.0) -> None:
    """Dress every widget, at any time. A name that is not in `THEMES` means dark."""
    global _current
    _current = THEMES.get(name, THEMES["dark"])
    if not app.styleSheet():
        app.setStyle("Fusion")
        for path in (_RESOURCES / "fonts").glob("*.otf"):
            QFontDatabase.addApplicationFont(str(path))
    sizes = {
        "small": 12,
        "body": 13,
        "large": 16,
        "title": 20,
        "roll": 24,
        "numeral": 32,
        "giant": 44,
    }
    pixels = {role: round(size * text_scale) for role, size in sizes.items()}
    # Our own, so that a view takes the same room on every system.
    font = QFont("Inter")
    font.setPixelSize(pixels["body"])
    app.setFont(font)
    app.setPalette(_palette(_current))
    sheet = Template((_RESOURCES / "theme.qss").read_text(encoding="utf-8")).substitute(
        asdict(_current),
        **{role: f"{size}px" for role, size in pixels.items()},
        icons=(_RESOURCES / "icons").as_posix(),
        tick="tick-dark" if _current is THEMES["dark"] else "tick-light",
    )
    app.setStyleSheet(sheet)


def app_icon() -> QIcon:
    return QIcon(str(_RESOURCES / "icons" / "tallyman.svg"))


def faction_colour(name: str) -> str:
    """A faction's own hue, made as light or dark as it must be to read as text in this theme."""
    return _readable(_hue(name), _current) if fold(name) else _current.muted


def _hue(faction: str) -> int:
    folded = fold(faction)
    return _FACTION_HUES.get(folded, zlib.crc32(folded.encode()) % 360)


@cache
def _readable(hue: int, theme: Colours) -> str:
    lightness, step = (150, 4) if theme is THEMES["dark"] else (110, -4)
    while True:
        colour = QColor.fromHsl(hue, 165, lightness).name()
        if contrast(colour, theme.selected) >= _LEAST_CONTRAST:
            return colour
        lightness += step


def side_colours(battle: Battle) -> tuple[str, str]:
    """Each player's colour, wherever they are shown: their faction's, if that tells them apart."""
    one, other = (side.faction for side in battle.sides)
    if one and other and _LEAST_HUE_GAP <= abs(_hue(one) - _hue(other)) <= 360 - _LEAST_HUE_GAP:
        return faction_colour(one), faction_colour(other)
    return _current.players


def contrast(one: str, other: str) -> float:
    """The WCAG contrast ratio of two colours, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(name: str) -> float:
    colour = QColor(name)
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else float(((part + 0.055) / 1.055) ** 2.4)
        for part in (colour.redF(), colour.greenF(), colour.blueF())
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for part, colour in {
        role.WindowText: theme.text,
        role.Base: theme.field,
        role.AlternateBase: theme.raised,
        role.Text: theme.text,
        role.ButtonText: theme.text,
        role.BrightText: theme.danger,
        role.PlaceholderText: theme.muted,
        role.ToolTipBase: theme.raised,
        role.ToolTipText: theme.text,
        role.Highlight: theme.accent,
        role.HighlightedText: theme.on_accent,
        role.Accent: theme.accent,
        role.Link: theme.accent,
        role.LinkVisited: theme.accent,
        role.Mid: theme.border,
    }.items():
        palette.setColor(part, QColor(colour))
    for part in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(theme.disabled))
    return palette
