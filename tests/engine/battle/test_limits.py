"""A broken limit is warned of, and the player goes ahead."""

from engine.battle.units.battle_shock import force_test, record_test
from engine.battle.update import BattleUpdate
from engine.effects.attack.targeting import shooting_objections
from models.battle import actions as do
from models.battle.battle import DueTest
from models.rules.effect import Effect
from tests.packs.kit import THEM, US, Sketch, stratagem


def warnings(table, *use, **more):
    return table.use(*use, warned=True, **more).warnings


def test_a_stratagem_twice_in_a_phase(table):
    table.do(do.SetCounter(0, "CP", 5))
    table.go(1, 0, "shooting")
    table.use("Creeping Blight", "Plague Marines")
    assert warnings(table, "Creeping Blight", "Deathshroud") == (
        "It has already been used this phase",
    )
    assert table.counter("CP") == 3


def test_two_stratagems_on_one_unit_is_barred_in_11th_alone(table, tenth):
    for each in (table, tenth):
        each.do(do.SetCounter(0, "CP", 5))
        each.go(1, 0, "fight")
    table.use("Disgustingly Resilient", "Typhus")
    assert "already the target of Disgustingly" in warnings(table, "Epic Challenge", "Typhus")[0]
    tenth.use("Adrenal Surge", "Warriors")
    assert not tenth.use("Rapid Regeneration", "Warriors").warnings


def test_once_a_battle_holds_in_later_rounds(table):
    table.kill("Plague Marines", 5)
    table.use("Insane Bravery", "Plague Marines")
    table.go(2, 0, "command")
    assert "Insane Bravery" not in table.offered()
    assert "already been used this battle" in warnings(table, "Insane Bravery", "Plague Marines")[0]


def test_a_battle_shocked_target(table):
    table.go(1, 0, "shooting")
    table.test("Plague Marines", passed=False)
    assert "battle-shocked" in warnings(table, "Creeping Blight", "Plague Marines")[0]


def test_a_price_that_cannot_be_met_takes_what_there_is(table):
    assert warnings(table, "Plaguesurge", "Typhus") == ("It costs 2 CP, with 1 in hand",)
    assert table.counter("CP") == 0


def test_the_second_extra_cp_of_a_round(tenth):
    tenth.go(1, 1, "fight")
    for victim in ("Termagants", "Hive Guard"):
        tenth.kill(victim, by="Karagar", attack="melee")
        result = tenth.use("Skulls for Khorne", side=1, warned=victim == "Hive Guard")
    assert "already gained an extra CP this round" in result.warnings[0]


def test_a_second_plague_takes_the_place_of_the_first(table):
    table.use("Plague", options=["Rattlejoint Ague"])
    warnings(table, "Plague", options=["Scabrous Soulrot"])
    table.mark("Incubi", "afflicted")
    assert (table.stat("Incubi", "Sv"), table.stat("Incubi", "Ld")) == (3, 7)


def test_a_hidden_rule_is_not_offered_until_it_is_shown_again(table):
    table.go(1, 0, "shooting")
    key = table.ref("Creeping Blight").rule
    for hidden in (True, False):
        table.do(do.HideRule(key, hidden))
        assert ("Creeping Blight" in table.offered()) != hidden


def test_more_passengers_than_a_transport_holds(table):
    aboard = [
        do.Relocate(table.id(n), "embarked", table.id("Raider")) for n in ("Wyches", "Incubi")
    ]
    assert not table.do(aboard[0]).warnings
    assert table.do(aboard[1]).warnings == ("Raider has 11 places for them, and they take 16",)


def test_a_stratagem_known_by_name_alone_is_named_beside_the_odds_for_its_phase(library):
    unknown = stratagem('missing = true\nwhen = { turn = "opponent", phase = "shooting" }', THEM)
    table = Sketch(library)(unknown, at=(1, US, "shooting"))

    def not_counted():
        return table.scenario("Squad", "Horde", "Rifle").not_counted

    assert not_counted() == ()
    table.use("Test", side=THEM)
    assert not_counted() == ("Test",)
    table.next()
    assert not_counted() == ()


def test_a_unit_rolls_once_in_the_battle_shock_step(table):
    update, unit_id = BattleUpdate(table.rules), table.id("Plague Marines")
    for modifier in (-1, 0):
        force_test(update, DueTest(unit=unit_id, modifier=modifier, replaces_step=True))
    assert [test.modifier for test in update.battle.forced_tests] == [-1]
    record_test(update, unit_id, passed=True)
    force_test(update, DueTest(unit=unit_id, replaces_step=True))
    assert not update.battle.forced_tests


def test_overwatch_at_a_unit_that_forbids_it(table):
    wyches, marines = table.id("Wyches"), table.id("Plague Marines")
    table.do(do.AddEffect(wyches, Effect(states=("cannot be overwatched",), note="Safe"), None))
    assert not shooting_objections(table.rules, marines, wyches)
    assert shooting_objections(table.rules, marines, wyches, snap=True) == [
        "A rule forbids Overwatch at this target."
    ]
