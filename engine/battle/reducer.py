"""The one place where an action becomes a new battle."""

from engine.battle import (
    arrivals,
    battle_shock,
    dice_pool,
    objectives,
    score,
    turn,
    units,
    using,
    wounds,
)
from engine.battle.corrections import correct_number
from engine.battle.draft import Draft
from engine.battle.firing_deck import attacker_of
from engine.battle.in_force import InForce
from engine.battle.own_effects import add_counter, add_effect
from engine.battle.triggers import settle
from models import actions as do
from models.base import InputError, Value
from models.battle import Battle

_MOST_ON_A_COUNTER = 999


class Result(Value, frozen=True):
    battle: Battle
    title: str
    # What followed from it by itself.
    lines: tuple[str, ...] = ()
    # Rules that it broke. It was carried out all the same.
    warnings: tuple[str, ...] = ()


def begin(deployed: Battle) -> Result:
    """Starts the first Command phase."""
    draft = Draft(InForce(deployed))
    title = turn.begin(draft)
    settle(draft)
    return _result(draft, title)


def reduce(battle: Battle | InForce, action: do.Action) -> Result:
    """Raises InputError only for what cannot be done at all; a broken rule is a warning.

    Given a reading of the battle, it reuses what that has worked out.
    """
    return _result(*carried_out(InForce(battle) if isinstance(battle, Battle) else battle, action))


def carried_out(rules: InForce, action: do.Action) -> tuple[Draft, str]:
    """The finished draft, and the action's title."""
    draft = Draft(rules)
    title = _apply(draft, action)
    settle(draft)
    return draft, title


def _result(draft: Draft, title: str) -> Result:
    return Result(draft.battle, title, tuple(draft.lines), tuple(draft.warnings))


def _apply(draft: Draft, action: do.Action) -> str:
    battle = draft.battle
    match action:
        case do.GoTo(moment):
            return turn.go_to(draft, moment)
        case do.EndBattle():
            return turn.end_battle(draft)

        case do.SetCounter(side, name, value):
            if not 0 <= value <= _MOST_ON_A_COUNTER:
                raise InputError(f"{name} can be from 0 to {_MOST_ON_A_COUNTER}, not {value}")
            was = battle.sides[side].counters.get(name, 0)
            draft.count(side, name, value - was)
            return f"{draft.side_name(side)}: {name} from {was} to {value}"
        case do.OverwriteValue(side, name, number):
            others = {k: v for k, v in battle.sides[side].overwritten.items() if k != name}
            draft.change_side(side, overwritten=others | ({} if number is None else {name: number}))
            return (
                f"{name} follows its rules" if number is None else f"{name} is {number} this round"
            )
        case do.SetArmyState(side, state, on):
            rest = tuple(other for other in battle.sides[side].states if other != state)
            draft.change_side(side, states=(*rest, state) if on else rest)
            return f"{draft.side_name(side)}: {state}{'' if on else ' cleared'}"
        case do.ScoreAction():
            return score.apply(draft, action)

        case do.SetState(unit, state, on):
            return units.set_switch(draft, unit, state, on)
        case do.Relocate():
            return units.relocate(draft, action)
        case do.SpendWeapon():
            return units.spend_weapon(draft, action)
        case do.Casualties(unit, _, _, credit):
            title = wounds.enter_casualties(draft, action)
            using.end_after_attacks(draft, unit, attacker_of(draft.rules, credit) if credit else "")
            return title
        case do.SetWounds(unit, model, left, credit):
            return wounds.set_wounds(draft, unit, model, left, credit)
        case do.Heal(unit, amount):
            return wounds.heal(draft, unit, amount)
        case do.ReturnModels(unit, count):
            return wounds.return_models(draft, unit, count)
        case do.BattleShockResult(unit, passed):
            return battle_shock.record_test(draft, unit, passed)
        case do.CorrectNumber():
            return correct_number(draft, action)

        case do.AddUnits(side, muster):
            return arrivals.add_units(draft, side, muster)
        case do.Attach(leader, bodyguard):
            arrivals.attach(draft, leader, bodyguard)
            return draft.lines.pop()
        case do.AddEffect():
            return add_effect(draft, action)
        case do.AddCounter():
            return add_counter(draft, action)

        case do.SetDice():
            return dice_pool.set_dice(draft, action)
        case do.UseRule():
            return using.use_rule(draft, action)
        case do.SkipRule():
            return using.skip_rule(draft, action)
        case do.EndLasting(lasting):
            return using.end_lasting(draft, lasting)
        case do.HideRule(key, hidden):
            rest = tuple(other for other in battle.hidden if other != key)
            draft.change(hidden=(*rest, key) if hidden else rest)
            return f"{battle.rules[key].name} {'hidden' if hidden else 'shown again'}"
        case do.PinNote(note, pinned):
            if not note.text.strip():
                raise InputError("The note is empty")
            notes = tuple(other for other in battle.notes if other != note)
            draft.change(notes=(*notes, note) if pinned else notes)
            return f"Note {'pinned' if pinned else 'removed'}: {note.text}"

        case do.SetObjectives(names):
            return objectives.set_objectives(draft, names)
        case do.ChangeObjective(objective):
            return objectives.change_objective(draft, objective)
        case do.PlaceAtObjective(unit, name):
            draft.change_unit(unit, objective=name)
            return f"{draft.unit(unit).name} is at {name or 'no objective'}"

        case do.SetRulings(rulings):
            draft.change(rulings=rulings)
            return "Rulings changed"
        case do.SetOddsOff(off):
            draft.change(odds_off=off)
            return f"Odds turned {'off' if off else 'on'}"
    raise TypeError(action)
