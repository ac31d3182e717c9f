from itertools import permutations

import pytest

from app.services.data.imports import import_data, roll_back
from app.services.library import kept_imports, library_is_current, library_path, open_library
from db.library.store import Store
from models.army import Army, ArmyUnit
from models.base import InputError
from tests import moles
from tests.importing import add_to_pack, ask
from tests.moles import DIG_IN, DIGGERS, book, card, datacards, stratagem, weapon

pytestmark = pytest.mark.usefixtures("mole_home")

ERRATUM = """
[[erratum]]
kind = "datasheet"
name = "Diggers"
summary = "Tougher."
date = 2026-08-01
correction = {correction}
patch = [{{ field = "profiles.0.T", old = 4, new = 5 }}]
"""


def sourced(key, label):
    (found,) = (each for each in ask("values", key) if each.label == label)
    return found.value, found.source.date


def test_wording_joins_the_effect_in_one_entry(take):
    take(datacards(stratagems=[stratagem("DIG-IN!")]))
    assert [row.name for row in ask("coverage") if row.kind == "stratagem"] == ["Dig In"]
    rule = ask("entry", DIG_IN)
    assert (rule.status, rule.summary, rule.reworded) == ("effect", "-1 to be hit.", "")
    assert ask("wording", DIG_IN)[0].text.endswith("EFFECT: Subtract 1 from the Hit roll.")
    diggers = ask("entry", DIGGERS)
    assert [each.name for each in diggers.weapons] == ["Spade"]
    assert ask("wording", diggers.rules[0])[0].markup == "It comes up <b>anywhere</b>."


def test_a_rule_that_no_pack_describes_is_a_short_reminder(take):
    take(datacards(stratagems=[stratagem("Cave In", 2, "Rocks fall. " * 100)]))
    rule = ask("entry", DIG_IN.replace("dig", "cave"))
    assert (rule.status, rule.cp, rule.timings[0].turn) == ("missing", 2, "opponent")
    assert rule.summary.startswith("Rocks fall.")
    assert len(rule.summary) < 400 < len(ask("wording", rule.key)[0].text)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_newest_value_wins_whatever_the_order(take, order):
    sets = [
        datacards("2026-05-01", [card(t="3", points=("45", "85"))]),
        datacards("2026-07-01", [card(t="5", points=("55", "105"))]),
        datacards("2026-08-01", [card(t="6", points=("60", "110"))]),
    ]
    for place in order:
        take(sets[place])
    assert sourced(DIGGERS, "T") == (6, "2026-08-01")
    assert sourced(DIGGERS, "points (5 models)") == (60, "2026-08-01")
    assert sourced(DIGGERS, "points (10 models)") == (110, "2026-08-01")


def test_a_pack_wins_a_tie(take):
    assert ("Diggers", "T", 4, 5, True) in take(datacards("2026-06-01", [card(t="5")]))
    assert sourced(DIGGERS, "T") == (4, "2026-06-01")


@pytest.mark.parametrize(
    ("correction", "date", "said", "stands"),
    [
        ("false", "2026-07-01", "4", 5),
        ("false", "2026-09-01", "4", 4),
        ("true", "2026-09-01", "4", 5),
        ("true", "2026-09-01", "6", 6),
    ],
)
def test_an_erratum_holds_until_newer_data_and_a_correction_for_good(
    take, mole_home, correction, date, said, stands
):
    add_to_pack(mole_home, ERRATUM.format(correction=correction))
    changes = take(datacards(date, [card(t=said)]))
    assert sourced(DIGGERS, "T")[0] == stands
    assert ("Diggers", "T", 5, int(said), stands != int(said)) in changes


def test_what_changed_is_old_against_new_and_the_same_files_change_nothing(take):
    take(datacards("2026-07-01"))
    later = datacards(
        "2026-07-15", [card(points=("45", "95")), card("Sappers")], [stratagem(cost=2)]
    )
    assert set(take(later)) == {
        ("Diggers", "points (5 models)", 50, 45, False),
        ("Sappers", "datasheet", None, "Sappers", False),
        ("Dig In", "CP", 1, 2, False),
    }
    built = library_path().read_bytes()
    assert take("\ufeff" + later.replace("\n", "\r\n")) == take(datacards("2026-07-01")) == []
    assert (library_path().read_bytes(), len(kept_imports())) == (built, 2)


def test_newer_data_changes_weapons_and_abilities_and_older_data_does_not(take):
    armed = card(core=["Feel No Pain 4+"], rangedWeapons=[{"profiles": [weapon("Clod", '8"')]}])

    def has():
        sheet = ask("entry", DIGGERS)
        return [each.name for each in (*sheet.weapons, *ask("rules", sheet.rules))]

    assert ("Diggers", "weapon", None, "Clod", True) in take(datacards("2026-05-01", [armed]))
    assert has() == ["Spade", "Tunnel (Aura)", "Feel No Pain 5+"]
    take(datacards("2026-07-01", [armed]))
    assert has() == ["Clod", "Spade", "Tunnel (Aura)", "Feel No Pain 4+"]


def test_our_summary_and_the_imported_core_rule_are_one_article_with_its_answers(take, mole_home):
    add_to_pack(mole_home, '[[article]]\nnumber = "01.02"\nname = "Digging"\nsummary = "Ours."')
    container = {"title": "Excavation", "subTitle": "01.02", "components": [{"text": "Theirs."}]}
    targets = [
        {"type": "ruleContainer", "name": "Excavation"},
        {"type": "stratagem", "name": "Dig in"},
    ]
    take(
        book(
            "coreRules", name="Core Rules", sections=[{"name": "Soil", "containers": [container]}]
        ),
        book("faq", faqs=[{"question": "Twice?", "answer": "No.", "targets": targets}]),
    )
    (article,) = ask("articles", 11, "core rule")
    assert (article.name, article.summary, article.wording.text) == ("Digging", "Ours.", "Theirs.")
    for key in (article.key, DIG_IN):
        assert [(each.name, each.wording.text) for each in ask("articles_about", [key])] == [
            ("Twice?", "No.")
        ]


def test_an_imported_faction_can_be_fielded_and_a_pack_can_describe_its_rules(tmp_path, mole_home):
    pack = 'edition = 10\nfaction = "Voles"\nsource = { name = "Me", date = 2026-07-01 }\n'
    pack += '[[ability]]\ndatasheet = "Vole Elder"\nname = "Old and Wise"\nsummary = "Tough."\n'
    moles.written(
        mole_home / "packs", {"voles.toml": pack + "effect = [{ defending = { hit = -1 } }]"}
    )
    import_data(moles.written(tmp_path, moles.wahapedia()))
    sheets = ask("datasheets", 10, "Voles")
    units = tuple(ArmyUnit(datasheet=s.key, name=s.name, models=s.sizes[0].models) for s in sheets)
    muster = ask(
        "muster",
        Army(name="V", edition=10, faction="Voles", detachments=("Hedge Patrol",), units=units),
    )
    assert ask("problems") == ()
    assert {rule.name: rule.status for rule in muster.rules.values()} == {
        **dict.fromkeys(
            ("Scurry", "Thorns", "Squeak and Run", "Feel No Pain 6+", "Lucky Acorn"), "missing"
        ),
        **dict.fromkeys(("Old and Wise", "Damaged: 1-4 Wounds Remaining"), "effect"),
    }


def test_rolling_back_goes_one_import_at_a_time(take):
    take(datacards("2026-07-01", [card(t="5")]))
    take(datacards("2026-08-01", [card(t="6")]))
    for stands in (5, 4):
        roll_back()
        assert library_is_current()
        assert sourced(DIGGERS, "T")[0] == stands
    with pytest.raises(InputError, match="no import to roll back"):
        roll_back()


def test_one_bad_file_among_good_ones_leaves_everything_as_it_was(take, mole_home):
    take(datacards("2026-07-01", [card(t="5")]))
    before = {path: path.read_bytes() for path in mole_home.rglob("*") if path.is_file()}
    with pytest.raises(InputError, match=r"1\.json: line \d+, column \d+: the file is cut short"):
        take(datacards("2026-08-01", [card(t="6")]), datacards()[:300])
    assert {path: path.read_bytes() for path in mole_home.rglob("*") if path.is_file()} == before


def test_a_failure_at_the_last_step_leaves_nothing_imported(take, mole_home):
    (mole_home / "imports").write_text("a file where the folder should be")
    with pytest.raises(InputError, match="cannot be written"):
        take(datacards(cards=[card(t="6")]))
    assert (sourced(DIGGERS, "T")[0], kept_imports()) == (4, ())


def test_a_rebuilt_library_loses_nothing(take, mole_home):
    take(datacards(cards=[card(t="6")]))
    library_path().unlink()
    next((mole_home / "cache").iterdir()).write_bytes(b"damaged")
    assert sourced(DIGGERS, "T") == (6, "2026-07-01")


def test_a_damaged_archive_is_reported_and_importing_again_mends_it(take, mole_home):
    take(datacards(cards=[card(t="6")]))
    for path in (*(mole_home / "cache").iterdir(), *(mole_home / "imports").iterdir()):
        path.write_bytes(b"damaged")
    assert "cut or damaged" in ask("problems")[0]
    take(datacards(cards=[card(t="6")]))
    assert (sourced(DIGGERS, "T")[0], ask("problems")) == (6, ())


def test_an_open_library_stays_as_it_was(take):
    with open_library() as old:
        copy = Store(library_path(), copy=True)
        take(datacards(cards=[card(t="6")], name="Rats"))
        assert old.datasheet(DIGGERS).profiles[0].T == 4
        assert len(copy.where(type(old.datasheet(DIGGERS)), kind=["datasheet"])) == 1
        copy.close()


def test_the_same_data_with_translations_is_taken_in(take):
    take(datacards())
    take(datacards(cards=[card() | {"name": {"en": "Diggers", "fr": "Creuseurs"}}]))
    assert ask("translations", ["creuseurs"]) == {"creuseurs": "Diggers"}
