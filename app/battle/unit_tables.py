"""A unit's stat lines and weapons as they stand now, in HTML, with the rules that changed them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from html import escape

from app.theme import colours
from engine.effects.in_force import InForce
from engine.effects.stats import Stat, model_stats, round_values, value_now, weapon_stats
from engine.game_flow import FLOW
from models.battle.unit import Unit
from models.library.datasheet import Profile
from models.rules.states import BATTLE_SHOCKED

_SUFFIXES = {"M": '"', "Sv": "+", "InSv": "+", "FNP": "+", "Ld": "+", "skill": "+"}
STATS = ("M", "T", "Sv", "InSv", "FNP", "W", "Ld", "OC")
WEAPON_STATS = ("A", "skill", "S", "AP", "D")
# For each rule, what it changes.
_Reasons = dict[str, dict[str, None]]


def unit_tables(rules: InForce, unit: Unit, melee_first: bool = False) -> str:
    reasons: _Reasons = defaultdict(dict)
    lines = _table(("", *STATS), _stat_rows(rules, unit, reasons))
    rows = sorted(
        _weapon_rows(rules, unit, reasons), key=lambda r: (r[1] == "Melee") != melee_first
    )
    weapons = _table(("", "Range", "A", "Skill", "S", "AP", "D"), rows)
    return lines + weapons + "<br>".join(_in_force(rules, unit, reasons))


def _table(heading: Iterable[str], rows: Iterable[tuple[str, ...]]) -> str:
    top = "".join(_centred(_muted(name)) for name in heading)
    body = "".join(
        f"<tr><td>{first}</td>{''.join(_centred(f'<b>{cell}</b>') for cell in cells)}</tr>"
        for first, *cells in dict.fromkeys(rows)
    )
    return f'<table width="100%" cellspacing="0" cellpadding="1"><tr>{top}</tr>{body}</table>'


def _centred(html: str) -> str:
    """Without the padding, a long name presses the figures into one run."""
    return f'<td align="center" style="padding: 1px 4px; white-space: nowrap">{html}</td>'


def _muted(text: str) -> str:
    return f'<span style="color:{colours().muted}">{escape(text)}</span>'


def _cell(field: str, value: object, changed: bool = False) -> str:
    text = "–" if value is None else escape(f"{value}{_SUFFIXES.get(field, '')}")
    return f'<span style="color:{colours().warning}">{text}*</span>' if changed else text


def _stat_rows(rules: InForce, unit: Unit, reasons: _Reasons) -> Iterator[tuple[str, ...]]:
    for model in dict.fromkeys(unit.living or unit.models):
        profile, stats = rules.battle.profile(unit, model), model_stats(rules, unit, model)
        cells = {name: _cell(name, stats[name].now, bool(stats[name].sources)) for name in STATS}
        cells["InSv"] += _by_attack(profile, stats["InSv"])
        for name, stat in stats.items():
            for source in stat.sources:
                reasons[source][name] = None
        yield escape(profile.name), *cells.values()


def _by_attack(profile: Profile, general: Stat) -> str:
    saves = {"melee": profile.InSv_melee, "ranged": profile.InSv_ranged}
    better = (
        f"{save}+ {kind}" for kind, save in saves.items() if save and save < (general.now or 7)
    )
    return "".join(f" ({text})" for text in better)


def _weapon_rows(rules: InForce, unit: Unit, reasons: _Reasons) -> Iterator[tuple[str, ...]]:
    counts: Counter[tuple[str, ...]] = Counter()
    for model, alike in Counter(unit.living).items():
        for weapon in rules.battle.datasheet(unit, model.part).weapons:
            carried = model.weapons.count(weapon.name)
            for profile in weapon.profiles if carried else ():
                now = weapon_stats(rules, unit, model, weapon, profile)
                for field, sources in now.changed.items():
                    for source in sources:
                        reasons[source]["weapon " * (field == "abilities") + field] = None
                abilities = ", ".join(now.abilities) + "*" * ("abilities" in now.changed)
                reach = "Melee" if now.range == "melee" else f'{now.range}"'
                reach += "*" * ("range" in now.changed)
                cells = (_cell(f, getattr(now, f), f in now.changed) for f in WEAPON_STATS)
                name = f"{escape(weapon.title(profile))} <small>{_muted(abilities)}</small>"
                counts[name, reach, *cells] += alike * carried
    for (name, *numbers), count in counts.items():
        yield f"{count} × {name}", *numbers


def _in_force(rules: InForce, unit: Unit, reasons: _Reasons) -> Iterator[str]:
    for value in round_values(rules, unit.side):
        own = value_now(rules, unit.side, value, unit.id)
        if own != value_now(rules, unit.side, value):
            for source in own.sources:
                reasons[source][f"{value.name} {own.now}{value.suffix}"] = None
    for source, fields in reasons.items():
        yield f"* <b>{escape(source)}</b> {_muted('changes ' + ', '.join(fields))}"
    grants = rules.grants(unit.id)
    notes: dict[str, str] = {}
    for grant in (grant for grant in grants if grant.effect.note):
        note = "" if grant.effect.note == grant.source else grant.effect.note
        notes[grant.source] = "; ".join(filter(None, (notes.get(grant.source), note)))
    if BATTLE_SHOCKED in rules.tags(unit.id):
        notes["Battle-shocked"] = FLOW[rules.battle.edition].shock_summary
    for source, note in notes.items():
        yield f"<b>{escape(source)}</b> {_muted(note)}"
    modifying = (g.source for g in grants if g.effect.attacking or g.effect.defending)
    if rest := [name for name in dict.fromkeys(modifying) if name not in (*reasons, *notes)]:
        yield f"{_muted('In the odds, where they apply:')} {escape(', '.join(rest))}"
