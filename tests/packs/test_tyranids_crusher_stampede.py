"""Crusher Stampede."""

from msgspec.structs import replace

from engine.battle.now.suggestions import mortal_odds
from tests.packs.covers import covers
from tests.packs.hive import about, forced_tests, swarm
from tests.table import unit

# Four S8 attacks at WS 3+, AP 0, which wound Termagants on 2+ and are saved on 5+.
LIMBS = "Tyrannofex", "Termagants", "limbs"


def stampede(game, enhancement=None, monster="Tyrannofex", **more):
    beast = unit(monster, enhancement=enhancement)
    return swarm(game, beast, "Hive Guard", detachment="Crusher Stampede", **more)


@covers("Enraged Behemoths")
def test_a_monster_holds_ground_when_whole_and_rages_when_hurt(game):
    t = stampede(game)
    assert (t.stat("Tyrannofex", "OC"), t.stat("Hive Guard", "OC")) == (5 + 2, 1)
    # Eight S5 stingers: BS 3+, wound on 3+, saved on 5+.
    for lost, hit, wound in ((0, 4, 4), (8, 5, 4), (1, 5, 5)):
        t.wound("Tyrannofex", lost)
        assert t.mean("Tyrannofex", "Termagants", "stinger") == about(
            8 * hit / 6 * wound / 6 * 2 / 3
        )
    assert t.stat("Tyrannofex", "OC") == 5


@covers("Monstrous Nemesis")
def test_a_nemesis_wounds_monsters_more_easily_in_melee(game):
    t = stampede(game, "Monstrous Nemesis", "Old One Eye", foes=["Tyrannofex", "Termagants"])
    # Twelve S6 sweeps at AP-1 and WS 3+.
    assert t.mean("Old One Eye", "Tyrannofex", "sweep") == about(12 * 2 / 3 * 2 / 6 * 1 / 3)
    assert not t.scenario("Old One Eye", "Termagants", "sweep").weapons[0].modifiers


@covers("Null Nodules")
def test_null_nodules_blunt_psychic_attacks_for_one_phase(game):
    t = stampede(game, "Null Nodules", "Tervigon", foes=["Neurotyrant"])
    t.go(1, 1, "shooting")
    t.use("Null Nodules")
    # Seven automatic hits on average wound T11 on 6s, are saved on 3+ and do 2 damage.
    assert t.mean("Neurotyrant", "Tervigon", "scream") == about(7 * 1 / 6 * 1 / 3 * 2 * 2 / 3)
    assert t.stat("Tervigon", "FNP") is None
    t.go(2, 1, "shooting")
    assert "Null Nodules" not in t.offered()


@covers("Ominous Presence")
def test_an_ominous_tervigon_controls_three_more(game):
    assert stampede(game, "Ominous Presence", "Tervigon").stat("Tervigon", "OC") == 5 + 2 + 3


def test_corrosive_viscera_needs_a_monster_that_can_explode(game):
    for monster, offered in (("Tyrannofex", True), ("Trygon", False), ("Harpy", False)):
        t = stampede(game, monster=monster)
        t.go(1, 1, "shooting")
        t.kill(monster)
        assert ("Corrosive Viscera" in t.offered()) == offered


@covers("Corrosive Viscera", "Deadly Demise")
def test_a_monster_with_corrosive_viscera_bursts_over_friend_and_foe_with_no_roll(game):
    t = stampede(game, cp=1)
    t.go(1, 1, "shooting")
    t.kill("Tyrannofex")
    demise = next(w for w in t.battle.waiting if t.rules.title(w.ref) == "Deadly Demise D6")
    blast = replace(demise, targets=(t.id("Hive Guard"),), enemies=(t.id("Termagants"),))

    def wounds():
        return [odds.mean_damage for _, odds in mortal_odds(t.rules, blast)]

    assert wounds() == about([3.5 / 6] * 2)
    t.use("Corrosive Viscera")
    assert wounds() == about([3.5] * 2)


@covers("Massive Impact")
def test_a_charging_monster_tramples(game):
    t = stampede(game)
    t.go(1, 0, "charge")
    assert "Massive Impact" not in t.offered()
    t.mark("Tyrannofex", "charged")
    t.use("Massive Impact", "Tyrannofex", enemies=["Termagants"], answers=[3])
    assert t.models("Termagants") == 7


@covers("Rampaging Monstrosities")
def test_a_rampaging_monster_rerolls_hits(game):
    t = stampede(game)
    t.go(1, 0, "fight")
    t.use("Rampaging Monstrosities", "Tyrannofex")
    assert t.mean(*LIMBS) == about(4 * 8 / 9 * 5 / 6 * 2 / 3)


@covers("Savage Roar")
def test_a_roar_spoils_attacks_on_the_monster_alone(game):
    t = stampede(game, monster="Carnifexes", foes=["Tyranid Prime with Lash Whip"])
    t.go(1, 1, "fight")
    t.use("Savage Roar", "Carnifexes", enemies=["Prime"])
    assert forced_tests(t) == [("Tyranid Prime with Lash Whip", 0)]
    # Eight S5 lashes at WS 2+ with Sustained Hits 1 wound T9 on 5+, and are saved on 4+.
    assert t.mean("Prime", "Carnifexes", "lash") == about(8 * 5 / 6 * 2 / 6 * 1 / 2)
    t.test("Prime", passed=False)
    assert t.mean("Prime", "Carnifexes", "lash") == about(8 * 5 / 6 * 1 / 6 * 1 / 2)
    assert t.mean("Prime", "Hive Guard", "lash") == about(8 * 6 / 6 * 2 / 6 * 2 / 3)


@covers("Swarm-guided Salvoes")
def test_guided_salvoes_ignore_cover_and_the_penalty_for_being_engaged(game):
    t = stampede(game)
    t.go(1, 0, "shooting")
    t.use("Swarm-guided Salvoes", "Tyrannofex")
    shots = t.mean("Tyrannofex", "Termagants", "stinger", cover=True, engaged_elsewhere=True)
    assert shots == about(8 * 2 / 3 * 2 / 3 * 2 / 3)


def test_corrosive_viscera_is_not_for_your_own_shooting_phase(game):
    for phase, offered in (("shooting", False), ("fight", True)):
        t = stampede(game, monster="Tyrannofex")
        t.go(1, 0, phase)
        assert "Corrosive Viscera" not in t.offered()
        t.kill("Tyrannofex")
        assert ("Corrosive Viscera" in t.offered()) == offered
