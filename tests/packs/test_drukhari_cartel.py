"""Kabalite Cartel."""

import pytest

from models.battle import actions as do
from tests.packs.covers import covers
from tests.packs.raid import TOKENS, forced_tests, raid
from tests.table import unit

# Twenty splinter shots hit on 3+, wound Infantry on 3+, and beat a Hive Guard's save a third of
# the time.
RIFLES = "Kabalite", "Hive Guard", "rifle"
PER_HIT = 20 * 2 / 3 * 1 / 3


def cartel(game, *units, **set_up):
    return raid(game, *units, detachment="Kabalite Cartel", **set_up)


def court(enhancement=None):
    return unit("Kabalite Warriors", leader="Archon", enhancement=enhancement, warlord=True)


def contract(table, name, victim):
    table.use("Murderous Agenda", options=[name], enemies=[victim])


def granted(table, attacker, target, weapon):
    row = table.scenario(attacker, target, weapon).weapons[0]
    return [ability for modifiers in row.modifiers for ability in modifiers.abilities]


@covers("Murderous Agenda")
def test_trophy_hunters_have_precision_against_their_contract_alone(game):
    daemons = game.army("Chaos Daemons", unit("Bloodletters", leader="Bloodmaster"), "Skarbrand")
    table = cartel(game, "Incubi", "Wyches", enemy=daemons)
    contract(table, "Trophy Hunters", "Bloodletters")
    assert granted(table, "Incubi", "Bloodletters", "klaive") == ["Precision"]
    assert granted(table, "Incubi", "Skarbrand", "klaive") == []
    assert granted(table, "Wyches", "Bloodletters", "blade") == []


@covers("Murderous Agenda")
def test_sowing_fear_gives_sustained_hits_until_the_next_command_phase_pays_out(game):
    table = cartel(game, "Kabalite Warriors", tokens=0)
    contract(table, "Sow Fear and Terror", "Termagants")
    assert granted(table, "Kabalite", "Tyrannofex", "rifle") == []
    table.kill("Termagants")
    table.go(1, 1, "fight")
    assert table.counter(TOKENS) == 1
    assert table.mean(*RIFLES) == pytest.approx(5 / 6 * PER_HIT)
    table.next()
    # The kill, the Command phase and the Contract.
    assert table.counter(TOKENS) == 1 + 1 + 3
    assert table.mean(*RIFLES) == pytest.approx(2 / 3 * PER_HIT)
    table.go(3, 0, "command")
    assert table.counter(TOKENS) == 6


@covers("Murderous Agenda")
def test_sowing_fear_is_paid_once_though_the_leader_dies_later(game):
    daemons = game.army("Chaos Daemons", unit("Bloodletters", leader="Bloodmaster"))
    table = cartel(game, court(), enemy=daemons, tokens=0)
    contract(table, "Sow Fear and Terror", "Bloodletters")
    table.kill("Bloodletters", 9)
    assert "Only Characters left" not in table.offered()
    table.kill("Bloodletters", 1)
    table.go(2, 0, "command")
    table.use("Only Characters left", enemies=["Bloodletters"])
    assert table.counter(TOKENS) == 1 + 3
    assert "Enemies Without Number" in table.offered()
    table.kill("Bloodletters")
    table.go(3, 0, "command")
    assert table.counter(TOKENS) == 4 + 1 + 1


@covers("Murderous Agenda")
def test_a_show_of_strength_gives_lethal_hits_against_monsters(game):
    table = cartel(game, "Kabalite Warriors")
    contract(table, "Show of Strength", "Tyrannofex")
    assert table.has("Tyrannofex", "contract")
    assert granted(table, "Kabalite", "Tyrannofex", "rifle") == ["Lethal Hits"]
    assert granted(table, *RIFLES) == []


@covers("Murderous Agenda", "Enemies Without Number")
def test_an_archon_warlord_swaps_a_finished_contract_for_a_new_one(game):
    table = cartel(game, court(), tokens=0)
    contract(table, "Show of Strength", "Tyrannofex")
    table.go(2, 0, "command")
    assert "Enemies Without Number" not in table.offered()
    table.kill("Tyrannofex")
    table.go(3, 0, "command")
    before = table.counter("CP")
    table.use("Devious Mastermind")
    table.use("Enemies Without Number", "Archon")
    assert table.counter("CP") == before
    table.use("New Contract", options=["Sow Fear and Terror"], enemies=["Termagants"])
    assert "New Contract" not in table.offered()
    assert granted(table, *RIFLES) == ["Sustained Hits 1"]
    assert not table.has("Tyrannofex", "contract")
    table.kill("Termagants")
    table.go(4, 0, "command")
    # Three Command phases, two kills and two Contracts.
    assert table.counter(TOKENS) == 3 + 2 + 2 * 3
    assert "New Contract" not in table.offered()


@covers("Murderous Agenda")
def test_a_new_contract_cannot_wait_for_a_later_command_phase(game):
    table = cartel(game, court())
    contract(table, "Show of Strength", "Tyrannofex")
    table.kill("Tyrannofex")
    table.go(3, 0, "command")
    assert "Enemies Without Number" not in table.offered()


@covers("Murderous Agenda")
def test_a_contract_paid_for_but_not_chosen_lapses_with_the_phase(game):
    table = cartel(game, court())
    contract(table, "Show of Strength", "Tyrannofex")
    table.kill("Tyrannofex")
    table.go(2, 0, "command")
    table.use("Enemies Without Number", "Archon")
    assert "New Contract" in table.offered()
    table.go(3, 0, "command")
    assert "New Contract" not in table.offered()


@pytest.mark.parametrize("name", ["Trophy Hunters", "Show of Strength"])
def test_a_contract_changed_to_a_living_character_pays_nothing(game, name):
    table = cartel(game, court(), enemy=game.army("Chaos Daemons", "Bloodletters", "Skarbrand"))
    contract(table, "Sow Fear and Terror", "Bloodletters")
    table.use("Murderous Agenda", options=[name], enemies=["Skarbrand"], warned=True)
    table.go(2, 0, "command")
    assert "Only Characters left" not in table.offered()


@covers("Leechbite Plate")
def test_leechbite_plate_armours_the_archon_and_heals_him_for_a_token(game):
    table = cartel(game, court("Leechbite Plate"), turn=1, tokens=1)
    assert [table.stat("Archon", "Sv", model) for model in (0, 10)] == [4, 3]
    table.do(do.SetWounds(table.id("Archon"), 10, 1))
    table.use("Leechbite Plate")
    assert (table.wounds("Archon"), table.counter(TOKENS)) == (10 + 4, 0)


@covers("Towering Arrogance")
def test_towering_arrogance_works_only_while_he_leads(game):
    alone = unit("Archon", enhancement="Towering Arrogance")
    table = cartel(game, court("Towering Arrogance"), alone)
    assert [table.stat("a1", stat) for stat in ("Ld", "OC")] == [6, 3]
    assert [table.stat("a2", stat) for stat in ("Ld", "OC")] == [6, 1]


@covers("Webway Awl")
def test_a_webway_awl_pays_for_rapid_ingress(game):
    table = cartel(game, court("Webway Awl"))
    table.move("Archon", "reserves")
    table.go(2, 1, "movement")
    before = table.counter("CP")
    table.use("Rapid Ingress", "Archon")
    assert table.counter("CP") == before


def test_double_cross_is_named_as_not_counted_in_the_odds(game):
    table = cartel(game, "Incubi", "Wyches", at="fight")
    table.use("Double-Cross", "Incubi", "Wyches")
    assert "Double-Cross" in table.scenario("Termagants", "Incubi", "claws").not_counted
    assert "Double-Cross" not in table.scenario("Termagants", "Wyches", "claws").not_counted


def test_a_unit_cannot_double_cross_itself(game):
    table = cartel(game, "Incubi", "Wyches", at="fight")
    result = table.use("Double-Cross", "Incubi", "Incubi", warned=True)
    assert list(result.warnings) == ["Incubi is not a unit that it can pick"]


@covers("Making a Point")
def test_making_a_point_improves_skill_and_ap(game):
    table = cartel(game, "Kabalite Warriors", at="shooting")
    table.use("Making a Point", "Kabalite")
    assert table.mean(*RIFLES) == pytest.approx(20 * 5 / 6 * 2 / 3 * 1 / 2)


@covers("Tailored Toxins")
def test_tailored_toxins_sustain_on_fives_against_the_contract_only(game):
    for victim, hits in (("Hive Guard", 2 / 6 + 2 * 2 / 6), ("Termagants", 3 / 6 + 2 * 1 / 6)):
        table = cartel(game, "Kabalite Warriors", at="shooting")
        contract(table, "Sow Fear and Terror", victim)
        table.use("Tailored Toxins", "Kabalite")
        assert table.mean(*RIFLES) == pytest.approx(hits * PER_HIT)


@covers("Taken Alive")
def test_taking_the_contract_alive_shakes_the_army_for_three_tokens_at_most(game):
    swarm = game.army("Tyranids", unit("Hive Guard", size=-1), *["Termagants"] * 4)
    table = cartel(game, "Incubi", enemy=swarm, at="fight", tokens=0)
    contract(table, "Sow Fear and Terror", "Hive Guard")
    table.use("Taken Alive", "Incubi")
    # 2+ to hit, and a 6 is two hits. Damage beyond 24 wounds is too unlikely to show.
    mean = table.mean("Incubi", "Hive Guard", "klaive")
    assert mean == pytest.approx(15 * (5 / 6 + 1 / 6) * 1 / 3 * 2 / 3 * 2, abs=1e-4)
    table.kill("Hive Guard", by="Incubi")
    assert len(forced_tests(table)) == 4
    for name in ("b2", "b3", "b4", "b5"):
        table.test(name, passed=False)
    assert table.counter(TOKENS) == 1 + 3


def test_another_kill_or_another_killer_takes_no_one_alive(game):
    table = cartel(game, "Incubi", "Wyches", at="fight")
    contract(table, "Sow Fear and Terror", "Hive Guard")
    table.use("Taken Alive", "Incubi")
    table.kill("Termagants", by="Incubi")
    table.kill("Hive Guard", by="Wyches")
    assert not forced_tests(table)
