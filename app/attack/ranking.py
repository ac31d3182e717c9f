"""Every unit of the attacker's army against the one target, best first."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QTreeWidgetItem

from app.plan.job import Job
from app.services.attack_setup.ranking import Entrant, Ranked, rank
from app.services.odds.wording import destroy_chance
from app.widgets.basics import column, label
from app.widgets.name_list import NameTable
from db.library import Library
from engine.matchup.setup import Setup
from models.battle.battle import Battle

_HEADINGS = "Attacker", "Points", "Destroyed", "Wounds", "Per 100 pts"
_NO_ARMY = "Take the attacker from Battle or Armies, and its army's units are ranked here."
_HINT = "Each with none of its switches on. Click a heading to sort, or a unit to see its attack."


class _Row(QTreeWidgetItem):
    def __init__(self, ranked: Ranked) -> None:
        name, points, odds = ranked.entrant.name, ranked.entrant.points, ranked.odds
        wounds, per_100 = f"{odds.mean_damage:.1f}", f"{ranked.per_100:.1f}"
        figures = destroy_chance(odds), wounds, per_100 if points else "–"
        super().__init__([name, str(points or "–"), *figures])
        self.entrant = ranked.entrant
        self._figures = points, odds.destroyed, odds.mean_damage, ranked.per_100
        for place in range(1, len(_HEADINGS)):
            self.setTextAlignment(place, Qt.AlignmentFlag.AlignCenter)

    def __lt__(self, other: QTreeWidgetItem) -> bool:
        assert isinstance(other, _Row)
        if not (place := self.treeWidget().sortColumn()):
            return self.text(0) < other.text(0)
        return self._figures[place - 1] < other._figures[place - 1]


class Ranking(QFrame):
    # An Entrant.
    chosen = Signal(object)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._library, self.job = library, Job(self)
        self._asked: tuple[object, ...] = ()
        self.table = NameTable("Attackers, ranked", _HEADINGS, [0])
        self.table.setSortingEnabled(True)
        self.table.sortByColumn(_HEADINGS.index("Wounds"), Qt.SortOrder.DescendingOrder)
        self.table.header().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        for signal in (self.table.itemClicked, self.table.itemActivated):
            signal.connect(lambda item: self.chosen.emit(item.entrant))
        self._hint = label("", "small", wrap=True)
        self.job.failed.connect(self._hint.setText)
        self.setLayout(column(self.table, self._hint, margin=8))

    def ask(self, live: Battle | None, setup: Setup | None, entrants: list[Entrant]) -> None:
        """With no `setup`, or nobody to rank, it is emptied."""
        question = setup and (setup.target, setup.kind, setup.situation, setup.distance)
        rest = setup and (setup.modifiers, setup.rulings, setup.edition)
        if (asked := (live, question, rest, entrants)) == self._asked:
            return
        self._asked = asked
        self.job.cancel()
        self.table.clear()
        self._hint.setText("Working it out…" if setup and entrants else _NO_ARMY)
        if setup and entrants:
            self.job.start(partial(rank, self._library, live, setup, entrants), self._show)

    def forget(self) -> None:
        self.job.cancel()
        self._asked = ()

    def _show(self, found: list[Ranked]) -> None:
        self.table.addTopLevelItems([_Row(each) for each in found])
        self._hint.setText(_HINT if found else "None of them can make this kind of attack.")
