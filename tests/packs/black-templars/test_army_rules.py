from msgspec.structs import replace

from engine.army.limits import army_warnings

BARRED = ("Hero cannot be in this army (Heirs of Sigismund).",)


def warnings(sketch, *keywords):
    return sketch.warnings(faction="Black Templars", units=("Hero",), keywords=keywords)


def test_only_allies_may_be_psykers(sketch):
    assert warnings(sketch, "Adeptus Astartes", "Psyker") == BARRED
    assert not warnings(sketch, "Psyker")


def test_only_their_own_impulsors_may_be_taken(sketch):
    assert not warnings(sketch, "Impulsor")
    muster = sketch.muster(faction="Black Templars", units=("Hero",), keywords=["Impulsor"])
    sheets = {
        key: replace(sheet, faction="Adeptus Astartes", faction_keywords=("Adeptus Astartes",))
        for key, sheet in muster.datasheets.items()
    }
    assert BARRED[0] in army_warnings(replace(muster, datasheets=sheets), (), "Strike Force")
