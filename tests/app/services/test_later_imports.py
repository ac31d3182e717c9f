"""July's real files, edited and stamped as a later update of the game."""

import json

from app.services.data.imports import import_data
from app.services.library import open_library
from tests.library import rules_of_the_packs
from tests.table import Game

LATER = "2099-01-01"
BLIGHT = "11/standard/death guard/virulent vectorium/stratagem/creeping blight"
RAGE = "11/standard/world eaters/berzerker warband/detachment rule/relentless rage"
HACK = "11/standard/world eaters/berzerker warband/stratagem/hack and slash"


def named(rows, name):
    return next(each for each in rows if each["name"]["en"].lower() == name)


def write_later_files(shared_data, folder):
    files = {
        name: json.loads(
            (shared_data / "game-datacards-912/11th/gdc" / f"{name}.json").read_bytes()
        )
        for name in ("deathguard", "worldeaters", "orks", "space_marines")
    }
    named(files["deathguard"]["stratagems"], "creeping blight")["name"] = {"en": "Slow Rot"}
    eaters = files["worldeaters"]
    named(eaters["stratagems"], "hack and slash")["effect"] = {"en": "Add 2 to the Wound roll."}
    rules = [rule for each in eaters["rules"]["detachment"] for rule in each["rules"]]
    named(rules, "relentless rage")["rules"][0]["text"] = {"en": "Melee attacks have +1 A."}
    # One card of the new codex, as the sources give it: only its name marks a Hunter profile.
    squad = named(files["space_marines"]["datasheets"], "terminator squad")
    fist = next(w for w in squad["meleeWeapons"] if w["profiles"][0]["name"]["en"] == "Chainfist")
    line = fist["profiles"][0] | {"keywords": []}
    fist["profiles"] = [line | {"name": f"Chainfist - {each}"} for each in ("Standard", "Hunter")]
    files["space_marines"] |= {"datasheets": [squad], "rules": {}}
    files["space_marines"] |= {name: [] for name in ("detachments", "stratagems", "enhancements")}
    for name, file in files.items():
        text = json.dumps(file | {"updated": f"{LATER}T00:00:00Z"})
        (folder / f"{name}.json").write_text(text, encoding="utf-8")
    return folder


def test_a_later_update_renames_rewords_and_brings_no_old_codex_back(
    library, shared_data, tmp_path
):
    import_data(write_later_files(shared_data, tmp_path))
    with open_library() as later:
        assert later.problems() == ()
        plague = Game(later).army("Death Guard", "Plague Marines", detachment="Virulent Vectorium")
        mustered = {rule.name: rule for rule in later.muster(plague).rules.values()}
        assert mustered["Slow Rot"].effects == library.entry(BLIGHT).effects
        assert ("Creeping Blight" in mustered, later.entry(BLIGHT).name) == (False, "Slow Rot")

        # Relentless Rage was written from later wording than any that is on record.
        assert [rule.key for rule in rules_of_the_packs(later) if rule.reworded] == [HACK]
        assert later.entry(RAGE).effects == library.entry(RAGE).effects

        for listed in ("datasheets", "detachments"):
            assert getattr(later, listed)(11, "Orks") == getattr(library, listed)(11, "Orks")

        sheets = later.datasheets(11, "Adeptus Astartes")
        (squad,) = (each for each in sheets if each.name == "Terminator Squad")
        (fist,) = (each for each in squad.weapons if each.name == "Chainfist")
        assert [line.abilities for line in fist.profiles] == [(), ("Hunter: Monster/Vehicle",)]
        assert squad.source.date == LATER
