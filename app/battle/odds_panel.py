"""The odds of the selected attacker against its target, with the switches that move them."""

from collections.abc import Iterator, Sequence
from functools import partial
from threading import Event

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.battle.keeper import Keeper
from app.battle.selection import Selection
from app.battle.unit_chips import switch_chip, use_chips
from app.odds import DecisionsBar, Headline, Histogram
from app.services.odds.switch_titles import SITUATIONS
from app.services.odds.wording import own_losses
from app.widgets.basics import ElidedLabel, column, label, set_tip
from app.widgets.chip_bar import Chip, ChipBar
from app.widgets.popup import pop_up
from app.widgets.worker import Worker
from engine.attack import best_play
from engine.battle.agenda import Item
from engine.battle.in_force import InForce
from engine.battle.offers import Offer
from engine.battle.suggestions import AttackOnShow, Worth, worth
from engine.battle.switches import attack_switches, likely_attack, table_facts
from engine.battle.targeting import attack_warnings
from engine.battle.weapons import weapon_names
from models import states
from models.base import InputError
from models.effect import Attack
from models.odds import Odds, Play
from models.scenario import Proposal, Situation

# The histogram comes first; what each rule would add to it can follow.
_TIME_TO_PAINT_SECONDS = 0.03
_HINDERS_SHOOTING = (states.ENGAGED, states.ADVANCED, states.FELL_BACK, states.ACTING)
# So many rules that are not counted fit two lines; the tool tip has them all.
_NAMED = 5


class OddsPanel(QWidget):
    # What each of the items given to `refresh` is worth, by index.
    weighed = Signal(object)
    # Casualties are credited to the kind of attack on show, so the caller refreshes both.
    attack_changed = Signal()

    def __init__(self, keeper: Keeper, selection: Selection) -> None:
        super().__init__()
        self._keeper, self._selection = keeper, selection
        self.attack: Attack = "ranged"
        self.situation = Situation()
        self._held_back: frozenset[str] = frozenset()
        self._every_choice = False
        self._outdated = Event()
        self.shown: AttackOnShow | None = None
        self._pair: tuple[object, ...] = ()
        self._items: Sequence[Item] = ()
        self._answered: tuple[tuple[Proposal, object], Play] | None = None
        self.worker, self.weigher = Worker(self), Worker(self)
        self.chips = ChipBar()
        self.headline, self.histogram, self.decisions = Headline(), Histogram(), DecisionsBar()
        self.decisions.changed.connect(self._recalculate)
        self.caveats = ElidedLabel(role="warning")
        self._instead = label(role="muted", wrap=True)
        self.not_counted = label(role="warning", wrap=True)
        self._answer = self.headline, self.histogram, self.decisions, self.caveats, self.not_counted
        lines = column(self.chips, *self._answer, self._instead, spacing=3)
        lines.setStretchFactor(self.histogram, 100)
        lines.addStretch(1)
        self.setLayout(lines)

    def refresh(self, items: Sequence[Item]) -> None:
        selection, battle = self._selection, self._keeper.battle
        self._items = items
        pair = selection.attacker, selection.target, battle.phase
        if pair != self._pair:
            if pair[:2] != self._pair[:2]:
                self.situation, self._held_back = Situation(), frozenset()
            self._pair = pair
            self.attack = likely_attack(self._keeper.rules, selection.attacker)
            self.decisions.reset()
        self._recalculate()

    def stop(self) -> None:
        self._pair = ()
        self.pause()

    def pause(self) -> None:
        """Drops the answers to come, but keeps the switches for the next `refresh`."""
        self.worker.cancel()
        self.weigher.cancel()
        self._outdated.set()

    def switch_attack(self) -> None:
        self._set_attack("melee" if self.attack == "ranged" else "ranged")

    def _set_attack(self, attack: Attack) -> None:
        self.attack = attack
        self.decisions.reset()
        self.attack_changed.emit()

    def _flip(self, fact: str) -> None:
        on = getattr(self.situation, fact)
        self.situation = replace(self.situation, **{fact: None if on else True})
        self._recalculate()

    def _offer_weapons(self, names: tuple[str, ...]) -> None:
        pop_up(self, (Chip(n, partial(self._hold, n), n not in self._held_back) for n in names))

    def _hold(self, weapon: str) -> None:
        self._held_back ^= {weapon}
        self._recalculate()

    def _toggle_choices(self) -> None:
        self._every_choice = not self._every_choice
        self._recalculate()

    def _recalculate(self, _decisions: object = None) -> None:
        rules, selection = self._keeper.rules, self._selection
        if not selection.target:
            return
        self.pause()
        situation = self.situation if self.attack == "ranged" else Situation()
        fixed, (attacker, target) = self.decisions.fixed, selection.units
        shown = AttackOnShow(attacker, target, self.attack, situation, fixed, self._held_back)
        self.shown, proposal = shown, shown.proposal(rules)
        self.chips.show_chips(self._chips(shown, proposal))
        if reason := self._why_no_odds(proposal):
            self._show_instead(reason)
            self.weighed.emit({})
        elif self._answered and self._answered[0] == (proposal, fixed):
            self._show(shown, proposal, self._answered[1])
        else:
            answer = partial(self._show, shown, proposal)
            self.worker.submit(partial(best_play, proposal, fixed), answer, self._failed)

    def _why_no_odds(self, proposal: Proposal) -> str:
        battle = self._keeper.battle
        attacker, target = (battle.units[unit_id] for unit_id in self._selection.units)
        if battle.odds_off:
            return "Odds are off for this battle."
        for unit in (target, attacker):
            if unit.destroyed:
                return f"{unit.name} is destroyed. Click another unit, or press Esc."
        if not (proposal.scenario.weapons or proposal.weapons):
            return f"{attacker.name} has no {self.attack} weapon that it can use now."
        return ""

    def _failed(self, error: Exception) -> None:
        self._show_instead(f"No odds: {error}")
        if not isinstance(error, InputError):
            raise error

    def _show_instead(self, reason: str) -> None:
        self._instead.setText(reason)
        self._instead.setVisible(bool(reason))
        for each in self._answer:
            each.setVisible(not reason)
        if reason:
            self.headline.show_odds(None)

    def _show(self, shown: AttackOnShow, proposal: Proposal, play: Play) -> None:
        self._answered = (proposal, shown.fixed), play
        odds, rules = play.odds, self._keeper.rules
        self._show_instead("")
        self.headline.show_odds(odds)
        self.histogram.show_odds(odds)
        self.decisions.show_decisions(
            tuple(
                decision
                for decision in play.decisions
                if self._every_choice or decision.fixed or decision.id.startswith("weapon:")
            )
        )
        set_tip(self.headline, "\n".join(odds.assumed))
        caveats = [
            *attack_warnings(rules, *shown[:2], shown.attack, bool(shown.situation.snap)),
            *odds.left_out,
            *([f"Hazardous: {own_losses(odds.attacker)}."] if odds.attacker else ()),
            *(["It depends on a ruling: see Working."] if odds.rulings else ()),
        ]
        self.caveats.setText(" ".join(caveats))
        self.caveats.setVisible(bool(caveats))
        named, rest = odds.not_counted[:_NAMED], len(odds.not_counted[_NAMED:])
        self.not_counted.setText(
            f"Not counted: {', '.join(named)}{f' and {rest} more' * bool(rest)}."
        )
        set_tip(self.not_counted, "\n".join(odds.not_counted))
        self.not_counted.setVisible(bool(named))
        # A reading of its own, since the window's is not for sharing between threads.
        self._outdated = Event()
        reading = InForce(rules.battle)
        weigh = partial(_weigh, reading, self._items, shown, proposal, odds, self._outdated)
        self.weigher.submit(weigh, self.weighed.emit)

    def _chips(self, shown: AttackOnShow, proposal: Proposal) -> Iterator[Chip]:
        keeper, rules = self._keeper, self._keeper.rules
        attacker, target = (rules.battle.units[each] for each in (shown.attacker, shown.target))
        kinds: dict[Attack, str] = {"ranged": "Shoot", "melee": "Fight"}
        for attack, text in kinds.items():
            yield Chip(text, partial(self._set_attack, attack), attack == self.attack, "M")
        for fact in table_facts(rules, shown.attacker, shown.attack, proposal):
            text, tip = SITUATIONS[fact]
            yield Chip(text, partial(self._flip, fact), bool(getattr(self.situation, fact)), tip)
        ranged = self.attack == "ranged"
        moved = states.STATIONARY if ranged else states.CHARGED
        # What hinders shooting is on show while it is on, since it may have been forgotten.
        own, theirs = (
            [
                s
                for s in states.CORE_SWITCHES
                if ranged and s.name in hindering and s.name in unit.states
            ]
            for unit, hindering in ((attacker, _HINDERS_SHOOTING), (target, (states.ENGAGED,)))
        )
        own += [switch for switch in states.CORE_SWITCHES if switch.name == moved]
        for switch in dict.fromkeys((*own, *attack_switches(rules, attacker.id, target.id))):
            yield switch_chip(keeper, attacker, switch)
        yield from use_chips(keeper, attacker)
        for switch in dict.fromkeys((*theirs, *attack_switches(rules, target.id, attacker.id))):
            yield switch_chip(keeper, target, switch, "Target: ")
        names = weapon_names(rules, attacker.id, self.attack)
        if len(names) > 1 or self._held_back.intersection(names):
            used = len(set(names) - self._held_back)
            text = "Weapons ▾" if used == len(names) else f"Weapons {used}/{len(names)} ▾"
            tip = "Leave out those that are out of range, or aimed at something else"
            yield Chip(text, partial(self._offer_weapons, names), used < len(names), tip)
        tip = (
            "Order, Lethal Hits, Precision and re-rolls assume good play. Show them to change them"
        )
        yield Chip("Choices", self._toggle_choices, self._every_choice, tip)


def _weigh(
    rules: InForce,
    items: Sequence[Item],
    shown: AttackOnShow,
    proposal: Proposal,
    odds: Odds,
    outdated: Event,
) -> dict[int, Worth]:
    worths = {}
    outdated.wait(_TIME_TO_PAINT_SECONDS)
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
