"""A player follows docs/writing-a-pack.md. The pack, and the errors, are read from that page."""

import re
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit

from app.services.armies.saved import Armies
from app.services.player import open_player_file
from tests.journeys.by_hand import wounds
from tests.table import Game

GUIDE = (Path(__file__).parents[2] / "docs" / "writing-a-pack.md").read_text(encoding="utf-8")
(PACK,) = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
FIRST_GUIDES = (Path(__file__).parents[1] / "formats" / "oath-of-moment.toml").read_text("utf-8")
SLIPS = re.findall(r"^\| `(.+?)` for `(.+?)` \| `(.+)` \|$", GUIDE, re.MULTILINE)


def reload(player, qtbot, home, files):
    (home / "packs").mkdir()
    for name, text in files.items():
        # As Notepad may save it.
        (home / "packs" / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    player.tab("Data")
    with qtbot.waitSignal(player.window.data_tab.view.library_changed, timeout=120_000):
        player.click("Reload")
    player.settle()


def left_out(player):
    return player.find("Left out", kind=QPlainTextEdit).toPlainText().splitlines()


def test_the_guides_rule_changes_the_odds_with_no_change_to_the_code(player, qtbot, home, library):
    army = Game(library).army("Adeptus Astartes", "Terminator Squad")
    with open_player_file() as file:
        Armies(library, file).add(replace(army, name="First Company"))
    reload(player, qtbot, home, {"campaign.toml": PACK})
    assert "Left out" not in player.text()

    player.tab("Battle")
    player.set_up("First Company", "Tyranids")
    player.click("Mission cards")
    player.click("Start battle")

    def fists(hit, wound):
        """Five power fists: A3 S8 D2, and AP-3 with Fury of the First. Hive Guard: T7, 3+, W4."""
        return wounds((15, hit * wound * 5 / 6, 2), into=[4] * 3)

    def mean_against(target):
        player.select("Terminator Squad", target)
        return player.mean

    player.go(1, "First Company", "Fight")
    others = mean_against("Termagants")
    assert mean_against("Hive Guard") == fists(4 / 6, 4 / 6)

    player.key("Esc")
    player.go(2, "First Company", "Command")
    player.answer("Sworn Vengeance")
    player.click("Hive Guard", player.view.centre)
    player.click("Use", player.view.centre)
    player.go(2, "First Company", "Fight")
    assert mean_against("Hive Guard") == fists(8 / 9, 4 / 6)
    player.click("Lost last battle", player.view.armies[0])
    assert mean_against("Hive Guard") == fists(8 / 9, 5 / 6)
    assert mean_against("Termagants") == others

    player.go(3, "First Company", "Fight")
    assert mean_against("Hive Guard") == fists(4 / 6, 4 / 6)


def test_the_data_tab_says_that_a_rule_replaces_a_shipped_one(player, qtbot, home):
    heading = PACK.partition("[[")[0].replace("Adeptus Astartes", "Drukhari")
    reload(
        player,
        qtbot,
        home,
        {
            "pain.toml": heading + '[[army_rule]]\nname = "Power from Pain"',
            "oath.toml": FIRST_GUIDES,
        },
    )
    assert "Left out" not in player.text()
    said = player.find("Your rules", kind=QPlainTextEdit).toPlainText()
    assert said.startswith(
        f'{home / "packs" / "pain.toml"}: army rule "Power from Pain" replaces Tallyman’s own'
    )


def test_each_slip_is_named_with_its_file_rule_and_cause(player, qtbot, home):
    files = {f"{n}.toml": PACK.replace(right, slip) for n, (slip, right, _) in enumerate(SLIPS)}
    assert len(set(files.values()) - {PACK}) == 4
    reload(player, qtbot, home, files)
    assert sorted(left_out(player)) == [
        f"{home / 'packs' / name}: {error}" for name, (*_, error) in zip(files, SLIPS, strict=True)
    ]
