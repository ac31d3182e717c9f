from models.rules.terms import holds


def gains(sketch, keyword, *printed):
    table = sketch(faction="Dark Angels", keywords=["Adeptus Astartes", *printed])
    return holds(keyword, table.rules.tags(table.id("Squad")))


def test_mounted_units_and_flying_vehicles_are_ravenwing(sketch):
    assert gains(sketch, "Ravenwing", "Mounted")
    assert gains(sketch, "Ravenwing", "Vehicle", "Fly")
    assert not gains(sketch, "Ravenwing", "Vehicle")
    assert not gains(sketch, "Ravenwing", "Fly")


def test_terminators_veterans_and_their_heavy_transports_are_deathwing(sketch):
    for keyword in ("Terminator", "Dreadnought", "Sternguard Veteran Squad", "Repulsor"):
        assert gains(sketch, "Deathwing", keyword)
    assert not gains(sketch, "Deathwing", "Impulsor")
