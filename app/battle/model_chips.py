"""The chips that change a unit model by model."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from app.battle.recorder import BattleRecorder
from app.widgets.chip_bar import Chip
from app.widgets.popup import pop_up
from models.battle import actions as do
from models.battle.unit import Unit
from models.names import fold


def model_chips(
    recorder: BattleRecorder, unit: Unit, credit: do.Credit | None, parent: QWidget
) -> Iterator[Chip]:
    """A model is named where it differs from the one before it."""
    last = None
    common = set.intersection(*(set(model.weapons) for model in unit.models))
    for index, model in enumerate(unit.models):
        most = recorder.battle.profile(unit, model).W
        kind = model.name, model.weapons, model.wargear
        special = [item for item in (*model.weapons, *model.wargear) if item not in common]
        again = last is not None and last[0] == model.name
        name = (special[0] if again and special else model.name) * (kind != last)
        last = kind
        settings = [
            recorder.chip(
                f"{wounds} left" if wounds else "Destroyed",
                do.SetWounds(unit.id, index, wounds, credit),
                wounds == model.wounds,
            )
            for wounds in range(most, -1, -1)
        ]
        # A model with one wound has only one other state.
        click = settings[model.wounds].on_click if most == 1 else partial(pop_up, parent, settings)
        tip = f"{model.name}: {', '.join((*model.weapons, *model.wargear))}"
        yield Chip(f"{name} {model.wounds}/{most}".strip(), click, model.wounds > 0, tip)


def repair_chips(recorder: BattleRecorder, unit: Unit) -> Iterator[Chip]:
    rules = recorder.rules
    if "wounded" in rules.tags(unit.id):
        yield recorder.chip("Heal a wound", do.Heal(unit.id, 1))
    if any(not m.wounds and not rules.battle.is_character(unit, m) for m in unit.models):
        yield recorder.chip("Return a model", do.ReturnModels(unit.id, 1))
    carried = Counter(
        weapon.name
        for model in unit.living
        for weapon in rules.battle.datasheet(unit, model.part).weapons
        if "one shot" in map(fold, weapon.profiles[0].abilities)
        for _ in range(model.weapons.count(weapon.name))
    )
    spent = Counter(name for model in unit.living for name in model.spent)
    for name, count in carried.items():
        for fired in (index < spent[name] for index in range(count)):
            text = f"{name}: {'fired' if fired else 'one shot left'}"
            yield recorder.chip(text, do.SpendWeapon(unit.id, name, not fired), fired)
