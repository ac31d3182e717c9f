"""When the Daemons' rules can be used, and when it is too late."""

import pytest

from models.battle.actions import SetWounds
from tests.packs.covers import covers
from tests.packs.daemons import abilities
from tests.packs.raid import hold_objective, incursion
from tests.table import unit

BLOOD, CAVALCADE, EXCESS = "Blood Legion", "Cavalcade of Chaos", "Legion of Excess"
LORDS, PLAGUE = "Lords of the Warp", "Plague Legion"
FLUX, SHADOW = "Scintillating Legion", "Shadow Legion"
CAGE, EYE, CHARGE = "Fury’s Cage", "Infernal Puppeteer", "Soul-shattering Charge (Upgrade)"


@pytest.mark.parametrize(
    ("rule", "detachment", "daemon", "phase"),
    [
        ("Draught of Terror", "Daemonic Incursion", "Flamers", "shooting"),
        ("Seeping Virulence", PLAGUE, "Nurglings", "fight"),
        ("Fever Visions", PLAGUE, "Nurglings", "fight"),
        ("Pyrogenesis", FLUX, "Flamers", "shooting"),
        (EYE, FLUX, unit("Lord of Change", enhancement=EYE), "shooting"),
        ("Archagonists", EXCESS, "Fiends", "fight"),
        ("Archagonists", EXCESS, "Keeper of Secrets", "fight"),
        ("Seductive Gambit", EXCESS, "Fiends", "fight"),
        ("Channelled Wrath", SHADOW, "Fiends", "fight"),
        ("Dark Pacts", SHADOW, "Be’lakor", "shooting"),
        ("Dark Pacts", SHADOW, "Be’lakor", "fight"),
        ("Call to Murder", LORDS, "Bloodmaster", "fight"),
        ("Carnival of Excess", LORDS, "Tormentbringer", "fight"),
        ("Skirling Magicks", LORDS, "Fluxmaster", "shooting"),
        (CAGE, BLOOD, unit("Bloodthirster", enhancement=CAGE), "fight"),
        (CHARGE, CAVALCADE, unit("Seekers", enhancement=CHARGE), "fight"),
        ("Harbinger of Death", None, "Daemon Prince of Chaos with Wings", "fight"),
        ("Hysterical Frenzy", None, "Tormentbringer", "fight"),
    ],
)
def test_a_unit_that_has_attacked_is_too_late_for_it(game, rule, detachment, daemon, phase):
    for attacked in (False, True):
        table = incursion(game, daemon, detachment=detachment, at=phase)
        if attacked:
            table.kill("Termagants", 1, by="a1", attack="melee" if phase == "fight" else "ranged")
        if phase == "fight":
            table.mark("a1", "charged")
        assert (rule in table.offered()) != attacked


def test_brimstones_explode_before_their_unit_fights(game):
    table = incursion(game, "Blue Horrors", at="fight")
    table.mark("a1", "engaged")
    table.kill("a1", 1)
    table.use("Split", answers=[1])
    assert "Exploding Horrors" in table.offered()
    table.kill("Termagants", 1, by="a1", attack="melee")
    assert "Exploding Horrors" not in table.offered()


def test_daemons_that_have_fought_do_not_strike_back_as_they_die(game):
    table = incursion(game, "Bloodletters", "Tormentbringer", detachment=BLOOD, at="fight")
    table.use("Wrath Undeniable", "a1")
    assert table.notes("a1") == ["Wrath Undeniable"]
    for name in ("a1", "a2"):
        table.kill("Termagants", 1, by=name, attack="melee")
    table.kill("Tormentbringer")
    assert (table.notes("a1"), table.battle.waiting) == ([], ())


def test_belakor_makes_a_dark_pact_as_he_fires_overwatch(game):
    table = incursion(game, "Be’lakor", detachment=SHADOW, at="movement", turn=1)
    assert "Dark Pacts" not in table.offered()
    table.use("Fire Overwatch", "a1")
    table.use("Dark Pacts", "a1", options=["Lethal Hits"])
    assert "Lethal Hits" in abilities(table, "a1", "betraying shades")


@pytest.mark.parametrize(
    ("rule", "detachment", "daemon", "event"),
    [
        ("Seductive Gambit", EXCESS, "Fiends", lambda t: t.mark("a1", "charged")),
        ("Spiteful Demise", SHADOW, "Fiends", lambda t: t.kill("a1")),
        ("Delightful Agonies", None, "Syll’Esske", lambda t: t.kill("a1")),
        ("Blood Tainted", BLOOD, "Bloodcrushers", lambda t: t.kill("Termagants", by="a1")),
        (
            "Cankerblight (Aura)",
            PLAGUE,
            unit("Poxbringer", enhancement="Cankerblight (Aura)"),
            lambda t: t.test("Termagants", passed=False),
        ),
        (
            "One Head Looks Back (Aura)",
            None,
            "Kairos Fateweaver",
            lambda t: t.use("Command Re-roll", "Termagants", options=["Hazard"], side=1),
        ),
    ],
)
def test_an_answer_not_given_in_its_phase_lapses(game, rule, detachment, daemon, event):
    table = incursion(game, daemon, detachment=detachment, at="charge")
    hold_objective(table, "Termagants", side=1)
    event(table)
    assert rule in table.offered()
    table.next()
    assert rule not in table.offered()


def test_kairos_taxes_a_stratagem_on_a_unit_that_was_just_destroyed(game):
    enemy = game.army("Chaos Daemons", "Fiends", detachment=SHADOW)
    table = incursion(game, "Kairos Fateweaver", enemy=enemy, at="fight")
    table.kill("Fiends")
    table.use("Spiteful Demise", enemies=["a1"], side=1)
    assert "One Head Looks Back (Aura)" in table.offered()


def test_shocked_daemons_control_nothing_and_taint_nothing(game):
    table = incursion(game, "Bloodletters", detachment=BLOOD, at="fight")
    hold_objective(table, "Termagants", side=1)
    table.mark("a1", "battle-shocked")
    table.kill("Termagants", by="a1")
    assert "Blood Tainted" not in table.offered()


@covers("Murdercall")
def test_a_surge_is_a_units_only_move_in_the_phase(game):
    table = incursion(game, "Flesh Hounds", "Skull Altar", detachment=BLOOD, at="movement", turn=1)
    table.mark("Termagants", "fell back")
    assert "Fools’ Flight" in table.offered()
    table.use("Murdercall", "a1")
    assert not {"Murdercall", "Fools’ Flight"} & set(table.offered())
    table.move("a1", "reserves")
    table.go(2, 1, "movement")
    table.use("Rapid Ingress", "a1")
    assert "Murdercall" not in table.offered()


def test_an_aircraft_sounds_no_murdercall(game):
    enemy = game.army("Drukhari", "Voidraven Bomber")
    table = incursion(game, "Flesh Hounds", detachment=BLOOD, enemy=enemy, at="movement", turn=1)
    table.use("Murdercall", "a1", enemies=["b1"], warned=True)


def test_no_skulls_are_hurled_at_an_enemy_engaged_with_nurglings(game):
    table = incursion(game, "Bloodletters", "Nurglings", detachment=BLOOD, at="shooting")
    table.mark("Termagants", "pestered")
    table.use("Skulls Beget Blood", "a1", enemies=["Termagants"], warned=True)


def test_riders_that_have_moved_are_too_late_to_ride_the_warp(game):
    table = incursion(game, "Seekers", detachment=CAVALCADE, at="movement")
    table.mark("a1", "advanced")
    assert "Warp-riders" not in table.offered()


def test_an_enemy_that_advanced_is_not_escaping_from_riders(game):
    table = incursion(game, "Seekers", detachment=CAVALCADE, at="movement", turn=1)
    table.mark("a1", "engaged")
    table.mark("Termagants", "advanced")
    table.use("Inescapable Manifestations", "a1", enemies=["Termagants"], warned=True)


def test_a_unit_that_shoots_back_at_the_changeling_tests_first(game):
    table = incursion(game, "The Changeling", at="shooting")
    table.use("Formless Horror", enemies=["Termagants"])
    assert table.has("Termagants", "test due")


@covers("Skullmaster’s Fury")
def test_the_fury_of_a_charge_outlasts_the_skullmaster_but_does_not_start_without_him(game):
    table = incursion(game, unit("Bloodcrushers", leader="Skullmaster"), at="charge")
    table.mark("a1", "charged")
    table.do(SetWounds("a1", len(table.unit("a1").models) - 1, 0))
    assert "Devastating Wounds" in abilities(table, "a1", "horn")
    table.go(2, 0, "charge")
    table.mark("a1", "charged")
    assert "Devastating Wounds" not in abilities(table, "a1", "horn")


def test_only_the_kind_of_horror_that_died_splits(game):
    table = incursion(game, "Pink Horrors")

    def slay(name):
        models = table.unit("a1").models
        index = next(i for i, model in enumerate(models) if model.wounds and model.name == name)
        table.do(SetWounds("a1", index, 0))
        return [table.rules.title(use.ref) for use in table.battle.waiting]

    assert slay("Pink Horror") == ["Split: Pink"]
    table.use("Split: Pink", answers=[1])
    assert slay("Blue Horror") == ["Split: Blue"]
    table.use("Split: Blue", answers=[1])
    assert slay("Brimstone Horror") == []


@pytest.mark.parametrize(
    ("daemon", "rule"),
    [("Skull Cannon", "Skulls of the Fallen"), ("Plague Drones", "Death’s Heads")],
)
def test_engaged_daemons_with_no_pistols_have_not_shot(game, daemon, rule):
    table = incursion(game, daemon, at="shooting")
    assert rule in table.offered()
    table.mark("a1", "engaged")
    assert rule not in table.offered()


def test_an_engaged_chariot_shoots_its_eldritch_flames_through_ficklefire(game):
    table = incursion(game, "Burning Chariot", detachment=FLUX, at="shooting")
    table.mark("a1", "engaged")
    assert "Eldritch Flames (Psychic)" not in table.offered()
    table.use("Ficklefire", "a1")
    assert "Eldritch Flames (Psychic)" in table.offered()
