from tests.packs.kit import BETTER, PLAIN, US, WORSE, ability

SPOT = "For the Greater Good"


def cadre(sketch, *written, **keywords):
    return sketch(
        *written,
        faction="T’au Empire",
        mine=("Squad", "Brutes"),
        theirs=("Horde", "Boss"),
        keywords=keywords,
        at=(1, US, "shooting"),
    )


def test_other_units_are_guided_to_the_spotted_unit_for_the_phase(sketch):
    table = cadre(sketch)
    table.use(SPOT, "Brutes", enemies=["Horde"])
    assert (table.shots(), table.shots(cover=True), table.blows()) == (BETTER, PLAIN, PLAIN)
    table.next()
    assert table.shots() == PLAIN


def test_a_markerlight_takes_cover_away(sketch):
    table = cadre(sketch, Brutes=["Markerlight"])
    assert table.shots(cover=True) == WORSE
    table.use(SPOT, "Brutes", enemies=["Horde"])
    assert table.shots(cover=True) == BETTER


def test_observers_and_kroot_are_not_guided(sketch):
    table = cadre(sketch)
    table.use(SPOT, "Brutes", enemies=["Horde"])
    table.use(SPOT, "Squad", enemies=["Boss"])
    assert table.shots() == PLAIN
    table = cadre(sketch, Squad=["Kroot"])
    table.use(SPOT, "Brutes", enemies=["Horde"])
    assert table.shots() == PLAIN


def test_a_unit_is_spotted_once(sketch):
    table = cadre(sketch)
    table.use(SPOT, "Brutes", enemies=["Horde"])
    table.use(SPOT, "Squad", enemies=["Horde"], warned=True)


def test_only_a_marker_drone_lets_a_unit_observe_after_advancing(sketch):
    drone = ability('effect = [{ states = ["has a marker drone"] }]')
    for written in ((), (drone,)):
        table = cadre(sketch, *written)
        table.mark("Squad", "advanced")
        table.use(SPOT, "Squad", enemies=["Horde"], warned=not written)


def test_pathfinders_guide_themselves_to_their_own_spotted_unit_alone(sketch):
    uploaded = ability('effect = [{ states = ["target uploaded"] }]')
    for spotted, expected in (("Horde", BETTER), ("Boss", WORSE)):
        table = cadre(sketch, uploaded)
        table.use(SPOT, "Squad", enemies=[spotted])
        assert table.shots(cover=True) == expected


def test_an_observers_own_rules_mark_the_unit_that_it_spots(sketch):
    for state, mark in (
        ("forward observers", "seen by forward observers"),
        ("coordinating", "exploited"),
        ("unifying", "marked for devastation"),
    ):
        table = cadre(sketch, ability(f'effect = [{{ states = ["{state}"] }}]'))
        table.use(SPOT, "Squad", enemies=["Horde"])
        table.use(SPOT, "Brutes", enemies=["Boss"])
        assert (table.has("Horde", mark), table.has("Boss", mark)) == (True, False)
        table.next()
        assert not table.has("Horde", mark)
