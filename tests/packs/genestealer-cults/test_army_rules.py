from tests.packs.kit import THEM, US

CULT = "Genestealer Cults"
POINTS, MARKERS = "Resurgence points", "Cult Ambush markers"


def resurgent(sketch, keyword="Neophyte Hybrids", option="10 Neophytes"):
    table = sketch(faction=CULT, mine=("Squad+Hero", "Wagon"), keywords={"Squad": [keyword]})
    table.kill("Squad")
    table.use("Resurgence", options=[option])
    return table, table.battle.army(US)[-1].id


def test_resurgence_points_follow_the_size_of_the_battle(sketch):
    for size, points in (("Incursion", 6), ("Strike Force", 10), ("Onslaught", 14)):
        assert sketch(faction=CULT, size=size).counter(POINTS) == points


def test_a_destroyed_unit_comes_back_without_its_leader_at_its_own_price(sketch):
    for keyword, option, price in (
        ("Neophyte Hybrids", "10 Neophytes", 3),
        ("Aberrants", "10 Aberrants", 8),
        ("Hybrid Metamorphs", "10 Acolytes or Metamorphs", 4),
        ("Purestrain Genestealers", "10 Jackals or Purestrains", 6),
    ):
        table, copy = resurgent(sketch, keyword, option)
        assert (table.counter(POINTS), table.counter(MARKERS)) == (10 - price, 1)
        assert (table.models(copy), table.has(copy, "in reserves")) == (10, True)


def test_a_marker_brings_it_on_even_in_the_first_round(sketch):
    table, copy = resurgent(sketch)
    table.go(1, THEM, "movement")
    table.use("Spring the ambush", copy)
    assert (table.counter(MARKERS), table.has(copy, "on the battlefield")) == (0, True)


def test_a_unit_in_cult_ambush_cannot_use_rapid_ingress(sketch):
    table, copy = resurgent(sketch)
    table.mark(copy, "in cult ambush")
    table.go(2, THEM, "movement")
    table.use("Rapid Ingress", copy, warned=True)
