"""How current each faction's numbers and rules are."""

from collections import defaultdict

from PySide6.QtWidgets import QWidget

from app.widgets.basics import column, label
from db.library import Library


class Versions(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines = label(wrap=True)
        self.setLayout(column(label("How current it is", "title"), self.lines))

    def show_library(self, library: Library) -> None:
        """Factions that are as current as each other share a line; the newest come first."""
        groups: dict[tuple[int, str, int], list[str]] = defaultdict(list)
        for faction in library.store.factions.values():
            if faction.date:
                groups[faction.edition, faction.date, faction.version or 0].append(faction.name)
        lines = []
        for (edition, date, version), names in sorted(groups.items(), reverse=True):
            which = f"data version {version}, of {date}" if version else f"as of {date}"
            lines.append(f"{edition}th edition, {which}: {', '.join(sorted(names))}.")
        self.lines.setText("\n\n".join(lines) or "No faction has a dated source.")
