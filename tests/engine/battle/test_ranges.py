"""The distance of an attack, the models in range and cover, all kept by the battle."""

import pytest
from msgspec.structs import replace

from engine.attack import best_play
from engine.effects.attack import proposal
from engine.effects.attack.ranges import LineOfFire
from engine.effects.attack.targeting import attack_warnings
from engine.effects.in_force import InForce
from models.attack.odds import Decisions
from models.base import InputError
from models.battle import actions as do
from models.battle.battle import InRange
from tests.table import unit

# Two shots at 3+ with Lethal Hits, S4 against T3, Sv 5+.
BOLTGUN = 2 * (1 / 6 + 3 / 6 * 2 / 3) * 2 / 3
# The same against T2, as within Contagion Range.
BOLTGUN_AFFLICTED = 2 * (1 / 6 + 3 / 6 * 5 / 6) * 2 / 3


def facing(game, *mine, faction="Death Guard", detachment=None):
    foes = game.army("Tyranids", unit("Termagants", -1), "Tyrannofex")
    table = game.table(game.army(faction, *mine, detachment=detachment), foes, cp=2)
    sheets = {key: with_plain_bolters(sheet) for key, sheet in table.battle.datasheets.items()}
    table.rules = InForce(replace(table.battle, datasheets=sheets))
    table.go(1, 0, "shooting")
    return table


def with_plain_bolters(sheet):
    """They are S4 and AP0 here, whatever the game's updates make of them."""
    weapons = (
        replace(each, profiles=(replace(each.profiles[0], S=4, AP=0),))
        if each.name in ("Boltgun", "Combi-bolter")
        else each
        for each in sheet.weapons
    )
    return replace(sheet, weapons=tuple(weapons))


def proposed(table, attacker="a1", target="b1", attack="ranged"):
    return proposal.propose(table.rules, table.id(attacker), table.id(target), attack)


def play(table, *args, fixed=(), **named):
    return best_play(proposed(table, *args, **named), Decisions(fixed))


def fired(table, *args, **named):
    """How many of each weapon, with "½" after the name of those within half range."""
    counts = {}
    for row in play(table, *args, **named).scenario.weapons:
        name = row.name + " ½" * bool(row.situation.half_range)
        counts[name] = counts.get(name, 0) + row.count
    return counts


def count(table, weapon, models=None, half_range=None):
    given = InRange(unit="a1", target="b1", weapon=weapon, models=models, half_range=half_range)
    return table.do(do.SetInRange(given))


@pytest.fixture
def marines(game):
    """Five boltguns, and the champion has a meltagun as well."""
    return facing(game, unit("Plague Marines", carrying=["Meltagun"]))


@pytest.mark.parametrize(
    ("inches", "weapons"),
    [
        (24.5, {}),
        (24, {"Boltgun": 5}),
        (12, {"Boltgun ½": 5, "Meltagun": 1}),
        (6, {"Boltgun ½": 5, "Meltagun ½": 1}),
    ],
)
def test_each_weapon_has_its_own_range_and_half_range(marines, inches, weapons):
    marines.measure("a1", "b1", inches)
    assert fired(marines) == weapons


def test_weapons_out_of_range_are_named(marines):
    marines.measure("a1", "b1", 18)
    odds = play(marines).odds
    assert odds.mean_damage == pytest.approx(5 * BOLTGUN)
    assert odds.left_out == ("Meltagun: out of range",)
    assert not any("distance" in line for line in odds.assumed)


def test_rapid_fire_follows_from_the_distance(game):
    table = facing(game, "Chaos Rhino")
    for inches, shots in ((12.5, 2), (12, 4)):
        table.measure("a1", "b1", inches)
        assert play(table).odds.mean_damage == pytest.approx(shots * BOLTGUN / 2)


def test_an_aura_follows_from_the_distance(game):
    table = facing(game, "Plague Marines")
    table.measure("a1", "b1", 3)
    assert play(table).odds.mean_damage == pytest.approx(5 * BOLTGUN_AFFLICTED)


def test_with_no_distance_the_result_says_what_it_assumes(marines):
    assert fired(marines) == {"Boltgun": 5, "Meltagun": 1}
    assert play(marines).odds.assumed[0] == (
        'No distance given: the target is taken to be within 12", for the Meltagun, '
        "with no bonus for half range."
    )
    assert not any("distance" in line for line in play(marines, attack="melee").odds.assumed)


def test_a_pistol_is_no_choice_beyond_its_range(game):
    table = facing(game, unit("Plague Marines", carrying=["Plasma pistol"]))
    assert proposed(table).weapons
    table.measure("a1", "b1", 13)
    assert not proposed(table).weapons
    assert fired(table) == {"Boltgun": 5}


def test_engaged_units_are_within_half_range_and_fire_only_pistols(game):
    company = unit("Death Company Marines with Jump Packs", carrying=["Inferno pistol"])
    table = facing(game, company, faction="Adeptus Astartes")
    table.engage("a1", "b1")
    assert fired(table) == {"Heavy Bolt Pistol ½": 5, "Inferno Pistol ½": 1}
    assert play(table, target="b2").odds.mean_damage == 0


def test_units_engaged_with_others_are_not_engaged_with_each_other(game):
    table = facing(game, "Chaos Rhino", "Poxwalkers")
    table.engage("a1", "b2")
    table.engage("a2", "b1")
    situation = proposed(table).scenario.situation
    assert (situation.engaged, situation.engaged_elsewhere) == (None, True)
    said = attack_warnings(table.rules, "a1", "b1", "ranged")
    assert said == ["The target is engaged, so it cannot be shot."]
    assert not attack_warnings(table.rules, "a1", "b2", "ranged")


def test_a_rule_for_half_range_reaches_only_the_weapons_within_it(game):
    marines = unit("Plague Marines", carrying=["Meltagun"])
    table = facing(game, marines, detachment="Flyblown Host")
    table.use("Droning Horror", "a1")
    table.measure("a1", "b1", 10)
    rerolls = {
        row.name: any(each.reroll_wounds for each in row.modifiers)
        for row in proposed(table).scenario.weapons
    }
    assert rerolls == {"Boltgun": True, "Meltagun": False}


def test_a_lone_operative_cannot_be_shot_from_beyond_12(game):
    table = game.table(game.army("Death Guard", "Chaos Rhino"), game.army("Tyranids", "Lictor"))
    table.measure("a1", "b1", 13)
    assert fired(table) == {}
    assert attack_warnings(table.rules, "a1", "b1", "ranged") == [
        'Lone Operative: only from within 12".'
    ]
    table.measure("a1", "b1", 12)
    assert fired(table) == {"Combi-bolter ½": 1}
    assert not attack_warnings(table.rules, "a1", "b1", "ranged")


def test_only_some_models_are_in_range(marines):
    count(marines, "Boltgun", 4, half_range=1)
    assert fired(marines) == {"Boltgun ½": 1, "Boltgun": 3, "Meltagun": 1}
    assert play(marines).odds.left_out == ("Boltgun: 1 of 5 out of range",)


def test_a_model_out_of_range_with_one_gun_is_out_of_range_with_a_shorter_one(marines):
    count(marines, "Boltgun", 0)
    assert fired(marines) == {}


def test_only_some_models_can_fight(game):
    table = facing(game, unit("Plague Marines", -1))
    count(table, "Plague knives", 4)
    assert fired(table, attack="melee") == {"Plague knives": 4}
    assert fired(table) == {"Boltgun": 10}


def test_a_number_in_range_overrules_the_distance_until_it_is_given_again(marines):
    marines.measure("a1", "b1", 18)
    count(marines, "Boltgun", half_range=2)
    assert fired(marines) == {"Boltgun ½": 2, "Boltgun": 3, "Meltagun": 1}
    marines.measure("a1", "b1", 18)
    assert fired(marines) == {"Boltgun": 5}


def test_what_was_measured_lasts_the_phase(marines):
    marines.measure("a1", "b1", 30)
    count(marines, "Boltgun", 1)
    marines.next()
    assert fired(marines) == {"Boltgun": 5, "Meltagun": 1}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (("Boltgun", 6), "From 0 to 5 with Boltgun can be in range, not 6"),
        (("Boltgun", 2, 3), "From 0 to 2 with Boltgun can be in half range, not 3"),
        (("Lascannon", 1), "Plague Marines has no Lascannon"),
    ],
)
def test_an_impossible_number_in_range_is_refused(marines, given, cause):
    with pytest.raises(InputError, match=cause):
        count(marines, *given)


def test_cover_is_a_state_of_the_target(game):
    table = facing(game, "Plague Marines")
    table.mark("b1", "in cover")
    # BS 4+: one hit in six is lethal, and two more roll to wound.
    assert play(table).odds.mean_damage == pytest.approx(10 * (1 / 6 + 2 / 6 * 2 / 3) * 2 / 3)
    assert not proposed(table, attack="melee").scenario.situation.cover


def test_range_and_cover_can_differ_from_model_to_model(game, monkeypatch):
    table = facing(game, "Plague Marines")
    lines = (*[LineOfFire(20, 20, cover=True)] * 2, LineOfFire(20, 20), *[LineOfFire(30, 30)] * 2)
    monkeypatch.setattr(proposal, "lines_of_fire", lambda *_: lines)
    covered = 2 * (1 / 6 + 2 / 6 * 2 / 3) * 2 / 3
    assert play(table).odds.mean_damage == pytest.approx(2 * covered + BOLTGUN)


def aboard(game, *carrying):
    table = facing(game, unit("Plague Marines", -1, carrying=carrying), "Chaos Rhino")
    table.move("a1", "embarked", "Rhino")
    return table


def test_firing_deck_2_fires_two_guns(game):
    odds = play(aboard(game)).odds
    assert odds.mean_damage == pytest.approx(4 / 3)
    assert not any("limit" in line for line in odds.not_counted)


def test_a_firing_deck_takes_the_best_gun_of_each_model_and_the_player_may_pick_others(game):
    table = aboard(game, "Meltagun", "Plague spewer")
    # The champion has both, and lends one.
    assert fired(table) == {"Boltgun": 1, "Plague spewer": 1}
    assert fired(table, target="Tyrannofex") == {"Boltgun": 1, "Meltagun": 1}
    assert fired(table, fixed=(("weapon:Firing Deck 2", "2 × Boltgun"),)) == {"Boltgun": 2}


def test_passengers_are_measured_from_their_transport(game):
    table = aboard(game, "Plague spewer")
    assert table.measure("a1", "b1", 13).title == 'Chaos Rhino to Termagants: 13"'
    assert fired(table) == {"Boltgun": 2}


def test_of_very_many_ways_to_fill_a_deck_the_best_are_offered(game, monkeypatch):
    monkeypatch.setattr("engine.effects.attack.firing_deck._MOST_OPTIONS", 2)
    table = aboard(game, "Plasma pistol", "Plague belcher", "Plague spewer")
    assert [option.label for option in proposed(table).weapons[0].options] == [
        "Boltgun + Plague belcher",
        "Boltgun + Plague spewer",
    ]
