import pytest
from msgspec.structs import replace

from engine.army.limits import army_warnings
from models.battle import actions as do
from tests.packs.covers import covers
from tests.packs.world_eaters import (
    THEM,
    US,
    battle,
    bless,
    led_by,
    pay,
)
from tests.table import unit


def meet(game, *units, **more):
    return battle(game, *units, detachment="Khorne Daemonkin", cp=5, **more)


TITHE, POINTS, ROLL = "Blood Tithe", "Blood Tithe points", "Blood Tithe roll"


def daemon(name, **more):
    return unit(name, faction="Chaos Daemons", **more)


def host(game, *gifts, leader=None, **more):
    """Berzerkers and Bloodletters, with one gift bought in each Command phase so far."""
    t = meet(game, leader or "Khorne Berzerkers", daemon("Bloodletters"), **more)
    t.do(do.SetCounter(US, POINTS, 10))
    for gift in gifts:
        t.use(TITHE, options=[gift])
    return t


@covers(TITHE)
def test_a_kill_by_mortals_or_daemons_earns_a_roll_for_the_tithe(game):
    t = meet(game, "Jakhals", daemon("Flesh Hounds"), foes=("Hive Guard", "Termagants"))
    assert TITHE not in t.offered()
    t.kill("Hive Guard", by="Flesh Hounds", attack="melee")
    t.kill("Termagants", by="Jakhals", attack="ranged")
    assert (t.offered().count(ROLL), t.counter(POINTS)) == (2, 0)
    t.use(ROLL)
    t.use(ROLL)
    t.go(1, THEM, "command")
    assert (t.counter(POINTS), TITHE in t.offered()) == (2, True)


@covers(TITHE)
def test_each_gift_has_its_price_and_is_bought_once(game):
    prices = {"Enraged Abjuration": 2, "Daemonic Rage": 3, "Boon of Blood": 4, "Might of Khorne": 5}
    for gift, price in prices.items():
        t = host(game, gift)
        assert (t.counter(POINTS), TITHE in t.offered()) == (10 - price, False)
        t.go(1, THEM, "command")
        assert t.use(TITHE, options=[gift], warned=True).warnings == (f"{gift} is not open now",)


@covers(TITHE)
def test_enraged_abjuration_wards_off_psychic_attacks_alone(game):
    t = meet(
        game,
        "Chaos Land Raider",
        "Khorne Berzerkers",
        daemon("Skarbrand"),
        foes=("Zoanthropes", "Termagants"),
    )
    t.kill("Zoanthropes", 2)
    targets = ("Land Raider", "Skarbrand")
    before = [t.mean("Zoanthropes", target, "focused") for target in targets]
    t.do(do.SetCounter(US, POINTS, 2))
    t.use(TITHE, options=["Enraged Abjuration"])
    after = [t.mean("Zoanthropes", target, "focused") for target in targets]
    assert after == pytest.approx([mean * 2 / 3 for mean in before])
    # Ten shots on 4+, S5 against T5, saved on 3+.
    assert t.mean("Termagants", "Berzerkers", "fleshborer") == pytest.approx(10 / 2 / 2 / 3)


@covers(TITHE)
def test_rage_and_boon_are_for_the_daemons_alone_and_last(game):
    t = host(game, "Daemonic Rage")
    t.go(1, THEM, "command")
    t.use(TITHE, options=["Boon of Blood"])
    t.go(3, US, "command")
    assert t.weapon("Bloodletters", "hellblade").abilities == ("Lance",)
    assert not t.weapon("Berzerkers", "chainblade").abilities
    assert (t.stat("Bloodletters", "InSv"), t.stat("Berzerkers", "InSv")) == (4, None)


@covers(TITHE)
def test_daemons_share_the_blessings_only_with_might_of_khorne(game):
    t = host(game)
    bless(t, "Warp Blades", "Unbridled Bloodlust")
    assert (t.weapon("Bloodletters", "hellblade").abilities, t.charge("Bloodletters")[0]) == ((), 0)
    t.use(TITHE, options=["Might of Khorne"])
    assert t.weapon("Bloodletters", "hellblade").abilities == ("Lethal Hits",)
    assert t.charge("Bloodletters")[0] == 1


@covers(TITHE)
def test_the_blood_legions_bloodletters_have_oc_one(game):
    t = meet(game, daemon("Bloodletters"), daemon("Bloodcrushers"))
    assert (t.stat("Bloodletters", "OC"), t.stat("Bloodcrushers", "OC")) == (1, 2)


def test_skarbrands_rage_reaches_the_blood_legions(game):
    t = meet(game, daemon("Bloodletters"), daemon("Skarbrand"))
    t.mark("Bloodletters", "near Skarbrand")
    assert t.weapon("Bloodletters", "hellblade").A == "3"


@covers("Blade of Endless Bloodshed")
def test_the_blade_earns_its_tithe_without_a_roll_in_melee_alone(game):
    foes = ("Hive Guard", "Termagants")
    t = meet(game, led_by("Blade of Endless Bloodshed"), foes=foes, at=(1, US, "shooting"))
    axe = t.weapon("Berzerkers", "axe")
    assert (axe.A, axe.S, axe.D, t.weapon("Berzerkers", "chainblade").A) == ("6", 8, "3", "4")
    t.kill("Termagants", by="Berzerkers", attack="ranged")
    assert (t.counter(POINTS), t.offered().count(ROLL)) == (0, 1)
    t.go(1, US, "fight")
    t.kill("Hive Guard", by="Berzerkers", attack="melee")
    assert (t.counter(POINTS), t.offered().count(ROLL)) == (1, 1)


@covers("Blood-forged Armour")
def test_blood_forged_armour_guards_its_bearer_and_pays_for_his_death(game):
    t = meet(game, led_by("Blood-forged Armour"))
    assert (t.stat("Berzerkers", "Sv"), t.stat("Berzerkers", "Sv", model=-1)) == (3, 2)
    t.kill("Berzerkers", 10)
    assert t.counter(POINTS) == 0
    t.kill("Berzerkers")
    assert t.counter(POINTS) == 1


@covers("Disciple of Khorne")
def test_a_disciple_makes_his_bloodcrushers_blessed_but_not_world_eaters(game):
    t = meet(
        game, daemon("Bloodcrushers"), unit("Lord on Juggernaut", enhancement="Disciple of Khorne")
    )
    assert (t.has("Lord", "BLOOD LEGIONS"), t.has("Lord", "WORLD EATERS")) == (True, False)
    t.do(do.Attach(t.id("Lord"), t.id("Bloodcrushers")))
    bless(t, "Warp Blades")
    assert t.weapon("Bloodcrushers", "hellblade").abilities == ("Lethal Hits",)
    assert not t.has("Bloodcrushers", "WORLD EATERS")


@covers("Icon of War")
def test_the_icon_of_war_blesses_daemons_nearby_and_steadies_them_with_might(game):
    t = host(game, leader=led_by("Icon of War"))
    bless(t, "Warp Blades")
    assert not t.weapon("Bloodletters", "hellblade").abilities
    t.mark("Bloodletters", "near the icon of war")
    assert t.weapon("Bloodletters", "hellblade").abilities == ("Lethal Hits",)
    assert t.test_odds("Bloodletters").chance == pytest.approx(21 / 36)
    t.use(TITHE, options=["Might of Khorne"])
    assert t.test_odds("Bloodletters").chance == pytest.approx(1 - (15 / 36) ** 2)


@covers("A Worthy Skull")
def test_a_monsters_skull_pays_d3_points_that_may_be_spent_at_once(game):
    for roll, points in (("1 point", 1), ("2 points", 2), ("3 points", 3)):
        t = meet(game, daemon("Bloodletters"), foes=("Carnifexes",), at=(1, THEM, "fight"))
        t.kill("Carnifexes", by="Bloodletters", attack="melee")
        pay(t, 1, "A Worthy Skull", options=[roll])
        assert t.counter(POINTS) == points
    t.use("Blood Tithe for the skull", options=["Daemonic Rage"])
    t.go(2, US, "fight")
    assert (t.counter(POINTS), t.weapon("Bloodletters", "hellblade").abilities) == (0, ("Lance",))


@covers("Blessing of Burning Blood")
def test_burning_blood_shields_the_mortals_and_better_with_the_boon(game):
    for gifts, save in (((), 5), (("Boon of Blood",), 4)):
        t = host(game, *gifts)
        t.go(1, THEM, "shooting")
        pay(t, 1, "Blessing of Burning Blood", "Bloodletters", "Berzerkers")
        assert t.stat("Berzerkers", "InSv") == save


@covers("Daemonic Fury")
def test_daemonic_fury_lends_the_mortals_lance_and_more_with_rage(game):
    for gifts, abilities in (((), ("Lance",)), (("Daemonic Rage",), ("Lance", "Twin-linked"))):
        t = host(game, *gifts)
        t.go(1, US, "fight")
        pay(t, 1, "Daemonic Fury", "Bloodletters", "Berzerkers")
        assert t.weapon("Berzerkers", "chainblade").abilities == abilities
    t.go(1, THEM, "fight")
    assert "Daemonic Fury" not in t.offered()


@covers("Daemontide")
def test_a_daemontide_returns_more_of_the_lesser_daemons(game):
    for name, dead, roll in (
        ("Bloodcrushers", 2, []),
        ("Flesh Hounds", 4, [3]),
        ("Bloodletters", 7, [6]),
    ):
        t = meet(game, "Jakhals", daemon(name))
        full = t.models(name)
        t.kill(name, dead)
        # They are only selected, so battle-shock does not bar them.
        t.mark(name, "battle-shocked")
        pay(t, 1, "Daemontide", "Jakhals", name, answers=roll)
        assert t.models(name) == full - 1


@covers("Murder-call", "Summoned by Slaughter")
def test_bloodletters_are_called_away_and_summoned_back_once_a_round(game):
    t = host(game, foes=("Hive Guard", "Termagants"), at=(1, THEM, "fight"))
    assert "Summoned by Slaughter" not in t.offered()
    pay(t, 1, "Murder-call", "Bloodletters")
    assert t.has("Bloodletters", "in reserves")
    t.go(2, US, "shooting")
    assert "Summoned by Slaughter" not in t.offered()
    t.kill("Termagants")
    pay(t, 1, "Summoned by Slaughter", "Bloodletters")
    assert t.has("Bloodletters", "on the battlefield")
    t.go(2, THEM, "shooting")
    t.move("Bloodletters", "reserves")
    t.kill("Hive Guard")
    assert "Summoned by Slaughter" not in t.offered()


@covers("Blood Tithe")
def test_the_blood_legions_bloodthirster_lashes_nine_times(game):
    t = meet(game, daemon("Bloodthirster", carrying=["Lash of Khorne"]))
    assert t.weapon("Bloodthirster", "lash").A == "9"


def test_only_bloodletters_that_began_on_the_table_are_summoned_in_round_one(game):
    for phase, began_in_reserves in (("command", True), ("movement", False)):
        t = host(game, at=(1, US, phase))
        t.move("Bloodletters", "reserves")
        t.go(1, THEM, "fight")
        t.kill("Berzerkers")
        t.use("Summoned by Slaughter", "Bloodletters", warned=began_in_reserves)


def test_only_the_daemonkin_may_field_the_blood_legions(game):
    for detachment, barred in (("Khorne Daemonkin", False), ("Berzerker Warband", True)):
        lord = unit("Slaughterbound", warlord=True)
        army = game.army("World Eaters", lord, daemon("Bloodletters"), detachment=detachment)
        library = game.library
        said = army_warnings(library.muster(army), library.detachments_of(army), "Strike Force")
        assert said == ("Bloodletters cannot be in this army (Pact of Blood).",) * barred


def test_a_daemontide_returns_a_disciples_berzerkers_by_the_die_alone(game):
    t = meet(game, "Jakhals", led_by("Disciple of Khorne", "Lord on Juggernaut"))
    t.kill("Berzerkers", 5)
    t.use("Daemontide", "Jakhals", "Berzerkers", answers=[2])
    assert t.models("Berzerkers") == 11 - 5 + 2


def test_a_disciples_points_count_among_the_blood_legions(game):
    for enhancement, too_dear in (("Disciple of Khorne", True), ("Icon of War", False)):
        lord = unit("Lord on Juggernaut", enhancement=enhancement)
        army = game.army("World Eaters", lord, daemon("Skarbrand"), detachment="Khorne Daemonkin")
        army = replace(army, units=tuple(replace(each, points=300) for each in army.units))
        library = game.library
        said = army_warnings(library.muster(army), library.detachments_of(army), "Incursion")
        assert any("The allies cost 600 points" in line for line in said) == too_dear


def test_skarbrands_rage_reaches_a_disciple(game):
    t = meet(
        game, unit("Lord on Juggernaut", enhancement="Disciple of Khorne"), daemon("Skarbrand")
    )
    t.mark("Lord", "near Skarbrand")
    assert t.weapon("Lord", "exalted").A == "8"


def test_berzerkers_led_by_a_disciple_are_their_own_daemons(game):
    t = meet(game, led_by("Disciple of Khorne", "Lord on Juggernaut"))
    t.kill("Berzerkers", 2)
    t.use("Daemontide", "Berzerkers", "Berzerkers", answers=[2])
    t.go(1, US, "fight")
    t.use("Daemonic Fury", "Berzerkers", "Berzerkers")
    assert t.weapon("Berzerkers", "chainblade").abilities == ("Lance",)
    t.go(1, THEM, "shooting")
    t.use("Blessing of Burning Blood", "Berzerkers", "Berzerkers")
    assert (t.models("Berzerkers"), t.stat("Berzerkers", "InSv")) == (11, 5)


def test_a_change_of_mind_about_one_gift_keeps_those_of_earlier_turns(game):
    t = host(game, "Boon of Blood")
    t.go(2, US, "command")
    t.use(TITHE, options=["Enraged Abjuration"])
    t.use(TITHE, options=["Daemonic Rage"], warned=True)
    assert t.stat("Bloodletters", "InSv") == 4
