"""Suggesting where a unit on the board should stand.

The board's maps shortlist its spots, and the plan is then worked out exactly at each of those.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import dist
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.board.bases import Floats
from engine.board.battle.facts import position_of, sites
from engine.board.battle.moving import move_to, spots
from engine.board.maps.damage import damage_map
from engine.board.maps.danger import danger_map
from engine.board.maps.outlook import Outlook, SpotMap
from engine.board.spots import Spots
from engine.effects.in_force import InForce
from engine.effects.stats import move_of
from engine.plan import edits
from engine.plan.grid import living, needs_distance, possible
from engine.plan.planner import Planner, Progress, part_of, unwatched
from engine.plan.scratch import tried
from models.base import InputError
from models.battle.actions import Action, GoTo, SetState
from models.battle.plan import PHASE_OF, Plan, PlanStep
from models.board.layout import Point
from models.rules.states import FELL_BACK

# The grid of spots has about this many squares to a Move, and none smaller than an inch.
_SQUARES = 5
_SHORTLIST, _OFFERED = 3, 3
# Places nearer together than this are the same idea.
_APART = 2.5


class Place(NamedTuple):
    # What takes the unit there. Staying put needs none.
    actions: tuple[Action, ...]
    point: Point
    # Its shift across and down the table.
    shift: Point
    # With the unit's best attacks from there.
    plan: Plan
    merit: float
    value: float
    goal: float | None
    vp: float
    objective: str
    # What the unit stands to lose there in the enemy's turn.
    risk: Outlook


class Places(NamedTuple):
    unit: str
    here: Place
    # The best for the goal first; the last may be there for its safety.
    offered: tuple[Place, ...]


def why_no_move(planner: Planner, unit_id: str) -> str:
    rules = planner.turn.rules
    if not (rules.battle.board and rules.measures.bases(unit_id)):
        return f"{planner.units[unit_id].name} is not on the board"
    return "The Movement phase is over" * planner.turn.is_over("movement")


class Survey:
    """One unit's spots, with the danger at each."""

    def __init__(
        self, planner: Planner, plan: Plan, unit_id: str, progress: Progress = unwatched
    ) -> None:
        if reason := why_no_move(planner, unit_id):
            raise InputError(reason)
        turn = planner.turn
        movement = turn.moment("movement")
        self._lead = () if turn.battle.moment == movement else (GoTo(movement),)
        self._rules = turn.at(turn.events((), (), (), "movement")).rules
        self._planner, self._unit, self._given = planner, unit_id, plan
        step = max(1.0, move_of(self._rules, unit_id) / _SQUARES)
        self.spots: Spots = spots(self._rules, unit_id, step=step)
        self._danger = _finished(danger_map(self._rules, self.spots), progress)

    def shortlist(self, progress: Progress = unwatched) -> list[int]:
        """The best spots by the maps: for damage, for the trade, and on each objective."""
        risks = np.array([each.points for each in self._danger.outlooks])
        rules, needed = self._rules, self._planner.goal(self._given).needed
        maps = [rules]
        if needed:
            enemies = rules.battle.army(1 - self._given.side)
            away = {u.id: replace(u, location="reserves") for u in enemies if u.id not in needed}
            maps.append(InForce(replace(rules.battle, units=rules.battle.units | away)))
        found: list[int] = []
        for each in maps:
            outlooks = _finished(damage_map(each, self.spots), progress).outlooks
            gains = np.array([outlook.points for outlook in outlooks])
            found += self._best(gains - 1e-3 * risks, _SHORTLIST)
        found += self._best(gains - risks, 2)
        for models in self._in_range():
            found += self._best(1e4 * models + gains - risks, 1)
        return [spot for spot in dict.fromkeys(found) if spot]

    def place(self, spot: int) -> Place | None:
        """None where some model finds no room."""
        rules, plan, unit_id = self._rules, self._given, self._unit
        actions: tuple[Action, ...] = ()
        planner = self._planner
        if spot:
            if (move := move_to(rules, self.spots, spot)) is None:
                return None
            falls_back = [SetState(unit_id, FELL_BACK, True)] * bool(rules.engaged_with(unit_id))
            actions = (*self._lead, *falls_back, move)
            for action in actions[len(self._lead) :]:
                rules = tried(rules, action)[0]
            plan = replace(
                plan,
                reach=tuple(each for each in plan.reach if each.attacker != unit_id),
                distances=tuple(each for each in plan.distances if unit_id not in each.units),
            )
            planner = Planner(rules.battle, plan.side, plan.distances)
        plan = _with_best_attacks(planner, plan, unit_id)
        results, goal = planner.results(plan), planner.goal(plan)
        risk, (x, y), (across, down) = (
            self._danger.outlooks[spot],
            self.spots.points[spot].tolist(),
            self.spots.shifts[spot].tolist(),
        )
        fears = plan.aim.kind == "trade" and not plan.goal
        return Place(
            actions=actions,
            point=(x, y),
            shift=(across, down),
            plan=plan,
            merit=goal.merit(results) - risk.points * fears,
            value=sum(result.toll.value for result in results.values()),
            goal=goal.chance(results),
            vp=planner.stakes.victory(results).vp,
            objective=planner.units[unit_id].objective,
            risk=risk,
        )

    def _best(self, worth: Floats, count: int) -> list[int]:
        points, found = self.spots.points, list[int]()
        for spot in np.argsort(-worth, kind="stable").tolist():
            fresh = all(dist(points[spot], points[other]) >= _APART for other in found)
            if fresh and self.spots.bases_at(spot):
                found.append(spot)
            if len(found) == count:
                break
        return found

    def _in_range(self) -> Iterator[Floats]:
        """For each objective that it can reach, how many models each spot puts in range."""
        terrain, bases = position_of(self._rules).terrain, self.spots.squad.bases
        shifted = tuple(b.at(*(shift + b.centre)) for shift in self.spots.shifts for b in bases)
        for _, site in sites(self._rules.battle):
            models = terrain.in_range_of(site, shifted).reshape(-1, len(bases)).sum(axis=1)
            if models.any():
                yield models.astype(float)


def suggest_move(
    planner: Planner, plan: Plan, unit_id: str, progress: Progress = unwatched
) -> Places:
    """The rest of the plan stays as it is. Raises InputError for a unit that cannot move now."""
    survey = Survey(planner, plan, unit_id, part_of(progress, 0, 0.3))
    shortlist = survey.shortlist(part_of(progress, 0.3, 0.6))
    found: list[Place] = []
    for done, spot in enumerate(shortlist):
        part_of(progress, 0.6, 1)(done, len(shortlist))
        found += filter(None, [survey.place(spot)])
    here = survey.place(0)
    assert here is not None
    # Merits that agree to four figures differ by less than the risks do.
    found.sort(key=lambda place: (-float(f"{place.merit:.4g}"), place.risk.points, -place.value))
    offered = _distinct(found)[:_OFFERED]
    safest = max(found, key=lambda place: place.value - place.risk.points, default=None)
    if safest and all(safest is not each for each in offered):
        offered.append(safest)
    return Places(unit_id, here, tuple(offered))


def _distinct(places: Iterable[Place]) -> list[Place]:
    found: list[Place] = []
    for place in places:
        if all(dist(place.point, other.point) >= _APART for other in found):
            found.append(place)
    return found


def _finished(maps: Iterator[SpotMap], progress: Progress) -> SpotMap:
    found = []
    for each in maps:
        found.append(each)
        progress(len(found), 2)
    return found[-1]


def _with_best_attacks(planner: Planner, plan: Plan, unit_id: str) -> Plan:
    """Each of the unit's attacks in turn goes where it adds most."""
    plan = edits.with_steps(plan, (s for s in plan.steps if s.attacker != unit_id or s.done))
    for attack in PHASE_OF:
        slots: dict[object, list[PlanStep]] = {}
        for target in living(planner, 1 - plan.side):
            for step in possible(planner, plan, unit_id, target.id, [attack])[0]:
                if not needs_distance(planner, plan, step):
                    slots.setdefault(step.slot, []).append(step)
        for steps in slots.values():
            scores = {plan: planner.score(plan)}
            for step in steps:
                trial = edits.add(plan, step)
                with suppress(InputError):
                    scores[trial] = planner.score(trial)
            plan = max(scores, key=scores.__getitem__)
    return plan
