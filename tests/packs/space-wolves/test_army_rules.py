def test_no_apothecary_may_be_taken(sketch):
    said = sketch.warnings(faction="Space Wolves", units=("Hero",), keywords=["Apothecary"])
    assert said == ("Hero cannot be in this army (Sons of Russ).",)
    assert not sketch.warnings(faction="Space Wolves", units=("Hero",))
