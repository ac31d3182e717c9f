"""Every rule that Typhus can use, with its cost and its time, as Wahapedia lists them for him."""

import pytest

from models.library.keys import make_key

BOARDING = "boarding actions"
OWN_ATTACKS = "own shooting, either fight"
ENEMY_ATTACKS = "opponent shooting, either fight"

STRATAGEMS = {
    ("standard", ""): {
        "Command Re-roll": (1, "either any"),
        "Counteroffensive": (2, "opponent fight"),
        "Epic Challenge": (1, "either fight"),
        "Fire Overwatch": (1, "opponent movement end"),
        "Heroic Intervention": (1, "opponent charge end"),
        "Insane Bravery": (1, "own command"),
        "Rapid Ingress": (1, "opponent movement end"),
    },
    ("standard", "Champions of Contagion"): {
        "Blessings of Filth": (1, OWN_ATTACKS),
        "Grotesque Fortitude": (1, ENEMY_ATTACKS),
        "Malignance Magnified": (2, OWN_ATTACKS),
        "Mobile Vector": (1, "own movement"),
        "Rabid Infusion": (1, "either fight start"),
    },
    ("standard", "Death Lord's Chosen"): {
        "Blooming Pestilence": (1, "either any start"),
        "Grim Reapers": (1, "either fight"),
        "Mortarion's Teachings": (1, "own shooting"),
        "Sickening Impact": (1, "own charge"),
        "Signal Pox": (1, "own command"),
        "Undying Spite": (1, "either fight"),
    },
    ("standard", "Flyblown Host"): {
        "Droning Horror": (1, "own shooting"),
        "Eye of the Swarm": (1, "own shooting"),
        "Nauseating Paroxysms": (1, "either fight start"),
    },
    ("standard", "Mortarion's Hammer"): {"Drawn to Despair": (1, "own shooting")},
    ("standard", "Paragons of Putrescence"): {
        "Aggravus Spasms": (1, "own shooting start"),
        "Simultaneous Contamination": (1, "own shooting"),
        "Territorial Infection": (1, "either command start"),
    },
    ("standard", "Shamblerot Vectorium"): {
        "Shambling Wall": (1, "opponent shooting"),
        "Shock and Horror": (1, "own charge"),
    },
    ("standard", "Tallyband Summoners"): {"Clutching Corruption": (1, "either fight")},
    ("standard", "Virulent Vectorium"): {
        "Creeping Blight": (1, "own shooting"),
        "Disgustingly Resilient": (2, ENEMY_ATTACKS),
        "Leechspore Eruption": (1, "own command"),
        "Overwhelming Generosity": (1, "own shooting start"),
        "Plaguesurge": (2, "own command"),
    },
    (BOARDING, ""): {
        "Battlefield Command": (1, "either any"),
        "Command Re-roll": (1, "either any"),
        "Counter-offensive": (2, "either fight"),
        "Explosive Clearance": (1, "own shooting"),
        "Insane Bravery": (1, "own command"),
    },
    (BOARDING, "Arch-Contaminators"): {
        "Allies of Entropy": (1, "either fight"),
        "Cloud of Flies": (1, "opponent shooting"),
        "Corrosive Curse": (1, "own shooting start"),
        "Seed of Corruption": (1, "own shooting"),
    },
    (BOARDING, "Vectors of Decay"): {
        "Chinks in the Armour": (1, OWN_ATTACKS),
        "Grotesque Demise": (1, OWN_ATTACKS),
        "Infestation": (1, "either command start, either end of turn"),
        "Seeping Corrosion": (1, "own movement"),
    },
}
DETACHMENT_RULES = (
    ("standard", "Champions of Contagion", "Manifold Maladies", "effect"),
    ("standard", "Death Lord's Chosen", "Deadly Vectors", "effect"),
    ("standard", "Mortarion's Hammer", "Miasmic Bombardment", "effect"),
    ("standard", "Paragons of Putrescence", "Hypervirulent Strains", "effect"),
    ("standard", "Shamblerot Vectorium", "Numberless Horde", "effect"),
    ("standard", "Tallyband Summoners", "Reverberant Rancidity", "effect"),
    ("standard", "Virulent Vectorium", "Worldblight", "effect"),
    (BOARDING, "Arch-Contaminators", "Inescapable Corruption", "effect"),
    (BOARDING, "Unclean Uprising", "Relentless Spread", "reminder"),
    (BOARDING, "Vectors of Decay", "Sevenfold Offerings", "effect"),
)


def rule(library, mode, owner, kind, name):
    faction = "Death Guard" if owner else ""
    return library.rules([make_key(11, mode, faction, owner, kind, name)])[0]


def timing(found):
    return ", ".join(" ".join(filter(None, (t.turn, t.phase, t.step))) for t in found.timings)


def test_typhuss_forty_six_stratagems_have_their_cost_and_time(library):
    assert sum(map(len, STRATAGEMS.values())) == 46
    for (mode, detachment), expected in STRATAGEMS.items():
        found = {name: rule(library, mode, detachment, "stratagem", name) for name in expected}
        assert {name: (each.cp, timing(each)) for name, each in found.items()} == expected
        assert [name for name, each in found.items() if each.status == "missing"] == []


@pytest.mark.parametrize(("mode", "detachment", "name", "status"), DETACHMENT_RULES)
def test_typhuss_detachment_rules_are_modelled(library, mode, detachment, name, status):
    assert rule(library, mode, detachment, "detachment rule", name).status == status


@pytest.mark.parametrize("faction", ["Death Guard", "Drukhari"])
def test_no_rule_of_any_datasheet_or_detachment_is_missing(library, faction):
    rows = [row for row in library.coverage() if row.faction == faction]
    assert {row.mode for row in rows} == {"standard", "combat patrol", BOARDING}
    assert [row.name for row in rows if row.status == "missing"] == []


def test_the_sample_army_and_typhuss_bodyguards_have_no_missing_rule(game):
    for army in (game.sample("Death Guard"), game.army("Death Guard", "Blightlord Terminators")):
        rules = game.library.muster(army).rules.values()
        assert [each.name for each in rules if each.missing] == []


def test_each_game_mode_offers_only_its_own_detachments(library):
    boarding = {each.name for each in library.detachments(11, "Death Guard", BOARDING)}
    assert boarding == {"Arch-Contaminators", "Unclean Uprising", "Vectors of Decay"}
    assert boarding.isdisjoint(each.name for each in library.detachments(11, "Death Guard"))
