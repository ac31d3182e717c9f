"""Limits that rules put on Transports, lists and uses. Each is a warning."""

import pytest
from msgspec.structs import replace

from engine.army.limits import army_warnings
from engine.battle.now.offers import offer_of
from models.battle.actions import Relocate
from tests.table import unit

PRIME = "Tyranid Prime with Lash Whip"
DG, WE, CD, CSM = "Death Guard", "World Eaters", "Chaos Daemons", "Chaos Space Marines"


def table(game, faction, *units, detachment=None, foe="Termagants"):
    army = game.army(faction, *units, detachment=detachment)
    return game.table(army, game.army("Tyranids", foe), cp=4)


def embark(t, passenger, transport):
    return list(t.move(passenger, "embarked", transport).warnings)


@pytest.mark.parametrize(
    ("faction", "transport", "riders", "warning"),
    [
        (DG, "Chaos Rhino", ["Plague Marines"], ""),
        (DG, "Chaos Rhino", ["Typhus"], "cannot carry Typhus"),
        (DG, "Chaos Land Raider", ["Blightlord Terminators", "Typhus"], ""),
        (DG, "Chaos Land Raider", ["Poxwalkers", "Deathshroud Terminators"], "they take 16"),
        (WE, "Chaos Rhino", ["Khorne Berzerkers"], ""),
        (WE, "Chaos Rhino", ["Eightbound"], "cannot carry Eightbound"),
        (WE, "Chaos Land Raider", ["Khorne Berzerkers", "Eightbound"], "they take 16"),
        ("Drukhari", "Raider", ["Wyches", "Succubus"], ""),
        ("Drukhari", "Raider", ["Talos"], "cannot carry Talos"),
        ("Drukhari", "Venom", ["Scourges with Shardcarbines"], "cannot carry Scourges"),
        ("Drukhari", "Venom", ["Wyches"], "they take 10"),
        ("Tyranids", "Harridan", ["Gargoyles", "Gargoyles", "Winged Tyranid Prime"], ""),
        ("Tyranids", "Hierophant", ["Gargoyles"], "cannot carry Gargoyles"),
        ("Tyranids", "Tyrannocyte", ["Hive Guard", "Hive Guard", "Lictor"], "they take 21"),
        ("Tyranids", "Tyrannocyte", ["Screamer-killer"], ""),
        ("Tyranids", "Tyrannocyte", ["Tyrannofex"], "cannot carry Tyrannofex"),
        ("Tyranids", "Tyrannocyte", ["Screamer-killer", "Lictor"], "together"),
    ],
)
def test_who_fits_in_a_transport(game, faction, transport, riders, warning):
    t = table(game, faction, transport, *riders)
    said = [line for n in range(len(riders)) for line in embark(t, f"a{n + 2}", "a1")]
    assert [warning in line for line in said] == [True] * bool(warning), said


def test_nobody_boards_a_tyrannocyte_that_has_landed(game):
    t = table(game, "Tyranids", "Tyrannocyte", "Lictor")
    t.do(Relocate("a1", "reserves"))
    t.go(1, 0, "movement")
    t.do(Relocate("a1", "battlefield"))
    assert "once it has arrived" in embark(t, "a2", "a1")[0]


def test_a_character_joins_only_a_unit_that_it_can_lead(game):
    t = table(game, DG, "Lord of Contagion", "Poxwalkers", detachment="Champions of Contagion")
    t.go(1, 0, "movement")
    said = t.use("Mobile Vector", "a1", "a2", warned=True).warnings
    assert list(said) == ["Lord of Contagion cannot lead Poxwalkers"]


def test_a_stratagem_that_attaches_its_target_is_still_answered(game):
    t = table(
        game,
        DG,
        "Tallyman",
        "Plague Marines",
        detachment="Champions of Contagion",
        foe="The Swarmlord",
    )
    t.go(1, 0, "movement")
    t.use("Mobile Vector", "a1", "a2")
    assert t.models("a2") == 6
    assert "Malign Presence (Aura)" in t.offered(side=1)


def faults(game, faction, *units, detachment=None, points=10):
    """The first unit is the warlord, and each costs `points`."""
    army = game.army(faction, *units, detachment=detachment)
    entries = [replace(u, warlord=not n, points=points) for n, u in enumerate(army.units)]
    army = replace(army, units=tuple(entries))
    library = game.library
    return " ".join(army_warnings(library.muster(army), library.detachments_of(army), "Incursion"))


def test_who_must_and_who_cannot_be_the_warlord(game):
    for faction, lord, other in (
        (DG, "Mortarion", "Typhus"),
        (WE, "Angron", "Slaughterbound"),
        (CD, "Be’lakor", "Skarbrand"),
    ):
        assert not faults(game, faction, lord, other)
        assert "must be the warlord" in faults(game, faction, other, lord)
    assert "cannot be the warlord" in faults(game, CD, "Exalted Flamer")
    assert "cannot be the warlord" in faults(game, "Tyranids", "Deathleaper")
    assert not faults(game, "Tyranids", "Deathleaper", detachment="Vanguard Onslaught")
    disciple = unit("Lord on Juggernaut", enhancement="Disciple of Khorne")
    assert "cannot be the warlord" in faults(game, WE, disciple, detachment="Khorne Daemonkin")


def test_an_exalted_flamer_takes_no_enhancement(game):
    flamer = unit("Exalted Flamer", enhancement="The Everstave")
    said = faults(game, CD, "Skarbrand", flamer, detachment="Daemonic Incursion")
    assert "cannot take an enhancement" in said


def test_a_daemon_prince_may_take_a_gods_enhancement(game):
    prince = unit("Daemon Prince of Chaos", enhancement="The Everstave")
    assert not faults(game, CD, prince, detachment="Daemonic Incursion")


def test_vanguard_intellect_is_for_a_model_with_deep_strike(game):
    for name, fault in (("Winged Hive Tyrant", False), ("Hive Tyrant", True)):
        bearer = unit(name, enhancement="Vanguard Intellect")
        said = faults(game, "Tyranids", bearer, detachment="Subterranean Assault")
        assert ("does not have Deep Strike" in said) == fault


def test_two_trygons_may_be_characters(game):
    below = {"detachment": "Subterranean Assault"}
    second, third = (unit("Trygon", enhancement=e) for e in ("Tremor Senses", "Trygon Prime"))
    assert not faults(game, "Tyranids", "Trygon", second, **below)
    assert "3 units are made" in faults(game, "Tyranids", "Trygon", second, third, **below)
    assert "not a Character" in faults(game, "Tyranids", "Trygon")


@pytest.mark.parametrize(
    ("faction", "lord", "troops", "detachment"),
    [
        (DG, "Typhus", "Poxwalkers", "Shamblerot Vectorium"),
        (WE, "Angron", "Jakhals", "Cult of Blood"),
        (WE, "Angron", "Goremongers", "Cult of Blood"),
        (
            "Tyranids",
            "Broodlord",
            "Tyranid Warriors with Melee Bio-weapons",
            "Warrior Bioform Onslaught",
        ),
    ],
)
def test_a_detachment_makes_units_battleline(game, faction, lord, troops, detachment):
    assert not faults(game, faction, lord, *[troops] * 4, detachment=detachment)
    assert "taken 4 times" in faults(game, faction, lord, *[troops] * 4)


@pytest.mark.parametrize(
    ("faction", "lord", "detachment", "home", "ally", "most"),
    [
        (CSM, "Chaos Lord", None, CD, "Bloodletters", 250),
        ("Drukhari", "Archon", None, "Aeldari", "Troupe", 250),
        ("Drukhari", "Archon", "Reaper’s Wager", "Aeldari", "Troupe", 500),
        (DG, "Typhus", "Tallyband Summoners", CD, "Plaguebearers", 500),
        (WE, "Angron", "Khorne Daemonkin", CD, "Bloodletters", 500),
        (CD, "Be’lakor", "Shadow Legion", CSM, "Legionaries", 500),
    ],
)
def test_allies_have_a_share_of_the_points(game, faction, lord, detachment, home, ally, most):
    listed = game, faction, lord, unit(ally, faction=home)
    assert not faults(*listed, detachment=detachment, points=most)
    said = faults(*listed, detachment=detachment, points=most + 1)
    assert f"The allies cost {most + 1} points; Incursion allows {most}" in said


def test_which_allies_may_come(game):
    herald, troops = unit("Bloodmaster", faction=CD), unit("Bloodletters", faction=CD)
    assert "half of the Khorne allies" in faults(game, CSM, "Chaos Lord", herald)
    assert not faults(game, CSM, "Chaos Lord", herald, troops)
    assert "cannot be the warlord" in faults(game, CSM, herald, troops)
    assert "Pact of Decay" in faults(game, DG, "Typhus", unit("Plaguebearers", faction=CD))
    for barred in ("Skarbrand", "Daemon Prince of Chaos", unit("Obliterators", faction=CSM)):
        said = faults(game, CD, "Be’lakor", barred, detachment="Shadow Legion")
        assert "cannot be in this army" in said


def test_an_allied_daemon_prince_needs_battleline_of_some_god(game):
    prince, herald, troops = (
        unit(name, faction=CD) for name in ("Daemon Prince of Chaos", "Bloodmaster", "Bloodletters")
    )
    assert not faults(game, CSM, "Chaos Lord", prince, troops)
    said = faults(game, CSM, "Chaos Lord", prince, herald, troops)
    assert "Too few of the allies are Battleline to take Daemon Prince of Chaos" in said


def test_a_sporocysts_overwatch_leaves_none_for_another_unit(game):
    t = table(game, "Tyranids", "Sporocyst", "Hive Guard")
    t.go(1, 1, "movement")
    t.use("Fire Overwatch", "Sporocyst")
    t.use("Fire Overwatch", "Hive Guard", warned=True)


def test_one_blightspawn_sprays_in_a_phase(game):
    t = table(game, DG, "Foul Blightspawn", "Foul Blightspawn", "Foul Blightspawn")
    t.go(1, 0, "fight")
    t.use("Blinding Spray", held_by="a1")
    t.use("Blinding Spray", held_by="a2", warned=True)
    t.go(1, 1, "fight")
    t.use("Blinding Spray", held_by="a3")


def test_only_the_first_lord_slain_in_a_round_may_rise(game):
    t = table(game, DG, *["Lord of Contagion"] * 3)
    t.kill("a1")
    t.use("Unholy Resilience", options=["Rolled 1"])
    t.kill("a2")
    assert "Unholy Resilience" not in t.offered()
    t.go(2, 0, "fight")
    t.kill("a3")
    assert "Unholy Resilience" in t.offered()


def test_aerialists_pick_up_six_models_at_most(game):
    t = table(game, "Drukhari", "Venom", "Wyches")
    t.go(1, 0, "fight")
    t.kill("Wyches", 3)
    assert not offer_of(t.rules, t.ref("Aerialists")).targets
    t.kill("Wyches", 1)
    t.use("Aerialists", "Wyches")


def test_a_raider_secures_an_objective_only_with_its_own_kabalites(game):
    t = table(game, "Drukhari", "Raider", "Raider", "Kabalite Warriors", "Wyches")
    embark(t, "a3", "a1")
    embark(t, "a4", "a2")
    name = "Masters of the Shadowed Sky"
    for raider in ("a1", "a2"):
        t.use("Vanguard of the Dark City", options=[name], held_by=raider)
    picks = [offer_of(t.rules, t.ref(name, held_by=raider)).targets for raider in ("a1", "a2")]
    assert picks == [("a3",), ()]


def test_delirium_needs_its_token_for_a_second_unit(game):
    t = table(game, CD, "Flamers", "Screamers", detachment="Scintillating Legion")
    t.go(1, 1, "fight")
    t.use("Delirium Unmade", "a1", "a2", options=["One unengaged unit"], warned=True)


def test_the_sorrowsyphon_spares_its_bearer(game):
    led = unit("Plague Marines", leader="Malignant Plaguecaster", enhancement="Sorrowsyphon")
    t = table(game, DG, led, detachment="Shamblerot Vectorium")
    t.go(1, 0, "shooting")
    t.kill("a1", 4)
    t.use("Sorrowsyphon", answers=[3])
    assert t.models("a1") == 1


def test_a_stratagem_answers_only_the_test_that_it_forced(game):
    for detachment, name, mine, attack in (
        ("Crusher Stampede", "Savage Roar", "Carnifexes", ("b1", "a1", "lash")),
        ("Vanguard Onslaught", "Surprise Assault", "Lictor", ("a1", "b1", "claws")),
    ):
        t = table(game, "Tyranids", mine, detachment=detachment, foe=PRIME)
        t.go(1, 0, "fight")
        t.use(name, "a1", enemies=["b1"])
        t.test("b1", passed=True)
        before = t.mean(*attack)
        t.test("b1", passed=False)
        assert t.mean(*attack) == before


def test_the_crucible_answers_only_its_own_test(game):
    bearer = unit("Haemonculus", enhancement="Crucible of Malediction")
    t = table(game, "Drukhari", bearer, detachment="Realspace Raiders", foe="Zoanthropes")
    t.go(1, 0, "shooting")
    t.use("Crucible of Malediction", enemies=["b1"], options=["Plain tests"])
    t.test("b1", passed=True)
    t.test("b1", passed=False)
    assert (t.wounds("b1"), t.battle.waiting) == (9, ())
