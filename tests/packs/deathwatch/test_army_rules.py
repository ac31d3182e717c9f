def warnings(sketch, keyword):
    return sketch.warnings(faction="Deathwatch", units=("Hero",), keywords=[keyword])


def test_scouts_and_other_chapters_terminators_are_barred(sketch):
    for keyword in ("Scout Squad", "Terminator Squad", "Terminator Assault Squad"):
        assert warnings(sketch, keyword) == ("Hero cannot be in this army (Veteran Recruits).",)
    assert not warnings(sketch, "Deathwatch Terminator Squad")
