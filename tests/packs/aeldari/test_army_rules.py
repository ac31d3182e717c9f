from tests.packs.kit import THEM, US, ability

TOKENS = "Battle Focus tokens"


def warhost(sketch, *written, at=None, size="Strike Force", keywords=()):
    return sketch(
        *written,
        faction="Aeldari",
        mine=("Squad", "Brutes", "Wagon"),
        keywords=keywords,
        at=at,
        size=size,
    )


def test_tokens_follow_the_battle_size_and_do_not_carry_over(sketch):
    for size, tokens in (("Incursion", 2), ("Strike Force", 4), ("Onslaught", 6)):
        table = warhost(sketch, size=size)
        assert table.counter(TOKENS) == tokens
    table.go(2, US, "command")
    assert table.counter(TOKENS) == 6


def test_wraiths_and_lone_platforms_have_no_battle_focus(sketch):
    kinds = {
        "Squad": ["Guardians", "Support Weapon"],
        "Brutes": ["Wraithguard"],
        "Wagon": ["Support Weapon"],
    }
    table = warhost(sketch, keywords=kinds)
    assert [table.has(name, "battle focus") for name in kinds] == [True, False, False]


def test_any_number_of_units_are_swift_but_each_makes_one_manoeuvre_a_phase(sketch):
    table = warhost(sketch, at=(1, US, "movement"))
    for name in ("Squad", "Brutes"):
        table.use("Swift as the Wind", name)
    assert (table.stat("Squad", "M"), table.counter(TOKENS)) == (8, 2)
    table.use("Flitting Shadows", "Squad", warned=True)
    table.next()
    assert table.stat("Squad", "M") == 6


def test_flitting_shadows_lasts_the_turn_and_is_for_one_unit_a_phase(sketch):
    table = warhost(sketch, at=(1, US, "movement"))
    table.use("Flitting Shadows", "Squad")
    assert table.has("Squad", "manoeuvred")
    table.use("Flitting Shadows", "Brutes", warned=True)
    table.next()
    assert table.has("Squad", "cannot be overwatched")
    assert not table.has("Squad", "manoeuvred")


def test_star_engines_let_a_vehicle_advance_and_shoot(sketch):
    table = warhost(sketch, at=(1, US, "movement"))
    table.mark("Wagon", "advanced")
    assert table.has("Wagon", "unable to shoot")
    table.use("Star Engines", "Wagon")
    assert table.has("Wagon", "manoeuvred")
    table.next()
    assert not table.has("Wagon", "unable to shoot")


def test_sudden_strike_is_bought_after_the_charge(sketch):
    table = warhost(sketch, at=(1, US, "charge"))
    assert "Sudden Strike" not in table.offered()
    table.mark("Squad", "charged")
    table.use("Sudden Strike", "Squad")
    assert table.has("Squad", "manoeuvred")
    table.next()
    assert table.notes("Squad") == ["Sudden Strike"]


def test_manoeuvres_in_the_enemys_turn(sketch):
    table = warhost(sketch, at=(1, THEM, "movement"))
    table.mark("Horde", "fell back")
    table.use("Opportunity Seized", "Squad")
    assert table.has("Squad", "manoeuvred")
    table.next()
    table.use("Fade Back", "Squad")
    assert (table.has("Squad", "manoeuvred"), table.counter(TOKENS)) == (True, 2)


def test_other_rules_can_answer_a_spent_token(sketch):
    refund = ability('on = { event = "state gained", state = "spent focus", whose = "self" }')
    table = warhost(sketch, refund, at=(1, US, "movement"))
    table.use("Swift as the Wind", "Squad")
    assert table.waiting() == ["Test"]


def test_harlequins_do_not_lead_the_army_and_ynnari_need_their_detachment(sketch):
    def said(keyword):
        return sketch.warnings(faction="Aeldari", units=("Hero",), keywords=[keyword])

    assert said("Harlequins") == ("Hero cannot be the warlord (Disparate Paths).",)
    assert said("Ynnari") == ("Hero cannot be in this army (Disparate Paths).",)
