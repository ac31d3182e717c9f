"""Odds as tables for people."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from app.cli.output import table
from app.services.odds.wording import destroy_chance, likely, mean_wounds, own_losses, percent_of
from models.attack.odds import Odds
from models.attack.scenario import Scenario
from models.text import printable

_BAR = 30
# Results at either end that are together less likely than this share one row.
_RARE = 0.0005


def report(scenario: Scenario, odds: Odds) -> str:
    means = f"{mean_wounds(odds, 3)}, {odds.mean_slain:.3f} models"
    ranges = f"{likely(odds.likely_damage, 'wounds')}, {likely(odds.likely_slain, 'models')}"
    headline = [("Destroyed", destroy_chance(odds)), ("Mean", means), ("Likely", ranges)]
    if odds.attacker:
        headline.append(("Attacker", own_losses(odds.attacker, 3)))
    blocks = [
        [f"{_title(scenario)} ({scenario.edition}th edition)"],
        table(headline, "<<"),
        _histogram("Wounds", odds.damage),
    ]
    if 2 < len(odds.slain) < len(odds.damage):
        blocks.append(_histogram("Models", odds.slain))
    for funnel in odds.funnels:
        stages = [(f"  {stage.name}", f"{stage.mean:.3f}", stage.why) for stage in funnel.stages]
        blocks.append([funnel.name, *table(stages, "<><")])
    blocks.append([*(f"Assumed: {line}" for line in odds.assumed), *_warnings(scenario, odds)])
    return _text(blocks)


def summary(scenarios: Sequence[Scenario], results: Sequence[Odds]) -> str:
    rows = [("", "Destroyed", "Wounds", "Likely", "Models", "Attack")]
    notes: list[str] = []
    for number, (scenario, odds) in enumerate(zip(scenarios, results, strict=True), 1):
        wounds, models = f"{odds.mean_damage:.3f}", f"{odds.mean_slain:.3f}"
        span = _span(*odds.likely_damage)
        rows.append((str(number), destroy_chance(odds), wounds, span, models, _title(scenario)))
        notes += [f"{number}: {line}" for line in _warnings(scenario, odds)]
    return _text([table(rows, ">>>>><"), notes])


def _title(scenario: Scenario) -> str:
    causes = _listed([w.name for w in scenario.weapons] + [m.name for m in scenario.mortal_wounds])
    target = scenario.target.name or _listed(row.name for row in scenario.target.models)
    return scenario.name or f"{scenario.attacker.name or causes or 'No weapons'} into {target}"


def _listed(names: Iterable[str]) -> str:
    return " + ".join(dict.fromkeys(names))


def _warnings(scenario: Scenario, odds: Odds) -> Iterator[str]:
    for ruling in odds.rulings:
        setting = "on" if getattr(scenario.rulings, ruling) else "off"
        yield f"Depends on a ruling: {ruling} is {setting}"
    yield from (f"Left out: {line}" for line in odds.left_out)
    yield from (f"Not counted: {line}" for line in odds.not_counted)


def _histogram(heading: str, chances: Sequence[float]) -> list[str]:
    possible = [n for n, chance in enumerate(chances) if chance]
    low = next(n for n in possible if sum(chances[: n + 1]) >= _RARE)
    high = next(n for n in reversed(possible) if sum(chances[n:]) >= _RARE)
    rows = [(heading, "Chance", "At least", "")]
    for _, group in groupby(possible, key=lambda n: max(low - 1, min(n, high + 1))):
        results = list(group)
        first, last = results[0], results[-1]
        bar = "#" * round(_BAR * chances[first] / max(chances))
        exactly, at_least = percent_of(chances, first, last), percent_of(chances, first)
        rows.append((_span(first, last), exactly, at_least, bar))
    return table(rows, ">>><")


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def _text(blocks: Iterable[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks if block)
