import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest
from msgspec import to_builtins

from app.services.data.own_errata import read_errata
from app.services.library import errata_shelf, library_path, open_library, sources
from db.library import Library
from db.library.build import build_library
from models.base import InputError
from tests import moles
from tests.mangling import mangled_json
from tests.moles import DIG_IN, DIGGERS, card, datacards

# Version 1 of the file. It must stay readable as it is.
SHARED = """{"format": "tallyman errata", "version": 1, "errata": [{
    "target": "11/standard/moles//datasheet/diggers", "name": "Diggers", "date": "2026-12-01",
    "note": "Club ruling", "wording": {"Transport": "None."},
    "values": [{"place": {"part": "profile", "name": "Digger", "field": "T"}, "value": 7}]
}]}"""


def amend(user, key, **typed):
    user.view.edit_erratum(key)
    for label, text in typed.items():
        user.type(user.box(label), text)
    user.click(user.view.form.save_button)


def toughness(library):
    return library.datasheet(DIGGERS).profiles[0].T


def test_an_erratum_wins_over_newer_data_and_survives_a_rebuild(user, tmp_path):
    typed = {"Spade: AP": "2", "Spade: abilities": "lethal hits", "points (5 models)": "60"}
    amend(user, DIGGERS, T="6", keywords="Infantry, Fly", abilities="Stealth", **typed)
    assert user.view.form is None
    later = moles.written(tmp_path, {"moles.json": datacards("2099-01-01", [card(t="3")])})
    user.click(user.view.imports.folder_button, later)
    assert ["Diggers", "T", "4", "3", "overruled"] in user.changes()
    library_path().unlink()
    with open_library() as library:
        sheet = library.datasheet(DIGGERS)
        assert [rule.name for rule in library.rules(sheet.rules)] == ["Stealth"]
        assert {v.source.name for v in library.values(DIGGERS) if v.label == "T"} == {
            "Your erratum"
        }
    spade = sheet.weapons[0].profiles[0]
    assert (sheet.profiles[0].T, sheet.keywords, sheet.sizes[0].points) == (
        6,
        ("Infantry", "Fly"),
        60,
    )
    assert (spade.AP, spade.abilities) == (-2, ("Lethal Hits",))


def test_a_rules_cost_effect_and_wording(user):
    user.view.edit_erratum(DIG_IN)
    form = user.view.form
    user.type(user.box("CP"), "2")
    user.type(user.box("defending: hit"), "-2")
    user.type(form.wordings[""], "<img src=x> Dig deeper.")
    user.click(form.save_button)
    rule = user.library.entry(DIG_IN)
    assert (rule.cp, rule.effects[0].defending.hit) == (2, -2)
    assert user.library.wording(DIG_IN)[0].markup == "&lt;img src=x&gt; Dig deeper."
    assert user.errata() == ["Dig In: CP 1 → 2, defending: hit -1 → -2, wording"]


@pytest.mark.parametrize(
    ("label", "text", "message"),
    [
        ("T", "tough", 'T is "tough", not a number'),
        ("T", "0", "T is 0, but must be from 1 to 99"),
        ("Spade: D", "D7", 'Spade: D: "D7" is not a whole number or dice'),
        ("Spade: abilities", "Lethal Hats", 'did you mean "Lethal Hits"?'),
        ("points (5 models)", "-5", "must be from 0 to 9999"),
    ],
)
def test_a_bad_value_keeps_the_form_open_and_saves_nothing(user, label, text, message):
    amend(user, DIGGERS, **{label: text})
    assert message in user.view.form.error.text()
    assert user.box(label).text() == text
    assert errata_shelf(user.file).all() == {}


def test_editing_adds_to_an_erratum_and_typing_the_old_value_takes_it_back(user):
    amend(user, DIGGERS, T="6")
    amend(user, DIGGERS, W="3")
    assert user.errata() == ["Diggers: T 4 → 6, W 2 → 3"]
    amend(user, DIGGERS, T="4", W="2")
    assert user.errata() == []


def test_removing_can_be_undone(user):
    amend(user, DIGGERS, T="6")
    user.view.errata.list.setCurrentRow(0)
    user.click(user.view.errata.remove_button)
    assert toughness(user.library) == 4
    user.click(user.view.errata.offer_button)
    assert toughness(user.library) == 6


def test_an_erratum_on_something_rolled_back_stays_and_is_marked(user, tmp_path):
    moles.written(tmp_path, {"moles.json": datacards(cards=[card("Sappers")])})
    user.click(user.view.imports.folder_button, tmp_path)
    amend(user, DIGGERS.replace("diggers", "sappers"), T="6")
    user.click(user.view.imports.roll_back_button)
    assert user.errata() == ["Sappers: not applied; see Left out"]
    user.click(user.view.imports.folder_button, tmp_path)
    assert user.errata() == ["Sappers: T 4 → 6"]


def test_a_whole_datasheet_is_written_edited_and_shared(user, tmp_path):
    user.click(user.view.errata.new_button)
    form = user.view.form
    user.type(form.name, "Shrews")
    user.type(form.faction, "Hedgerow")
    user.click(form.weapons.more)
    for boxes, texts in (
        (form.models.rows[0], "Shrew|5|7|3|6+|1|7+|2|5+"),
        (form.weapons.rows[0], "Nose - poke|melee|D3|3+|4|-1|1|Lance"),
        (form.weapons.rows[1], "Nose - sniff|6|2||2|0|1|Torrent"),
    ):
        for box, text in zip(boxes.values(), texts.split("|"), strict=False):
            user.type(box, text)
    user.type(form.details["points"], "40, 10 for 75")
    form.abilities.setPlainText("Feel No Pain 5+\nHungry: It must eat.")
    user.click(form.save_button)
    (sheet,) = user.library.datasheets(11, "Hedgerow")
    assert [(size.count, size.points) for size in sheet.sizes] == [(5, 40), (10, 75)]
    assert (sheet.sizes[1].models[0].weapons, sheet.profiles[0].InSv) == (("Nose",), 5)
    assert [(line.name, line.A) for line in sheet.weapons[0].profiles] == [
        ("poke", "D3"),
        ("sniff", 2),
    ]
    rules = user.library.rules(sheet.rules)
    assert [(rule.kind, rule.summary) for rule in rules] == [
        ("core ability", ""),
        ("ability", "It must eat."),
    ]

    written = errata_shelf(user.file).get(sheet.key)
    user.view.errata.list.setCurrentRow(0)
    user.click(user.view.errata.edit_button)
    user.click(user.view.form.save_button)
    user.click(user.view.errata.export_button, tmp_path / "club.json")
    assert read_errata(tmp_path / "club.json", user.library) == [written]


def test_a_clubs_errata_replace_the_players_own_only_when_asked(user, tmp_path):
    amend(user, DIGGERS, T="6")
    (tmp_path / "club.json").write_text(SHARED, encoding="utf-16")
    user.click(user.view.errata.import_button, tmp_path / "club.json")
    assert toughness(user.library) == 6
    assert "Yours were kept on Diggers" in user.view.errata.message.text()
    user.click(user.view.errata.offer_button)
    assert toughness(user.library) == 7
    user.click(user.view.errata.export_button, tmp_path / "mine.json")
    assert json.loads((tmp_path / "mine.json").read_bytes()) == json.loads(SHARED)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "exported by a newer Tallyman .version 2"),
        ("tallyman errata", "army", "not a file of errata"),
        ('"value": 7', '"value": "x"', "erratum 1: .*expected int"),
        ('"field": "T"', '"field": "Q"', "erratum 1: Diggers has no "),
        ("2026-12-01", "December", "erratum 1: .* is not a date"),
        ("11/standard/moles//datasheet/", "", 'erratum 1: target "diggers" is not edition/'),
        ('"name": "Diggers"', '"name": " "', "erratum 1: name is empty"),
        ("}]}", "", r"line \d+, column \d+: not JSON"),
    ],
)
def test_a_bad_file_of_errata_is_refused(mole_home, tmp_path, old, new, message):
    (tmp_path / "club.json").write_text(SHARED.replace(old, new), encoding="utf-8")
    with open_library() as library, pytest.raises(InputError, match=rf"club\.json: {message}"):
        read_errata(tmp_path / "club.json", library)


def test_a_typed_target_may_have_capitals_but_not_come_twice(mole_home, tmp_path):
    path, document = tmp_path / "club.json", json.loads(SHARED)
    typed = document["errata"][0] | {"target": "11/Standard/Moles//Datasheet/ Diggers"}
    with open_library() as library:
        path.write_text(json.dumps(document | {"errata": [typed]}))
        assert [each.target for each in read_errata(path, library)] == [DIGGERS]
        path.write_text(json.dumps(document | {"errata": [*document["errata"], typed]}))
        with pytest.raises(InputError, match="errata 1 and 2 have one target"):
            read_errata(path, library)


def test_a_damaged_file_of_errata_is_refused_or_leaves_a_library_that_builds(mole_home, tmp_path):
    path, accepted = tmp_path / "club.json", []
    place = {"part": "size", "name": "5", "field": "2"}
    with open_library() as library:
        sheet = to_builtins(library.datasheet(DIGGERS))
        for seed in range(400):
            rng, document = random.Random(seed), json.loads(SHARED)
            (erratum,) = document["errata"]
            erratum["values"].append({"place": dict(place), "value": 60})
            erratum |= {"datasheet": json.loads(json.dumps(sheet))} if seed % 2 else {}
            mangled_json(rng, rng.choice([erratum, erratum["values"]]))
            path.write_text(json.dumps(document), encoding="utf-8")
            with suppress(InputError):
                accepted += read_errata(path, library)
    assert 0 < len(accepted) < 400
    build_library(library_path(), replace(sources(), own=tuple(accepted)))
    with Library(library_path()) as library:
        assert library.values(DIGGERS)


def test_a_reworded_rule_is_mended_and_counted_again(user, tmp_path):
    for date, effect in (("2026-07-01", "Subtract 1"), ("2026-11-01", "Subtract 2")):
        said = [moles.stratagem(effect=f"{effect} from the Hit roll.")]
        folder = moles.written(tmp_path / date, {"m.json": datacards(date, stratagems=said)})
        user.click(user.view.imports.folder_button, folder)
    assert user.library.entry(DIG_IN).reworded == "2026-11-01"
    amend(user, DIG_IN, **{"defending: hit": "-2"})
    mended = user.library.entry(DIG_IN)
    assert (mended.reworded, mended.effects[0].defending.hit) == ("", -2)


def test_a_second_datasheet_of_the_same_name_does_not_replace_the_first(user):
    for numbers in ("Shrew|5|7|3|6+|1|7+|2", "Shrew|1|4|9|2+|8|6+|1"):
        user.click(user.view.errata.new_button)
        form = user.view.form
        user.type(form.name, "Shrews")
        user.type(form.faction, "Hedgerow")
        for box, text in zip(form.models.rows[0].values(), numbers.split("|"), strict=False):
            user.type(box, text)
        user.click(form.save_button)
    (sheet,) = user.library.datasheets(11, "Hedgerow")
    assert (sheet.sizes[0].count, sheet.profiles[0].T) == (5, 3)
    assert "already have an erratum or a datasheet on Shrews" in form.error.text()
