"""Our summaries hold all that the five source pages explain, and their errata."""

import json
import re

import pytest

from app.services.reference.search import Reference
from app.services.reference.text import answer
from db.library.naming import stems

# Typhus, Skarbrand and the Succubus: each rule's number, and a fact that its summary must give.
ELEVENTH = {
    "01.02.01": "odd number",
    "01.02.02": "embarked or in reserves",
    "01.02.04": "cannot be seen",
    "01.04.03": "base contact",
    "01.05.01": "never critical",
    "01.05.05": "tie",
    "01.07": 'OC "-"',
    "01.07.01": "Morale",
    "02.02.04": "on 1 wound",
    "03.01": "Turning about its centre is free",
    "03.04": '2" horizontally and 5" vertically',
    "04.01.03": "one profile",
    "04.03.05": "has not fought",
    "05.01": "natural 6 is a critical hit",
    "05.02": "half or less: 6+",
    "05.02.01": "highest T among the bodyguard",
    "05.03": "W, Sv and InSv",
    "05.04.01": "first group",
    "05.04.04": "until the attacking unit has finished",
    "06.01": "1 mm",
    "06.02": "wounded non-Character",
    "06.02.01": "same attack",
    "06.03": "1 or 2",
    "09.04": "triggers nothing",
    "09.05": "up to its M",
    "09.06": 'M + D6"',
    "09.07": "hazard roll for every model",
    "10.05": "only its Assault weapons",
    "10.06": "-1 to hit",
    "11.04": "Fights First",
    "13.01": "terrain area",
    "13.08": "BS worsened by 1",
    "13.09": '15"',
    "15.02": "whole charge roll",
    "15.03": "Precision",
    "15.04": "Once a battle",
    "15.06": "5+",
    "15.07": "reserves",
    "15.08": "Snap shoot",
    "15.09": 'within 24"',
    "15.11": "Into the Fray",
    "15.12": "Fights First",
    "18.02": 'within 3"',
    "18.03": "emergency",
    "18.04": "Tactical",
    "18.05": 'within 6"',
    "18.06": "advanced or fell back",
    "18.07": "cannot charge",
    "20.04": 'over 8"',
    "24.03": "critical wound",
    "24.04": "advances",
    "24.05": "five models",
    "24.07": "not both",
    "24.08": 'within 6"',
    "24.09": 'over 8"',
    "24.10": "one model at most",
    "24.13": "all its models",
    "24.14": "not One Shot",
    "24.15": "hazard roll",
    "24.16": 'more than 3"',
    "24.18": "Stealth",
    "24.22": "one Leader and one Support",
    "24.23": "may wound automatically",
    "24.24": 'over 12"',
    "24.26": "once a battle",
    "24.28": "Character",
    "24.31": "Dedicated Transport",
    "24.32": 'over 8"',
    "24.33": "cover",
    "24.34": "must join",
    "24.36": "X more hits",
    "24.37": "automatically",
}
# The Hive Guard and Karagar, by their headings: 10th edition numbers no rule.
TENTH = {
    "Destroyed": "removed",
    "Hazardous": "3 mortal wounds",
    "Devastating Wounds": "other attacks are done",
    "Mortal Wounds": "spill",
    "Lethal Hits": "not optional",
    "Weapon Profiles": "before choosing its targets",
    "Blast": "five models",
    "Hit Roll": "-1 to +1",
    "Wound Roll": "double or more: 2+",
    "Saving Throw": "improves by 1 at most",
    "Advance Moves": 'M + D6"',
    "Charging with a Unit": 'within 12"',
    "Fall Back Moves": "cannot shoot or charge",
    "Desperate Escape Tests": "1 or 2",
    "Battle-shock": "OC 0",
    "Engagement Range": '1" horizontally',
    "Re-rolls": "once at most",
    "Normal Moves": "up to its M",
    "Unit Visible": "any of its models",
    "Deep Strike": 'over 9"',
    "Charge Bonus": "Fights First",
    "Precision": "Each time it wounds",
    "Sustained Hits": "critical hit",
    "Feel No Pain": "only one",
    "Consolidate": "closest objective",
    "Benefit of Cover": "3+ or better against AP 0",
    "Invulnerable Saves": "AP never changes it",
    "Objective Markers": '3" horizontally',
    "Heavy": "remained stationary",
    "Indirect Fire": "1 to 3 misses",
    "Anti": "critical wound",
    "Pistol": "while engaged",
    "Extra Attacks": "names the weapon",
    "Lance": "+1 to wound",
    "Attached Units": "counts as a destroyed unit",
    "Command Re-roll": "Re-roll",
    "Counter-offensive": "goes next",
    "Epic Challenge": "Precision",
    "Fire Overwatch": "only 6s hit",
    "Go to Ground": "6+ invulnerable",
    "Heroic Intervention": 'within 6"',
    "Insane Bravery": "Once a battle",
    "Rapid Ingress": "reserves",
}
# The rule that each answer stands under, words that find it, and how it starts.
ANSWERS = [
    ("06.02", "mortal wound allocated", "At the moment when you pick the model"),
    ("13.01", "upper floor", "Yes"),
    ("06.01", "line of sight base", "No"),
    ("13.08", "cover some shooters", "Judge cover for each"),
    ("05.01", "critical hits work snap shooting", "No"),
    ("05.01", "critical hit would need", "Yes"),
    ("24.15", "hazardous model with the weapon", "No"),
    ("06.03", "hazard roll each model", "No"),
    ("03.04", "passing through engagement range", "No"),
    ("01.07", "start actions shocked carry on", "Yes"),
    ("01.07", "shocked stop action", "Yes"),
    ("05.03", "several groups wounded", "You choose"),
    ("05.03", "saves impossible", "Yes"),
    ("05.03", "destroyed model group", "No"),
    ("18.02", "abilities embarked", "Yes"),
    ("18.04", "count as having disembarked", "Yes"),
]
# The rule, what the erratum says, and the earlier value where a source has it.
ERRATA = [
    ("Eater Plague", "Lone Operative", ""),
    ("Nurgle’s Gift", 'Contagion Range past 12"', "none → 12"),
    ("Nurgle’s Gift", "Skullsquirm Blight also gives cover", "Before:"),
    ("Hidden", "light or dense", ""),
    ("Postmortality", "starting strength of 1", ""),
    ("Connoisseurs of Pain", "AP", ""),
    ("Dance Macabre", 'within 8"', '9"'),
    ("Wraithlike Retreat", "Transport", ""),
    ("A Challenge Met", "falling back", '9"'),
]


@pytest.fixture(scope="module")
def reference(library):
    return Reference(library)


def read(reference, hit):
    return answer(reference.page(hit.key), hit)


@pytest.mark.parametrize(
    ("edition", "typed", "fact"),
    [(11, *each) for each in ELEVENTH.items()] + [(10, *each) for each in TENTH.items()],
)
def test_a_core_rule_of_the_pages_is_found_and_told(reference, edition, typed, fact):
    text, source = read(reference, reference.find(typed, edition)[0])
    assert fact in text
    assert source.name
    assert source.date


@pytest.mark.parametrize(("number", "typed", "start"), ANSWERS)
def test_an_answer_is_found_and_stands_under_its_rule(reference, number, typed, start):
    hit = next(each for each in reference.find(typed, 11) if each.kind == "faq")
    assert read(reference, hit)[0].startswith(start)
    rule = reference.page(reference.find(number, 11)[0].key)
    assert hit.key in [each.key for each in rule.articles]


@pytest.mark.parametrize(("name", "says", "earlier"), ERRATA)
def test_an_erratum_is_found_and_stands_beside_its_rule(reference, name, says, earlier):
    rule, others = reference.find(name, 11)[0], reference.find(f"errata {name}", 11)
    errata = [read(reference, hit) for hit in others if (hit.kind, hit.name) == ("erratum", name)]
    ((text, source),) = [each for each in errata if says in each[0]]
    assert earlier in text
    # The pages were saved in September, so they cannot show a later change.
    assert source.date <= "2026-09-01"
    assert f"2026, {source.name}): {text}" in read(reference, rule)[0]


def test_the_lists_above_leave_nothing_of_the_pages_out(shared_data):
    pages = [each.read_text("utf-8") for each in shared_data.parent.glob("source-pages/*")]
    text = "\n".join(pages)
    # A heading has its number before its name, or run on to the end of it.
    headings = re.findall(r"(?m)(?:^|\.)(\d\d(?:\.\d\d)+) [A-Z]|[A-Z\]](\d\d\.\d\d)$", text)
    assert {first or last for first, last in headings} - set(ELEVENTH) == set()
    assert len(set(re.findall(r"(?m)^\| Q:.*", text))) == len(ANSWERS)
    # The Nurgle's Gift box holds two.
    assert len(set(re.findall(r"(?m)^Errata\n.*", text))) + 1 == len(ERRATA)


def test_every_ability_of_a_sample_faction_has_its_core_rule(library, reference):
    for army in library.sample_armies():
        terms = reference.terms(army.edition, "")
        for sheet in library.datasheets(army.edition, army.faction, army.mode):
            lines = (line for weapon in sheet.weapons for line in weapon.profiles)
            names = [name for line in lines for name in line.abilities]
            own = [rule.name for rule in library.rules(sheet.rules) if rule.kind == "ability"]
            names += [rule.name for rule in library.rules(sheet.rules) if rule.name not in own]
            unknown = [name for name in names if not terms.key_of(name) and name not in own]
            assert not unknown, sheet.name


def test_every_number_that_a_summary_cites_can_be_found(library, reference):
    summaries = [a.summary for kind in ("core rule", "faq") for a in library.articles(11, kind)]
    for number in set(re.findall(r"\d\d(?:\.\d\d)+", " ".join(summaries))):
        assert reference.find(number, 11), number


def test_our_numbers_are_those_of_the_core_rules(library, shared_data):
    path = shared_data / "game-datacards-912/11th/gdc/core/core_rules.json"
    titles = {
        part["subTitle"]["en"]: part["title"]["en"]
        for section in json.loads(path.read_text("utf-8"))["sections"]
        for part in section["containers"]
    }
    ours = [each for each in library.articles(11, "core rule") if each.number in titles]
    assert len(ours) > 100
    for article in ours:
        words = stems(" ".join([article.name, *article.aliases]))
        assert set(words) & set(stems(titles[article.number])), article.number
