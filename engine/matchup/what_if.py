"""Sets toggles on a copy of the battle. Nothing is paid, rolled or checked against its limits."""

from msgspec.structs import replace

from engine.battle.uses.rolls import least_useful_roll
from engine.matchup.toggle import Toggle, stands_for
from models.battle.battle import Battle, Lasting
from models.battle.moment import FOREVER, ROUND


def with_state(battle: Battle, unit_id: str, state: str, on: bool) -> Battle:
    unit = battle.units[unit_id]
    others = {name: until for name, until in unit.states.items() if name != state}
    changed = replace(unit, states=others | ({state: FOREVER} if on else {}))
    return replace(battle, units=battle.units | {unit_id: changed})


def with_toggle(battle: Battle, toggle: Toggle) -> Battle:
    """The battle in which the toggle stands as its `chosen` says."""
    on = bool(toggle.chosen)
    if toggle.kind == "state":
        # A distance may follow from the rest, so a no has to be said.
        battle = with_state(battle, toggle.unit, f"not {toggle.state}", not on)
        return with_state(battle, toggle.unit, toggle.state, on)
    if toggle.kind == "army state":
        sides, side = list(battle.sides), battle.units[toggle.unit].side
        others = tuple(state for state in sides[side].states if state != toggle.state)
        sides[side] = replace(sides[side], states=(*others, toggle.state) if on else others)
        return replace(battle, sides=(sides[0], sides[1]))
    if toggle.kind == "round" and on:
        rounds_gone = toggle.options.index(toggle.chosen[0])
        return replace(battle, moment=battle.moment % ROUND + rounds_gone * ROUND)
    if toggle.kind == "rule" and toggle.use:
        rest = tuple(kept for kept in battle.lasting if not stands_for(toggle.use, kept.use))
        if not on:
            return replace(battle, lasting=rest)
        use = replace(toggle.use, options=toggle.chosen if toggle.options else ())
        use = replace(use, roll=least_useful_roll(battle, use))
        return replace(battle, lasting=(*rest, Lasting(use=use, until=FOREVER)))
    return battle
