"""Deployment, the first turn, splits, disembarking and the army's list."""

import pytest
from msgspec.structs import replace

from engine.battle.formations import boarding, with_room_for
from engine.battle.now.agenda import agenda
from engine.battle.now.suggestions import bargains
from engine.battle.reducer import Result, set_out
from engine.battle.setup import deploy
from engine.battle.units.reserves import reserves_points
from engine.battle.units.roster import listed, told_apart
from models.base import InputError
from models.battle import actions as do
from tests.packs.kit import THEM, US, Sketch, ability, army_rule, stratagem
from tests.table import Table

SPLIT = ability(
    """
    when = { phase = "start of battle" }
    target = { is = ["Squad", "not split"] }
    do = [{ split = "specialists together", move_to = "embarked" }]
    """,
    on="Wagon",
)


def deploying(library, *written, mine, size="Strike Force"):
    """Every unit costs 100 points."""
    sketch = Sketch(library)
    ours = sketch.muster(*written, units=mine)
    priced = tuple(replace(unit, points=100) for unit in ours.army.units)
    ours = replace(ours, army=replace(ours.army, units=priced))
    battle = deploy((ours, sketch.muster(*written, units=("Horde",), side=THEM)), size)
    return Table(Result(set_out(told_apart(battle)), ""))


def names(table):
    return [unit.name for unit in listed(table.battle, US)]


def test_the_first_turn_is_chosen_after_deploying_and_pays_its_own_player(library):
    token = army_rule(
        """
        counters = ["Tokens"]
        when = { turn = "own", phase = "command" }
        prompt = "automatic"
        do = [{ gain = { Tokens = 1 } }]
        """
    )
    table = deploying(library, token, mine=("Squad",))
    table.move("Squad", "reserves")
    table.move("Squad", "battlefield")
    assert (table.counter("CP"), table.unit("Squad").states, agenda(table.rules)) == (0, {}, ())
    table.do(do.SetFirstTurn(THEM))
    table.do(do.BeginBattle())
    assert (table.battle.active, table.counter("CP"), table.counter("Tokens")) == (THEM, 1, 0)
    with pytest.raises(InputError, match="undo"):
        table.do(do.SetFirstTurn(US))


def test_reserves_count_their_passengers_against_half_the_points(library):
    table = deploying(library, mine=("Wagon", "Squad+Hero", *["Brutes"] * 3), size="Incursion")
    table.move("Squad", "embarked", "Wagon")
    for name in ("Wagon", "Brutes 1", "Brutes 2"):
        assert not table.move(name, "reserves").warnings
    warning = "Us has 600 points in reserves, and the limit is 500"
    assert table.move("Brutes 3", "reserves").warnings == (warning,)
    table.kill("Wagon")
    assert table.unit("Squad").destroyed


def test_a_split_counts_leaders_and_is_chosen_model_by_model(library):
    table = deploying(library, SPLIT, mine=("Wagon", "Squad+Hero+Hero"))
    table.use("Test", "Squad")
    first, second = table.id("Hero"), table.id("Squad")
    assert (table.models(first), table.models(second)) == (6, 6)
    table.do(do.MoveModel(first, 0))
    table.do(do.MoveModel(second, 0))
    assert [model.name for model in table.unit(second).models] == [*["Trooper"] * 5, "Sergeant"]
    with pytest.raises(InputError, match="Hero has to stay"):
        table.do(do.MoveModel(first, 5))
    table.move(second, "reserves")
    assert reserves_points(table.battle, US) == 60
    assert [table.unit(half).parts[0].points for half in (first, second)] == [40, 60]


def test_a_unit_that_does_not_fit_goes_to_the_next_transport_or_is_split(library):
    table = deploying(library, SPLIT, mine=("Wagon", "Wagon", "Brutes", "Squad"))
    one, two, squad = map(table.id, ("Wagon 1", "Wagon 2", "Squad"))
    table.do(boarding(table.rules, table.id("Brutes"), one))
    assert with_room_for(table.battle, squad, one) == two
    table.do(boarding(table.rules, squad, one))
    assert names(table) == ["Wagon 1", "Brutes", "Squad", "Wagon 2", "Squad 2"]
    assert table.models(squad) == 5


def test_units_are_renamed_and_reordered(library):
    table = deploying(library, mine=("Squad", "Squad", "Brutes"))
    table.do(do.RenameUnit(table.id("Squad 2"), "  Red   <b>squad "))
    table.do(do.ReorderUnit(table.id("Brutes"), table.id("Squad 1")))
    assert names(table) == ["Brutes", "Squad 1", "Red <b>squad"]
    for name, why in (("brutes", "already has"), (" ", "needs a name"), ("x" * 81, "up to 80")):
        with pytest.raises(InputError, match=why):
            table.do(do.RenameUnit(table.id("Squad 1"), name))
    table.kill("Brutes")
    assert names(table)[0] == "Brutes"
    table.go(1, THEM, "command")
    assert names(table)[-1] == "Brutes"


@pytest.mark.parametrize(
    ("move", "mode", "may_charge"),
    [
        ("stationary", None, True),
        ("stationary", "combat", False),
        ("moved", None, False),
        ("moved", "assault", True),
        ("advanced", None, False),
    ],
)
def test_how_a_unit_disembarks_decides_whether_it_may_charge(library, move, mode, may_charge):
    table = deploying(library, mine=("Wagon", "Squad"))
    table.move("Squad", "embarked", "Wagon")
    table.go(1, US, "movement")
    table.mark("Wagon", move)
    table.do(do.Relocate(table.id("Squad"), "battlefield", mode=mode))
    assert table.has("Squad", "battle-shocked") == (mode == "combat")
    assert (not table.mark("Squad", "charged").warnings) == may_charge


def test_an_unused_discount_brings_up_a_stratagem_and_pays_with_it(library):
    rites = ability(
        """
        name = "Rites"
        when = { phase = "any" }
        limit = "round"
        effect = [{ discount = { cp = 1 } }]
        """
    )
    volley = stratagem('when = { phase = "command" }\ntarget = { count = 1 }')
    table = Sketch(library)(rites, volley, mine=("Squad", "Brutes"))
    table.do(do.SetCounter(US, "CP", 0))
    assert "Test" in table.offered()
    on = {name: do.UseRule(table.ref("Test"), (table.id(name),)) for name in ("Squad", "Brutes")}
    assert bargains(table.rules, on["Brutes"]) == []
    ((title, cost, both),) = bargains(table.rules, on["Squad"])
    assert (title, cost, table.do(both).warnings) == ("Rites", {}, ())
    assert "Rites" not in table.offered()
