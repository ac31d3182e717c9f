"""The enemy's next turn, as a plan is likely to leave the battle.

Each enemy unit that is free to move is taken to come its whole Move straight at its target.
"""

from math import dist

from msgspec.structs import replace

from engine.chances import LONGEST_CHARGE
from engine.effects.distance import measured_from, on_the_table, pair
from engine.effects.in_force import InForce
from engine.effects.stats import move_of
from engine.game_flow import FLOW
from engine.plan.planner import Planner
from engine.plan.reach import gun_range, inches_between
from engine.plan.scratch import tried
from engine.plan.spread import likely_states, worn_down
from models.attack.scenario import Situation
from models.battle.actions import GoTo
from models.battle.battle import Measured
from models.battle.moment import LAST_MOMENT, TURN
from models.battle.plan import Plan, Reach, Spend
from models.battle.unit import Unit

# Clear of engagement range, and so the least from which a unit shoots or charges.
_CLEAR = 0.1


def next_turn(planner: Planner, plan: Plan, snap: Spend | None) -> tuple[Planner, Plan] | None:
    """The enemy's planner in its Shooting phase, and its marks. None if it has no turn left."""
    turn = planner.turn
    if (moment := turn.moment("shooting") + TURN) > LAST_MOMENT:
        return None
    spends = [s for step in plan.steps if planner.is_pending(step) for s in step.uses]
    ended = turn.at(turn.events(plan.choices, [*spends, *filter(None, [snap])], (), "fight")).rules
    battle = tried(ended, GoTo(moment))[0].battle

    units, survives = dict(battle.units), {}
    for target, result in planner.results(plan).items():
        states = likely_states(result.spread, 1)
        survives[target], wounds = states[0] if states else (0.0, (0,) * len(units[target].models))
        units[target] = worn_down(units[target], wounds)
    # By each unit that is likely to make its charge, the unit beside which it will stand.
    beside = {
        link.attacker: link.target
        for _, link in planner.links(plan)
        if link.charge and planner.assault(link).chance >= 0.5
    }
    now = (pair(u, e) for u in turn.rules.ids(plan.side) for e in turn.rules.engaged_with(u))
    fights = {*now, *(pair(*both) for both in beside.items())}
    lasting = sorted(both for both in fights if all(survives.get(u, 1) >= 0.5 for u in both))
    then = InForce(replace(battle, units=units, engagements=tuple(lasting), distances=()))

    distances, marks = [], []
    for enemy in then.battle.army(1 - plan.side):
        for unit in filter(on_the_table, then.battle.army(plan.side)) if enemy.living else ():
            if pair(enemy.id, unit.id) in lasting:
                continue
            stands = beside.get(unit.id, unit.id)
            touching = pair(enemy.id, unit.id) in fights
            gap = 0.0 if touching else _gap(turn.rules, enemy.id, stands, unit.id)
            if gap is not None:
                inches, mark = _approach(then, enemy, unit.id, stands, gap)
                marks.append(mark)
                if len(mark.out_of_reach) < 2 and not enemy.transport:
                    distances.append(Measured(pair(enemy.id, unit.id), inches))
    enemy_planner = Planner(then.battle, 1 - plan.side, tuple(distances))
    return enemy_planner, Plan(side=1 - plan.side, reach=tuple(marks), distances=tuple(distances))


def _gap(rules: InForce, enemy: str, stands: str, unit_id: str) -> float | None:
    """To where the unit will stand, or failing that to where it is."""
    gap = inches_between(rules, enemy, stands)
    return inches_between(rules, enemy, unit_id) if gap is None else gap


def _approach(
    rules: InForce, enemy: Unit, unit_id: str, stands: str, gap: float
) -> tuple[float, Reach]:
    """How near it gets, and what it can do from there."""
    battle = rules.battle
    mover = battle.units[measured_from(enemy)]
    move = 0 if rules.engaged_with(mover.id) else move_of(rules, mover.id)
    inches = max(gap - move, FLOW[battle.edition].engagement_range + _CLEAR)
    shoots, cover = inches <= gun_range(rules, enemy.id), None
    if shoots and battle.board and gap:
        shoots, cover = _view(rules, mover.id, unit_id, stands, gap - inches)
    mark = Reach(attacker=enemy.id, target=unit_id, situation=Situation(cover=cover))
    if inches > LONGEST_CHARGE or enemy.transport:
        mark = replace(mark, out_of_reach=("melee",))
    return inches, mark if shoots else replace(mark, out_of_reach=(*mark.out_of_reach, "ranged"))


def _view(
    rules: InForce, enemy: str, unit_id: str, stands: str, moved: float
) -> tuple[bool, bool | None]:
    """Whether its nearest model sees the unit, before or after moving; and if only into cover."""
    from engine.board.battle.facts import position_of, squad_of
    from engine.board.ground import middle
    from engine.board.sight import sight

    seer, seen = squad_of(rules, enemy), squad_of(rules, unit_id)
    seen = seen._replace(bases=rules.measures.bases(stands) or seen.bases)
    if not (seer.bases and seen.bases):
        return True, None
    x, y = middle(seen.bases)
    base = min(seer.bases, key=lambda each: dist(each.centre, (x, y)))
    (left, top), share = base.centre, max(0.0, moved) / (dist(base.centre, (x, y)) or 1)
    for eye in (base.at(left + (x - left) * share, top + (y - top) * share), base):
        view = sight(position_of(rules).terrain, seer._replace(bases=(eye,)), seen)
        if view.visible.any():
            return True, bool(view.cover[0]) or None
    return False, None
