"""The dice that an army keeps, such as Miracle dice: their values, and those still to roll."""

import random
from collections.abc import Iterator
from functools import partial

from app.battle.recorder import BattleRecorder
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from engine.battle.uses.kept_dice import pools_of, unrolled
from models.battle.actions import SetPool

_FACES = range(1, 7)


class PoolBar(ChipBar):
    def __init__(self, recorder: BattleRecorder, side: int) -> None:
        super().__init__(role="die")
        self._recorder, self._side = recorder, side

    def refresh(self) -> None:
        battle = self._recorder.battle
        chips = []
        for pool in pools_of(battle, self._side):
            dice = battle.sides[self._side].pools.get(pool, ())
            for place, die in enumerate(dice):
                others = dice[:place] + dice[place + 1 :]
                tip = f"{pool}: click to change its value"
                chips.append(Chip(str(die), partial(self._ask, pool, others), tip=tip))
            new = Chip("?", partial(self._ask, pool, dice), True, f"{pool}: enter its roll")
            chips += [new] * unrolled(battle, self._side, pool)
        self.show_chips(chips)
        self.setVisible(bool(chips))

    def _ask(self, pool: str, others: tuple[int, ...]) -> None:
        pop_up(self, self._values(pool, others))

    def _values(self, pool: str, others: tuple[int, ...]) -> Iterator[Chip]:
        faces = {str(face): face for face in _FACES} | {"Roll here": random.choice(_FACES)}
        for text, face in faces.items():
            yield self._recorder.chip(text, SetPool(self._side, pool, (*others, face)))
