import pytest

from app.services.attack_setup.profile_text import MODELS, MORTAL_WOUNDS, WEAPONS, FieldError
from models.attack.scenario import MortalOutcome


def read(form, **texts):
    return form.read(form.blank, form.texts(form.blank) | texts, {})


@pytest.mark.parametrize(
    ("form", "key", "text", "value"),
    [
        (WEAPONS, "range", " 18” ", 18),
        (WEAPONS, "range", "M", "melee"),
        (WEAPONS, "A", "2d3 + 1", "2D3+1"),
        (WEAPONS, "skill", "N/A", None),
        (WEAPONS, "AP", "–2", -2),
        (WEAPONS, "abilities", "[HEAVY] [MELTA 2]", ("HEAVY", "MELTA 2")),
        (MODELS, "InSv", "4++", 4),
        (MODELS, "Sv", "-", 7),
        (MODELS, "name", "", "Model"),
    ],
)
def test_values_are_read_as_datasheets_print_them(form, key, text, value):
    assert getattr(read(form, **{key: text}), key) == value


@pytest.mark.parametrize(
    ("form", "key", "text", "words"),
    [
        (WEAPONS, "S", "", "S: it needs a number"),
        (WEAPONS, "S", "4.5", '"4.5" is not a whole number'),
        (WEAPONS, "S", "9" * 5000, "is not a whole number"),
        (WEAPONS, "skill", "", "to hit automatically"),
        (WEAPONS, "skill", "1+", "from 2 to 6"),
        (WEAPONS, "range", "far", "neither inches"),
        (MODELS, "wounds_lost", "2", "Lost: must be from 0 to 1"),
        (MORTAL_WOUNDS, "outcomes", "5-2: 1", "is not a roll and its wounds"),
        (MORTAL_WOUNDS, "outcomes", "4+: 1, 6: 2", "a roll of 6 is given twice"),
        (MORTAL_WOUNDS, "outcomes", "6: 500", "must be from 0 to 100"),
    ],
)
def test_a_mistake_names_its_box(form, key, text, words):
    with pytest.raises(FieldError) as refusal:
        read(form, **{key: text})
    assert refusal.value.key == key
    assert words in str(refusal.value)


def test_a_row_past_the_limits_is_refused():
    with pytest.raises(FieldError, match="10,000 attacks; the limit is"):
        read(WEAPONS, count="5000")


def test_a_table_of_mortal_wounds_reads_back_as_typed():
    text = "1: 1 to self, 4-5: D3, 6: D3+3"
    roll = read(MORTAL_WOUNDS, outcomes=text)
    assert roll.outcomes == (
        MortalOutcome(on=1, attacker=1),
        MortalOutcome(on=2),
        MortalOutcome(on=4, target="D3"),
        MortalOutcome(on=6, target="D3+3"),
    )
    assert MORTAL_WOUNDS.texts(roll)["outcomes"] == text
