"""Each word of an effect. The dice-by-dice roller holds the modifiers of an attack."""

import pytest

from engine.battle.uses.dice_pool import allowance
from engine.battle.uses.kept_dice import pools_of
from engine.battle.uses.own_effects import counters_shown
from engine.effects.stats import charge_roll, detection_range, fixed_advance
from models.battle import actions as do
from tests.packs.kit import (
    BETTER,
    PLAIN,
    THEM,
    US,
    WORSE,
    ability,
    army_rule,
    enhancement,
    stratagem,
)

HIT = "attacking = { hit = 1 }"


def having(sketch, *effects, on="Squad", **table):
    listed = ", ".join(f"{{ {each} }}" for each in effects)
    return sketch(ability(f"effect = [{listed}]", on), **table)


def test_attacks_by_the_unit_and_against_it(sketch):
    table = having(sketch, HIT, "defending = { wound = -1 }")
    assert (table.shots(), table.shot_at()) == (BETTER, WORSE)


def test_an_effect_for_the_bearer_or_for_some_models(sketch):
    for narrowed in ('to = "bearer"', 'models = "Character"'):
        table = having(sketch, f"{narrowed}, {HIT}", on="Hero", mine=("Squad+Hero",))
        assert (table.blows(), table.mean("Squad", "Horde", "Sword")) == (
            PLAIN,
            pytest.approx(1 / 6),
        )


def test_an_effect_for_some_weapons(sketch):
    table = having(sketch, f'weapon = "Knife", {HIT}')
    assert (table.shots(), table.blows()) == (PLAIN, BETTER)
    table = having(sketch, f'weapon_with = "not Pistol", {HIT}', mine=("Squad+Hero",))
    assert (table.shots(), table.mean("Squad", "Horde", "Pistol")) == (BETTER, pytest.approx(1 / 8))
    pair = 'weapon = "Knife", weapons_at_least = 2, attacking = { attacks = 2 }'
    table = sketch(army_rule(f"effect = [{{ {pair} }}]"), mine=("Squad", "Brutes"))
    assert [table.weapon(name, "Knife").A for name in ("Squad", "Brutes")] == ["1", "3"]


def test_an_armys_rule_reaches_only_the_units_that_it_applies_to(sketch):
    rule = army_rule(f'applies_to = "Vehicle"\neffect = [{{ {HIT} }}]')
    table = sketch(rule, mine=("Squad", "Wagon"))
    assert (table.shots(), table.shots("Wagon")) == (PLAIN, pytest.approx(1 / 6))


def test_between_a_transport_and_its_passengers(sketch):
    table = having(sketch, f'to = "transport", {HIT}', mine=("Squad", "Wagon"))
    assert table.shots("Wagon") == pytest.approx(1 / 8)
    table.move("Squad", "embarked", "Wagon")
    assert table.shots("Wagon") == pytest.approx(1 / 6)


def test_a_firing_deck_fires_so_many_guns(sketch):
    table = having(sketch, "firing_deck = 2", on="Wagon", mine=("Squad", "Wagon"))
    table.move("Squad", "embarked", "Wagon")
    assert table.shots() == pytest.approx(2 / 8)


def test_an_effect_that_ends_before_its_clause(sketch):
    both = f'{{ {HIT}, until = "end of phase" }}, {{ move = 1 }}'
    table = sketch(ability(f'when = {{}}\nuntil = "end of turn"\neffect = [{both}]'))
    table.use("Test")
    assert table.shots() == BETTER
    table.next()
    assert (table.shots(), table.stat("Squad", "M")) == (PLAIN, 7)


def test_characteristics(sketch):
    table = having(sketch, "move = 2, leadership = 1, objective_control = 1, detection_range = -3")
    assert [table.stat("Squad", each) for each in ("M", "Ld", "OC")] == [8, 6, 3]
    assert detection_range(table.rules, "a1").now == 12
    assert having(sketch, "objective_control = -3").stat("Squad", "OC") == 1
    none = having(sketch, "objective_control = -3, least_objective_control = 0")
    assert none.stat("Squad", "OC") == 0
    assert having(sketch, "halve_objective_control = true").stat("Squad", "OC") == 1


def test_values_in_place_of_the_printed_ones(sketch):
    table = having(sketch, "set = { skill = 3, Sv = 3 }")
    assert (table.shots(), table.shot_at()) == (BETTER, WORSE)


def test_range_decides_who_reaches(sketch):
    table = having(sketch, "range = 6")
    table.measure("Squad", "Horde", 30)
    assert table.shots() == PLAIN
    table.measure("Squad", "Horde", 31)
    with pytest.raises(AssertionError, match="cannot use Rifle"):
        table.shots()


def test_wounds_and_a_weapon_that_wargear_gives(sketch):
    gun = '{ name = "Drone gun", profiles = [{ range = 18, A = 2, skill = 5, S = 4, AP = 0, D = 1 }] }'
    table = sketch(
        ability(f'wargear = "Banner"\neffect = [{{ wounds = 1, gains_weapon = {gun} }}]')
    )
    assert table.wounds("Squad") == 11
    assert table.mean("Squad", "Horde", "Drone gun") == pytest.approx(2 / 12)


def test_core_abilities_by_name(sketch):
    table = having(sketch, 'core_abilities = ["Feel No Pain 5+", "Deep Strike", "Stealth"]')
    # Stealth gives cover, which is 1 worse BS.
    assert table.shot_at() == pytest.approx(10 / 12 * 2 / 3)
    assert table.has("Squad", "deep strike")


def test_an_ability_that_takes_the_place_of_another(sketch):
    rule = enhancement('replaces = "Feel No Pain"')
    table = sketch(rule, mine=("Hero",), abilities={"Hero": ["Feel No Pain 5+"]})
    assert table.stat("Hero", "FNP") is None


def test_battle_shock_rolls(sketch):
    assert having(sketch, "battle_shock = 1").test_odds("Squad").chance == pytest.approx(26 / 36)
    three = having(sketch, "battle_shock_dice = 3")
    assert three.test_odds("Squad").chance == pytest.approx(196 / 216)
    again = having(sketch, 'reroll = ["battle-shock"]')
    assert again.test_odds("Squad").chance == pytest.approx(1 - (15 / 36) ** 2)


def test_advance_and_charge_rolls(sketch):
    table = having(sketch, 'advance = 1, charge = 2, reroll = ["charge"], fixed_advance = 6')
    assert (table.charge("Squad"), charge_roll(table.rules, "a1", "advance")[0]) == ((2, True), 1)
    assert fixed_advance(table.rules, "a1").now == 6
    assert (
        having(sketch, "charge = -1", "charge = -2, lone_penalty = true").charge("Squad")[0] == -2
    )
    table = having(sketch, "charge = -2, move = -2", 'charge = 1, ignore_penalties = ["charge"]')
    assert (table.charge("Squad")[0], table.stat("Squad", "M")) == (1, 4)


def test_states_and_keywords_given_and_taken(sketch):
    table = having(sketch, 'states = ["fights first"], keywords = ["Fly"], removes = ["Infantry"]')
    assert [table.has("Squad", w) for w in ("fights first", "FLY", "INFANTRY")] == [
        True,
        True,
        False,
    ]


def test_who_may_be_targeted(sketch):
    assert having(sketch, "untargetable = true").warnings("Horde", "Squad") == [
        "Test forbids this target."
    ]
    table = having(sketch, "targeted_within = 18")
    assert table.warnings("Horde", "Squad") == ['Test: only from within 18".']
    table.measure("Horde", "Squad", 18)
    assert table.warnings("Horde", "Squad") == []


def ploys(sketch, effect):
    named = (stratagem(f'name = "{n}"\nwhen = {{}}\ntarget = {{}}') for n in ("Ploy", "Ruse"))
    return sketch(ability(f"effect = [{{ {effect} }}]"), *named, mine=("Squad", "Brutes"))


def test_the_price_of_a_stratagem(sketch):
    for name, left in (("Ploy", 5), ("Ruse", 4)):
        table = ploys(sketch, 'discount = { stratagems = ["Ploy"] }')
        table.use(name, "Squad")
        assert table.counter("CP") == left
    table = ploys(sketch, "discount = { cp = -1 }")
    table.use("Ploy", "Squad")
    assert table.counter("CP") == 3
    ploys(sketch, 'bars = ["Ploy"]').use("Ploy", "Squad", warned=True)


def test_a_stratagem_used_again_in_a_phase(sketch):
    for spends in ("false", "true"):
        table = ploys(sketch, f"discount = {{ again = true, spends = {spends} }}")
        table.use("Ploy", "Squad")
        table.use("Ploy", "Brutes", warned=spends == "true")
    table = ploys(sketch, "discount = { again = true }")
    table.use("Ploy", "Brutes")
    table.use("Ploy", "Squad")


def test_a_model_that_cannot_return(sketch):
    table = having(sketch, 'never_return = "Trooper"')
    table.kill("Squad", 2)
    table.do(do.ReturnModels("a1", 2))
    assert table.models("Squad") == 8


def test_a_leader_that_lends_its_abilities_from_a_distance(sketch):
    leading = ability(
        f'name = "Lead"\neffect = [{{ if = {{ unit = "attached" }}, {HIT} }}]', "Hero"
    )
    lend = stratagem("when = {}\ntarget = {}\npartner = {}\neffect = [{ led_by_partner = true }]")
    table = sketch(leading, lend, mine=("Squad", "Hero"))
    assert table.shots() == PLAIN
    table.use("Test", "Squad", "Hero")
    assert table.shots() == BETTER


def test_a_change_for_each_of_a_count(sketch):
    table = having(sketch, 'attacking = { attacks = 1 }, per = { of = "CP", every = 2 }')
    assert table.shots() == pytest.approx(30 / 8)
    aboard = 'attacking = { attacks = 1 }, per = { passengers = "Character" }'
    table = having(sketch, aboard, on="Wagon", mine=("Squad+Hero", "Wagon"))
    table.move("Squad", "embarked", "Wagon")
    assert table.shots("Wagon") == pytest.approx(2 / 8)


def test_more_dice_and_rerolls_for_the_armys_roll(sketch):
    roll = army_rule(
        'name = "Rites"\nwhen = {}\nchoose = { dice = 4 }\noption = [{ name = "One" }]'
    )
    table = sketch(roll, ability('effect = [{ to = "army", extra_dice = 1, reroll_dice = 2 }]'))
    assert allowance(table.rules, table.ref("Rites")) == (5, 2)


def test_a_note_and_a_rule_that_is_not_counted_are_named_only_where_they_matter(sketch):
    table = having(sketch, 'note = "Moves through walls."')
    assert (table.notes("Squad"), table.scenario("Squad", "Horde", "Rifle").not_counted) == (
        ["Test"],
        (),
    )
    table = having(sketch, 'not_counted = "defending", if = { attack = "melee" }')
    attacks = (
        ("Horde", "Squad", "Knife"),
        ("Horde", "Squad", "Rifle"),
        ("Squad", "Horde", "Knife"),
    )
    assert [table.scenario(*each).not_counted for each in attacks] == [("Test",), (), ()]


def test_a_kept_die_stands_in_for_a_roll(sketch):
    pool = 'counters = ["Fate dice"]\npool = "Fate dice"\nwhen = {}\ntarget = {}\nlimit = "none"'
    use = 'cost = { "Fate dice" = 1 }\neffect = [{ attacking = { substitute = ["hit"] }, substitute = ["battle-shock"] }]'
    gain = (
        '[[also]]\nname = "Boon"\nwhen = {}\ndo = [{ gain = { "Fate dice" = 1 }, gain_value = 6 }]'
    )
    table = sketch(army_rule(f"{pool}\n{use}\n{gain}"), at=(1, US, "shooting"))
    table.do(do.SetPool(US, "Fate dice", (2, 5)))
    table.use("Boon")
    assert (table.counter("Fate dice"), table.battle.sides[US].pools) == (
        3,
        {"Fate dice": (2, 5, 6)},
    )
    table.use("Test", "Squad", die=5)
    assert table.battle.sides[US].pools == {"Fate dice": (2, 6)}
    # Nine dice are rolled, and the tenth hits. With a 5 in hand, Ld 7+ needs a 2.
    assert table.shots() == pytest.approx((9 / 2 + 1) / 4)
    assert table.test_odds("Squad").chance == pytest.approx(5 / 6)
    assert pools_of(table.battle, US) == ("Fate dice",)


def test_counters_that_a_rule_gives_either_player(sketch):
    rule = army_rule('counters = ["Marks"]\nenemy_counters = ["Debts"]')
    table = sketch(rule)
    assert [counters_shown(table.rules, side) for side in (US, THEM)] == [("Marks",), ("Debts",)]


def test_a_state_that_is_removed_takes_with_it_what_it_granted(sketch):
    text = """effect = [
        { states = ["tactical"] },
        { if = { unit = "tactical" }, states = ["may shoot after falling back"] },
        { if = { unit = "charged" }, removes = ["tactical"] },
    ]"""
    table = sketch(ability(text))
    assert table.has("Squad", "may shoot after falling back")
    table.mark("Squad", "charged")
    assert not table.has("Squad", "may shoot after falling back")


def test_a_change_for_each_model_of_the_unit_up_to_a_limit(sketch):
    per = "per = { models = true, every = 3, most = 2 }, objective_control = 1"
    table = sketch(army_rule(f"effect = [{{ {per}, attacking = {{ strength = 1 }} }}]"))
    assert (table.stat("Squad", "OC"), table.weapon("Squad", "Rifle").S) == (4, 6)
    table.kill("Squad", 5)
    assert (table.stat("Squad", "OC"), table.weapon("Squad", "Rifle").S) == (3, 5)


def test_a_unit_that_passes_battle_shock_with_no_roll(sketch):
    odds = sketch(ability('effect = [{ states = ["passes battle-shock"] }]')).test_odds("Squad")
    assert (odds.chance, str(odds), odds.sources) == (1, "no roll", ("Test",))


def test_states_that_bar_every_stratagem_or_lift_battle_shocks_bar(sketch):
    def table(state):
        ploy = stratagem('name = "Ploy"\nwhen = {}\ntarget = {}')
        return sketch(ability(f'effect = [{{ states = ["{state}"] }}]'), ploy)

    table("barred from stratagems").use("Ploy", "Squad", warned=True)
    shocked = table("open to stratagems while shocked")
    shocked.mark("Squad", "battle-shocked")
    shocked.use("Ploy", "Squad")
