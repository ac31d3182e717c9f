"""Two armies before a game: threat ranges, tricks, each unit's best answers, and early choices."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from engine.chances import LONGEST_CHARGE
from engine.effects.attack.weapons import weapon_names
from engine.effects.distance import pair
from engine.effects.in_force import InForce
from engine.effects.stats import charge_roll, fixed_advance, longest_advance, move_of
from engine.game_flow import FLOW
from engine.plan.dice_advice import spread_out
from engine.plan.grid import grid, living
from engine.plan.planner import Planner, Progress, part_of, unwatched
from engine.plan.reach import SHORTEST_CHARGE, gun_range, not_rolled
from engine.plan.scratch import tried
from engine.plan.spread import Toll, points_of
from models.battle.actions import UseRule
from models.battle.battle import Battle, ClauseRef, Measured
from models.battle.moment import FOREVER, start_of_turn
from models.battle.plan import PHASE_OF, Plan, Reach
from models.battle.unit import Unit
from models.rules import states
from models.rules.condition import Attack
from models.rules.rule import Clause

_LISTED = 2
_ROUND_CHOICES = ("start of battle", "start of round", "command")


class Threat(NamedTuple):
    """In inches from where it stands. Each is 0 for a unit with no such weapon."""

    move: int
    shooting: int
    # After moving, with a charge that it makes at least half of the time; and with the best dice.
    likely_charge: int
    longest_charge: int
    # It may advance first, which both of those count.
    advances: bool
    # Such as "deep strike".
    arrivals: tuple[str, ...]


class Clash(NamedTuple):
    """What one unit does to another, alone."""

    unit: Unit
    attack: Attack
    toll: Toll


class Entry(NamedTuple):
    unit: Unit
    points: float
    threat: Threat
    # Those of our units that it hurts most, and those that hurt it most for their points.
    prey: tuple[Clash, ...]
    answers: tuple[Clash, ...]
    # Its points of damage to each of our units in turn, by shooting and by fighting.
    harm: tuple[tuple[float, ...], ...]


class Trick(NamedTuple):
    name: str
    # Its price by counter, and the units that have it; none if the army does.
    cost: dict[str, int]
    units: tuple[str, ...]
    summary: str
    # It can be used in our turn, or in answer to something.
    reaction: bool
    core: bool


class Worth(NamedTuple):
    """What an option adds to our points of damage in a turn, and takes from theirs."""

    option: str
    summary: str
    dealt: float
    spared: float


class Choice(NamedTuple):
    name: str
    options: tuple[Worth, ...]


class Matchup(NamedTuple):
    names: tuple[str, str]
    ours: tuple[Unit, ...]
    entries: tuple[Entry, ...]
    tricks: tuple[Trick, ...]
    choices: tuple[Choice, ...]


def matchup(battle: Battle, side: int, progress: Progress = unwatched) -> Matchup:
    """For `side`, against the other army, with every unit on the table and in reach."""
    battle = _in_the_open(battle)
    ours, theirs = Planner(battle, side), Planner(battle, 1 - side)
    grids = {
        (planner.side, attack): grid(
            planner, _charging(planner), [attack], part_of(progress, n / 6, (n + 1) / 6)
        )
        for n, (planner, attack) in enumerate(product((ours, theirs), PHASE_OF))
    }

    def clashes(attacker: Unit, target: Unit, shown: Unit) -> Iterator[Clash]:
        for attack in PHASE_OF:
            toll = grids[attacker.side, attack].cells[attacker.id, target.id].toll
            if toll and toll.wounds:
                yield Clash(shown, attack, toll)

    entries, own = [], living(ours, side)
    for enemy in living(ours, 1 - side):
        prey = [each for unit in own for each in clashes(enemy, unit, unit)]
        answers = [each for unit in own for each in clashes(unit, enemy, unit)]
        prey.sort(key=lambda each: (-each.toll.value, -each.toll.wounds))
        # By damage alone the dearest unit would answer everything, and by thrift the cheapest.
        answers.sort(key=lambda each: -each.toll.wounds / (points_of(each.unit) or 100) ** 0.5)
        threat = threat_of(theirs.turn.rules, enemy.id)
        tolls = ([grids[enemy.side, a].cells[enemy.id, u.id].toll for a in PHASE_OF] for u in own)
        harm = tuple(tuple(toll.value if toll else 0.0 for toll in both) for both in tolls)
        entries.append(Entry(enemy, points_of(enemy), threat, _first(prey), _first(answers), harm))
    return Matchup(
        (battle.sides[side].name, battle.sides[1 - side].name),
        own,
        tuple(entries),
        tricks_of(ours.turn.rules, 1 - side),
        tuple(ranked_choices(battle, side, part_of(progress, 2 / 3, 1))),
    )


def threat_of(rules: InForce, unit_id: str) -> Threat:
    move, tags, roll = move_of(rules, unit_id), rules.tags(unit_id), charge_roll(rules, unit_id)
    guns, likely, longest = gun_range(rules, unit_id), 0, 0
    advances = states.MAY_CHARGE[states.ADVANCED] in tags
    if move and weapon_names(rules, unit_id, "melee") and "AIRCRAFT" not in tags:
        spared = not_rolled(rules.battle.edition)
        rolls = range(1, LONGEST_CHARGE + 1)
        likely = move + max((n for n in rolls if roll.chance(n) >= 0.5), default=0) + spared
        longest = move + max((n for n in rolls if roll.chance(n)), default=0)
        longest = min(longest + spared, move + LONGEST_CHARGE)
        if advances:
            advance = longest_advance(rules, unit_id)
            likely += advance if fixed_advance(rules, unit_id).now else advance - 3
            longest += advance
    ways = (states.DEEP_STRIKE, states.INFILTRATORS, states.SCOUTS)
    return Threat(
        move, guns and move + guns, likely, longest, advances, tuple(w for w in ways if w in tags)
    )


def tricks_of(rules: InForce, side: int) -> tuple[Trick, ...]:
    """The army's own stratagems, and whatever else it can do in our turn or once a battle."""
    found: dict[tuple[str, str], Trick] = {}
    for ref, clause in rules.clauses:
        rule = rules.rule(ref)
        if ref.side != side or clause.prompt == "automatic" or rule.kind == "core rule":
            continue
        reaction = any(timing.turn == "opponent" for timing in clause.timings) or (
            bool(clause.on) and rule.kind != "core ability"
        )
        if rule.kind == "stratagem":
            wanted = clause is rule and (bool(rule.faction) or reaction)
            reaction |= any(t.turn == "either" and t.phase == "fight" for t in clause.timings)
        else:
            # One that falls due by itself, such as a save that is lost, is no choice of theirs.
            chosen_once = clause.limit == "battle" and not (
                clause.prompt == "due" and clause is not rule and not clause.options
            )
            wanted = bool(clause.summary) and (reaction or chosen_once)
        if wanted:
            key = rules.title(ref), clause.summary
            cost = ({states.CP: rule.cp} if rule.cp else {}) | dict(clause.cost)
            old = found.get(key, Trick(key[0], cost, (), key[1], reaction, not rule.faction))
            holder = [rules.battle.units[ref.unit].parts[ref.part].name] if ref.unit else []
            found[key] = old._replace(units=tuple(dict.fromkeys((*old.units, *holder))))
    return tuple(sorted(found.values(), key=lambda t: (not t.reaction, t.core, bool(t.units))))


def ranked_choices(battle: Battle, side: int, progress: Progress = unwatched) -> Iterator[Choice]:
    """Each choice that the army makes for a battle or a round, its best option first.

    An option is tried on one turn of each army at close quarters, with every unit shooting and
    fighting a good target.
    """
    battle = _in_the_open(battle)
    rules = InForce(battle)
    refs = [ref for ref, clause in rules.clauses if ref.side == side and _is_early(ref, clause)]
    refs = [ref for ref in refs if len(rules.options(ref)) > 1]
    for done, ref in enumerate(refs):
        lasting = tuple(kept for kept in battle.lasting if kept.use.ref != ref)
        bare = replace(battle, lasting=lasting, uses=tuple(u for u in battle.uses if u.ref != ref))
        plans = [_brawl(bare, each) for each in (side, 1 - side)]
        options, worths = rules.options(ref), []
        dealt, suffered = (_damage(bare, plan, None) for plan in plans)
        for number, option in enumerate(options):
            progress(done * len(options) + number, len(refs) * len(options))
            use = UseRule(ref, options=(option.name,))
            ours, theirs = (_damage(bare, plan, use) for plan in plans)
            worths.append(Worth(option.name, option.summary, ours - dealt, suffered - theirs))
        worths.sort(key=lambda each: -round(each.dealt + each.spared, 6))
        if any(abs(each.dealt) + abs(each.spared) > 1e-6 for each in worths):
            yield Choice(rules.title(ref), tuple(worths))


def _is_early(ref: ClauseRef, clause: Clause) -> bool:
    early = any(timing.phase in _ROUND_CHOICES for timing in clause.timings)
    rolled = clause.choose and (clause.choose.dice or clause.choose.only_random)
    return early and not (rolled or ref.unit or clause.targets or clause.enemies or clause.cost)


def _in_the_open(battle: Battle) -> Battle:
    """With no board, no fight, and every unit standing on the table at the start of a turn."""
    units = {
        key: replace(unit, location="battlefield", transport="", yet_to_arrive=False, states={})
        for key, unit in battle.units.items()
    }
    return replace(
        battle,
        units=units,
        board=None,
        engagements=(),
        distances=(),
        in_range=(),
        moment=start_of_turn(battle.moment),
    )


def _charging(planner: Planner) -> Plan:
    """Every fight follows a charge that cannot fail."""
    pairs = product(living(planner, planner.side), living(planner, 1 - planner.side))
    marks = (
        Reach(attacker=one.id, target=other.id, charge=SHORTEST_CHARGE) for one, other in pairs
    )
    return Plan(side=planner.side, reach=tuple(marks))


def _brawl(battle: Battle, side: int) -> Plan:
    planner, plan = Planner(battle, side), Plan(side=side)
    for attack in PHASE_OF:
        plan = spread_out(planner, plan, attack)
    inches = FLOW[battle.edition].engagement_range + 1
    pairs = dict.fromkeys(pair(step.attacker, step.target) for step in plan.steps)
    return replace(plan, distances=tuple(Measured(both, inches) for both in pairs))


def _damage(battle: Battle, plan: Plan, use: UseRule | None) -> float:
    if use:
        battle = tried(InForce(battle), use)[0].battle
        # An option is ranked for a turn in which it holds, whoever goes first.
        kept = (replace(k, until=FOREVER) if k.use.ref == use.ref else k for k in battle.lasting)
        battle = replace(battle, lasting=tuple(kept))
    return sum(t.value for t in Planner(battle, plan.side, plan.distances).tolls(plan).values())


def _first(clashes: list[Clash]) -> tuple[Clash, ...]:
    """The first few, with no two units of one kind."""
    kinds: dict[object, Clash] = {}
    for clash in clashes:
        kinds.setdefault(tuple(part.datasheet for part in clash.unit.parts), clash)
    return tuple(kinds.values())[:_LISTED]
