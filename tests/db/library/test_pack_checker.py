"""Whose words a rule may use, its distances, and what becomes of a player's own rules."""

import pytest
from msgspec.structs import replace

from db.library.contents import Contents
from db.library.packs import add_packs
from models.library.datasheet import Faction
from tests.db.library.conftest import DIGGERS, HEADING
from tests.table import Game

TUNNEL = '[[ability]]\nname = "Tunnel"\ndatasheet = "Diggers"\n'
SOIL = '[[army_rule]]\nname = "Soil"\n'
DIG_IN = '[[stratagem]]\nname = "Dig In"\ndetachment = "Burrow"\ncp = 1\nwhen = {}\n'
GIFTS = """switch = [{ name = "buried" }]
counters = ["Worms"]
value = [{ name = "Depth", by_round = [3] }]
"""


def other(faction):
    return HEADING.replace("Moles", faction) + DIGGERS


def rule(contents, name):
    (found,) = (e for e in contents.entries.values() if (e.name, e.faction) == (name, "Moles"))
    return found


def causes(lines):
    return [line.split(": ", 2)[2] for line in lines]


FOREIGN = [
    ('if = { unit = "buried" }', 'the state "buried" belongs to Voles; no rule of Moles gives it'),
    ("cost = { Worms = 1 }", 'the counter "Worms" belongs to Voles; no rule of Moles gives it'),
    (
        'effect = [{ weapon_with = "Torent" }]',
        'no weapon that it reaches has the name or ability "Torent"; did you mean "Torrent"?',
    ),
    ('effect = [{ weapon_with = "Torrent" }]', 'no weapon that it reaches fits "Torrent"'),
    (
        'effect = [{ weapon = "Spade", if = { attack = "ranged" } }]',
        'no ranged weapon that it reaches fits "Spade"',
    ),
    ('effect = [{ models = "Fly" }]', 'no model that it reaches has the keyword "Fly"'),
]
VOLES = other("Voles").replace('["Infantry"]', '["Fly"]') + SOIL + GIFTS


@pytest.mark.parametrize(("text", "cause"), FOREIGN)
def test_a_rule_that_its_own_army_can_never_meet_is_left_out(load, text, cause):
    contents = load(VOLES, TUNNEL + text)
    assert contents.problems == [f'2.toml: ability "Tunnel": {cause}']
    assert rule(contents, "Tunnel").missing


@pytest.mark.parametrize(("text", "cause"), FOREIGN)
def test_a_players_rule_that_the_first_release_loaded_stays_with_its_fault_named(load, text, cause):
    contents = load(VOLES, TUNNEL + text, own=1)
    assert contents.problems == []
    assert contents.notices == [f'2.toml: ability "Tunnel": part of it may never apply: {cause}']
    assert not rule(contents, "Tunnel").missing


def test_a_misspelling_leaves_a_players_rule_out_and_every_fault_is_named(load):
    text = 'if = { unit = ["chargd", "Infantri"] }\neffect = [{ weapon = "Spaed" }]'
    contents = load(TUNNEL + text, own=1)
    assert causes(contents.problems) == [
        'there is no state "chargd"; did you mean "charged"?',
        'there is no keyword "Infantri"; did you mean "Infantry"?',
        'there is no weapon "Spaed"; did you mean "Spade"?',
    ]
    assert rule(contents, "Tunnel").missing


def test_a_chapter_has_its_parents_states_but_not_the_other_way_round(tmp_path):
    asks = TUNNEL + 'if = { unit = ["buried", "starry"] }\n'
    texts = [
        other("Moles") + asks + SOIL + GIFTS,
        other("Star Moles") + asks + SOIL + 'switch = [{ name = "starry" }]',
    ]
    paths = [tmp_path / "moles.toml", tmp_path / "stars.toml"]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    contents = Contents()
    contents.factions[11, "star moles"] = Faction(edition=11, name="Star Moles", parent="Moles")
    add_packs(contents, paths)
    assert contents.problems == [
        f'{paths[0]}: ability "Tunnel": the state "starry" belongs to Star Moles; '
        "no rule of Moles gives it"
    ]


def aura(condition, to="army"):
    return f'effect = [{{ to = "{to}", move = 1, if = {{ {condition} }} }}]'


@pytest.mark.parametrize(
    "text",
    [
        TUNNEL + aura("within = 6, wholly = true"),
        TUNNEL + aura('within = "engagement range", of = ["enemy", "Infantry"]', "unit"),
        TUNNEL + aura('within = "Depth", of = ["other", "buried"]'),
        DIG_IN + "target = {}\nenemy = { within = 12, visible = true }",
    ],
)
def test_a_distance_that_can_be_measured_is_accepted(load, text):
    assert load(SOIL + GIFTS, text).problems == []


@pytest.mark.parametrize("own", [0, 1], ids=["shipped", "the player's"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TUNNEL + aura('within = "engagment range"'), 'did you mean "engagement range"?'),
        (TUNNEL + aura('beyond = "Depth"'), 'the value "Depth" belongs to Voles'),
        (TUNNEL + aura('within = 6, of = "Infantri"'), 'there is no keyword "Infantri"'),
        (TUNNEL + aura('within = 6, of = "enemy/Infantry"'), '"enemy" is a term of its own'),
        (TUNNEL + aura('within = 6, of = "not other"'), '"other" is a term of its own'),
        (TUNNEL + aura('unit = "enemy"'), 'that word is only for the "of" of a distance'),
        (TUNNEL + aura('of = "Infantry"'), '"of" needs "within"'),
        (TUNNEL + aura("wholly = true"), '"wholly" needs "within"'),
        (TUNNEL + aura("within = -6"), "cannot be negative"),
        (TUNNEL + aura("within = 6, beyond = 9"), 'nothing is within 6" and beyond 9"'),
        (TUNNEL + aura("within = 6", "unit"), "measures the unit to itself"),
        (SOIL + aura("within = 6"), "the rule has no unit of its own"),
        (DIG_IN + "target = { within = 6 }", "the rule has no unit of its own"),
    ],
)
def test_a_distance_that_cannot_be_measured_is_refused(load, text, cause, own):
    (line,) = load(VOLES, text, own=own).problems
    assert cause in line


SHIPPED = f"""{SOIL}{GIFTS}applies_to = "Infantry"
effect = [{{ move = 1 }}]

[[erratum]]
kind = "army rule"
name = "Soil"
summary = "Faster."
patch = [{{ field = "effect.0.move", old = 1, new = 2 }}]
"""


def test_a_players_rule_replaces_a_shipped_one_whole_and_our_errata_pass_it_by(load):
    contents = load(SHIPPED, SOIL + "effect = [{ move = 1, charge = 3 }]", own=1)
    mine = rule(contents, "Soil")
    assert (mine.effects[0].move, mine.effects[0].charge) == (1, 3)
    assert (mine.applies_to, mine.switches, contents.errata, contents.problems) == ((), (), [], [])
    assert contents.notices == ['2.toml: army rule "Soil" replaces Tallyman’s own']


def test_a_players_article_replaces_a_shipped_one(load):
    article = '[[article]]\nname = "Cocked Dice"\nsummary = "{}"\n'
    contents = load(article.format("Roll again."), article.format("It stands."), own=1)
    assert [each.summary for each in contents.articles.values()] == ["It stands."]
    assert (contents.problems, len(contents.notices)) == ([], 1)


def test_a_rule_is_replaced_from_a_file_that_also_declares_datasheets(load):
    contents = load(SHIPPED, DIGGERS.replace("Diggers", "Sappers") + SOIL, own=1)
    assert (contents.problems, rule(contents, "Soil").effects) == ([], ())


def test_the_rules_that_lean_on_a_replaced_one_stay_and_are_named(load):
    contents = load(SHIPPED, TUNNEL + 'if = { unit = "buried" }', SOIL, own=1)
    assert (contents.problems, rule(contents, "Tunnel").missing) == ([], False)
    assert contents.notices == [
        '3.toml: army rule "Soil" replaces Tallyman’s own; these need ours to work: Tunnel'
    ]


def test_a_player_cannot_give_one_rule_twice(load):
    (line,) = load(SHIPPED, SOIL, SOIL, own=2).problems
    assert line.endswith('2.toml already gives "Soil"')


@pytest.mark.parametrize("shipped", [SHIPPED, SOIL + "missing = true", ""])
def test_a_players_rule_loads_whether_ours_is_described_named_or_gone(load, shipped):
    contents = load(shipped, SOIL + "effect = [{ charge = 3 }]", own=1)
    assert (contents.problems, rule(contents, "Soil").effects[0].charge) == ([], 3)


OLD = TUNNEL + 'effect = [{ if = { unit = "near a tervigon" }, move = 2 }]'


def test_a_state_of_the_first_release_becomes_a_switch_of_the_players_rule(load, library):
    contents = load(other("Tyranids") + OLD, own=1)
    assert contents.problems == contents.notices == []
    old = contents.find(11, "standard", "Tyranids", "Diggers", "ability", "Tunnel")

    def in_play(each):
        is_host = each.name == "Power from Pain"
        return replace(each, also=(old,), switches=old.switches) if is_host else each

    game = Game(library, in_play)
    table = game.table(game.army("Drukhari", "Incubi"), game.army("Drukhari", "Wyches"))
    walk = table.stat("Incubi", "M")
    table.mark("Incubi", "near a tervigon")
    assert table.stat("Incubi", "M") == walk + 2


def test_another_factions_old_state_is_named_and_no_shipped_rule_may_use_one(load):
    mine = load(OLD, own=1)
    assert (mine.problems, len(mine.notices), rule(mine, "Tunnel").switches) == ([], 1, ())
    (line,) = load(other("Tyranids") + OLD).problems
    assert 'there is no state "near a tervigon"' in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('effect = [{ models = "Diger" }]', 'no keyword or model "Diger"; did you mean "Digger"'),
        ("takes = { Diger = 2 }", 'no keyword or model "Diger"'),
        ("effect = [{ extra_uses = { Tunel = 1 } }]", 'no clause or option "Tunel"'),
        ('effect = [{ only_one = "model" }]', "needs a clause that is used"),
        ('when = {}\ndo = [{ revive = "D7" }]', '"D7" is not a whole number or dice'),
        ('when = {}\ndo = [{ gain = { Worms = "some" } }]', '"some" is not a whole number or dice'),
    ],
)
def test_a_slip_in_a_model_a_clause_or_dice_is_named(load, text, cause):
    assert cause in load(TUNNEL + text).problems[0]


def test_a_models_name_and_a_targets_weapon_are_accepted(load):
    drill = DIGGERS.replace("Diggers", "Drillers").replace("Spade", "Drill")
    text = 'when = {}\ntarget = {}\neffect = [{ models = "Digger", weapon = "Drill" }]'
    assert load(drill, TUNNEL + text).problems == []
