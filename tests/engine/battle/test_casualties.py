from collections import Counter

import pytest
from msgspec.structs import replace

from engine.battle.now.suggestions import AttackOnShow
from engine.battle.reducer import reduce
from engine.battle.units.casualty_text import read_casualties
from engine.plan.assault import Assault
from engine.plan.spread import untouched, wounds_of
from models.attack.odds import Decisions
from models.attack.scenario import Situation
from models.base import InputError
from models.battle import actions as do
from models.library.datasheet import Models
from models.rules.states import UNITS_DESTROYED, UNITS_DESTROYED_THIS_PHASE
from tests.packs.kit import Sketch
from tests.table import unit


def left(table, name):
    return [model.wounds for model in table.unit(name).models]


def test_the_bodyguard_dies_before_its_leader(table):
    table.wound("Typhus", 12)
    assert left(table, "Typhus") == [0] * 10 + [4]


def test_a_wounded_model_is_the_next_to_go(table):
    table.do(do.SetWounds(table.id("Deathshroud"), 0, 1))
    table.kill("Deathshroud", 1)
    assert left(table, "Deathshroud") == [0, 4, 4]


@pytest.mark.parametrize("edition", [10, 11])
def test_a_unit_destroyed_by_mistake_no_longer_counts_once_corrected(library, edition):
    table = Sketch(library)(theirs=("Horde", "Tank", "Boss"), edition=edition)

    def kills():
        return table.counter(UNITS_DESTROYED), table.counter(UNITS_DESTROYED_THIS_PHASE)

    table.kill("Tank")
    table.next()
    table.kill("Boss")
    assert kills() == (2, 1)
    table.do(do.SetWounds(table.id("Tank"), 0, 1))
    assert kills() == (1, 1)
    table.do(do.SetWounds(table.id("Boss"), 0, 1))
    assert kills() == (0, 0)


def test_a_bodyguard_restored_in_a_later_phase_leaves_that_phases_kills(library):
    table = Sketch(library)(mine=("Tank",), theirs=("Squad+Hero",), edition=10)
    table.kill("Squad", 10)
    table.next()
    table.kill("Hero", 1)
    table.do(do.SetWounds(table.id("Hero"), 0, 1))
    assert (table.counter(UNITS_DESTROYED), table.counter(UNITS_DESTROYED_THIS_PHASE)) == (1, 1)


def test_a_bodyguard_of_one_wound_models_no_longer_counts_once_corrected(library):
    table = Sketch(library)(mine=("Tank",), theirs=("Squad+Hero",), edition=10)
    table.kill("Squad", 10)
    assert table.counter(UNITS_DESTROYED_THIS_PHASE) == 1
    table.do(do.SetWounds(table.id("Hero"), 0, 1))
    assert (table.counter(UNITS_DESTROYED), table.counter(UNITS_DESTROYED_THIS_PHASE)) == (0, 0)


def test_plain_models_go_before_special_weapons(table):
    table.kill("Plague Marines", 2)
    dead = [model for model in table.unit("Plague Marines").models if not model.wounds]
    assert all("Boltgun" in model.weapons and "Champion" not in model.name for model in dead)


@pytest.fixture
def death_company(game):
    """The fists are the commonest kind of model, since the chainswords' pistols are mixed."""
    army = game.army("Adeptus Astartes", "Death Company Marines with Jump Packs")
    kinds = (
        (3, "Power Fist", "Inferno Pistol"),
        (2, "Chainsword", "Heavy Bolt Pistol"),
        (2, "Eviscerator", "Heavy Bolt Pistol"),
        (2, "Chainsword", "Hand Flamer"),
        (1, "Chainsword", "Plasma Pistol"),
    )
    models = tuple(Models(name="Marine", count=n, weapons=tuple(arms)) for n, *arms in kinds)
    army = replace(army, units=(replace(army.units[0], models=models),))
    return game.table(army, game.army("Drukhari", "Ravager"))


def blades(table):
    return Counter(model.weapons[0] for model in table.unit("a1").living)


def test_the_chainswords_die_before_any_fist_or_eviscerator(death_company):
    death_company.kill("a1", 2)
    assert ("Chainsword", "Heavy Bolt Pistol") not in {
        model.weapons for model in death_company.unit("a1").living
    }
    death_company.kill("a1", 3)
    assert blades(death_company) == {"Power Fist": 3, "Eviscerator": 2}


def test_the_player_names_the_next_casualty_for_one_entry(death_company):
    chosen = death_company.do(do.ChooseCasualty("a1", 0))
    assert chosen.title.endswith("next casualty is Marine (Power Fist, Inferno Pistol)")
    death_company.kill("a1", 1)
    death_company.kill("a1", 1)
    assert blades(death_company) == {"Power Fist": 2, "Eviscerator": 2, "Chainsword": 4}
    with pytest.raises(InputError, match="no such model left"):
        death_company.do(do.ChooseCasualty("a1", 0))


@pytest.mark.parametrize("named", [None, 0])
def test_a_plan_takes_the_models_that_entering_its_casualties_would(death_company, named):
    if named is not None:
        death_company.do(do.ChooseCasualty("a1", named))
    shown = AttackOnShow("b1", "a1", "ranged", Situation(), Decisions())
    spread = Assault(death_company.rules, shown)(untouched(death_company.unit("a1"))).spread
    assert len(spread) > 3
    for standing in spread:
        after = reduce(death_company.battle, do.Casualties("a1", 20 - sum(standing.wounds), "lost"))
        assert wounds_of(after.battle.units["a1"]) == standing.wounds


def test_more_wounds_left_than_the_model_has_is_refused(table):
    with pytest.raises(InputError, match="from 0 to 11 wounds left, not 12"):
        table.do(do.Casualties(table.id("Ravager"), 12, "left"))


def test_an_attached_unit_is_one_kill_in_11th(table):
    table.kill("Typhus", 10)
    assert table.counter("Pain tokens", 1) == 0
    table.kill("Typhus", 1)
    assert table.counter("Pain tokens", 1) == 1


def test_an_attached_unit_is_two_kills_in_10th(tenth):
    tenth.kill("Warriors", 4)
    assert tenth.counter("enemy units destroyed", 1) == 2


def test_half_strength_counts_the_leader_in_11th(table):
    table.kill("Typhus", 5)
    assert not table.has("Typhus", "test due")
    table.kill("Typhus", 1)
    assert table.has("Typhus", "test due")
    # The best Leadership in the unit is his 6+.
    assert table.test_odds("Typhus").chance == pytest.approx(26 / 36)


def test_returned_models_stop_at_the_starting_strength(table):
    table.kill("Typhus", 2)
    table.do(do.ReturnModels(table.id("Typhus"), 5))
    assert table.models("Typhus") == 11


def test_passengers_tumble_out_of_a_wreck(table):
    table.do(do.Relocate(table.id("Incubi"), "embarked", table.id("Raider")))
    table.kill("Raider")
    assert all(table.has("Incubi", s) for s in ("on the battlefield", "battle-shocked"))


def test_a_one_shot_weapon_leaves_the_odds_once_fired(game):
    marines = game.army("Adeptus Astartes", unit("Rhino", carrying=["Hunter-killer missile"]))
    table = game.table(marines, game.sample("Drukhari"))
    assert table.mean("Rhino", "Raider", "Hunter-killer") > 0
    table.do(do.SpendWeapon(table.id("Rhino"), "Hunter-killer missile"))
    with pytest.raises(AssertionError, match="cannot use"):
        table.mean("Rhino", "Raider", "Hunter-killer")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("3", (3, "dead")),
        (" 3  DEAD ", (3, "dead")),
        ("5 wounds left", (5, "left")),
        ("5l", (5, "left")),
        ("4w", (4, "lost")),
        ("1 wound lost", (1, "lost")),
        ("2 models lost", (2, "dead")),
    ],
)
def test_casualties_as_players_say_them(text, meant):
    assert read_casualties(text, "dead") == meant


@pytest.mark.parametrize("text", ["", "-1", "three", "3 alive", "1000", "3.5", "٣"])
def test_other_words_get_an_example(text):
    with pytest.raises(InputError, match='"3 dead"'):
        read_casualties(text, "dead")
