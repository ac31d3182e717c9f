"""Questions as players ask them, and the first thing that a fresh library finds."""

import datetime

import pytest

from app.services.reference.changes import split_since
from app.services.reference.search import Reference
from app.services.reference.text import answer
from engine.lists.reader import read_list

# What is typed; the first hit's name and its faction or kind; and words of its answer.
QUESTIONS = [
    ("assassination", "Assassination", "secondary mission", "Fixed:\n3 VP"),
    ("immovable object", "Immovable Object", "primary mission", "Hold a central objective"),
    ("beacon", "Beacon", "secondary mission", "name a unit"),
    ("take and hold vs purge the foe", "Immovable Object", "primary mission", "Unstoppable Force"),
    ("how do i score engage on all fronts", "Engage on All Fronts", "secondary mission", "VP"),
    ("martial pride", "Martial Pride", "twist", "Battleline"),
    ("hammer and anvil", "Hammer and Anvil", "deployment", "Layouts: "),
    ("disruption take and hold b", "Disruption / Take and Hold B", "layout", "objectives"),
    ("reconnaissance", "Reconnaissance", "force disposition", "(against Disruption)"),
    ("how does cover work", "Benefit of Cover", "core rule", "BS"),
    ("when can i use overwatch", "Fire Overwatch", "stratagem", "When: End of your opponent’s"),
    ("heroic intervention cost", "Heroic Intervention", "stratagem", "Cost: 1 CP"),
    ("can i charge after advancing?", "Advance Move", "core rule", "cannot charge"),
    ("what does lethal hits do", "Lethal Hits", "core rule", "wound"),
    ("space marines", "Adeptus Astartes", "faction", "Gladius Task Force"),
    ("armour of contempt gladius", "Armour of Contempt", "Adeptus Astartes", "Cost: 1 CP"),
    ("who can lead intercessors", "Intercessor Squad", "Adeptus Astartes", "Joined by: "),
    ("what can azrael join", "Azrael", "Adeptus Astartes", "Leads: "),
    ("gladius stratagems", "Gladius Task Force", "detachment", "Armour of Contempt (1 CP)"),
    ("who can lead plague marines", "Plague Marines", "Death Guard", "Joined by: Biologus"),
    ("eater plague", "Eater Plague", "Death Guard", "When: Your Shooting phase"),
    ("how many points is mortarion", "Mortarion", "Death Guard", "1 model: "),
    ("what changed for death guard", "What changed for Death Guard", "changes", "30 Sep 2026"),
    ("tau", "T’au Empire", "faction", "For the Greater Good"),
    ("gun drone", "Gun Drone", "T’au Empire", 'Twin pulse carbine: 20", A 2, BS 5+, S 5'),
    ("base size of hormagaunts", "Hormagaunts", "Tyranids", "base 28.5mm"),
    ("synapse range", "Synapse", "Tyranids", '6"'),
    ("necron warriors toughness", "Necron Warriors", "Necrons", "T 4"),
    ("how do reanimation protocols work", "Reanimation Protocols", "Necrons", "D3"),
    ("transport capacity of a trukk", "Trukk", "Orks", "Transport capacity: 12"),
    ("waaagh", "Waaagh!", "Orks", ""),
    ("miracle dice", "Acts of Faith", "Adepta Sororitas", "Miracle"),
    ("sisters of battle detachments", "Adepta Sororitas", "faction", "Hallowed Martyrs"),
    ("wraithguard points", "Wraithguard", "Aeldari", "5 models: "),
    ("imperial guard", "Astra Militarum", "faction", "Voice of Command"),
    ("what weapons does a war dog karnivore have", "War Dog Karnivore", "Chaos Knights", "Melee"),
    ("dark pacts", "Dark Pacts", "Chaos Space Marines", "Lethal Hits"),
    ("magnus invuln", "Magnus the Red", "Thousand Sons", "InSv 4+"),
    ("how much are bloodletters", "Bloodletters", "Chaos Daemons", "90 in a World Eaters army"),
    ("blessings of khorne", "Blessings of Khorne", "World Eaters", "double"),
    ("who can drazhar lead", "Drazhar", "Drukhari", "Leads: Incubi"),
    ("hearthkyn warriors save", "Hearthkyn Warriors", "Leagues of Votann", "Sv 4+"),
    ("skitarii rangers movement", "Skitarii Rangers", "Adeptus Mechanicus", 'M 6"'),
]


@pytest.fixture(scope="module")
def reference(library):
    return Reference(library)


@pytest.mark.parametrize(("typed", "name", "whose", "words"), QUESTIONS, ids=lambda each: each[:30])
def test_the_first_hit_answers(reference, typed, name, whose, words):
    hit = reference.find(typed, 11)[0]
    assert (hit.name, hit.guessed) == (name, False)
    assert whose in (hit.kind, hit.faction)
    assert words in answer(reference.page(hit.address), hit)[0]


def test_what_was_asked_comes_first(reference):
    (hit,) = reference.find("who can drazhar lead", 11)
    assert answer(reference.page(hit.address))[0].startswith("Leads: Incubi")


def test_one_rule_is_one_hit_and_its_card_leads_to_the_others(reference):
    (hit,) = reference.find("armour of contempt", 11)
    others = {name for _, names in reference.page(hit.key).related[1:] for name in names}
    assert len(others) == hit.copies > 3
    assert "Gladius Task Force" in {hit.owner, *others}
    assert reference.find("armour of contempt gladius", 11)[0].owner == "Gladius Task Force"


def test_an_erratum_is_listed_only_when_asked_for(reference):
    assert [hit.kind for hit in reference.find("dance macabre", 11)] == ["stratagem"]
    assert reference.find("dance macabre errata", 11)[0].kind == "erratum"


def test_every_mission_that_is_found_has_a_page(reference):
    for key, page in reference.missions.by_key.items():
        assert key in [hit.key for hit in reference.find(page.hit.name, 11, limit=5)], key


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("since 2026-09-01", "2026-09-01"),
        ("since September", "2026-09-01"),
        ("since 30th Sep?", "2026-09-30"),
        ("since december", "2025-12-01"),
        ("since 1 March 2026", "2026-03-01"),
    ],
)
def test_a_date_as_it_is_typed(typed, date):
    assert split_since(f"changes {typed}", datetime.date(2026, 11, 5)) == ("changes", date)


@pytest.mark.parametrize("typed", ["since 31 Feb", "since 2026-13-01", "since it moved"])
def test_what_is_no_date_stays_in_the_search(typed):
    assert split_since(typed, datetime.date(2026, 11, 5)) == (typed, "")


def test_a_factions_changes_since_a_date(reference):
    def dates(typed):
        page = reference.page(reference.find(typed, 11)[0].address)
        return {each.erratum.source.date for group in page.groups for each in group.changes}

    every = dates("world eaters changes")
    assert min(every) < "2026-09-30"
    assert dates("world eaters changes since 2026-09-30") == {d for d in every if d >= "2026-09-30"}


def test_my_armies_changes_are_those_of_their_own_units(library):
    army = read_list(library, "Mine (1 points)\nWorld Eaters\n10 Khorne Berzerkers - 1 pts").army
    reference = Reference(library, lambda: [army])
    page = reference.page(reference.find("what changed", 11)[0].address)
    (group,) = page.groups
    assert (group.title, group.note.endswith("and its list says 1.")) == ("Mine", True)
    titles = {each.title for each in group.changes}
    assert ("Khorne Berzerkers" in titles, "Chaos Terminators" in titles) == (True, False)
    assert Reference(library).page(page.hit.key).note == "You have no saved armies."
