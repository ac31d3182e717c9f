"""What the index holds for each datasheet, weapon, rule, article and erratum."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from db.library.contents import Contents, Entry
from db.library.naming import unlabelled
from db.search.hit import Hit, changes_hit, faction_key, hit_of, mission_hit, weapon_key
from models.library.datasheet import Datasheet, Weapon
from models.library.faction_names import OTHER_NAMES
from models.library.keys import make_key
from models.library.wording import Article
from models.rules.rule import Clause, Option, Rule
from models.score.mission import Card


@dataclass(frozen=True)
class Document:
    hit: Hit
    # Its own name first.
    names: list[str]
    texts: list[str]
    # We can say nothing of it but its name, or nothing in our own words.
    bare: bool = False
    withdrawn: bool = False
    # The Chapter whose book has it, if it is filed under the parent faction.
    chapter: str = ""
    # Documents that share this are one rule, and are listed once. With none, it is the key.
    family: str = ""


def documents(contents: Contents) -> Iterator[Document]:
    """A core rule is one document, though it may be an article and several rules."""
    told: set[str] = set()
    families = _families(contents)
    for article in contents.articles.values():
        about = (contents.entries.get(key) for key in article.about)
        rules = [each for each in about if isinstance(each, Rule) and article.kind == "core rule"]
        if article.summary or not rules:
            told.update(rule.key for rule in rules)
            yield _article(article, rules)
    for key, entry in contents.entries.items():
        if key not in told:
            document = _entry(entry, [each.text for each in contents.wordings.get(key, ())])
            home = contents.home(entry)
            chapter = home.name if home and home.name != entry.faction else ""
            yield dataclasses.replace(document, chapter=chapter, family=families[entry.key])
    for faction in contents.factions.values():
        name, edition = faction.name, faction.edition
        key = faction_key(edition, name)
        hit = Hit(key=key, kind="faction", name=name, edition=edition, faction=name)
        yield Document(hit, [name, *OTHER_NAMES.get(name, ())], [])
        yield Document(changes_hit(edition, name), [f"{name} changes"], [])
    mine = "What changed", "What changed for my armies", "Changes", "Updates", "Dataslate"
    yield Document(changes_hit(11, ""), list(mine), [])
    yield from _missions(contents)
    yield from _weapons(contents)
    yield from _errata(contents, families)


def _families(contents: Contents) -> dict[str, str]:
    """By key. A faction's rules of one name are one rule, and so is a stratagem that two share."""
    families = {key: key for key in contents.entries}
    first: dict[str, list[tuple[Rule, str]]] = defaultdict(list)
    for key, rule in contents.entries.items():
        if isinstance(rule, Rule) and rule.faction:
            faction = contents.lineage(rule.edition, rule.faction)[-1]
            family = make_key(
                rule.edition, "standard", faction, "", rule.kind, unlabelled(rule.name)
            )
            if rule.kind == "stratagem":
                twins = (each for other, each in first[rule.name] if is_twin(rule, other))
                family = next(twins, family)
                first[rule.name].append((rule, family))
            families[key] = family
    return families


def is_twin(rule: Rule, other: Rule) -> bool:
    """Whether two rules of one name do the same at the same cost, whoever has them."""
    one, two = ((each.edition, each.cp, each.effects) for each in (rule, other))
    return bool(rule.effects) and one == two


def _missions(contents: Contents) -> Iterator[Document]:
    for edition, missions in contents.missions.items():
        for own, cards in missions.primaries.items():
            yield Document(mission_hit(edition, "force disposition", own), [own], [])
            for other, card in cards.items():
                hit = mission_hit(edition, "primary mission", card.name, f"{own} against {other}")
                yield Document(hit, [card.name], [f"{own} vs versus {other}", *_said_on(card)])
        for card in missions.secondaries:
            yield Document(
                mission_hit(edition, "secondary mission", card.name), [card.name], _said_on(card)
            )
        for twist in missions.twists:
            yield Document(mission_hit(edition, "twist", twist.name), [twist.name], [twist.summary])
    for name in dict.fromkeys(layout.deployment for layout in contents.layouts):
        yield Document(mission_hit(11, "deployment", name), [name], ["zones map"])
    for layout in contents.layouts:
        hit = mission_hit(11, "layout", layout.name, layout.deployment)
        yield Document(hit, [layout.name], ["terrain map"])


def _said_on(card: Card) -> list[str]:
    return [card.note, *(line.text for line in card.lines)]


def _article(article: Article, rules: list[Rule]) -> Document:
    hit = replace(hit_of(article), kind=rules[0].kind if rules else article.kind)
    texts = [article.summary, article.wording.text if article.wording else ""]
    return Document(hit, [article.name, *article.aliases], texts, bare=not article.summary)


def _entry(entry: Entry, wordings: list[str]) -> Document:
    names, texts = [entry.name, unlabelled(entry.name)], wordings
    if isinstance(entry, Datasheet):
        names += entry.aliases
        texts = [*entry.keywords, *(line.name for line in entry.profiles), *wordings]
    elif isinstance(entry, Rule):
        parts: list[Clause | Option] = [*entry.clauses]
        parts += [option for clause in entry.clauses for option in clause.options]
        texts = [*(f"{part.name} {part.summary}" for part in parts), *wordings]
        names += [part.name for part in parts if part.summary]
        names += [*entry.counters, *(value.name for value in entry.values)]
        if entry.kind == "army rule":
            names += [switch.name for switch in entry.switches]
    bare = isinstance(entry, Rule) and entry.missing
    return Document(hit_of(entry), names, texts, bare, bool(entry.withdrawn))


def _weapons(contents: Contents) -> Iterator[Document]:
    carried: dict[str, list[tuple[Datasheet, Weapon]]] = defaultdict(list)
    for sheet in contents.entries.values():
        if isinstance(sheet, Datasheet) and not sheet.withdrawn:
            for weapon in sheet.weapons:
                carried[weapon_key(sheet, weapon.name)].append((sheet, weapon))
    for key, carriers in carried.items():
        sheet, weapon = carriers[0]
        owner = sheet.name * (len(carriers) == 1)
        hit = replace(hit_of(sheet), key=key, kind="weapon", name=weapon.name, owner=owner)
        texts = {each.name for each, _ in carriers}
        for _, each in carriers:
            texts.update(text for line in each.profiles for text in (line.name, *line.abilities))
        yield Document(hit, [weapon.name], sorted(texts))


def _errata(contents: Contents, families: dict[str, str]) -> Iterator[Document]:
    """A correction to a data source is no news about the game, and is only on its card."""
    counted: Counter[str] = Counter()
    for erratum in contents.errata:
        place = counted[erratum.target]
        counted[erratum.target] += 1
        if (entry := contents.entries.get(erratum.target)) and not erratum.correction:
            texts = [erratum.summary, *(change.field for change in erratum.changes)]
            names = [entry.name, unlabelled(entry.name)]
            hit = replace(hit_of(entry), kind="erratum", erratum=place)
            yield Document(
                hit, names, texts, withdrawn=bool(entry.withdrawn), family=families[entry.key]
            )
