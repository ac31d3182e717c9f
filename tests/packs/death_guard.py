"""The Death Guard against a few Tyranids, and the attacks that their tests measure.

Each of these attacks has Damage 1 and cannot overkill, so its mean is a plain product.
"""

import pytest
from msgspec.structs import replace

from engine.battle.uses.questions import questions
from engine.battle.uses.use_rule import use_of
from engine.effects.attack.targeting import attack_warnings
from engine.effects.in_force import InForce
from models.battle import actions as do
from models.library.keys import make_key

US, THEM = 0, 1
# A size for `unit`: the last on its datasheet.
LARGEST = -1
LONE_OPERATIVE = 'Lone Operative: only from within 12".'


def lethal(attacks, hit, wound, unsaved, critical=1 / 6):
    """The mean of Damage 1 attacks with Lethal Hits; `hit` includes the critical hits."""
    return pytest.approx(attacks * (critical + (hit - critical) * wound) * unsaved)


# Typhus into Hive Guard: WS 2+, S6 against T7, Sv 3+ at AP-1.
SWEEP = lethal(12, 5 / 6, 1 / 3, 1 / 2)
# Five Plague Marines into Hive Guard: BS 3+, S4 against T7 (or T6), Sv 3+.
BOLTGUNS = lethal(10, 2 / 3, 1 / 3, 1 / 3)
# Ten Termagants into Plague Marines: BS 4+, S5 against T6, Sv 3+.
FLESHBORERS = pytest.approx(10 * 1 / 2 * 1 / 3 * 1 / 3)
# Three Hive Guard into Plague Marines: WS 4+, S5 against T6, Sv 3+.
CLAWS = pytest.approx(9 * 1 / 2 * 1 / 3 * 1 / 3)


def sweep(table, target="Hive Guard"):
    return table.mean("Typhus", target, "sweep")


def boltguns(table, target="Hive Guard", **situation):
    return table.mean("Plague Marines", target, "boltgun", **situation)


def fleshborers(table, target="Plague Marines"):
    return table.mean("Termagants", target, "fleshborer")


def claws(table, target="Plague Marines"):
    return table.mean("Hive Guard", target, "claws")


def shot_at(table, target):
    """What the Termagants are told before they shoot at it."""
    return attack_warnings(table.rules, table.id("Termagants"), table.id(target), "ranged")


def meet(
    game, *units, detachment=None, mode="standard", size="Strike Force", at=None,
    against=("Hive Guard", "Termagants"),
):  # fmt: skip
    """The Death Guard go first. `at` is a round, a side and a phase; they have 5 CP there."""
    ours = game.army("Death Guard", *units, detachment=detachment, mode=mode)
    table = game.table(ours, game.army("Tyranids", *against, mode=mode), size=size)
    if at:
        table.go(*at)
    table.do(do.SetCounter(US, "CP", 5))
    return table


def pay(table, cp, title, *targets, **choices):
    before = table.counter("CP")
    table.use(title, *targets, **choices)
    assert before - table.counter("CP") == cp


def mortal_roll(table, title, *targets, enemy):
    """The most wounds that each of the clause's questions allows."""
    action = do.UseRule(
        ref=table.ref(title),
        targets=tuple(map(table.id, targets)),
        enemies=(table.id(enemy),),
    )
    return [question.most for question in questions(table.rules, use_of(table.battle, action))]


def keep_objectives(table, **holders):
    table.do(do.SetObjectives(tuple(holders)))
    for name, holder in holders.items():
        change_objective(table, name, holder=holder)


def objective(table, name):
    return next(each for each in table.battle.objectives if each.name == name)


def change_objective(table, name, **changes):
    table.do(do.ChangeObjective(replace(objective(table, name), **changes)))


def stand_on(table, name, objective_name):
    table.do(do.PlaceAtObjective(table.id(name), objective_name))


def refit(game, table, name, keywords=(), abilities=(), part=0):
    """Gives a unit keywords and core abilities that no shipped datasheet of its edition has."""
    battle = table.battle
    sheet = battle.datasheet(table.unit(name), part)
    keys = [make_key(battle.edition, "standard", "", "", "core ability", a) for a in abilities]
    rules = {rule.key: game.mutate(rule) for rule in game.library.rules(keys)}
    sheet = replace(sheet, keywords=(*sheet.keywords, *keywords), rules=(*sheet.rules, *keys))
    datasheets = battle.datasheets | {sheet.key: sheet}
    table.rules = InForce(replace(battle, datasheets=datasheets, rules=battle.rules | rules))
