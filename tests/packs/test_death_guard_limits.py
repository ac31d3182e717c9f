"""Rules that are withheld from a unit that has already attacked, or that cannot shoot."""

import pytest

from tests.packs.death_guard import US, meet
from tests.packs.raid import embark
from tests.table import unit

MARINES = "Plague Marines"
CASTER = "Malignant Plaguecaster"
DEATHSHROUD = "Deathshroud Terminators"
PATROL_MARINES = "Maggot Lords Plague Marines"
PUTRIFIERS = unit(MARINES, leader="Biologus Putrifier")
MODES = {
    "Arch-Contaminators": "boarding actions",
    "Unclean Uprising": "boarding actions",
    "Vectors of Decay": "boarding actions",
    "Maggot Lords": "combat patrol",
}
AS_IT_SHOOTS = [
    ("Bloodrust Deluge", "Contagion Engines", "Helbrute"),
    ("Fresh Vectors", "Contagion Engines", "Helbrute"),
    ("Droning Horror", "Flyblown Host", MARINES),
    ("Eye of the Swarm", "Flyblown Host", MARINES),
    ("Vomitous Salvoes", "Maggot Lords", PATROL_MARINES),
]
BEFORE_IT_SHOOTS = [
    ("Blessings of Filth", "Champions of Contagion", PUTRIFIERS),
    ("Death’s Heads", "Champions of Contagion", PUTRIFIERS),
    ("Malignance Magnified", "Champions of Contagion", PUTRIFIERS),
    ("Mortarion’s Teachings", "Death Lord's Chosen", DEATHSHROUD),
    ("Drawn to Despair", "Mortarion's Hammer", MARINES),
    ("Font of Filth", "Mortarion's Hammer", "Helbrute"),
    ("Creeping Blight", "Virulent Vectorium", MARINES),
    ("Seed of Corruption", "Arch-Contaminators", DEATHSHROUD),
    ("Chinks in the Armour", "Vectors of Decay", MARINES),
]
BEFORE_IT_FIGHTS = [
    ("Fresh Vectors", "Contagion Engines", "Helbrute"),
    ("Grim Reapers", "Death Lord's Chosen", DEATHSHROUD),
    ("Clutching Corruption", "Tallyband Summoners", MARINES),
    ("Pox Flare", "Unclean Uprising", "Poxwalkers"),
]
AFTER_IT_SHOOTS = [
    (
        "Visions of Virulence",
        "Champions of Contagion",
        unit(CASTER, enhancement="Visions of Virulence"),
    ),
    ("Sorrowsyphon", "Shamblerot Vectorium", unit("Poxwalkers", 0, CASTER, "Sorrowsyphon")),
    ("Infused with the Blessings of Nurgle", "Maggot Lords", PATROL_MARINES),
]


def alone(game, detachment, ours, phase):
    mode = MODES.get(detachment, "standard")
    return meet(game, ours, detachment=detachment, mode=mode, at=(1, US, phase))


@pytest.mark.parametrize(
    ("rule", "detachment", "ours", "phase", "attack"),
    [
        *((*row, "shooting", "ranged") for row in (*AS_IT_SHOOTS, *BEFORE_IT_SHOOTS)),
        *((*row, "fight", "melee") for row in BEFORE_IT_FIGHTS),
    ],
)
def test_it_is_too_late_once_the_unit_has_attacked(game, rule, detachment, ours, phase, attack):
    table = alone(game, detachment, ours, phase)
    assert rule in table.offered()
    table.kill("Termagants", 1, by="a1", attack=attack)
    assert rule not in table.offered()


@pytest.mark.parametrize(("rule", "detachment", "ours"), [*AS_IT_SHOOTS, *AFTER_IT_SHOOTS])
def test_a_unit_that_fell_back_gets_nothing_that_comes_with_shooting(game, rule, detachment, ours):
    table = alone(game, detachment, ours, "shooting")
    assert rule in table.offered()
    table.mark("a1", "fell back")
    assert rule not in table.offered()


def test_a_rhino_that_advanced_gives_no_fire_support(game):
    table = meet(game, "Chaos Rhino", MARINES, at=(1, US, "shooting"))
    embark(table, MARINES, "Rhino")
    table.move(MARINES, "battlefield")
    assert "Fire Support" in table.offered()
    table.mark("Rhino", "advanced")
    assert "Fire Support" not in table.offered()


def test_a_helbrute_that_fell_back_may_still_have_fresh_vectors_to_fight(game):
    table = alone(game, "Contagion Engines", "Helbrute", "fight")
    table.mark("Helbrute", "fell back")
    assert "Fresh Vectors" in table.offered()


def test_eater_plague_is_no_attack_and_leaves_typhuss_unit_its_creeping_blight(game):
    table = alone(game, "Virulent Vectorium", unit(DEATHSHROUD, leader="Typhus"), "shooting")
    table.use("Eater Plague", enemies=["Termagants"], answers=[3, 0])
    assert "Creeping Blight" in table.offered()


def test_engaged_plague_marines_with_only_boltguns_may_have_the_eye_of_the_swarm(game):
    table = alone(game, "Flyblown Host", MARINES, "shooting")
    table.mark(MARINES, "engaged")
    assert table.has(MARINES, "unable to shoot")
    table.use("Eye of the Swarm", MARINES)
    assert not table.has(MARINES, "unable to shoot")
