"""Choosing what both players' missions share: the layout, the Defender and the twist."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.widgets.basics import column, label, say
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from db.library import Library
from engine.battle.objectives import usual_sites
from engine.score.twists import twist_of, twisted_pairing
from models.battle.actions import Together
from models.battle.battle import Battle
from models.board.layout import Layout
from models.score.actions import ChooseMission
from models.score.mission import Missions, Twist


class BattlefieldChooser(QWidget):
    """It shows only where the players have mission cards."""

    acted = Signal(object)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._dispositions = "", ""
        self._missions = Missions()
        self._layouts: tuple[Layout, ...] = ()
        self._primaries, self._twist_text = label(wrap=True), label(role="small", wrap=True)
        self._layout_chips, self._rest = ChipBar(), ChipBar()
        parts = self._primaries, self._layout_chips, self._rest, self._twist_text
        self.setLayout(column(*parts, spacing=4))

    @property
    def has_choices(self) -> bool:
        return all(self._dispositions)

    def show_battle(self, battle: Battle) -> None:
        one, other = (side.score.disposition for side in battle.sides)
        if (one, other) != self._dispositions:
            self._dispositions = one, other
            self._missions = self._library.missions(battle.edition)
            self._layouts = self._library.layouts((one, other)) if self.has_choices else ()
        self.setVisible(self.has_choices)
        if not self.has_choices:
            return
        mission, twist = battle.mission, twist_of(self._missions, battle)
        cards = (f"{s.name}: {s.score.primary.name}" for s in battle.sides if s.score.primary)
        self._primaries.setText(" · ".join(cards))
        self._layout_chips.show_chips(
            Chip(
                f"Layout {layout.caption}",
                partial(self._choose_layout, battle, layout),
                layout.name == mission.layout,
                f"{layout.name}, with {len(layout.objectives)} objectives. {layout.credit}.",
            )
            for layout in self._layouts
        )
        defenders = (
            Chip(
                f"{player.name} defends",
                partial(self._defend, battle, side),
                side == mission.defender,
            )
            for side, player in enumerate(battle.sides)
        )
        twists = Chip(
            f"{mission.twist or 'No twist'} ▾", partial(self._offer_twists, battle), bool(twist)
        )
        self._rest.show_chips((*defenders, twists))
        say(self._twist_text, twist.summary if twist else "")

    def _choose_layout(self, battle: Battle, layout: Layout) -> None:
        mission = replace(battle.mission, layout=layout.name, deployment=layout.deployment)
        self.acted.emit(ChooseMission(mission, sites=layout.objectives))

    def _defend(self, battle: Battle, side: int) -> None:
        has_roles = battle.objectives and all(each.role for each in battle.objectives)
        sites = usual_sites(len(battle.objectives)) if has_roles else ()
        self.acted.emit(ChooseMission(replace(battle.mission, defender=side), sites=sites))

    def _offer_twists(self, battle: Battle) -> None:
        def chip(text: str, twist: Twist | None, shared: str = "") -> Chip:
            mission = replace(battle.mission, twist=twist.name if twist else "")
            primaries = twisted_pairing(self._missions, self._dispositions, twist, shared)
            both = Together((ChooseMission(mission, twist), primaries))
            return Chip(text, partial(self.acted.emit, both))

        twists = self._missions.twists
        plain = [chip(each.name, each) for each in twists if not each.shared_primaries]
        mirrored = {
            each.name: [
                chip(f"{roll}: {name}", each, name)
                for roll, name in enumerate(each.shared_primaries, start=1)
            ]
            for each in twists
            if each.shared_primaries
        }
        pop_up(self, [*plain, chip("No twist", None)], mirrored)
