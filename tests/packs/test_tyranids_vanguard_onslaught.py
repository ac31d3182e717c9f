"""Vanguard Onslaught, in both editions. The Winged Tyranid Prime is the Vanguard Invader."""

import pytest

from tests.packs.covers import covers
from tests.packs.hive import EDITIONS, PRIME, about, brood, hive, swarm
from tests.table import unit

TALONS = "Prime", "Berzerkers", "talons"


def vanguards(game, enhancement=None, editions=EDITIONS):
    prime = unit(PRIME, enhancement=enhancement)
    for edition in editions:
        yield hive(
            game,
            "Hive Guard",
            "Termagants",
            prime,
            detachment="Vanguard Onslaught",
            edition=edition,
        )


@covers("Questing Tendrils")
def test_all_charge_after_falling_back_but_only_invaders_after_advancing(game):
    for t in vanguards(game):
        for name, move, allowed in (
            ("Hive Guard", "fell back", True),
            ("Termagants", "advanced", False),
            ("Prime", "advanced", True),
        ):
            t.mark(name, move)
            assert (not t.mark(name, "charged").warnings) == allowed


@covers("Invisible Hunter")
def test_unengaged_infantry_vanish_after_the_enemys_fight_phase(game):
    for t in vanguards(game):
        t.go(1, 0, "fight")
        assert "Invisible Hunter" not in t.offered()
        t.go(1, 1, "fight")
        t.use("Invisible Hunter", "Hive Guard")
        assert (t.has("Hive Guard", "in reserves"), t.counter("CP")) == (True, 2 - 1)
        t.go(2, 1, "fight")
        t.mark("Termagants", "engaged")
        t.use("Invisible Hunter", "Termagants", warned=True)


def test_seeded_broods_need_a_unit_in_reserves(game):
    for t in vanguards(game):
        t.next()
        assert "Seeded Broods" not in t.offered()
        t.move("Hive Guard", "reserves")
        t.use("Seeded Broods", "Hive Guard")
        assert t.counter("CP") == 0


def test_hypersensory_scillia_move_one_ordinary_unit_for_two_cp(game):
    for t in vanguards(game):
        t.go(1, 1, "movement")
        t.use("Hypersensory Scillia", "Hive Guard")
        assert t.counter("CP") == 0
        t.go(2, 1, "movement")
        t.use("Hypersensory Scillia", "Hive Guard", "Prime", warned=True)


@covers("Assassin Beasts")
def test_an_assassin_beast_has_precision_for_the_phase(game):
    for t in vanguards(game):
        t.go(1, 0, "fight")
        t.use("Assassin Beasts", "Prime")
        assert t.weapon("Prime", "talons").abilities == ("Precision",)
        t.next()
        assert not t.weapon("Prime", "talons").abilities


@covers("Surprise Assault")
def test_a_surprised_unit_is_easier_to_hit_and_if_it_fails_to_wound(game):
    for t in vanguards(game):
        t.go(1, 0, "fight")
        t.use("Surprise Assault", "Prime", enemies=["Berzerkers"])
        assert t.has("Berzerkers", "test due")
        # The talons hit on 2+ already, so the bonus shows only in the attack's modifiers.
        assert sum(each.hit for each in t.scenario(*TALONS).weapons[0].modifiers) == 1
        assert t.mean(*TALONS) == pytest.approx(6 * 5 / 6 * 4 / 6 * 1 / 2 * 2)
        t.test("Berzerkers", passed=False)
        assert t.mean(*TALONS) == pytest.approx(6 * 5 / 6 * 5 / 6 * 1 / 2 * 2)


@covers("Chameleonic")
def test_in_10th_a_chameleonic_prime_has_stealth_and_cover(game):
    (t,) = vanguards(game, "Chameleonic", [10])
    t.kill("Berzerkers", 9)
    # One plasma shot: hit on 4+ in place of 3+, wound on 3+, saved on 5+ in place of 6+.
    assert t.mean("Berzerkers", "Prime", "standard") == pytest.approx(1 / 2 * 2 / 3 * 2 / 3)
    assert t.mean("Berzerkers", "Prime", "chainblade") == pytest.approx(4 * 2 / 3 * 1 / 2 * 2 / 3)


@covers("Hunting Grounds")
def test_arriving_on_the_hunting_grounds_may_force_a_test(game):
    for t in vanguards(game, "Hunting Grounds"):
        t.move("Jakhals", "reserves")
        t.go(2, 1, "movement")
        t.move("Jakhals", "battlefield")
        t.use("Hunting Grounds")
        assert (t.has("Jakhals", "test due"), t.has("Berzerkers", "test due")) == (True, False)


@covers("Stalker")
def test_a_stalker_wounds_its_chosen_prey_more_easily_all_battle(game):
    for t in vanguards(game, "Stalker"):
        t.use("Stalker", enemies=["Berzerkers"])
        t.go(5, 0, "fight")
        assert t.mean(*TALONS) == pytest.approx(6 * 5 / 6 * 5 / 6 * 1 / 2 * 2)
        modifiers = t.scenario("Prime", "Jakhals", "talons").weapons[0].modifiers
        assert [each.source for each in modifiers] == ["Synapse"]


@covers("Chameleonic")
def test_in_11th_a_chameleonic_primes_whole_unit_has_stealth(game):
    t = swarm(game, brood("Chameleonic"), detachment="Vanguard Onslaught")
    # Ten fleshborers: BS 4+ becomes 5+, wound on 4+, saved on 4+.
    assert t.mean("Termagants", "Warriors", "fleshborer") == about(10 * 1 / 3 * 1 / 2 * 1 / 2)
