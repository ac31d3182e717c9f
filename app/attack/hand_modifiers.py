"""Modifiers and re-rolls that the player sets by hand."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from app.services.attack_setup.profile_text import read_list
from app.widgets.basics import button, column, label, restyle, row
from app.widgets.flow_layout import flow
from app.widgets.menu_chip import MenuChip
from app.widgets.message_line import MessageLine
from models.attack.modifiers import Modifiers
from models.attack.weapon_abilities import parse_ability
from models.base import InputError

# For each field of `Modifiers`: its title, and its values by their words.
_Controls = dict[str, tuple[str, Mapping[str, Any]]]


def _steps(most: int, least: int) -> dict[str, int]:
    return {f"{n:+}": n for n in range(most, least - 1, -1) if n}


def _better(most: int) -> dict[str, int]:
    return {
        f"{abs(n)} {'better' if n > 0 else 'worse'}": n for n in range(most, -most - 1, -1) if n
    }


_ROLLS = {f"{roll}+": roll for roll in range(6, 1, -1)}
_CRITICALS = {f"{roll}+": roll for roll in range(5, 1, -1)}
_SAVE_REROLLS = {"1s": "ones", "failures": "fails"}
_HIT_AND_WOUND_REROLLS = {
    "1s": "ones",
    "1s and 2s": "ones and twos",
    "failures": "fails",
    "all but criticals": "non-critical",
}
_AMOUNT_REROLLS = {"1s": "ones", "low results": "low"}
_ONE_DIE = {roll: (roll,) for roll in ("attacks", "hit", "wound", "save", "damage")}

_ATTACKER: _Controls = {
    "hit": ("Hit", _steps(2, -2)),
    "wound": ("Wound", _steps(2, -2)),
    "attacks": ("A", _steps(4, -2)),
    "skill": ("BS/WS", _better(2)),
    "strength": ("S", _steps(4, -2)),
    "ap": ("AP", _better(3)),
    "damage": ("D", _steps(3, -1)),
    "reroll_hits": ("Re-roll hits", _HIT_AND_WOUND_REROLLS),
    "reroll_wounds": ("Re-roll wounds", _HIT_AND_WOUND_REROLLS),
    "reroll_damage": ("Re-roll D", _AMOUNT_REROLLS),
    "reroll_attacks": ("Re-roll A", _AMOUNT_REROLLS),
    "reroll_one": ("Re-roll one die", _ONE_DIE),
    "change_to_six": ("One die to 6", {roll: (roll,) for roll in ("hit", "wound", "damage")}),
    "critical_hit": ("Crit hit", _CRITICALS),
    "critical_wound": ("Crit wound", _CRITICALS),
    "ap_on_critical_wound": ("AP on crit wound", {f"{n} better": n for n in (1, 2, 3)}),
    "damage_on_critical_wound": ("D on crit wound", _steps(3, 1)),
}
_TARGET: _Controls = {
    "toughness": ("T", _steps(2, -2)),
    "save": ("Sv", _better(2)),
    "invulnerable": ("InSv", _ROLLS),
    "feel_no_pain": ("FNP", _ROLLS),
    "feel_no_pain_mortal": ("FNP, mortal", _ROLLS),
    "feel_no_pain_psychic": ("FNP, Psychic", _ROLLS),
    "reroll_saves": ("Re-roll saves", _SAVE_REROLLS),
    "damage_reduction": ("Damage taken", {"-1": 1, "-2": 2}),
}
_FLAGS = {"halve_damage": "Halve damage", "stealth": "Stealth"}


class HandModifiers(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._values: dict[str, Any] = {}
        self.chips = {
            field: MenuChip("None", list(options), partial(self._pick, field))
            for field, (_, options) in (_ATTACKER | _TARGET).items()
        }
        self.flags = {
            field: button(title, self.changed.emit, role="chip") for field, title in _FLAGS.items()
        }
        self.abilities = QLineEdit()
        self.abilities.setAccessibleName("Abilities for every weapon")
        self.abilities.setPlaceholderText("Abilities for every weapon, such as Sustained Hits 1")
        self.abilities.textEdited.connect(self._abilities_edited)
        self.error = MessageLine("danger")
        self.clear = button("Clear all", self._clear, role="link")
        self.setLayout(
            column(
                flow(label("ATTACKER ", "caption"), *(self.chips[field] for field in _ATTACKER)),
                row(self.abilities, self.clear),
                self.error,
                flow(
                    label("TARGET ", "caption"),
                    *(self.chips[field] for field in _TARGET),
                    *self.flags.values(),
                ),
                spacing=4,
            )
        )
        self.reset()

    def count(self) -> int:
        ticked = sum(flag.isChecked() for flag in self.flags.values())
        return len(self._values) + ticked + len(read_list(self.abilities.text()))

    def modifiers(self) -> tuple[Modifiers, ...]:
        """They have no source, so each field gets its own line among the rules' worths."""
        if self.error.text():
            raise InputError(f"Modifiers: {self.error.text()}")
        flags: dict[str, Any] = {field: flag.isChecked() for field, flag in self.flags.items()}
        made = Modifiers(abilities=read_list(self.abilities.text()), **self._values, **flags)
        return (made,) if self.count() else ()

    def reset(self) -> None:
        for field in self.chips:
            self._set(field, None)
        for flag in self.flags.values():
            flag.setChecked(False)
        self.abilities.clear()
        self._check_abilities()

    def _clear(self) -> None:
        self.reset()
        self.changed.emit()

    def _pick(self, field: str, option: str | None) -> None:
        self._set(field, option)
        self.changed.emit()

    def _set(self, field: str, option: str | None) -> None:
        title, options = (_ATTACKER | _TARGET)[field]
        if option is None:
            self._values.pop(field, None)
            self.chips[field].show_choice(title, ())
        else:
            self._values[field] = options[option]
            self.chips[field].show_choice(f"{title}: {option}", (option,))

    def _abilities_edited(self) -> None:
        self._check_abilities()
        self.changed.emit()

    def _check_abilities(self) -> None:
        fault = ""
        try:
            for text in read_list(self.abilities.text()):
                parse_ability(text)
        except InputError as error:
            fault = str(error)
        self.error.say(fault)
        restyle(self.abilities, invalid=bool(fault))
