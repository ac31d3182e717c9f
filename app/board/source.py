"""Which battle the Board tab is on: the sandbox while the Plan tab is, and else the live one."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from app.battle_tab import BattleTab
from app.services.battles.live_battle import LiveBattle
from app.widgets.chip_bar import Chip
from app.widgets.late_tab import LateTab
from models.battle.step import Step

if TYPE_CHECKING:
    from app.plan.view import PlanView


class Source:
    """The other tabs hear of what was done on the board only when it is left, to keep it quick."""

    def __init__(
        self, battle_tab: BattleTab, plan_tab: "LateTab[PlanView]", show_plan: Callable[[], object]
    ) -> None:
        self._battle_tab, self._plan_tab, self._show_plan = battle_tab, plan_tab, show_plan
        self._unannounced: tuple[Step, str] | None = None

    @property
    def in_sandbox(self) -> bool:
        plan = self._plan_tab.built
        return bool(plan and plan.session.in_sandbox and plan.session.sandbox)

    def live(self) -> LiveBattle | None:
        if self.in_sandbox and (sandbox := self._plan_tab.view.session.sandbox):
            return sandbox.live
        return self._battle_tab.view.recorder.live if self._battle_tab.view else None

    def note(self, step: Step, verb: str) -> None:
        """A step was taken on the board. `verb` is as in `BattleRecorder.stepped`."""
        if self.in_sandbox:
            self._plan_tab.view.session.sandbox_changed()
        else:
            self._unannounced = step, verb

    def catch_up(self) -> None:
        """Tells the Battle tab of the last step that was taken on the board, if there is one."""
        unannounced, self._unannounced = self._unannounced, None
        if unannounced and (view := self._battle_tab.view):
            view.recorder.stepped.emit(*unannounced)
            view.recorder.changed.emit()

    def ways(self) -> Iterator[Chip]:
        """The menu entries that lead into the sandbox and out of it."""
        self.catch_up()
        return self._plan_tab.view.sandbox_ways(self._show_plan)

    def try_armies(self) -> None:
        self._show_plan()
        self._plan_tab.view.try_armies()
