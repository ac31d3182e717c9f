"""The one place where an action becomes a new battle."""

from engine.battle import objectives, turn
from engine.battle.units import arrivals, battle_shock, engagement, movement, roster, splits, wounds
from engine.battle.units.corrections import adopt_rules, correct_number
from engine.battle.update import BattleUpdate
from engine.battle.uses import dice_pool, kept_dice, use_rule
from engine.battle.uses.own_effects import add_counter, add_effect
from engine.battle.uses.triggers import settle
from engine.effects.attack.firing_deck import attacker_of
from engine.effects.in_force import InForce
from engine.score import score
from models.base import InputError, Value
from models.battle import actions as do
from models.battle.battle import Battle

_MOST_ON_A_COUNTER = 999
_MOST_MINUTES = 600


class Result(Value, frozen=True):
    battle: Battle
    title: str
    # What followed from it by itself.
    lines: tuple[str, ...] = ()
    # Rules that it broke. It was carried out all the same.
    warnings: tuple[str, ...] = ()


def set_out(deployed: Battle) -> Battle:
    """The battle as it stands before its first turn, while the players deploy."""
    update = BattleUpdate(InForce(deployed))
    turn.set_out(update)
    return update.battle


def begin(deployed: Battle) -> Result:
    """Starts the first Command phase, with every unit where it is."""
    update = BattleUpdate(InForce(deployed))
    turn.set_out(update)
    title = turn.begin(update)
    settle(update)
    return _result(update, title)


def reduce(battle: Battle | InForce, action: do.Action) -> Result:
    """Raises InputError only for what cannot be done at all; a broken rule is a warning.

    Given the battle's `InForce`, it reuses what that has worked out.
    """
    return _result(*carried_out(InForce(battle) if isinstance(battle, Battle) else battle, action))


def carried_out(rules: InForce, action: do.Action) -> tuple[BattleUpdate, str]:
    """The finished update and the action's title, for a caller that needs the new `rules`."""
    update = BattleUpdate(rules)
    title = _apply(update, action)
    settle(update)
    if update.battle.board:
        # The board needs shapely, which a battle without one never loads.
        from engine.board.battle.follow import follow

        follow(update, rules)
        settle(update)
    return update, title


def _result(update: BattleUpdate, title: str) -> Result:
    return Result(update.battle, title, tuple(update.lines), tuple(update.warnings))


def _apply_all(update: BattleUpdate, actions: tuple[do.Action, ...]) -> str:
    titles = []
    for action in actions:
        titles.append(_apply(update, action))
        settle(update)
    return " · ".join(titles)


def _apply(update: BattleUpdate, action: do.Action) -> str:
    battle = update.battle
    match action:
        case do.Together(actions):
            return _apply_all(update, actions)
        case do.SetFirstTurn(side):
            return turn.set_first_turn(update, side)
        case do.BeginBattle():
            return turn.begin(update)
        case do.GoTo(moment):
            return turn.go_to(update, moment)
        case do.EndBattle():
            return turn.end_battle(update)

        case do.SetCounter(side, name, value):
            if not 0 <= value <= _MOST_ON_A_COUNTER:
                raise InputError(f"{name} can be from 0 to {_MOST_ON_A_COUNTER}, not {value}")
            was = battle.sides[side].counters.get(name, 0)
            update.count(side, name, value - was)
            return f"{update.side_name(side)}: {name} from {was} to {value}"
        case do.OverwriteValue(side, name, number):
            others = {k: v for k, v in battle.sides[side].overwritten.items() if k != name}
            update.change_side(
                side, overwritten=others | ({} if number is None else {name: number})
            )
            return (
                f"{name} follows its rules" if number is None else f"{name} is {number} this round"
            )
        case do.SetArmyState(side, state, on):
            rest = tuple(other for other in battle.sides[side].states if other != state)
            update.change_side(side, states=(*rest, state) if on else rest)
            return f"{update.side_name(side)}: {state}{'' if on else ' cleared'}"
        case do.ScoreAction():
            return score.apply(update, action)
        case do.BoardAction():
            from engine.board.battle.actions import apply

            return apply(update, action)

        case do.SetState(unit, state, on):
            return movement.set_switch(update, unit, state, on)
        case do.Engage():
            return movement.engage(update, action)
        case do.SetDistance():
            return engagement.set_distance(update, action)
        case do.SetInRange(count):
            return engagement.set_in_range(update, count)
        case do.Relocate():
            return movement.relocate(update, action)
        case do.RenameUnit():
            return roster.rename(update, action)
        case do.ReorderUnit():
            return roster.reorder(update, action)
        case do.MoveModel():
            return splits.move_model(update, action)
        case do.SpendWeapon():
            return movement.spend_weapon(update, action)
        case do.Casualties(unit, _, _, credit):
            title = wounds.enter_casualties(update, action)
            use_rule.end_after_attacks(
                update, unit, attacker_of(update.rules, credit) if credit else ""
            )
            return title
        case do.ChooseCasualty():
            return wounds.choose_casualty(update, action)
        case do.SetWounds(unit, model, left, credit):
            return wounds.set_wounds(update, unit, model, left, credit)
        case do.Heal(unit, amount):
            return wounds.heal(update, unit, amount)
        case do.ReturnModels(unit, count):
            return wounds.return_models(update, unit, count)
        case do.BattleShockResult(unit, passed):
            return battle_shock.record_test(update, unit, passed)
        case do.CorrectNumber():
            return correct_number(update, action)

        case do.AddUnits(side, muster):
            return arrivals.add_units(update, side, muster)
        case do.Attach(leader, bodyguard):
            arrivals.attach(update, leader, bodyguard)
            return update.lines.pop()
        case do.AddEffect():
            return add_effect(update, action)
        case do.AdoptRules(rules):
            return adopt_rules(update, rules)
        case do.AddCounter():
            return add_counter(update, action)

        case do.SetDice():
            return dice_pool.set_dice(update, action)
        case do.SetPool():
            return kept_dice.set_pool(update, action)
        case do.UseRule():
            return use_rule.use_rule(update, action)
        case do.SkipRule():
            return use_rule.skip_rule(update, action)
        case do.EndLasting(lasting):
            return use_rule.end_lasting(update, lasting)
        case do.HideRule(key, hidden):
            rest = tuple(other for other in battle.hidden if other != key)
            update.change(hidden=(*rest, key) if hidden else rest)
            return f"{battle.rules[key].name} {'hidden' if hidden else 'shown again'}"
        case do.PinNote(note, pinned):
            if not note.text.strip():
                raise InputError("The note is empty")
            notes = tuple(other for other in battle.notes if other != note)
            update.change(notes=(*notes, note) if pinned else notes)
            return f"Note {'pinned' if pinned else 'removed'}: {note.text}"

        case do.SetObjectives(names):
            return objectives.set_objectives(update, names)
        case do.ChangeObjective(objective):
            return objectives.change_objective(update, objective)
        case do.PlaceAtObjective(unit, name):
            update.change_unit(unit, objective=name)
            return f"{update.unit(unit).name} is at {name or 'no objective'}"

        case do.SetRulings(rulings):
            update.change(rulings=rulings)
            return "Rulings changed"
        case do.SetOddsOff(off):
            update.change(odds_off=off)
            return f"Odds turned {'off' if off else 'on'}"
        case do.SetOccasion(occasion):
            update.change(occasion=occasion)
            facts = (occasion.opponent and f"against {occasion.opponent}", occasion.event)
            return ", ".join(filter(None, (f"You play {update.side_name(occasion.own)}", *facts)))
        case do.SetClockLimit(minutes):
            if not 0 <= minutes <= _MOST_MINUTES:
                raise InputError(f"A clock can have up to {_MOST_MINUTES} minutes, not {minutes}")
            update.change(clock_minutes=minutes)
            return f"Each player has {minutes} minutes" if minutes else "The clocks count up"
    raise TypeError(action)
