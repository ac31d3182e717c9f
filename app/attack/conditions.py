"""What lies between the two units: the situation, rulings, modifiers and mortal wounds."""

from functools import partial

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFrame, QPushButton

from app.attack.controls import Tabs
from app.attack.hand_modifiers import HandModifiers
from app.attack.row_table import RowTable
from app.attack.toggle_bar import ToggleBar
from app.services.attack_setup.profile_text import MORTAL_WOUNDS
from app.services.attack_setup.wording import describe
from app.services.odds.switch_titles import RULINGS, SITUATIONS
from app.widgets.basics import button, clear_layout, column, label, scrolling
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.distance_box import DistanceBox
from app.widgets.flow_layout import FlowLayout, flow
from engine.matchup.question import Question
from engine.matchup.setup import Kind
from models.attack.modifiers import Modifiers
from models.attack.scenario import Rulings, Scenario, Situation

_KINDS: dict[Kind, str] = {"ranged": "Shooting", "melee": "Melee", "both": "Both"}
_TABLE_HINT = 'Give each result its mortal wounds: "4+: 1", or "1: D3 to self, 2-5: D6".'
_TABS = ("Situation", "Modifiers", "Mortal wounds")


class Conditions(QFrame):
    """The owner places `kinds`, which must stay in sight whichever tab is open."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.kind: Kind = "ranged"
        # A switch left as None follows the units' states.
        self.situation = Situation()
        # The rulings that the player set here, whatever the settings or the battle say.
        self.overruled: dict[str, bool] = {}
        self.opened: Scenario | None = None
        # Weapons that the player left out in the Battle view.
        self.held_back: frozenset[str] = frozenset()

        self.kinds = {
            kind: button(title, partial(self._choose_kind, kind), role="chip")
            for kind, title in _KINDS.items()
        }
        group = QButtonGroup(self)
        for chip in self.kinds.values():
            group.addButton(chip)
        self.switches = {
            name: button(title, partial(self._switch, name), role="chip", tip=tip)
            for name, (title, tip) in SITUATIONS.items()
        }
        self.rulings = {
            name: button(title, partial(self._overrule, name), role="chip", tip=tip)
            for name, (title, tip) in RULINGS.items()
        }
        self.as_written = button(
            "Its order and choices",
            self.changed.emit,
            role="chip",
            tip="Resolve the scenario exactly as written. Off, both players' choices are searched.",
        )
        self.file_rules: list[QPushButton] = []
        self._from_file = QFrame()
        self._file_chips = FlowLayout()
        self._from_file.setLayout(
            column(flow(label("FROM THE FILE ", "caption"), self.as_written), self._file_chips)
        )
        self._left_out = ChipBar()
        self.distance = DistanceBox(lambda _: self.changed.emit())
        situation = column(
            flow(self.distance, *self.switches.values()),
            self._left_out,
            self._from_file,
            label("RULINGS", "caption"),
            flow(*self.rulings.values()),
            None,
            spacing=8,
        )

        self.hand = HandModifiers()
        self.hand.changed.connect(self.changed)
        self.abilities = ToggleBar()
        self.mortal_wounds = RowTable(MORTAL_WOUNDS)
        self.mortal_wounds.changed.connect(self.changed)
        self.use_weapons = QCheckBox("The weapons attack as well")
        self.use_weapons.setChecked(True)
        self.use_weapons.clicked.connect(self.changed)
        mortal = column(
            self.abilities,
            self.mortal_wounds,
            label(_TABLE_HINT, "small", wrap=True),
            self.use_weapons,
            None,
        )

        self.tabs = Tabs()
        for page, title in zip((situation, column(self.hand, None), mortal), _TABS, strict=True):
            page.setContentsMargins(0, 6, 0, 0)
            self.tabs.addTab(scrolling(page), title)
        box = column(self.tabs)
        box.setContentsMargins(8, 2, 8, 6)
        self.setLayout(box)
        self._from_file.hide()
        self._show_kind("ranged", ("ranged", "melee"), Situation())

    def reset(self, kind: Kind, situation: Situation, opened: Scenario | None = None) -> None:
        """Start afresh for a new attack. It does not emit `changed`."""
        self.kind, self.situation, self.opened = kind, situation, opened
        self.overruled = msgspec.structs.asdict(opened.rulings) if opened else {}
        self.held_back = frozenset()
        self.distance.show_inches(None)
        self.hand.reset()
        self.mortal_wounds.show_rows(opened.mortal_wounds if opened else ())
        self.use_weapons.setChecked(True)
        self.as_written.setChecked(True)
        clear_layout(self._file_chips)
        self.file_rules = []
        for rule in opened.modifiers if opened else ():
            words = describe(msgspec.to_builtins(rule))
            chip = button(rule.source or words, self.changed.emit, role="chip", tip=words)
            chip.setChecked(True)
            self.file_rules.append(chip)
            self._file_chips.addWidget(chip)

    def file_modifiers(self) -> tuple[Modifiers, ...]:
        rules = self.opened.modifiers if self.opened else ()
        return tuple(r for r, chip in zip(rules, self.file_rules, strict=True) if chip.isChecked())

    def show_settings(self, rulings: Rulings, from_file: bool) -> None:
        """A tab's title counts what is set on it, so that nothing acts unseen."""
        for name, chip in self.rulings.items():
            chip.setChecked(getattr(rulings, name))
        self._from_file.setVisible(from_file)
        tip = "This weapon is not counted. Click to count it"
        self._left_out.show_chips(
            Chip(f"Without {name}", partial(self._count_again, name), True, tip)
            for name in sorted(self.held_back)
        )
        self._left_out.setVisible(bool(self.held_back))
        self._title_tab(1, self.hand.count())

    def show_question(self, question: Question | None) -> None:
        toggles = question.toggles[0] if question else ()
        self.abilities.show_toggles([each for each in toggles if each.kind == "mortal wounds"])
        if question:
            scenario = question.proposal.scenario
            self._show_kind(question.kind, question.kinds, scenario.situation)
            on = sum(chip.isChecked() for chip in self.switches.values())
            self._title_tab(0, on + len(self.held_back) + (self.distance.inches is not None))
            self._title_tab(2, len(scenario.mortal_wounds))

    def _title_tab(self, tab: int, count: int) -> None:
        self.tabs.setTabText(tab, _TABS[tab] + (f" ({count})" if count else ""))

    def _show_kind(self, kind: Kind, kinds: tuple[Kind, ...], situation: Situation) -> None:
        for each, chip in self.kinds.items():
            chip.setEnabled(each in kinds)
        self.kinds["both"].setVisible("both" in kinds)
        self.kinds[kind].setChecked(True)
        self.distance.setVisible(kind == "ranged")
        for name, chip in self.switches.items():
            on = bool(getattr(situation, name))
            chip.setChecked(on)
            chip.setVisible(on or kind == "both" or (name == "charged") == (kind == "melee"))

    def _choose_kind(self, kind: Kind) -> None:
        if kind != self.kind:
            self.kind, self.held_back = kind, frozenset()
        self.changed.emit()

    def _count_again(self, weapon: str) -> None:
        self.held_back -= {weapon}
        self.changed.emit()

    def _switch(self, name: str) -> None:
        self.situation = replace(self.situation, **{name: self.switches[name].isChecked()})
        self.changed.emit()

    def _overrule(self, name: str) -> None:
        self.overruled[name] = self.rulings[name].isChecked()
        self.changed.emit()
