"""Single rules, against chances worked out by hand."""

from math import comb

import pytest

from engine.attack import held_back, resolve, steps, volley
from engine.attack.damage import wounding
from models.attack.scenario_format import scenario_from_json
from models.base import InputError
from tests.engine.attack.rows import CASES, gun, leader, odds, troops

HIT, WOUND, UNSAVED = 4 / 6, 3 / 6, 3 / 6


def slays(weapon, model=None, edition=11, **fields):
    return odds([weapon], [model or troops()], edition, **fields).destroyed


@pytest.mark.parametrize(("face", "chance"), [(6, 1 / 6), (5, 2 / 6), (4, 3 / 6)])
def test_overwatch_hits_on_its_own_roll_whatever_the_skill(face, chance):
    rules = {"situation": {"snap": True}, "modifiers": {"snap_hit": face, "hit": -1}}
    assert slays(gun(skill=6), edition=10, **rules) == pytest.approx(chance * WOUND * UNSAVED)


def test_only_an_invulnerable_save_in_use_is_rerolled():
    rule = {"reroll_invulnerable": "ones"}
    warded = slays(gun(AP=-2), troops(InSv=4), modifiers=rule)
    assert warded == pytest.approx(HIT * WOUND * (2 / 6 + 1 / 6 * 3 / 6))
    armoured = slays(gun(), troops(Sv=3, InSv=4), modifiers=rule)
    assert armoured == pytest.approx(HIT * WOUND * 2 / 6)


def test_only_a_critical_hit_gains_precision():
    rules = {"modifiers": {"precision_on_critical_hit": True}, "choices": {"precision": True}}
    result = odds([gun(D=2)], [troops(), leader()], 10, **rules)
    assert result.damage[1:3] == pytest.approx([3 / 6 / 4, 1 / 6 / 4])


@pytest.mark.parametrize(("strength", "wounds"), [(4, 3 / 6), (5, 3 / 6), (8, 4 / 6)])
def test_a_wound_modifier_that_needs_greater_strength(strength, wounds):
    result = slays(gun(S=strength), modifiers={"wound_if_stronger": -1})
    assert result == pytest.approx(HIT * wounds * UNSAVED)


@pytest.mark.parametrize("edition", [10, 11])
@pytest.mark.parametrize(("all_have_it", "hits"), [(True, 3 / 6), (False, 4 / 6)])
def test_stealth_needs_every_model(edition, all_have_it, hits):
    rows = [troops(modifiers={"stealth": True}), leader(modifiers={"stealth": all_have_it})]
    assert odds([gun()], rows, edition).mean_damage == pytest.approx(hits * WOUND * UNSAVED)


def test_a_weapon_row_can_give_its_target_cover():
    covered = gun(modifiers={"cover": True})
    assert slays(covered) == pytest.approx(3 / 6 * WOUND * UNSAVED)
    assert slays(covered, edition=10) == pytest.approx(HIT * WOUND * 2 / 6)


def test_a_rows_modifiers_stack_and_its_situation_overrides():
    row = gun(modifiers=[{"ap": 1}], situation={"cover": False})
    result = slays(row, modifiers={"ap": 1}, situation={"cover": True})
    assert result == pytest.approx(HIT * WOUND * 5 / 6)


def test_a_hit_modifier_on_only_some_models_is_reported():
    result = odds([gun()], [troops(), leader(modifiers={"source": "Smoke", "hit": -1})])
    assert result.mean_damage == pytest.approx(HIT * WOUND * UNSAVED)
    assert result.not_counted == ("Smoke (hit): only some target models have it",)


def test_one_reroll_serves_the_whole_attack():
    weapons = [gun(AP=-3, S=8), gun(AP=-4, S=8)]
    result = odds(weapons, [troops(5)], modifiers={"reroll_one": ["hit"]})
    assert result.mean_damage == pytest.approx((2 * HIT + (1 - HIT**2) * HIT) * 5 / 6)


def test_a_critical_that_needs_success_turns_no_failure_into_a_wound():
    weapon, rule = gun("Devastating Wounds"), {"critical_wound_on_success": 5}
    assert slays(weapon, troops(T=8), modifiers=rule) == pytest.approx(HIT / 6)
    assert slays(weapon, modifiers=rule) == pytest.approx(HIT * (2 / 6 + UNSAVED / 6))


def test_a_void_face_fails_even_if_critical():
    result = slays(gun("Lethal Hits"), modifiers={"hit_fails_on": 6})
    assert result == pytest.approx(3 / 6 * WOUND * UNSAVED)


def test_only_the_first_failed_save_is_negated():
    result = odds([gun(), gun(S=8)], [leader()], modifiers={"negate_failed_saves": 1})
    assert result.mean_damage == pytest.approx(HIT * WOUND * UNSAVED * HIT * 5 / 6 * UNSAVED)


@pytest.mark.parametrize(("edition", "twice"), [(10, 1 / 6), (11, 11 / 36)])
def test_a_fragile_save_ends_with_its_first_failure(edition, twice):
    # Rolled together, a 1 on either die comes first and leaves no save for the other.
    archon = leader(InSv=2, modifiers={"fragile_invulnerable": True})
    result = odds([gun("Torrent", A=2, S=8, AP=-3)], [archon], edition)
    assert result.damage[2] == pytest.approx((5 / 6) ** 2 * twice)


def test_mortal_wounds_spill():
    explosives = {"dice": 6, "outcomes": [{"on": 4, "target": 1}]}
    result = odds([], [troops(3, W=2)], mortal_wounds=[explosives])
    assert result.damage == pytest.approx([comb(6, n) / 64 for n in range(7)])
    assert result.slain == pytest.approx([7 / 64, 35 / 64, 21 / 64, 1 / 64])


@pytest.mark.parametrize(
    ("edition", "keyword", "lost"),
    [
        (11, "Infantry", [4 / 6, 2 / 6, 0, 0, 0]),
        (11, "Vehicle", [4 / 6, 0, 0, 2 / 6, 0]),
        (10, "Infantry", [5 / 6, 0, 1 / 6, 0, 0]),
    ],
)
def test_hazardous(edition, keyword, lost):
    attacker = {"keywords": [keyword], "models": [troops(2, W=2)]}
    result = odds([gun("Hazardous")], [troops()], edition, attacker=attacker)
    assert result.attacker.damage == pytest.approx(lost)


def test_a_weapon_that_cannot_shoot_is_left_out_with_the_reason():
    result = odds([gun(), gun("Pistol", name="Pistol")], [troops()], situation={"engaged": True})
    assert result.destroyed == pytest.approx(HIT * WOUND * UNSAVED)
    assert result.left_out == ("Gun: only Close-quarters guns (Pistols) can shoot while engaged",)


def test_a_result_names_the_rulings_that_it_depends_on():
    weapons = [gun("Devastating Wounds", "Lethal Hits", D=2)]
    rules = {"modifiers": {"damage_reduction": 1}, "situation": {"snap": True}}
    assert odds(weapons, [leader()], **rules).rulings == ("reduce_devastating", "snap_criticals")
    assert odds(weapons, [leader()], 10, **rules).rulings == ()
    assert odds(weapons, [leader()]).rulings == ()


@pytest.mark.parametrize("edition", [10, 11])
def test_a_thousand_attacks_into_a_hundred_models(edition):
    weapons = [gun("Devastating Wounds", count=500, AP=ap) for ap in (0, -1)]
    result = odds(weapons, [troops(99, W=5), leader(W=5)], edition)
    # Far too few wounds to reach the last model, so none is wasted.
    assert result.mean_damage == pytest.approx(500 * HIT * (2 / 6 + 2 / 6 * (3 / 6 + 4 / 6)))


def test_a_thousand_precise_attacks_slay_the_leader_and_then_his_bodyguard():
    rows = [troops(300, W=1), leader(W=5)]
    result = odds([gun("Precision", count=1000)], rows, choices={"precision": True})
    assert result.mean_slain == pytest.approx(result.mean_damage - 4)


def test_three_single_rerolls_among_many_dice_are_spent_as_the_binomial_says():
    """At 2+, fewer than three of 60 dice miss about once in 700 times."""
    weapon, dice = gun(count=60, skill=2), 60
    target = [troops(100, W=1, Sv=7)]
    result = odds([weapon], target, modifiers={"reroll_one": ["hit"] * 3})
    spent = sum(min(3, n) * comb(dice, n) * 5 ** (dice - n) / 6**dice for n in range(dice + 1))
    assert result.mean_damage == pytest.approx((dice + spent) * 5 / 6 * 3 / 6, abs=1e-10)


def test_work_that_would_take_many_seconds_is_refused_before_it_is_done(monkeypatch):
    moved = []
    monkeypatch.setattr(steps._Sparse, "__call__", lambda _, rows: moved.append(len(rows)) or rows)
    rows = [troops(450, W=3), leader(W=5, Sv=2), leader(W=4, Sv=2)]
    with pytest.raises(InputError, match="too large to work out exactly"):
        odds([gun("Precision", count=5000)], rows, choices={"precision": True})
    assert set(moved) <= {1}


def test_too_many_ways_to_be_wounded_are_refused():
    rows = [troops(400, W=6), leader(W=20), leader(W=19)]
    with pytest.raises(InputError, match="too large to work out exactly"):
        odds([gun("Precision"), gun(S=5)], rows, choices={"precision": True})


@pytest.mark.parametrize(
    ("module", "threshold"), [(steps, "DENSE_UP_TO"), (held_back, "FEW_COMBINATIONS")]
)
def test_the_methods_for_large_attacks_meet_the_worked_cases(module, threshold, monkeypatch):
    monkeypatch.setattr(module, threshold, 0)
    wounding.cache_clear()
    volley._stages.cache_clear()
    for case in CASES:
        damage = resolve(scenario_from_json(case["scenario"])).damage
        assert damage == pytest.approx(case["expected"]["damage"], abs=1e-9), case["name"]
    wounding.cache_clear()
    volley._stages.cache_clear()


def test_both_ways_to_hold_back_devastating_wounds_agree(monkeypatch):
    weapons = [gun("Devastating Wounds", A=5, D=damage) for damage in (3, 1, "D3")]
    results = []
    for threshold in (0, 10**6):
        monkeypatch.setattr(held_back, "FEW_COMBINATIONS", threshold)
        results.append(odds(weapons, [troops(3, W=3, FNP=6), leader(Sv=2)], 10).damage)
    assert results[0] == pytest.approx(results[1], abs=1e-12)


@pytest.mark.parametrize(
    ("ability", "leaders", "wounding"),
    [
        ("Anti-Character 2+", 1, 5 / 6),
        ("Anti-Character 2+", 0, 1 / 6),
        ("Anti-non-Character 2+", 1, 1 / 6),
        ("Twin-linked: Character", 1, 11 / 36),
        ("Hunter: Character", 1, 1 / 6),
        ("Hunter: Character", 0, 0),
    ],
)
def test_a_character_gives_its_unit_the_keyword(ability, leaders, wounding):
    rows = [troops(5, T=6, Sv=7), leader(count=leaders, T=6, Sv=7)]
    assert odds([gun(ability, skill=2, S=2)], rows).mean_damage == pytest.approx(5 / 6 * wounding)


@pytest.mark.parametrize(("strength", "wounds"), [(4, 3 / 6 * 8 / 6), (8, 5 / 6 * 7 / 6)])
def test_ones_and_twos_are_rerolled_where_they_fail(strength, wounds):
    result = slays(gun(S=strength), modifiers={"reroll_wounds": "ones and twos"})
    assert result == pytest.approx(HIT * wounds * UNSAVED)


def test_a_modifier_to_any_save_roll_reaches_the_invulnerable_save():
    armour, both = {"save_roll": 1}, {"save_roll": 1, "invulnerable_roll": 1}
    assert slays(gun(AP=-3), troops(InSv=4), modifiers=armour) == pytest.approx(HIT * WOUND / 2)
    assert slays(gun(AP=-3), troops(InSv=4), modifiers=both) == pytest.approx(HIT * WOUND / 3)
    assert slays(gun(AP=-4), modifiers=both) == pytest.approx(HIT * WOUND)


@pytest.mark.parametrize(("save", "more", "unsaved"), [(4, 0, 2), (3, 0, 2), (3, -1, 2), (2, 0, 1)])
def test_a_save_that_improves_to_a_limit(save, more, unsaved):
    result = slays(gun(), troops(Sv=save), modifiers={"improve_save_to": 3, "save": more})
    assert result == pytest.approx(HIT * WOUND * unsaved / 6)


def test_melta_is_added_to_damage_that_is_set():
    rules = {"modifiers": {"set_damage": 1}, "situation": {"half_range": True}}
    result = odds([gun("Melta 2", D="D6")], [troops(W=9)], **rules)
    assert result.damage[3] == pytest.approx(HIT * WOUND * UNSAVED)


def test_a_defence_against_damage_1_tells_the_weapons_of_one_attack_apart():
    rule = {"only_if": "Damage 1", "save_roll": 1}
    result = odds([gun(), gun(D=2)], [troops(W=9)], modifiers=rule)
    assert result.mean_damage == pytest.approx(HIT * WOUND * (2 / 6 + 2 * UNSAVED))


@pytest.mark.parametrize(("ability", "hit", "damage"), [("Heavy", 3, 1), ("Ignores Cover", 4, 2)])
def test_a_defence_that_needs_cover_from_the_weapon(ability, hit, damage):
    rules = [{"only_if": "cover", "damage_reduction": 1}, {"stealth": True}]
    result = odds([gun(ability, D=2)], [troops(W=9)], modifiers=rules)
    assert result.mean_damage == pytest.approx(hit / 6 * WOUND * UNSAVED * damage)


@pytest.mark.parametrize(
    ("rule", "fails"),
    [({"hazard_roll": 1}, 1 / 6), ({"hazard_roll": -2}, 4 / 6), ({"reroll_hazard": True}, 1 / 9)],
)
def test_hazard_rolls_are_modified_and_rerolled(rule, fails):
    result = odds([gun("Hazardous")], [troops()], modifiers=rule)
    assert result.attacker.mean_damage == pytest.approx(fails)


@pytest.mark.parametrize(
    ("rule", "hit"),
    [
        ({}, 0),
        ({"blast_while_engaged": True}, 3 / 6),
        ({"loses_abilities": ["Blast"]}, 3 / 6),
        ({"blast_while_engaged": True, "ignore_modifiers": ["engaged"]}, HIT),
        ({"blast_while_engaged": True, "cannot_attack": True}, 0),
    ],
)
def test_blast_into_its_own_engagement(rule, hit):
    rules = {"attacker": {"keywords": ["Vehicle"]}, "situation": {"engaged": True}}
    assert slays(gun("Blast"), modifiers=rule, **rules) == pytest.approx(hit * WOUND * UNSAVED)
