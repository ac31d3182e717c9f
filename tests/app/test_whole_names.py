"""No list cuts a name short, on a small screen and at any size of text."""

import pytest

from app.board.scene import BoardScene
from app.services.battles.history import HEADINGS
from models.battle.actions import SetOccasion
from models.battle.battle import Occasion
from tests.cut_rows import cut_rows


def open_the_board(player):
    player.paste_armies("blood-angels", "drukhari")
    player.click("Start battle")
    player.tab("Board")


@pytest.mark.parametrize("size", ["100%", "150%"])
def test_no_name_on_the_board_hides_another(player, size):
    open_the_board(player)
    player.click("Use this table and deploy")
    player.menu("Settings", f"Text at {size}")
    player.window.resize(1280, 648)
    player.settle()
    pieces = player.window.findChild(BoardScene).pieces.values()
    assert len(pieces) > 20
    words = [
        (text.text(), text.sceneBoundingRect().center(), piece.tag)
        for piece in pieces
        for text in piece.tag.childItems()
    ]
    hidden = [
        line
        for line, middle, own in words
        for piece in pieces
        if piece.tag is not own and piece.tag.sceneBoundingRect().contains(middle)
    ]
    assert hidden == []


@pytest.mark.parametrize("size", ["100%", "150%"])
def test_every_list_of_names_shows_them_whole(player, size):
    window, faults = player.window, {}
    open_the_board(player)
    player.click("Use it with no models")
    player.menu("Settings", f"Text at {size}")
    window.resize(1280, 648)
    player.settle()
    tray = window.board_tab.view.tray
    tray.addItem("A player’s own <b>name</b>, with OneWordThatIsWiderThanTheWholeTray")
    faults["tray"] = cut_rows(tray)

    player.tab("Rules")
    player.type("death company", into="Search the rules")
    faults["search hits"] = cut_rows(window.rules_tab.view.results)

    player.tab("Attack")
    attack = window.attack_tab.view
    player.click("Rank")
    faults["ranking"] = cut_rows(attack.ranking.table)
    player.click("Library", attack.inputs.target)
    player.type("death company")
    faults["units found"] = cut_rows(attack.inputs.target.library.search.matches)

    player.tab("Armies")
    player.paste("blood-angels")
    faults["saved armies"] = cut_rows(window.armies_tab.view.shelf.armies)
    occasion = Occasion(opponent="An opponent with a long name", event="A winter grand tournament")
    player.view.recorder.act(SetOccasion(occasion))
    player.tab("History")
    faults["battles"] = cut_rows(window.history_tab.view.battles, HEADINGS.index("Armies"))
    assert faults == {name: [] for name in faults}
