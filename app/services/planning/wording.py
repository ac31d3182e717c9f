"""A plan's figures in words, and its grid as a spreadsheet."""

from collections.abc import Iterable, Sequence

from app.services.odds.wording import change, destroy_chance, likely, percent
from app.services.spreadsheets import csv_bytes
from engine.battle.update import priced
from engine.plan.forecast import Forecast, StepForecast
from engine.plan.grid import Grid
from engine.plan.planner import Planner
from engine.plan.reply import Reply
from engine.plan.search import Suggestion
from engine.plan.spending import Price
from engine.plan.spread import Toll
from engine.plan.turn import Turn
from models.battle.moment import round_of
from models.battle.plan import PHASE_OF, Plan, PlanStep
from models.rules.condition import Attack
from models.rules.states import CORE_COUNTERS, CP

_NEVER_SURE = 1 - 1e-9


def chance(value: float) -> str:
    """Dice can always fail, whatever rounding makes of a long chain of them."""
    return percent(min(value, _NEVER_SURE))


def cell_text(toll: Toll, measure: str) -> str:
    """A field of the toll, short enough for a grid. A chance is in percent, and never 100."""
    if measure == "destroyed":
        return str(min(99, round(100 * toll.destroyed)))
    return f"{toll.wounds:.1f}" if measure == "wounds" else f"{toll.points:.0f}"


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
    if found.weapons:
        what += " with " + ", ".join(f"{count} × {name}" for name, count in found.weapons)
    parts = [what, f"{found.after.wounds - found.before.wounds:.1f} wounds"]
    parts += [f"{found.overkill:.1f} overkill"] * (found.overkill >= 0.05)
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
    marked = any(reach.out_of_reach for reach in before.reach)
    return words + "." + " It took every target to be in reach." * (not marked)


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
    survives = "survives" + " the whole plan" * (answer.later and more_to_come)
    return (
        f"If it {survives} ({percent(answer.survives)}) and {verb}: {odds.mean_damage:.1f} wounds, "
        f"likely {likely(odds.likely_damage, 'wounds')}, {destroy_chance(odds)} to destroy."
    )


def not_counted(names: Sequence[str]) -> str:
    return f"Not counted: {', '.join(names)}." if names else ""


def grid_csv(grid: Grid) -> bytes:
    rows: list[Iterable[object]] = [
        ("attacker", "target", "phase", "destroyed", "wounds", "points", "note")
    ]
    for attacker in grid.attackers:
        for target in grid.targets:
            toll, reason, attacks, left_out = grid.cells[attacker.id, target.id]
            figures: Iterable[object] = toll or ("", "", "")
            phases = " and ".join(PHASE_OF[attack] for attack in attacks)
            rows.append(
                (attacker.name, target.name, phases, *figures, reason or not_counted(left_out))
            )
    return csv_bytes(rows)
