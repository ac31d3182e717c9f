import pytest

from tests.packs.kit import PLAIN, THEM, US, WORSE, ability, army_rule

CUSTODES = "Adeptus Custodes"
STANCES = {
    "Conservai": "command",
    "Calistus": "movement",
    "Salvus": "shooting",
    "Dacatarai": "fight",
    "Kaptaris": "fight",
    "Rendax": "fight",
}


def in_stance(sketch, name, *rules):
    table = sketch(*rules, faction=CUSTODES, theirs=("Horde", "Tank"), at=(1, US, STANCES[name]))
    table.use(name, "Squad")
    return table


def test_infantry_are_readied_in_each_of_their_command_phases_and_tanks_never(sketch):
    table = sketch(faction=CUSTODES, mine=("Squad", "Wagon"))
    assert (table.has("Squad", "readied"), table.has("Wagon", "readied")) == (True, False)
    table.go(1, THEM, "fight")
    table.use("Kaptaris", "Squad")
    table.use("Rendax", "Squad", warned=True)
    table.go(2, US, "command")
    assert table.has("Squad", "readied")


def test_each_katah_spends_the_readiness_and_tells_the_detachment_that_favours_it(sketch):
    for name in STANCES:
        table = in_stance(sketch, name)
        assert (table.has("Squad", "readied"), table.has("Squad", name.lower())) == (False, True)


def test_conservai_lasts_the_turn(sketch):
    table = in_stance(sketch, "Conservai")
    table.go(1, US, "shooting")
    assert table.has("Squad", "may shoot while acting")


def test_salvus_ignores_penalties(sketch):
    hampered = ability("effect = [{ attacking = { hit = -1, wound = -1 } }]")
    assert in_stance(sketch, "Salvus", hampered).shots(cover=True) == PLAIN


def test_dacatarai_rerolls_ones_except_against_vehicles(sketch):
    table = in_stance(sketch, "Dacatarai")
    assert table.blows() == pytest.approx(10 / 8 * 7 / 6)
    assert table.blows(target="Tank") == pytest.approx(10 / 24)


def test_kaptaris_hinders_melee_attacks_alone(sketch):
    table = in_stance(sketch, "Kaptaris")
    assert (table.blows("Horde", "Squad"), table.shot_at()) == (WORSE, PLAIN)


def test_rendax_is_lethal_to_vehicles_alone(sketch):
    table = in_stance(sketch, "Rendax")
    assert table.blows(target="Tank") == pytest.approx(10 * (1 / 6 + 2 / 6 / 6) / 2)
    assert table.blows() == PLAIN


def armed_with(name):
    return army_rule(f'effect = [{{ attacking = {{ abilities = ["{name}"] }} }}]', THEM)


def test_the_aegis_stops_a_third_of_mortal_wounds(sketch):
    table = sketch(armed_with("Devastating Wounds"), faction=CUSTODES)
    assert table.shot_at() == pytest.approx(5 * (2 / 6 / 2 + 1 / 6 * 4 / 6))


def test_sisters_ward_themselves_and_custodes_nearby_against_psychic_attacks(sketch):
    table = sketch(
        armed_with("Psychic"),
        faction=CUSTODES,
        mine=("Squad", "Brutes"),
        keywords={"Brutes": ["Anathema Psykana"]},
    )
    assert table.shot_at("Brutes") == pytest.approx(10 / 8 * 2 / 6)
    assert table.shot_at() == PLAIN
    table.measure("Squad", "Brutes", 6)
    assert table.shot_at() == pytest.approx(10 / 8 * 4 / 6)


def test_a_sister_cannot_lead_the_army(sketch):
    said = sketch.warnings(faction=CUSTODES, units=("Hero",), keywords=["Anathema Psykana"])
    assert said == ("Hero cannot be the warlord (Anathema Psykana).",)
