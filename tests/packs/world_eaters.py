"""The World Eaters against a few Tyranids, and what their tests read off the table.

Hive Guard are T7, Sv 3+, W4 Infantry. A Carnifex is a T9, Sv 2+, W8 Monster.
"""

from engine.battle.uses.dice_pool import allowance
from engine.battle.uses.questions import live_outcomes, mortal_wounds
from engine.battle.uses.use_rule import use_of
from engine.effects.stats import charge_roll
from models.battle import actions as do
from models.battle.battle import Objective
from tests.table import unit

US, THEM = 0, 1
BLESSINGS = "Blessings of Khorne"
ICON = ("Icon of Khorne",)
# One Berzerker into Hive Guard: 4 attacks, hit on 3+, S4 against T7 on 5+, saved on 4+.
LONE_BERZERKER = 4 * 2 / 3 * 1 / 3 * 1 / 2


def battle(game, *units, detachment=None, foes=("Hive Guard",), at=None, cp=None, mode="standard"):
    """The World Eaters go first. `at` is a round, a side and a phase; they have `cp` there."""
    mine = game.army("World Eaters", *units, detachment=detachment, mode=mode)
    t = game.table(mine, game.army("Tyranids", *foes))
    if at:
        t.go(*at)
    if cp is not None:
        t.do(do.SetCounter(US, "CP", cp))
    return t


def lone_berzerker(game, **more):
    t = battle(game, "Khorne Berzerkers", **more)
    t.kill("Berzerkers", 9)
    return t


def led_by(enhancement=None, leader="Master of Executions"):
    return unit("Khorne Berzerkers", leader=leader, enhancement=enhancement)


def bless(t, *names, dice="11 44 55 66"):
    t.roll(BLESSINGS, dice)
    t.use(BLESSINGS, options=names)


def pool(t):
    """Dice to roll, and how many may be re-rolled."""
    return allowance(t.rules, t.ref(BLESSINGS))


def hold(t, name):
    t.do(do.SetObjectives((name,)))
    t.do(do.ChangeObjective(Objective(name=name, holder=US)))


def pay(t, cp, title, *targets, **choices):
    before = t.counter("CP")
    t.use(title, *targets, **choices)
    assert before - t.counter("CP") == cp


def advance(t, name):
    """The modifier to its advance roll, and whether it may re-roll."""
    return charge_roll(t.rules, t.id(name), "advance")[:2]


def forced_tests(t):
    """Each unit that a rule has told to test for battle-shock, with the modifier."""
    return {t.unit(test.unit).name: test.modifier for test in t.battle.forced_tests}


def mortal_rolls(t, title, *targets, enemy=None):
    """For each roll that the clause asks for: its dice, and the wounds from each face upward."""
    waiting = next((w for w in t.battle.waiting if t.rules.title(w.ref) == title), None)
    action = do.UseRule(
        ref=waiting.ref if waiting else t.ref(title),
        targets=tuple(map(t.id, targets)),
        enemies=(t.id(enemy),) if enemy else (),
        waiting=waiting,
    )
    use = use_of(t.battle, action)
    rolls = (
        mortal_wounds(t.rules, use, outcome.mortal_wounds, victim)
        for _, outcome, landing in live_outcomes(t.rules, use)
        for victim in landing
        if outcome.mortal_wounds
    )
    return [(roll.dice, {face.on: face.target for face in roll.outcomes}) for roll in rolls]
