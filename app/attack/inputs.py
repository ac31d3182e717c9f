"""The upper half of the Attack view: attacker, conditions and target."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.attack.conditions import Conditions
from app.attack.unit_panel import ARMIES, BATTLE, LIBRARY, TYPED, UnitPanel
from app.widgets.basics import row
from app.widgets.choice_box import ChoiceBox
from db.library import Library
from engine.battle.now.suggestions import AttackOnShow
from engine.matchup.question import Question
from engine.matchup.setup import Setup, TypedUnit
from models.attack.scenario import Edition, Rulings, Scenario, Situation
from models.base import located
from models.battle.battle import Battle


class Inputs(QWidget):
    """The owner places `edition`, which has no room here."""

    changed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._edition: Edition = 11
        self._battle: Battle | None = None
        self._rulings = Rulings()
        # The battle unit whose weapons are those that the conditions hold back.
        self._holding_back = ""
        self.edition: ChoiceBox[Edition] = ChoiceBox("Edition", self._choose_edition)
        self.edition.offer([("11th edition", 11), ("10th edition", 10)])
        self.attacker = UnitPanel(library, attacking=True, source=LIBRARY)
        self.target = UnitPanel(library, attacking=False, source="Marine")
        self.conditions = Conditions()
        self.conditions.abilities.chose.connect(lambda *choice: self.attacker.choose(*choice))
        self._row = row()
        for part in (self.attacker, self.conditions, self.target):
            part.changed.connect(self.changed)
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._row.addWidget(part, 1)
        self.setLayout(self._row)

    def setup(self) -> Setup:
        """Raises InputError while a unit is unchosen or something typed is wrong."""
        conditions = self.conditions
        sources = {self.attacker.source, self.target.source}
        battle = self._battle if BATTLE in sources else None
        picked = (p.army_unit for p in (self.attacker, self.target) if p.source == ARMIES)
        army = next((each.armies.get(each.army.value or "") for each in picked), None)
        self.edition.setEnabled(battle is None and army is None)
        if (origin := battle or army) and origin.edition != self._edition:
            self._set_edition(origin.edition)
        # A file's modifiers are its units' rules, which other units would bring anew.
        opened = conditions.opened if sources == {TYPED} else None
        rulings = replace(battle.rulings if battle else self._rulings, **conditions.overruled)
        if self.attacker.battle_id != self._holding_back:
            conditions.held_back = frozenset()
        conditions.show_settings(rulings, from_file=opened is not None)
        attacker, target = self.attacker.contender(), self.target.contender()
        with located("Mortal wounds"):
            mortal_wounds = conditions.mortal_wounds.rows()
        return Setup(
            edition=self._edition,
            attacker=attacker,
            target=target,
            kind=conditions.kind,
            use_weapons=conditions.use_weapons.isChecked(),
            held_back=conditions.held_back,
            situation=conditions.situation,
            distance=conditions.distance.inches,
            modifiers=(
                *(conditions.file_modifiers() if opened else ()),
                *conditions.hand.modifiers(),
            ),
            mortal_wounds=mortal_wounds,
            rulings=rulings,
            not_counted=opened.not_counted if opened else (),
            as_written=opened.choices if opened and conditions.as_written.isChecked() else None,
        )

    def show_question(self, question: Question | None) -> None:
        self.conditions.show_question(question)
        for role, panel in enumerate((self.attacker, self.target)):
            if question is None:
                panel.show_rules((), set(), None)
            else:
                scenario = question.proposal.scenario
                unit = scenario.target if role else scenario.attacker
                panel.show_rules(question.toggles[role], question.departures[role], unit)

    def set_battle(self, battle: Battle | None) -> None:
        """Until an attacker has been chosen, a battle's first two units are the likeliest."""
        arrives = self._battle is None or not self._battle.units
        self._battle = battle
        for panel in (self.attacker, self.target):
            panel.list_battle(battle)
        if battle and arrives and self.attacker.unchosen:
            for panel, side in ((self.attacker, battle.active), (self.target, 1 - battle.active)):
                if living := [unit.id for unit in battle.army(side) if not unit.destroyed]:
                    panel.show_battle_unit(living[0])

    def set_rulings(self, rulings: Rulings) -> None:
        if rulings != self._rulings:
            self._rulings, self.conditions.overruled = rulings, {}

    def show_attack(self, shown: AttackOnShow) -> None:
        self.attacker.show_battle_unit(shown.attacker)
        self.target.show_battle_unit(shown.target)
        self.conditions.reset(shown.attack, shown.situation)
        self.conditions.held_back, self._holding_back = shown.held_back, shown.attacker

    def show_scenario(self, scenario: Scenario) -> None:
        self._set_edition(scenario.edition)
        self.attacker.show_typed(TypedUnit(scenario.attacker, scenario.weapons))
        self.target.show_typed(TypedUnit(scenario.target))
        self.conditions.reset("both", scenario.situation, scenario)

    def swap(self) -> None:
        """The panels change places whole. The situation was the other attacker's, so it goes."""
        self.attacker, self.target = self.target, self.attacker
        for place, panel in ((0, self.attacker), (2, self.target)):
            self._row.removeWidget(panel)
            self._row.insertWidget(place, panel, 1)
            panel.set_attacking(place == 0)
        self.conditions.situation, self.conditions.opened = Situation(), None

    def _choose_edition(self, edition: Edition) -> None:
        self._set_edition(edition)
        self.changed.emit()

    def _set_edition(self, edition: Edition) -> None:
        self._edition = edition
        self.edition.show_value(edition)
        for panel in (self.attacker, self.target):
            panel.library.set_edition(edition)
