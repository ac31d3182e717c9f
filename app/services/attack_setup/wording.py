"""Units and the fields of scenario files, in words for the Attack view."""

from typing import Any

import msgspec

from app.services.attack_setup.profile_text import Form, Row
from engine.matchup.setup import TypedUnit
from models.attack.scenario import Combatant


def stat_lines(unit: Combatant) -> str:
    """The printed stat lines; the working shows what rules do to them."""
    lines = []
    for model in unit.models:
        invulnerable = {
            "": model.InSv,
            " (melee)": model.InSv_melee,
            " (ranged)": model.InSv_ranged,
        }
        saves = f"Sv{model.Sv}+"
        saves += "".join(f" InSv{roll}+{when}" for when, roll in invulnerable.items() if roll)
        wounds = f"{model.W - model.wounds_lost} of {model.W}" if model.wounds_lost else model.W
        lines.append(f"{model.count} × {model.name}  T{model.T} {saves} W{wounds}")
    return "\n".join(lines)


def stock_lines(stock: TypedUnit, attacking: bool = False) -> str:
    line = f"{stat_lines(stock.unit)}  ({', '.join(stock.unit.keywords)})"
    for gun in stock.weapons if attacking else ():
        line += f"\n{gun.count} × {gun.name}  A{gun.A} {gun.skill}+ S{gun.S} AP{gun.AP} D{gun.D}"
    return line


def without_a_box(form: Form[Row], base: Row) -> str:
    """What a scenario file put on the row besides its boxes: it counts, so it is shown."""
    boxed = {field.key for field in form.fields} | {flag[0] for flag in form.flags}
    words: list[str] = []
    for key, value in msgspec.to_builtins(base).items():
        if key == "modifiers":
            words += [rule.get("source") or describe(rule) for rule in value]
        elif key not in boxed and key != "choices":
            words.append(describe(value if isinstance(value, dict) else {key: value}))
    return f"With {', '.join(dict.fromkeys(filter(None, words)))}" if any(words) else ""


def describe(fields: dict[str, Any]) -> str:
    """Fields of a scenario file in plain words: "reroll hits ones, cover"."""

    def words(key: str, value: object) -> str:
        name = key.replace("_", " ")
        if isinstance(value, bool):
            return name if value else f"no {name}"
        return f"{name} {'/'.join(value) if isinstance(value, list | tuple) else value}"

    return ", ".join(words(key, value) for key, value in fields.items() if key != "source")
