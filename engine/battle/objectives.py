"""Objectives kept as chips: who holds each, whether it is secured, and rules' marks on it."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.battle.update import BattleUpdate
from engine.effects.in_force import InForce
from engine.effects.stats import model_stats
from models.base import InputError
from models.battle.battle import Mark, Objective, Use
from models.board.layout import Site
from models.rules.outcome import ObjectiveChange
from models.rules.terms import Terms, holds


def marks_in_play(rules: InForce) -> tuple[Mark, ...]:
    marks = (
        Mark(name=outcome.objective.mark, side=ref.side)
        for ref, clause in rules.clauses
        for outcome in clause.outcomes
        if outcome.objective and outcome.objective.mark
    )
    return tuple(dict.fromkeys(marks))


def set_objectives(update: BattleUpdate, names: tuple[str, ...]) -> str:
    kept = {objective.name: objective for objective in update.battle.objectives}
    update.change(objectives=tuple(kept.get(n, Objective(name=n)) for n in dict.fromkeys(names)))
    return f"Keeping {len(names)} objectives" if names else "Not keeping objectives"


def usual_sites(count: int) -> tuple[Site, ...]:
    """For a table with no official layout: two homes, two expansions, and the rest central."""
    central = count - 4
    names = ["Central"] if central == 1 else [f"Central {n + 1}" for n in range(central)]
    return (
        Site(name="Defender’s home", role="home", zone=0),
        Site(name="Attacker’s home", role="home", zone=1),
        *(Site(name=name, role="central") for name in names),
        *(Site(name=f"Expansion {number}", role="expansion") for number in (1, 2)),
    )


def keep_sites(update: BattleUpdate, sites: Sequence[Site]) -> None:
    """They become the objectives, from the first side's home to the second's.

    Each player starts with their home. One that is already kept in the same place stays as it is.
    """
    defender = update.battle.mission.defender
    # A layout lists each role's sites from the Defender's edge.
    if defender:
        sites = sites[::-1]
    homes = [site for site in sites if site.role == "home"]
    expansions = [site for site in sites if site.role == "expansion"]
    central = [site for site in sites if site not in (*homes, *expansions)]
    kept = {(each.name, each.territory): each for each in update.battle.objectives}
    objectives = []
    for site in (*homes[:1], *expansions[:1], *central, *expansions[1:], *homes[1:]):
        alike = homes if site in homes else expansions
        side = min(1, alike.index(site)) if site in alike else None
        home = side if site in homes else None
        new = Objective(name=site.name, role=site.role, home=home, territory=side, holder=home)
        objectives.append(kept.get((site.name, side), new))
    update.change(objectives=tuple(objectives))


def change_objective(update: BattleUpdate, new: Objective) -> str:
    old = next((o for o in update.battle.objectives if o.name == new.name), None)
    if old is None:
        raise InputError(f'This battle has no objective "{new.name}"')
    if new.holder != old.holder:
        timed = tuple(mark for mark in new.marks if mark.until is not None)
        new = replace(new, secured=False, marks=timed)
    _store(update, new)
    holder = "no one" if new.holder is None else update.side_name(new.holder)
    return f"{new.name}: {'secured' if new.secured else 'held'} by {holder}"


def apply_change(update: BattleUpdate, use: Use, change: ObjectiveChange, chosen: str) -> None:
    side, unit = use.ref.side, update.battle.units.get(use.user)
    if (
        change.secure
        and not change.seize
        and chosen
        and unit
        and unit.objective not in ("", chosen)
    ):
        update.warnings.append(f"{unit.name} is at {unit.objective}, not {chosen}")
    for objective in update.battle.objectives:
        if objective.holder != side if change.which == "held" else objective.name != chosen:
            continue
        if change.held_by and not _held_by(update.rules, side, objective, change.held_by):
            continue
        new = objective
        if change.secure:
            if objective.holder != side and not change.seize:
                holder = "no one" if objective.holder is None else update.side_name(1 - side)
                update.warnings.append(f"{objective.name} was held by {holder}")
            kept = tuple(m for m in new.marks if m.side == side or m.until is not None)
            new = replace(new, holder=side, secured=True, marks=kept)
        elif change.secure is False:
            new = replace(new, secured=False)
        if change.mark:
            until = update.last_moment(change.until, side) if change.until else None
            others = (m for m in new.marks if (m.name, m.side) != (change.mark, side))
            new = replace(new, marks=(*others, Mark(name=change.mark, side=side, until=until)))
        if new != objective:
            _store(update, new)
            words = ["secured" if new.secured else "not secured", *(m.name for m in new.marks)]
            update.lines.append(f"{new.name}: {', '.join(words)}")


def _held_by(rules: InForce, side: int, objective: Objective, terms: Terms) -> bool:
    """With no unit placed at it, the chip is believed."""
    there = [u for u in rules.battle.army(side) if u.objective == objective.name and u.living]
    return not there or any(
        holds(terms, rules.tags(unit.id)) and model_stats(rules, unit, model)["OC"].now
        for unit in there
        for model in unit.living
    )


def _store(update: BattleUpdate, new: Objective) -> None:
    battle = update.battle
    old = next(objective for objective in battle.objectives if objective.name == new.name)
    lost_by = old.lost_by
    if new.holder != old.holder and not any(when >= battle.moment for when, _ in lost_by):
        lost_by = (*lost_by, (battle.moment, old.holder))
    new = replace(new, lost_by=lost_by)
    update.change(objectives=tuple(new if o is old else o for o in battle.objectives))
