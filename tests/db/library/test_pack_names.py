"""A pack's rule may name only what its army has."""

import pytest
from msgspec.structs import replace

from db.library.contents import Contents
from db.library.packs import add_packs

TUNNEL = '[[ability]]\nname = "Tunnel"\ndatasheet = "Diggers"\nsummary = "Dig."\n'
EFFECT = "[[ability.effect]]\n"
USED = 'when = { phase = "fight" }\n[[ability.do]]\n'
SAPPERS = """
[[datasheet]]
name = "Sappers"
profiles = [{ name = "Sapper", T = 4, Sv = 3, W = 2, Ld = 6 }]
weapons = [{ name = "Pick", profiles = [{ range = 6, A = 1, skill = 3, S = 4, AP = 0, D = 1 }] }]
sizes = [{ models = [{ name = "Sapper" }] }]
"""


def tunnel(contents):
    return contents.find(11, "standard", "Moles", "Diggers", "ability", "Tunnel")


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (EFFECT + 'weapon = "Spaed"', 'weapon "Spaed"; did you mean "Spade"?'),
        (EFFECT + 'weapon = ["Spade", "Pick"]', 'weapon "Pick"'),
        ('wargear = "Spades"', 'weapon or wargear "Spades"; did you mean "Spade"?'),
        ('replaces = "Tunel"', 'ability "Tunel"; did you mean "Tunnel"?'),
        ('leads = ["Sapers"]', 'datasheet "Sapers"; did you mean "Sappers"?'),
        ('if = { has_model = "not Diger" }', 'model "Diger"; did you mean "Digger"?'),
        ('offers = "Empower"', 'clause "Empower"'),
        (EFFECT + 'discount = { stratagems = ["Grenade"] }', 'stratagem "Grenade"'),
        (EFFECT + "values = { Depth = 1 }", 'value "Depth"'),
        (USED + 'equip = "Pick"', 'weapon "Pick"'),
        (USED + 'add_models = { name = "Pup", profile = "Pup" }', 'stat line "Pup"'),
    ],
)
def test_a_rule_that_names_what_its_army_lacks_is_left_out(load, slip, cause):
    contents = load(TUNNEL + slip, SAPPERS)
    assert contents.problems == [f'1.toml: ability "Tunnel": there is no {cause}']
    assert tunnel(contents).missing


@pytest.mark.parametrize(
    ("effect", "sappers"),
    [
        ('weapon = "SPADE"', SAPPERS),
        ('weapon = "Pick"', SAPPERS + 'joins_as = "leader"\nleads = ["Diggers"]'),
        ('weapon = "Pick"\nto = "army"', SAPPERS),
        ('weapon = "Pick"\nto = "enemies"', SAPPERS),
    ],
    ids=["its own", "its leader's", "its army's", "the enemy's"],
)
def test_a_weapon_that_the_effect_can_reach_is_accepted(load, effect, sappers):
    contents = load(TUNNEL + EFFECT + effect, sappers)
    assert contents.problems == []
    assert not tunnel(contents).missing


def test_a_weapon_that_only_an_import_has_is_accepted(load, tmp_path):
    refused = load(TUNNEL + EFFECT + 'weapon = "Drill"')
    diggers = refused.datasheet(11, "standard", "Moles", "Diggers")
    newer = replace(diggers, weapons=(replace(diggers.weapons[0], name="Drill"),))
    contents = Contents()
    add_packs(contents, sorted(tmp_path.glob("*.toml")), imported=[newer])
    assert (len(refused.problems), contents.problems) == (1, [])
