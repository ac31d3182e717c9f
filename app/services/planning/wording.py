"""A plan's figures in words, and its grid as a spreadsheet."""

from collections.abc import Iterable, Sequence

from app.services.battles.marks import marked_by_the_enemy
from app.services.odds.wording import change, destroy_chance, likely, percent
from app.services.spreadsheets import csv_bytes
from engine.battle.update import priced
from engine.effects.in_force import InForce
from engine.plan.forecast import Forecast, StepForecast
from engine.plan.grid import Grid
from engine.plan.planner import Planner
from engine.plan.reach import is_measured
from engine.plan.reply import Reply
from engine.plan.search import Suggestion
from engine.plan.spending import Price
from engine.plan.spread import Toll, points_of
from engine.plan.trade import Trade
from engine.plan.turn import Turn
from models.base import InputError
from models.battle.moment import round_of
from models.battle.plan import PHASE_OF, Plan, PlanStep
from models.battle.unit import Unit
from models.rules.condition import Attack
from models.rules.states import CORE_COUNTERS, CP

_NEVER_SURE = 1 - 1e-9
_SHOWN_STATES = (
    "in reserves",
    "embarked",
    "engaged",
    "battle-shocked",
    "advanced",
    "fell back",
    "hidden",
    "in cover",
)


def chance(value: float) -> str:
    """Dice can always fail, whatever rounding makes of a long chain of them."""
    return percent(min(value, _NEVER_SURE))


def figure(toll: Toll, measure: str, attacker: Unit) -> float:
    """A field of the toll, or "per 100": its value for each 100 points of the attacker."""
    if measure == "per 100":
        return 100 * toll.value / cost if (cost := points_of(attacker)) else 0.0
    return float(getattr(toll, measure))


def cell_text(number: float, measure: str) -> str:
    """Short enough for a grid. A chance is in percent, and never 100."""
    if measure == "destroyed":
        return str(min(99, round(100 * number)))
    return f"{number:.1f}" if measure == "wounds" else f"{number:.0f}"


def states_of(rules: InForce, unit: Unit) -> list[str]:
    """What is true of it that bears on a plan, such as Afflicted."""
    tags = rules.tags(unit.id)
    switches = (switch for _, switch in rules.switches if switch.on != "army")
    given = marked_by_the_enemy(rules, unit)
    named = [each.title for each in switches if each.name in tags and each.name in unit.states]
    found = [*(name.capitalize() for name in (*_SHOWN_STATES, *given) if name in tags), *named]
    return list(dict.fromkeys(found))


def read_inches(text: str) -> float | None:
    """None for nothing typed."""
    if not (number := text.strip().rstrip('"″”').strip().replace(",", ".")):
        return None
    try:
        return float(number)
    except ValueError:
        raise InputError(f'Type a distance in inches, such as 9 or 11.5, not "{text}"') from None


def goal_words(planner: Planner, plan: Plan) -> str:
    """What follows the plan's headline figure."""
    units, aim = planner.units, plan.aim
    if plan.goal:
        return f"to destroy {' and '.join(units[each].name for each in plan.goal)}"
    if aim.kind == "character":
        parts = units[aim.name].parts
        return f"to kill {parts[min(aim.part, len(parts) - 1)].name}"
    return {
        "points": "points of damage, on average",
        "trade": "points up on the trade",
        "vp": "VP, on average",
        "objective": f"to hold {aim.name}",
        "card": f"to score {aim.name}",
    }[aim.kind]


def headline(found: Forecast, cost: Trade | None) -> str:
    if found.goal is not None:
        # What needs no dice can be sure.
        return (
            percent(found.goal) if found.goal in (0, 1) and not found.steps else chance(found.goal)
        )
    if found.plan.aim.kind == "trade":
        return _net(cost) if cost else "…"
    return f"{found.victory.vp:.1f}" if found.plan.aim.kind == "vp" else f"{found.value:.0f}"


def _net(cost: Trade) -> str:
    """From the two figures as they are shown, so that the sum on screen comes out."""
    return change(round(cost.dealt) - round(cost.lost), 0)


def balance(found: Forecast, cost: Trade | None) -> str:
    """Such as "Deals 310, takes 255: +55 · 7.5 VP"."""
    words = f"Deals {found.value:.0f}, takes "
    words += f"{cost.lost:.0f}: {_net(cost)} pts" if cost else "…"
    return words + f" · {found.victory.vp:.1f} VP" * bool(found.victory.lines)


def turn_title(turn: Turn) -> str:
    return f"Round {round_of(turn.start)}, {turn.battle.sides[turn.side].name} turn"


def in_hand(turn: Turn) -> str:
    counters = turn.rules.battle.sides[turn.side].counters
    own = {name: n for name, n in counters.items() if n and name not in CORE_COUNTERS}
    return priced({CP: counters.get(CP, 0)} | own).replace(" + ", ", ")


def step_title(turn: Turn, step: PlanStep) -> str:
    units = turn.battle.units
    return f"{units[step.attacker].name} → {units[step.target].name}"


def step_figures(found: StepForecast) -> str:
    link = found.chain[-1]
    what = "Shoots" if link.attack == "ranged" else "Fights"
    if link.charge:
        what = f'Charges {link.charge}" ({percent(found.arrives)})'
    if found.ability:
        what = f"{what}: {found.ability}" if link.charge else found.ability
    if found.weapons:
        what += " with " + ", ".join(f"{count} × {name}" for name, count in found.weapons)
    parts = [what, f"{found.after.wounds - found.before.wounds:.1f} wounds"]
    parts += [f"{found.overkill:.1f} overkill"] * (found.overkill >= 0.05)
    parts += ["range not checked"] * (found.unmeasured and link.attack == "ranged")
    dead = found.before.destroyed
    return " · ".join(parts + [f"not needed {chance(dead)} of the time"] * (dead >= 0.001))


def why_not_pending(planner: Planner, step: PlanStep) -> str:
    if step.done:
        return "Played"
    if planner.units[step.attacker].destroyed:
        return "The attacker is destroyed"
    return "Its target is destroyed, so it can attack another"


def verdict(turn: Turn, before: Plan, attacks: Sequence[Attack], found: Suggestion) -> str:
    """What to say of a suggestion."""
    if all(turn.is_over(PHASE_OF[attack]) for attack in attacks):
        return "That phase of the turn is over, so there is nothing to suggest."
    words = "Nothing better was found" if found.plan == before else "This is the best plan found"
    words += f" among {found.tried}: a search, not a proof"
    words += ", and it stopped with more to try" * found.cut_short
    steps = [step for step in found.plan.steps if step.attack in attacks]
    if not steps:
        return "No attack is known to be in reach. Select a cell and type its distance."
    rules = turn.rules
    blind = sum(
        s.attack == "ranged" and not is_measured(rules, s.attacker, s.target) for s in steps
    )
    return words + "." + f" Shots with no distance, taken to be in range: {blind}." * bool(blind)


def spent(found: Forecast) -> str:
    side = found.plan.side
    own, theirs = (priced(found.bill.total(each)) for each in (side, 1 - side))
    answer = f"; they spend {theirs or 'nothing'}" * found.plan.defended
    return f"Spends {own or 'nothing'}{answer}"


def price_gain(price: Price) -> str:
    return f"{change(100 * price.destroyed, 1)}% kill, {change(price.points, 1)} pts"


def reply_text(answer: Reply | None, more_to_come: bool) -> str:
    """`more_to_come`: later steps attack the same target."""
    if answer is None:
        return ""
    odds = answer.odds
    verb = "fights back"
    if answer.later:
        verb = f"{'shoots back' if answer.attack == 'ranged' else 'gets into melee'} next turn"
        verb += ", in range" * (answer.attack == "ranged")
    survives = "survives" + " the whole plan" * (answer.later and more_to_come)
    return (
        f"If it {survives} ({percent(answer.survives)}) and {verb}: {odds.mean_damage:.1f} wounds, "
        f"likely {likely(odds.likely_damage, 'wounds')}, {destroy_chance(odds)} to destroy."
    )


def not_counted(names: Sequence[str]) -> str:
    return f"Not counted: {', '.join(names)}." if names else ""


def grid_csv(grid: Grid) -> bytes:
    rows: list[Iterable[object]] = [
        ("attacker", "target", "phase", "destroyed", "wounds", "points", "note", "value")
    ]
    for attacker in grid.attackers:
        for target in grid.targets:
            toll, reason, attacks, left_out, _ = grid.cells[attacker.id, target.id]
            *figures, value = toll or ("", "", "", "")
            phases = " and ".join(PHASE_OF[attack] for attack in attacks)
            note = reason or not_counted(left_out)
            rows.append((attacker.name, target.name, phases, *figures, note, value))
    return csv_bytes(rows)
