"""The Greater Daemons, Skarbrand apart."""

import pytest

from engine.effects.switches import rule_switches
from models.battle.actions import SetCounter
from tests.packs.covers import covers
from tests.packs.daemons import abilities, rerolls_advance, shot
from tests.packs.raid import incursion, mean_mortal_wounds
from tests.table import unit


def casts_the_shadow(game, daemon, switch, follower):
    table = incursion(game, daemon, follower, "Soul Grinder")
    assert [table.has(name, "in the shadow") for name in (daemon, follower)] == [True, False]
    assert switch not in [s.name for s in rule_switches(table.rules, table.id("Soul Grinder"))]
    table.mark(follower, switch)
    assert table.has(follower, "in the shadow")
    table.move(daemon, "reserves")
    assert not table.has(follower, "in the shadow")


@covers("Greater Daemon of Khorne (Aura)")
def test_a_bloodthirster_casts_the_shadow(game):
    casts_the_shadow(game, "Bloodthirster", "near Bloodthirster", "Bloodletters")


@covers("Greater Daemon of Nurgle (Aura)")
def test_nurgles_greater_daemons_cast_the_shadow(game):
    casts_the_shadow(game, "Great Unclean One", "near Great Unclean One", "Nurglings")
    casts_the_shadow(game, "Rotigus", "near Rotigus", "Nurglings")


@covers("Greater Daemon of Tzeentch (Aura)")
def test_tzeentchs_greater_daemons_cast_the_shadow(game):
    casts_the_shadow(game, "Lord of Change", "near Lord of Change", "Flamers")
    casts_the_shadow(game, "Kairos Fateweaver", "near Kairos", "Flamers")


@covers("Greater Daemon of Slaanesh (Aura)")
def test_slaaneshs_greater_daemons_cast_the_shadow(game):
    casts_the_shadow(game, "Keeper of Secrets", "near Keeper of Secrets", "Fiends")
    casts_the_shadow(game, "Shalaxi Helbane", "near Shalaxi", "Fiends")


@covers("Daemon Lord of Khorne (Aura)")
def test_hounds_near_a_bloodthirster_hit_on_twos(game):
    table = incursion(game, "Bloodthirster", "Flesh Hounds")
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(15 * 4 / 6 / 3 / 2)
    table.mark("Flesh Hounds", "near Bloodthirster")
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(15 * 5 / 6 / 3 / 2)


@covers("Relentless Carnage")
def test_an_engaged_bloodthirster_ends_the_fight_with_eight_dice(game):
    table = incursion(game, "Bloodthirster", at="fight", turn=1)
    assert "Relentless Carnage" not in table.offered()
    table.mark("Bloodthirster", "engaged")
    table.use("Relentless Carnage", enemies=["Termagants"], answers=[3])
    assert (table.models("Termagants"), mean_mortal_wounds(table, "Relentless Carnage")) == (7, 4)


@covers("Daemon Lord of Nurgle (Aura)")
def test_two_great_unclean_ones_add_one_toughness_between_them(game):
    table = incursion(game, "Great Unclean One", "Great Unclean One", "Nurglings")
    assert [table.stat(name, "T") for name in ("a1", "Nurglings")] == [12 + 1, 3]
    table.mark("Nurglings", "near Great Unclean One")
    assert table.stat("Nurglings", "T") == 3 + 1


@covers("Nurgle’s Rot (Psychic)")
def test_the_rot_lasts_until_your_next_movement_phase(game):
    table = incursion(game, "Great Unclean One", at="movement")
    table.use("Nurgle’s Rot (Psychic)", enemies=["Hive Guard"])
    table.go(2, 0, "command")
    assert table.stat("Hive Guard", "T") == 7 - 1
    table.next()
    assert table.stat("Hive Guard", "T") == 7


@covers("Reverberating Summons")
def test_kills_by_the_doomsday_bell_return_plaguebearers(game):
    ringer = unit("Great Unclean One", carrying=["Doomsday bell"])
    table = incursion(game, ringer, "Great Unclean One", "Plaguebearers", at="fight")
    table.kill("Plaguebearers", 5)
    table.kill("Termagants", 3, by="a2")
    assert "Reverberating Summons" not in table.offered()
    table.kill("Termagants", 3, by="a1")
    table.use("Reverberating Summons", "Plaguebearers", answers=[3])
    assert table.models("Plaguebearers") == 5 + 3


@covers("Virulent Blessing (Psychic)")
def test_rotigus_adds_damage_for_nurgles_daemons_only(game):
    table = incursion(game, "Rotigus", "Nurglings", "Flesh Hounds", at="fight")
    table.use("Virulent Blessing (Psychic)", enemies=["Hive Guard"])
    # Twelve attacks: a 6 wounds by itself, a 5 needs a 6; a third go unsaved, for 2 damage.
    assert table.mean("Nurglings", "Hive Guard", "claws") == pytest.approx(
        12 * (1 / 6 + 1 / 36) / 3 * 2
    )
    assert table.mean("Flesh Hounds", "Hive Guard", "fangs") == pytest.approx(15 * 2 / 3 / 3 / 2)


@covers("Deluge of Nurgle (Aura)")
def test_the_deluge_slows_and_takes_control_down_to_nothing(game):
    table = incursion(game, "Rotigus")
    table.mark("Hive Guard", "deluged")
    assert [table.stat("Hive Guard", each) for each in ("M", "OC")] == [6 - 2, 1 - 1]
    assert (table.has("Hive Guard", "terrorised"), table.stat("Termagants", "M")) == (True, 6)


@covers("Daemon Lord of Tzeentch (Aura)")
def test_a_lord_of_change_strengthens_guns_and_not_blades(game):
    table = incursion(game, "Lord of Change", "Flamers")
    assert [table.weapon("Lord of Change", name).S for name in ("bolt", "staff")] == [9 + 1, 6]
    assert table.weapon("Flamers", "flickering").S == 4
    table.mark("Flamers", "near Lord of Change")
    assert table.weapon("Flamers", "flickering").S == 4 + 1


@covers("Master of Magicks (Psychic)")
def test_the_bolt_of_change_gains_one_ability_a_turn(game):
    table = incursion(game, unit("Lord of Change", carrying=["Rod of sorcery"]))
    for turn, option in enumerate(("Ignores Cover", "Lethal Hits", "Sustained Hits D3"), 1):
        table.go(turn, 0, "shooting")
        table.use("Master of Magicks (Psychic)", options=[option])
        assert abilities(table, "Lord of Change", "bolt") == {"Psychic", option}
        assert abilities(table, "Lord of Change", "rod") == {"Psychic"}


@covers("One Head Looks Forward", "One Head Looks Back (Aura)")
def test_kairos_earns_a_cp_and_taxes_one_stratagem_a_turn(game):
    table = incursion(game, "Kairos Fateweaver")
    table.use("One Head Looks Forward")
    assert "One Head Looks Back (Aura)" not in table.offered()
    table.do(SetCounter(1, "CP", 3))
    table.use("Command Re-roll", "Termagants", options=["Hit"], side=1)
    table.use("One Head Looks Back (Aura)")
    assert (table.counter("CP"), table.counter("CP", side=1)) == (5 + 1, 3 - 1 - 1)
    table.next()
    table.use("Command Re-roll", "Termagants", options=["Hit"], side=1)
    assert "One Head Looks Back (Aura)" not in table.offered()


@covers("Daemon Lord of Slaanesh (Aura)")
def test_a_keeper_sharpens_melee_weapons_only(game):
    table = incursion(game, "Keeper of Secrets", "Fiends")
    assert [table.weapon("BattleRecorder", name).AP for name in ("sword", "phantasmagoria")] == [
        -3,
        -2,
    ]
    assert table.weapon("Fiends", "claws").AP == -2
    table.mark("Fiends", "near Keeper of Secrets")
    assert table.weapon("Fiends", "claws").AP == -3


@covers("Mesmerising Form", "Shining Aegis")
def test_a_keeper_is_hard_to_hit_and_its_aegis_saves_on_threes(game):
    table = incursion(
        game, "Keeper of Secrets", unit("Keeper of Secrets", carrying=["Shining Aegis"])
    )
    assert [shot(table, "a1"), shot(table, "a2")] == pytest.approx([10 / 3 / 6 / 2, 10 / 3 / 6 / 3])


@covers("No Prey Can Evade")
def test_shalaxi_re_rolls_advances_and_charges(game):
    table = incursion(game, "Shalaxi Helbane")
    assert (table.charge("Shalaxi"), rerolls_advance(table, "Shalaxi")) == ((0, True), True)


@covers("Monarch of the Hunt")
def test_shalaxi_picks_a_new_quarry_when_the_first_falls(game):
    table = incursion(game, "Shalaxi Helbane")
    table.use("Monarch of the Hunt", enemies=["Hive Guard"])
    # Six blows hit and wound on 2+, and allow no save.
    assert table.mean("Shalaxi", "Termagants", "soulpiercer") == pytest.approx(6 * (5 / 6) ** 2)
    table.kill("Hive Guard")
    table.use("Monarch of the Hunt", enemies=["Termagants"])
    table.go(3, 0, "fight")
    assert table.mean("Shalaxi", "Termagants", "soulpiercer") == pytest.approx(6 * (35 / 36) ** 2)
    assert table.mean("Shalaxi", "Termagants", "lash") == pytest.approx(6 * (5 / 6) ** 3)


def test_a_greater_daemon_in_reserves_is_not_in_its_own_shadow(game):
    table = incursion(game, "Skarbrand", "Bloodthirster")
    for name in ("Skarbrand", "Bloodthirster"):
        table.move(name, "reserves")
        assert not table.has(name, "in the shadow")


def test_a_twin_on_the_battlefield_casts_no_shadow_into_reserves(game):
    twins = ("Bloodthirster", "Great Unclean One", "Lord of Change", "Keeper of Secrets")
    for name in (*twins, "Skull Altar"):
        table = incursion(game, name, name)
        table.move("a2", "reserves")
        assert [table.has(each, "in the shadow") for each in ("a1", "a2")] == [True, False]


def test_a_disciple_of_khorne_can_stand_in_the_greater_daemons_auras(game):
    lord = unit("Lord on Juggernaut", enhancement="Disciple of Khorne")
    daemons = (unit(name, faction="Chaos Daemons") for name in ("Skarbrand", "Bloodthirster"))
    mine = game.army("World Eaters", lord, *daemons, detachment="Khorne Daemonkin")
    table = game.table(mine, game.army("Tyranids", "Termagants"))
    before = int(table.weapon("a1", "chainblade").A)
    table.mark("a1", "near Skarbrand", "near Bloodthirster")
    assert int(table.weapon("a1", "chainblade").A) == before + 1


def test_an_enemy_who_cannot_pay_kairos_is_warned(game):
    table = incursion(game, "Kairos Fateweaver")
    table.use("Command Re-roll", "Termagants", options=["Hit"], side=1)
    (warning,) = table.use("One Head Looks Back (Aura)", warned=True).warnings
    assert "cannot pay" in warning
