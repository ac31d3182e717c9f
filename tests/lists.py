"""One invented Death Guard army as each app would write it, and what chats do to a list."""

import io
import json
import re
import zipfile
from collections import Counter
from xml.etree import ElementTree

# Name, models, weapons, and the place of the unit that it leads.
ARMY = [
    ("Lord of Contagion", 1, {"Manreaper": 1}, 1),
    ("Deathshroud Terminators", 3, {"Manreaper": 3, "Plaguespurt gauntlet": 4}, None),
    ("Tallyman", 1, {"Close combat weapon": 1, "Plasma pistol": 1}, 4),
    ("Plague Marines", 5, {"Boltgun": 5, "Plague knives": 5}, None),
    (
        "Plague Marines",
        7,
        {"Boltgun": 4, "Plague knives": 6, "Power fist": 1, "Plasma gun": 1, "Meltagun": 2},
        None,
    ),
    ("Nurglings", 3, {"Diseased claws and teeth": 3}, None),
]

OFFICIAL = """Seven Sorrows (1,005 Points)

Death Guard
Virulent Vectorium (3 Detachment Points)
Take and Hold
Strike Force (2,000 Points)

ATTACHED UNITS

Attached unit 1

Lord of Contagion (230 Points)
  • Attached as: Leader (Character)
  • Warlord
  • 1x Manreaper
  • Enhancements: Daemon Weapon of Nurgle

Deathshroud Terminators (260 Points)
  • Attached as: Bodyguard ()
  • 1x Deathshroud Champion
     ◦ 1x Icon of Despair (Aura)
     ◦ 1x Manreaper
     ◦ 2x Plaguespurt gauntlet
  • 2x Deathshroud Terminator
     ◦ 2x Manreaper
     ◦ 2x Plaguespurt gauntlet

Attached unit 2

Tallyman (150 Points)
  • Attached as: Support (Character)
  • 1x Close combat weapon
  • 1x Plasma pistol

Plague Marines (130 Points)
  • Attached as: Bodyguard (Battleline)
  • 1x Plague Champion
     ◦ 1x Plasma gun
     ◦ 1x Power fist
  • 6x Plague Marine
     ◦ 4x Boltgun
     ◦ 2x Meltagun
     ◦ 6x Plague knives

BATTLELINE

Plague Marines (190 Points)
  • 1x Plague Champion
     ◦ 1x Boltgun
     ◦ 1x Plague knives
  • 4x Plague Marine
     ◦ 4x Boltgun
     ◦ 4x Plague knives

ALLIED UNITS

Nurglings (45 Points)
  • 3x Nurgling Swarm
     ◦ 3x Diseased claws and teeth

Exported with App Version: v2.9.0 (7), Data Version: v912
"""


def _translated(*pairs):
    text = OFFICIAL
    for english, other in zip(pairs[::2], pairs[1::2], strict=True):
        assert english in text
        text = text.replace(english, other)
    return text


FRENCH = _translated(
    *("Detachment Points", "Points de Détachement", "Take and Hold", "Prendre et Tenir"),
    *("Strike Force", "Force de Frappe", "ATTACHED UNITS", "UNITÉS ATTACHÉES"),
    *("Attached unit 1", "Unité 1 Attachée", "Attached unit 2", "Unité Attachée 2"),
    *("Attached as:", "Attachée en tant que :", "Leader", "Meneur", "Support", "Appui"),
    *("Bodyguard", "Gardes du Corps", "Warlord", "Seigneur de Guerre", "BATTLELINE", "LIGNE"),
    *("Enhancements:", "Optimisations :", "ALLIED UNITS", "UNITÉS ALLIÉES", "1,005", "1\u202f005"),
    *("Exported with App Version", "Exporté avec la Version de l'Appli "),
)
GERMAN = _translated(
    *("Detachment Points", "Kontingentspunkte", "Points", "Punkte", "1,005", "1.005"),
    *("Take and Hold", "Einnehmen und halten", "Strike Force", "Einsatzverband"),
    *("ATTACHED UNITS", "Angeschlossene Einheiten", "Attached unit", "Angeschlossene Einheit"),
    *("Attached as", "Angeschlossen als", "Leader", "Anführer", "Bodyguard", "Leibwächter"),
    *("Warlord", "Kriegsherr", "Enhancements", "Verbesserungen", "BATTLELINE", "LINIENTRUPPEN"),
    *("ALLIED UNITS", "VERBÜNDETE EINHEITEN", "Exported with App ", "Exportiert mit App-"),
)

_WTC_HEADING = """++++++++++++++++++++
+ FACTION KEYWORD: Chaos - Death Guard
+ DETACHMENT: Virulent Vectorium (Worldblight)
+ FORCE DISPOSITION: Take and Hold
+ TOTAL ARMY POINTS: 1005pts
+
+ WARLORD: Char1: Lord of Contagion
+ ENHANCEMENT: Daemon Weapon of Nurgle (on Char1: Lord of Contagion)
+ NUMBER OF UNITS: 6
++++++++++++++++++++
"""
WTC_COMPACT = f"""{_WTC_HEADING}
Char1: 1x Lord of Contagion (230 pts): Warlord, Manreaper
Enhancement: Daemon Weapon of Nurgle (+10 pts)
Leading Deathshroud Terminators
3x Deathshroud Terminators (260 pts)
• 1x Deathshroud Terminator Champion: 2x Plaguespurt gauntlet, Icon of Despair, Manreaper
• 2x Deathshroud Terminator: 2 with Plaguespurt gauntlet, Manreaper
  Attached to Lord of Contagion
Char2: 1x Tallyman (150 pts): Plasma pistol, Close combat weapon
Supporting Plague Marines[2]
5x Plague Marines (190 pts): 5 with Plague knives, Boltgun
7x Plague Marines (130 pts)
• 6x Plague Marine
    4 with Boltgun, Plague knives
    2 with Meltagun, Plague knives
• 1x Plague Champion: Plasma gun, Power fist
3x Nurglings (45 pts): 3 with Diseased claws and teeth
"""
WTC_FULL = f"""{_WTC_HEADING}
CHARACTER

Char1: 1x Lord of Contagion (230 pts)
1 with Manreaper

3x Deathshroud Terminators (260 pts)
• 1x Deathshroud Terminator Champion
    1 with 2x Plaguespurt gauntlet, Manreaper
      • Icon of Despair
• 2x Deathshroud Terminator
    2 with Plaguespurt gauntlet, Manreaper
  Attached to Lord of Contagion

Char2: 1x Tallyman (150 pts)
1 with Plasma pistol, Close combat weapon

BATTLELINE

5x Plague Marines (190 pts)
• 1x Plague Champion
    1 with Plague knives, Boltgun
• 4x Plague Marine
    4 with Plague knives, Boltgun

7x Plague Marines (130 pts)
• 1x Plague Champion
    1 with Plasma gun, Power fist
• 6x Plague Marine
    4 with Boltgun, Plague knives
    2 with Meltagun, Plague knives
  Attached to Tallyman

3x Nurglings (45 pts)
3 with Diseased claws and teeth
"""
NEW_RECRUIT = """Chaos - Death Guard - Seven Sorrows - [1005 pts]

# ++ Army Roster ++ [1005 pts, 3 Detachment Points]
## Configuration
Battle Size: Strike Force (2000 Point limit)
Detachment [3 Detachment Points]: Virulent Vectorium [3 Detachment Points]
Force Disposition: Take and Hold
Show/Hide Options

## Character [640 pts]
Lord of Contagion [230 pts]: Daemon Weapon of Nurgle [10 pts], Manreaper, Warlord
Leading: Deathshroud Terminators
Deathshroud Terminators [260 pts]:
• 1x Deathshroud Champion: Manreaper, Icon of Despair, 2 gauntlets (2x Plaguespurt gauntlet)
• 2x Deathshroud Terminator: Plaguespurt gauntlet, Manreaper
Tallyman [150 pts]: Plasma pistol, Close combat weapon
Supporting: Plague Marines[2]

## Battleline [320 pts]
Plague Marines [190 pts]:
• 1x Plague Champion: Plague knives, Boltgun
• 4x Plague Marine w/ boltgun: Plague knives, Boltgun
Plague Marines [130 pts]:
• 1x Plague Champion: Plasma gun, Power fist
• 4x Plague Marine w/ boltgun: Plague knives, Boltgun
• 2x Plague Marine w/ special weapon: Plague knives, Meltagun

## Swarm [45 pts]
Nurglings [45 pts]:
• 3x Nurgling Swarm: Diseased claws and teeth
"""
LISTFORGE = """Seven Sorrows - Death Guard - Take and Hold - Virulent Vectorium (1005 Points)

Attached Units:
Lord of Contagion + Deathshroud Terminators (490 pts)
  Lord of Contagion (230 pts)
    • Manreaper
    • E: Daemon Weapon of Nurgle
    • Warlord
  Deathshroud Terminators (260 pts)
    • Deathshroud Champion
      • Manreaper
      • 2 plaguespurt gauntlets
        • 2x Plaguespurt gauntlet
      • Icon of Despair
    • 2x Deathshroud Terminator
      • 2x Plaguespurt gauntlet
      • 2x Manreaper

Tallyman + Plague Marines (280 pts)
  Tallyman (150 pts)
    • Plasma pistol
    • Close combat weapon
  Plague Marines (130 pts)
    • Plague Champion
      • Plasma gun
      • Power fist
    • 4x Plague Marine w/ boltgun
      • 4x Plague knives
      • 4x Boltgun
    • 2x Plague Marine w/ special weapon
      • 2x Plague knives
      • 2x Meltagun

Battleline:
Plague Marines (190 pts)
  • Plague Champion
    • Plague knives
    • Boltgun
  • 4x Plague Marine w/ boltgun
    • 4x Plague knives
    • 4x Boltgun

Swarm:
Nurglings (45 pts)
  • 3x Nurgling Swarm
    • 3x Diseased claws and teeth
"""
WAR_ORGAN = """Seven Sorrows [1005 points]
Death Guard
Battle Size: Strike Force (2000 point limit)

Detachments: Virulent Vectorium (3/3 Detachment Points)
Force Disposition: Take And Hold

Silent Scythe Club

  Deathshroud Terminators (260 points)
    • 1 Deathshroud Champion with 2 Plaguespurt gauntlets, Icon of despair and Manreaper
    • 2 Deathshroud Terminators with Plaguespurt gauntlet and Manreaper

  Lord Of Contagion (230 points)
    • Warlord
    • manreaper
    • Daemon Weapon Of Nurgle [+10 points]

Counting Plague Party

  Tallyman (150 points)
    • Close combat weapon and Plasma pistol

  Plague Marines (130 points)
    • 1 Plague Champion with Plasma gun and Power fist
    • 4 Plague Marines with Boltgun and Plague knives
    • 2 Plague Marines with Meltagun and Plague knives

Battleline

  Plague Marines (190 points)
    • 1 Plague Champion with Boltgun and Plague knives
    • 4 Plague Marines with Boltgun and Plague knives

Other

  Nurglings (45 points)
    • 3 Nurgling Swarms with diseased claws & teeth

Created with WarOrgan
"""
TEXTS = {
    "official": OFFICIAL,
    "android": re.sub(
        r"(◦ .*\n)((?: +◦ .*\n)+)", lambda m: m[1] + m[2].replace("◦", " "), OFFICIAL
    ),
    "french": FRENCH,
    "german": GERMAN,
    "wtc compact": WTC_COMPACT,
    "wtc full": WTC_FULL,
    "new recruit": NEW_RECRUIT,
    "listforge": LISTFORGE,
    "war organ": WAR_ORGAN,
}
TENTH = """Old Rot (415 points)

Death Guard
Strike Force (2000 points)
Virulent Vectorium

CHARACTERS

Typhus (90 points)
  • Warlord
  • 1x Lakrimae

OTHER DATASHEETS

Poxwalkers (130 points)
  • 20x Poxwalker
    • 20x Improvised weapon

Rot Hounds (195 points)
  • 1x Houndmaster
    • 1x Plasma pistol
      1x Rusty leash
  • 4x Rot Hound
    • 4x Slavering jaws

Exported with App Version: v1.40.0 (99), Data Version: v700
"""


def pick(name, number=1, *children, kind="upgrade", points=None, **more):
    costs = [{"name": "pts", "value": points}] if points else []
    parts = {"selections": list(children), "costs": costs}
    return {"name": name, "type": kind, "number": number, **parts, **more}


def profile(kind, name, **fields):
    characteristics = [{"name": field, "$text": text} for field, text in fields.items()]
    return {"name": name, "typeName": kind, "characteristics": characteristics}


def roster(*more, system="Warhammer 40,000 11th Edition"):
    def models(name, number, *items):
        return pick(name, number, *(pick(item, number) for item in items), kind="model")

    def led(bodyguard):
        return {"kind": "model", "associations": [{"name": "Leading", "to": bodyguard}]}

    gauntlets = pick("2 plaguespurt gauntlets", 1, pick("Plaguespurt gauntlet", 2))
    relic = pick("Daemon Weapon of Nurgle", points=10, group="Enhancements")
    shroud = (
        pick("Deathshroud Champion", 1, pick("Manreaper"), gauntlets, kind="model"),
        models("Deathshroud Terminator", 2, "Manreaper", "Plaguespurt gauntlet"),
    )
    five = (
        models("Plague Champion", 1, "Boltgun", "Plague knives"),
        models("Plague Marine w/ boltgun", 4, "Boltgun", "Plague knives"),
    )
    seven = (
        models("Plague Champion", 1, "Plasma gun", "Power fist"),
        five[1],
        models("Plague Marine w/ special weapon", 2, "Meltagun", "Plague knives"),
    )
    lord = pick("Warlord"), pick("Manreaper"), relic
    counter = pick("Close combat weapon"), pick("Plasma pistol")
    selections = [
        pick("Battle Size", 1, pick("2. Strike Force (2000 Point limit)")),
        pick("Detachment", 1, pick("Virulent Vectorium")),
        pick("Force Disposition", 1, pick("Take and Hold")),
        pick("Lord of Contagion", 1, *lord, points=220, **led("shroud")),
        pick("Deathshroud Terminators", 1, *shroud, kind="unit", points=260, id="shroud"),
        pick("Tallyman", 1, *counter, points=150, **led("seven")),
        pick("Plague Marines", 1, *five, kind="unit", points=190, id="five"),
        pick("Plague Marines", 1, *seven, kind="unit", points=130, id="seven"),
        *more,
    ]
    swarm = models("Nurgling Swarm", 3, "Diseased claws and teeth")
    allies = [pick("Nurglings", 1, swarm, kind="unit", points=45)]
    return {
        "name": "Seven Sorrows",
        "gameSystemName": system,
        "costs": [{"name": "pts", "value": 1005}],
        "forces": [
            {"catalogueName": "Chaos - Death Guard", "selections": selections},
            {"catalogueName": "Chaos - Chaos Daemons", "selections": allies},
        ],
    }


def as_json(document):
    return json.dumps({"roster": document})


def as_xml(document):
    def element(tag, node):
        made = ElementTree.Element(tag)
        for key, value in node.items():
            if isinstance(value, list):
                ElementTree.SubElement(made, key).extend(element(key[:-1], v) for v in value)
            elif key == "$text":
                made.text = value
            else:
                made.set(key, str(value))
        return made

    body = ElementTree.tostring(element("roster", document), encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'


def zipped(content, name="list.ros"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


def weapons_of(unit):
    return dict(Counter(name for row in unit.models for name in row.weapons * row.count))


def models_in(unit):
    return sum(row.count for row in unit.models)


def _each_line(change):
    return lambda text: "\n".join(map(change, text.splitlines()))


def _totals(separator):
    pattern = re.compile(r"(?<![\dv.])(\d)[,. \u202f\xa0]?(\d{3})(?= ?(?:p|P))")
    return lambda text: pattern.sub(rf"\1{separator}\2", text)


_MAIL = """From: Sam
Subject: Saturday (2000 points)

Hi, here is my list (2000 points), what do you think?

{}

Maybe I swap in Mortarion (380 points)
See you at 10!
--
Sam
"""
MANGLES = {
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "mail": _MAIL.format,
    "quoted": lambda text: "Sam wrote:\n" + _each_line(lambda line: f"> {line}")(text),
    "chat": lambda text: f"[25/12, 08:01] Sam: hi\n[25/12, 08:02] Sam: {text}\nthanks mate",
    "fenced": lambda text: f"my list\n```\n{text}\n```\ngood luck",
    "stray bytes": lambda text: text.replace("(", "\0(", 1).replace("\n", "\x1b[0m\n").encode(),
    "long dashes": lambda text: text.replace(" - ", " – "),
    "upper case": str.upper,
    "lower case": str.lower,
    "dashes": lambda text: re.sub("[•◦]", "-", text),
    "stars": lambda text: re.sub("[•◦]", "*", text),
    "no bullets": lambda text: re.sub("[•◦]", "", text),
    "no indentation": _each_line(str.strip),
    "flat dashes": lambda text: re.sub("[•◦]", "-", _each_line(str.strip)(text)),
    "wide spaces": lambda text: text.replace(" ", " \xa0").replace("\n", " \t\n"),
    "no blank lines": lambda text: re.sub(r"\n\s*\n", "\n", text),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "2,000": _totals(","),
    "2.000": _totals("."),
    "2 000": _totals(" "),
}


def essence(reading):
    """What must survive a mangling. Only the case of names that the library lacks may not."""
    army = reading.army
    units = [
        (
            (unit.datasheet, unit.points, unit.enhancement, unit.warlord, unit.leads),
            models_in(unit),
            {name.casefold(): count for name, count in weapons_of(unit).items()},
        )
        for unit in army.units
    ]
    detachments = [name.casefold() for name in army.detachments]
    return army.faction, army.edition, detachments, army.size, reading.stated_points, units
