"""The library's values in the words and signs that datasheets use."""

import datetime
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from app.services.reference.stratagems import on_keywords
from db.search import Hit
from models.library.datasheet import Datasheet, Models, Size
from models.library.erratum import Change, Erratum
from models.library.keys import Mode, Source
from models.phrases import capitalised, counted, itemised
from models.rules.rule import Clause, Matching, Pick, RoundValue, Rule, Timing

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
ROLLS = ("Sv", "Ld", "InSv", "InSv_melee", "InSv_ranged", "skill")
_DISTANCES = ("M", "range")
_FIELD_NAMES = {
    "InSv": "invulnerable save",
    "InSv_melee": "invulnerable save in melee",
    "InSv_ranged": "invulnerable save against shooting",
    "most": "limit",
    "cp": "CP",
}
# Steps of a path that name a part of the file format, not anything that a player knows.
_FORMAT_STEPS = frozenset(
    ("profiles", "weapons", "sizes", "models", "also", "option", "effect", "do", "value", "if")
)
_MATCHES = {2: "double", 3: "triple"}
_TURNS = {"own": "your", "opponent": "your opponent’s", "either": "either player’s"}
_POINTS = {
    "start of battle": "before the battle",
    "start of round": "start of the battle round",
}
STATS = ("M", "T", "Sv", "W", "Ld", "OC")
INVULNERABLE = {"InSv": "INV", "InSv_melee": "INV MELEE", "InSv_ranged": "INV RANGED"}
WEAPON_STATS = ("range", "A", "skill", "S", "AP", "D")


class Detail(NamedTuple):
    """A line under a rule's summary, on one value, clause or option."""

    title: str
    text: str
    depth: int = 1
    aside: str = ""


def characteristic(field: str, value: object) -> str:
    if value is None:
        return "N/A" if field == "skill" else "–"
    if value == "melee":
        return "Melee"
    return f"{value}{'+' * (field in ROLLS)}" + '"' * (field in _DISTANCES)


def placed(faction: str, edition: int, mode: Mode) -> str:
    parts = (faction, f"{edition}th edition", mode.title() * (mode != "standard"))
    return " · ".join(filter(None, parts))


def kind_name(kind: str) -> str:
    return "FAQ" if kind == "faq" else kind.capitalize()


def whereabouts(hit: Hit) -> str:
    """As "Stratagem · Virulent Vectorium · Death Guard · 11th edition"."""
    kind = f"{kind_name(hit.kind)} {hit.number}".strip()
    owner = hit.owner * (hit.owner != hit.faction)
    return " · ".join(filter(None, [kind, owner, placed(hit.faction, hit.edition, hit.mode)]))


def dated(source: Source) -> str:
    """As "about 1 Sep 2026, Wahapedia"."""
    if not source.date:
        return source.name or "an unknown date"
    day = datetime.date.fromisoformat(source.date)
    date = f"{'about ' * source.approximate}{day.day} {_MONTHS[day.month - 1]} {day.year}"
    return f"{date}, {source.name}" if source.name else date


def changes(erratum: Erratum) -> list[str]:
    """Each earlier value that is known. What a correction merely adds is in its summary."""
    if erratum.own:
        return [_old_and_new(each.field, each.field, each) for each in erratum.changes]
    told = (each for each in erratum.changes if each.old is not None or not erratum.correction)
    return list(filter(None, map(_before_and_after, told)))


def _before_and_after(change: Change) -> str:
    """Empty for a change that only the erratum's summary can explain."""
    *path, field = change.field.split(".")
    if field == "summary":
        return f"Before: {change.old}" if change.old else ""
    if field == "abilities" and not path:
        return f"Removed: {change.old}" if change.old and not change.new else ""
    on_a_line = bool(path) and path[0] in ("profiles", "weapons", "value")
    plain = all(_is_plain(value) for value in (change.old, change.new))
    if not plain or not (on_a_line or None not in (change.old, change.new)):
        return ""
    names = [step for step in path if step not in _FORMAT_STEPS and not step.isdecimal()]
    names.append(_FIELD_NAMES.get(field, field.replace("_", " ")))
    subject = " ".join({name.casefold(): name for name in names}.values())
    return _old_and_new(subject, field, change)


def _old_and_new(subject: str, field: str, change: Change) -> str:
    old, new = (_shown(field, value) for value in (change.old, change.new))
    return f"{capitalised(subject)}: {old} → {new}"


def _is_plain(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return not any(isinstance(item, dict | list) for item in items)


def _shown(field: str, value: Any) -> str:
    if value is None:
        return "none"
    return ", ".join(map(str, value)) if isinstance(value, list) else characteristic(field, value)


def details(rule: Rule) -> Iterator[Detail]:
    for value in rule.values:
        yield Detail(value.name, _by_round(value))
    explained: set[str] = set()
    for clause in rule.clauses:
        # Later clauses of a name are the prompts that carry the first one out.
        if clause.name in explained:
            continue
        told = clause is not rule and clause.summary not in ("", rule.summary)
        if told:
            explained.update(filter(None, [clause.name]))
            yield Detail(clause.name * (clause.name != rule.name), clause.summary)
        for option in (each for each in clause.options if each.summary):
            needs = f" ({dice_needed(option.needs)})" if option.needs else ""
            yield Detail(option.name, option.summary, 1 + told, needs)


def price(rule: Rule) -> str:
    if rule.cp is not None:
        return f"{rule.cp} CP"
    return "" if rule.points is None else f"{rule.points} pts"


def when(clause: Clause) -> str:
    """As "End of your opponent’s Movement phase"; empty if the rule names no time."""
    return capitalised(" or ".join(map(_timing, clause.timings)))


def targets(clause: Clause) -> str:
    """As "Death Guard Infantry, not Titanic": the keywords that its target needs."""

    def needs(pick: Pick) -> str:
        terms = on_keywords(pick.terms)
        barred = [term for term in terms if term.startswith("not ")]
        wanted = " ".join(term for term in terms if term not in barred)
        return ", ".join(filter(None, [wanted, *barred]))

    return "; or ".join(dict.fromkeys(filter(None, map(needs, clause.targets))))


def _timing(timing: Timing) -> str:
    turn = _TURNS[timing.turn]
    if timing.phase == "end of turn":
        return f"end of {turn} turn"
    phase = f"{turn} {timing.phase.capitalize()} phase"
    if timing.phase == "any":
        phase = "any phase" + f" of {turn} turn" * (timing.turn != "either")
    return _POINTS.get(timing.phase, f"{timing.step} of {phase}" if timing.step else phase)


def _by_round(value: RoundValue) -> str:
    *early, last = (f"{amount}{value.suffix}" for amount in value.by_round)
    steps = [f"{amount} in round {number}" for number, amount in enumerate(early, 1)]
    steps.append(f"{last} from round {len(early) + 1}" if early else last)
    limit = "" if value.most is None else f"; at most {value.most}{value.suffix}"
    return f"{', '.join(steps)}{limit}."


def dice_needed(needs: tuple[Matching, ...]) -> str:
    """As "double 4+ or any triple"."""

    def one(need: Matching) -> str:
        match = _MATCHES.get(need.of, f"{need.of} of a kind")
        if need.at_least == 1:
            return f"any {match}"
        return f"{match} {need.at_least}{'+' * (need.at_least < 6)}"

    return " or ".join(map(one, needs))


def carried(models: Models) -> str:
    return itemised(Counter((*models.weapons, *models.wargear)))


def models_in(size: Size) -> str:
    return counted(size.count, "models")


def later_prices(size: Size) -> str:
    return "; ".join(f"{each.points} from your {_ordinal(each.copy)} unit" for each in size.later)


def _ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def headline_points(sheet: Datasheet) -> str:
    prices = [str(size.points) for size in sheet.sizes if size.points is not None]
    return f"{' / '.join(prices)} pts" if prices else ""
