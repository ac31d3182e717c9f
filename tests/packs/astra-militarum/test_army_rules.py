import pytest

from tests.packs.kit import BETTER, PLAIN, THEM, US, WORSE, ability

FIRST_RANK = "First Rank, Fire! Second Rank, Fire!"
STATES = {
    "Move! Move! Move!": "move move move",
    "Fix Bayonets!": "fix bayonets",
    "Take Aim!": "take aim",
    FIRST_RANK: "first rank fire",
    "Take Cover!": "take cover",
    "Duty and Honour!": "duty and honour",
}
OFFICER = ability(
    """
    name = "Issue"
    when = { phase = "any" }
    if = { bearer = "may issue orders" }
    limit = "none"
    target = { within = "Order Range" }
    choose = { from = "Orders", replaces = true }
    until = "next command phase"
    also = [{ effect = [{ states = ["squadron commander", "aquilan eye", "spec ops veteran"] }] }]
    """,
    on="Hero",
)
ELITE = ability('when = { phase = "any" }\nchoose = { from = "Further Orders" }')


def regiment(sketch, *more, order=None):
    table = sketch(
        OFFICER,
        *more,
        faction="Astra Militarum",
        mine=("Squad", "Hero", "Wagon"),
        keywords={"Hero": ["Officer"], "Squad": ["Armoured Skirmisher"]},
    )
    if order:
        table.use("Issue", "Squad", options=[order])
    return table


def test_orders_that_change_attacks(sketch):
    aim, bayonets = (regiment(sketch, order=each) for each in ("Take Aim!", "Fix Bayonets!"))
    assert (aim.shots(), aim.blows()) == (BETTER, PLAIN)
    assert (bayonets.shots(), bayonets.blows()) == (PLAIN, BETTER)
    assert regiment(sketch, order="Take Cover!").shot_at() == WORSE


def test_first_rank_fire_is_for_rapid_fire_weapons(sketch):
    line = 'range = 24, A = 1, skill = 4, S = 4, AP = 0, D = 1, abilities = ["Rapid Fire 1"]'
    gun = f'{{ name = "Lasgun", profiles = [{{ {line} }}] }}'
    armed = ability(f'wargear = "Banner"\neffect = [{{ gains_weapon = {gun} }}]')
    table = regiment(sketch, armed, order=FIRST_RANK)
    assert (table.mean("Squad", "Horde", "Lasgun"), table.shots()) == (pytest.approx(2 / 8), PLAIN)


def test_orders_that_change_characteristics(sketch):
    assert regiment(sketch, order="Move! Move! Move!").stat("Squad", "M") == 9
    table = regiment(sketch, order="Duty and Honour!")
    assert (table.stat("Squad", "Ld"), table.stat("Squad", "OC")) == (6, 3)


def test_the_orders_of_detachments(sketch):
    assert regiment(sketch, order="On My Signal").has("Squad", "under orders")
    assert regiment(sketch, order="Move to the Shadows").shot_at() == WORSE
    table = regiment(sketch, order="Target Weak Spot")
    assert table.shots() == PLAIN
    table.measure("Squad", "Horde", 12)
    assert table.shots() == BETTER


def test_an_order_lasts_until_the_next_one_or_the_next_command_phase(sketch):
    table = regiment(sketch, order="Take Aim!")
    table.use("Issue", "Squad", options=["Fix Bayonets!"])
    table.go(1, THEM, "fight")
    assert (table.shots(), table.blows()) == (PLAIN, BETTER)
    table.go(2, US, "command")
    assert table.blows() == PLAIN


def test_a_further_order_adds_to_the_first_but_never_doubles_it(sketch):
    for order, state in STATES.items():
        table = regiment(sketch, ELITE, order="On My Signal")
        table.use("Test", options=[order])
        assert table.has("Squad", state)
        assert table.has("Squad", "on my signal")
    table = regiment(sketch, ELITE, order="Take Aim!")
    table.use("Test", options=["Take Aim!"])
    assert table.shots() == BETTER


def test_battle_shock_ends_an_order_for_good(sketch):
    table = regiment(sketch, order="Take Aim!")
    table.mark("Squad", "battle-shocked")
    assert table.shots() == PLAIN
    table = regiment(sketch, order="Take Aim!")
    table.test("Squad", passed=False)
    table.mark("Squad", "battle-shocked", on=False)
    assert table.shots() == PLAIN


def test_an_officer_also_gives_orders_in_the_phase_in_which_he_is_set_up(sketch):
    for place in (("reserves",), ("embarked", "Wagon")):
        table = regiment(sketch)
        table.move("Hero", *place)
        assert not table.has("Hero", "may issue orders")
        table.go(2, US, "movement")
        table.move("Hero", "battlefield")
        assert table.has("Hero", "may issue orders")
        table.next()
        assert not table.has("Hero", "may issue orders")


def test_an_order_does_nothing_for_a_unit_that_is_shocked_already(sketch):
    table = regiment(sketch)
    table.mark("Squad", "battle-shocked")
    table.use("Issue", "Squad", options=["Take Aim!"])
    assert table.shots() == PLAIN
