"""The Attack view."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from app.attack.explanation import Explanation
from app.attack.inputs import Inputs
from app.attack.ranking import Ranking
from app.attack.results import Results
from app.services.attack_setup.answer import Answer, answer
from app.services.odds.odds_csv import odds_csv
from app.services.odds.scenario_files import read_scenario, write_scenario
from app.widgets.basics import LineLabel, button, column, relabel, restyle, row
from app.widgets.file_prompts import FilePrompts
from app.widgets.pictures import png_of
from app.widgets.worker import Worker
from db.atomic_files import write_whole
from db.library import Library
from engine.battle.now.suggestions import AttackOnShow
from engine.matchup.setup import BattleUnit, Setup
from models.army import Army
from models.attack.odds import Play
from models.attack.scenario import Rulings, Scenario
from models.base import InputError
from models.battle.battle import Battle

ODDS_OFF = "The odds are turned off for this battle."
# Old figures stay this long, so that a quick answer does not flicker.
_PATIENCE_MS = 250


class AttackView(QWidget):
    """It reads the battle and never changes it. While hidden it only takes note of changes."""

    def __init__(
        self,
        library: Library,
        armies: Callable[[], Mapping[str, Army]] = dict,
        sandbox: Callable[[], Battle | None] = lambda: None,
    ) -> None:
        """`armies` and `sandbox` are asked whenever the view is shown."""
        super().__init__()
        self._armies, self._sandbox = armies, sandbox
        self._live: Battle | None = None
        self._library = library
        self._battle: Battle | None = None
        self._asked: tuple[Setup, Battle | None] | None = None
        self.play: Play | None = None
        self._worker, self._file_worker = Worker(self), Worker(self)
        self._prompts = FilePrompts(self)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self._show_message("Working it out…"))

        self.inputs = Inputs(library)
        self.results = Results()
        self.explanation = Explanation()
        self.inputs.changed.connect(self._recalculate)
        self.results.decisions.changed.connect(self._recalculate)
        self.swap = button("Swap sides", self._swap)
        self.pin = button("Pin", self._pin, tip="Keep this result on the charts, to compare")
        self.pin.setCheckable(True)
        self.ranking = Ranking(library)
        self.ranking.chosen.connect(lambda entrant: self.inputs.attacker.choose_army_unit(entrant))
        self.rank = button("Rank", self._recalculate, tip="Every unit of the attacker's army")
        self.in_sandbox = button("Sandbox", self._follow_battle, tip="Use the Plan tab's sandbox")
        for each in (self.rank, self.in_sandbox):
            each.setCheckable(True)
        self.open = button("Open…", self._open, tip="Open a scenario file")
        self.save = button("Save…", self._save, tip="Save this attack as a scenario file")
        self.export_png = button("Chart as PNG…", self._export_png)
        self.export_csv = button("Figures as CSV…", self._export_csv)
        self.notice = LineLabel("", "muted")
        tools = row(
            self.inputs.edition, *self.inputs.conditions.kinds.values(), self.swap, self.pin
        )
        tools.addLayout(row(self.rank, self.in_sandbox))
        tools.addWidget(self.notice, 1)
        tools.addLayout(row(self.open, self.save, self.export_png, self.export_csv))

        self.ranking.hide()
        beside = QWidget()
        beside.setLayout(column(self.explanation, self.ranking))
        below = _splitter(Qt.Orientation.Horizontal, self.results, beside, (740, 600))
        halves = _splitter(Qt.Orientation.Vertical, self.inputs, below, (285, 365))
        box = column(tools, margin=6)
        box.addWidget(halves, 1)
        self.setLayout(box)

    def set_battle(self, battle: Battle | None) -> None:
        self._live = battle
        if self.isVisible():
            self._follow_battle()

    def set_rulings(self, rulings: Rulings) -> None:
        """For attacks outside the battle, which has its own."""
        self.inputs.set_rulings(rulings)
        self._recalculate()

    def follow_library(self) -> None:
        """The pinned result stays as it was worked out, to compare with."""
        self._worker.cancel()
        self.ranking.forget()
        self._asked = None
        for panel in (self.inputs.attacker, self.inputs.target):
            panel.library.follow_library()
        self._recalculate()

    def show_working(self, shown: AttackOnShow) -> None:
        """The Battle view's attack, with what the player set there and nothing else."""
        self.in_sandbox.setChecked(False)
        self._battle = self._live
        self.inputs.set_battle(self._battle)
        self.inputs.show_attack(shown)
        self.results.decisions.fixed = shown.fixed
        self._recalculate()

    def shut_down(self) -> None:
        """Call it before closing the library."""
        self._patience.stop()
        self.ranking.job.shut_down()
        for worker in (self._worker, self._file_worker, self.explanation.worker):
            worker.shut_down(timeout=1)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        try:
            armies = self._armies()
        except InputError as error:
            self._refuse(error)
        else:
            for panel in (self.inputs.attacker, self.inputs.target):
                panel.list_armies(armies)
        self._follow_battle()
        if self.inputs.attacker.unchosen:
            self.inputs.attacker.library.search.box.setFocus()

    def _follow_battle(self) -> None:
        sandbox = self._sandbox()
        self.in_sandbox.setVisible(sandbox is not None)
        self.in_sandbox.setChecked(self.in_sandbox.isChecked() and sandbox is not None)
        self._battle = sandbox if self.in_sandbox.isChecked() else self._live
        self.inputs.set_battle(self._battle)
        self._recalculate()

    def _recalculate(self) -> None:
        if not self.isVisible():
            return
        odds_off = bool(self._live and self._live.odds_off and not self._live.over)
        ranks = self.rank.isChecked() and not odds_off
        self.explanation.setVisible(not (odds_off or ranks))
        self.ranking.setVisible(ranks)
        try:
            if odds_off:
                raise InputError(ODDS_OFF)
            setup = replace(self.inputs.setup(), fixed=self.results.decisions.fixed)
        except InputError as error:
            self._asked = None
            self._worker.cancel()
            self.ranking.ask(None, None, [])
            self._show(Answer(problem=str(error)))
            return
        in_battle = any(isinstance(c.unit, BattleUnit) for c in (setup.attacker, setup.target))
        asked = setup, self._battle if in_battle else None
        if ranks:
            self.ranking.ask(asked[1], setup, self.inputs.attacker.army_units(self._battle))
        if asked != self._asked:
            self._asked = asked
            self._patience.start()
            self._worker.submit(
                partial(answer, self._library, asked[1], setup), self._show, self._fail
            )

    def _show(self, found: Answer) -> None:
        self._patience.stop()
        question, play = found.question, found.play
        self.inputs.show_question(question)
        if question is None or play is None:
            self._show_message(found.problem)
            return
        self.play = play
        self.results.show_play(question.title, play, question.warnings)
        self.explanation.show_play(question, play)
        self._enable()

    def _fail(self, error: Exception) -> None:
        self._asked = None
        self._show_message("Tallyman could not work this attack out.")
        raise error

    def _show_message(self, message: str) -> None:
        self._patience.stop()
        self.play = None
        self.results.show_message(message)
        self.explanation.clear()
        self._enable()

    def _enable(self) -> None:
        for control in (self.save, self.export_png, self.export_csv):
            control.setEnabled(self.play is not None)
        self.pin.setEnabled(self.play is not None or self.pin.isChecked())

    def _swap(self) -> None:
        self.inputs.swap()
        self.results.decisions.reset()
        self._recalculate()

    def _pin(self) -> None:
        self.results.pin(self.results.shown if self.pin.isChecked() else None)
        relabel(self.pin, "Unpin" if self.pin.isChecked() else "Pin")
        self._enable()

    def _open(self) -> None:
        if path := self._prompts.to_open("Open a scenario", "Scenarios (*.json)"):
            opened = partial(self._opened, path)
            self._file_worker.submit(partial(read_scenario, path), opened, self._refuse)

    def _opened(self, path: Path, scenario: Scenario) -> None:
        self.inputs.show_scenario(scenario)
        self.results.decisions.reset()
        self._tell(f"Opened {path.name}")
        self._recalculate()

    def _save(self) -> None:
        if play := self.play:
            self._write("json", lambda path: write_scenario(path, play.scenario))

    def _export_png(self) -> None:
        self._write("png", partial(write_whole, content=png_of(self.results.grab().toImage())))

    def _export_csv(self) -> None:
        shown, pinned = self.results.shown, self.results.pinned
        results = [
            *([shown] if shown else []),
            *([(f"Pinned: {pinned[0]}", pinned[1])] if pinned else []),
        ]
        self._write("csv", partial(write_whole, content=odds_csv(results)))

    def _write(self, suffix: str, write: Callable[[Path], None]) -> None:
        if path := self._prompts.to_save(self.results.title.text(), suffix):
            try:
                write(path)
            except InputError as error:
                self._refuse(error)
            else:
                self._tell(f"Saved {path}")

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self._tell(str(error), "danger")

    def _tell(self, text: str, role: str = "muted") -> None:
        restyle(self.notice, role=role)
        self.notice.setText(text)


def _splitter(
    orientation: Qt.Orientation, first: QWidget, second: QWidget, sizes: tuple[int, int]
) -> QSplitter:
    splitter = QSplitter(orientation)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(6)
    splitter.addWidget(first)
    splitter.addWidget(second)
    splitter.setSizes(list(sizes))
    return splitter
