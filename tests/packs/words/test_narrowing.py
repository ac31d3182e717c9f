"""Effects that are for some of a unit's models, or some of their weapons."""

import pytest
from msgspec.structs import replace

from tests.packs.kit import BETTER, PLAIN, SHEETS, US, ability, army_rule, enhancement, stratagem

HIT = "attacking = { hit = 1 }"
# One of ten rifles has +1 to hit.
ONE_BETTER = pytest.approx(9 / 8 + 1 / 6)
RIFLE = SHEETS["Squad"].weapons[0]


def test_models_by_name(sketch):
    table = sketch(ability(f'effect = [{{ models = "Sergeant", {HIT} }}]'))
    assert table.shots() == ONE_BETTER


def test_a_keyword_that_one_model_has_is_its_alone_and_dies_with_it(sketch):
    table = sketch(ability(f'effect = [{{ models = "Psyker", {HIT} }}]'))
    table.amend("Squad", keywords=("Infantry", "Psyker"), model_keywords={"Sergeant": ("Psyker",)})
    assert (table.shots(), table.has("Squad", "PSYKER")) == (ONE_BETTER, True)
    squad = table.unit("Squad")
    table.put(replace(squad, models=(replace(squad.models[0], wounds=0), *squad.models[1:])))
    assert not table.has("Squad", "PSYKER")


def test_models_see_a_keyword_that_a_rule_gives_to_one_of_them(sketch):
    table = sketch(
        army_rule('effect = [{ models = "Penitent", move = 3 }]'),
        enhancement('name = "Vow"\neffect = [{ to = "bearer", keywords = ["Penitent"] }]'),
        mine=("Squad+Hero",),
    )
    assert (table.stat("Squad", "M", 0), table.stat("Squad", "M", 10)) == (6, 9)


def test_one_model_of_a_unit_keeps_the_effect_to_itself(sketch):
    ward = (
        'effect = [{ only_one = "model", defending = { toughness = 1 }, attacking = { hit = 1 } }]'
    )
    table = sketch(stratagem(f"when = {{}}\ntarget = {{}}\n{ward}"), mine=("Brutes",))
    table.wound("Brutes", 1)
    table.use("Test", "Brutes")
    assert sorted(table.stat("Brutes", "T", model) for model in range(3)) == [4, 4, 5]
    assert table.shots("Brutes") == pytest.approx(2 / 8 + 1 / 6)
    table.wound("Brutes", 2)
    assert table.shots("Brutes") == pytest.approx(2 / 8)


def test_one_weapon_of_a_model_that_has_two(sketch):
    text = f'effect = [{{ weapon = "Rifle", only_one = "weapon", {HIT} }}]'
    table = sketch(ability(text, "Wagon"), mine=("Wagon",))
    table.arm("Wagon", "Rifle", "Rifle")
    assert table.shots("Wagon") == pytest.approx(1 / 8 + 1 / 6)


def test_one_profile_of_a_weapon(sketch):
    table = sketch(ability(f'effect = [{{ weapon = "Rifle – burst", {HIT} }}]'))
    lines = (replace(RIFLE.profiles[0], name=name) for name in ("single", "burst"))
    table.amend("Squad", weapons=(replace(RIFLE, profiles=tuple(lines)),))
    assert (table.mean("Squad", "Horde", "single"), table.mean("Squad", "Horde", "burst")) == (
        PLAIN,
        BETTER,
    )


def test_weapon_with_sees_what_another_rule_grants_but_not_its_own(sketch):
    grant, aim = (
        '{ attacking = { abilities = ["Psychic"] } }',
        f'{{ weapon_with = "Psychic", {HIT} }}',
    )
    assert sketch(ability(f"effect = [{grant}, {aim}]")).shots() == PLAIN
    rules = ability(f"effect = [{grant}]"), army_rule(f'name = "Aim"\neffect = [{aim}]')
    assert sketch(*rules).shots() == BETTER


def test_not_counted_is_named_only_for_the_weapons_that_it_is_for(sketch):
    def named(weapon):
        table = sketch(ability(f'effect = [{{ weapon = "{weapon}", not_counted = "attacking" }}]'))
        return table.scenario("Squad", "Horde", "Rifle").not_counted

    assert (named("Rifle"), named("Knife"), named("Pistol")) == (("Test",), (), ())


def test_a_weapons_own_rule_is_counted_by_the_ability_of_its_name(sketch):
    beamer = replace(RIFLE, profiles=(replace(RIFLE.profiles[0], abilities=("Conversion",)),))
    for name, left_out in (("Conversion", ()), ("Other", ("Conversion (Rifle)",))):
        table = sketch(
            ability(f'name = "{name}"\neffect = [{{ weapon_with = "Conversion", {HIT} }}]')
        )
        table.amend("Squad", weapons=(beamer,))
        assert (table.shots(), table.scenario("Squad", "Horde", "Rifle").not_counted) == (
            BETTER,
            left_out,
        )


def test_the_card_shows_what_holds_against_any_weapon(sketch):
    text = """effect = [
        { defending = { only_if = "Damage 1", feel_no_pain = 5 } },
        { defending = { improve_save_to = 3 }, attacking = { loses_abilities = ["Close-quarters"] } },
    ]"""
    table = sketch(ability(text, "Hero"), mine=("Hero",), at=(1, US, "shooting"))
    assert (table.stat("Hero", "FNP"), table.stat("Hero", "Sv")) == (None, 3)
    assert table.weapon("Hero", "Pistol").abilities == ()
