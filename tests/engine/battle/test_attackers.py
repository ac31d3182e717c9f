"""Who is attacking decides which effects count, and what the players are warned of."""

import pytest

from engine.effects.attack.proposal import propose
from engine.effects.attack.targeting import attack_warnings
from models.attack.modifiers import Modifiers
from models.attack.scenario import Situation
from models.battle import actions as do
from models.rules.effect import Effect


def warnings(table, attacker, target, attack="ranged"):
    return attack_warnings(table.rules, table.id(attacker), table.id(target), attack)


def guns(table, attacker, target):
    proposal = propose(table.rules, table.id(attacker), table.id(target), "ranged", Situation())
    chosen = (option.weapons for choice in proposal.weapons for option in choice.options[:1])
    return [row for rows in (proposal.scenario.weapons, *chosen) for row in rows], proposal.scenario


@pytest.fixture
def convoy(game):
    guard = game.army("Death Guard", "Chaos Rhino", "Plague Marines")
    table = game.table(guard, game.army("Tyranids", "Lictor", "Termagants"))
    table.do(do.Relocate(table.id("Plague Marines"), "embarked", table.id("Rhino")))
    table.go(1, 0, "shooting")
    return table


def test_a_lone_operative_can_be_shot_only_from_close_by(convoy):
    assert warnings(convoy, "Rhino", "Lictor") == ['Lone Operative: only from within 12".']
    assert not warnings(convoy, "Rhino", "Lictor", "melee")
    assert not warnings(convoy, "Rhino", "Termagants")


def test_passengers_lend_as_many_guns_as_the_deck_has_places(convoy):
    rows, scenario = guns(convoy, "Plague Marines", "Termagants")
    assert sum(row.count for row in rows) == 2
    assert scenario.attacker.name == "Chaos Rhino"


def test_passengers_shoot_as_their_transport_has_moved(convoy):
    convoy.mark("Rhino", "fell back")
    assert "It fell back and may not shoot." in warnings(convoy, "Plague Marines", "Termagants")
    convoy.mark("Rhino", "advanced")
    assert not guns(convoy, "Plague Marines", "Termagants")[0]


def test_an_advance_leaves_a_unit_able_to_shoot_only_with_an_assault_weapon(convoy):
    convoy.mark("Rhino", "advanced")
    convoy.mark("Termagants", "advanced")
    assert convoy.has("Rhino", "unable to shoot")
    # Fleshborers have Assault.
    assert not convoy.has("Termagants", "unable to shoot")


def test_what_lasts_for_one_attacker_outlives_its_first_casualties_for_it_alone(game):
    hive = game.army("Tyranids", "Zoanthropes", detachment="Synaptic Nexus")
    foes = game.army("Drukhari", "Ravager", "Raider")
    table = game.table(hive, foes, cp=2)
    table.go(1, 1, "shooting")

    def worsened(attacker):
        modifiers = guns(table, attacker, "Zoanthropes")[1].modifiers
        return any(each.source == "Reinforced Hive Node" for each in modifiers)

    table.use("Reinforced Hive Node", "Zoanthropes")
    table.kill("Zoanthropes", 1, by="Ravager", attack="ranged")
    assert (worsened("Ravager"), worsened("Raider")) == (True, False)
    table.go(2, 1, "shooting")
    assert not worsened("Ravager")


def test_a_unit_has_attacked_once_casualties_are_credited_to_its_attacks(convoy):
    convoy.kill("Termagants", 1, by="Rhino")
    assert not convoy.has("Rhino", "has attacked")
    convoy.kill("Termagants", 1, by="Rhino", attack="ranged")
    assert convoy.has("Rhino", "has attacked")
    convoy.next()
    assert not convoy.has("Rhino", "has attacked")


def test_an_engaged_unit_needs_a_pistol_to_shoot_unless_it_is_a_vehicle(game):
    raiders = game.army("Drukhari", "Wyches", "Mandrakes", "Ravager")
    table = game.table(raiders, game.army("Tyranids", "Termagants"))
    names = ("Wyches", "Mandrakes", "Ravager")
    for name in names:
        table.mark(name, "engaged")
    assert [name for name in names if table.has(name, "unable to shoot")] == ["Mandrakes"]


def test_a_deck_and_its_transport_are_one_attacker(game):
    hive = game.army("Tyranids", "Tervigon", detachment="Synaptic Nexus")
    table = game.table(hive, game.army("Drukhari", "Raider", "Kabalite Warriors"), cp=2)
    table.do(do.Relocate("b2", "embarked", "b1"))
    table.go(1, 1, "shooting")
    table.use("Reinforced Hive Node", "Tervigon")
    table.do(do.Casualties("a1", 1, "lost", do.Credit("b2", "ranged")))
    for attacker in ("b1", "b2"):
        assert [m.source for m in guns(table, attacker, "a1")[1].modifiers] == [
            "Reinforced Hive Node"
        ]


def test_passengers_cannot_shoot_from_a_transport_in_reserves(convoy):
    convoy.do(do.Relocate(convoy.id("Rhino"), "reserves"))
    assert "Chaos Rhino is in reserves." in warnings(convoy, "Plague Marines", "Termagants")


def test_a_deck_lends_only_what_reaches_its_transport(convoy):
    for keyword, lent in (("Character", False), ("Vehicle", True)):
        effect = Effect(models=keyword, attacking=Modifiers(hit=1), note=keyword)
        convoy.do(do.AddEffect(convoy.id("Rhino"), effect, "end of phase"))
        rows, _ = guns(convoy, "Plague Marines", "Termagants")
        assert any(each.hit for row in rows for each in row.modifiers) == lent
