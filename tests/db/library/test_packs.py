import pytest

from models.rules.rule import Rule

STRATAGEM = '[[stratagem]]\nname = "Dig In"\ndetachment = "Burrow"\ncp = 1\n'
TUNNEL = '[[ability]]\nname = "Tunnel"\ndatasheet = "Diggers"\n'
NO_FACTION = 'edition = 11\nsource = { name = "Test", date = 2026-01-01 }\n'


def rules(contents):
    return {each.name: each for each in contents.entries.values() if isinstance(each, Rule)}


def abilities(contents):
    diggers = contents.datasheet(11, "standard", "Moles", "Diggers")
    return {contents.entries[key].name: contents.entries[key].status for key in diggers.rules}


def test_the_shipped_packs_all_load(library):
    assert library.problems() == library.notices() == ()


def test_a_datasheet_knows_its_abilities_by_name_until_a_pack_gives_them(load):
    assert abilities(load()) == {"Tunnel (Aura)": "missing", "Feel No Pain 5+": "missing"}
    given = load(TUNNEL + "effect = [{ move = 1 }]")
    assert abilities(given) == {"Tunnel": "effect", "Feel No Pain 5+": "missing"}


def test_an_alias_takes_the_place_of_another_spelling(load):
    contents = load('[[ability]]\nname = "Mine"\naliases = ["Tunnel"]\ndatasheet = "Diggers"')
    assert abilities(contents) == {"Mine": "reminder", "Feel No Pain 5+": "missing"}


def test_an_ability_that_the_datasheet_lacks_is_added_to_it(load):
    contents = load('[[ability]]\nname = "Squint"\ndatasheet = "diggers"')
    assert abilities(contents)["Squint"] == "reminder"


def test_x_makes_one_core_ability_for_each_value(load):
    contents = load(
        '[[core_ability]]\nname = "Feel No Pain X+"\nx = [5, 6]\nsummary = "Ignore on X+."\n'
        'effect = [{ defending = { feel_no_pain = "X" } }]',
        heading=NO_FACTION,
    )
    six = rules(contents)["Feel No Pain 6+"]
    assert (six.summary, six.effects[0].defending.feel_no_pain) == ("Ignore on 6+.", 6)
    assert abilities(contents)["Feel No Pain 5+"] == "effect"


def test_a_heading_can_declare_the_detachment_that_owns_its_rules(load):
    contents = load(
        'detachment = { name = "Warren", detachment_points = 2 }\n'
        '[[stratagem]]\nname = "Bolt"\ncp = 1'
    )
    assert rules(contents)["Bolt"].owner == "Warren"
    assert contents.find(11, "standard", "Moles", "", "detachment", "Warren").detachment_points == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_reads_the_same_however_it_was_saved(load, encoding):
    text = STRATAGEM + 'summary = "Don’t stop."\n'
    saved = load(text.replace("\n", "\r\n"), encoding=encoding)
    assert rules(saved)["Dig In"].summary == "Don’t stop."
    assert saved.entries == load(text).entries


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[[stratagem]\n", "not valid TOML"),
        ("[[stratagems]]\n", 'unknown array [[stratagems]]; did you mean "stratagem"?'),
        ("[stratagem]\n", "write [[stratagem]], with two brackets"),
        ("x = " + "[" * 5000, "not valid TOML"),
        (STRATAGEM + 'sumary = ""', 'unknown field "sumary"; did you mean "summary"?'),
        (STRATAGEM + 'when = { phase = "shoot" }', 'not allowed here; did you mean "shooting"?'),
        (STRATAGEM.replace("1", '"one"'), 'stratagem "Dig In": cp: expected int'),
        (STRATAGEM.replace("cp = 1", ""), '"cp" is missing'),
        (STRATAGEM.replace('name = "Dig In"', ""), 'stratagem number 1: "name" is missing'),
        (STRATAGEM.replace("Burrow", "Barrow"), 'in Moles (11th edition); did you mean "Burrow"?'),
        (STRATAGEM + "edition = 10", '"edition" follows from the file'),
        (STRATAGEM + 'source = { name = "A", date = "1/2/26" }', '"1/2/26" is not a date'),
        (STRATAGEM + STRATAGEM, 'already gives "Dig In"'),
        (TUNNEL.replace("Diggers", "Digers"), 'no datasheet "Digers"'),
        (TUNNEL + "x = [1]", '"x" needs an X in the name'),
        (TUNNEL + 'do = [{ heal = "D7" }]', '"D7" is not a whole number or dice'),
        (TUNNEL + 'effect = [{ attacking = { abilities = ["Lanse"] } }]', 'did you mean "Lance"?'),
        (TUNNEL + 'do = [{ add_unit = { datasheet = "Voles", models = 1 } }]', '"Voles"'),
        ('[[detachment]]\nname = " "', '"name" is missing'),
        ('[[core_rule]]\nname = "Dig"', "belongs in a file with no faction"),
    ],
)
def test_a_fault_is_one_line_that_names_the_file_and_the_cause(load, text, problem):
    contents = load(text, '[[army_rule]]\nname = "Velvet"')
    (line,) = contents.problems
    assert line.startswith("1.toml: ")
    assert problem in line
    assert "\n" not in line
    assert "Velvet" in rules(contents)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('if = { unit = "not chargd" }', 'there is no state "chargd"; did you mean "charged"?'),
        ('target = { is = ["Diggers/Infantri"] }', 'keyword "Infantri"; did you mean "Infantry"?'),
        ("cost = { Worms = 1 }", 'there is no counter "Worms"'),
        ('effect = [{ if = { situation = "halfrange" }, move = 1 }]', 'mean "half_range"?'),
    ],
)
def test_a_rule_with_an_unknown_word_is_missing_and_not_silently_idle(load, text, problem):
    contents = load(TUNNEL + text)
    (line,) = contents.problems
    assert line.startswith('1.toml: ability "Tunnel": ')
    assert problem in line
    assert abilities(contents)["Tunnel"] == "missing"


def test_a_rule_may_use_the_words_that_another_pack_declares(load):
    contents = load(
        TUNNEL + 'cost = { Worms = 1 }\nif = { unit = ["buried", "Voles"] }',
        'keywords = ["Voles"]\n'
        '[[army_rule]]\nname = "Soil"\ncounters = ["Worms"]\nswitch = [{ name = "buried" }]',
    )
    assert contents.problems == []


def test_a_misspelt_faction_founds_nothing(load):
    contents = load(STRATAGEM, heading=NO_FACTION + 'faction = "Mols"\n')
    assert contents.problems == ['1.toml: there is no faction "Mols"; did you mean "Moles"?']


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("T = 4", "T = 0", "Digger: T is 0, but must be from 1 to 99"),
        ("AP = -1", "AP = 1", "Spade: AP is 1, but must be from -9 to 0"),
        ("A = 3", 'A = "lots"', '"lots" is not a whole number or dice'),
        ('5, weapons = ["Spade"]', '5, weapons = ["Spde"]', 'did you mean "Spade"?'),
        ("count = 10", "count = 3", "from the smallest to the largest"),
    ],
)
def test_a_datasheet_with_an_impossible_value_is_left_out(load, old, new, problem):
    contents = load(diggers=load.diggers.replace(old, new))
    (line,) = contents.problems
    assert line.startswith('0.toml: datasheet "Diggers": ')
    assert problem in line
    assert not any("diggers" in key for key in contents.entries)


def test_a_datasheet_cannot_be_declared_twice(load):
    (line,) = load(load.diggers).problems
    assert "the library already has it, as of 2026-01-01; give yours a later date" in line
