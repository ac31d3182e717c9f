"""One side of the attack: where its unit comes from, and the rules that are switched on for it."""

from collections.abc import Mapping, Sequence, Set
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QWidget

from app.attack.army_unit import ArmyUnitPicker
from app.attack.library_unit import LibraryUnitEditor
from app.attack.toggle_bar import ToggleBar
from app.attack.typed_unit import TypedUnitEditor
from app.services.attack_setup.ranking import Entrant, units_of_side
from app.services.attack_setup.stock import STOCK
from app.services.attack_setup.wording import stat_lines, stock_lines
from app.widgets.basics import button, column, label, row, scrolling
from app.widgets.choice_box import ChoiceBox
from app.widgets.flow_layout import flow
from db.library import Library
from engine.effects.unit_states import strength
from engine.matchup.setup import BattleUnit, Contender, LibraryUnit, TypedUnit
from engine.matchup.toggle import Toggle
from engine.plan.spread import points_of
from models.army import Army
from models.attack.scenario import Combatant
from models.base import located
from models.battle.battle import Battle

BATTLE, ARMIES, LIBRARY, TYPED = "Battle", "Armies", "Library", "Typed"
_TIPS = {
    BATTLE: "A unit of the battle in progress, as it stands now",
    ARMIES: "A unit of a saved army, with its leaders and wargear",
    LIBRARY: "Any datasheet, with its abilities",
    TYPED: "Type the profiles yourself",
}


class UnitPanel(QFrame):
    """Each source keeps what was set in it, so a look at a stock target loses nothing."""

    changed = Signal()

    def __init__(self, library: Library, attacking: bool, source: str) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.source = source
        self.what_if: dict[str, tuple[str, ...]] = {}
        self._attacking = attacking
        self._searching = False
        self._listed: list[tuple[str, str]] = []

        self.title = label("", "caption")
        tips = _TIPS | {name: stock_lines(stock) for name, stock in STOCK.items()}
        self.sources = {
            name: button(name, partial(self._choose_source, name), role="chip", tip=tip)
            for name, tip in tips.items()
        }
        group = QButtonGroup(self)
        for chip in self.sources.values():
            group.addButton(chip)
        self.battle_unit: ChoiceBox[str] = ChoiceBox("Unit", lambda _: self._drop_what_ifs())
        self.army_unit = ArmyUnitPicker()
        self.army_unit.changed.connect(self._drop_what_ifs)
        self.library = LibraryUnitEditor(library)
        self.library.search.searching.connect(self._search)
        self.library.changed.connect(self._library_unit_changed)
        self.typed = TypedUnitEditor()
        self.typed.changed.connect(self.changed)
        self._stock_line = label(wrap=True)
        self.copy_stock = button(
            "Edit a copy under Typed",
            self._copy_stock,
            role="link",
            tip="It replaces what is typed there",
        )
        self._stock = QWidget()
        self._stock.setLayout(column(self._stock_line, row(self.copy_stock, None), spacing=2))
        self.toggles = ToggleBar()
        self.toggles.chose.connect(self.choose)
        self.back = button("Back to the battle's state", self._drop_what_ifs, role="link")
        self.summary = label("", "small", wrap=True)

        self._body = column(
            *(self.battle_unit, self.army_unit, self.library, self.typed, self._stock),
            *(self.summary, self.toggles, self.library.models, None),
            spacing=5,
        )
        self._stock_chips = QWidget()
        self._stock_chips.setLayout(flow(*(self.sources[name] for name in STOCK)))
        heading = row(
            self.title, *(self.sources[name] for name in _TIPS), None, self.back, spacing=4
        )
        body = scrolling(self._body)
        # With large text a typed weapon is wider than the panel.
        body.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setLayout(column(heading, self._stock_chips, body, margin=8))
        self.back.hide()
        self.list_battle(None)
        self.list_armies({})
        self.set_attacking(attacking)

    def contender(self) -> Contender:
        with located("Attacker" if self._attacking else "Target"):
            return Contender(self._unit(), dict(self.what_if))

    def set_attacking(self, attacking: bool) -> None:
        self._attacking = attacking
        self.title.setText("ATTACKER  " if attacking else "TARGET  ")
        self._set_source(self.source)

    def _set_source(self, source: str) -> None:
        """It does not emit `changed`."""
        if BATTLE in (source, self.source) and source != self.source:
            self.what_if.clear()
        self.source = source
        self.sources[source].setChecked(True)
        if source == TYPED:
            self.typed.set_attacking(self._attacking)
        if source in STOCK:
            self._stock_line.setText(stock_lines(STOCK[source], self._attacking))
        self._arrange()

    @property
    def unchosen(self) -> bool:
        return self.source == LIBRARY and not self.library.chosen

    @property
    def battle_id(self) -> str | None:
        return self.battle_unit.value if self.source == BATTLE else None

    def show_typed(self, unit: TypedUnit) -> None:
        self._set_source(TYPED)
        self.typed.show_unit(unit)
        self.what_if.clear()

    def show_battle_unit(self, unit_id: str) -> None:
        self.battle_unit.show_value(unit_id)
        self.what_if.clear()
        self._set_source(BATTLE)

    def list_battle(self, battle: Battle | None) -> None:
        listed = _battle_entries(battle) if battle else []
        self.sources[BATTLE].setVisible(bool(listed))
        if listed != self._listed:
            self._listed = listed
            self.battle_unit.offer(listed, self.battle_unit.value)
        if not listed and self.source == BATTLE:
            self._set_source(LIBRARY)

    def list_armies(self, armies: Mapping[str, Army]) -> None:
        self.army_unit.offer(armies)
        self.sources[ARMIES].setVisible(bool(self.army_unit.armies))
        if not self.army_unit.armies and self.source == ARMIES:
            self._set_source(LIBRARY)

    def army_units(self, battle: Battle | None) -> list[Entrant]:
        """The units of the army that its unit comes from, if it comes from one."""
        if battle and (unit := battle.units.get(self.battle_id or "")):
            return units_of_side(battle, unit.side)
        return self.army_unit.entrants if self.source == ARMIES else []

    def choose_army_unit(self, entrant: Entrant) -> None:
        if isinstance(entrant.unit, BattleUnit):
            self.battle_unit.show_value(entrant.unit.id)
        else:
            self.army_unit.units.show_value(self.army_unit.entrants.index(entrant))
        self._drop_what_ifs()

    def show_rules(
        self, toggles: Sequence[Toggle], departures: Set[str], unit: Combatant | None
    ) -> None:
        """A what-if that the battle has caught up with is dropped, so that it follows again."""
        self.toggles.show_toggles([toggle for toggle in toggles if toggle.kind != "mortal wounds"])
        for toggle in toggles:
            if toggle.id not in departures:
                self.what_if.pop(toggle.id, None)
        self.back.setVisible(self.source == BATTLE and bool(departures))
        self.summary.setText(stat_lines(unit) if unit else "")
        self._arrange()

    def choose(self, toggle_id: str, chosen: tuple[str, ...]) -> None:
        self.what_if[toggle_id] = chosen
        self.changed.emit()

    def _unit(self) -> BattleUnit | LibraryUnit | TypedUnit:
        if self.source == BATTLE:
            return BattleUnit(self.battle_unit.value or "")
        if self.source == ARMIES:
            return self.army_unit.unit()
        if self.source == LIBRARY:
            return self.library.unit()
        return self.typed.unit() if self.source == TYPED else STOCK[self.source]

    def _arrange(self) -> None:
        source = self.source
        searching = self.unchosen or (source == LIBRARY and self._searching)
        listing = searching and not self.library.search.matches.isHidden()
        self.battle_unit.setVisible(source == BATTLE)
        self.army_unit.setVisible(source == ARMIES)
        self.library.setVisible(source == LIBRARY)
        self.typed.setVisible(source == TYPED)
        self._stock.setVisible(source in STOCK)
        self._stock_chips.setVisible(not self._attacking or source in STOCK)
        self.library.details.setVisible(not searching)
        self.library.models.setVisible(source == LIBRARY and not searching)
        self.toggles.setVisible(not searching)
        described = source in (BATTLE, ARMIES, LIBRARY) and bool(self.summary.text())
        self.summary.setVisible(described and not searching)
        self._body.setStretchFactor(self.library, 100 * listing)

    def _choose_source(self, source: str) -> None:
        self._set_source(source)
        if source == LIBRARY:
            self.library.search.box.setFocus()
            self.library.search.box.selectAll()
        self.changed.emit()

    def _search(self, searching: bool) -> None:
        self._searching = searching
        self._arrange()

    def _library_unit_changed(self) -> None:
        self._arrange()
        self.changed.emit()

    def _drop_what_ifs(self) -> None:
        self.what_if.clear()
        self.changed.emit()

    def _copy_stock(self) -> None:
        stock = STOCK[self.source]
        self._set_source(TYPED)
        self.typed.show_unit(stock)
        self.changed.emit()


def _battle_entries(battle: Battle) -> list[tuple[str, str]]:
    return [
        (
            f"{battle.sides[side].name}: {unit.name}  "
            + ("(destroyed)" if unit.destroyed else "{}/{}".format(*strength(battle, unit)))
            + f"  {points_of(unit):.0f} pts" * bool(points_of(unit)),
            unit.id,
        )
        for side in (0, 1)
        for unit in battle.army(side)
    ]
