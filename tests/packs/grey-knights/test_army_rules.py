from engine.battle.now.offers import available
from models.battle import actions as do
from tests.packs.kit import THEM, US

GATE = "Gate of Infinity"
UNITS = ("Squad", "Brutes", "Hero")
KNIGHTS = {"faction": "Grey Knights", "keywords": dict.fromkeys(UNITS, ("Psyker",))}


def test_units_leave_as_the_enemy_fight_phase_ends_and_may_return_at_once(sketch):
    table = sketch(mine=UNITS, at=(1, THEM, "fight"), **KNIGHTS)
    table.use(GATE, *UNITS)
    assert all(table.has(name, "in reserves") for name in UNITS)
    assert table.has("Squad", "may arrive in round 1")


def test_how_many_and_which(sketch):
    table = sketch(mine=UNITS, at=(1, THEM, "fight"), size="Incursion", **KNIGHTS)
    table.use(GATE, *UNITS, warned=True)
    table = sketch(mine=("Squad", "Wagon"), at=(1, THEM, "fight"), **KNIGHTS)
    table.engage("Squad", "Horde")
    assert GATE not in table.offered()
    assert GATE not in sketch(at=(1, US, "fight"), **KNIGHTS).offered()


def test_a_patrol_has_it_too(sketch):
    table = sketch(at=(1, THEM, "fight"), size="Combat Patrol", **KNIGHTS)
    (offer,) = (each for each in available(table.rules) if each.title == GATE)
    table.do(do.UseRule(ref=offer.ref, targets=(table.id("Squad"),)))
    assert table.has("Squad", "in reserves")
    assert table.has("Squad", "may arrive in round 1")
