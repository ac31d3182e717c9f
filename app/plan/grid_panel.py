"""The grid, with what it shows and the marks that say what is within reach."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame

from app.plan.controller import PlanController
from app.plan.heat_map import HeatMap
from app.services.planning.wording import grid_csv, states_of, turn_title
from app.widgets.basics import LineLabel, button, column, row
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.file_prompts import FilePrompts
from app.widgets.popup import pop_up
from db.atomic_files import write_whole
from engine.plan import edits
from engine.plan.grid import Grid, living
from models.base import InputError
from models.rules.condition import Attack

PHASES: dict[str, tuple[Attack, ...]] = {
    "Shooting": ("ranged",),
    "Fight": ("melee",),
    "Both": ("ranged", "melee"),
}
_MEASURES = {
    "value": ("Points", "Points of damage: models slain, and wounds on the rest at half rate"),
    "per 100": ("Per 100", "Points of damage for each 100 points that the attacker costs"),
    "destroyed": ("Kill %", "The chance to destroy the target"),
    "wounds": ("Wounds", "The wounds that the target loses, on average"),
}
_ANYWHERE = "Leave the board and the distances out of the grid, to compare units"


class GridPanel(QFrame):
    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._controller, self._measure = controller, "value"
        self._prompts = FilePrompts(self)
        self._phases, self._measures = ChipBar(wrap=False), ChipBar(wrap=False)
        self.map = HeatMap()
        self._progress = LineLabel(role="small")
        self._reach = ChipBar(wrap=False)
        reverse = button("Swap sides", controller.reverse, tip="Plan for the other army (X)")
        self._export = button("CSV", self._save, tip="Save the grid as a spreadsheet")
        tools = row(
            self._phases,
            self._measures,
            self._reach,
            self._progress,
            reverse,
            self._export,
            spacing=12,
        )
        tools.setStretch(3, 1)
        self.setLayout(column(tools, self.map, spacing=3, margin=6))
        self.map.measured.connect(controller.measure)
        controller.distance_wanted.connect(partial(self.map.ask_distance, then_queue=True))
        self.map.picked.connect(lambda *pair: controller.select(pair))
        self.map.activated.connect(controller.queue)
        self.map.menu_asked.connect(self._offer_marks)
        controller.grid_changed.connect(self.refresh)
        controller.gridding.progressed.connect(self._show_progress)
        controller.changed.connect(lambda: self.map.show_plan(controller.plan, controller.pair))

    def refresh(self) -> None:
        controller = self._controller
        self._phases.show_chips(
            Chip(
                text, partial(controller.show_attacks, attacks), attacks == controller.attacks, "M"
            )
            for text, attacks in PHASES.items()
        )
        self._measures.show_chips(
            Chip(text, partial(self._set_measure, measure), measure == self._measure, tip)
            for measure, (text, tip) in _MEASURES.items()
        )
        own, other = (
            living(controller.planner, side)
            for side in (controller.plan.side, 1 - controller.plan.side)
        )
        anywhere, planner = controller.anywhere, controller.planner
        flip = partial(controller.show_anywhere, not anywhere)
        self._reach.show_chips([Chip("All in reach", flip, anywhere, _ANYWHERE)])
        states = {unit.id: states_of(planner.turn.rules, unit) for unit in (*own, *other)}
        self.map.show_grid(controller.grid or Grid(own, other, {}), self._measure, states)
        self._export.setEnabled(controller.grid is not None)
        self._progress.clear()

    def next_phase(self) -> None:
        each = list(PHASES.values())
        self._controller.show_attacks(each[(each.index(self._controller.attacks) + 1) % len(each)])

    def _show_progress(self, share: int) -> None:
        if self._controller.grid is None:
            self._progress.setText(f"{share}%…")

    def _set_measure(self, measure: str) -> None:
        self._measure = measure
        self.refresh()

    def _offer_marks(self, attacker: str, target: str) -> None:
        controller, grid = self._controller, self.map.grid
        units = controller.planner.units
        across = [(attacker, unit.id) for unit in grid.targets]
        down = [(unit.id, target) for unit in grid.attackers]

        def marks(text: str, within: list[tuple[str, str]], out: list[tuple[str, str]]) -> Chip:
            plan = edits.set_reach(controller.plan, out, controller.attacks, within=False)
            return Chip(
                text,
                partial(controller.edit, edits.set_reach(plan, within, controller.attacks, True)),
            )

        chips = []
        if attacker and target:
            pair = [(attacker, target)]
            chips += [marks("Within reach", pair, []), marks("Out of reach", [], pair)]
            chips += [marks(f"{units[attacker].name} reaches only this", pair, across)]
        elif attacker:
            name = units[attacker].name
            chips += [marks(f"{name} reaches all", across, []), marks("Reaches none", [], across)]
        else:
            name = units[target].name
            chips += [marks(f"All reach {name}", down, []), marks("None reach it", [], down)]
        cleared = replace(controller.plan, reach=(), distances=())
        pop_up(self, [*chips, Chip("Clear every mark", partial(controller.edit, cleared))])

    def _save(self) -> None:
        controller = self._controller
        if (grid := controller.grid) and (
            path := self._prompts.to_save(turn_title(controller.planner.turn), "csv")
        ):
            try:
                write_whole(path, grid_csv(grid))
            except InputError as error:
                controller.said.emit(str(error), True)
            else:
                controller.said.emit(f"Saved {path}", False)
