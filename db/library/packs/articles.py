"""A pack's own summaries of core rules, and its answers to questions."""

from msgspec import field

from db.library.contents import Contents
from db.library.converting import convert
from db.library.packs.pack import Pack
from db.library.toml import Table
from models.base import InputError, Value
from models.library.keys import Mode, Source
from models.library.wording import Article, ArticleKind


class _Subject(Value, frozen=True, kw_only=True):
    kind: str
    name: str
    faction: str | None = None
    # Its datasheet or detachment.
    owner: str = field(default="", name="of")


class _Written(Value, frozen=True, kw_only=True):
    edition: int
    faction: str
    mode: Mode
    source: Source
    number: str = ""
    name: str
    aliases: tuple[str, ...] = ()
    section: str = ""
    summary: str
    about: tuple[_Subject, ...] = ()


def add_article(contents: Contents, pack: Pack, kind: ArticleKind, table: Table) -> None:
    written = convert(pack.placed(table), _Written)
    edition = pack.heading.edition
    article = Article(
        edition=edition,
        kind=kind,
        number=written.number,
        name=written.name,
        aliases=written.aliases,
        section=written.section or written.faction,
        summary=written.summary,
        source=written.source,
        about=tuple(_key(contents, pack, written, subject) for subject in written.about),
    )
    if contents.article_key(article) in contents.articles:
        if not pack.own:
            raise InputError("another pack already gives it")
        contents.notices.append(f'{pack.path}: "{article.name}" replaces another of its name')
    contents.put_article(article)


def _key(contents: Contents, pack: Pack, written: _Written, subject: _Subject) -> str:
    edition = pack.heading.edition
    if subject.kind == "article":
        found = contents.core_article(edition, subject.name, subject.name)
        if found is None:
            raise InputError(f'about: there is no article "{subject.name}"')
        return found.key
    faction = written.faction if subject.faction is None else subject.faction
    kind = subject.kind.replace("_", " ")
    return contents.find(edition, written.mode, faction, subject.owner, kind, subject.name).key
