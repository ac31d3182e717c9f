"""Good play, in positions where the right choice is plain."""

import pytest

from engine.attack import best_play, play, rule_worth
from models.attack.odds import Decisions
from models.attack.scenario import Proposal, WeaponChoice, WeaponOption
from models.attack.scenario_format import scenario_from_json
from tests.engine.attack.rows import case, gun, leader, scenario, troops

STRIKE, SWEEP = gun(name="Strike", A=2, S=12, AP=-3, D=6), gun(name="Sweep", A=8)


def chosen(result):
    return {decision.label: decision.chosen for decision in result.decisions}


def played(*args, fixed=(), **fields):
    return best_play(Proposal(scenario(*args, **fields)), Decisions(fixed))


def either(weapons, models, **fields):
    rows = scenario(weapons, models).weapons
    choice = WeaponChoice("Blade", tuple(WeaponOption(row.name, (row,)) for row in rows))
    return Proposal(scenario([], models, **fields), (choice,))


@pytest.mark.parametrize(("unit", "best"), [(troops(10), "Sweep"), (troops(T=10, W=12), "Strike")])
def test_the_profile_suits_the_target(unit, best):
    result = best_play(either([STRIKE, SWEEP], [unit]))
    assert chosen(result) == {"Blade": best}
    assert [row.name for row in result.scenario.weapons] == [best]


def test_a_fixed_choice_stands_and_a_stale_one_is_ignored():
    proposal = either([STRIKE, SWEEP], [troops(10)])
    fixed = Decisions().fixing("weapon:Blade", "Strike")
    result = best_play(proposal, fixed)
    assert result.decisions[0].fixed
    assert result.odds.mean_damage == pytest.approx(2 * 4 / 6 * 5 / 6)
    for freed in (fixed.fixing("weapon:Blade", None), fixed.fixing("weapon:Blade", "Thrust")):
        assert chosen(best_play(proposal, freed)) == {"Blade": "Sweep"}


def test_an_engaged_model_takes_its_pistol():
    proposal = either([SWEEP, gun("Pistol")], [troops(10)], situation={"engaged": True})
    assert chosen(best_play(proposal)) == {"Blade": "Gun"}


def test_lethal_hits_are_declined_for_likely_devastating_wounds():
    result = best_play(Proposal(scenario_from_json(case("11e-lethal-hits-taken")["scenario"])))
    expected = case("11e-lethal-hits-declined")["expected"]
    assert result.odds.damage == pytest.approx(expected["damage"], abs=1e-9)


def test_tenth_edition_offers_no_choice_of_lethal_hits():
    assert played([gun("Lethal Hits", "Devastating Wounds")], [troops()], 10).decisions == ()


@pytest.mark.parametrize(("save", "best"), [(2, "All but criticals"), (7, "Failures")])
def test_fishing_pays_only_against_good_armour(save, best):
    result = played([gun("Twin-linked", "Devastating Wounds", S=8)], [troops(Sv=save)])
    assert chosen(result) == {"Gun: wound re-rolls": best}


def test_heavy_blows_fall_before_chip_damage():
    # A wounded model would waste part of a blow that kills a fresh one outright.
    result = played([gun(name="Light", A=4), gun(name="Heavy", A=4, D=3)], [troops(5, W=3)])
    assert chosen(result) == {"Order of attacks": "Heavy › Light"}


def test_precision_goes_for_the_frail_character_even_after_the_rows_move():
    rows = [leader(name="Tough", Sv=2, W=9), leader(name="Frail", Sv=7, W=2), troops(10, Sv=2)]
    result = played([gun("Precision", A=4)], rows)
    assert chosen(result)["Gun: Precision"] == "On Frail"
    row = result.scenario.weapons[0].choices.precision_model
    assert result.scenario.target.models[row].name == "Frail"


def test_the_defender_offers_the_better_save_unless_told_otherwise():
    rows = [troops(5, name="Bare", Sv=7), troops(5, name="Plated", Sv=2)]
    free = played([gun(A=3)], rows, 10)
    assert chosen(free) == {"Defender offers": "Plated › Bare"}
    assert free.odds.mean_damage == pytest.approx(3 * 4 / 6 * 3 / 6 * 1 / 6)
    told = played([gun(A=3)], rows, 10, fixed=(("defender", "Bare › Plated"),))
    assert told.odds.mean_damage == pytest.approx(3 * 4 / 6 * 3 / 6)


def test_a_search_cut_short_says_so_and_still_picks_the_weapon(monkeypatch):
    monkeypatch.setattr(play, "_MOST_WORK", 0)
    result = best_play(either([STRIKE, SWEEP], [troops(10)]))
    assert chosen(result) == {"Blade": "Sweep"}
    assert result.goal.endswith("too large to try every choice.")


def test_what_each_rule_is_worth():
    rules = [{"source": "Hatred", "ap": 1}, {"wound": 1}]
    attack = scenario(
        [gun("Lance", "Assault")], [troops()], modifiers=rules, situation={"cover": True}
    )
    whole = 3 / 6 * 4 / 6 * 4 / 6
    assert {(w.name, w.kind): w.destroyed for w in rule_worth(attack)} == pytest.approx(
        {
            ("Hatred", "rule"): whole - 3 / 6 * 4 / 6 * 3 / 6,
            ("Wound modifier", "rule"): whole - 3 / 6 * 3 / 6 * 4 / 6,
            ("Cover", "situation"): whole - 4 / 6 * 4 / 6 * 4 / 6,
            ("Lance", "ability"): 0,
        }
    )
