"""One library unit's attack on another, from names as a player types them."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from db.library import Found, Library
from engine.army.entries import army_of
from engine.army.wargear import armed_with, most_of
from engine.attack import best_play
from engine.game_flow import FLOW
from engine.matchup.question import ask
from engine.matchup.setup import Contender, LibraryUnit, Setup
from models.army import Army
from models.attack.odds import Play
from models.attack.scenario import Edition, Proposal, WeaponRow
from models.base import InputError
from models.library.datasheet import Datasheet, Weapon
from models.names import fold, suggestion
from models.phrases import counted
from models.rules.condition import Attack

_ATTACKS: dict[Attack, str] = {"ranged": "shooting", "melee": "melee"}
_MOST_NAMED = 6


def play_between(
    library: Library,
    attacker: str,
    target: str,
    weapon: str | None,
    edition: Edition,
    distance: float | None,
) -> Play:
    """Factions that share a name need telling apart only if their odds differ."""
    attackers = _named(library, "--attacker", attacker, edition)
    targets = _named(library, "--target", target, edition)
    if weapon is not None:
        # A weapon that only some of them have tells them apart too.
        attackers = [sheet for sheet in attackers if _matches(sheet, weapon)] or attackers
    first = _play(library, attackers[0], targets[0], weapon, distance)
    others = [
        *(("--attacker", attackers, pair) for pair in product(attackers[1:], targets[:1])),
        *(("--target", targets, pair) for pair in product(attackers[:1], targets[1:])),
    ]
    for option, sheets, pair in others:
        odds = _play(library, *pair, weapon, distance).odds
        if (odds.damage, odds.slain) != (first.odds.damage, first.odds.slain):
            names = _either(f"{sheet.name} ({sheet.faction})" for sheet in sheets)
            raise InputError(f'{option}: "{sheets[0].name}" differs by faction; say {names}')
    return first


def _named(library: Library, option: str, text: str, edition: Edition) -> list[Datasheet]:
    """The datasheets of one name: the whole name, with or without its faction, or a part."""
    if not fold(text):
        raise InputError(f"{option}: give the name of a unit")
    found = library.find_datasheets(text, edition, limit=10_000)
    hits = [row for row in found if row.exact]
    if not hits:
        elsewhere = [row for row in library.find_datasheets(text) if row.exact]
        hint = f'; did you mean "{found[0].name}"?' if found else ""
        if elsewhere:
            hint = f'; "{elsewhere[0].name}" needs --edition {elsewhere[0].edition}'
        raise InputError(f'{option}: no {edition}th-edition unit is called "{text}"{hint}')
    hits = [row for row in hits if _is_whole_name(text, row)] or hits
    hits = [row for row in hits if row.mode == "standard"] or hits
    if len({fold(row.name) for row in hits}) > 1:
        raise InputError(f'{option}: "{text}" could be {_either(row.name for row in hits)}')
    return [library.datasheet(row.key) for row in hits]


def _is_whole_name(text: str, row: Found) -> bool:
    spellings = (row.name, row.name + row.faction, row.faction + row.name)
    return _squeezed(text) in map(_squeezed, spellings)


def _squeezed(text: str) -> str:
    return fold(text).replace(" ", "")


def _either(names: Iterable[str]) -> str:
    quoted = [f'"{name}"' for name in dict.fromkeys(names)]
    if len(quoted) > _MOST_NAMED:
        quoted[_MOST_NAMED - 1 :] = [f"{len(quoted) - _MOST_NAMED + 1} more"]
    return " or ".join(filter(None, (", ".join(quoted[:-1]), quoted[-1])))


def _matches(sheet: Datasheet, text: str) -> dict[Weapon, set[str]]:
    """The weapons that `text` names, each with the titles of the profiles meant."""
    whole: dict[Weapon, set[str]] = {}
    partly: dict[Weapon, set[str]] = {}
    words = fold(text).split()
    for weapon in sheet.weapons if words else ():
        for profile in weapon.profiles:
            title = weapon.title(profile)
            if _squeezed(text) in map(_squeezed, (title, weapon.name, profile.name)):
                whole.setdefault(weapon, set()).add(title)
            elif all(word in fold(title) for word in words):
                partly.setdefault(weapon, set()).add(title)
    return whole or partly


def _weapon(sheet: Datasheet, text: str) -> tuple[Weapon, set[str]]:
    matches = _matches(sheet, text)
    if len(matches) == 1:
        return matches.popitem()
    if matches:
        names = _either(title for titles in matches.values() for title in sorted(titles))
        raise InputError(f'--weapon: "{text}" could be {names}')
    titles = [weapon.title(profile) for weapon in sheet.weapons for profile in weapon.profiles]
    profiles = [profile.name for weapon in sheet.weapons for profile in weapon.profiles]
    hint = suggestion(text, filter(None, (*titles, *profiles)))
    hint = hint or (f"; try {_either(titles)}" if titles else "")
    raise InputError(f'--weapon: {sheet.name} has no weapon called "{text}"{hint}')


def _armed_with(army: Army, sheet: Datasheet, weapon: Weapon) -> tuple[Army, list[str]]:
    """The unit with no other weapon, and what had to be assumed."""
    (unit,) = army.units
    models = [
        replace(row, weapons=tuple(name for name in row.weapons if name == weapon.name))
        for row in unit.models
    ]
    assumed = []
    if not any(row.weapons for row in models):
        models = list(armed_with(sheet, unit.models, weapon.name))
        carriers = counted(sum(row.count for row in models if row.weapons), "models")
        known = (
            sheet.options
            and not sheet.options.outdated
            and most_of(sheet, unit.models, weapon.name)
        )
        why = "the most that may" if known else "a guess, for want of today’s wargear options"
        assumed.append(f"{weapon.name} is not default wargear; it is on {carriers}, {why}.")
    return replace(army, units=(replace(unit, models=tuple(models)),)), assumed


def _play(
    library: Library,
    attacker: Datasheet,
    target: Datasheet,
    weapon: str | None,
    distance: float | None,
) -> Play:
    army, titles = army_of(attacker), None
    assumed: list[str] = []
    if weapon is not None:
        chosen, titles = _weapon(attacker, weapon)
        army, assumed = _armed_with(army, attacker, chosen)
    sides = Contender(LibraryUnit(army)), Contender(LibraryUnit(army_of(target)))
    setup = Setup(edition=army.edition, attacker=sides[0], target=sides[1], distance=distance)
    plays = {name: best_play(proposal) for name, proposal in _proposals(library, setup, titles)}
    if not plays:
        within = "in its default wargear" if distance is None else f'that reach {distance:g}"'
        raise InputError(f"--attacker: {attacker.name} has no weapons {within}")
    best = max(plays, key=lambda name: plays[name].odds.mean_damage)
    play = plays.pop(best)
    for name, other in plays.items():
        less = f"{other.odds.mean_damage:.3f}"
        assumed.append(f"This is the unit's {best}; its {name} averages {less} wounds.")
    weapon_choices = [d for d in play.decisions if d.id.startswith("weapon:")]
    assumed += [f"{decision.label}: {decision.chosen}." for decision in weapon_choices]
    return replace(play, odds=replace(play.odds, assumed=(*assumed, *play.odds.assumed)))


def _proposals(
    library: Library, setup: Setup, titles: set[str] | None
) -> Iterator[tuple[str, Proposal]]:
    """Each kind of attack that the unit can make with the profiles of these titles, or any."""

    def wanted(rows: tuple[WeaponRow, ...]) -> tuple[WeaponRow, ...]:
        return tuple(row for row in rows if titles is None or row.name in titles)

    for attack, name in _ATTACKS.items():
        question = ask(library.muster, None, replace(setup, kind=attack))
        too_far = (setup.distance or 0) > FLOW[setup.edition].engagement_range
        if question.kind != attack or (attack == "melee" and too_far):
            continue
        proposal = question.proposal
        always, choices = wanted(proposal.scenario.weapons), []
        for choice in proposal.weapons:
            options = tuple(option for option in choice.options if wanted(option.weapons))
            if len(options) > 1:
                choices.append(replace(choice, options=options))
            elif options:
                always += options[0].weapons
        if always or choices:
            yield name, Proposal(replace(proposal.scenario, weapons=always), tuple(choices))
