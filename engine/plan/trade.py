"""What a plan costs: Overwatch, the enemy's blows in the Fight phase, and its next turn."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from engine.battle.now.suggestions import AttackOnShow
from engine.battle.uses.objections import objections
from engine.effects.attack.ranges import SNAP_RANGE
from engine.effects.attack.targeting import shooting_objections
from engine.effects.attack.weapons import weapon_names
from engine.effects.distance import on_the_table
from engine.effects.in_force import InForce
from engine.plan import edits
from engine.plan.assault import Assault
from engine.plan.candidates import is_charge
from engine.plan.grid import is_unmeasured
from engine.plan.next_turn import next_turn
from engine.plan.planner import Chain, Planner, Progress, Strengths, part_of, unwatched
from engine.plan.reach import inches_between
from engine.plan.scratch import rules_with
from engine.plan.search import Suggestion, suggest
from engine.plan.spending import bill, defended
from engine.plan.spread import Spread, Toll, likely_states, mixture, untouched, worn_down
from models.attack.odds import Decisions
from models.attack.scenario import Situation
from models.battle.plan import Plan, Spend
from models.rules.condition import Attack, Phase
from models.rules.states import HAS_ATTACKED, SNAP_SHOOTING

When = Literal["overwatch", "fighting back", "next turn"]
# A damaged unit attacks from this many states, which stand for all that it can be left in.
_STATES = 3
_EFFORT = 0.2


class Blow(NamedTuple):
    when: When
    attacker: str
    target: str
    attack: Attack
    # The points of damage that it adds, on average.
    value: float


class Trade(NamedTuple):
    # The points of damage that the plan does, on average.
    dealt: float
    blows: tuple[Blow, ...]
    # What each of our units has lost by the end of the enemy's turn.
    tolls: dict[str, Toll]
    # What the enemy spends in its own turn.
    spent: dict[str, int]
    # How many of its attacks are taken to be in range, for want of a distance.
    unmeasured: int

    @property
    def lost(self) -> float:
        return sum(toll.value for toll in self.tolls.values())

    @property
    def net(self) -> float:
        return self.dealt - self.lost


class _Losses:
    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self.spreads: dict[str, Spread] = {}
        self.blows: list[Blow] = []

    def of(self, unit_id: str) -> Spread:
        return self.spreads.get(unit_id) or untouched(self._planner.units[unit_id])

    def suffer_worst(
        self, when: When, options: Sequence[tuple[AttackOnShow, Spread]]
    ) -> Blow | None:
        def added(option: tuple[AttackOnShow, Spread]) -> float:
            scales = self._planner.scales(option[0].target)
            return scales(option[1]).value - scales(self.of(option[0].target)).value

        if not options or not added(worst := max(options, key=added)) > 0:
            return None
        shown, spread = worst
        self.blows.append(Blow(when, shown.attacker, shown.target, shown.attack, added(worst)))
        self.spreads[shown.target] = spread
        return self.blows[-1]


def trade(planner: Planner, plan: Plan, progress: Progress = unwatched) -> Trade:
    """The enemy's best answer that a short search finds. `plan` has any defence on it already."""
    losses, results = _Losses(planner), planner.results(plan)
    dealt = sum(result.toll.value for result in results.values())
    snap = _overwatch(planner, plan, losses, part_of(progress, 0, 0.1))
    _fight_back(planner, plan, losses, part_of(progress, 0.1, 0.2))
    tolls = {key: planner.scales(key)(spread) for key, spread in losses.spreads.items()}
    if (theirs := next_turn(planner, plan, snap)) is None:
        return Trade(dealt, tuple(losses.blows), tolls, {}, 0)

    enemy, marks = theirs
    rough = enemy.in_doubt({key: likely_states(r.spread, 1) for key, r in results.items()}, {})
    attacks: tuple[Attack, ...] = ("ranged", "melee")
    answer = suggest(rough, marks, attacks, part_of(progress, 0.2, 0.9), _EFFORT).plan
    strengths = {key: likely_states(r.spread, _STATES) for key, r in results.items()}
    exact = enemy.in_doubt(strengths, losses.spreads)
    for target, chain in exact.chains(answer).items():
        for end, link in enumerate(chain):
            progress(9, 10)
            before, after = (exact.result(target, chain[:n]).toll for n in (end, end + 1))
            value, tolls[target] = after.value - before.value, after
            losses.blows.append(Blow("next turn", link.attacker, target, link.attack, value))
    unmeasured = sum(is_unmeasured(enemy, answer, step) for step in answer.steps)
    spent = bill(enemy, answer).total(enemy.side)
    return Trade(dealt, tuple(losses.blows), tolls, spent, unmeasured)


def suggest_trade(
    planner: Planner,
    plan: Plan,
    attacks: Sequence[Attack],
    progress: Progress = unwatched,
    effort: float = 1.0,
) -> Suggestion:
    """The best trade among a few plans: for the most damage, for the worst threats, and safest."""
    boldest = suggest(planner, plan, attacks, part_of(progress, 0, 0.2), effort)
    threats: dict[str, float] = {}
    for blow in trade(planner, edits.with_steps(plan, ()), part_of(progress, 0.2, 0.4)).blows:
        threats[blow.attacker] = threats.get(blow.attacker, 0) + blow.value
    wary = suggest(planner.fearing(threats), plan, attacks, part_of(progress, 0.4, 0.5), effort)
    held = (
        step
        for step in wary.plan.steps
        if step.locked
        or step.done
        or step.attack not in attacks
        or not is_charge(planner, plan, step)
    )
    plans = list(dict.fromkeys([wary.plan, boldest.plan, edits.with_steps(plan, held)]))
    nets = [
        trade(planner, defended(planner, each), part_of(progress, (3 + n) / 6, (4 + n) / 6)).net
        for n, each in enumerate(plans)
    ]
    return wary._replace(plan=plans[nets.index(max(nets))], tried=wary.tried + boldest.tried)


def _overwatch(planner: Planner, plan: Plan, losses: _Losses, progress: Progress) -> Spend | None:
    """The enemy's one best snap shot, at a unit that is known to be near enough."""
    uses: dict[str, Spend] = {}
    options = []
    for rules, spend in _snap_uses(planner, plan):
        shooter = spend.targets[0]
        if uses.setdefault(shooter, spend) != spend:
            continue
        for unit in filter(on_the_table, rules.battle.army(plan.side)):
            progress(0, 1)
            inches = inches_between(rules, shooter, unit.id)
            inches = plan.reach_of(unit.id, shooter).charge or None if inches is None else inches
            if inches is None or inches > SNAP_RANGE:
                continue
            if not shooting_objections(rules, shooter, unit.id, snap=True):
                shown = AttackOnShow(shooter, unit.id, "ranged", Situation(snap=True), Decisions())
                options.append((shown, Assault(rules, shown)(untouched(unit)).spread))
    blow = losses.suffer_worst("overwatch", options)
    return uses[blow.attacker] if blow else None


def _snap_uses(planner: Planner, plan: Plan) -> Iterator[tuple[InForce, Spend]]:
    turn, enemy = planner.turn, 1 - plan.side
    phases: tuple[Phase, ...] = ("movement", "charge")
    for phase in (each for each in phases if not turn.is_over(each)):
        rules = turn.at(turn.events(plan.choices, (), (), phase)).rules
        for ref, clause in turn.usable(enemy, phase):
            if not (clause.targets and any(SNAP_SHOOTING in e.states for e in clause.effects)):
                continue
            for unit in filter(on_the_table, rules.battle.army(enemy)):
                spend = Spend(ref=ref, phase=phase, targets=(unit.id,))
                if weapon_names(rules, unit.id, "ranged") and not objections(
                    rules, turn.use(spend)
                ):
                    yield rules, spend


def _fight_back(planner: Planner, plan: Plan, losses: _Losses, progress: Progress) -> None:
    """What is left of each enemy unit strikes the best of those that are engaged with it."""
    turn, chains = planner.turn, planner.chains(plan)
    now = turn.battle.moment == turn.moment("fight")
    have_fought = {u.id for u in planner.units.values() if now and HAS_ATTACKED in u.states}
    spends = [s for step in plan.steps if planner.is_pending(step) for s in step.uses]
    rules = turn.at(
        turn.events(plan.choices, [s for s in spends if not turn.is_brief(s)], (), "fight")
    ).rules
    for enemy in filter(on_the_table, rules.battle.army(1 - plan.side)):
        progress(0, 1)
        if not weapon_names(rules, enemy.id, "melee") or enemy.id in have_fought:
            continue
        chain, options = chains.get(enemy.id, ()), []
        fighters = (link.attacker for link in chain if link.attack == "melee")
        for unit_id in dict.fromkeys((*fighters, *rules.engaged_with(enemy.id))):
            shown = AttackOnShow(enemy.id, unit_id, "melee", Situation(), Decisions())
            before = losses.of(unit_id)
            parts = [
                (chance, Assault(rules_with(rules, worn_down(enemy, wounds)), shown)(before).spread)
                for chance, wounds in _facing(planner, enemy.id, chain, unit_id)
            ]
            spared = max(0.0, 1 - sum(chance for chance, _ in parts))
            options.append((shown, mixture(*parts, (spared, before))))
        losses.suffer_worst("fighting back", options)


def _facing(planner: Planner, enemy: str, chain: Chain, unit_id: str) -> Strengths:
    """The states in which the enemy unit is alive and the unit has reached it."""
    charges = [link for link in chain if link.charge and link.attacker == unit_id]
    arrives = planner.assault(charges[0]).chance if charges else 1.0
    made = tuple([link._replace(arrived=True) if link in charges else link for link in chain])
    states = likely_states(planner.result(enemy, made).spread, _STATES)
    return tuple((arrives * chance, wounds) for chance, wounds in states)
