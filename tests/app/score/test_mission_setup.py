import pytest
from PySide6.QtCore import Qt

from app.score.setup import MissionSetup
from models.army import Army
from tests.library import detachments_of
from tests.scoring import bare_table

# Their detachments' Force Dispositions are Take and Hold, and Purge the Foe.
ARMIES = (
    Army(name="A", edition=11, faction="Death Guard", detachments=("Virulent Vectorium",)),
    Army(name="B", edition=11, faction="World Eaters", detachments=("Berzerker Warband",)),
)


@pytest.fixture
def setup(qtbot, library):
    made = MissionSetup(library.missions, lambda army: detachments_of(library, army))
    qtbot.addWidget(made)
    made.show()
    made.show_armies(ARMIES, 11, "Strike Force")
    return made


def scores(setup):
    table = bare_table()
    for action in setup.chosen_actions():
        assert not table.do(action).warnings
    return [side.score for side in table.battle.sides]


def test_untouched_it_follows_the_detachments_with_tactical_secondaries(setup):
    found = [(score.primary.name, score.approach, score.painted) for score in scores(setup)]
    assert found == [
        ("Immovable Object", "tactical", False),
        ("Unstoppable Force", "tactical", False),
    ]


def test_another_disposition_warns_and_outlasts_a_change_of_size(setup, qtbot):
    qtbot.keyClicks(setup.sides[0].disposition, "Disr")
    qtbot.keyClick(setup.sides[1].secondaries, Qt.Key.Key_Down)
    setup.show_armies(ARMIES, 11, "Incursion")
    assert setup.warning.text().startswith("A: the detachments give Take and Hold")
    one, other = scores(setup)
    assert (one.primary.name, other.approach) == ("Delaying Action", "fixed")


def test_with_no_cards_only_the_painted_army_is_left(setup, qtbot):
    qtbot.keyClick(setup.cards, Qt.Key.Key_Space)
    qtbot.keyClick(setup.sides[1].painted, Qt.Key.Key_Space)
    setup.show_armies(ARMIES, 11, "Strike Force")
    assert [(s.primary, s.painted) for s in scores(setup)] == [(None, False), (None, True)]


@pytest.mark.parametrize(
    ("edition", "size"), [(11, "Strike Force"), (10, "Strike Force"), (11, "Boarding Actions")]
)
def test_a_bare_counter_and_other_games_start_with_no_cards(setup, edition, size):
    armies = [Army(name=name, edition=edition) for name in "AB"]
    setup.show_armies(ARMIES if size == "Boarding Actions" else armies, edition, size)
    assert setup.chosen_actions() == []
    assert not setup.sides[0].disposition.isVisible()
    setup.show_armies(ARMIES, 11, "Strike Force")
    assert scores(setup)[1].primary.name == "Unstoppable Force"
