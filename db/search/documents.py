"""What the index holds for each datasheet, weapon, rule, article and erratum."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from db.library.contents import Contents, Entry
from db.library.naming import unlabelled
from db.search.hit import Hit, faction_key, hit_of, weapon_key
from models.library.datasheet import Datasheet, Weapon
from models.library.wording import Article
from models.rules.rule import Clause, Option, Rule


@dataclass(frozen=True)
class Document:
    hit: Hit
    # Its own name first.
    names: list[str]
    texts: list[str]
    # We can say nothing of it but its name, or nothing in our own words.
    bare: bool = False
    withdrawn: bool = False


def documents(contents: Contents) -> Iterator[Document]:
    """A core rule is one document, though it may be an article and several rules."""
    told: set[str] = set()
    for article in contents.articles.values():
        about = (contents.entries.get(key) for key in article.about)
        rules = [each for each in about if isinstance(each, Rule) and article.kind == "core rule"]
        if article.summary or not rules:
            told.update(rule.key for rule in rules)
            yield _article(article, rules)
    for key, entry in contents.entries.items():
        if key not in told:
            yield _entry(entry, [each.text for each in contents.wordings.get(key, ())])
    for faction in contents.factions.values():
        name, edition = faction.name, faction.edition
        key = faction_key(edition, name)
        yield Document(
            Hit(key=key, kind="faction", name=name, edition=edition, faction=name), [name], []
        )
    yield from _weapons(contents)
    yield from _errata(contents)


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


def _errata(contents: Contents) -> Iterator[Document]:
    """A correction to a data source is no news about the game, and is only on its card."""
    counted: Counter[str] = Counter()
    for erratum in contents.errata:
        place = counted[erratum.target]
        counted[erratum.target] += 1
        if (entry := contents.entries.get(erratum.target)) and not erratum.correction:
            texts = [erratum.summary, *(change.field for change in erratum.changes)]
            names = [entry.name, unlabelled(entry.name)]
            yield Document(replace(hit_of(entry), kind="erratum", erratum=place), names, texts)
