"""The bar over the Plan view: which battle this is, its pages, and the way to the sandbox."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QFrame, QWidget

from app.services.planning.session import PlanSession
from app.services.planning.wording import in_hand, turn_title
from app.widgets.basics import LineLabel, button, label, restyle, row, set_tip
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up


class PlanBar(QFrame):
    def __init__(self, sandbox_menu: Callable[[], Iterable[Chip]], *tools: QWidget) -> None:
        super().__init__()
        self.badge, self.title = label(role="badge"), LineLabel(role="strong")
        self._pages = ChipBar(wrap=False)
        tip = "Try things on a copy of a battle"
        menu = button("Sandbox ▾", lambda: pop_up(self, sandbox_menu()), tip=tip)
        self.setLayout(row(self.badge, self._pages, self.title, None, *tools, menu, margin=3))

    def show_session(self, session: PlanSession, pages: Iterable[Chip], at_table: bool) -> None:
        planned_battle, sandbox = (
            session.planned_battle,
            session.sandbox if session.in_sandbox else None,
        )
        origin = f"A copy of {sandbox.origin}" if sandbox else ""
        self.badge.setText("SANDBOX" if sandbox else "LIVE BATTLE")
        self.badge.setVisible(planned_battle is not None)
        set_tip(self.badge, origin or "The plan follows the battle, and never changes it")
        restyle(self.badge, tone="warning" if sandbox else "accent")
        restyle(self, role="notice" if sandbox else "panel")
        if planned_battle is None:
            self.title.setText("No battle")
        else:
            turn = planned_battle.planner.turn
            self.title.setText(origin if at_table else f"{turn_title(turn)}, with {in_hand(turn)}")
        self._pages.show_chips(pages)
