import sqlite3
from contextlib import closing

from PySide6.QtTest import QTest

from app.services.reference.bookmarks import Bookmark, PrivateNote
from db.player import Shelf
from models.text import LONGEST_NOTE

HIDDEN = "11/standard//article/core rule/hidden"
GONE = "11/standard/moles//datasheet/diggers"


def stored(file, shelf):
    with closing(sqlite3.connect(file.path)) as connection:
        rows = connection.execute("SELECT key, body FROM kept WHERE shelf = ?", [shelf])
        return {key: body.decode() for key, body in rows}


def write_note(reader, text):
    reader.click(reader.pane.notes.add)
    QTest.keyClicks(reader.pane.notes.text, text)


def test_both_are_stored_as_promised_and_are_there_next_time(reader, open_reader):
    reader.look_up("hidden")
    reader.key("Ctrl+B")
    write_note(reader, "<b>a/b")
    place = '"place":"Core rule 13.09 · Terrain · 11th edition"'
    assert stored(reader.file, "bookmarks") == {HIDDEN: f'{{"name":"Hidden",{place}}}'}
    assert stored(reader.file, "notes") == {HIDDEN: f'{{"name":"Hidden",{place},"text":"<b>a/b"}}'}
    later = open_reader()
    assert later.listed[0] == ("★ Hidden", "Your note · Core rule 13.09 · Terrain · 11th edition")
    later.look_up("13.09")
    assert later.pane.notes.text.toPlainText() == "<b>a/b"
    later.click(later.pane.notes.bookmark)
    later.pane.notes.text.clear()
    assert stored(later.file, "bookmarks") == stored(later.file, "notes") == {}


def test_a_note_stays_on_its_own_page_and_out_of_large_type(reader):
    notes = reader.pane.notes
    reader.look_up("typhus")
    write_note(reader, "Bait")
    reader.look_up("lance")
    assert not notes.isVisible()
    reader.look_up("typhus")
    assert notes.text.isVisible()
    reader.key("End")
    assert reader.view.card.height() > 4 * notes.height()
    reader.key("Return", "Ctrl+Shift+N")
    reader.look_up("typhus")
    assert not notes.isVisible()
    assert not notes.bookmark.isVisible()
    assert "Bait" not in reader.card


def test_what_the_library_lost_stays_marked(open_reader, file):
    Shelf(file, "bookmarks", Bookmark).put(GONE, Bookmark(name="Diggers", place="Moles"))
    Shelf(file, "notes", PrivateNote).put(GONE, PrivateNote(name="Diggers", text="Dig"))
    reader = open_reader()
    assert reader.listed[0] == ("★ Diggers", "No longer in the library · Your note")
    reader.view.focus_search()
    reader.key("Down")
    assert reader.shows("Diggers", "no longer has this")
    assert reader.pane.notes.text.toPlainText() == "Dig"


def test_a_note_follows_its_rule_to_a_new_key(open_reader, file):
    former = "11/standard///core rule/hidden"
    Shelf(file, "notes", PrivateNote).put(former, PrivateNote(name="Hiding", text="Old"))
    reader = open_reader()
    reader.look_up("hidden")
    write_note(reader, "er")
    assert {key: note.text for key, note in Shelf(file, "notes", PrivateNote).all().items()} == {
        HIDDEN: "Older"
    }


def test_a_note_that_cannot_be_saved_is_refused_and_the_saved_one_stays(reader):
    notes = reader.pane.notes
    reader.look_up("lance")
    write_note(reader, "x")
    notes.text.insertPlainText("x" * LONGEST_NOTE)
    assert notes.trouble.text() == "Not saved: a note can have 10,000 characters, not 10,001"
    assert notes.text.toPlainText() == "x"


def test_a_damaged_note_costs_neither_the_rules_nor_other_notes(open_reader, file):
    Shelf(file, "notes", int).put(HIDDEN, 7)
    Shelf(file, "notes", PrivateNote).put("gone", PrivateNote(name="Old rule", text="Mine"))
    reader = open_reader()
    assert reader.look_up("hidden").startswith("Hidden")
    assert [mark.note for mark in reader.pane.marks().values()] == ["Mine"]
    assert list(file.damage) == [("notes", HIDDEN)]
