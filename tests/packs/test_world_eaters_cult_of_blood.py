import pytest

from engine.army.limits import may_join
from tests.packs.covers import covers
from tests.packs.world_eaters import (
    THEM,
    US,
    advance,
    battle,
    pay,
)
from tests.table import unit


def meet(game, *units, **more):
    return battle(game, *units, detachment="Cult of Blood", cp=5, **more)


IDOLS = "Idols of Khorne"
PRINCE = "Daemon Prince of Khorne"
RAGE, WRATH, BLOOD = "Idol of Infinite Rage", "Idol of Burning Wrath", "Idol of Blessed Blood"


def cult(game, **more):
    """One Goremonger is left, so that nothing is lost to overkill."""
    t = meet(game, "Goremongers", PRINCE, **more)
    t.kill("Goremongers", 7)
    return t


def chainblade(t, target="Hive Guard"):
    return t.mean("Goremongers", target, "chainblade")


def blows(hit, wound=1 / 6):
    """Three attacks at WS 4+, S3 against T7, saved on 3+."""
    return pytest.approx(3 * hit * wound / 3)


def pace(t):
    return t.stat("Goremongers", "M"), advance(t, "Goremongers")[0], t.charge("Goremongers")[0]


@covers(IDOLS)
def test_infinite_rage_lasts_a_round_for_those_near_a_living_idol(game):
    t = cult(game)
    t.use(IDOLS, options=[RAGE])
    assert chainblade(t) == blows(1 / 2)
    t.mark("Goremongers", "near an idol")
    t.go(1, THEM, "fight")
    assert chainblade(t) == blows(2 / 3, 1 / 3)
    t.next()
    assert chainblade(t) == blows(1 / 2)
    t.use(IDOLS, options=[RAGE], warned=True)
    t.kill("Prince")
    assert chainblade(t) == blows(1 / 2)


@covers(IDOLS)
def test_burning_wrath_hurries_and_blessed_blood_shields(game):
    t = cult(game)
    t.mark("Goremongers", "near an idol")
    t.use(IDOLS, options=[WRATH])
    assert (pace(t), t.stat("Goremongers", "InSv")) == ((10, 1, 1), None)
    t.go(2, US, "command")
    t.use(IDOLS, options=[BLOOD])
    assert (pace(t), t.stat("Goremongers", "InSv")) == ((9, 0, 0), 4)


@covers("Brazen Idol")
def test_the_brazen_idol_has_an_aura_of_its_own_once_a_battle(game):
    def near_brazen(idol):
        t = meet(game, "Goremongers", PRINCE, "Angron")
        t.kill("Goremongers", 7)
        t.use(IDOLS, options=[WRATH])
        pay(t, 2, "Brazen Idol", "Prince", options=[idol])
        t.mark("Goremongers", "near the brazen idol")
        return t

    assert near_brazen(BLOOD).stat("Goremongers", "InSv") == 4
    t = near_brazen(RAGE)
    assert (chainblade(t), pace(t)) == (blows(2 / 3, 1 / 3), (9, 0, 0))
    t = near_brazen(WRATH)
    assert pace(t) == (10, 1, 1)
    t.mark("Goremongers", "near an idol")
    assert pace(t) == (10, 1, 1)
    t.go(2, US, "command")
    assert (pace(t), "Brazen Idol" in t.offered()) == ((9, 0, 0), False)


@covers("Brazen Form")
def test_a_brazen_prince_is_tougher_and_feels_no_pain(game):
    t = meet(game, unit(PRINCE, enhancement="Brazen Form"))
    assert (t.stat("Prince", "T"), t.stat("Prince", "FNP")) == (11, 5)


@covers("Bloody Vengeance")
def test_the_cult_avenges_its_idol_on_the_killer_alone(game):
    t = cult(game, foes=("Hive Guard", "Tyrant Guard"))
    assert "Bloody Vengeance" not in t.offered()
    others = chainblade(t, "Tyrant Guard")
    t.kill("Prince", by="Hive Guard", attack="ranged")
    pay(t, 1, "Bloody Vengeance", enemies=["Hive Guard"])
    t.go(2, US, "fight")
    assert (chainblade(t), chainblade(t, "Tyrant Guard")) == (blows(3 / 4), others)


@covers("Drawn to the Slaughter")
def test_twenty_slain_jakhals_are_replaced_from_reserves(game):
    t = meet(game, unit("Jakhals", size=1), "Goremongers")
    t.kill("Goremongers")
    assert "Drawn to the Slaughter" not in t.offered()
    t.kill("Jakhals")
    pay(t, 2, "Drawn to the Slaughter")
    left = [each for each in t.battle.army(US) if not each.destroyed]
    assert [(len(each.living), each.location) for each in left] == [(20, "reserves")]


@covers("Fail Not the Blood God")
def test_cultists_reroll_ones_or_all_hits_under_an_idols_gaze(game):
    t = cult(game, at=(1, THEM, "fight"))
    pay(t, 1, "Fail Not the Blood God", "Goremongers")
    assert chainblade(t) == blows(1 / 2 * 7 / 6)
    t.mark("Goremongers", "near an idol")
    assert chainblade(t) == blows(3 / 4)


@covers("In the Shadow of Brass Idols")
def test_cultists_feel_less_pain_in_an_idols_shadow(game):
    t = cult(game, at=(1, THEM, "shooting"))
    pay(t, 1, "In the Shadow of Brass Idols", "Goremongers")
    assert t.stat("Goremongers", "FNP") == 6
    t.mark("Goremongers", "near an idol")
    assert t.stat("Goremongers", "FNP") == 5
    t.next()
    assert t.stat("Goremongers", "FNP") is None


def test_only_a_butcher_lord_may_lead_jakhals(game):
    for enhancement, allowed in (("Butcher Lord", True), (None, False)):
        led = unit("Jakhals", leader="Master of Executions", enhancement=enhancement)
        army = game.army("World Eaters", led, detachment="Cult of Blood")
        jakhals, master = army.units
        assert may_join(game.library.muster(army), master, jakhals) == allowed


def test_angron_can_be_made_the_brazen_idol_before_he_arrives(game):
    t = battle(game, "Angron", "Jakhals", detachment="Cult of Blood", cp=2)
    t.move("Angron", "reserves")
    t.use("Brazen Idol", "Angron", options=["Idol of Blessed Blood"])
    t.move("Angron", "battlefield")
    t.mark("Jakhals", "near the brazen idol")
    assert t.stat("Jakhals", "InSv") == 4


def test_cultists_are_battleline_in_their_own_detachment_alone(game):
    for name in ("Jakhals", "Goremongers"):
        assert meet(game, name).has(name, "BATTLELINE")
        assert not battle(game, name, detachment="Berzerker Warband").has(name, "BATTLELINE")


def test_vengeance_is_sworn_on_the_credited_killer(game):
    t = cult(game, foes=("Hive Guard", "Tyrant Guard"))
    t.kill("Prince", by="Tyrant Guard", attack="melee")
    t.use("Bloody Vengeance")
    assert [t.has(name, "owed vengeance") for name in ("Tyrant", "Hive")] == [True, False]


def test_vengeance_on_a_bystander_gets_a_warning(game):
    t = cult(game, foes=("Hive Guard", "Tyrant Guard"))
    t.kill("Prince", by="Tyrant Guard", attack="melee")
    (warning,) = t.use("Bloody Vengeance", enemies=["Hive Guard"], warned=True).warnings
    assert "Hive Guard" in warning


@covers("Fail Not the Blood God", "In the Shadow of Brass Idols")
def test_a_dead_idol_neither_watches_nor_shelters_the_cult(game):
    t = cult(game, at=(1, US, "fight"))
    t.mark("Goremongers", "near an idol")
    t.kill("Prince")
    t.use("Fail Not the Blood God", "Goremongers")
    assert chainblade(t) == blows(1 / 2 * 7 / 6)
    t.go(1, THEM, "shooting")
    t.use("In the Shadow of Brass Idols", "Goremongers")
    assert t.stat("Goremongers", "FNP") == 6


def test_nobody_is_near_the_brazen_idol_once_it_has_ended(game):
    t = cult(game)
    t.use("Brazen Idol", "Prince", options=[RAGE])
    t.mark("Goremongers", "near the brazen idol")
    t.go(1, THEM, "fight")
    assert t.has("Goremongers", "near the brazen idol")
    t.next()
    assert not t.has("Goremongers", "near the brazen idol")


def test_the_chance_to_answer_a_death_ends_with_its_phase(game):
    for detachment, answers in (
        ("Cult of Blood", {"Bloody Vengeance", "Drawn to the Slaughter"}),
        ("Berzerker Warband", {"Blood Offering"}),
        ("Khorne Daemonkin", {"Summoned by Slaughter"}),
    ):
        army = "Jakhals", PRINCE, unit("Bloodletters", faction="Chaos Daemons")
        t = battle(game, *army, detachment=detachment, at=(2, THEM, "shooting"))
        t.move("Bloodletters", "reserves")
        t.kill("Jakhals")
        t.kill("Prince")
        assert answers <= set(t.offered())
        t.next()
        assert answers.isdisjoint(t.offered())


@covers("Brazen Idol")
def test_the_armys_idol_needs_a_monster_other_than_the_brazen_one(game):
    def gifts(t):
        return chainblade(t), pace(t), t.stat("Goremongers", "InSv")

    unblessed = blows(1 / 2), (9, 0, 0), None
    for idol, next_idol in ((RAGE, WRATH), (WRATH, BLOOD), (BLOOD, RAGE)):
        t = meet(game, "Goremongers", PRINCE, "Angron")
        t.kill("Goremongers", 7)
        t.mark("Goremongers", "near an idol")
        t.use(IDOLS, options=[idol])
        t.use("Brazen Idol", "Prince", options=[RAGE])
        t.go(1, THEM, "fight")
        assert gifts(t) != unblessed
        t.kill("Angron")
        assert gifts(t) == unblessed
        t.next()
        t.use(IDOLS, options=[next_idol])
        assert gifts(t) != unblessed
