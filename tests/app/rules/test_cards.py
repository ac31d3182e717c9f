import dataclasses
import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

from app import theme
from app.rules.page_html import page_html, preview_html
from app.rules.prose import Prose
from app.services.reference.search import Reference
from app.services.reference.text import answer
from db.search import hit_of
from models.library.keys import Source
from models.library.wording import Wording

TYPHUS = "11/standard/death guard//datasheet/typhus"
BLIGHT = "11/standard/death guard/virulent vectorium/stratagem/creeping blight"


def show(reader, page):
    prose = Prose(reader.pane.reference.terms(11, ""), "")
    reader.view.card.show_html(*page_html(page, prose, (), large=False))


def test_typhus_has_his_own_things_first_and_each_erratum_beside_its_rule(reader, library):
    card = reader.look_up("typh")
    points = library.datasheet(TYPHUS).sizes[0].points
    assert card.startswith(f"Typhus Death Guard · 11th edition {points} pts")
    assert 'M T SV W LD OC INV 5" 7 2+ 6 6+ 1 4+ 50mm base' in card
    assert "Lakrimae – Strike [LETHAL HITS] Melee 6 2+ 9 -2 3" in card
    eater = "Eater Plague counted · Your Shooting phase"
    assert reader.shows(eater, "† Erratum", "Lone Operative", "Deep Strike", "ARMY RULE")
    assert "Skullsquirm Blight" not in card
    assert '3" in round 1, 6" in round 2, 9" from round 3; at most 12". † Err' in reader.follow(
        "Nurgle’s Gift"
    )
    assert reader.shows("Skullsquirm Blight:", "† Erratum", "Rattlejoint Ague:")


def test_a_granted_weapon_shows_its_profile(reader):
    assert 'Twin pulse carbine [ASSAULT, TWIN-LINKED] 20" 2 5+ 5 0 1' in reader.look_up("gun drone")


def test_a_mission_shows_its_layouts_and_each_opens(reader):
    reader.look_up("immovable object")
    assert reader.shows("3 VP", "Hold a central objective", "Layout A", "Layout C")
    assert reader.follow("Layout B").startswith("Purge the Foe / Take and Hold B Layout")
    (address,) = re.findall(r'src="([^"]+)"', reader.view.card.toHtml())
    picture = reader.view.card.document().resource(
        QTextDocument.ResourceType.ImageResource, QUrl(address)
    )
    assert round(picture.width() / picture.height(), 2) == round(60 / 44, 2)
    assert len({picture.pixel(x, x // 2) for x in range(picture.width())}) > 5


def test_the_changes_start_from_the_date_that_is_clicked(reader):
    assert "26 AUG 2026" in reader.look_up("death guard changes")
    assert "26 AUG 2026" not in reader.follow("30 Sep 2026")
    assert "30 SEP 2026" in reader.card


def test_a_legends_unit_says_so(reader):
    sheet = replace(reader.pane.reference.page(TYPHUS).sheet, legends=True)
    show(reader, dataclasses.replace(reader.pane.reference.page(TYPHUS), hit=hit_of(sheet)))
    assert reader.card.startswith("Typhus Death Guard · 11th edition · Legends")


def test_a_changed_number_is_marked_and_shows_what_it_was(reader):
    reader.look_up("khorne berz")
    assert reader.shows('8" 5† 3+', "30 Sep 2026", "T 4 → 5", "WEAPONS")


def test_wyches_have_both_invulnerable_saves(reader):
    assert 'INV INV MELEE 8" 3 6+ 1 7+ 2 6+† 4+† 25mm base † DATA CORRECTED' in reader.look_up(
        "wyches"
    )


def test_stat_lines_prices_and_wargear_read_as_printed(reader):
    incubi = reader.look_up("incubi")
    assert '7" 3 3+ 2 6+ 1 5+ Klaivex 28.5mm base 7" 3 3+ 1 6+ 1 5+ Incubi' in incubi
    assert "5 models: 90 pts (100 from your 3rd unit)" in incubi
    reader.look_up("ravager")
    assert reader.shows("3 × Dark lance", "Each Dark lance: +5 pts")


def test_the_patrol_shows_its_own_blessings(reader):
    reader.click(reader.view.editions[10])
    reader.look_up("karagar the")
    assert "Total Carnage (double 4+ or any triple)" in reader.follow("Blessings of Khorne")
    assert "Martial Excellence" not in reader.card


def test_a_rule_is_explained_once_without_the_prompts_that_carry_it_out(reader):
    card = reader.look_up("shadow of chaos")
    assert len(re.findall(r"Daemonic Manifestation(?::| \()", card)) == 1


def test_a_unit_lists_the_stratagems_that_its_source_page_does(library):
    groups = Reference(library).page(TYPHUS).stratagems
    names = {group.title: {rule.name for rule in group.rules} for group in groups}
    assert names["Core"] == {
        *("Command Re-roll", "Insane Bravery", "Fire Overwatch", "Rapid Ingress"),
        *("Heroic Intervention", "Epic Challenge", "Counteroffensive"),
    }
    assert names["Virulent Vectorium"] == {
        *("Leechspore Eruption", "Plaguesurge", "Disgustingly Resilient"),
        *("Creeping Blight", "Overwhelming Generosity"),
    }
    assert names["Mortarion’s Hammer"] == {"Drawn to Despair"}


def test_a_stratagem_says_when_on_whom_at_what_cost_and_as_of_when(reader):
    assert reader.look_up("fire overw").startswith(
        "Fire Overwatch Stratagem 15.08 · 11th edition 1 CP "
        "WHEN End of your opponent’s Movement phase TARGET not Titanic"
    )
    assert "as of 23 Jul 2026, Core Rules" in reader.card


def test_a_card_has_the_status_that_coverage_gives(reader, library):
    rows = {row.name: row.status for row in library.coverage() if row.edition == 11}
    for name, status, words in (
        ("Creeping Blight", "effect", "counted"),
        ("Hover", "reminder", "on the table"),
    ):
        assert rows[name] == status
        assert f"In Tallyman: {words}." in reader.look_up(name)


def test_a_detachment_and_a_weapon_have_cards(reader):
    reader.look_up("virulent vectorium")
    assert reader.shows("Worldblight", "ENHANCEMENTS", "STRATAGEMS", "Plaguesurge counted · 2 CP")
    reader.look_up("lakrimae")
    assert reader.shows("Melee 6 2+ 9 -2 3", "Carried by: Typhus", "may wound automatically")


@pytest.mark.parametrize(
    ("reworded", "superseded", "on_the_card", "first_line"),
    [
        ("", False, ("Infantry that", "OFFICIAL WORDING · 1 OCT 2026", "Rot."), "Rot."),
        ("", True, ("Infantry that", "older than the erratum", "Rot."), "Infantry that"),
        ("2026-10-01", False, ("Rot.", "Reworded", "OUR SUMMARY"), "Rot."),
    ],
)
def test_whichever_is_current_leads(reader, reworded, superseded, on_the_card, first_line):
    page, source = reader.pane.reference.page(BLIGHT), Source(name="Club", date="2026-10-01")
    wording = Wording(text="Rot.", markup="<b>Rot.</b>", source=source, superseded=superseded)
    page = dataclasses.replace(page, wording=wording, rule=replace(page.rule, reworded=reworded))
    show(reader, page)
    assert reader.shows(*on_the_card)
    assert answer(page)[0].startswith(first_line)


def test_names_stay_text(reader):
    name = '<img src="x"> & <b>'
    page = reader.pane.reference.page(TYPHUS)
    sheet = replace(page.sheet, name=name, keywords=(name,), gaps=(name,))
    show(reader, dataclasses.replace(page, sheet=sheet, related=(("Leads", {name: name}),)))
    assert reader.card.count(name) == 4
    page = reader.pane.reference.page(BLIGHT)
    page = dataclasses.replace(page, hit=replace(page.hit, name=name, owner=name), summary=name)
    show(reader, page)
    assert reader.card.count(name) == 3
    assert "<img" not in preview_html(page)


def test_the_card_follows_the_theme(qapp, reader):
    reader.look_up("typhus")
    try:
        theme.apply_theme(qapp, "light")
        assert theme.THEMES["light"].raised in reader.view.card.toHtml()
    finally:
        theme.apply_theme(qapp)
    assert theme.THEMES["light"].raised not in reader.view.card.toHtml()


def test_every_datasheet_of_the_supported_factions_has_a_card(library):
    reference = Reference(library)
    for army in library.sample_armies():
        prose = Prose(reference.terms(army.edition, army.faction), "")
        for sheet in library.datasheets(army.edition, army.faction, army.mode):
            html = "".join(page_html(reference.page(sheet.key), prose, (), large=False))
            assert html.count("† ") >= len(library.errata([sheet.key])), sheet.name
            assert "None" not in html, sheet.name
