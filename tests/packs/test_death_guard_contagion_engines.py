from functools import partial

from tests.packs import death_guard
from tests.packs.covers import covers
from tests.packs.death_guard import (
    LARGEST,
    THEM,
    US,
    boltguns,
    lethal,
    mortal_roll,
    pay,
)
from tests.table import unit

meet = partial(death_guard.meet, detachment="Contagion Engines")
HAULER = "Myphitic Blight-haulers"


@covers("Warped and Rusted Animus")
def test_only_contagion_engines_gain_assault(game):
    table = meet(game, HAULER, "Chaos Rhino")
    assert "Assault" in table.weapon(HAULER, "multi-melta").abilities
    assert "Assault" not in table.weapon("Rhino", "combi-bolter").abilities


@covers("Bloodrust Deluge")
def test_bloodrust_afflicts_until_the_engine_has_shot(game):
    table = meet(game, HAULER, at=(1, US, "shooting"))
    pay(table, 1, "Bloodrust Deluge", HAULER, enemies=["Hive Guard"])
    assert table.stat("Hive Guard", "T") == 6
    table.kill("Hive Guard", 1, by=HAULER)
    assert table.stat("Hive Guard", "T") == 7


@covers("Fresh Vectors")
def test_fresh_vectors_reroll_wounds_of_one(game):
    table = meet(game, HAULER, at=(1, US, "shooting"))
    pay(table, 1, "Fresh Vectors", HAULER)
    # Three shots, BS 3+, S5 against T7, Sv 3+.
    assert table.mean(HAULER, "Hive Guard", "bile") == lethal(3, 2 / 3, 1 / 3 * 7 / 6, 1 / 3)


@covers("Soulrot Flux")
def test_a_unit_that_falls_back_from_an_engine_takes_up_to_three_wounds(game):
    table = meet(game, HAULER, at=(1, THEM, "movement"))
    table.mark(HAULER, "engaged")
    assert mortal_roll(table, "Soulrot Flux", HAULER, enemy="Termagants") == [3]
    pay(table, 1, "Soulrot Flux", HAULER, enemies=["Termagants"], answers=[2])
    assert table.models("Termagants") == 8


@covers("Lancet of the Worldsore (Upgrade)")
def test_the_lancet_makes_a_blight_hauler_mobile(game):
    table = meet(game, unit(HAULER, enhancement="Lancet of the Worldsore (Upgrade)"))
    assert table.has(HAULER, "MOBILE")


@covers("Parasitic Woe-reaper (Upgrade)")
def test_the_woe_reaper_heals_after_fighting(game):
    reaper = "Parasitic Woe-reaper (Upgrade)"
    table = meet(game, unit(HAULER, enhancement=reaper), at=(1, US, "fight"))
    table.wound(HAULER, 5)
    table.use(reaper, answers=[2])
    assert table.wounds(HAULER) == 7


@covers("Soulrot Flux")
def test_the_flux_catches_a_second_unit_that_falls_back_and_the_first_only_once(game):
    table = meet(game, HAULER, at=(1, THEM, "movement"))
    table.mark(HAULER, "engaged")
    pay(table, 1, "Soulrot Flux", HAULER, enemies=["Termagants"], answers=[2])
    table.mark("Termagants", "fell back")
    assert "Soulrot Flux" not in table.offered()
    table.mark("Hive Guard", "fell back")
    pay(table, 0, "Soulrot Flux", answers=[3])
    assert table.wounds("Hive Guard") == 9


@covers("Bloodrust Deluge")
def test_bloodrust_holds_for_all_the_engines_guns_and_for_no_other_units(game):
    horde = (unit("Termagants", LARGEST),)
    table = meet(game, HAULER, "Plague Marines", against=horde, at=(1, US, "shooting"))
    table.use("Bloodrust Deluge", HAULER, enemies=["Termagants"])
    for _ in ("before the first casualties", "after them"):
        # S4 wounds T3 on 3+, and would wound T2 on 2+.
        assert boltguns(table, "Termagants") == lethal(10, 2 / 3, 2 / 3, 2 / 3)
        # The bile is S5, which wounds T2 on 2+.
        assert table.mean(HAULER, "Termagants", "bile") == lethal(3, 2 / 3, 5 / 6, 2 / 3)
        table.kill("Termagants", 1, by=HAULER, attack="ranged")
