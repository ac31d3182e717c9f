import pytest

from models.library.keys import Source


def erratum(patch, more="", kind="datasheet", name='"Diggers"'):
    return (
        f'[[erratum]]\nkind = "{kind}"\nname = {name}\nsummary = "."\npatch = [{patch}]\n{more}\n'
    )


def toughness(old, new, date):
    return erratum(f'{{ field = "profiles.Digger.T", old = {old}, new = {new} }}', f"date = {date}")


def diggers(contents):
    return contents.datasheet(11, "standard", "Moles", "Diggers")


def test_errata_apply_by_date_whatever_the_order_of_their_files(load):
    contents = load(toughness(5, 6, "2026-03-01"), toughness(4, 5, "2026-02-01"))
    assert diggers(contents).profiles[0].T == 6
    history = [(e.source.date, e.changes[0].old, e.changes[0].new) for e in contents.errata]
    assert history == [("2026-02-01", 4, 5), ("2026-03-01", 5, 6)]


def test_an_erratum_takes_its_date_and_source_from_its_file(load):
    assert load(erratum("")).errata[0].source == Source(name="Test", date="2026-01-01")


def test_a_value_that_is_already_new_is_recorded_and_left(load):
    contents = load(toughness(3, 4, "2026-02-01"))
    assert (contents.problems, diggers(contents).profiles[0].T) == ([], 4)
    assert contents.errata[0].changes[0].old == 3


def test_values_are_added_to_and_removed_from_lists_by_name(load):
    contents = load(
        erratum(
            '{ field = "keywords.Fly", new = "Fly" },'
            '{ field = "keywords.infantry", old = "Infantry" },'
            '{ field = "leads.Voles", new = "Voles" },'
            '{ field = "weapons.Spade.profiles.0.abilities.0", new = "Lance" }'
        )
    )
    sheet = diggers(contents)
    assert (sheet.keywords, sheet.leads) == (("Fly",), ("Voles",))
    assert sheet.weapons[0].profiles[0].abilities == ("Lance",)


def test_abilities_come_and_go_by_name(load):
    contents = load(erratum('{ field = "abilities", old = "Tunnel", new = "Stealth" }'))
    found = [contents.entries[key] for key in diggers(contents).rules]
    assert [rule.name for rule in found] == ["Feel No Pain 5+", "Stealth"]
    assert found[1].kind == "core ability"
    assert not any("tunnel" in key for key in contents.entries)


def test_one_erratum_can_change_several_rules(load):
    two = "".join(
        f'[[stratagem]]\nname = "{name}"\ndetachment = "Burrow"\ncp = 1\n' for name in "AB"
    )
    patch = '{ field = "cp", old = 1, new = 2 }'
    contents = load(two + erratum(patch, 'detachment = "Burrow"', "stratagem", '["A", "B"]'))
    assert [contents.entries[each.target].cp for each in contents.errata] == [2, 2]


@pytest.mark.parametrize(
    ("patch", "problem"),
    [
        ('{ field = "profiles.0.T", old = 5, new = 6 }', "profiles.0.T is 4, not 5 as old says"),
        ('{ field = "profiles.0.T", new = 6 }', "is 4, not absent as old says"),
        ('{ field = "profiles.Diger.T", old = 4, new = 5 }', 'did you mean "Digger"?'),
        ('{ field = "profiles.0.Toughness", new = 5 }', 'unknown field "Toughness"'),
        ('{ field = "profiles.0.T.x", new = 5 }', "4 is a single value"),
        ('{ field = "profiles.0.T", old = 4, new = "five" }', "expected int"),
        ('{ field = "profiles.0.Sv", old = 3, new = 1 }', "Sv is 1, but must be from 2 to 7"),
        ('{ field = "name", old = "Diggers", new = "Miners" }', "cannot rename"),
        ('{ field = "abilities", old = "Tunel" }', 'did you mean "Tunnel (Aura)"?'),
    ],
)
def test_an_erratum_that_does_not_fit_changes_nothing_at_all(load, patch, problem):
    contents = load(erratum('{ field = "profiles.0.W", old = 2, new = 3 }, ' + patch))
    (line,) = contents.problems
    assert line.startswith('1.toml: erratum "Diggers": ')
    assert problem in line
    assert (diggers(contents), contents.errata) == (diggers(load()), [])


def test_the_cap_on_contagion_range_and_skullsquirm_are_dated_patches(library):
    (gift,) = (each for each in library.army_rules(11, "Death Guard") if "Gift" in each.name)
    cap, skullsquirm = library.errata([gift.key])
    assert (gift.values[0].most, cap.changes[0].old, cap.changes[0].new) == (12, None, 12)
    assert "Skullsquirm" in skullsquirm.summary
    # July's data has the cap, and data version 931 rewords the Plague.
    assert (cap.source.date, skullsquirm.source.date) == ("2026-07-23", "2026-08-26")


@pytest.mark.parametrize(
    ("name", "was"),
    [
        ("Khorne Berzerkers", 4),
        ("Khârn the Betrayer", 4),
        ("Master of Executions", 4),
        ("Chaos Terminators", 5),
    ],
)
def test_the_world_eaters_toughness_rose_with_data_version_963(library, sheet, name, was):
    found = sheet("World Eaters", name)
    latest = library.errata([found.key])[-1]
    assert was + 1 == found.profiles[0].T
    assert latest.source == Source(name="Data version 963", date="2026-09-30")
    assert f"T {was} → {was + 1}" in latest.summary


def test_a_rule_known_by_name_alone_can_be_taken_out_of_the_game(load):
    contents = load(
        'detachment = "Burrow"\n'
        '[[stratagem]]\nname = "Old Trick"\ncp = 1\nmissing = true\n'
        '[[erratum]]\nkind = "stratagem"\nname = "Old Trick"\nsummary = "Gone."\nremove = true\n'
    )
    assert contents.problems == []
    assert [entry.name for entry in contents.entries.values() if entry.withdrawn] == ["Old Trick"]
    assert [(each.name, each.summary) for each in contents.errata] == [("Burrow", "Gone.")]


def test_a_price_that_moves_to_a_later_copy_is_shown(load):
    contents = load('[[erratum]]\nname = "Diggers"\npoints = [50, "95, 3rd 105"]')
    assert [each.summary for each in contents.errata] == [
        "Points (10 models, from copy 2) 105 → 95."
    ]


def test_wargear_that_gains_a_price_is_shown_and_a_units_own_name_is_no_keyword_change(load):
    new = 'set = { wargear_points = { Spade = 5 }, keywords = ["Infantry", "Diggers"] }'
    contents = load(f'[[erratum]]\nname = "Diggers"\n{new}')
    assert [each.summary for each in contents.errata] == ["Spade: points 0 → 5."]


def test_a_newer_pack_clears_a_detachments_tags_with_an_empty_list(load):
    def declared(month, tags):
        source = f'source = {{ name = "Test", date = 2026-0{month}-01 }}'
        return f'[[detachment]]\nname = "Burrow"\n{source}\ntags = {tags}'

    contents = load(declared(2, '["Deep"]'), declared(3, "[]"))
    assert contents.find(11, "standard", "Moles", "", "detachment", "Burrow").tags == ()


def test_a_chapter_has_its_parents_newer_price_for_a_detachment(library):
    def stormlance(faction):
        return next(d for d in library.detachments(11, faction) if d.name.startswith("Stormlance"))

    assert stormlance("Black Templars") == stormlance("Adeptus Astartes")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('name = []\nrename = "Miners"', '"name" is missing'),
        ('name = "Diggers"\ndrop = ["Tunnel", "Tunnel"]', 'there is no "Tunnel"'),
    ],
)
def test_a_slip_in_an_erratum_does_not_stop_the_build(load, fields, cause):
    assert cause in load(f"[[erratum]]\n{fields}").problems[0]
