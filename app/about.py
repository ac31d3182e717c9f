"""The About box: what Tallyman is not, and whose data it uses."""

from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from app.widgets.basics import button, column, label, letters, row

_TEXT = """
<p>An offline battle tracker, rules reference and odds calculator for Warhammer 40,000.
Its code is under the MIT licence.</p>
<p><b>Tallyman is unofficial.</b> It is not made, approved or endorsed by Games Workshop, who own
Warhammer 40,000 and its names. Its rules are summaries: your books have the last word.</p>
<p><a href="https://40kdc.alpacasoft.dev">Powered by 40kdc-data</a>
(https://40kdc.alpacasoft.dev). Datasheets and missions are by Alpaca Software and the 40kdc
community contributors, under
<a href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</a> and the MIT licence;
Tallyman corrects some of them. The terrain layouts are Battlemaster’s, from the same source.</p>
<p>The rule packs were checked against Wahapedia, game-datacards and BSData. The typeface is
Inter, under the SIL Open Font License.</p>
"""


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Tallyman")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = label(_TEXT, wrap=True)
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.setOpenExternalLinks(True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.text.setMinimumWidth(letters(self, 62))
        title = label(f"Tallyman {version('tallyman')}", "title")
        self.setLayout(column(title, self.text, row(None, button("Close", self.close)), margin=16))
        # Left to itself, Qt holds a new window to two thirds of the screen.
        self.resize(self.sizeHint().width(), self.heightForWidth(self.sizeHint().width()))
