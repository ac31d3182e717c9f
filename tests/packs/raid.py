"""Small tables for the Drukhari and Daemon situations, and the enemy's numbers.

Hive Guard: six Infantry, T7, 3+, W4, Ld 8+. Each shockcannon has 2 shots, 3+, S7, AP-1, D3.
Termagants: ten Infantry, T3, 5+, W1, Ld 8+. Each has one shot, 4+, S5, AP0, D1, and one blow,
4+, S3, AP0, D1.
Tyrannofex: a Monster.
"""

from msgspec.structs import replace

from engine.battle.uses.questions import live_outcomes, mortal_wounds
from engine.battle.uses.timing import in_window
from models.battle import actions as do
from models.battle.battle import Objective
from models.battle.moment import PHASES
from models.dice import parse_dice
from tests.table import unit

TOKENS = "Pain tokens"


def against_tyranids(
    game, faction, *units, detachment=None, mode="standard", at="command", turn=0, enemy=None
):
    """It stands in round 1, in the turn of side `turn`, and the player has 5 CP."""
    mine = game.army(faction, *units, detachment=detachment, mode=mode)
    swarm = game.army(
        "Tyranids", unit("Hive Guard", size=-1), "Termagants", "Tyrannofex", mode=mode
    )
    size = "Strike Force" if mode == "standard" else "Boarding Actions"
    table = game.table(mine, enemy or swarm, size)
    table.go(1, turn, at)
    table.do(do.SetCounter(0, "CP", 5))
    return table


def raid(game, *units, tokens=None, **set_up):
    table = against_tyranids(game, "Drukhari", *units, **set_up)
    if tokens is not None:
        table.do(do.SetCounter(0, TOKENS, tokens))
    return table


def incursion(game, *units, **set_up):
    return against_tyranids(game, "Chaos Daemons", *units, **set_up)


def embark(table, passengers, transport):
    table.move(passengers, "embarked", transport)


def hold_objective(table, *units, side=0):
    """The centre objective is held by `side`, and the units stand on it."""
    table.do(do.SetObjectives(("Centre",)))
    table.do(do.ChangeObjective(Objective(name="Centre", holder=side)))
    for name in units:
        table.do(do.PlaceAtObjective(table.id(name), "Centre"))


def forced_tests(table):
    """The modifier of each battle-shock test that a rule has forced, by unit."""
    return {table.battle.units[t.unit].name: t.modifier for t in table.battle.forced_tests}


def mean_mortal_wounds(table, title):
    """What the dice average, before Feel No Pain, for a clause that waits or was last used."""
    uses = (*table.battle.waiting, *reversed(table.battle.uses))
    use = next(use for use in uses if table.rules.title(use.ref) == title)
    return sum(
        roll.dice * parse_dice(row.target).mean * (until - row.on) / 6
        for _, outcome, landing in live_outcomes(table.rules, use)
        if outcome.mortal_wounds
        for roll in [mortal_wounds(table.rules, use, outcome.mortal_wounds, landing[0])]
        for row, until in zip(roll.outcomes, [*(r.on for r in roll.outcomes[1:]), 7], strict=True)
    )


def _phases(battle, rule):
    """When a rule can be used, as "own movement, enemy fight"; "fight" alone is both players'."""
    words = []
    for index, phase in enumerate(PHASES):
        own, enemy = (
            in_window(replace(battle, moment=index + turn * len(PHASES)), rule, 0)
            for turn in (0, 1)
        )
        if own or enemy:
            words.append(phase if own and enemy else f"{'own' if own else 'enemy'} {phase}")
    return ", ".join(words)


def check_detachment(game, faction, mode, name, detachment_rules, points, stratagems):
    army = game.army(faction, detachment=name, mode=mode)
    (detachment,) = game.library.detachments_of(army)
    rules = [*game.library.muster(army).rules.values(), *game.library.enhancements(detachment)]
    own = {rule.name: rule for rule in rules if rule.owner == name}
    battle = game.table(army, army).battle
    assert not [rule.name for rule in own.values() if rule.missing]
    assert all(own[rule].kind == "detachment rule" for rule in detachment_rules)
    assert {each: own[each].points for each in points} == points
    assert {each: (own[each].cp, _phases(battle, own[each])) for each in stratagems} == stratagems
