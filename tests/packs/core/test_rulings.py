"""The core rules' errata and FAQs of August to October 2026, where they bind the engine."""

import pytest
from msgspec.structs import replace

from tests.packs.kit import PLAIN, THEM, US, ability, army_rule, enhancement

PAYS = """when = { phase = "start of round" }
if = { bearer = "warlord" }
prompt = "automatic"
do = [{ gain = { Marks = 1 } }]"""


def crown(table, name, part):
    unit = table.unit(name)
    parts = tuple(replace(each, warlord=n == part) for n, each in enumerate(unit.parts))
    table.put(replace(unit, parts=parts))


def paid_next_round(table):
    before = table.counter("Marks")
    table.go(table.battle.round + 1, US, "command")
    return table.counter("Marks") - before


def test_a_warlords_ability_needs_that_model_alive_and_no_place_on_the_battlefield(sketch):
    table = sketch(ability(PAYS), mine=("Squad+Hero",))
    crown(table, "Squad", 1)
    assert paid_next_round(table) == 0
    crown(table, "Squad", 0)
    table.move("Squad", "reserves")
    assert paid_next_round(table) == 1
    line, beast = table.battle.datasheet(table.unit("Squad"), 0).profiles
    table.amend("Squad", profiles=(replace(line, follower=True), beast))
    assert paid_next_round(table) == 0


def test_a_unit_uses_a_psychic_ability_once_a_phase_whatever_its_limit(sketch):
    power = (
        'when = {}\nlimit = "none"\npsychic_level = 1\nalso = [{ effect = [{ psyker_level = 3 }] }]'
    )
    table = sketch(ability(power))
    table.use("Test")
    table.use("Test", warned=True)
    table.next()
    table.use("Test")


def test_an_armys_psychic_ability_draws_on_its_targets_level(sketch):
    power = 'when = {}\nlimit = "none"\ntarget = {}\npsychic_level = 1'
    level = ability('name = "Psyker"\neffect = [{ psyker_level = 1 }]')
    table = sketch(army_rule(power), level, mine=("Squad", "Brutes"))
    table.use("Test", "Squad")
    table.use("Test", "Brutes", warned=True)
    table.next()
    table.use("Test", "Squad", warned=True)


def test_every_forced_desperate_escape_has_a_roll_for_each_model_and_a_battle_shock_test(
    pack_rules,
):
    escapes = {
        rule.key: any(outcome.battle_shock for outcome in clause.outcomes)
        for rule in pack_rules
        for clause in rule.clauses
        if rule.edition == 11 and clause.on and clause.on.state == "fell back"
        if any("passes desperate escape" in str(each.condition.unit) for each in clause.outcomes)
    }
    assert len(escapes) > 10
    assert [key for key, tests in escapes.items() if not tests] == []


def test_deadly_demise_is_rolled_only_for_the_models_that_have_it(sketch):
    table = sketch(mine=("Squad+Hero",), abilities={"Hero": ["Deadly Demise 1"]})
    table.kill("Squad", 10)
    assert table.waiting() == []
    table.kill("Squad", 1)
    assert table.waiting() == ["Deadly Demise 1"]


@pytest.mark.parametrize(("to", "rolls"), [("bearer", 1), ("unit", 11)])
def test_so_is_deadly_demise_that_a_rule_grants(sketch, to, rolls):
    gift = enhancement(f'effect = [{{ to = "{to}", core_abilities = ["Deadly Demise 1"] }}]')
    table = sketch(gift, mine=("Squad+Hero",))
    table.kill("Squad")
    assert table.waiting() == ["Deadly Demise 1"] * rolls


def test_one_model_of_a_datasheet_may_have_it_alone(sketch):
    table = sketch(
        ability('effect = [{ models = "Sergeant", core_abilities = ["Deadly Demise 1"] }]')
    )
    table.kill("Squad")
    assert table.waiting() == ["Deadly Demise 1"]


def test_wargear_answers_the_death_of_its_own_bearer_alone(sketch):
    text = 'wargear = "Banner"\non = { event = "model destroyed", whose = "self" }'
    table = sketch(ability(text))
    table.kill("Squad", 9)
    assert table.waiting() == []
    table.kill("Squad", 1)
    assert table.waiting() == ["Test"]


def test_nothing_of_the_passengers_unit_reaches_the_guns_of_a_firing_deck(sketch):
    hit = "effect = [{ attacking = { hit = 1 } }]"
    table = sketch(
        ability(hit),
        enhancement(f'name = "Drill"\n{hit}'),
        mine=("Squad+Hero", "Wagon"),
        abilities={"Wagon": ["Firing Deck 11"]},
    )
    table.move("Squad", "embarked", "Wagon")
    assert table.shots() == PLAIN


def test_damage_set_to_0_comes_after_the_save_roll(sketch):
    """So it is spent only on a failed save: one wound fewer, unless all ten attacks do nothing."""
    table = sketch(army_rule("effect = [{ defending = { negate_failed_saves = 1 } }]", THEM))
    assert table.shots() == pytest.approx(10 / 8 - (1 - (7 / 8) ** 10))


def test_a_destroyed_model_gives_its_unit_no_keyword(sketch):
    table = sketch(mine=("Squad+Hero",))
    unit = table.unit("Squad")
    table.put(replace(unit, models=(*unit.models[:10], replace(unit.models[10], wounds=0))))
    assert not table.has("Squad", "CHARACTER")
    assert "Character" not in table.scenario("Horde", "Squad", "Rifle").target.all_keywords


def test_nor_does_a_character_whose_followers_outlive_it(sketch):
    table = sketch(keywords=("Character",))
    line, beast = table.battle.datasheet(table.unit("Squad"), 0).profiles
    assert table.has("Squad", "CHARACTER")
    table.amend("Squad", profiles=(replace(line, follower=True), beast))
    assert not table.has("Squad", "CHARACTER")
