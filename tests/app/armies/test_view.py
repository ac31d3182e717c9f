import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from app.theme import apply_theme, colours
from tests import lists
from tests.lists import models_in, weapons_of

DOUBTFUL = """Bring your dice
Rot (215 points)
Death Guard
Virulent Vectorium (3 Detachment Points)
Typhus (100 points)
• Warlord
• 1x Lakrimae
Pox Shamblers (65 points)
• 10x Improvised weapon
"""


def names(army):
    return [unit.name for unit in army.units]


def test_a_list_is_saved_only_after_its_review(builder):
    QGuiApplication.clipboard().setText(lists.OFFICIAL)
    builder.key("Ctrl+V")
    assert "Read 6 units and 1005 of its 1005 points" in builder.text()
    assert not builder.armies.all()
    builder.click("Save army")
    assert (builder.saved.name, len(builder.saved.units)) == ("Seven Sorrows", 6)


def test_the_review_has_a_warning_border_only_when_something_is_amiss(qapp, builder):
    apply_theme(qapp)

    def border():
        picture = builder.window.editor.review.grab().toImage()
        return picture.pixelColor(picture.width() // 2, 0)

    builder.paste(DOUBTFUL)
    assert border() == QColor(colours().warning)
    builder.paste(lists.OFFICIAL)
    assert border() == QColor(colours().line)


def test_one_click_mends_each_doubt_and_is_remembered(builder):
    builder.paste(DOUBTFUL)
    for said in (
        "but its units add up to 165",
        "“Bring your dice”",
        "Not in the library: Pox Shamblers",
    ):
        assert said in builder.text()
    builder.choose("Battle size", "Onslaught")
    builder.click("“Pox Shamblers” is not in the library. Poxwalkers")
    builder.click("Which unit does Typhus join? Leads Poxwalkers")
    builder.click("Save army")
    saved = builder.saved
    assert (names(saved), saved.units[0].leads) == (["Typhus", "Poxwalkers"], 1)
    assert saved.size == "Onslaught"

    builder.paste(DOUBTFUL.replace("Typhus (100", "Typhus (90"))
    assert "Pox Shamblers" not in builder.text()
    builder.click("Show 1 remembered correction")
    builder.click("“Pox Shamblers” is not in the library. Keep it as written")
    assert names(builder.window.editor.draft.army) == ["Typhus", "Pox Shamblers"]


def test_a_file_can_be_dropped_or_opened(builder, tmp_path):
    path = tmp_path / "list.rosz"
    path.write_bytes(lists.zipped(lists.as_xml(lists.roster())))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(QPointF(600, 300), *how), QDropEvent(QPointF(600, 300), *how)):
        QApplication.sendEvent(builder.window, event)
    builder.settle()
    assert "from BattleScribe" in builder.text()
    builder.click("Discard")
    assert "from BattleScribe" not in builder.text()
    builder.with_file(path, "Open…")
    assert "from BattleScribe" in builder.text()


def test_bad_input_is_explained_and_loses_nothing(builder, tmp_path):
    builder.paste(lists.OFFICIAL)
    builder.paste("")
    assert "The clipboard: there is no list: it is empty" in builder.text()
    QGuiApplication.clipboard().setImage(QImage(2, 2, QImage.Format.Format_RGB32))
    builder.click("Paste a list")
    assert "holds a picture" in builder.text()
    builder.with_file(tmp_path / "gone.txt", "Open…")
    assert "gone.txt: cannot be read" in builder.text()
    builder.click("Save army")
    assert len(builder.saved.units) == 6


def test_names_stay_text(builder):
    builder.paste(DOUBTFUL.replace("Pox Shamblers", "Big <h1>Bob</h1> & co"))
    shown = [each for each in builder.window.findChildren(QLabel) if "<h1>Bob" in each.text()]
    assert shown
    assert {each.textFormat() for each in shown} == {Qt.TextFormat.PlainText}


def test_an_army_is_built_from_the_library(builder, library):
    builder.choose("New army", "Death Guard (11th)")
    builder.click("Virulent Vectorium")
    builder.add("plague marines", "tallyman", "tyhpus", "nurglings")
    assert "The army has no warlord." in builder.text()
    builder.click("Typhus warlord")
    builder.choose("Plague Marines models", "10 models")
    builder.choose("Tallyman leads", "Leads Plague Marines")
    builder.choose("Tallyman enhancement", "Revolting Regeneration")
    boxes = [
        box.accessibleName() for box in builder.window.findChildren(QComboBox) if box.isVisible()
    ]
    assert [name for name in boxes if "enhancement" in name] == ["Tallyman enhancement"]

    builder.click("Plague Marines wargear")
    builder.click("Arm one differently")
    builder.choose("Row 3: add", "Meltagun, for Boltgun")
    marines, tallyman, *_ = army = builder.saved.units
    assert weapons_of(marines) == {"Plague knives": 10, "Boltgun": 9, "Meltagun": 1}
    assert tallyman.leads == 0
    sheets = [library.datasheet(unit.datasheet) for unit in army]
    total = sheets[0].sizes[-1].points + sum(sheet.sizes[0].points for sheet in sheets[1:])
    total += library.rules([tallyman.enhancement])[0].points
    assert builder.window.editor.points.text() == f"{total} of 2,000"

    builder.click("Row 2: one more")
    assert "Plague Marines has 11 models; it may have 5 to 10." in builder.text()
    assert models_in(builder.saved.units[0]) == 11
    builder.click("Remove Plague Marines")
    assert builder.saved.units[0].leads is None
    builder.click("Undo edit")
    assert (names(builder.saved)[0], builder.saved.units[1].leads) == ("Plague Marines", 0)


def test_the_verdict_follows_each_edit(builder):
    editor = builder.window.editor
    builder.choose("New army", "Death Guard (11th)")
    builder.add("typhus", "mortarion")
    builder.click("Typhus warlord")
    assert editor.legality.text() == "! Not legal"
    assert editor.warnings.text().splitlines() == [
        "The army has no detachment.",
        "Mortarion must be the warlord (Supreme Commander).",
    ]
    builder.click("Virulent Vectorium")
    builder.click("Mortarion warlord")
    assert (editor.legality.text(), editor.warnings.text()) == ("✓ Legal", "")
    builder.choose("Army disposition", "Take and Hold")
    builder.type("300", into="Army points limit")
    builder.key("Return")
    assert (builder.saved.disposition, builder.saved.points_limit) == ("Take and Hold", 300)
    assert editor.points.text().endswith(" of 300")
    assert editor.warnings.text().endswith("its limit is 300.")
    assert builder.armies.read(builder.armies.text(builder.saved)).army.points_limit == 300


def test_units_are_found_by_role_and_shown_with_their_points(builder, library):
    builder.choose("New army", "Death Guard (11th)")
    builder.click("Army: add a unit")
    builder.type("battleline")
    found = builder.window.editor.picker.found
    assert [found.item(at).text() for at in range(found.count())] == ["Plague Marines"]
    prices = " / ".join(str(size.points) for size in library.datasheet(found.key_at(0)).sizes)
    assert (
        found.item(0).data(Qt.ItemDataRole.AccessibleDescriptionRole)
        == f"{prices} pts · Battleline"
    )


def test_leaders_stand_with_their_squads_and_a_new_unit_comes_into_view(builder):
    opened = []
    builder.window.datasheet_wanted.connect(opened.append)
    builder.paste(lists.WTC_COMPACT + "Myphitic Blight-hauler (95 pts)\n" * 12)

    def height(name):
        return builder.find(f"{name} datasheet").mapToGlobal(QPointF()).y()

    order = (
        "Lord of Contagion",
        "Deathshroud Terminators",
        "Tallyman",
        "Plague Marines 2",
        "Plague Marines 1",
    )
    assert sorted(order, key=height) == list(order)
    assert "Daemon Weapon of Nurgle +10: " in builder.text()
    builder.add("plaguebearers")
    assert not builder.find("Plaguebearers wargear").visibleRegion().isEmpty()
    builder.click("Tallyman datasheet")
    assert opened == [builder.window.editor.draft.army.units[2].datasheet]


def test_a_unit_keeps_its_lists_price_until_it_is_changed(builder, library):
    builder.paste(lists.OFFICIAL)
    builder.click("Save army")
    builder.choose("Nurglings models", "6 models")
    nurglings = library.datasheet(builder.saved.units[-1].datasheet).sizes[-1].points
    assert [unit.points for unit in builder.saved.units] == [230, 260, 150, 130, 190, nurglings]
    builder.click("Use today’s prices")
    shroud = builder.saved.units[1]
    assert shroud.points == library.datasheet(shroud.datasheet).sizes[0].points


def test_duplicate_delete_and_undo(builder):
    builder.choose("New army", "Sample: Drukhari")
    builder.type("Fly first", into="Notes")
    builder.click("Duplicate")
    before = builder.armies.all()
    assert [(army.name, army.notes) for army in before.values()] == [
        ("Drukhari 2", "Fly first"),
        ("Drukhari", "Fly first"),
    ]
    builder.click("Delete")
    builder.click("Delete")
    assert not builder.armies.all()
    builder.click("Undo delete")
    builder.click("Undo delete")
    assert builder.armies.all() == before


def test_a_new_name_is_kept_when_another_army_is_opened(builder):
    builder.choose("New army", "Sample: Drukhari")
    builder.type("Kabal", into="Army name")
    builder.choose("New army", "Sample: Tyranids")
    assert {army.name for army in builder.armies.all().values()} == {"Kabal", "Tyranids"}


@pytest.mark.parametrize("text", [lists.WAR_ORGAN, lists.TENTH], ids=["eleventh", "tenth"])
def test_exported_text_imports_back_the_same(builder, tmp_path, text):
    builder.paste(text)
    builder.type("Hold: the middle", into="Notes")
    builder.click("Save army")
    before = builder.armies.all()
    builder.with_file(tmp_path / "army.txt", "Export…")
    builder.click("Copy with notes")
    assert QGuiApplication.clipboard().text() == (tmp_path / "army.txt").read_text("utf-8")
    builder.click("Paste a list")
    builder.click("Save army")
    assert builder.armies.all() == before


def test_printing_writes_a_pdf_or_says_why_not(builder, tmp_path):
    builder.choose("New army", "Sample: Death Guard")
    builder.with_file(tmp_path / "sheet.pdf", "Print…")
    assert (tmp_path / "sheet.pdf").read_bytes().count(b"/Type /Page\n") in (1, 2)
    builder.with_file(tmp_path / "nowhere" / "sheet.pdf", "Print…")
    assert "cannot be written" in builder.text()


def test_a_key_on_a_prompt_opens_its_list_and_chooses_nothing(builder):
    box = builder.find("New army", kind=QComboBox)
    box.setFocus()
    builder.key("Down")
    assert (box.view().isVisible(), builder.armies.all()) == (True, {})
    box.hidePopup()
    box.setFocus()
    QTest.keyClicks(box, "d")
    QTest.keyClicks(box.view(), "ru")
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    assert [army.faction for army in builder.armies.all().values()] == ["Drukhari"]


def test_the_keyboard_keeps_its_place_through_an_edit(builder):
    builder.paste(DOUBTFUL)
    builder.find("Typhus warlord").setFocus()
    reached = []
    for key in ("Space", "Tab", "Space", "Tab"):
        builder.key(key)
        reached.append(QApplication.focusWidget().accessibleName())
    assert reached == ["Typhus warlord", "Typhus wargear", "Typhus wargear", "Remove Typhus"]
    assert not builder.window.editor.draft.army.units[0].warlord
