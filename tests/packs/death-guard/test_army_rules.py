import pytest

from tests.packs.kit import BETTER, PLAIN, THEM, US, WORSE


def plagued(sketch, plague):
    table = sketch(faction="Death Guard")
    table.use("Plague", options=[plague])
    return table


def test_contagion_range_grows_with_the_round(sketch):
    table, ranges = sketch(faction="Death Guard"), []
    for battle_round in range(1, 6):
        table.go(battle_round, THEM, "fight")
        ranges.append(table.value("Contagion Range"))
    assert ranges == [3, 6, 9, 9, 9]


def test_a_unit_is_afflicted_by_a_fight_by_its_distance_or_by_a_click(sketch):
    table = sketch(faction="Death Guard")
    assert (table.blows(), table.shots()) == (BETTER, PLAIN)
    table.mark("Horde", "Afflicted")
    assert table.shots() == BETTER
    for battle_round, mean in ((1, PLAIN), (2, BETTER)):
        table = sketch(faction="Death Guard", at=(battle_round, US, "shooting"))
        table.measure("Squad", "Horde", 6)
        assert table.shots() == mean


def test_the_plague_is_not_assumed_and_stays_due_until_it_is_chosen(sketch):
    table = sketch(faction="Death Guard", at=(2, US, "shooting"))
    assert table.offered()[0] == "Plague"
    assert table.scenario("Squad", "Horde", "Knife").not_counted == ("Plague (not chosen yet)",)
    assert table.scenario("Squad", "Horde", "Rifle").not_counted == ()
    table.use("Plague", options=["Scabrous Soulrot"])
    assert "Plague" not in table.offered()


def test_rattlejoint_ague_worsens_the_save(sketch):
    assert plagued(sketch, "Rattlejoint Ague").blows() == pytest.approx(10 / 2 * 2 / 3 * 2 / 3)


def test_skullsquirm_blight_spoils_melee_and_gives_cover_from_shooting(sketch):
    table = plagued(sketch, "Skullsquirm Blight")
    assert (table.blows("Horde", "Squad"), table.shot_at()) == (WORSE, PLAIN)
    table.mark("Horde", "Afflicted")
    assert (table.shot_at(), table.shot_at(cover=True)) == (WORSE, WORSE)


def test_scabrous_soulrot_saps_move_leadership_and_control(sketch):
    table = sketch(faction="Death Guard", theirs=("Tank",))
    table.use("Plague", options=["Scabrous Soulrot"])
    table.mark("Tank", "Afflicted")
    assert [table.stat("Tank", each) for each in ("M", "Ld", "OC")] == [11, 8, 2]


def test_daemons_cannot_join_without_a_detachment_that_allows_it(sketch):
    said = sketch.warnings(faction="Death Guard", units=("Hero",), keywords=["Plague Legions"])
    assert said == ("Hero cannot be in this army (Pact of Decay).",)
