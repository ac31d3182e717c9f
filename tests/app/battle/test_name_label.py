import pytest

from app.battle.name_label import shortened

LED = "Hormagaunts + Tyranid Prime with Lash Whip 2"


@pytest.mark.parametrize("letters", range(22, len(LED)))
def test_the_leader_gives_way_before_the_bodyguard_or_the_number(letters):
    short = shortened(LED, letters, len)
    assert len(short) <= letters
    assert (short[:16], short[-2:]) == ("Hormagaunts + Ty", " 2")


def test_a_pair_drops_its_leaders_first():
    pair = f"Kabalite Warriors + Archon → {LED}"
    assert shortened(pair, 40, len) == "Kabalite Warriors+ → Hormagaunts+ 2"


def test_a_short_name_leaves_the_rest_of_the_room_to_the_other():
    assert shortened("Scourges with Heavy Weapons → Venom", 31, len) == (
        "Scourges Heavy Weapons → Venom"
    )
