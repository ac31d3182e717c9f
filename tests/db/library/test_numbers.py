"""10th edition's datasheets, and those of the rules' source pages, against their cards."""

import csv
import json
import re

import pytest

from db.library.naming import bare
from models.names import fold


def number(text):
    found = re.match(r"-?\d+", text or "")
    return int(found[0]) if found else None


def stats(line):
    return (line.M, line.T, line.Sv, line.W, line.Ld, line.OC or 0)


def weapon_lines(sheet):
    return {
        (fold(weapon.title(p)), *weapon_line(p.range, p.A, p.skill, p.S, p.AP, p.D, p.abilities))
        for weapon in sheet.weapons
        for p in weapon.profiles
    }


def weapon_line(distance, attacks, skill, strength, ap, damage, abilities):
    distance, skill, strength, ap = (number(str(each)) for each in (distance, skill, strength, ap))
    tags = frozenset(map(fold, filter(None, abilities)))
    return distance, str(attacks), skill, strength, ap or 0, str(damage), tags


def cards(path):
    text = path.read_text(encoding="utf-8")
    return json.loads(text, object_hook=lambda table: table.get("en", table))["datasheets"]


def differences(library, sheet, card):
    fields = ("range", "attacks", "skill", "strength", "ap", "damage")
    printed = {
        (fold(p["name"]), *weapon_line(*(p[field] for field in fields), p.get("keywords", ())))
        for weapon in (*card.get("rangedWeapons", ()), *card.get("meleeWeapons", ()))
        for p in weapon["profiles"]
    }
    ours = weapon_lines(sheet)
    for one, other in ((printed, ours), (ours, printed)):
        yield from (line[0] for line in one if line[1:] not in {each[1:] for each in other})

    lines = [[number(row[s]) for s in ("m", "t", "sv", "w", "ld", "oc")] for row in card["stats"]]
    expected = {(m, t, sv, w, ld, oc or 0) for m, t, sv, w, ld, oc in lines}
    if set(map(stats, sheet.profiles)) != expected:
        yield "stats"
    invulnerable = card["abilities"].get("invul") or {}
    if not invulnerable.get("info") and sheet.profiles[0].InSv != number(invulnerable.get("value")):
        yield "invulnerable save"

    kinds = ("core", "other", "wargear")
    listed = [each for kind in kinds for each in card["abilities"].get(kind) or ()]
    known = {bare(rule.name) for rule in library.rules(sheet.rules)}
    names = (each if isinstance(each, str) else each["name"] for each in listed)
    yield from (name for name in names if bare(name) not in known)


def test_karagars_patrol_matches_its_cards(library, shared_data, sheet):
    official = cards(shared_data / "game-datacards-912/10th/combatpatrol/karagars_rampagers.json")
    assert len(official) == 3
    for card in official:
        ours = sheet("World Eaters", card["name"], 10, "combat patrol")
        assert list(differences(library, ours, card)) == []
        assert set(ours.keywords) == set(card["keywords"])
        assert ours.sizes[0].count == int(re.search(r"\d+", card["composition"][0])[0])


def test_the_tenth_edition_tyranids_match_wahapedia(library, shared_data):
    def read(name):
        with (shared_data / "wahapedia-10e" / f"{name}.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file, delimiter="|", quoting=csv.QUOTE_NONE))

    ids = {fold(r["name"]): r["id"] for r in read("Datasheets") if r["faction_id"] == "TYR"}
    tables = [read(f"Datasheets_{n}") for n in ("models", "wargear", "models_cost", "keywords")]
    sheets = library.datasheets(10, "Tyranids")
    assert len(sheets) >= 4
    for sheet in sheets:
        (model,), wargear, costs, keywords = (
            [row for row in table if row["datasheet_id"] == ids[fold(sheet.name)]]
            for table in tables
        )
        fields = ("range", "A", "BS_WS", "S", "AP", "D")
        assert weapon_lines(sheet) == {
            (fold(w["name"]), *weapon_line(*map(w.get, fields), w["description"].split(",")))
            for w in wargear
        }
        assert stats(sheet.profiles[0]) == tuple(
            number(model[stat]) for stat in ("M", "T", "Sv", "W", "Ld", "OC")
        )
        prices = [(number(row["description"]), int(row["cost"])) for row in costs]
        assert [(size.count, size.points) for size in sheet.sizes] == prices
        assert {*sheet.keywords, *sheet.faction_keywords} == {row["keyword"] for row in keywords}


@pytest.mark.parametrize(
    ("place", "line", "saves", "leads"),
    [
        (
            ("Death Guard", "Typhus"),
            (5, 7, 2, 6, 6, 1),
            (4, None),
            ("Blightlord Terminators", "Deathshroud Terminators", "Poxwalkers"),
        ),
        (("Death Guard", "Poxwalkers"), (5, 4, 7, 1, 8, 1), (None, None), ()),
        (("Chaos Daemons", "Skarbrand"), (10, 11, 3, 20, 6, 5), (4, None), ()),
        (("Drukhari", "Succubus"), (8, 3, 6, 4, 7, 1), (4, None), ("Wyches",)),
        (("Drukhari", "Wyches"), (8, 3, 6, 1, 7, 2), (6, 4), ()),
        (("Tyranids", "Hive Guard", 10), (6, 7, 3, 4, 8, 1), (None, None), ()),
        (
            ("World Eaters", "Karagar the Blooded", 10, "combat patrol"),
            (10, 6, 2, 7, 6, 2),
            (4, None),
            (),
        ),
    ],
)
def test_printed_stat_lines(sheet, place, line, saves, leads):
    found = sheet(*place)
    (profile,) = found.profiles
    assert (stats(profile), (profile.InSv, profile.InSv_melee), found.leads) == (line, saves, leads)
