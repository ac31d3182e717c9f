"""What a scenario may hold. The limits lie far above real play and keep every answer quick."""

from collections.abc import Iterable, Mapping

import msgspec

from models.attack.modifiers import Modifiers
from models.attack.scenario import Combatant, MortalWounds, Scenario, WeaponRow
from models.attack.weapon_abilities import Ability, parse_ability
from models.base import InputError, Value
from models.dice import Dice, DiceText, parse_dice

_MOST_ATTACKS = 5000
_MOST_MODELS = 500
_MOST_WOUNDS = 3000
MOST_ROWS = 100
_MOST_CHARACTERS = 10
_MOST_SINGLE_REROLLS = 6
_MOST_DAMAGE = 100
_MOST_CHANGE = 30

_Ranges = Mapping[str, tuple[int, int]]
_ROLL = (2, 7)
_WEAPON: _Ranges = {"count": (0, _MOST_ATTACKS), "skill": (2, 6), "S": (1, 100), "AP": (-10, 0)}
_MODEL: _Ranges = {
    "count": (0, _MOST_MODELS),
    "T": (1, 100),
    "Sv": _ROLL,
    "W": (1, 500),
    "InSv": _ROLL,
    "InSv_melee": _ROLL,
    "InSv_ranged": _ROLL,
    "FNP": _ROLL,
}
_MODIFIER: _Ranges = {
    "critical_hit": (2, 6),
    "critical_wound": (2, 6),
    "critical_hit_on_success": (2, 6),
    "critical_wound_on_success": (2, 6),
    "snap_hit": (2, 6),
    "substitute_value": (1, 6),
    "hit_fails_on": (1, 6),
    "negate_failed_saves": (0, 3),
    "improve_save_to": (2, 6),
    "set_damage": (1, _MOST_CHANGE),
    "invulnerable": _ROLL,
    "feel_no_pain": _ROLL,
    "feel_no_pain_mortal": _ROLL,
    "feel_no_pain_psychic": _ROLL,
    "damage_reduction": (-_MOST_CHANGE, _MOST_CHANGE),
}


def check_scenario(scenario: Scenario) -> None:
    """Refuse values that the rules do not allow, and sizes past the limits."""
    for rows in ("weapons", "mortal_wounds"):
        _check_rows(rows, len(getattr(scenario, rows)))
    _check_unit("target", scenario.target)
    _check_unit("attacker", scenario.attacker)
    models = sum([row.count for row in scenario.target.models])
    if not models:
        raise InputError("target.models: the target needs at least one model")
    _check_modifiers("modifiers", scenario.modifiers)
    _check_precision("choices", scenario.choices.precision_model, scenario.target)
    attacks = 0
    for index, row in enumerate(scenario.weapons):
        place = f"weapons[{index}]"
        _check_weapon(place, row)
        _check_precision(f"{place}.choices", row.choices.precision_model, scenario.target)
        attacks += row.count * _most_attacks(row, scenario.modifiers, models)
    if attacks > _MOST_ATTACKS:
        raise InputError(f"weapons: up to {attacks:,} attacks; the limit is {_MOST_ATTACKS:,}")
    for index, source in enumerate(scenario.mortal_wounds):
        _check_mortal_wounds(f"mortal_wounds[{index}]", source)
    _check_single_rerolls(scenario)


def _check_rows(place: str, rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"{place}: {rows:,} entries; the limit is {MOST_ROWS}")


def _check_number(place: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        unsigned = place.endswith(".AP") and least <= -value <= most
        hint = f"; did you mean {-value}?" if unsigned else ""
        raise InputError(f"{place}: must be from {least} to {most:,}, not {value}{hint}")


def _check_ranges(place: str, row: Value, ranges: _Ranges) -> None:
    for field, (least, most) in ranges.items():
        value = getattr(row, field)
        if value is not None and not least <= value <= most:
            _check_number(f"{place}.{field}", value, least, most)


def _check_dice(place: str, text: DiceText, least: int, most: int) -> Dice:
    if isinstance(text, int):
        _check_number(place, text, least, most)
    try:
        dice = parse_dice(text)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    if not least <= dice.highest <= most or dice.count > 20:
        span = f"from {least} to {most:,} on at most 20 dice"
        raise InputError(f"{place}: must be {span}, not {dice}")
    return dice


def _check_abilities(place: str, abilities: tuple[str, ...]) -> None:
    _check_rows(place, len(abilities))
    for index, text in enumerate(abilities):
        try:
            parse_ability(text)
        except InputError as error:
            raise InputError(f"{place}[{index}]: {error}") from None


def _check_modifiers(place: str, modifiers: tuple[Modifiers, ...]) -> None:
    _check_rows(place, len(modifiers))
    for index, rule in enumerate(modifiers):
        for field, value in msgspec.to_builtins(rule).items():
            if isinstance(value, int):
                least, most = _MODIFIER.get(field, (-_MOST_CHANGE, _MOST_CHANGE))
                _check_number(f"{place}[{index}].{field}", value, least, most)
        _check_abilities(f"{place}[{index}].abilities", rule.abilities)


def _check_weapon(place: str, row: WeaponRow) -> None:
    _check_ranges(place, row, _WEAPON)
    if isinstance(row.range, int):
        _check_number(f"{place}.range", row.range, 1, 1000)
    _check_dice(f"{place}.A", row.A, 1, _MOST_ATTACKS)
    _check_dice(f"{place}.D", row.D, 1, _MOST_DAMAGE)
    _check_abilities(f"{place}.abilities", row.abilities)
    _check_modifiers(f"{place}.modifiers", row.modifiers)


def _check_unit(place: str, unit: Combatant) -> None:
    _check_rows(f"{place}.models", len(unit.models))
    models = wounds = characters = 0
    for index, row in enumerate(unit.models):
        here = f"{place}.models[{index}]"
        _check_ranges(here, row, _MODEL)
        _check_number(f"{here}.wounds_lost", row.wounds_lost, 0, row.W - 1)
        _check_modifiers(f"{here}.modifiers", row.modifiers)
        models, wounds = models + row.count, wounds + row.count * row.W
        characters += row.count * row.character
    for count, most, what in (
        (models, _MOST_MODELS, "models"),
        (wounds, _MOST_WOUNDS, "wounds"),
        (characters, _MOST_CHARACTERS, "characters"),
    ):
        if count > most:
            raise InputError(f"{place}.models: {count:,} {what}; the limit is {most:,}")


def _check_precision(place: str, row: int | None, target: Combatant) -> None:
    if row is not None and not (0 <= row < len(target.models) and target.models[row].character):
        raise InputError(f"{place}.precision_model: target.models[{row}] is not a character")


def _most_attacks(row: WeaponRow, shared: Iterable[Modifiers], models: int) -> int:
    rules = (*shared, *row.modifiers)
    extra = {Ability.RAPID_FIRE: 0, Ability.BLAST: 0, Ability.CLEAVE: 0}
    for text in (*row.abilities, *[text for rule in rules for text in rule.abilities]):
        ability = parse_ability(text)
        if ability.kind in extra:
            extra[ability.kind] = max(extra[ability.kind], ability.amount.highest)
    attacks = parse_dice(row.A).highest + sum([max(0, rule.attacks) for rule in rules])
    per_five = extra[Ability.BLAST] + extra[Ability.CLEAVE]
    return attacks + extra[Ability.RAPID_FIRE] + per_five * (models // 5)


def _check_mortal_wounds(place: str, source: MortalWounds) -> None:
    _check_number(f"{place}.dice", source.dice, 0, _MOST_MODELS)
    _check_number(f"{place}.boosted", source.boosted, 0, source.dice)
    _check_number(f"{place}.rerolls", source.rerolls, 0, _MOST_MODELS)
    if source.most is not None:
        _check_number(f"{place}.most", source.most, 0, _MOST_ATTACKS)
    faces = set()
    for index, outcome in enumerate(source.outcomes):
        here = f"{place}.outcomes[{index}]"
        _check_number(f"{here}.on", outcome.on, 1, 6)
        if outcome.on in faces:
            raise InputError(f"{here}.on: another outcome also begins at {outcome.on}")
        faces.add(outcome.on)
        for side in ("target", "attacker"):
            dice = _check_dice(f"{here}.{side}", getattr(outcome, side), 0, _MOST_DAMAGE)
            if (most := dice.highest * source.dice) > _MOST_ATTACKS:
                limit = f"the limit is {_MOST_ATTACKS:,}"
                raise InputError(f"{place}: up to {most:,} mortal wounds; {limit}")


def _check_single_rerolls(scenario: Scenario) -> None:
    rules = set(scenario.modifiers)
    for row in (*scenario.weapons, *scenario.target.models):
        rules.update(row.modifiers)  # type: ignore[attr-defined]
    uses = {(r.source, r.reroll_one + r.change_to_six + r.substitute) for r in rules}
    count = sum([len(rolls) for _, rolls in uses])
    if count > _MOST_SINGLE_REROLLS:
        limit = f"the limit is {_MOST_SINGLE_REROLLS}"
        raise InputError(f"modifiers: {count} single re-rolls in reroll_one; {limit}")
