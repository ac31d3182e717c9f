"""The kind of attack, how far apart its units are, and how many models can reach."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.battle.recorder import BattleRecorder
from app.widgets.basics import row
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.distance_box import DistanceBox
from app.widgets.popup import pop_up
from engine.battle.now.reach import WeaponReach, gains_at_half_range, range_steps, reach_of
from engine.battle.now.suggestions import AttackOnShow
from engine.effects.distance import measured_from
from models.attack.scenario import WeaponRow
from models.battle import actions as do
from models.phrases import times
from models.rules.condition import Attack

_KINDS: dict[Attack, str] = {"ranged": "Shoot", "melee": "Fight"}


class RangeBar(QWidget):
    attack_chosen = Signal(str)

    def __init__(self, recorder: BattleRecorder) -> None:
        super().__init__()
        self._recorder = recorder
        self._pair = "", ""
        self._kinds, self.steps = ChipBar(wrap=False), ChipBar()
        self.distance = DistanceBox(self._set_distance)
        line = row(self._kinds, self.distance, self.steps)
        line.setStretch(2, 1)
        self.setLayout(line)

    def show_attack(self, shown: AttackOnShow) -> None:
        rules, self._pair = self._recorder.rules, (shown.attacker, shown.target)
        self._kinds.show_chips(
            Chip(text, partial(self.attack_chosen.emit, attack), attack == shown.attack, "M")
            for attack, text in _KINDS.items()
        )
        both = [measured_from(rules.battle.units[u]) for u in self._pair]
        inches = rules.distance(*both)
        self.distance.show_inches(inches)
        gap = rules.measures.gap(both[0], both[1]) if rules.on_board(*both) else None
        self.distance.show_when_empty("Distance" if gap is None else f'Board: {gap:.1f}"')
        steps = range_steps(rules, shown.attacker) if shown.attack == "ranged" else ()
        within = next((step for step in steps if inches is not None and inches <= step), None)
        tip = "The target is no further than this. Range and half range follow"
        self.steps.show_chips(
            Chip(
                f'{step:g}"',
                partial(self._set_distance, None if step == inches else step),
                step == within,
                tip,
            )
            for step in steps
        )

    def begin_typing(self) -> None:
        if self.isVisible():
            self.distance.setFocus()
            self.distance.selectAll()

    def weapon_chip(self, weapon: WeaponRow) -> Chip:
        """A weapon's count, name and range. A click asks how many of them can reach."""
        reach = reach_of(self._recorder.rules, *self._pair, weapon.name)
        text = times(weapon.count, weapon.name)
        if reach.said.models is not None and weapon.count == reach.said.models:
            text = f"{weapon.count} of {reach.carried} {weapon.name}"
        text += "" if weapon.range == "melee" else f' {weapon.range}"'
        ask = partial(self._ask, reach, gains_at_half_range(weapon.abilities))
        return Chip(f"{text}\N{NO-BREAK SPACE}▾", ask, tip="Say how many are in reach")

    def out_of_reach(self) -> Iterator[Chip]:
        """The weapons of which none was said to reach, since they have no line to click."""
        rules = self._recorder.rules
        for said in rules.battle.in_range:
            if (said.unit, said.target) == self._pair and said.models == 0:
                reach = reach_of(rules, *self._pair, said.weapon)
                text = f"0 of {reach.carried} {said.weapon} ▾"
                yield Chip(text, partial(self._ask, reach, False), True)

    def _set_distance(self, inches: float | None) -> None:
        self._recorder.act(do.SetDistance(*self._pair, inches))

    def _ask(self, reach: WeaponReach, halves: bool) -> None:
        carried, said = reach

        def saying(text: str, on: bool, models: int | None, half: int | None) -> Chip:
            count = replace(said, models=models, half_range=half)
            return self._recorder.chip(text, do.SetInRange(count), on)

        counts = [saying("As the distance has it", said.models is None, None, None)]
        for n in range(carried, -1, -1):
            half = said.half_range and min(n, said.half_range)
            counts.append(saying(f"{n} of {carried} in reach", said.models == n, n, half))
        most = carried if said.models is None else said.models
        near = [
            saying(f"{n} in half range", said.half_range == n, said.models, n)
            for n in range(most, -1, -1)
        ]
        pop_up(self, counts, {"In half range": near} if halves else None)
