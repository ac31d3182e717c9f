from app.services.battles.marks import marked_by_the_enemy
from tests.packs.kit import Sketch, army_rule


def test_a_state_that_every_enemy_unit_has_is_not_shown_on_each(library):
    effects = (
        '{ to = "enemies", states = ["watched"] }',
        '{ to = "enemies", if = { unit = "Vehicle" }, states = ["rusting", "helper"] }',
    )
    rule = army_rule(f"effect = [{', '.join(effects)}]")
    table = Sketch(library)(rule, theirs=("Horde", "Tank"))
    assert table.has("Horde", "watched")
    shown = [marked_by_the_enemy(table.rules, table.unit(name)) for name in ("Horde", "Tank")]
    assert shown == [[], ["rusting"]]
