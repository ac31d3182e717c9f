"""What goes on an army's cheat sheet: its units as they deploy, then its rules by phase."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from app.services.armies.muster import field_army
from app.services.armies.verdict import size_of
from db.library import Library
from engine.army.prices import army_points
from engine.battle.setup import deploy
from engine.effects.in_force import InForce
from models.army import Army, Muster
from models.battle.moment import PHASES
from models.battle.unit import Unit
from models.phrases import counted, dotted, itemised, times
from models.rules.rule import Clause, Rule, Timing

_ALWAYS, _ANY = "Always", "Any phase"
_TIMES: dict[str, str] = {
    "": _ALWAYS,
    "start of battle": "Start of the battle",
    "start of round": "Start of the battle round",
    **{str(phase): f"{phase.capitalize()} phase" for phase in PHASES},
    "end of turn": "End of the turn",
    "any": _ANY,
}
_TURNS = {"own": "your turn", "opponent": "their turn"}


@dataclass(frozen=True)
class Line:
    title: str
    # Its cost, its kind and whose turn it is for.
    tags: str
    text: str
    # Each option's name and summary.
    options: tuple[tuple[str, str], ...] = ()
    # The player's own.
    note: str = ""


@dataclass(frozen=True)
class Card:
    title: str
    facts: str
    # Its stat lines and weapons, with the buffs that always hold.
    tables: str
    rules: tuple[Line, ...]


@dataclass(frozen=True)
class CheatSheet:
    title: str
    facts: str
    notes: tuple[str, ...]
    cards: tuple[Card, ...]
    phases: dict[str, list[Line]]


def cheat_sheet(
    library: Library, army: Army, tables: Callable[[InForce, Unit], str], notes: Mapping[str, str]
) -> CheatSheet:
    """`notes` are the player's, by the key of the datasheet, detachment or rule."""
    fielded = field_army(library, army)
    nobody = library.muster(Army(name="", edition=army.edition))
    rules = InForce(deploy((fielded.muster, nobody), size_of(army)))
    cards = Counter(_card(rules, u, tables(rules, u), notes) for u in rules.battle.army(0))
    noted = (f"{d.name}: {notes[d.key]}" for d in fielded.detachments if notes.get(d.key))
    facts = (
        army.faction,
        f"{army.edition}th edition",
        f"{army_points(army)} points",
        *army.detachments,
        army.disposition,
    )
    return CheatSheet(
        title=army.name,
        facts=dotted(facts),
        notes=(*filter(str.strip, army.notes.splitlines()), *noted, *fielded.gaps),
        cards=tuple(
            Card(times(count, card.title), card.facts, card.tables, card.rules)
            for card, count in cards.items()
        ),
        phases=_by_phase(fielded.muster, notes),
    )


def _card(rules: InForce, unit: Unit, tables: str, notes: Mapping[str, str]) -> Card:
    battle = rules.battle
    sheets = [battle.datasheets[part.datasheet] for part in unit.parts]
    keys = [*(p.enhancement for p in unit.parts), *(key for each in sheets for key in each.rules)]
    carried = Counter(name for model in unit.models for name in model.wargear)
    own = [battle.rules[key] for key in dict.fromkeys(keys) if key in battle.rules]
    own = [r for r in own if not r.wargear or r.wargear.lower() in map(str.lower, carried)]
    core = ", ".join(rule.name for rule in own if rule.kind == "core ability")
    lines = [
        Line(
            rule.name,
            "enhancement" * (rule.kind == "enhancement"),
            *_wording(rule, notes.get(rule.key, "")),
        )
        for rule in own
        if rule.kind != "core ability"
    ]
    gear = itemised(carried)
    lines += (Line(title, "", text) for title, text in (("Core", core), ("Wargear", gear)) if text)
    lines += (Line(s.name, "", "", note=notes[s.key]) for s in sheets if notes.get(s.key))
    count, points = len(unit.models), sum(part.points or 0 for part in unit.parts)
    facts = (
        counted(count, "models"),
        f"{points} pts" * bool(points),
        "Warlord" * any(part.warlord for part in unit.parts),
    )
    title = " + ".join(part.name for part in unit.parts)
    return Card(title, dotted(facts), tables, tuple(lines))


def _wording(clause: Clause, note: str) -> tuple[str, tuple[tuple[str, str], ...], str]:
    return clause.summary, tuple((o.name, o.summary) for o in clause.options if o.summary), note


def _by_phase(muster: Muster, notes: Mapping[str, str]) -> dict[str, list[Line]]:
    """A rule is written out at its first phase, and named again at its later ones."""
    phases: dict[str, list[Line]] = {title: [] for title in _TIMES.values()}
    rules = [muster.rules[key] for key in muster.army_rules]
    for rule in sorted(rules, key=lambda rule: (rule.kind == "stratagem", not rule.faction)):
        if rule.kind == "core rule":
            continue
        for clause in (each for each in rule.clauses if each is rule or each.summary):
            first = ""
            for title, turn in sorted(_times(rule, clause), key=lambda t: list(phases).index(t[0])):
                cost = f"{rule.cp} CP" if rule.cp is not None else rule.kind
                tags = dotted((cost, turn, "core" * (not rule.faction)))
                note = notes.get(rule.key, "") if clause is rule else ""
                wording = (f"See: {first}.", (), "") if first else _wording(clause, note)
                phases[title].append(Line(clause.name or rule.name, tags, *wording))
                first = first or title
    return {title: lines for title, lines in phases.items() if lines}


def _times(rule: Rule, clause: Clause) -> Iterator[tuple[str, str]]:
    turns: dict[str, set[str]] = {}
    untimed = (Timing(),) if clause.on or rule.kind == "stratagem" else ()
    for timing in clause.timings or untimed:
        turns.setdefault(_TIMES.get(timing.phase, _ANY), set()).add(timing.turn)
    for title, whose in (turns or {_ALWAYS: set()}).items():
        yield title, _TURNS.get(next(iter(whose)), "") if len(whose) == 1 else ""
