from tests.packs.kit import THEM, US, ability

TOKENS = "Pain tokens"


def test_tokens_come_from_the_command_phase_from_kills_and_from_failed_tests(sketch):
    table = sketch(faction="Drukhari", theirs=("Horde", "Tank"))
    assert table.counter(TOKENS) == 1
    table.kill("Tank")
    table.test("Horde", passed=False)
    assert table.counter(TOKENS) == 3
    table.go(1, THEM, "command")
    table.kill("Squad")
    assert table.counter(TOKENS) == 3


def test_a_token_empowers_a_unit_for_the_phase(sketch):
    pain = ability('when = { phase = "fight" }\noffers = "Empower"')
    table = sketch(pain, faction="Drukhari", at=(1, US, "fight"))
    table.use("Empower", "Squad")
    assert (table.counter(TOKENS), table.has("Squad", "empowered")) == (0, True)
    table.next()
    assert not table.has("Squad", "empowered")


def test_corsairs_cannot_lead_the_army(sketch):
    said = sketch.warnings(faction="Drukhari", units=("Hero",), keywords=["Anhrathe"])
    assert said == ("Hero cannot be the warlord (Corsairs and Travelling Players).",)
