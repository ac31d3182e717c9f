"""What a plan's casualties are worth in objectives and victory points.

Every way in which the targets can be left is put to the battle's own reading of its mission cards,
so tiers, bonuses and caps hold as they do at the table.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import compress
from operator import add
from typing import NamedTuple

from msgspec.structs import replace

from engine.effects.distance import on_the_table
from engine.effects.in_force import InForce
from engine.effects.stats import model_stats
from engine.plan.spread import Result, Wounds
from engine.plan.turn import Turn
from engine.score.evidence import known_count
from engine.score.missions import AFTER_THE_BATTLE, scorings
from engine.score.tally import total
from models.battle.battle import Battle, Loss, Objective
from models.battle.moment import LAST_MOMENT, ROUND, ROUNDS, TURN, round_of
from models.battle.unit import Unit
from models.score.mission import Card, Count, Line
from models.score.score import Award

# For each count that kills can change, one that adds up over units and that decides it.
_DECIDED_BY: dict[Count | None, Count] = {
    "units killed": "units killed",
    "lead in kills": "units killed",
    "units killed on objectives": "units killed on objectives",
    "large units killed": "large units killed",
    "large models killed": "large models killed",
    "characters killed": "characters killed",
    "characters killed, or all": "characters killed",
    "tough characters killed": "tough characters killed",
    "named enemies gone": "named enemies gone",
}
# Each unit's Objective Control at one objective, model by model.
_Control = dict[str, dict[int, int]]
_Counts = tuple[int, ...]


class LineOdds(NamedTuple):
    card: str
    text: str
    # That it scores anything; None where only the table can tell.
    chance: float | None
    # On average, before the caps.
    vp: float
    # It is scored after the enemy's turn, so its figures are for a table that stays as it is.
    later: bool


class Victory(NamedTuple):
    # On average, after the caps.
    vp: float
    # The chance of holding each as the turn ends.
    objectives: dict[str, float]
    lines: tuple[LineOdds, ...]
    # By name: the chance that it scores, and its mean VP before the caps.
    cards: dict[str, tuple[float, float]]


class _Due(NamedTuple):
    card: Card
    place: int
    moment: int


class _Fate(NamedTuple):
    """What cards can tell of the state that a unit is left in."""

    control_lost: _Counts
    kills: _Counts


class Stakes:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._side, self._end = turn, turn.side, turn.moment("fight")
        self._battle = turn.rules.battle
        self._fates: dict[tuple[str, Wounds], _Fate] = {}
        # One set of losses for each count of kills: any other would score the same.
        self._examples: dict[_Counts, tuple[Loss, ...]] = {}
        self._scored: dict[object, tuple[int, list[int | None]]] = {}

    @property
    def cards(self) -> list[str]:
        """Those with a line that the battle can count."""
        counted = (due.card.name for due in self._due if due.card.lines[due.place].counts)
        return list(dict.fromkeys(counted))

    def victory(self, results: Mapping[str, Result]) -> Victory:
        objectives = {each.name: 0.0 for each in self._battle.objectives}
        cards = {due.card.name: (0.0, 0.0) for due in self._due}
        chances, means = [0.0] * len(self._due), [0.0] * len(self._due)
        known, vp = [True] * len(self._due), 0.0
        for (holders, kills), chance in self._endings(results).items():
            gained, lines = self._score(holders, kills)
            vp += chance * gained
            for name, holder in zip(objectives, holders, strict=True):
                objectives[name] += chance * (holder == self._side)
            by_card: dict[str, int] = defaultdict(int)
            for index, scored in enumerate(lines):
                known[index] &= scored is not None
                if scored:
                    chances[index] += chance
                    means[index] += chance * scored
                    by_card[self._due[index].card.name] += scored
            for name, scored in by_card.items():
                cards[name] = cards[name][0] + chance, cards[name][1] + chance * scored
        odds = (
            LineOdds(
                card.name,
                card.lines[place].text,
                chances[index] if known[index] else None,
                means[index],
                self._end < moment and self._end < LAST_MOMENT,
            )
            for index, (card, place, moment) in enumerate(self._due)
        )
        return Victory(vp, objectives, tuple(odds), cards)

    def control_lost(self, unit_id: str, wounds: Wounds) -> dict[str, float]:
        """At each objective that we contest and lack, the share of the enemy's OC that is gone."""
        lost = self._fate(unit_id, wounds).control_lost
        return {
            objective.name: lost[place] / theirs
            for place, objective in enumerate(self._battle.objectives)
            for ours, theirs in [self._sums[place]]
            if 0 < ours <= theirs
        }

    @cached_property
    def _due(self) -> list[_Due]:
        """The lines of this turn's end, and those that wait for the enemy's turn to pass."""
        command = self._turn.start + ROUND
        command += (TURN - 1) * (round_of(command) == ROUNDS)
        later = {self._end + TURN: "opponent's turn", command: "Command phase"}
        moments = {self._end: ""} | {m: at for m, at in later.items() if m <= LAST_MOMENT}
        if round_of(self._end) == ROUNDS:
            moments[AFTER_THE_BATTLE] = "battle"
        return [
            _Due(scoring.card, place, moment)
            for moment, at in moments.items()
            for scoring in scorings(self._battle, self._side, moment)
            for place in scoring.counts
            if not scoring.dealt_with and at in ("", scoring.card.lines[place].at)
        ]

    @cached_property
    def _asked(self) -> list[tuple[Card, Count]]:
        lines = ((due.card, due.card.lines[due.place].counts) for due in self._due)
        return list(dict.fromkeys((card, _DECIDED_BY[c]) for card, c in lines if c in _DECIDED_BY))

    @cached_property
    def _control(self) -> list[_Control]:
        return [_control_at(self._turn.rules, each.name) for each in self._battle.objectives]

    @cached_property
    def _sums(self) -> list[tuple[int, int]]:
        """Ours and theirs, at each objective."""

        def of(side: int, control: _Control) -> int:
            units = self._battle.units
            return sum(sum(oc.values()) for key, oc in control.items() if units[key].side == side)

        return [(of(self._side, each), of(1 - self._side, each)) for each in self._control]

    def _holder(self, place: int, lost: int) -> int | None:
        battle, objective = self._battle, self._battle.objectives[place]
        present = {battle.units[key].side for key in self._control[place]}
        if not battle.board and not (present and objective.holder in (None, *present)):
            # Its holder's units were never placed there, so the player's word stands.
            return objective.holder
        ours, theirs = self._sums[place]
        if ours == theirs - lost:
            return objective.holder if objective.secured else None
        return self._side if ours > theirs - lost else 1 - self._side

    def _fate(self, unit_id: str, wounds: Wounds) -> _Fate:
        if (fate := self._fates.get((unit_id, wounds))) is None:
            losses = tuple(_losses(self._battle, self._battle.units[unit_id], wounds, self._end))
            alone = replace(self._battle, losses=losses)
            kills = tuple(
                self._count(alone, card, Line(text="", vp=0, each=True, counts=count), self._end)
                or 0
                for card, count in self._asked
            )
            self._examples.setdefault(kills, losses)
            lost = tuple(
                sum(oc for index, oc in control.get(unit_id, {}).items() if not wounds[index])
                for control in self._control
            )
            fate = self._fates[unit_id, wounds] = _Fate(lost, kills)
        return fate

    def _endings(
        self, results: Mapping[str, Result]
    ) -> dict[tuple[tuple[int | None, ...], _Counts], float]:
        """The chance of each way that the turn can end: the objectives' holders, and the kills."""
        places = range(len(self._control))
        nothing = _Fate((0,) * len(places), (0,) * len(self._asked))
        self._examples[nothing.kills] = ()
        states = {nothing: 1.0}
        waiting = sorted(results, key=lambda unit_id: [unit_id in each for each in self._control])
        while waiting:
            target = waiting.pop()
            fates: dict[_Fate, float] = defaultdict(float)
            for standing, chance in results[target].spread.items():
                fates[self._fate(target, standing.wounds)] += chance
            # Once no more can be lost at an objective, only its holder matters.
            settled = [
                place
                for place, control in enumerate(self._control)
                if target in control and control.keys().isdisjoint(waiting)
            ]
            joined: dict[_Fate, float] = defaultdict(float)
            for state, so_far in states.items():
                for fate, chance in fates.items():
                    lost = list(map(add, state.control_lost, fate.control_lost))
                    for place in settled:
                        tie = self._sums[place][1] - self._sums[place][0]
                        lost[place] = max(tie - 1, min(tie + 1, lost[place]))
                    kills = tuple(map(add, state.kills, fate.kills))
                    if kills not in self._examples:
                        both = self._examples[state.kills] + self._examples[fate.kills]
                        self._examples[kills] = both
                    joined[_Fate(tuple(lost), kills)] += so_far * chance
            states = joined
        endings: dict[tuple[tuple[int | None, ...], _Counts], float] = defaultdict(float)
        for state, chance in states.items():
            endings[tuple(map(self._holder, places, state.control_lost)), state.kills] += chance
        return endings

    def _count(self, battle: Battle, card: Card, line: Line, moment: int) -> int | None:
        placed = battle.board or any(self._control)
        if line.counts == "units killed on objectives" and placed:
            # Units are placed in this battle, so one that is at no objective is known to be off.
            battle = replace(battle, losses=tuple(x for x in battle.losses if x.on_objective))
        return known_count(battle, self._side, card, line, moment)

    def _score(
        self, holders: tuple[int | None, ...], kills: _Counts
    ) -> tuple[int, list[int | None]]:
        """The VP that count, and each due line's before the caps."""
        if (found := self._scored.get((holders, kills))) is None:
            battle = self._battle
            ended = replace(
                battle,
                objectives=tuple(map(self._handed, battle.objectives, holders)),
                losses=battle.losses + self._examples[kills],
            )
            lines = self._lines(ended)
            found = self._scored[holders, kills] = self._capped(lines), lines
        return found

    def _handed(self, objective: Objective, holder: int | None) -> Objective:
        if holder == objective.holder:
            return objective
        lost_by = (*objective.lost_by, (self._end, objective.holder))
        return replace(objective, holder=holder, lost_by=lost_by)

    def _lines(self, ended: Battle) -> list[int | None]:
        score = ended.sides[self._side].score
        vp: dict[_Due, int | None] = {}
        for due in self._due:
            line = due.card.lines[due.place]
            count = self._count(ended, due.card, line, due.moment)
            earlier = [d for d, scored in vp.items() if scored and d.card == due.card]
            scored = None if count is None else line.worth(count)
            lacks_its_line = line.bonus and due._replace(place=due.place - 1) not in earlier
            tactical = score.approach == "tactical" and due.card != score.primary
            if scored and (
                lacks_its_line or (tactical and any(d.moment < due.moment for d in earlier))
            ):
                scored = 0
            for other in earlier if scored and line.tiers else ():
                if other.moment == due.moment and due.card.lines[other.place].tiers == line.tiers:
                    lower = (vp[other] or 0) < (scored or 0)
                    vp[other], scored = (0, scored) if lower else (vp[other], 0)
            vp[due] = scored
        return list(vp.values())

    def _capped(self, lines: list[int | None]) -> int:
        battle, side = self._battle, self._side
        score = battle.sides[side].score
        awards = (
            Award(
                round=min(ROUNDS, round_of(moment)),
                kind="primary" if card == score.primary else "secondary",
                vp=vp,
                card=card.name,
                fixed=card != score.primary and score.approach == "fixed",
                end_of_battle=moment == AFTER_THE_BATTLE,
            )
            for (card, _, moment), vp in zip(self._due, lines, strict=True)
            if vp
        )
        player = replace(battle.sides[side], score=replace(score, awards=(*score.awards, *awards)))
        sides = (player, battle.sides[1]) if side == 0 else (battle.sides[0], player)
        return total(replace(battle, sides=sides), side) - total(battle, side)


def _control_at(rules: InForce, name: str) -> _Control:
    """By the board for a unit that is on it, and else all the models of one that was placed."""
    battle, found = rules.battle, {}
    mapped = battle.board and any(site.name == name for site in battle.board.layout.objectives)
    for unit in filter(on_the_table, battle.units.values()):
        there = [
            n for n, model in enumerate(unit.models) if model.wounds and unit.objective == name
        ]
        if mapped and (standing := rules.measures.standing(unit.id)).bases:
            near = rules.measures.at_objectives(unit.id).get(name, ())
            there = list(compress(standing.models, near))
        if there:
            found[unit.id] = {
                n: model_stats(rules, unit, unit.models[n])["OC"].now or 0 for n in there
            }
    return found


def _losses(battle: Battle, unit: Unit, wounds: Wounds, moment: int) -> Iterator[Loss]:
    strength = sum(not model.added for model in unit.models)
    whole = Loss(
        moment=moment,
        side=unit.side,
        unit=unit.id,
        size=strength,
        on_objective=bool(unit.objective),
    )
    for index, model in enumerate(unit.models):
        if model.wounds and not wounds[index]:
            character, size = battle.is_character(unit, model), battle.profile(unit, model).W
            yield replace(whole, model=index, character=character, size=size)
    if not any(wounds):
        yield whole
