import pytest
from msgspec.structs import replace

from engine.attack import resolve
from engine.battle.uses.questions import questions
from tests.packs.covers import covers
from tests.packs.world_eaters import (
    THEM,
    US,
    battle,
    bless,
    forced_tests,
    mortal_rolls,
    pay,
)
from tests.table import unit


def meet(game, *units, **more):
    return battle(game, *units, detachment="Possessed Slaughterband", cp=5, **more)


def slaughterbound(enhancement):
    return unit("Exalted Eightbound", leader="Slaughterbound", enhancement=enhancement)


@covers("Brazen Fury")
def test_each_possessed_unit_surges_once_after_losses_to_shooting(game):
    t = meet(game, "Eightbound", "Exalted Eightbound", "Jakhals", at=(1, THEM, "shooting"))
    t.kill("Jakhals", 1)
    assert "Brazen Fury" not in t.offered()
    t.kill("Eightbound", 1)
    t.use("Brazen Fury")
    t.kill("Eightbound", 1)
    assert "Brazen Fury" not in t.offered()
    t.kill("Exalted", 1)
    assert "Brazen Fury" in t.offered()


@covers("Frenzied Focus")
def test_frenzied_focus_sustains_the_whole_units_fives(game):
    t = meet(game, slaughterbound("Frenzied Focus"), foes=(unit("Hive Guard", size=1),))
    t.kill("Exalted", 2)
    bless(t, "Martial Excellence")
    # Four attacks: hit on 3+, and a 5 or 6 twice. S8 wounds on 3+, saved on a 6, D2.
    hits = 4 * (2 / 3 + 2 / 6)
    assert t.mean("Exalted", "Hive Guard", "chainblades") == pytest.approx(hits * 2 / 3 * 5 / 6 * 2)


@covers("Killing Clarity")
def test_killing_clarity_waits_for_its_roll(game):
    t = meet(game, slaughterbound("Killing Clarity"), "Jakhals", foes=("Hive Guard", "Termagants"))
    t.kill("Termagants", by="Jakhals", attack="melee")
    assert "Killing Clarity" not in t.offered()
    t.kill("Hive Guard", by="Exalted", attack="melee")
    assert t.counter("CP") == 5
    t.use("Killing Clarity")
    assert t.counter("CP") == 6


@covers("Violent Demise")
def test_a_violent_demise_takes_the_place_of_the_deadly_one(game):
    t = meet(game, unit("Slaughterbound", enhancement="Violent Demise"), "Jakhals")
    t.kill("Slaughterbound")
    assert [title for title in t.offered() if "Demise" in title] == ["Violent Demise"]
    assert (
        mortal_rolls(t, "Violent Demise", "Jakhals", enemy="Hive Guard") == [(1, {2: "D3+1"})] * 2
    )


@covers("Daemonic Resistance")
def test_daemonic_resistance_makes_the_possessed_harder_to_wound(game):
    t = meet(game, "Eightbound", foes=("Termagants",), at=(1, THEM, "shooting"))
    pay(t, 2, "Daemonic Resistance", "Eightbound")
    # Ten shots on 4+; S5 against T6 now needs a 6; saved on 3+.
    assert t.mean("Termagants", "Eightbound", "fleshborer") == pytest.approx(10 / 2 / 6 / 3)


@covers("Daemonic Strength")
def test_daemonic_strength_suits_each_kind_of_eightbound_to_its_prey(game):
    def strengthened(name):
        t = meet(game, name, foes=("Tyrannofex", "Biovores"), at=(1, US, "fight"))
        t.kill(name, 2)
        before = [t.mean(name, foe, "chainblades") for foe in ("Tyrannofex", "Biovores")]
        pay(t, 1, "Daemonic Strength", name)
        after = [t.mean(name, foe, "chainblades") for foe in ("Tyrannofex", "Biovores")]
        return [new > old for old, new in zip(before, after, strict=True)]

    assert strengthened("Eightbound") == [False, True]
    assert strengthened("Exalted Eightbound") == [True, False]


def test_daemonic_strength_adds_nothing_to_a_devastating_wound(game):
    t = meet(game, "Eightbound")
    bless(t, "Decapitating Strikes")
    t.go(1, US, "fight")
    t.use("Daemonic Strength", "Eightbound")
    scenario = t.scenario("Eightbound", "Hive Guard", "chainblades")
    one_blow = replace(scenario, weapons=(replace(scenario.weapons[0], count=1, A=1),))
    # It hits on 2+. A 6 to wound does its Damage of 2; a 3-5 does 3, past a 5+ save.
    assert resolve(one_blow).mean_damage == pytest.approx(5 / 6 * (1 / 6 * 2 + 1 / 2 * 2 / 3 * 3))


@covers("Horrifying Violence")
def test_horrifying_violence_shakes_enemies_in_their_own_command_phase(game):
    t = meet(game, "Eightbound", foes=("Hive Guard", "Termagants"))
    assert "Horrifying Violence" not in t.offered()
    t.go(1, THEM, "command")
    assert "Horrifying Violence" not in t.offered()
    t.mark("Eightbound", "engaged")
    pay(t, 1, "Horrifying Violence", "Eightbound", enemies=["Hive Guard", "Termagants"])
    assert forced_tests(t) == {"Hive Guard": -1, "Termagants": -1}


@covers("Rapid Manifestation")
def test_exalted_eightbound_that_manifest_close_by_cannot_charge(game):
    t = meet(game, "Exalted Eightbound", at=(2, US, "movement"))
    assert "Rapid Manifestation" not in t.offered()
    t.move("Exalted", "reserves")
    pay(t, 1, "Rapid Manifestation", "Exalted")
    t.go(2, US, "charge")
    assert t.has("Exalted", "on the battlefield")
    assert t.mark("Exalted", "charged").warnings


def test_nothing_manifests_in_the_first_round(game):
    t = meet(game, "Exalted Eightbound", at=(1, US, "movement"))
    t.move("Exalted", "reserves")
    assert "Rapid Manifestation" not in t.offered()


def test_warp_stalkers_must_have_yet_to_move_or_charge(game):
    t = meet(game, "Eightbound")
    for phase, state in (("movement", "stationary"), ("charge", "charged")):
        t.go(1, US, phase)
        assert "Warp Stalkers" in t.offered()
        t.mark("Eightbound", state)
        assert "Warp Stalkers" not in t.offered()


def test_daemonic_strength_goes_by_the_model_in_a_unit_that_a_monster_leads(game):
    def gains(name):
        guarded = unit("Tyrant Guard", leader="Hive Tyrant")
        t = meet(game, name, foes=(guarded,), at=(1, US, "fight"))
        t.use("Daemonic Strength", name)
        scenario = t.scenario(name, "Tyrant Guard", "chainblades")
        blow = replace(scenario, weapons=(replace(scenario.weapons[0], count=1, A=1),))
        return max(damage for damage, chance in enumerate(resolve(blow).damage) if chance)

    # The blow lands on a guard, which is no Monster. Rend and Tear goes by the unit: D2 + 1.
    assert (gains("Eightbound"), gains("Exalted Eightbound")) == (2 + 1, 2 + 1)


def test_a_juggernaut_keeps_exalted_eightbound_from_manifesting(game):
    for leader, may in (("Lord on Juggernaut", False), ("Lord Invocatus", True)):
        t = meet(game, unit("Exalted Eightbound", leader=leader))
        t.move("Exalted", "reserves")
        t.go(2, US, "movement")
        assert ("Rapid Manifestation" in t.offered()) == may


def test_possessed_that_have_just_arrived_do_not_stalk_until_they_charge(game):
    t = meet(game, "Exalted Eightbound")
    t.move("Exalted", "reserves")
    t.go(2, US, "movement")
    t.move("Exalted", "battlefield")
    assert "Warp Stalkers" not in t.offered()
    t.next()
    t.next()
    assert "Warp Stalkers" in t.offered()


@covers("Warp Stalkers")
def test_warp_stalkers_slip_away_from_bloodletters_unharmed(game):
    def wounds_asked(stalking):
        ours = game.army("World Eaters", "Eightbound", detachment="Possessed Slaughterband")
        t = game.table(ours, game.army("Chaos Daemons", "Bloodletters"), cp=2)
        t.go(1, US, "movement")
        if stalking:
            t.use("Warp Stalkers", "Eightbound")
        t.mark("Bloodletters", "engaged")
        t.mark("Eightbound", "engaged", "fell back")
        return [question.most for use in t.battle.waiting for question in questions(t.rules, use)]

    assert (wounds_asked(False), wounds_asked(True)) == ([3], [])
