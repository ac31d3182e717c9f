import pytest
from msgspec.structs import replace

from app.services.armies.editing import EditedArmy
from app.services.armies.muster import field_army, muster_army
from app.services.armies.saved import Armies
from app.services.attack_setup.answer import answer
from app.services.attack_setup.ranking import rank, units_of_army
from app.services.attack_setup.stock import STOCK
from db.player import PlayerFile
from engine.army.edits import changing_unit
from engine.attack import best_play
from engine.battle.reducer import begin
from engine.battle.setup import deploy
from engine.effects.attack.proposal import propose
from engine.matchup.setup import Contender, Setup
from models.attack.scenario import Situation
from models.battle.actions import CorrectNumber
from tests import lists
from tests.table import Game, Table


@pytest.fixture
def armies(library, home):
    with PlayerFile(home / "player.sqlite") as file:
        yield Armies(library, file)


def against_a_sample(library, army):
    enemy = Game(library).sample("Tyranids", army.edition)
    return Table(begin(deploy((muster_army(library, army), library.muster(enemy)))))


def test_a_saved_army_outlives_its_datasheet_detachment_and_enhancement(library, armies):
    _, saved = armies.add(armies.read(lists.OFFICIAL).army)
    gone = {"datasheet": "11/standard/death guard//datasheet/old lord", "name": "Old Lord"}
    gone |= {"enhancement": "11/standard/death guard/old/enhancement/x", "enhancement_name": "Bell"}
    stale = replace(changing_unit(saved, 0, **gone), detachments=("Old Host",))
    assert field_army(library, stale).gaps == (
        "The library has no detachment “Old Host”: its rules are missing.",
        "Not in the library: Old Lord. Its numbers are from when the army was saved.",
        "The library has no enhancement “Bell”: its rules are missing.",
    )
    table = against_a_sample(library, stale)
    was = library.datasheet(saved.units[0].datasheet).profiles[0]
    assert table.unit("Old Lord").models[-1].wounds == was.W
    assert table.battle.sides[0].detachments == ("Old Host",)
    verdict = EditedArmy(library, armies, stale).verdict()
    assert not [line for line in verdict.warnings if "Old" in line or "Bell" in line]
    assert "Not in the library, so not checked: Old Lord, Old Host." in verdict.caveats


def test_units_that_the_library_lacks_fight_and_die(library, armies):
    table = against_a_sample(library, armies.read(lists.TENTH).army)
    assert table.battle.sides[0].faction == "Death Guard"
    attack = propose(table.rules, table.id("Typhus"), table.id("Termagants"), "melee", Situation())
    odds = best_play(attack).odds
    assert odds.mean_damage > 0
    assert any("Not in the library" in line for line in odds.not_counted)
    attack = propose(table.rules, table.id("Termagants"), table.id("Rot"), "melee", Situation())
    assert any("Placeholder" in line for line in best_play(attack).odds.not_counted)
    table.kill("Rot Hounds", 2)
    assert table.models("Rot Hounds") == 3
    key = table.unit("Rot Hounds").parts[0].datasheet
    table.do(CorrectNumber(key, table.battle.datasheets[key].profiles[0].name, "W", 3))
    assert [model.wounds for model in table.unit("Rot Hounds").living] == [3, 3, 3]


def test_a_unit_takes_its_datasheet_once_the_library_has_it(library, armies):
    army = armies.read(lists.OFFICIAL).army
    waiting = changing_unit(army, 4, datasheet="11/standard/elsewhere//datasheet/marines")
    assert field_army(library, waiting).muster == muster_army(library, army)


def test_the_same_list_is_saved_once_and_another_gets_its_own_name(armies):
    army = armies.read(lists.OFFICIAL).army
    for each in (army, army, replace(army, units=army.units[4:])):
        armies.add(each)
    assert [army.name for army in armies.all().values()] == ["Seven Sorrows 2", "Seven Sorrows"]


def test_sample_armies_export_as_text_that_reads_back_the_same(library, armies):
    for army in library.sample_armies():
        back = armies.read(armies.text(army)).army
        assert (back.name, back.mode, back.detachments) == (army.name, army.mode, army.detachments)
        assert back.units == army.units, army.name


def test_a_second_leader_and_a_chosen_god_are_within_the_limits(library, armies):
    def warnings(text):
        return EditedArmy(library, armies, text).verdict("Strike Force").warnings

    heading = "Chaos Daemons\nDaemonic Incursion (3 Detachment Points)\n"
    prince = "Daemon Prince of Chaos (1 pts): Warlord, A’rgath, the King of Blades"
    assert warnings(heading + prince) == ()
    squad = "Death Guard\nFlyblown Host\nTyphus (1 pts): Warlord\nPlague Marines (1 pts)\n"
    caster = "Malignant Plaguecaster (1 pts)\nLeading Plague Marines\n"
    assert warnings(squad + caster + "Tallyman (1 pts)\nLeading Plague Marines") == ()
    assert "Plague Marines has 2 " in warnings(squad + caster * 2)[0]


SHROUDED = """Chaos Space Marines
Detachment: Deceptors
Edition: 11th
Chaos Lord (100 pts): Shroud of Obfuscation"""


def test_an_enhancement_brings_the_core_abilities_that_it_gives(library, armies):
    army = armies.read(SHROUDED).army
    table = against_a_sample(library, army)
    # A fleshborer hits on 4+, and on 5+ against Stealth.
    hits = table.odds("Termagants", "Chaos Lord", "Fleshborer").funnels[0].stages[:2]
    assert hits[1].mean == pytest.approx(hits[0].mean * 2 / 6)


def test_it_does_so_on_a_unit_that_the_library_lacks(library, armies):
    army = armies.read(f"{SHROUDED}\nLegionaries (90 pts)").army
    gone = changing_unit(army, 0, datasheet="11/standard/old//datasheet/old lord", name="Old Lord")
    assert {"Stealth", "Lone Operative"} <= {
        rule.name for rule in muster_army(library, gone).rules.values()
    }


def test_a_saved_army_attacks_in_the_attack_view_whatever_the_library_lacks(library, armies):
    army = armies.read("Death Guard\nDetachment: Old Host\n5 Plague Marines").army
    (marines,) = units_of_army(army)
    setup = Setup(edition=11, attacker=Contender(marines.unit), target=Contender(STOCK["Horde"]))
    found = answer(library, None, setup)
    assert (army.detachments, found.problem) == (("Old Host",), "")
    assert [each.odds for each in rank(library, None, setup, [marines], min)] == [found.play.odds]


def test_a_withdrawn_weapon_shoots_in_the_attack_view_as_it_does_in_a_battle(library, armies):
    army = armies.read("Space Marines\n1x Gladiator Lancer (160 pts): 2 Storm Bolters").army
    tank = Contender(units_of_army(army)[0].unit)
    found = answer(
        library, None, Setup(edition=11, attacker=tank, target=Contender(STOCK["Horde"]))
    )
    assert {row.name: row.count for row in found.play.scenario.weapons}["Storm bolter"] == 2


@pytest.mark.parametrize(
    "note", ["Shared as https://example.org/#H4sIA" + "A" * 60, '{"name": "Bob"} has <roster>']
)
def test_a_note_is_never_taken_for_the_list(armies, note):
    army = replace(armies.read(lists.OFFICIAL).army, notes=note)
    assert armies.read(armies.text(army)).army == army
