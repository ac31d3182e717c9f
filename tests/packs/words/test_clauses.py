"""When a clause is used, on which units, at what price, and what sets it off."""

import pytest

from engine.battle.now.offers import offer_of
from engine.battle.uses.rolls import roll_results
from engine.battle.uses.use_rule import use_of
from models.battle import actions as do
from tests.packs.kit import BETTER, PLAIN, THEM, US, ability, army_rule, stratagem

HIT = "effect = [{ attacking = { hit = 1 } }]"
GAIN = "do = [{ gain = { Marks = 1 } }]"
ARMY = ("Squad", "Brutes", "Hero", "Wagon")


def test_a_clause_comes_up_at_its_time_and_lasts_as_long_as_it_says(sketch):
    timing = 'when = { turn = "opponent", phase = "charge" }'
    table = sketch(stratagem(f'{timing}\ntarget = {{}}\nuntil = "end of turn"\n{HIT}'))
    for moment, offered in (((US, "charge"), 0), ((THEM, "shooting"), 0), ((THEM, "charge"), 1)):
        table.go(1, *moment)
        assert table.offered().count("Test") == offered
    table.use("Test", "Squad")
    table.next()
    assert (table.counter("CP"), table.blows()) == (5, BETTER)
    table.next()
    assert table.blows() == PLAIN


def test_an_automatic_clause_at_the_end_of_a_phase(sketch):
    timing = 'when = { turn = "own", phase = "movement", step = "end" }'
    rule = army_rule(f'{timing}\nprompt = "automatic"\nif = {{ rounds = [2] }}\n{GAIN}')
    table = sketch(rule, at=(2, US, "movement"))
    assert table.counter("Marks") == 0
    table.next()
    assert table.counter("Marks") == 1


def test_a_second_clause_and_a_price_in_counters(sketch):
    table = sketch(army_rule(f'[[also]]\nname = "Spend"\nwhen = {{}}\ncost = {{ CP = 2 }}\n{HIT}'))
    table.use("Spend")
    assert (table.counter("CP"), table.shots()) == (3, BETTER)


def uses_allowed(table, *holders, moment=None):
    """How many of these uses, one by each holder, are made before one is warned of."""
    for made, holder in enumerate(holders):
        if table.do(do.UseRule(table.ref("Test", held_by=holder))).warnings:
            return made
        if moment:
            table.go(*moment)
    return len(holders)


def test_how_often_a_clause_can_be_used(sketch):
    def table(words):
        return sketch(ability(f"when = {{}}\n{words}"), mine=("Squad", "Squad"))

    later = 2, US, "command"
    assert uses_allowed(table(""), "a1", "a2", "a1") == 2
    assert uses_allowed(table('limit = "battle"'), "a1", "a1", moment=later) == 1
    assert uses_allowed(table("uses = 2"), "a1", "a1", "a1") == 2
    assert uses_allowed(table("shared = true"), "a1", "a2") == 1
    assert uses_allowed(table('army_limit = "battle"'), "a1", "a2", moment=later) == 1
    assert uses_allowed(table('uses_per = "Infantry"'), "a1", "a1", "a1") == 2


def test_a_token_is_the_units_even_when_its_carrier_is_dead(sketch):
    table = sketch(ability('when = {}\nwargear = "Banner"\nper_wargear = true'))
    table.do(do.SetWounds("a1", 0, 0))
    assert uses_allowed(table, "a1", "a1") == 1


def test_how_often_one_unit_can_be_its_target(sketch):
    table = sketch(stratagem('when = {}\ntarget = {}\ntarget_limit = "battle"'), mine=ARMY)
    table.use("Test", "Squad")
    table.next()
    table.use("Test", "Squad", warned=True)


def test_a_psyker_spends_its_level_in_a_round(sketch):
    power = (
        'when = {}\nlimit = "none"\npsychic_level = 2\nalso = [{ effect = [{ psyker_level = 3 }] }]'
    )
    assert uses_allowed(sketch(ability(power)), "a1", "a1") == 1


def test_copies_of_a_rule_add_up_only_if_it_stacks(sketch):
    for stacks, move in (("false", 7), ("true", 8)):
        rule = ability(f'stacks = {stacks}\neffect = [{{ to = "army", move = 1 }}]')
        assert sketch(rule, mine=("Squad", "Squad")).stat("a1", "M") == move


def test_a_clause_for_a_destroyed_model(sketch):
    table = sketch(
        ability("when = {}\nwhile_destroyed = true\ndo = [{ revive = 2 }]", "Hero"), mine=ARMY
    )
    assert "Test" not in table.offered()
    table.kill("Hero")
    table.use("Test")
    assert table.wounds("Hero") == 2


def test_a_clause_used_instead_of_another(sketch):
    table = sketch(
        army_rule('name = "Order"\nwhen = {}'), ability('when = {}\ninstead_of = "Order"')
    )
    table.use("Test")
    table.use("Order", warned=True)


def test_an_ability_offers_the_armys_clause_at_its_own_time(sketch):
    rouse = army_rule('name = "Rouse"\nwhen = {}\ntarget = {}\neffect = [{ states = ["roused"] }]')
    own = 'when = { phase = "fight" }\noffers = "Rouse"\neffect = [{ if = { unit = "roused" }, attacking = { hit = 1 } }]'
    sketch(rouse, ability(own)).use("Rouse", "Squad", warned=True)
    table = sketch(rouse, ability(own), at=(1, US, "fight"))
    table.use("Rouse", "Squad")
    assert table.blows() == BETTER


def test_a_stratagem_for_a_battle_shocked_unit(sketch):
    for despite in ("true", "false"):
        table = sketch(stratagem(f"when = {{}}\ntarget = {{}}\ndespite_battle_shock = {despite}"))
        table.mark("Squad", "battle-shocked")
        table.use("Test", "Squad", warned=despite == "false")


def pickable(table, title="Test"):
    offer = offer_of(table.rules, table.ref(title))
    return [table.battle.units[each].name for each in (*offer.targets, *offer.enemies)]


def picking(sketch, pick, on="Hero", word="target"):
    return sketch(ability(f"when = {{}}\n{word} = {{ {pick} }}", on), mine=ARMY)


def test_who_can_be_picked(sketch):
    assert pickable(picking(sketch, 'is = "Vehicle/Character"')) == ["Hero", "Wagon"]
    assert pickable(picking(sketch, "models_at_most = 3")) == ["Brutes", "Hero", "Wagon"]
    assert pickable(picking(sketch, "if = { rounds = [2] }")) == []
    table = picking(sketch, "lost_model_of = 1")
    for name in ("Squad", "Brutes"):
        table.kill(name, 1)
    assert pickable(table) == ["Squad"]
    table = picking(sketch, "within = 12", word="enemy")
    assert pickable(table) == ["Horde"]
    table.measure("Hero", "Horde", 13)
    assert pickable(table) == []


def test_how_many_are_picked(sketch):
    picking(sketch, "count = 2").use("Test", "Squad", "Brutes")
    picking(sketch, "").use("Test", "Squad", "Brutes", warned=True)
    assert "Test" in picking(sketch, 'is = "Monster", optional = true').offered()


def test_picks_that_ask_about_a_transport(sketch):
    def aboard(pick, on):
        table = picking(sketch, pick, on)
        table.move("Hero", "embarked", "Wagon")
        table.move("Brutes", "embarked")
        return pickable(table)

    assert aboard('is = "embarked", aboard = true', "Wagon") == ["Hero"]
    assert aboard('is = "embarked", transport = "Fly"', "Wagon") == ["Brutes"]
    assert aboard("carrier = true", "Hero") == ["Wagon"]


def test_a_partner(sketch):
    def paired(words):
        effect = 'effect = [{ to = "partner", attacking = { hit = 1 } }]'
        return sketch(
            stratagem(f"when = {{}}\ntarget = {{}}\npartner = {{ {words} }}\n{effect}"), mine=ARMY
        )

    paired("").use("Test", "Squad", "Squad", warned=True)
    paired("itself = true").use("Test", "Squad", "Squad")
    table = paired("targeted = false")
    table.mark("Squad", "battle-shocked")
    table.use("Test", "Hero", "Squad")
    assert table.shots() == BETTER


def test_the_culprit_alone_can_be_picked(sketch):
    rule = ability('on = { event = "model destroyed", whose = "self" }\nenemy = { culprit = true }')
    table = sketch(rule, theirs=("Horde", "Tank"))
    table.kill("Squad", 1, by="Tank")
    table.use("Test", enemies=["Horde"], warned=True)


def marks_for(sketch, trigger, *events, on="Hero", more=(), mine=ARMY):
    """The Marks in hand after each event, from a clause that gives one for each that it answers."""
    rule = ability(f'on = {{ {trigger} }}\nprompt = "automatic"\n{GAIN}', on)
    table = sketch(rule, *more, mine=mine, theirs=("Horde", "Tank", "Boss"))
    found = []
    for event in events:
        event(table)
        found.append(table.counter("Marks"))
    return found


def kill(*named, **credit):
    return lambda table: table.kill(*named, **credit)


def test_what_sets_off_a_trigger(sketch):
    dies = 'event = "unit destroyed", whose = "enemy"'
    assert marks_for(sketch, f'{dies}, unit = "Vehicle"', kill("Horde"), kill("Tank")) == [0, 1]
    by_two = kill("Horde", by="Squad", attack="ranged"), kill("Tank", by="Hero", attack="melee")
    for credit in ('by = "unit"', 'by_unit = "Character"', 'attack = "melee"'):
        assert marks_for(sketch, f"{dies}, {credit}", *by_two) == [0, 1]
    sergeant = 'event = "model destroyed", whose = "own", model = "Sergeant"'
    assert marks_for(sketch, sergeant, kill("Squad", 9), kill("Squad")) == [0, 1]
    moves = [lambda t, move=move: t.mark("Horde", move) for move in ("advanced", "fell back")]
    assert marks_for(
        sketch, 'event = "state gained", state = "fell back", whose = "enemy"', *moves
    ) == [0, 1]


def test_a_trigger_that_asks_which_rule_caused_its_event(sketch):
    scare = army_rule(
        'name = "Scare"\nwhen = {}\nenemy = {}\ndo = [{ to = "enemy", battle_shock = {} }]'
    )
    events = (
        lambda table: table.test("Horde", passed=False),
        lambda table: (table.use("Scare", enemies=["Tank"]), table.test("Tank", passed=False)),
    )
    failed = 'event = "battle-shock failed", whose = "enemy", forced_by = "Scare"'
    assert marks_for(sketch, failed, *events, more=[scare]) == [0, 1]
    smite = army_rule(
        'name = "Smite"\nwhen = {}\nenemy = {}\ndo = [{ to = "enemy", destroy_models = 1 }]'
    )
    events = (lambda table: table.use("Smite", enemies=["Boss"]), kill("Tank"))
    dies = 'event = "unit destroyed", whose = "enemy", from_rules = false'
    assert marks_for(sketch, dies, *events, more=[smite]) == [0, 1]


OPTIONS = """
[[option]]
name = "Aim"
needs = [{ of = 2, at_least = 4 }]
effect = [{ attacking = { hit = 1 } }]
[[option]]
name = "Run"
needs = [{ of = 2 }]
effect = [{ move = 1 }]
"""


def choosing(sketch, words, *more):
    rule = (
        f'when = {{}}\nlimit = "none"\nuntil = "end of battle"\nchoose = {{ {words} }}\n{OPTIONS}'
    )
    return sketch(army_rule(rule), *more, mine=ARMY)


def test_how_many_options_are_chosen_and_how_often(sketch):
    choosing(sketch, "").use("Test", options=["Aim", "Run"], warned=True)
    choosing(sketch, "count = 2").use("Test", options=["Aim", "Run"])
    choosing(sketch, "random = 2").use("Test", options=["Aim", "Run"], at_random=True)
    choosing(sketch, "random = 1, only_random = true").use("Test", options=["Aim"], warned=True)
    table = choosing(sketch, "once_each = true")
    table.use("Test", options=["Aim"])
    table.use("Test", options=["Aim"], warned=True)
    table = choosing(sketch, "replaces = true")
    for option in ("Aim", "Run"):
        table.use("Test", options=[option])
    assert (table.shots(), table.stat("Squad", "M")) == (PLAIN, 7)


def test_options_bought_with_dice(sketch):
    for dice, warned in (("3316", True), ("4416", False)):
        table = choosing(sketch, "dice = 4")
        table.roll("Test", dice)
        table.use("Test", options=["Aim"], warned=warned)


def test_options_borrowed_from_the_armys_list(sketch):
    loan = stratagem(
        'name = "Loan"\nwhen = {}\ntarget = {}\nchoose = { from = "Test", not_active = true }'
    )
    table = choosing(sketch, "", loan)
    table.use("Test", options=["Run"])
    table.use("Loan", "Squad", options=["Aim"])
    assert (table.shots(), table.shots("Brutes")) == (BETTER, pytest.approx(3 / 8))
    table = choosing(sketch, "", loan)
    table.use("Test", options=["Run"])
    table.use("Loan", "Squad", options=["Run"], warned=True)


def test_a_choice_that_is_due_is_named_as_not_counted_until_it_is_made(sketch):
    due = f'when = {{}}\nprompt = "due"\nchoose = {{ label = "Doctrine" }}\n{OPTIONS}'
    table = sketch(army_rule(due))
    assert table.scenario("Squad", "Horde", "Rifle").not_counted == ("Doctrine (not chosen yet)",)
    assert table.scenario("Horde", "Squad", "Rifle").not_counted == ()
    table.use("Test", options=["Run"])
    assert table.scenario("Squad", "Horde", "Rifle").not_counted == ()


def test_what_an_option_asks_for_itself(sketch):
    def use(words, **warned):
        option = f'option = [{{ name = "One", {words} }}]'
        table = sketch(army_rule(f"when = {{}}\ntarget = {{}}\nenemy = {{}}\n{option}"))
        table.use("Test", "Squad", enemies=["Horde"], options=["One"], **warned)
        return table

    for words in (
        'target = { is = "Vehicle" }',
        'enemy = { is = "Vehicle" }',
        "if = { rounds = [2] }",
    ):
        use(words, warned=True)
    table = use("cost = { CP = 2 }, do = [{ gain = { Marks = 1 } }]")
    assert (table.counter("CP"), table.counter("Marks")) == (3, 1)


def chances(table, **picked):
    use = use_of(table.battle, do.UseRule(table.ref("Test"), **picked))
    return [(result.label, result.chances) for result in roll_results(table.rules, use)]


def test_a_leadership_test_with_outcomes(sketch):
    pact = f'when = {{}}\nroll = {{ leadership = "own" }}\n{HIT}\ndo = [{{ if = {{ roll = "failed" }}, destroy_models = 2 }}]'
    table = sketch(ability(pact))
    assert chances(table)[1] == ("Passed (7+)", {"2D6": pytest.approx(21 / 36)})
    table.use("Test", roll="passed")
    assert table.shots() == BETTER
    table.next()
    table.use("Test", roll="failed")
    assert table.shots() == pytest.approx(8 / 6)


def test_a_roll_with_thresholds(sketch):
    cast = 'when = {}\nroll = { dice = ["D6"] }\neffect = [{ if = { roll = [6, 99] }, attacking = { hit = 1 } }]'
    table = sketch(ability(cast), ability('name = "Focus"\neffect = [{ rolls = { Test = 2 } }]'))
    assert chances(table) == [
        ("3–5", {"D6": pytest.approx(1 / 2)}),
        ("6+", {"D6": pytest.approx(1 / 2)}),
    ]
    table.use("Test", roll=5)
    assert table.shots() == PLAIN
    table.next()
    table.use("Test", roll=6)
    assert table.shots() == BETTER


DOCTRINES = """name = "Doctrines"
when = {}
choose = { once_each = true, replaces = true }
until = "end of battle"
option = [
    { name = "Aim", effect = [{ attacking = { hit = 1 } }] },
    { name = "Run" },
    { name = "Hide" },
    { name = "Secret", if = { army = "initiated" } },
]"""


def option_names(table, title):
    return [option.name for option in table.rules.options(table.ref(title))]


def test_borrowing_only_some_options_and_hiding_those_that_cannot_hold(sketch):
    borrow = 'when = {}\nchoose = { from = "Doctrines", only = ["Run"] }'
    table = sketch(army_rule(DOCTRINES), ability(borrow))
    assert option_names(table, "Test") == ["Run"]
    assert option_names(table, "Doctrines") == ["Aim", "Run", "Hide"]
    rite = ability('when = {}\ndo = [{ set_army = ["initiated"] }]')
    assert "Secret" in option_names(sketch(army_rule(DOCTRINES), rite), "Doctrines")


def test_a_pick_of_the_rules_own_unit_wherever_it_is(sketch):
    own = 'when = {}\ntarget = { own = true }\nchoose = { from = "Doctrines", replaces = true }'
    table = sketch(army_rule(DOCTRINES), ability(own), mine=("Squad", "Squad"))
    table.move("a1", "reserves")
    assert offer_of(table.rules, table.ref("Test", held_by="a1")).targets == ("a1",)
    table.use("Doctrines", options=["Aim"])
    table.use("Test", "a1", options=["Run"], held_by="a1")
    assert (table.shots("a1"), table.shots("a2")) == (PLAIN, BETTER)


def test_one_more_pick_shared_by_two_options(sketch):
    table = sketch(army_rule(DOCTRINES), army_rule('effect = [{ extra_uses = { "Aim/Run" = 1 } }]'))
    picks = ("Aim", 0), ("Run", 0), ("Hide", 0), ("Run", 0), ("Aim", 1), ("Hide", 1)
    for option, warned in picks:
        table.use("Doctrines", options=[option], warned=bool(warned))
        table.next()


def test_extra_uses_of_a_units_clause_add_up(sketch):
    def more(name):
        return army_rule(f'name = "{name}"\neffect = [{{ extra_uses = {{ Test = 1 }} }}]')

    table = sketch(ability("when = {}"), more("Drill"), more("Vox"))
    assert uses_allowed(table, *["Squad"] * 5) == 3


def test_one_units_repeated_uses_stack(sketch):
    text = 'when = {}\nlimit = "none"\nstacks = true\neffect = [{ attacking = { attacks = 1 } }]'
    table = sketch(ability(text))
    table.use("Test")
    table.use("Test")
    assert table.weapon("Squad", "Rifle").A == "3"


def chance_of_passing(table, title):
    use = use_of(table.battle, do.UseRule(table.ref(title)))
    return roll_results(table.rules, use)[1].chances["2D6"]


def test_a_modifier_to_every_leadership_test_and_a_reroll_of_one(sketch):
    tests = [ability(f'name = "{n}"\nwhen = {{}}\nroll = {{ leadership = "own" }}') for n in "AB"]
    table = sketch(*tests, ability('effect = [{ leadership_test = -1, reroll_for = ["A"] }]'))
    assert chance_of_passing(table, "B") == pytest.approx(15 / 36)
    assert chance_of_passing(table, "A") == pytest.approx(1 - (21 / 36) ** 2)
    assert table.test_odds("Squad").chance == pytest.approx(21 / 36)


def test_a_modifier_to_the_dice_of_deadly_demise(sketch):
    volatile = 'while_destroyed = true\neffect = [{ rolls = { "Deadly Demise" = 2 } }]'
    table = sketch(
        ability(volatile, "Wagon"), mine=("Wagon",), abilities={"Wagon": ["Deadly Demise D3"]}
    )
    table.kill("Wagon")
    table.use("Deadly Demise D3", enemies=["Horde"])
    assert table.mean_mortal_wounds("Deadly Demise D3") == pytest.approx(3 / 6 * 2)


def test_an_option_that_is_paid_for_with_a_die_of_its_number(sketch):
    text = """counters = ["Fate"]
    pool = "Fate"
    when = {}
    limit = "none"
    cost = { Fate = 1 }
    option = [{ name = "Two", die = 2 }, { name = "Five", die = 5 }]"""
    table = sketch(army_rule(text))
    table.do(do.SetPool(US, "Fate", (1, 5, 6)))
    table.use("Test", options=["Five"])
    assert table.battle.sides[US].pools == {"Fate": (1, 6)}
    table.use("Test", options=["Two"], warned=True)


@pytest.mark.parametrize("how", ["click", "test", "rule"])
def test_becoming_battle_shocked_is_one_event_however_it_comes(sketch, how):
    on = 'on = { event = "state gained", state = "battle-shocked", whose = "own" }'
    backlash = ability('name = "Backlash"\nwhen = {}\ndo = [{ give = ["battle-shocked"] }]')
    table = sketch(army_rule(f'{on}\nprompt = "automatic"\n{GAIN}'), backlash)
    {
        "click": lambda: table.mark("Squad", "battle-shocked"),
        "test": lambda: table.test("Squad", passed=False),
        "rule": lambda: table.use("Backlash"),
    }[how]()
    table.next()
    assert (table.counter("Marks"), table.has("Squad", "battle-shocked")) == (1, True)


def test_a_triggers_bearer_is_the_unit_with_the_rule_not_the_events(sketch):
    on = 'on = { event = "unit destroyed", whose = "own" }\nif = { bearer = "Character" }'
    table = sketch(ability(f'{on}\nprompt = "automatic"\n{GAIN}', "Hero"), mine=ARMY)
    table.kill("Wagon")
    assert table.counter("Marks") == 1


def test_a_choice_passed_over_is_named_again_once_it_is_due_again(sketch):
    text = """when = { turn = "own", phase = "command" }
    prompt = "due"
    until = "next command phase"
    option = [{ name = "Aim", effect = [{ attacking = { hit = 1 } }] }]"""
    table = sketch(army_rule(text))
    table.do(do.SkipRule(table.ref("Test")))
    for battle_round, named in ((1, ()), (2, ("Test (not chosen yet)",))):
        table.go(battle_round, US, "shooting")
        assert table.scenario("Squad", "Horde", "Rifle").not_counted == named
