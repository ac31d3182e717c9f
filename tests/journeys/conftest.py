import pytest


@pytest.fixture
def playing(player):
    player.set_up("Death Guard", "Drukhari")
    player.click("Mission cards")
    player.click("Start battle")
    return player
