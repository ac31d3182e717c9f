"""Stat lines, weapons, sizes and prices as a player types them in a pack."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from db.library.converting import convert
from db.library.packs.lines import expanded, written_size, written_stat_line, written_weapon
from db.library.values import same, values_of
from models.library.datasheet import (
    AllyPrice,
    Datasheet,
    LaterPrice,
    Models,
    Profile,
    Size,
    WeaponProfile,
)

PACK = """
[[datasheet]]
name = "Sappers"
profiles = [
    '''Foreman: M6 T5 Sv3+ W3 Ld6+ OC1 InSv4+ InSv_melee3+ 120x92mm''',
    '''Sapper: M- T4 Sv5+ W1 Ld7+ OC2 InSv_ranged5+ follower 28.5mm''',
]
weapons = [
    '''Plasma gun – Standard: 24" A1 3+ S7 AP-2 D1 [Rapid Fire 1]''',
    '''Plasma gun – Supercharge: 18" A2 3+ S8 AP-3 DD3+1 [Hazardous, Anti-Vehicle 4+]''',
    '''Flamer: 12" A2D6 N/A S4 AP0 D1 [Torrent, Conversion]''',
    '''Mole's pick: melee A3 4+ S5 AP-1 D3''',
]
sizes = [
  '''80, 3rd 90 / ally 95: 1 Foreman (Plasma gun, Lamp); 4 Mate @Sapper (Flamer, 2 Mole's pick)''',
  '''150 / Moles 140, 3rd 160: 1; 9''',
]
wargear_points = { Lamp = 5 }
"""


def sappers(contents):
    assert contents.problems == []
    return contents.datasheet(11, "standard", "Moles", "Sappers")


def retyped(clean, typed):
    assert clean in PACK
    return PACK.replace(clean, typed, 1)


def test_clean_lines(load):
    sheet = sappers(load(PACK))
    assert sheet.profiles == (
        Profile(
            name="Foreman", M=6, T=5, Sv=3, W=3, Ld=6, OC=1, InSv=4, InSv_melee=3, base="120x92mm"
        ),
        Profile(
            name="Sapper", T=4, Sv=5, W=1, Ld=7, OC=2, InSv_ranged=5, follower=True, base="28.5mm"
        ),
    )
    gun, flamer, pick = sheet.weapons
    assert [gun.title(line) for line in gun.profiles] == [
        "Plasma gun – Standard",
        "Plasma gun – Supercharge",
    ]
    assert (gun.profiles[1].D, gun.profiles[1].abilities) == (
        "D3+1",
        ("Hazardous", "Anti-Vehicle 4+"),
    )
    assert flamer.profiles == (
        WeaponProfile(range=12, A="2D6", S=4, AP=0, D=1, abilities=("Torrent", "Conversion")),
    )
    assert pick.profiles == (WeaponProfile(range="melee", A=3, skill=4, S=5, AP=-1, D=3),)
    foreman = Models(name="Foreman", profile="Foreman", weapons=("Plasma gun",), wargear=("Lamp",))
    mates = {"name": "Mate", "profile": "Sapper", "weapons": ("Flamer", *["Mole's pick"] * 2)}
    assert sheet.sizes == (
        Size(
            models=(foreman, Models(count=4, **mates)),
            points=80,
            later=(LaterPrice(copy=3, points=90),),
            allied=(AllyPrice(points=95),),
        ),
        Size(
            models=(foreman, Models(count=9, **mates)),
            points=150,
            allied=(AllyPrice(host="Moles", points=140, later=(LaterPrice(copy=3, points=160),)),),
        ),
    )


FOREMAN = "M6 T5 Sv3+ W3 Ld6+ OC1 InSv4+ InSv_melee3+ 120x92mm"
SUPERCHARGE = '18" A2 3+ S8 AP-3 DD3+1 [Hazardous, Anti-Vehicle 4+]'
PRICE = "80, 3rd 90 / ally 95: "


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(
            (clean, typed)
            for clean in (FOREMAN, SUPERCHARGE, PRICE, "A2D6 N/A", "melee A3", "follower 28.5mm")
            for typed in (
                clean.lower(),
                clean.upper(),
                clean.replace(" ", "  "),
                clean.replace(" ", "\xa0"),
            )
            if typed != clean
        ),
        (FOREMAN, 'M 6", T 5, Sv 3+, W 3, Ld 6+, OC 1, InSv 4++, InSv melee 3+, 120 × 92 mm,'),
        (FOREMAN, "M6”T5Sv3+W3Ld6+OC1InSv4+InSv_melee3+120mm x 92mm"),
        (FOREMAN, "M6″ | T5 | Sv3 + | W3 | Ld6 | OC1 | InSv4+ | InSv_melee3+ | 120X92mm"),
        ("Foreman: ", " Foreman :"),
        ("M- ", "M– "),
        ("M- ", "M — "),
        *(('18"', f"18{mark}") for mark in ("”", "“", "″", "''", "’’", ' "', "in", " inches")),
        *(("AP-3", typed) for typed in ("AP–3", "AP−3", "AP‑3", "AP -3", "AP - 3")),
        *(
            (" – Super", f"{dash}Super")
            for dash in (" - ", " — ", "—", " –", "– ", " -", "\xa0–\xa0")
        ),
        ("Plasma gun – Super", "plasma  Gun – Super"),
        ("Supercharge: ", "Supercharge:"),
        ("Supercharge: ", "Supercharge : "),
        ('18" A2 3+ S8 AP-3 DD3+1 ', '18"A2 3+S8AP-3DD3+1'),
        ('18" A2 3+ S8 AP-3 DD3+1 ', 'Range 18", A 2, BS 3+, S 8, AP -3, D D3 + 1, '),
        ("A3 4+", "A3 WS4+"),
        ("A2D6", "A 2d6"),
        ("4+]", "4+],"),
        ("4+]", "4+, ] "),
        ("Hazardous, ", "Hazardous,"),
        ("Hazardous, ", "Hazardous; "),
        ("Hazardous, ", "Hazardous] ["),
        ("Anti-Vehicle", "Anti–Vehicle"),
        ("Rapid Fire 1", "rapid-fire1"),
        ("Conversion", "CONVERSION"),
        (PRICE, "80,3rd90/ally95:"),
        (PRICE, "80 pts, 3rd+ 90 points, / ally 95pts : "),
        ("Moles 140", "moles 140"),
        ("Lamp); 4", "Lamp) ;4"),
        ("Lamp)", "lamp,)"),
        ("Foreman (Plasma gun, ", "Foreman( plasma\xa0gun ,"),
        *(("4 Mate", typed) for typed in ("4x Mate", "4 × Mate", "4×Mate", "4 X Mate", "4Mate")),
        ("Mate @Sapper", "Mate@ sapper"),
        *(
            ("2 Mole's pick", typed)
            for typed in (
                "2 Mole’s picks",
                "2x Mole's pick",
                "2×Mole's pick",
                "Mole's pick x2",
                "Mole's pick ×2",
            )
        ),
        ("pick)'''", "pick),'''"),
        ("1; 9", "1;9;"),
    ],
)
def test_an_ordinary_line_reads_as_the_clean_one(load, clean, typed):
    assert sappers(load(retyped(clean, typed))) == sappers(load(PACK))


@pytest.mark.parametrize(
    ("clean", "typed", "cause"),
    [
        ("Foreman: M6", "Foreman M6", '"Foreman" is no part of a stat line'),
        ("T5", "T5 T6", "T is given twice"),
        (" OC1", "", "OC is missing"),
        ("M6 ", "", "M is missing"),
        ("Sv3+", "Sv3++", '"Sv3++" is no part of a stat line'),
        ("OC1 InSv4+ InSv_melee3+ 120x92mm", "OC132mm", '"OC132mm" is no part of a stat line'),
        ("Sapper: M-", "Foreman: M-", 'two stat lines are called "Foreman"'),
        ("Flamer: ", "Flamer ", "a weapon is its name, a colon and its numbers"),
        ("Flamer: ", ": ", "a weapon is its name, a colon and its numbers"),
        ("A3 4+", "A3", "skill is missing"),
        ("A3 4+", "A34+", '"A34+" is no part of a weapon'),
        ("A3 4+", "A3 4+ 3+", "skill is given twice"),
        ("A2D6", "A D6 D6", "D is given twice"),
        ("A2D6", "A2D8", '"2D8" is not a whole number or dice'),
        ("DD3+1", "D3+1", '"D3+1" is no part of a weapon'),
        ('18"', "18", '"18" is no part of a weapon'),
        ("AP-3", "AP3", "AP is 3, but must be from -9 to 0"),
        ("4+]", "4+", '"[Hazardous" is no part of a weapon'),
        ("Hazardous", "Hazardus", 'did you mean "Hazardous"?'),
        ("Torrent, Conversion", "Torrent Heavy", 'unknown weapon ability "Torrent Heavy"'),
        ("Rapid Fire 1", "Rapid Fire", '"Rapid Fire" needs a number'),
        ("Vehicle 4+", "Vehicle", '"Anti-Vehicle" needs a keyword and 2+ to 6+'),
        (" – Supercharge", " – Standard", '"Plasma gun – Standard" is given twice'),
        (" – Supercharge", "–Supercharge", "put spaces round the dash"),
        ("80, 3rd 90", "80, 90", "a price is written as"),
        ("80, 3rd 90", "3rd 90", "a price is written as"),
        ("80, 3rd 90", "80, 3rd 90, 2nd 85", "a price is written as"),
        ("150 /", "1,500 /", "a price is written as"),
        ("Moles 140", "Mols 140", 'there is no faction "Mols"; did you mean "Moles"?'),
        (PRICE, "80 ", "models are written as"),
        (PRICE, "80 - ", "models are written as"),
        ("150 / Moles 140, 3rd 160: 1; 9", "150; 9", "has no price"),
        ("1; 9", "10", "the size before has 2 rows"),
        ("Lamp); 4", "Lamp), 4", "models are written as"),
        (" (Plasma gun, Lamp); 4", " and 4", "models are written as"),
        ("4 Mate", "4-9 Mate", "models are written as"),
        (" @Sapper", "", 'which stat line "Mate" has'),
        ("@Sapper (Flamer, 2 Mole's pick)", "(Flamer) @Sapper", "models are written as"),
        ("@Sapper", "@Saper", 'did you mean "Sapper"?'),
        ("(Flamer", "(Flammer", 'no weapon "Flammer"; did you mean "Flamer"?'),
        ("Plasma gun, Lamp", "Plasma gun and Lamp", 'did you mean "Plasma gun"?'),
        ("Plasma gun, Lamp", "Plasma gun – Standard", 'did you mean "Plasma gun"?'),
        ("weapons = [", "weapons = [5, ", "weapons: [0]: expected str | table, got int"),
        ("weapons = [", "weapons = [{ profiles = [] }, ", '"name" is missing'),
        ("profiles = [", "profiles = [5, ", "profiles: [0]: expected str | table, got int"),
        ("'''150", "{ points = 1 }, '''150", "models are written as"),
    ],
)
def test_a_bad_line_is_refused_with_its_file_entry_and_cause(load, clean, typed, cause):
    (problem,) = load(retyped(clean, typed)).problems
    assert problem.startswith('1.toml: datasheet "Sappers": ')
    assert cause in problem


def test_wargear_that_the_datasheet_lists_may_be_named_like_a_weapon(load):
    pack = retyped("Lamp);", "Flamer tank);") + 'wargear = ["Flamer tank"]'
    assert sappers(load(pack)).sizes[0].models[0].wargear == ("Flamer tank",)


def amended(load, change):
    return load(PACK, f'[[erratum]]\nname = "Sappers"\n{change}')


def test_an_erratum_reads_lines_as_a_datasheet_does(load):
    change = 'profiles = ["foreman:t 6,"]\nweapons = ["flamer : s5, ap−1"]\n'
    sheet = sappers(amended(load, change + 'points = ["85pts", "160/moles 150"]'))
    (flamer,) = sheet.weapons[1].profiles
    assert ([line.T for line in sheet.profiles], flamer.S, flamer.AP) == ([6, 4], 5, -1)
    assert [size.points for size in sheet.sizes] == [85, 160]
    assert sheet.sizes[1].allied == (AllyPrice(host="Moles", points=150),)


def test_part_of_a_weapons_line_leaves_its_abilities(load):
    (flamer,) = sappers(amended(load, "weapons = ['Flamer: 18\" D2']")).weapons[1].profiles
    assert (flamer.range, flamer.D, flamer.abilities) == (18, 2, ("Torrent", "Conversion"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('weapons = ["Drill: melee A1 S9 AP-3 D3"]', 'there is no "Drill"'),
        ('weapons = ["Flamer: "]', "a weapon is its name, a colon and its numbers"),
        ('profiles = ["Foreman: "]', "has no numbers"),
        ('profiles = ["Cook: T3 Sv6+ W1 Ld8+"]', 'there is no "Cook"'),
    ],
)
def test_an_erratum_with_too_little_of_a_line_is_refused(load, change, cause):
    (problem,) = amended(load, change).problems
    assert problem.startswith('2.toml: erratum "Sappers": ')
    assert cause in problem


def test_every_shipped_datasheet_reads_back_from_its_printed_lines(library):
    def carried(sheet):
        return [
            (
                replace(size, models=()),
                row.name,
                row.count,
                sheet.profile(row.profile),
                sorted(row.weapons),
                sorted(row.wargear),
            )
            for size in sheet.sizes
            for row in size.models
        ]

    for found in library.find_datasheets("", 11, limit=None):
        sheet = library.datasheet(found.key)
        if sheet.mode == "standard":
            lines = {
                "profiles": list(map(written_stat_line, sheet.profiles)),
                "weapons": [line for weapon in sheet.weapons for line in written_weapon(weapon)],
                "sizes": list(map(written_size, sheet.sizes)),
            }
            read = convert(expanded(to_builtins(sheet) | lines), Datasheet)
            assert (read.profiles, carried(read)) == (sheet.profiles, carried(sheet))
            assert values_of(read).keys() == values_of(sheet).keys()
            assert all(
                same(at, value, values_of(sheet)[at]) for at, value in values_of(read).items()
            )
