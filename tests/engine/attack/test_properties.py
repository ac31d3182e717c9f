"""What must hold of any attack."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.attack import best_play, resolve, rule_worth
from engine.distribution import at_least
from models.attack.odds import Decisions
from models.attack.scenario import Proposal
from models.attack.scenario_format import scenario_from_json, scenario_to_json
from tests.engine.attack.generated import generate
from tests.engine.attack.rows import gun, odds, troops

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
scenarios = st.builds(generate, st.integers(0, 10**6), st.booleans()).map(scenario_from_json)
editions = st.sampled_from([10, 11])
ABILITIES = ["Lethal Hits", "Sustained Hits D3", "Devastating Wounds", "Twin-linked", "Blast"]
guns = st.fixed_dictionaries(
    {
        "A": st.integers(1, 12),
        "skill": st.integers(2, 6),
        "S": st.integers(1, 12),
        "AP": st.integers(-4, 0),
        "D": st.sampled_from([1, 2, 3, "D3", "D6+1"]),
        "abilities": st.lists(st.sampled_from(ABILITIES), unique=True),
    }
).map(lambda fields: gun(**fields))
plain_units = st.builds(
    troops,
    st.integers(1, 8),
    T=st.integers(2, 10),
    Sv=st.integers(2, 7),
    W=st.integers(1, 5),
    FNP=st.sampled_from([None, 5]),
)


def never_worse(better, worse):
    pairs = zip(at_least(better.damage), at_least(worse.damage), strict=True)
    return all(more >= less - 1e-12 for more, less in pairs)


@seeded
@given(scenarios)
def test_chances_sum_to_one_and_the_funnels_to_the_mean(scenario):
    result = resolve(scenario)
    for chances in (result.damage, result.slain):
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)
    assert result.destroyed == pytest.approx(result.damage[-1])
    stages = [stage for funnel in result.funnels for stage in funnel.stages]
    lost = sum(stage.mean for stage in stages if stage.name == "damage")
    assert lost == pytest.approx(result.mean_damage, abs=1e-9)


@seeded
@given(guns, plain_units, editions)
def test_one_more_attack_never_hurts_against_a_plain_unit(weapon, unit, edition):
    more = weapon | {"A": weapon["A"] + 1}
    assert never_worse(odds([more], [unit], edition), odds([weapon], [unit], edition))


@seeded
@given(guns, plain_units, editions, st.sampled_from(["hit", "wound", "skill", "strength", "ap"]))
def test_a_bonus_never_hurts(weapon, unit, edition, field):
    # An easier roll leaves Twin-linked fewer dice to re-roll into criticals.
    weapon["abilities"] = [name for name in weapon["abilities"] if name != "Twin-linked"]
    helped = odds([weapon], [unit], edition, modifiers={field: 1})
    assert never_worse(helped, odds([weapon], [unit], edition))


@seeded
@given(guns, plain_units, editions)
def test_splitting_rows_changes_nothing(weapon, unit, edition):
    whole = odds([weapon | {"count": 2}], [unit | {"count": unit["count"] + 1}], edition)
    split = odds([weapon, weapon], [unit, unit | {"count": 1}], edition)
    assert split.damage == pytest.approx(whole.damage, abs=1e-12)


@seeded
@given(guns, plain_units)
def test_the_editions_agree_on_one_weapon_into_a_plain_unit(weapon, unit):
    old, new = (odds([weapon], [unit], edition) for edition in (10, 11))
    assert old.damage == pytest.approx(new.damage, abs=1e-12)


@seeded
@given(scenarios)
def test_a_scenario_reads_back_as_written(scenario):
    assert scenario_from_json(scenario_to_json(scenario)) == scenario


@settings(seeded, max_examples=25)
@given(scenarios)
def test_good_play_writes_down_a_scenario_and_honours_what_is_fixed(scenario):
    play = best_play(Proposal(scenario))
    assert resolve(scenario_from_json(scenario_to_json(play.scenario))) == play.odds
    assert all(decision.chosen in decision.options for decision in play.decisions)
    fixed = Decisions(tuple((decision.id, decision.options[-1]) for decision in play.decisions))
    for decision in best_play(Proposal(scenario), fixed).decisions:
        assert (decision.chosen, decision.fixed) == (fixed.get(decision.id), True)


@settings(seeded, max_examples=15)
@given(scenarios)
def test_each_rule_is_priced_once_and_the_largest_first(scenario):
    worths = rule_worth(scenario)
    assert len({(worth.name, worth.kind) for worth in worths}) == len(worths) >= 2
    sizes = [abs(worth.mean_damage) for worth in worths]
    assert sizes == sorted(sizes, reverse=True)
