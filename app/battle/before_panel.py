"""Before the battle: the mission, formations, deployment, the first turn and Scouts."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QLabel

from app.battle.recorder import BattleRecorder
from app.score.battlefield import BattlefieldChooser
from app.score.occasion import OccasionFields
from app.widgets.basics import column, label, row, say, scrolling
from app.widgets.chip_bar import Chip, ChipBar
from engine.battle.formations import boarding, transports, units_with, with_room_for
from engine.battle.units.reserves import reserves_limit, reserves_objections, reserves_points
from engine.battle.units.splits import halves
from models.battle import actions as do
from models.rules import states

_RESERVES = "reserves"
_CLOCKS = (0, 60, 75, 90)


class BeforePanel(QFrame):
    """While a Transport or the reserves are lit, each unit that is clicked goes there."""

    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__()
        self._recorder = recorder
        self.setProperty("role", "panel")
        # A Transport's id, `_RESERVES` or "".
        self._filling = ""
        self._battlefield, self._occasion = BattlefieldChooser(recorder.library), OccasionFields()
        for part in (self._battlefield, self._occasion):
            part.acted.connect(recorder.act)
        self.places = [ChipBar(), ChipBar()]
        self._splits, self._first, self._clocks = ChipBar(role="link"), ChipBar(), ChipBar()
        self._hint = label(role="accent", wrap=True)
        self.objections = label(role="warning", wrap=True)
        self._deploy, self._scouts = label(wrap=True), label(wrap=True)
        self._mission = _step("Mission")
        places = row(*(column(each, None) for each in self.places), spacing=12)
        for side in (0, 1):
            places.setStretch(side, 1)
        clocks = row(label("Clocks", "muted"), self._clocks)
        clocks.setStretch(1, 1)
        steps = column(
            *(self._mission, self._battlefield),
            *(_step("Transports and reserves"), places, self._hint, self.objections),
            *(self._splits, _step("Deploy"), self._deploy),
            *(_step("Roll off for the first turn"), self._first, self._scouts),
            *(_step("For the record"), self._occasion, clocks, None),
            spacing=4,
        )
        self.setLayout(column(scrolling(steps), margin=8))

    def place(self, unit_id: str) -> bool:
        """Answers a click on a unit, unless nothing is lit."""
        recorder, units = self._recorder, self._recorder.battle.units
        unit, filling = units[unit_id], units.get(self._filling)
        if not (recorder.battle.deploying and self.isVisible()):
            return False
        if self._filling == _RESERVES:
            away = unit.location == "reserves"
            recorder.act(do.Relocate(unit_id, "battlefield" if away else "reserves"))
        elif filling and unit in transports(recorder.battle, unit.side):
            self._fill(unit_id)
        elif filling and filling.side == unit.side:
            self._filling = with_room_for(recorder.battle, unit_id, filling.id)
            recorder.act(boarding(recorder.rules, unit_id, self._filling))
        else:
            return False
        return True

    def let_go(self) -> None:
        self._filling = ""

    def refresh(self) -> None:
        recorder, battle = self._recorder, self._recorder.battle
        self._battlefield.show_battle(battle)
        self._mission.setVisible(self._battlefield.has_choices)
        self._occasion.show_battle(battle)
        for side, bar in enumerate(self.places):
            bar.show_chips(self._place_chips(side))
        filling = battle.units.get(self._filling)
        hint = "Click the reserves or a Transport, and then the units that start there."
        if filling:
            hint = f"Click the units that start in {filling.name}. The next empty one follows."
        elif self._filling == _RESERVES:
            hint = "Click the units that start in reserves, in either army."
        self._hint.setText(hint)
        broken = (reason for side in (0, 1) for reason in reserves_objections(battle, side))
        say(self.objections, " ".join(f"{reason}." for reason in broken))
        self._splits.show_chips(
            Chip(
                f"Choose the halves of {both[0].name}…",
                partial(recorder.requests.halves.emit, u.id),
            )
            for u in (*battle.army(0), *battle.army(1))
            if u.split_from and (both := halves(battle, u.id))
        )
        defender = battle.sides[battle.mission.defender].name
        first = f"{defender} first" if self._battlefield.has_choices else "the Defender first"
        infiltrators = self._with("Infiltrators", states.INFILTRATORS)
        self._deploy.setText(f"Set units up in turn, {first}. {infiltrators}".strip())
        say(self._scouts, self._with("Then Scouts move", states.SCOUTS))
        self._first.show_chips(
            recorder.chip(f"{player.name} first", do.SetFirstTurn(side), side == battle.first)
            for side, player in enumerate(battle.sides)
        )
        self._clocks.show_chips(
            recorder.chip(
                f"{minutes} min each" if minutes else "Count up",
                do.SetClockLimit(minutes),
                minutes == battle.clock_minutes,
                "Right-click a clock for other limits",
            )
            for minutes in _CLOCKS
        )

    def _with(self, title: str, state: str) -> str:
        rules = self._recorder.rules
        sides = rules.battle.first, 1 - rules.battle.first
        lists = (", ".join(unit.name for unit in units_with(rules, s, state)) for s in sides)
        named = "; ".join(filter(None, lists))
        return f"{title}: {named}." if named else ""

    def _place_chips(self, side: int) -> Iterator[Chip]:
        battle = self._recorder.battle
        if not battle.army(side):
            return
        limit, points = reserves_limit(battle), reserves_points(battle, side)
        text = f"Reserves: {points:,} of {limit:,} points" if limit else "Reserves"
        yield Chip(text, partial(self._fill, _RESERVES), self._filling == _RESERVES)
        for unit in transports(battle, side):
            aboard = sum(len(each.living) for each in battle.passengers(unit.id))
            text = f"{unit.name}: {aboard}/{battle.datasheet(unit, 0).transport}"
            yield Chip(text, partial(self._fill, unit.id), self._filling == unit.id)

    def _fill(self, place: str) -> None:
        self._filling = "" if place == self._filling else place
        self.refresh()


def _step(title: str) -> QLabel:
    made = label(title.upper(), "caption")
    made.setContentsMargins(0, 4, 0, 0)
    return made
