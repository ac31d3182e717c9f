from tests.packs.kit import PLAIN, THEM, US, ability, stratagem

MARINES = "Adeptus Astartes"
RULE = "Combat Doctrines"


def has_assault(table, unit="Squad"):
    row = table.scenario(unit, "Horde", "Rifle").weapons[0]
    return any("Assault" in each.abilities for each in row.modifiers)


def test_the_assault_doctrine_lasts_until_the_next_command_phase(sketch):
    table = sketch(faction=MARINES)
    table.use(RULE, options=["Assault Doctrine"])
    table.go(1, THEM, "fight")
    assert table.has("Squad", "may charge after advancing")
    assert not table.has("Squad", "may charge after falling back")
    table.go(2, US, "command")
    assert not table.has("Squad", "may charge after advancing")


def test_the_devastator_doctrine_lets_a_unit_shoot_after_advancing(sketch):
    table = sketch(faction=MARINES)
    assert not has_assault(table)
    table.use(RULE, options=["Devastator Doctrine"])
    table.go(1, US, "movement")
    table.mark("Squad", "advanced")
    table.go(1, US, "shooting")
    assert has_assault(table)
    assert table.shots() == PLAIN


def test_the_tactical_doctrine_frees_a_unit_that_falls_back(sketch):
    table = sketch(faction=MARINES)
    table.use(RULE, options=["Tactical Doctrine"])
    assert table.has("Squad", "may shoot after falling back")
    assert table.has("Squad", "may charge after falling back")
    assert not table.has("Horde", "may shoot after falling back")


def test_each_doctrine_is_picked_once_a_battle(sketch):
    table = sketch(faction=MARINES)
    table.use(RULE, options=["Tactical Doctrine"])
    table.go(2, US, "command")
    table.use(RULE, options=["Assault Doctrine"])
    table.go(3, US, "command")
    table.use(RULE, options=["Tactical Doctrine"], warned=True)


def test_a_units_own_doctrine_replaces_the_armys(sketch):
    own = 'when = {}\ntarget = {}\nchoose = { from = "Combat Doctrines", replaces = true }'
    table = sketch(stratagem(own), faction=MARINES, mine=("Squad", "Brutes"))
    table.use(RULE, options=["Assault Doctrine"])
    table.use("Test", "Squad", options=["Devastator Doctrine"])
    assert [has_assault(table, unit) for unit in ("Squad", "Brutes")] == [True, False]
    assert not table.has("Squad", "may charge after advancing")
    assert table.has("Brutes", "may charge after advancing")


def test_a_psychic_roll_of_one_leaves_the_unit_shocked(sketch):
    backlash = '[{ if = { roll = [1, 1] }, give = ["battle-shocked"] }]'
    power = ability(f'when = {{}}\nroll = {{ dice = ["D6"] }}\ndo = {backlash}')
    table = sketch(power, faction=MARINES, at=(1, US, "movement"))
    table.use("Test", roll=2)
    assert not table.has("Squad", "battle-shocked")
    table.next()
    table.use("Test", roll=1)
    table.go(2, US, "command")
    assert table.has("Squad", "battle-shocked")
    table.test("Squad", passed=True)
    assert not table.has("Squad", "battle-shocked")
