import pytest

from models.battle import actions as do
from tests.packs.covers import covers
from tests.packs.death_guard import LARGEST, THEM, US, claws, lethal, meet, mortal_roll
from tests.table import unit

CURSE = "Curse of the Walking Pox"
# The place of that size on their datasheet.
FIVE_BLIGHTLORDS = 1


@covers("The Destroyer Hive")
def test_the_destroyer_hive_guards_the_unit_that_typhus_leads_in_melee(game):
    table = meet(game, unit("Deathshroud Terminators", leader="Typhus"))
    # S5 against T7 and Sv 2+. The claws hit on 5+, the fleshborers still on 4+.
    assert claws(table, "Typhus") == pytest.approx(9 * 1 / 3 * 1 / 3 * 1 / 6)
    assert table.mean("Termagants", "Typhus", "fleshborer") == pytest.approx(
        10 * 1 / 2 * 1 / 3 * 1 / 6
    )


def test_typhus_alone_has_no_destroyer_hive(game):
    # Overkill needs 7 of the 9 attacks to get through, which the tolerance absorbs.
    assert claws(meet(game, "Typhus"), "Typhus") == pytest.approx(9 * 1 / 2 * 1 / 3 * 1 / 6)


@covers("Eater Plague")
def test_eater_plague_wounds_the_enemy_or_typhuss_own_unit(game):
    table = meet(game, unit("Deathshroud Terminators", leader="Typhus"), at=(1, US, "shooting"))
    # At most 6 from D6 or D3+3, and 3 from the D3 that backfires.
    assert mortal_roll(table, "Eater Plague", enemy="Hive Guard") == [6, 3]
    table.use("Eater Plague", enemies=["Hive Guard"], answers=[5, 0])
    assert (table.models("Hive Guard"), table.wounds("Hive Guard")) == (2, 7)
    assert "Eater Plague" not in table.offered()
    table.go(2, US, "shooting")
    table.use("Eater Plague", enemies=["Hive Guard"], answers=[0, 2])
    assert [model.wounds for model in table.unit("Typhus").models] == [4, 4, 2, 6]


def test_eater_plague_needs_typhus_on_the_table_in_his_own_turn(game):
    table = meet(game, "Typhus", at=(1, THEM, "shooting"))
    assert "Eater Plague" not in table.offered()
    table.go(2, US, "shooting")
    assert "Eater Plague" in table.offered()
    table.move("Typhus", "reserves")
    assert "Eater Plague" not in table.offered()


@covers("Blistering Fusillade")
def test_blightlords_shoot_the_afflicted_harder_when_led_or_five_strong(game):
    # Combi-bolters, BS 3+, at Hive Guard: S4 or S5 wounds T7 or T6 on 5+; AP-1 makes the save 4+.
    for size, leader, shots, unsaved in (
        (0, None, 6, 1 / 3),
        (0, "Typhus", 6, 1 / 2),
        (FIVE_BLIGHTLORDS, None, 10, 1 / 2),
        (FIVE_BLIGHTLORDS, "Typhus", 10, 1 / 2),
    ):
        table = meet(game, unit("Blightlord Terminators", size, leader=leader))
        shoot = ("Blightlord", "Hive Guard", "combi-bolter")
        assert table.mean(*shoot) == lethal(shots, 2 / 3, 1 / 3, 1 / 3)
        table.mark("Hive Guard", "afflicted")
        assert table.mean(*shoot) == lethal(shots, 2 / 3, 1 / 3, unsaved)


def test_blistering_fusillade_adds_strength_and_outlasts_casualties(game):
    table = meet(game, unit("Blightlord Terminators", FIVE_BLIGHTLORDS), against=("Lictor",))
    table.kill("Blightlord", 2)
    table.mark("Lictor", "afflicted")
    # Stealth makes BS 4+. S5 against T5; Sv 4+ at AP-1.
    assert table.mean("Blightlord", "Lictor", "combi-bolter") == lethal(6, 1 / 2, 1 / 2, 2 / 3)


@covers("Silent Bodyguard")
def test_deathshroud_give_their_leader_feel_no_pain_while_they_live(game):
    table = meet(game, unit("Deathshroud Terminators", leader="Typhus"))
    assert [table.stat("Typhus", "FNP", model) for model in (0, 3)] == [None, 4]
    table.kill("Typhus", 3)
    assert table.stat("Typhus", "FNP", 3) is None


@covers("Icon of Despair")
def test_an_icon_of_despair_worsens_leadership_until_its_bearer_dies(game):
    for name in ("Plague Marines", "Deathshroud Terminators"):
        table = meet(game, unit(name, carrying=["Icon of Despair"]), against=("Lictor",))
        assert table.stat("Lictor", "Ld") == 7
        table.mark("Lictor", "near an icon of despair")
        assert table.stat("Lictor", "Ld") == 8
        table.do(do.SetWounds(table.id(name), 0, 0))
        assert table.stat("Lictor", "Ld") == 7


@covers(CURSE)
def test_poxwalkers_rise_from_the_models_that_they_kill(game):
    table = meet(game, "Poxwalkers", "Plague Marines", at=(1, US, "fight"))
    table.kill("Poxwalkers", 5)
    table.kill("Termagants", 1, by="Plague Marines")
    assert CURSE not in table.offered()
    table.kill("Termagants", 3, by="Poxwalkers")
    table.use(CURSE, answers=[3])
    assert table.models("Poxwalkers") == 8
    assert CURSE not in table.offered()


@covers(CURSE)
def test_eater_plague_feeds_the_poxwalkers_but_monsters_do_not(game):
    table = meet(
        game,
        unit("Poxwalkers", leader="Typhus"),
        against=("Termagants", "Psychophage"),
        at=(1, US, "shooting"),
    )
    table.kill("Poxwalkers", 5)
    table.kill("Psychophage", by="Poxwalkers")
    assert CURSE not in table.offered()
    table.use("Eater Plague", enemies=["Termagants"], answers=[4, 0])
    table.use(CURSE, answers=[4])
    assert table.models("Poxwalkers") == 10


@covers("Infused with the Blessings of Nurgle")
def test_plague_marines_afflict_what_they_shoot_until_their_next_turn(game):
    table = meet(game, "Plague Marines", at=(1, US, "shooting"))
    table.use("Plague", options=["Rattlejoint Ague"])
    table.use("Infused with the Blessings of Nurgle", enemies=["Hive Guard"])
    table.go(1, THEM, "fight")
    assert (table.stat("Hive Guard", "T"), table.stat("Hive Guard", "Sv")) == (6, 4)
    table.next()
    assert (table.stat("Hive Guard", "T"), table.stat("Hive Guard", "Sv")) == (7, 3)


@covers("Tank Hunters")
def test_a_blight_hauler_hunts_monsters_in_its_own_shooting_phase(game):
    enemies = ("Hive Guard", "Tyrannofex")
    table = meet(game, "Myphitic Blight-haulers", against=enemies, at=(1, US, "shooting"))
    # Bile spurt, BS 3+ and S5: 6+ against the Tyrannofex's T12 and Sv 2+; 5+ against T7.
    assert table.mean("Blight", "Tyrannofex", "bile") == lethal(3, 5 / 6, 1 / 3, 1 / 6)
    assert table.mean("Blight", "Hive Guard", "bile") == lethal(3, 2 / 3, 1 / 3, 1 / 3)
    table.go(1, THEM, "shooting")
    assert table.mean("Blight", "Tyrannofex", "bile") == lethal(3, 2 / 3, 1 / 6, 1 / 6)


@covers("Gift of Contagion")
def test_a_plaguecasters_marines_sustain_their_hits_on_the_afflicted(game):
    table = meet(game, unit("Plague Marines", leader="Malignant Plaguecaster"))
    table.kill("Plague Marines", 1)
    shoot = ("Plague Marines", "Hive Guard", "boltgun")
    assert table.mean(*shoot) == lethal(8, 2 / 3, 1 / 3, 1 / 3)
    table.mark("Hive Guard", "afflicted")
    # Each 6 adds an ordinary hit.
    assert table.mean(*shoot) == lethal(8, 2 / 3 + 1 / 6, 1 / 3, 1 / 3)


@covers("Pestilent Fallout")
def test_enfeebled_infantry_are_slower_through_their_next_turn(game):
    table = meet(game, "Malignant Plaguecaster", at=(1, US, "shooting"))
    table.use("Pestilent Fallout", enemies=["Hive Guard"])
    table.go(1, THEM, "fight")
    assert table.stat("Hive Guard", "M") == 4
    table.next()
    assert table.stat("Hive Guard", "M") == 6


@covers("Tainted Narthecium")
def test_a_plague_surgeon_returns_one_marine(game):
    table = meet(game, unit("Plague Marines", leader="Plague Surgeon"))
    assert "Tainted Narthecium" not in table.offered()
    table.kill("Plague Marines", 2)
    table.use("Tainted Narthecium")
    assert table.models("Plague Marines") == 5


@covers("Inflamed Infections")
def test_a_plague_surgeon_finds_more_criticals_in_a_weakened_unit(game):
    table = meet(
        game, "Plague Surgeon", against=(unit("Termagants", LARGEST),), at=(1, US, "fight")
    )
    table.mark("Surgeon", "engaged")
    table.use("Inflamed Infections", enemies=["Termagants"])
    # Four attacks, WS 3+, S5 against T3, no save at AP-2; each kills one W1 model.
    assert table.mean("Surgeon", "Termagants", "balesword") == lethal(4, 2 / 3, 2 / 3, 1, 1 / 3)
    table.kill("Termagants", 11)
    assert table.mean("Surgeon", "Termagants", "balesword") == lethal(4, 2 / 3, 2 / 3, 1, 1 / 2)


def test_a_plaguecasters_shooting_raises_no_poxwalkers(game):
    table = meet(game, unit("Poxwalkers", leader="Malignant Plaguecaster"), at=(1, US, "shooting"))
    table.kill("Poxwalkers", 5)
    table.kill("Termagants", 3, by="Poxwalkers", attack="ranged")
    assert CURSE not in table.offered()


def test_eater_plague_may_pick_a_lone_operative_since_it_may_be_within_twelve_inches(game):
    table = meet(game, "Typhus", against=("Lictor",), at=(1, US, "shooting"))
    assert table.has("Lictor", "lone operative")
    before = table.wounds("Lictor")
    table.use("Eater Plague", enemies=["Lictor"], answers=[2, 0])
    assert table.wounds("Lictor") == before - 2
