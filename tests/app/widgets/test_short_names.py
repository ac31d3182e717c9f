import pytest

from app.widgets.short_names import fitted_lines

ARMY = (
    "Khorne Berzerkers + Khârn the Betrayer",
    "Khorne Berzerkers + Master of Executions",
    "Hormagaunts + Tyranid Prime with Lash Whip",
    "Hormagaunts + Tyranid Prime with Lash Whip 2",
    "Plague Marines + Lord of Contagion",
    "Plague Marines + Lord of Virulence",
    "Chaos Predator Destructor",
    "Chaos Predator Destructor 2",
    "Chaos Predator Annihilator",
)


@pytest.mark.parametrize(("most", "letters"), [(2, 14), (2, 20), (1, 23)])
def test_names_that_begin_alike_can_still_be_told_apart(most, letters):
    shown = [tuple(fitted_lines(name, most, letters, len)) for name in ARMY]
    assert len(set(shown)) == len(ARMY)
    assert all(len(lines) <= most and max(map(len, lines)) <= letters for lines in shown)


def test_a_name_loses_no_more_than_it_must():
    assert fitted_lines(ARMY[0], 2, 40, len) == [ARMY[0]]
    assert fitted_lines(ARMY[0], 2, 20, len) == ["Khorne Berzerkers", "+ Khârn the Betrayer"]
    assert fitted_lines(ARMY[7], 1, 20, len) == ["Chaos Pred. Dest. 2"]


@pytest.mark.parametrize("name", ["", " ", "of the", "7", " + ", "x" * 200])
def test_any_name_fits_any_room(name):
    assert all(len(line) <= 3 for line in fitted_lines(name, 2, 3, len))
