from tests.packs.kit import US

CHILDREN = "Emperor’s Children"


def test_thrill_seekers_shoot_and_charge_after_any_move(sketch):
    for move, after in (("advanced", "advancing"), ("fell back", "falling back")):
        table = sketch(faction=CHILDREN, at=(1, US, "movement"))
        table.mark("Squad", move)
        table.next()
        assert not table.has("Squad", "unable to shoot")
        assert table.has("Squad", f"may charge after {after}")
        assert table.notes("Squad")


def test_daemons_need_a_detachment(sketch):
    said = sketch.warnings(faction=CHILDREN, units=("Hero",), keywords=["Legions of Excess"])
    assert said == ("Hero cannot be in this army (Pact of Excess).",)
