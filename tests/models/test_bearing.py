from typing import Annotated

import pytest

from models.attack.modifiers import Modifiers
from models.rules.bearing import Changes, Reads, asks, changes, gives
from models.rules.condition import Condition
from models.rules.effect import Effect
from models.rules.outcome import Outcome


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        (Effect(to="army", weapon="Bolter", note="See to it."), Changes.NOTHING),
        (Effect(attacking=Modifiers(hit=1), move=2), Changes.ATTACKING | Changes.OTHER),
        (Effect(set={"S": 8}), Changes.ATTACKING),
        (Effect(set={"Sv": 2}), Changes.DEFENDING),
        (Effect(set={"M": 12}), Changes.OTHER),
        (Effect(reroll=("charge",)), Changes.CHARGE),
        (Effect(reroll=("advance",)), Changes.OTHER),
        (Effect(not_counted="defending"), Changes.DEFENDING),
    ],
)
def test_what_an_effect_changes(effect, expected):
    assert changes(effect) == expected


def test_the_names_that_a_rule_gives_and_takes():
    effect = Effect(states=("marked",), removes=("Fly",), bars=("Grenade",))
    assert gives(effect) == {"marked", "Fly"}
    outcome = Outcome(give=("marked",), set_army=("waaagh",))
    assert (gives(outcome), gives(outcome, Changes.ARMY_NAMES)) == ({"marked"}, {"waaagh"})


def test_a_new_word_needs_only_its_declaration_and_without_one_is_taken_to_matter():
    class Wider(Effect, frozen=True, kw_only=True):
        leap: Annotated[int, Changes.CHARGE] = 0
        vague: int = 0

    class Stricter(Condition, frozen=True, kw_only=True):
        odd: bool = False

    assert changes(Wider(leap=1)) == Changes.CHARGE
    assert changes(Wider(vague=1)) == Changes.ATTACKING | Changes.DEFENDING
    assert not Wider(leap=1).is_note
    found = set(asks(Stricter(odd=True, enemy="Fly")))
    assert found == {(Reads.MODELS, "odd", True), (Reads.ENEMY, "enemy", "Fly")}
