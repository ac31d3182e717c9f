import pytest

from models.attack.weapon_abilities import parse_ability
from models.base import InputError


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("[ANTI‑INFANTRY 3+]", "Anti-Infantry 3+"),
        ("anti-non-monster/vehicle 4+", "Anti-non-Monster/Vehicle 4+"),
        ("sustained hits d3", "Sustained Hits D3"),
        ("Rapid Fire D6+3", "Rapid Fire D6+3"),
        ("twin linked", "Twin-linked"),
        ("Blast 1", "Blast"),
        ("PISTOL", "Close-quarters"),
        ("sustained hits 2: vehicle", "Sustained Hits 2: Vehicle"),
    ],
)
def test_any_spelling_reads_as_the_printed_one(typed, printed):
    assert str(parse_ability(typed)) == printed


def test_non_means_neither():
    ability = parse_ability("Lethal Hits: non-Monster/Vehicle")
    applies = [ability.applies_to({word}) for word in ("infantry", "monster", "vehicle")]
    assert applies == [True, False, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Leathal Hits", 'did you mean "Lethal Hits"'),
        ("Sustaned Hits 2", 'did you mean "Sustained Hits 2"'),
        ("Anit-Infantry 3+", 'did you mean "Anti-Infantry 3\\+"'),
        ("Melta", "needs a number"),
        ("Melta 0", "must be from 1 to 30"),
        ("Melta -2", "Melta"),
        ("Blast D3", "needs a whole number"),
        ("Lance 2", "takes no number"),
        ("Anti-Infantry 7+", "2\\+ to 6\\+"),
        ("Lethal Hits:", "lacks a keyword"),
        ("", "unknown weapon ability"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_ability(text)
