"""The chips above the odds: what the table is like, the units' states, and the weapons used."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal

from app.battle.recorder import BattleRecorder
from app.battle.selection import Selection
from app.battle.unit_chips import switch_chip, use_chips
from app.services.odds.switch_titles import SITUATIONS
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from engine.battle.now.suggestions import AttackOnShow
from engine.effects.attack.bearing import Bearing
from engine.effects.attack.firing_deck import deck_of
from engine.effects.attack.not_counted import choice_name, open_choices
from engine.effects.attack.weapons import weapon_names
from engine.effects.distance import on_the_table
from engine.effects.in_force import InForce
from engine.effects.switches import attack_switches, table_facts
from models.attack.scenario import Proposal, Situation
from models.battle.actions import Engage
from models.battle.unit import Unit
from models.rules import states
from models.rules.rule import Switch

_HINDERS_SHOOTING = (states.ENGAGED, states.ADVANCED, states.FELL_BACK, states.ACTING)
_CHOICES = "Order, Lethal Hits, Precision and re-rolls assume good play. Show them to change them"


class AttackChips(ChipBar):
    """A unit's states go to the battle; the rest is kept here, for the pair on show."""

    changed = Signal()

    def __init__(self, recorder: BattleRecorder, selection: Selection) -> None:
        super().__init__(tight=True)
        self._recorder, self._selection = recorder, selection
        self.situation = Situation()
        self.held_back: frozenset[str] = frozenset()
        self.every_choice = False

    def reset(self) -> None:
        self.situation, self.held_back = Situation(), frozenset()

    def show_attack(self, shown: AttackOnShow, proposal: Proposal, more: Iterable[Chip]) -> None:
        choices = Chip("Choices", self._toggle_choices, self.every_choice, _CHOICES)
        facts, weapons = self._facts(shown, proposal), self._weapons(shown)
        self.show_chips((*facts, *self._states(shown), *weapons, choices, *more))

    def _facts(self, shown: AttackOnShow, proposal: Proposal) -> Iterator[Chip]:
        for fact in table_facts(self._recorder.rules, shown.attacker, shown.attack, proposal):
            text, tip = SITUATIONS[fact]
            # The board or a unit's state may have answered it.
            on = bool(getattr(proposal.scenario.situation, fact))
            yield Chip(text, partial(self._flip, fact, on), on, tip)

    def _states(self, shown: AttackOnShow) -> Iterator[Chip]:
        recorder, rules = self._recorder, self._recorder.rules
        attacker, target = rules.battle.units[shown.attacker], rules.battle.units[shown.target]
        if shown.attack == "ranged":
            # What hinders shooting is on show while it is on, since it may have been forgotten.
            own = [*_switched_on(rules, attacker, *_HINDERS_SHOOTING), *_core(states.STATIONARY)]
            theirs = _switched_on(rules, target, states.ENGAGED)
        else:
            own, theirs = [], []
            yield self._charge(attacker, target)
        rules = rules.fighting(attacker.id, target.id) if shown.attack == "melee" else rules
        bearing = Bearing(rules, attacker.id, target.id, shown.attack)
        own += attack_switches(rules, bearing, attacker.id, target.id)
        theirs += attack_switches(rules, bearing, target.id, attacker.id)
        for switch in dict.fromkeys(own):
            if shown.attack == "ranged" or switch.name != states.CHARGED:
                yield switch_chip(recorder, attacker, switch, rules=rules)
        yield from use_chips(recorder, attacker, target.id)
        for switch in dict.fromkeys(theirs):
            yield switch_chip(recorder, target, switch, "Target: ", rules)
        for ref in open_choices(rules, attacker.id, target.id, shown.attack):
            tip = "It would change this attack, and has yet to be chosen"
            yield Chip(
                f"Choose {choice_name(rules, ref)}…",
                partial(recorder.requests.rule.emit, ref),
                tip=tip,
            )

    def _charge(self, attacker: Unit, target: Unit) -> Chip:
        """It engages the two as well, unless that is known already."""
        charged = switch_chip(self._recorder, attacker, _core(states.CHARGED)[0])
        known = target.id in self._recorder.rules.engaged_with(attacker.id)
        if (charged.on and known) or not (on_the_table(attacker) and on_the_table(target)):
            return charged
        return self._recorder.chip(
            charged.text, Engage(attacker.id, target.id, charge=True), tip="G"
        )

    def _weapons(self, shown: AttackOnShow) -> Iterator[Chip]:
        for passengers in self._recorder.battle.passengers(shown.attacker):
            if deck := deck_of(self._recorder.rules, passengers.id, shown.attack):
                show = partial(self._selection.choose, passengers.id, shown.target)
                yield Chip(f"Guns of {passengers.name}", show, tip=deck.source)
        names = weapon_names(self._recorder.rules, shown.attacker, shown.attack)
        if len(names) > 1 or self.held_back.intersection(names):
            used = len(set(names) - self.held_back)
            text = "Weapons ▾" if used == len(names) else f"Weapons {used}/{len(names)} ▾"
            tip = "Leave out those that are aimed at something else"
            yield Chip(text, partial(self._offer_weapons, names), used < len(names), tip)

    def _flip(self, fact: str, on: bool) -> None:
        said = getattr(self.situation, fact) is not None
        self.situation = replace(self.situation, **{fact: None if said else not on})
        self.changed.emit()

    def _offer_weapons(self, names: tuple[str, ...]) -> None:
        pop_up(self, (Chip(n, partial(self._hold, n), n not in self.held_back) for n in names))

    def _hold(self, weapon: str) -> None:
        self.held_back ^= {weapon}
        self.changed.emit()

    def _toggle_choices(self) -> None:
        self.every_choice = not self.every_choice
        self.changed.emit()


def _core(*names: str) -> list[Switch]:
    return [switch for switch in states.CORE_SWITCHES if switch.name in names]


def _switched_on(rules: InForce, unit: Unit, *names: str) -> list[Switch]:
    return _core(*(name for name in names if name in rules.own_tags(unit.id)))
