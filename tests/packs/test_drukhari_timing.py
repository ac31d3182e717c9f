"""Drukhari rules that come before a move or an attack, or that only an attack sets off."""

import pytest

from tests.packs.covers import covers
from tests.packs.raid import embark, forced_tests, raid
from tests.table import unit

KABALITES, CARTEL, RAIDERS = "Kabalite Warriors", "Kabalite Cartel", "Realspace Raiders"
SPECTACLE, WAGER = "Spectacle of Spite", "Reaper’s Wager"


def cult(enhancement=None):
    return unit("Wyches", leader="Succubus", enhancement=enhancement)


@pytest.mark.parametrize(
    ("detachment", "title", "attacker", "phase"),
    [
        ("Covenite Coterie", "Distillers of Fear", "Wracks", "fight"),
        ("Exhibition of Slaughter", "Planned Strikes", "Wyches", "fight"),
        ("Kabalite Agonysts", "Killers from the Dark Spires", KABALITES, "shooting"),
        ("Kabalite Agonysts", "Prioritised Victim", KABALITES, "shooting"),
        ("Kabalite Agonysts", "Prioritised Victim", "Incubi", "fight"),
        (CARTEL, "Making a Point", KABALITES, "shooting"),
        (CARTEL, "Tailored Toxins", "Incubi", "fight"),
        (CARTEL, "Taken Alive", "Incubi", "fight"),
        (RAIDERS, "Dark Harvest", "Wracks", "fight"),
        (RAIDERS, "Instinctive Spite", KABALITES, "shooting"),
        (RAIDERS, "Eye of Spite", cult("Eye of Spite"), "fight"),
        (WAGER, "Malicious Frenzy", "Incubi", "fight"),
        ("Skysplinter Assault", "Skyborne Annihilation", KABALITES, "shooting"),
        (SPECTACLE, "Deadly Debut", "Wyches", "fight"),
        (SPECTACLE, "Chronoshard", cult("Chronoshard"), "fight"),
        ("Tools of Torment", "Salting the Wound", "Talos", "fight"),
        (None, "Thrilling Spectacle", "Lelith Hesperax", "fight"),
        (None, "Empower: Sadistic Raiders", KABALITES, "shooting"),
        (None, "Empower: Decapitating Strikes", "Incubi", "fight"),
    ],
)
def test_a_unit_whose_attacks_killed_nothing_has_still_attacked(
    game, detachment, title, attacker, phase
):
    enemy = game.army("Tyranids", "Broodlord")
    table = raid(game, attacker, detachment=detachment, at=phase, enemy=enemy)
    table.mark("a1", "charged" if phase == "fight" else "disembarked")
    assert title in table.offered()
    table.kill("Broodlord", 0, by="a1", attack="melee" if phase == "fight" else "ranged")
    assert title not in table.offered()


def test_a_kill_with_explosives_leaves_a_unit_yet_to_shoot(game):
    hand = "Hand of the Archon"
    table = raid(game, hand, detachment=CARTEL, at="shooting")
    table.use("Explosives", hand, enemies=["Termagants"], answers=[3])
    assert table.models("Termagants") == 7
    table.use("Empower", hand)


def test_mandrakes_that_have_fought_can_still_fade_away(game):
    table = raid(game, "Mandrakes", at="fight", turn=1, tokens=1)
    table.kill("Termagants", by="Mandrakes", attack="melee")
    table.use("Empower", "Mandrakes")
    assert table.has("Mandrakes", "in reserves")


@pytest.mark.parametrize(
    ("detachment", "title", "name", "phase", "state"),
    [
        (None, "Empower: Matchless Swiftness", "Reavers", "movement", "stationary"),
        (None, "Empower: Matchless Swiftness", "Reavers", "movement", "engaged"),
        (None, "Empower: Lithe Agility", "Succubus", "movement", "fell back"),
        (None, "Empower: Lithe Agility", "Succubus", "charge", "charged"),
        (None, "Eviscerating Fly-by", "Reavers", "movement", "engaged"),
        (WAGER, "Scintillating Tempo", "Wyches", "movement", "stationary"),
    ],
)
def test_a_rule_for_a_move_is_not_for_a_unit_that_cannot_make_it(
    game, detachment, title, name, phase, state
):
    table = raid(game, name, detachment=detachment, at=phase)
    assert title in table.offered()
    table.mark(name, state)
    assert title not in table.offered()


def test_a_unit_can_advance_from_a_transport_but_not_from_reserves(game):
    titles = {"Empower: Lithe Agility", "Sculpting the Stage"}
    for from_reserves in (True, False):
        table = raid(game, cult(), "Raider", detachment="Exhibition of Slaughter")
        if from_reserves:
            table.move("Wyches", "reserves")
        else:
            embark(table, "Wyches", "Raider")
        table.go(2, 0, "movement")
        table.move("Wyches", "battlefield")
        assert titles & set(table.offered()) == (set() if from_reserves else titles)


def test_wracks_that_have_just_arrived_cannot_fall_back(game):
    table = raid(game, "Wracks", detachment="Tools of Torment")
    table.move("Wracks", "reserves")
    table.go(2, 0, "movement")
    table.move("Wracks", "battlefield")
    assert "Urgent Metamorphosis" not in table.offered()


def test_no_one_pounces_from_an_engaged_transport(game):
    table = raid(game, "Wyches", "Raider", detachment="Skysplinter Assault", at="movement")
    embark(table, "Wyches", "Raider")
    table.mark("Raider", "engaged")
    assert "Pounce on the Prey" not in table.offered()


def test_an_archraider_scouts_only_before_the_battle(game):
    table = raid(game, cult("Archraider"), "Raider", detachment=WAGER)
    embark(table, "Wyches", "Raider")
    assert "Archraider" in table.offered()
    table.next()
    assert "Archraider" not in table.offered()


def test_no_victim_is_prioritised_with_no_enemy_character(game):
    table = raid(game, "Incubi", detachment="Kabalite Agonysts", at="fight")
    assert "Prioritised Victim" not in table.offered()


def test_units_in_reserves_are_asked_nothing_about_their_melee_attacks(game):
    coven = unit("Wracks", leader="Haemonculus", enhancement="Dark Vitality")
    incubi = unit("Incubi", carrying=["Incubi Shrine Token"])
    table = raid(game, coven, incubi, detachment=RAIDERS, at="fight")
    titles = {"Experimental Enhancements", "Incubi Shrine Token"}
    assert titles <= set(table.offered())
    for name in ("Wracks", "Incubi"):
        table.move(name, "reserves")
    assert titles.isdisjoint(table.offered())


@covers("Shadowfield")
def test_a_shadowfield_outlasts_mortal_wounds_but_not_an_attack_in_any_phase(game):
    table = raid(game, "Archon", at="shooting", turn=1, enemy=game.army("Drukhari", "Wyches"))
    table.use("Explosives", "Wyches", enemies=["Archon"], answers=[1], side=1)
    assert table.has("Archon", "wounded")
    assert "Shadowfield fails" not in table.offered()
    table.go(2, 0, "shooting")
    table.wound("Archon", 1)
    table.use("Shadowfield fails")
    assert table.stat("Archon", "InSv") is None


def test_an_exploding_cronos_feeds_no_parasite_and_takes_no_captives(game):
    table = raid(game, unit("Cronos", size=-1), detachment=CARTEL)
    table.use("Murderous Agenda", options=["Sow Fear and Terror"], enemies=["Termagants"])
    table.go(1, 0, "fight")
    table.use("Empower", "Cronos")
    table.use("Taken Alive", "Cronos")
    table.kill("Termagants", 9)
    table.kill("Cronos", 1)
    table.use("Deadly Demise 1", enemies=["Termagants"], answers=[1])
    assert table.has("Termagants", "destroyed")
    assert table.models("Cronos") == 1
    assert not forced_tests(table)


@covers("Void Mine")
def test_each_void_mine_rolls_once_for_the_unit_that_it_was_aimed_at(game):
    for caught, warned in (("Tyrannofex", True), ("Termagants", False)):
        table = raid(game, "Voidraven Bomber", "Voidraven Bomber", at="fight", turn=1)
        table.use("Void Mine", enemies=["Termagants"], held_by="a1")
        table.use("Void Mine", enemies=["Tyrannofex"], held_by="a2")
        table.use("Void Mine blast", enemies=[caught], held_by="a2", warned=warned)
