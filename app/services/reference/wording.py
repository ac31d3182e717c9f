"""The library's values in the words and signs that datasheets use."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from app.services.reference.stratagems import on_keywords
from db.search import Hit
from models.library.datasheet import Datasheet, LaterPrice, Models, Weapon
from models.library.erratum import Change, Erratum
from models.library.keys import Mode, Source
from models.phrases import capitalised, counted, dotted, itemised, noun
from models.rules.rule import Clause, Matching, Pick, RoundValue, Rule, Timing

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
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
_TIMES = {1: "once", 2: "twice"}
# Once a phase goes without saying.
_PERIODS = {"turn": "turn", "round": "battle round", "battle": "battle"}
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
    return dotted(parts)


def kind_name(kind: str) -> str:
    return "FAQ" if kind == "faq" else kind.capitalize()


def whereabouts(hit: Hit) -> str:
    """As "Stratagem · Virulent Vectorium · Death Guard · 11th edition"."""
    kind = f"{kind_name(hit.kind)} {hit.number}".strip()
    owner = hit.owner * (hit.owner != hit.faction)
    place = placed(hit.faction, hit.edition, hit.mode)
    return dotted([kind, owner, place, hit.standing])


def day(iso: str) -> str:
    date = datetime.date.fromisoformat(iso)
    return f"{date.day} {MONTHS[date.month - 1]} {date.year}"


def dated(source: Source) -> str:
    """As "about 1 Sep 2026, Wahapedia"."""
    if not source.date:
        return source.name or "an unknown date"
    date = "about " * source.approximate + day(source.date)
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
            aside = "; ".join(_terms_of(clause).values())
            title = clause.name * (clause.name != rule.name)
            yield Detail(title, clause.summary, aside=f" ({aside})" * bool(aside))
        for option in (each for each in clause.options if each.summary):
            needs = dice_needed(option.needs) or _counters(option.cost)
            yield Detail(option.name, option.summary, 1 + told, f" ({needs})" * bool(needs))


def price(rule: Rule) -> str:
    if rule.cp is not None:
        return f"{rule.cp} CP"
    return "" if rule.points is None else f"{rule.points} pts"


def facts(rule: Rule) -> dict[str, str]:
    """When, on whom, at what cost and how often. CP and points are its `price`."""
    # A rule that only stands may be used through a clause that has no words of its own.
    untold = (
        each
        for each in rule.also
        if each.summary in ("", rule.summary) and each.prompt != "automatic"
    )
    clause = (
        rule if rule.timings or rule.on else next((each for each in untold if each.timings), rule)
    )
    found = _terms_of(clause)
    if rule.kind == "stratagem":
        found = {"When": when(clause), "Target": targets(clause)} | found
    return {name: text for name, text in found.items() if text}


def _terms_of(clause: Clause) -> dict[str, str]:
    timed = any(timing != Timing() for timing in clause.timings)
    level = f"psychic level {clause.psychic_level}" * bool(clause.psychic_level)
    times = _TIMES.get(clause.uses, f"{clause.uses} times")
    period = _PERIODS.get(clause.limit or "")
    limits = [
        f"{times} per {period}" + " for the army" * clause.shared
        if period and not (clause.uses_per or clause.per_wargear)
        else "",
        f"one use per {_PERIODS.get(clause.army_limit, 'phase')} for the army"
        if clause.army_limit
        else "",
    ]
    found = {
        "When": when(clause) * timed,
        "Cost": ", ".join(filter(None, (_counters(clause.cost), level))),
        "Limit": capitalised(", ".join(filter(None, limits))),
    }
    return {name: text for name, text in found.items() if text}


def _counters(cost: Mapping[str, int]) -> str:
    return ", ".join(counted(amount, name) for name, amount in cost.items() if amount)


def granted_weapons(rule: Rule) -> list[Weapon]:
    effects = (effect for part in rule.all_parts for effect in part.effects)
    return list(dict.fromkeys(e.gains_weapon for e in effects if e.gains_weapon))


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


def sizes(sheet: Datasheet) -> Iterator[tuple[str, str]]:
    """Each as "5 models: 90 pts", with its other prices."""
    for size in sheet.sizes:
        if size.points is not None or len(sheet.sizes) > 1:
            price = "" if size.points is None else f": {size.points} pts"
            allied = (
                f"{each.points} {f'in a {each.host} army' if each.host else 'as an ally'}"
                + "".join(f", {later}" for later in _later(each.later))
                for each in size.allied
            )
            others = "; ".join((*_later(size.later), *allied))
            yield f"{sheet.size_name(size)} {noun('models', size.count)}{price}", others


def _later(prices: tuple[LaterPrice, ...]) -> list[str]:
    return [f"{each.points} from your {_ordinal(each.copy)} unit" for each in prices]


def _ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def headline_points(sheet: Datasheet) -> str:
    prices = [str(size.points) for size in sheet.sizes if size.points is not None]
    return f"{' / '.join(prices)} pts" if prices else ""
