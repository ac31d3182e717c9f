"""Where a Drukhari rule meets another rule, a Transport, or what its unit has already done."""

import pytest

from engine.effects.attack.targeting import attack_warnings
from models.battle import actions as do
from tests.packs.covers import covers
from tests.packs.raid import TOKENS, embark, forced_tests, mean_mortal_wounds, raid
from tests.table import unit

HAND, KABALITES = "Hand of the Archon", "Kabalite Warriors"
SKYSPLINTER, CARTEL = "Skysplinter Assault", "Kabalite Cartel"


def court(enhancement=None, bodyguard=KABALITES):
    return unit(bodyguard, leader="Archon", enhancement=enhancement)


def loses_its_bonus_on_deck(table, name, target, gun):
    def bonuses():
        return [m for row in table.scenario(name, target, gun).weapons for m in row.modifiers]

    on_foot = bonuses()
    embark(table, name, "Raider")
    return bool(on_foot) and not bonuses()


@pytest.mark.parametrize(
    ("detachment", "passengers", "gun"),
    [
        ("Kabalite Agonysts", court("Contempt for Rivals"), "rifle"),
        ("Realspace Raiders", court("Dark Vitality"), "rifle"),
        ("Realspace Raiders", court("Dark Vitality", HAND), "rifle"),
        ("Covenite Coterie", unit("Haemonculus", enhancement="Master Nemesine"), "stinger"),
    ],
)
def test_guns_fired_from_a_deck_get_nothing_from_their_own_unit(game, detachment, passengers, gun):
    table = raid(game, passengers, "Raider", detachment=detachment, at="shooting")
    assert loses_its_bonus_on_deck(table, "a1", "Hive Guard", gun)


def test_no_contract_helps_guns_fired_from_a_deck(game):
    daemons = game.army("Chaos Daemons", "Bloodletters", "Skarbrand")
    for contract, victim in (
        ("Trophy Hunters", "Skarbrand"),
        ("Show of Strength", "Skarbrand"),
        ("Sow Fear and Terror", "Bloodletters"),
    ):
        table = raid(game, KABALITES, "Raider", detachment=CARTEL, enemy=daemons)
        table.use("Murderous Agenda", options=[contract], enemies=[victim])
        assert loses_its_bonus_on_deck(table, KABALITES, victim, "rifle")


def test_splintermind_does_not_aim_pistols_fired_from_a_deck(game):
    table = raid(game, "Wyches", "Raider", detachment="Spectacle of Spite")
    table.use("Combat Drugs", options=["Splintermind"])
    assert loses_its_bonus_on_deck(table, "Wyches", "Hive Guard", "pistol")


@pytest.mark.parametrize(
    ("detachment", "stratagem", "name", "moved"),
    [
        ("Realspace Raiders", "Eager for the Kill", "Wyches", "advanced"),
        ("Exhibition of Slaughter", "Sculpting the Stage", "Wyches", "stationary"),
        ("Tools of Torment", "Urgent Metamorphosis", "Wracks", "advanced"),
    ],
)
def test_a_move_already_made_rules_out_a_stratagem(game, detachment, stratagem, name, moved):
    table = raid(game, name, detachment=detachment, at="movement")
    assert stratagem in table.offered()
    table.mark(name, moved)
    assert stratagem not in table.offered()


def test_no_cronos_is_near_scourges_empowered_in_reserves(game):
    table = raid(game, "Cronos", "Scourges with Shardcarbines")
    table.move("Scourges", "reserves")
    table.go(2, 0, "movement")
    table.use("Empower", "Scourges")
    assert "Pain Engine" not in table.offered()


def test_an_embarked_archon_steadies_his_own_unit_and_no_other(game):
    table = raid(game, court(), "Raider", "Wyches", at="movement")
    embark(table, KABALITES, "Raider")
    table.mark("Wyches", "battle-shocked")
    assert "Overlord" not in table.offered()
    table.mark(KABALITES, "battle-shocked")
    table.use("Overlord", KABALITES)
    assert not table.has(KABALITES, "battle-shocked")


@covers("Master Repugnomancer (Aura)")
def test_an_embarked_repugnomancer_feeds_on_his_own_units_terror(game):
    coven = unit("Wracks", leader="Haemonculus", enhancement="Master Repugnomancer (Aura)")
    table = raid(game, coven, "Raider", detachment="Covenite Coterie", tokens=0)
    embark(table, "Wracks", "Raider")
    table.test("Wracks", passed=False)
    table.use("Master Repugnomancer (Aura)")
    assert table.counter(TOKENS) == 1


@covers("Postmortality")
def test_a_haemonculus_slain_in_melee_returns_unengaged(game):
    for option in ("1 wound", "2 wounds", "3 wounds"):
        table = raid(game, "Haemonculus", detachment="Covenite Coterie", at="fight", tokens=3)
        table.mark("Haemonculus", "engaged")
        table.kill("Haemonculus")
        table.use("Postmortality", "Haemonculus", options=[option])
        table.next()
        assert table.has("Haemonculus", "on the battlefield")
        assert not table.has("Haemonculus", "engaged")


@covers("Archon’s Will")
def test_the_hands_objective_gives_no_save_to_an_archon_whose_shadowfield_failed(game):
    table = raid(game, court(bodyguard=HAND), at="shooting", turn=1)
    table.mark(HAND, "on its chosen objective")
    table.do(do.SetWounds(table.id(HAND), 10, 3))
    table.use("Shadowfield fails")
    assert [table.stat(HAND, "InSv", model) for model in (0, 10)] == [5, None]


def test_the_retinues_scouts_come_up_only_with_a_leader(game):
    assert "Archon’s Retinue" in raid(game, court(bodyguard=HAND)).offered()
    assert "Archon’s Retinue" not in raid(game, HAND).offered()


def test_reavers_fly_by_once_a_move_and_not_as_they_arrive(game):
    table = raid(game, "Reavers", at="movement")
    table.use("Eviscerating Fly-by", enemies=["Termagants"])
    assert "Eviscerating Fly-by" not in table.offered()
    table.move("Reavers", "reserves")
    table.go(2, 0, "movement")
    table.move("Reavers", "battlefield")
    assert "Eviscerating Fly-by" not in table.offered()


def test_phantasmal_smoke_clears_with_the_last_transport(game):
    table = raid(game, court("Phantasmal Smoke"), "Raider", detachment=SKYSPLINTER)
    table.mark(KABALITES, "near a transport")
    table.kill("Raider")
    # 4+ to hit with no cover, S5 against T3, and a 4+ save.
    shots = table.mean("Termagants", KABALITES, "fleshborer")
    assert shots == pytest.approx(10 * 1 / 2 * 2 / 3 * 1 / 2)


def test_no_one_pounces_from_a_transport_that_made_no_normal_move(game):
    table = raid(game, "Wyches", "Raider", "Venom", detachment=SKYSPLINTER, at="movement")
    embark(table, "Wyches", "Raider")
    assert "Pounce on the Prey" in table.offered()
    table.mark("Raider", "advanced")
    assert "Pounce on the Prey" not in table.offered()


@covers("Wraithlike Retreat")
def test_wyches_that_retreat_on_foot_are_no_longer_engaged(game):
    table = raid(game, "Wyches", detachment=SKYSPLINTER, at="fight")
    table.mark("Wyches", "engaged")
    table.use("Wraithlike Retreat", "Wyches", options=["Stay on foot"])
    assert not table.has("Wyches", "engaged")


def test_the_eye_of_spite_takes_no_token_in_reserves(game):
    succubus = unit("Succubus", enhancement="Eye of Spite")
    table = raid(game, succubus, detachment="Realspace Raiders", at="fight")
    assert "Eye of Spite" in table.offered()
    table.move("Succubus", "reserves")
    assert "Eye of Spite" not in table.offered()


def test_a_granted_deep_strike_comes_up_while_the_unit_is_in_reserves(game):
    for detachment, name in ((CARTEL, "Webway Awl"), ("Reaper’s Wager", "Webway Walker")):
        table = raid(game, court(name), detachment=detachment)
        table.go(2, 0, "movement")
        assert name not in table.offered()
        table.move(KABALITES, "reserves")
        assert name in table.offered()


def test_an_informant_network_is_for_kabalites_and_not_incubi(game):
    table = raid(game, court("Informant Network"), detachment=CARTEL)
    table.use("Informant Network", KABALITES)
    assert "Informant Network" in table.notes(KABALITES)
    table = raid(game, court("Informant Network", "Incubi"), KABALITES, detachment=CARTEL)
    table.use("Informant Network", "Incubi", warned=True)


def test_warp_stalkers_flee_from_wyches_unharmed_but_still_roll_for_battle_shock(game):
    possessed = game.army("World Eaters", "Eightbound", detachment="Possessed Slaughterband")
    table = raid(game, "Wyches", enemy=possessed, at="movement", turn=1)
    table.use("Warp Stalkers", "Eightbound", side=1)
    table.mark("Eightbound", "fell back")
    assert mean_mortal_wounds(table, "No Escape") == 0
    table.use("No Escape")
    assert forced_tests(table) == {"Eightbound": 0}


@covers("No Escape")
def test_one_fall_back_is_one_desperate_escape(game):
    table = raid(game, "Wyches", at="movement", turn=1)
    for _ in range(2):
        table.mark("Termagants", "fell back")
        table.use("No Escape")
        table.mark("Termagants", "fell back", on=False)
    assert len(table.battle.forced_tests) == 1


@covers("Shade Weavers", "Deadly Deceivers")
def test_mandrakes_and_deceivers_can_be_shot_only_from_within_eighteen_inches(game):
    table = raid(game, "Mandrakes", "Incubi", detachment=CARTEL, at="shooting", turn=1)

    def warnings(name):
        return attack_warnings(table.rules, table.id("Termagants"), table.id(name), "ranged")

    assert warnings("Mandrakes") == ['Shade Weavers: only from within 18".']
    assert not warnings("Incubi")
    table.use("Deadly Deceivers", "Incubi")
    assert warnings("Incubi") == ['Deadly Deceivers: only from within 18".']


@covers("Void Mine")
def test_a_void_mine_cannot_be_aimed_at_a_lone_operative_but_can_catch_one(game):
    alone = raid(
        game, "Voidraven Bomber", enemy=game.army("Tyranids", "Lictor"), at="fight", turn=1
    )
    assert "Void Mine" not in alone.offered()
    swarm = game.army("Tyranids", "Lictor", "Termagants")
    table = raid(game, "Voidraven Bomber", enemy=swarm, at="fight", turn=1)
    before = table.wounds("Lictor")
    table.use("Void Mine", enemies=["Termagants"])
    table.use("Void Mine blast", enemies=["Lictor"], answers=[2])
    assert table.wounds("Lictor") == before - 2


@covers("Transport")
def test_each_venom_halves_a_unit_that_is_still_whole_and_takes_one_half_aboard(game):
    for option in ("Specialists together", "Specialists shared"):
        table = raid(game, "Venom", "Venom", "Wyches")
        table.use("Split a unit", "Wyches", options=[option], held_by="a1")
        halves = table.battle.army(0)[2:]
        assert [(len(half.models), half.transport) for half in halves] == [(5, "a1"), (5, "")]
        assert "Split a unit" not in table.offered()


def test_a_unit_that_fell_back_is_offered_nothing_that_needs_it_to_shoot(game):
    names = "Wracks", KABALITES, "Scourges with Heavy Weapons", "Scourges with Shardcarbines"
    enemy = game.army("Tyranids", "Broodlord")
    table = raid(game, *names, detachment="Kabalite Agonysts", at="shooting", enemy=enemy)
    shooting = {
        "Empower: Sadistic Raiders",
        "Empower: Winged Strike",
        "Airborne Evasion",
        "Murderous Crossfire",
        "Torturer’s Craft",
        "Killers from the Dark Spires",
        "Prioritised Victim",
        "Shadows’ Reach",
    }
    assert shooting <= set(table.offered())
    for name in names:
        table.mark(name, "fell back")
    assert shooting.isdisjoint(table.offered())
