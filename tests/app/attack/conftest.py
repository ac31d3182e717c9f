import pytest

from tests.attack_player import open_attack_view


@pytest.fixture
def user(qtbot, library):
    return open_attack_view(qtbot, library)


@pytest.fixture
def rifles(user):
    """20 shots at 3+, S4, AP-1 into 20 models of T3 and Sv5+: 20 × 2/3 × 2/3 × 5/6 = 7.407."""
    user.click(user.target.sources["Horde"])
    user.click(user.attacker.sources["Typed"])
    return user
