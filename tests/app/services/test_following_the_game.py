"""Imports that rename, withdraw and reword, and older ones that must bring nothing back."""

import json

import pytest

from app.services.armies.muster import muster_army
from app.services.data.imports import roll_back
from app.services.library import errata_shelf, open_library
from app.services.player import open_player_file
from db.imports.reader import read_files
from db.library.comparison import findings
from db.library.contents import Contents
from db.library.fingerprints import fingerprint
from db.library.packs import add_packs
from engine.army.edits import changing_unit
from engine.lists.reader import read_list
from models.army import Army, ArmyUnit
from models.library.datasheet import Models
from models.library.keys import Source
from models.library.own_erratum import OwnErratum
from models.library.wording import Wording
from tests.importing import add_to_pack, ask
from tests.moles import DIG_IN, DIGGERS, card, datacards, stratagem, weapon

pytestmark = pytest.mark.usefixtures("mole_home")

WORDING = "WHEN: Your opponent’s Shooting phase.\nEFFECT: Subtract 1 from the Hit roll."
LATER = "2026-11-01"
ARMY = Army(
    name="Old",
    edition=11,
    faction="Moles",
    detachments=("Burrow",),
    units=(
        ArmyUnit(
            datasheet=DIGGERS,
            name="Diggers",
            models=(Models(name="Digger", count=10, weapons=("Spade",)),),
        ),
    ),
)


@pytest.fixture
def recorded(monkeypatch):
    """The pack's Dig In was written from WORDING."""
    seen = Wording(text=WORDING, markup="", source=Source(name="Game Datacards", date="2026-06-01"))
    marks = {DIG_IN: fingerprint(seen)}
    monkeypatch.setattr("db.library.imported.shipped_fingerprints", lambda: marks)


def as_of(home, date, *lines):
    heading = f'edition = 11\nfaction = "Moles"\nsource = {{ name = "V", date = {date} }}\n'
    (home / "packs" / "faction.toml").write_text(heading + "\n".join(("version = 995", *lines)))


@pytest.fixture(autouse=True)
def shipped(monkeypatch):
    """The invented pack stands for one of ours: nothing of the player's is ever withdrawn."""
    monkeypatch.setattr("db.library.build.add_packs", _as_shipped)


def _as_shipped(contents, paths, before_rules, imported, own, _checked):
    add_packs(contents, paths, before_rules, imported, [p for p in own if p.stem == "mine"])


def names(question, *args):
    return [each.name for each in ask(question, *args)]


def mustered():
    return {rule.name: rule for rule in ask("muster", ARMY).rules.values()}


def test_what_a_whole_newer_faction_drops_is_withdrawn_and_a_saved_army_still_plays(take):
    sappers = card("Sappers", t="7")
    changes = take(datacards(LATER, [sappers], [stratagem("Cave In", effect="Rocks fall.")]))
    assert ("Diggers", "datasheet", "Diggers", None, False) in changes
    assert ("Dig In", "stratagem", "Dig In", None, False) in changes
    assert names("datasheets", 11, "Moles") == ["Sappers"]
    assert "Dig In" not in names("coverage")
    assert ask("muster", ARMY).datasheets[DIGGERS].withdrawn == LATER
    assert "Dig In" not in mustered()
    roll_back()
    assert names("datasheets", 11, "Moles") == ["Diggers"]


def test_a_newer_datasheet_loses_sizes_weapons_abilities_and_its_save(take, mole_home):
    erratum = '[[erratum]]\nname = "Diggers"\nprofiles = ["InSv4+"]\n'
    add_to_pack(mole_home, erratum + '[[ability]]\ndatasheet = "Diggers"\nname = "Never Printed"')
    fields = {"composition": ["5 Diggers"], "loadout": "Every model is equipped with: pick."}
    picks = [{"profiles": [weapon("Pick", attacks="2")]}]
    take(
        datacards(
            LATER,
            [card(points=("50",), meleeWeapons=picks, abilities={"core": ["Stealth"]}, **fields)],
        )
    )
    sheet = ask("entry", DIGGERS)
    assert (ask("problems"), [size.count for size in sheet.sizes]) == ((), [5])
    assert ([w.name for w in sheet.weapons], sheet.profiles[0].InSv) == (["Pick"], None)
    assert names("rules", sheet.rules) == ["Never Printed", "Stealth"]
    assert [each.name for each in sheet.withdrawn_weapons] == ["Spade"]


def test_a_new_profile_and_a_new_model_arrive(take):
    spade = [{"profiles": [weapon("Spade – dig"), weapon("Spade - Hunter", strength="9")]}]
    said = card(meleeWeapons=spade, composition=["1 Foreman", "4-9 Diggers"])
    said["stats"].append(said["stats"][0] | {"name": "Foreman", "w": "4"})
    take(datacards(LATER, [said]))
    sheet = ask("entry", DIGGERS)
    assert [(p.S, p.abilities) for p in sheet.weapons[0].profiles] == [
        (4, ()),
        (9, ("Hunter: Monster/Vehicle",)),
    ]
    assert [sheet.profile(row.profile).W for row in sheet.sizes[0].models] == [4, 2]


def test_a_few_datasheets_are_not_a_whole_faction_and_the_players_own_rules_stay(take, mole_home):
    take(
        datacards(
            "2026-07-01",
            [card(name, t=t) for name, t in zip("ABCD", "5678", strict=True)] + [card()],
        )
    )
    mine = 'edition = 11\nfaction = "Moles"\ndetachment = "Burrow"\n'
    mine += 'source = { name = "Me", date = 2026-07-01 }\n[[stratagem]]\nname = "House"\ncp = 1'
    (mole_home / "packs" / "mine.toml").write_text(mine)
    take(datacards(LATER, [card()]))
    assert names("datasheets", 11, "Moles") == ["A", "B", "C", "D", "Diggers"]
    assert "House" in mustered()


@pytest.mark.usefixtures("recorded")
def test_the_same_wording_under_a_new_name_is_a_rename(take):
    assert ("Hunker", "name", "Dig In", "Hunker", False) in take(
        datacards(LATER, stratagems=[stratagem("Hunker")])
    )
    assert (mustered()["Hunker"].status, "Dig In" in mustered()) == ("effect", False)
    assert ask("entry", DIG_IN).name == "Hunker"


def test_a_datasheet_and_an_ability_are_renamed_too(take):
    take(datacards("2026-07-01"))
    tunnel = {"other": [{"name": "Delve", "description": "It comes up **anywhere**."}]}
    take(datacards(LATER, [card("Excavators", abilities=tunnel)]))
    assert names("datasheets", 11, "Moles") == ["Excavators"]
    assert ask("muster", ARMY).army.units[0].datasheet.endswith("/excavators")
    assert ask("entry", "11/standard/moles/diggers/ability/tunnel aura").name == "Delve"


@pytest.mark.usefixtures("recorded")
@pytest.mark.parametrize(
    ("effect", "counted"),
    [
        ("Attacks have -1 to **hit rolls**.", True),
        ("Subtract 2 from the Hit roll.", False),
        ("Subtract 1 from the Wound roll.", False),
        ("Subtract 1 from the Hit roll of a VEHICLE.", False),
    ],
)
def test_a_rule_whose_facts_are_reworded_is_not_counted(take, effect, counted):
    take(datacards(LATER, stratagems=[stratagem(effect=effect)]))
    rule = mustered()["Dig In"]
    assert (bool(rule.effects), rule.cp) == (counted, 1)
    assert counted or rule.summary == effect


def test_a_reworded_enhancement_is_not_counted_in_a_players_army(take, mole_home, monkeypatch):
    key, words = "11/standard/moles/burrow/enhancement/lamp", "Subtract {} from the Hit roll."
    lamp = 'name = "Lamp"\npoints = 10\nsummary = "-1 to be hit."'
    add_to_pack(mole_home, f"[[enhancement]]\n{lamp}\neffect = [{{ defending = {{ hit = -1 }} }}]")
    source = Source(name="Game Datacards", date="2026-06-01")
    marks = {key: fingerprint(Wording(text=words.format(1), markup="", source=source))}
    monkeypatch.setattr("db.library.imported.shipped_fingerprints", lambda: marks)
    newer = {"name": "Lamp", "cost": "10", "detachment": "Burrow", "description": words.format(2)}
    take(datacards(LATER, enhancements=[newer]))
    with open_library() as library:
        rule = muster_army(library, changing_unit(ARMY, 0, enhancement=key)).rules[key]
    assert (rule.reworded, rule.effects, rule.points) == (LATER, (), 10)


@pytest.mark.usefixtures("recorded")
def test_a_reworded_rule_is_reinstated_until_it_is_reworded_again(take):
    take(datacards(LATER, stratagems=[stratagem(effect="Subtract 2 from the Hit roll.")]))
    with open_player_file() as file:
        own = OwnErratum(target=DIG_IN, name="Dig In", date=LATER, reinstated=LATER)
        errata_shelf(file).change({DIG_IN: own})
    assert mustered()["Dig In"].effects
    take(datacards("2026-12-01", stratagems=[stratagem(effect="Subtract 3 from the Hit roll.")]))
    assert not mustered()["Dig In"].effects


@pytest.mark.usefixtures("recorded")
def test_a_rule_written_from_later_wording_than_its_record_goes_on_counting(take, mole_home):
    erratum = (
        '[[erratum]]\nkind = "stratagem"\nname = "Dig In"\ndate = 2026-09-30\nsummary = "New."'
    )
    add_to_pack(mole_home, erratum)
    take(datacards("2026-07-01"))
    take(datacards(LATER, stratagems=[stratagem(effect="Subtract 2 from the Wound roll.")]))
    assert mustered()["Dig In"].effects


@pytest.mark.usefixtures("recorded")
@pytest.mark.parametrize(
    "effects", [("Subtract 1 from the Hit roll.", "Add 2 to S.")[::step] for step in (1, -1)]
)
def test_old_wording_under_a_new_stamp_switches_nothing_off(take, mole_home, effects):
    erratum = (
        '[[erratum]]\nkind = "stratagem"\nname = "Dig In"\ndate = 2026-09-30\nsummary = "New."'
    )
    add_to_pack(mole_home, erratum)
    for date, effect in zip((LATER, "2026-12-01"), effects, strict=True):
        take(datacards(date, stratagems=[stratagem(effect=effect)]))
        assert mustered()["Dig In"].effects
        assert ask("wording", DIG_IN)[0].superseded == ("Hit roll" in effect)


def test_a_source_older_than_the_packs_adds_and_changes_nothing_but_legends(take, mole_home):
    as_of(mole_home, "2026-10-16")
    cards = [card(t="3"), card("Sappers", t="7"), card("Relic", t="8", legends=True)]
    detachments = [{"name": "Burrow"}, {"name": "Hill"}]
    take(
        datacards("2026-07-23", cards, [stratagem("Cave In", effect="x")], detachments=detachments)
    )
    assert [(s.name, s.profiles[0].T, s.legends) for s in ask("datasheets", 11, "Moles")] == [
        ("Diggers", 4, False),
        ("Relic", 8, True),
    ]
    assert names("detachments", 11, "Moles") == ["Burrow"]
    assert "Dig In" in mustered()
    assert "Cave In" not in mustered()


def test_an_older_source_does_not_bring_back_a_price_for_wargear(take, mole_home):
    as_of(mole_home, "2026-10-16")
    options = [{"instruction": "Swap.", "options": [{"name": "Spade", "cost": "5"}]}]
    take(datacards("2026-07-23", [card(wargearOptions=options)]))
    assert ask("entry", DIGGERS).wargear_points == {}
    take(datacards(LATER, [card(wargearOptions=options)]))
    assert ask("entry", DIGGERS).wargear_points == {"Spade": 5}


def test_a_source_that_still_has_the_old_codex_is_old_whatever_its_stamp(take, mole_home):
    as_of(mole_home, "2026-10-16", 'old_codex = ["Hill"]')
    take(datacards(LATER, [card("Sappers", t="7")], detachments=[{"name": "Hill"}]))
    assert names("datasheets", 11, "Moles") == ["Diggers"]
    assert ask("faction", 11, "Moles").date == "2026-10-16"


def test_a_list_says_when_it_is_newer_than_the_library_and_an_import_catches_up(take, mole_home):
    as_of(mole_home, "2026-10-16")
    text = "Moles\nBurrow\n\nDiggers (50 points)\n\n"
    text += "Exported with App Version: v2.4.0 (1), Data Version: v1010"

    def warned():
        with open_library() as library:
            return any("data version 1010" in each for each in read_list(library, text).notices)

    assert warned()
    take(datacards(LATER, compatibleDataVersion=1010))
    assert (ask("faction", 11, "Moles").version, warned()) == (1010, False)


def test_a_french_list_resolves_after_an_import(take):
    spade = weapon("Spade") | {"name": {"en": "Spade", "fr": "Bêche d’assaut"}}
    said = card(meleeWeapons=[{"profiles": [spade]}]) | {
        "name": {"en": "Diggers", "fr": "Creuseurs"}
    }
    burrow = [{"name": {"en": "Burrow", "fr": "Terrier"}}]
    take(datacards(LATER, [said], detachments=burrow))
    with open_library() as library:
        reading = read_list(
            library,
            "Taupes (50 points)\n\nMoles\nTerrier\nIncursion (1000 points)\nArmy note: Terrier\n\n"
            "Creuseurs (50 points)\n  • 5x Bêche d'assaut\n",
        )
    assert (reading.army.detachments, reading.unread) == (("Burrow",), ())
    assert reading.army.notes == "Terrier"
    assert [(row.count, row.weapons) for row in reading.army.units[0].models] == [(5, ("Spade",))]


def test_octobers_shapes(take):
    plural = [
        {"name": "Burrow", "forceDispositions": [{"name": "Disruption"}, {"name": "Take and Hold"}]}
    ]
    said = card(
        baseSize={"en": "Foreman: 40mm\nDiggers: 60 x 35.5mm Oval Base"},
        composition=["1 Foreman", "4-9 Diggers"],
        modelKeywords=[{"name": "Foreman", "keywords": ["Psyker"]}],
    )
    said["stats"].append(said["stats"][0] | {"name": "Foreman"})
    core = {
        "source": "40k-11e",
        "updated": LATER,
        "stratagems": [stratagem("Re-dig", detachment="")],
    }
    take(datacards(LATER, [said, {"name": "Broken"}], detachments=plural), json.dumps(core))
    sheet = ask("entry", DIGGERS)
    assert [line.base for line in sheet.profiles] == ["60x35.5mm", "40mm"]
    assert (sheet.model_keywords, "Psyker" in sheet.keywords) == ({"Foreman": ("Psyker",)}, True)
    assert ask("detachments", 11, "Moles")[0].force_dispositions == ("Disruption", "Take and Hold")
    assert "Re-dig" in mustered()


def test_the_report_names_what_only_one_side_has(mole_home):
    contents = Contents()
    add_packs(contents, [mole_home / "packs" / "moles.toml"])
    data = read_files({"m.json": datacards(LATER, stratagems=[stratagem("Cave In")]).encode()})
    assert [(finding, rule.name) for finding, rule in findings(contents, data)] == [
        ("no pack covers it", "Cave In"),
        ("no pack covers it", "Tunnel"),
        ("the data lacks it", "Dig In"),
    ]
