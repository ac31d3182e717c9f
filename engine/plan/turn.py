"""The planned turn on scratch copies of the battle: its phases, with the plan's spending done."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.battle.reducer import reduce
from engine.battle.uses.rolls import least_useful_roll, roll_results
from engine.battle.uses.timing import turn_matches
from engine.effects.in_force import InForce
from engine.effects.incremental import IncrementalInForce
from engine.plan.scratch import tried
from models.battle.actions import GoTo, SetState, UseRule
from models.battle.battle import Battle, ClauseRef, Measured, Use
from models.battle.moment import LAST_MOMENT, PHASES, TURN, start_of_turn
from models.battle.plan import Spend
from models.rules.condition import Attack, Phase
from models.rules.effect import ONE_ATTACK, Effect
from models.rules.rule import Clause
from models.rules.states import CHARGED, HAS_ATTACKED
from models.rules.terms import atoms, listed

Event = GoTo | SetState | Spend
Events = tuple[Event, ...]
_MOST_KEPT = 300


class TurnState(NamedTuple):
    rules: InForce
    # The rules that the last event broke.
    warnings: tuple[str, ...] = ()


def turn_start(battle: Battle, side: int) -> int:
    """The first moment of that side's turn in progress, or else its next, or else its last."""
    start = start_of_turn(battle.moment)
    if battle.active == side:
        return start
    return start + TURN if start + TURN <= LAST_MOMENT else start - TURN


def attack_in_hand(battle: Battle) -> Attack:
    """The kind that the active player has come to."""
    return "melee" if battle.phase in ("charge", "fight") else "ranged"


def have_attacked(battle: Battle, side: int, attack: Attack) -> set[str]:
    """The units whose attack of that kind has had its result entered in this phase."""
    if (side, attack) != (battle.active, attack_in_hand(battle)):
        return set()
    return {unit.id for unit in battle.army(side) if HAS_ATTACKED in unit.states}


def action_of(event: Event) -> GoTo | SetState | UseRule:
    if isinstance(event, Spend):
        return UseRule(event.ref, event.targets, event.enemies, event.options, roll=event.roll)
    return event


class Turn:
    """`distances` overrule the battle's, and those that are left hold for the whole turn."""

    def __init__(self, battle: Battle, side: int, distances: tuple[Measured, ...] = ()) -> None:
        self.battle, self.side = battle, side
        self.start = turn_start(battle, side)
        opening = battle if battle.active == side else reduce(battle, GoTo(self.start)).battle
        given = {each.units: each for each in (*opening.distances, *distances)}
        self._distances = tuple(
            each
            for each in given.values()
            if not any(opening.units[unit_id].destroyed for unit_id in each.units)
        )
        self.rules = InForce(replace(opening, distances=self._distances))
        self._stages: dict[Events, TurnState] = {}
        self._usable: dict[tuple[int, Phase], list[tuple[ClauseRef, Clause]]] = {}
        self._made = {
            (use.ref, use.moment, use.targets, use.enemies, use.options)
            for use in battle.uses
            if not use.skipped
        }
        self._effects: dict[Spend, list[Effect]] = {}

    def moment(self, phase: Phase) -> int:
        return self.start + PHASES.index(phase)

    def is_over(self, phase: Phase) -> bool:
        return self.moment(phase) < self.battle.moment

    def at(self, events: Events) -> TurnState:
        if not events:
            return TurnState(self.rules)
        if (stage := self._stages.get(events)) is None:
            stage = TurnState(*tried(self.at(events[:-1]).rules, action_of(events[-1])))
            if isinstance(events[-1], GoTo) and self._distances:
                measured = replace(stage.rules.battle, distances=self._distances)
                stage = stage._replace(rules=IncrementalInForce(measured, stage.rules))
            if len(self._stages) > _MOST_KEPT:
                self._stages = {}
            self._stages[events] = stage
        return stage

    def events(
        self, choices: Events, spends: Sequence[Spend], charging: Iterable[str], last: Phase
    ) -> Events:
        """What leads to that phase. A spend that the battle already holds is not made again."""
        events, now = list(choices), self.rules.battle.moment
        spends = [spend for spend in spends if not self.is_made(spend)]
        for phase in PHASES[: PHASES.index(last) + 1]:
            here: list[Event] = [spend for spend in spends if spend.phase == phase]
            if phase == "charge":
                late = [s for s in spends if s.phase == phase and self.needs_charge(s.ref)]
                charges = [SetState(unit_id, CHARGED, True) for unit_id in charging]
                here = [*(event for event in here if event not in late), *charges, *late]
            if (here or phase == last) and self.moment(phase) != now:
                now = self.moment(phase)
                events.append(GoTo(now))
            events += here
        return tuple(events)

    def use(self, spend: Spend) -> Use:
        """A roll that is yet to be made is the least that serves its player."""
        use = Use(
            ref=spend.ref,
            moment=self.moment(spend.phase),
            targets=spend.targets,
            enemies=spend.enemies,
            options=spend.options,
        )
        if not self.clause(spend).roll:
            return use
        return replace(use, roll=spend.roll or least_useful_roll(self.battle, use))

    def is_made(self, spend: Spend) -> bool:
        moment = self.moment(spend.phase)
        return (spend.ref, moment, spend.targets, spend.enemies, spend.options) in self._made

    def awaits_roll(self, spend: Spend) -> bool:
        return bool(self.clause(spend).roll) and spend.roll is None and not self.is_made(spend)

    def rolls(self, spend: Spend, earlier: Events) -> list[tuple[float, Spend]]:
        """The use with each result of its roll, on the first dice that its rule names."""
        results = roll_results(self.at(earlier).rules, self.use(spend))
        chances = [next(iter(result.chances.values()), 0.0) for result in results]
        rolled = zip(chances, results, strict=True)
        found = [(chance, replace(spend, roll=each.value)) for chance, each in rolled if chance]
        return found or [(1.0, replace(spend, roll=self.use(spend).roll))]

    def clause(self, spend: Spend) -> Clause:
        return self.rules.clause(spend.ref)

    def effects(self, spend: Spend) -> list[Effect]:
        if (found := self._effects.get(spend)) is None:
            chosen = (e for option in self.rules.chosen(self.use(spend)) for e in option.effects)
            found = self._effects[spend] = [*self.clause(spend).effects, *chosen]
        return found

    def title(self, spend: Spend) -> str:
        options = " + ".join(spend.options)
        return self.rules.title(spend.ref) + f": {options}" * bool(options)

    def is_brief(self, spend: Spend) -> bool:
        """Whether it serves its own step alone."""
        clause, effects = self.clause(spend), self.effects(spend)
        return all((effect.until or clause.until) in ONE_ATTACK for effect in effects)

    def follows_attack(self, spend: Spend) -> bool:
        """Whether it marks an enemy that its unit has hit, and so serves only later steps.

        Rules do not say when in a phase they are used, so one that weakens an enemy in the midst
        of its own side's attacks is taken to be of this kind.
        """
        return (
            spend.ref.side == self.side
            and spend.phase in ("shooting", "fight")
            and any(effect.to == "enemy" for effect in self.effects(spend))
            and not self.precedes_attacks(spend.ref)
        )

    def precedes_attacks(self, ref: ClauseRef) -> bool:
        """Whether it is used as its phase starts, or by a unit that has yet to attack."""
        clause = self.rules.clause(ref)
        at_start = any(timing.step == "start" for timing in clause.timings)
        terms = (term for pick in clause.targets for term in listed(pick.terms))
        return at_start or any(t.startswith("not ") and HAS_ATTACKED in t for t in terms)

    def bears_on(self, spend: Spend, *unit_ids: str) -> bool:
        named = (spend.ref.unit, *spend.targets, *spend.enemies)
        return (
            any(unit_id in named for unit_id in unit_ids)
            or not (spend.targets or spend.ref.unit)
            or any(e.to in ("army", "enemies", "passengers") for e in self.effects(spend))
        )

    def needs_charge(self, ref: ClauseRef) -> bool:
        clause = self.rules.clause(ref)
        terms = clause.condition.unit, clause.condition.bearer, *(p.terms for p in clause.targets)
        return any(CHARGED in atoms(each) for each in terms)

    def usable(self, side: int, phase: Phase) -> list[tuple[ClauseRef, Clause]]:
        """The clauses that a side can use in that phase with no dice and no second unit."""
        if (side, phase) not in self._usable:
            then = replace(self.battle, moment=self.moment(phase))
            self._usable[side, phase] = [
                (ref, clause)
                for ref, clause in self.rules.clauses
                if ref.side == side
                and clause.prompt != "automatic"
                and not (clause.offers or (clause.partner and not clause.partner.optional))
                and not (clause.choose and (clause.choose.dice or clause.choose.only_random))
                and any(
                    timing.phase in (phase, "any") and turn_matches(then, timing, side)
                    for timing in clause.timings
                )
                and clause.changes_something
            ]
        return self._usable[side, phase]
