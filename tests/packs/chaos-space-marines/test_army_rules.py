import pytest

from tests.packs.kit import PLAIN, US

LEGION = {"faction": "Chaos Space Marines", "keywords": ["Heretic Astartes"]}
SHOOTING = 1, US, "shooting"


def test_a_pact_gives_one_weapon_ability_for_the_phase(sketch):
    # Of ten shots, 10/6 are sixes and 10/3 are other hits; half wound, and half of those are saved.
    for gift, mean in (("Lethal Hits", (10 / 6 + 10 / 6) / 2), ("Sustained Hits 1", 20 / 3 / 4)):
        table = sketch(**LEGION, at=SHOOTING)
        table.use("Dark Pacts", "Squad", options=[gift], roll="passed")
        assert table.shots() == pytest.approx(mean)
        assert all(table.has("Squad", state) for state in ("dark pact", "dark pact passed"))
        table.next()
        assert table.shots() == PLAIN


def test_a_failed_test_costs_wounds_but_not_the_gift(sketch):
    table = sketch(**LEGION, at=SHOOTING)
    table.use("Dark Pacts", "Squad", options=["Sustained Hits 1"], roll="failed", answers=[2])
    assert table.shots() == pytest.approx(16 / 3 / 4)
    assert not table.has("Squad", "dark pact passed")


def test_cult_marines_are_heretic_astartes_with_no_pacts(sketch):
    table = sketch(faction="Chaos Space Marines", keywords=["Plague Marines"], at=SHOOTING)
    assert table.rules.matching(("Heretic Astartes",), US)
    table.use("Dark Pacts", "Squad", options=["Lethal Hits"], warned=True)


def test_cult_marines_have_a_share_of_the_points(sketch):
    army = {"faction": "Chaos Space Marines", "keywords": ["Noise Marines"], "size": "Incursion"}
    said = sketch.warnings(units=("Hero", "Squad", "Brutes"), **army)
    assert said == ("The allies cost 300 points; Incursion allows 250 (Cults of the Dark Gods).",)
