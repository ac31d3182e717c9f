"""Armies and their notes have the battle's guarantees."""

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from tests.lists import TEXTS

LIST = TEXTS["wtc compact"]
ODD_NOTE = "Plan™ A &amp; B\n\n  **bold** " + "long " * 400


def notes(builder):
    return builder.find("Notes", kind=QPlainTextEdit)


def save(builder):
    builder.paste(LIST)
    builder.click("Save army")


def test_what_is_typed_in_a_review_outlasts_a_look_at_another_army(builder):
    save(builder)
    builder.paste(LIST)
    builder.type("Second", into="Army name")
    builder.type("Go wide", into="Notes")
    shelf = builder.window.shelf.armies
    for row in (1, 0):
        shelf.setCurrentRow(row)
    assert builder.find("Army name", kind=QLineEdit).text() == "Second"
    assert notes(builder).toPlainText() == "Go wide"


def test_a_note_is_kept_and_exported_whole_and_copied_only_if_asked(builder, tmp_path):
    save(builder)
    builder.type("Rot &amp; Ruin", into="Army name")
    notes(builder).setPlainText(ODD_NOTE)
    assert builder.saved.notes == ODD_NOTE
    builder.with_file(path := tmp_path / "army.txt", "Export…")
    army = builder.armies.read(path.read_bytes()).army
    assert (army.name, army.notes) == ("Rot &amp; Ruin", ODD_NOTE)
    for name, copied in (("Copy", False), ("Copy with notes", True)):
        builder.click(name)
        assert ("Plan™" in QGuiApplication.clipboard().text()) == copied


def test_a_note_past_the_limit_is_refused_and_the_old_one_stays(builder):
    save(builder)
    builder.type("Short", into="Notes")
    notes(builder).setPlainText("x" * 10_001)
    assert (notes(builder).toPlainText(), builder.saved.notes) == ("Short", "Short")
    assert "10,000 characters" in builder.text()


def test_an_edit_that_cannot_be_saved_is_not_shown_as_made(builder, monkeypatch):
    save(builder)
    before = builder.saved
    monkeypatch.setattr("db.player.file.can_write", lambda _path: False)
    builder.click("Remove Lord of Contagion")
    builder.type("x", into="Notes")
    assert "Cannot save" in builder.text()
    assert len(builder.window.editor.draft.army.units) == len(before.units)
    assert (notes(builder).toPlainText(), builder.saved) == ("", before)


def test_a_second_window_is_not_overwritten(builder):
    save(builder)
    ((key, army),) = builder.armies.all().items()
    builder.armies.save(replace(army, notes="From the other window"), key)
    builder.click("Remove Lord of Contagion")
    assert "Another window has changed this" in builder.text()
    assert notes(builder).toPlainText() == "From the other window"
    builder.click("Remove Lord of Contagion")
    assert (builder.saved.notes, len(builder.saved.units)) == (
        "From the other window",
        len(army.units) - 1,
    )


def test_an_army_that_grows_keeps_its_size_and_is_warned(builder):
    builder.paste("Death Guard\nTyphus")
    builder.click("Save army")
    for _ in range(4):
        builder.add("Mortarion")
    assert builder.saved.size == "Incursion"
    assert "Incursion allows 1000" in builder.text().replace(",", "")
