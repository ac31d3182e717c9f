from functools import partial

import pytest

from engine.effects.attack.targeting import shooting_objections
from models.battle import actions as do
from tests.packs import death_guard
from tests.packs.covers import covers
from tests.packs.death_guard import (
    FLESHBORERS,
    LARGEST,
    THEM,
    US,
    fleshborers,
    pay,
)
from tests.table import unit

meet = partial(death_guard.meet, detachment="Paragons of Putrescence")


@covers("Hypervirulent Strains")
def test_character_units_spread_contagion_further(game):
    table = meet(game, unit("Poxwalkers", leader="Typhus"), "Plague Marines")
    ranges = [
        table.value("Contagion Range", of=name) for name in ("Typhus", "Plague Marines", None)
    ]
    assert ranges == [6, 3, 3]


@covers("Territorial Infection")
def test_a_character_unit_holds_ground_better_for_the_turn(game):
    table = meet(game, unit("Poxwalkers", leader="Typhus"), at=(1, THEM, "command"))
    pay(table, 1, "Territorial Infection", "Typhus")
    table.go(1, THEM, "fight")
    assert table.stat("Poxwalkers", "OC") == 2
    table.next()
    assert table.stat("Poxwalkers", "OC") == 1


@covers("Simultaneous Contamination")
def test_a_character_unit_shoots_while_it_performs_an_action(game):
    table = meet(game, unit("Plague Marines", leader="Tallyman"), at=(1, US, "shooting"))
    table.mark("Tallyman", "performing an action")
    assert shooting_objections(table.rules, table.id("Tallyman"))
    pay(table, 1, "Simultaneous Contamination", "Tallyman")
    assert not shooting_objections(table.rules, table.id("Tallyman"))


def test_aggravus_spasms_are_noted_on_the_enemy(game):
    table = meet(game, "Typhus", at=(1, US, "shooting"))
    pay(table, 1, "Aggravus Spasms", "Typhus", enemies=["Hive Guard"])
    assert "Aggravus Spasms" in table.notes("Hive Guard")


@covers("Host of the Hybridised Pox")
def test_the_hybridised_pox_adds_a_plague_near_its_host_once_a_battle(game):
    host = "Host of the Hybridised Pox"
    for plague in ("Skullsquirm Blight", "Rattlejoint Ague", "Scabrous Soulrot"):
        table = meet(game, unit("Tallyman", enhancement=host))
        table.use(host, options=[plague])
        table.go(2, US, "command")
        assert host not in table.offered()
        table.mark("Termagants", "afflicted")
        table.mark("Hive Guard", "near the hybridised pox")
        assert table.has("Hive Guard", plague.lower())
        assert not table.has("Termagants", plague.lower())


@covers("Rejuvenating Swarm")
def test_the_swarm_hinders_only_attacks_that_are_stronger_than_the_unit(game):
    led = unit("Plague Marines", LARGEST, leader="Tallyman", enhancement="Rejuvenating Swarm")
    table = meet(game, led)
    assert fleshborers(table) == FLESHBORERS
    # Six shots, BS 3+, S7 against T6 at -1, Sv 3+ at AP-1; each kills a W2 model.
    assert table.mean("Hive Guard", "Tallyman", "shockcannon") == pytest.approx(
        6 * 2 / 3 / 2 / 2 * 2
    )


def test_a_character_yet_to_arrive_can_be_given_a_territorial_infection(game):
    table = meet(game, "Typhus")
    table.move("Typhus", "reserves")
    pay(table, 1, "Territorial Infection", "Typhus")
    assert table.stat("Typhus", "OC") == 1 + 1


@covers("Host of the Hybridised Pox")
def test_the_hybridised_pox_afflicts_and_dies_with_its_host(game):
    host = "Host of the Hybridised Pox"
    table = meet(game, unit("Plague Marines", leader="Tallyman", enhancement=host))
    table.use(host, options=["Rattlejoint Ague"])
    table.mark("Hive Guard", "near the hybridised pox")
    assert (table.stat("Hive Guard", "T"), table.stat("Hive Guard", "Sv")) == (6, 4)
    # His model comes after the five of his bodyguard.
    table.do(do.SetWounds(table.id("Tallyman"), 5, 0))
    assert table.stat("Hive Guard", "Sv") == 3
