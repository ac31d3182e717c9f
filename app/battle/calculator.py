"""The Battle view's calculations: the odds on show, and then what each rule would add to them."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt

from app.widgets.worker import Worker
from engine.attack import best_play
from engine.attack.to_roll import PoolRolls, to_roll
from engine.battle.now.agenda import Item
from engine.battle.now.offers import Offer
from engine.battle.now.suggestions import AttackOnShow, Worth, worth
from engine.effects.in_force import InForce
from models.attack.odds import Decisions, Odds, Play
from models.attack.scenario import Proposal
from models.base import InputError
from models.battle.battle import Battle

_Result = TypeVar("_Result")
# By index in the items that were weighed.
Worths = dict[int, Worth]
# Qt posts its requests to paint at low priority.
_AFTER_PAINTING = Qt.EventPriority.LowEventPriority.value - 1
_LONGEST_WAIT_SECONDS = 0.2


class Answer(NamedTuple):
    play: Play
    rolls: tuple[PoolRolls, ...]


class Calculator(QObject):
    """Work starts once the window is painted, since the two would slow each other down."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._player, self._weigher = Worker(self), Worker(self)
        self._painted, self._outdated = Event(), Event()

    def play(
        self,
        shown: AttackOnShow,
        proposal: Proposal,
        on_play: Callable[[Answer], object],
        on_error: Callable[[Exception], object],
    ) -> None:
        work = self._once_painted(partial(_answer, proposal, shown.fixed))
        self._player.submit(work, on_play, on_error)

    def weigh(
        self,
        battle: Battle,
        items: Sequence[Item],
        question: tuple[AttackOnShow, Proposal, Odds],
        on_worths: Callable[[Worths], object],
    ) -> None:
        self._outdated = Event()
        work = partial(_worths, battle, items, *question, self._outdated)
        self._weigher.submit(self._once_painted(work), on_worths)

    def cancel(self) -> None:
        self._player.cancel()
        self._weigher.cancel()
        self._outdated.set()

    def shut_down(self) -> None:
        self.cancel()
        self._painted.set()
        for worker in (self._player, self._weigher):
            worker.shut_down(timeout=1)

    def customEvent(self, event: QEvent) -> None:
        self._painted.set()

    def _once_painted(self, work: Callable[[], _Result]) -> Callable[[], _Result]:
        painted = self._painted
        painted.clear()
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), _AFTER_PAINTING)

        def later() -> _Result:
            painted.wait(_LONGEST_WAIT_SECONDS)
            return work()

        return later


def _answer(proposal: Proposal, fixed: Decisions) -> Answer:
    play = best_play(proposal, fixed)
    return Answer(play, to_roll(play.scenario))


def _worths(
    battle: Battle,
    items: Sequence[Item],
    shown: AttackOnShow,
    proposal: Proposal,
    odds: Odds,
    outdated: Event,
) -> Worths:
    # The window's `InForce` is not safe to share between threads.
    rules, worths = InForce(battle), {}
    for index, item in enumerate(items):
        if isinstance(item.subject, Offer) and not outdated.is_set():
            try:
                found = worth(rules, item.subject, shown, proposal, odds)
            except InputError:
                # Past the engine's limits with this rule added: it is listed without a figure.
                continue
            if found:
                worths[index] = found
    return worths
