"""What the Drukhari's rules forbid, and when they come up out of their usual phase."""

import pytest

from engine.effects.attack.targeting import shooting_objections
from models.battle import actions as do
from models.battle.battle import Objective
from tests.packs.covers import covers
from tests.packs.raid import embark, raid
from tests.table import unit

CARBINES = "Scourges with Shardcarbines"


def cult(enhancement):
    return unit("Wyches", leader="Succubus", enhancement=enhancement)


def safe_from_overwatch(table, name):
    ids = table.id("Termagants"), table.id(name)
    return "A rule forbids Overwatch at this target." in shooting_objections(
        table.rules, *ids, snap=True
    )


@covers("Periapt of Torments")
def test_either_periapt_keeps_overwatch_off_her_unit_alone(game):
    for detachment in ("Spectacle of Spite", "Exhibition of Slaughter"):
        table = raid(game, cult("Periapt of Torments"), "Incubi", detachment=detachment)
        assert safe_from_overwatch(table, "Wyches")
        assert not safe_from_overwatch(table, "Incubi")


@covers("Scintillating Tempo")
def test_a_scintillating_tempo_keeps_overwatch_off_for_the_turn(game):
    table = raid(game, "Wyches", detachment="Reaper’s Wager", at="movement")
    table.use("Scintillating Tempo", "Wyches")
    assert safe_from_overwatch(table, "Wyches")
    table.go(2, 0, "movement")
    assert not safe_from_overwatch(table, "Wyches")


@covers("Nightmare Shroud")
def test_a_nightmare_shroud_keeps_overwatch_off_after_disembarking(game):
    table = raid(game, cult("Nightmare Shroud"), "Raider", detachment="Skysplinter Assault")
    assert not safe_from_overwatch(table, "Wyches")
    embark(table, "Wyches", "Raider")
    table.move("Wyches", "battlefield")
    assert safe_from_overwatch(table, "Wyches")


@covers("Shadowfield")
def test_a_command_re_roll_does_nothing_for_a_shadowfield(game):
    table = raid(game, "Archon", at="shooting", turn=1)
    table.kill("Termagants", 9)
    table.use("Command Re-roll", "Archon", options=["Save"])
    # One shot: 4+ to hit, S5 against T3, and a 2+ save rolled once.
    assert table.mean("Termagants", "Archon", "fleshborer") == pytest.approx(1 / 2 * 2 / 3 * 1 / 6)


@covers("Stimm-needler")
def test_overwatch_can_break_a_shadowfield_and_spend_a_stimm_needler(game):
    hand = unit("Hand of the Archon", carrying=["Stimm-needler"])
    table = raid(game, "Archon", hand, at="movement")
    table.wound("Archon", 1)
    assert "Stimm-needler used" not in table.offered()
    table.use("Fire Overwatch", "Termagants", side=1)
    assert {"Shadowfield fails", "Stimm-needler used"} <= set(table.offered())
    table.use("Stimm-needler used", enemies=["Termagants"])
    table.go(1, 0, "fight")
    assert "Stimm-needler used" not in table.offered()


@covers("Murderous Crossfire")
def test_a_crossfire_follows_overwatch_too(game):
    table = raid(game, CARBINES, "Kabalite Warriors", at="movement", turn=1)
    assert "Murderous Crossfire" not in table.offered()
    table.use("Fire Overwatch", CARBINES)
    table.use("Murderous Crossfire", enemies=["Hive Guard"])
    rifles = table.mean("Kabalite", "Hive Guard", "rifle")
    assert rifles == pytest.approx(20 * 2 / 3 * 2 / 3 * 1 / 2)


def test_a_repugnomancer_feeds_only_on_the_battlefield(game):
    coven = unit("Haemonculus", enhancement="Master Repugnomancer (Aura)")
    for absent in ("Haemonculus", "Wyches"):
        table = raid(game, coven, "Wyches", detachment="Covenite Coterie")
        table.move(absent, "reserves")
        table.test("Wyches", passed=False)
        assert "Master Repugnomancer (Aura)" not in table.offered()


def test_an_engaged_unit_has_no_normal_move_to_react_with(game):
    for detachment, stratagem, name in (
        ("Reaper’s Wager", "Dance Macabre", "Wyches"),
        ("Skysplinter Assault", "Swooping Mockery", "Raider"),
    ):
        table = raid(game, name, detachment=detachment, at="movement", turn=1)
        assert stratagem in table.offered()
        table.mark(name, "engaged")
        assert stratagem not in table.offered()


def test_only_wyches_retreat_with_no_transport_to_go_to(game):
    for name, offered in (("Wyches", True), ("Incubi", False)):
        table = raid(game, name, detachment="Skysplinter Assault", at="fight")
        assert ("Wraithlike Retreat" in table.offered()) == offered


def test_drazhars_onslaught_comes_up_with_no_enemy_left_in_reach(game):
    assert "Onslaught" in raid(game, unit("Incubi", leader="Drazhar"), at="fight").offered()


def test_cluster_caltrops_come_up_as_reavers_raid_and_fade(game):
    reavers = unit("Reavers", carrying=["Cluster caltrops"])
    table = raid(game, reavers, detachment="Realspace Raiders", at="shooting")
    assert "Cluster caltrops" not in table.offered()
    table.use("Raid and Fade", "Reavers")
    assert "Cluster caltrops" in table.offered()


def test_a_contract_must_fit_its_victim(game):
    daemons = game.army("Chaos Daemons", "Bloodletters", "Bloodmaster")
    for contract, victim in (
        ("Trophy Hunters", "Bloodletters"),
        ("Show of Strength", "Bloodletters"),
        ("Sow Fear and Terror", "Bloodmaster"),
    ):
        table = raid(game, "Incubi", detachment="Kabalite Cartel", enemy=daemons)
        table.use("Murderous Agenda", options=[contract], enemies=[victim], warned=True)


def test_rapid_deployment_is_for_that_venoms_passengers(game):
    table = raid(game, "Venom", "Raider", "Wyches", "Incubi", at="movement")
    embark(table, "Wyches", "Raider")
    embark(table, "Incubi", "Venom")
    table.use("Empower", "Venom")
    table.mark("Venom", "advanced")
    table.move("Wyches", "battlefield")
    assert "Rapid Deployment" not in table.offered()


def test_a_shrine_token_outlives_the_incubus_listed_with_it(game):
    table = raid(game, unit("Incubi", carrying=["Incubi Shrine Token"]), at="fight")
    table.do(do.SetWounds(table.id("Incubi"), 0, 0))
    table.use("Incubi Shrine Token")
    assert "Incubi Shrine Token" not in table.offered()


def test_kabalites_and_their_raider_secure_only_the_objective_that_they_are_at(game):
    for chosen, warned in (("Centre", False), ("Home", True)):
        table = raid(game, "Kabalite Warriors", "Kabalite Warriors", "Raider")
        embark(table, "a2", "Raider")
        table.do(do.SetObjectives(("Centre", "Home")))
        table.do(do.ChangeObjective(Objective(name=chosen, holder=0)))
        for name in ("a1", "Raider"):
            table.do(do.PlaceAtObjective(table.id(name), "Centre"))
        table.use("Cruel Enforcers", held_by="a1", objective=chosen, warned=warned)
        table.use("Vanguard of the Dark City", options=["Masters of the Shadowed Sky"])
        table.use("Masters of the Shadowed Sky", "a2", objective=chosen, warned=warned)


def test_splinter_racks_come_too_late_once_the_deck_has_fired(game):
    table = raid(game, "Kabalite Warriors", "Raider", at="shooting")
    embark(table, "Kabalite", "Raider")
    assert "Empower: Splinter Racks" in table.offered()
    table.kill("Termagants", 1, by="Kabalite", attack="ranged")
    assert "Empower: Splinter Racks" not in table.offered()
