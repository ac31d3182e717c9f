"""Imported core rules, errata and answers, joined to our summaries and to what they are about."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from db.imports.records import ArticleRecord, DataSet
from db.library.contents import Contents, Entry, kind_of
from db.library.fingerprints import same_wording
from db.library.imported.ledger import Account, Ledger
from db.library.imported.wordings import add_wordings
from db.library.naming import bare, family
from models.library.values import Difference
from models.library.wording import Article
from models.names import fold
from models.rules.rule import Rule

_Accounts = list[Account[ArticleRecord]]


def add_articles(ledger: Ledger, sets: Sequence[DataSet]) -> None:
    contents = ledger.contents
    accounts = [
        Account(batch, record.article.source, record)
        for batch, data in enumerate(sets)
        for record in data.articles
    ]
    # Numbered rules first, for a glossary's entry to join; then the newest.
    accounts.sort(
        key=lambda a: (bool(a.record.article.number), a.source.date, a.batch), reverse=True
    )
    found: dict[str, _Accounts] = defaultdict(list)
    ours = set(contents.articles)
    repeats: Counter[tuple[int, str]] = Counter()
    for account in accounts:
        if account.record.article.wording:
            found[_place(contents, account, repeats)].append(account)
    subjects = _Subjects(contents)
    # A rule book's text stands before a glossary's.
    for key, versions in found.items():
        found[key] = [each for each in versions if each.record.article.number] or versions
    for key, numbered in found.items():
        record, known = numbered[0].record, contents.articles[key]
        contents.put_article(
            replace(
                known,
                wording=record.article.wording,
                number=known.number or record.article.number,
                section=known.section or record.article.section,
                about=tuple(dict.fromkeys((*known.about, *subjects.keys(record)))),
            )
        )
        _note_change(ledger, contents.articles[key], numbered, is_ours=key in ours)
    link_core_rules(contents)
    for key, versions in found.items():
        if contents.articles[key].kind == "core rule":
            _share_wording(ledger, contents.articles[key], versions)


def link_core_rules(contents: Contents) -> None:
    """Say of each core rule's article which of the library's rules it is the text of."""
    for rule in contents.entries.values():
        if isinstance(rule, Rule) and not rule.faction and rule.mode == "standard":
            article = contents.core_article(rule.edition, "", family(rule.name))
            if article and rule.key not in article.about:
                contents.put_article(replace(article, about=(*article.about, rule.key)))


def _place(
    contents: Contents, account: Account[ArticleRecord], repeats: Counter[tuple[int, str]]
) -> str:
    """The key of the article that it is a version of, which is added if it is new."""
    article = account.record.article
    if article.kind == "core rule" and (article.number or not article.section):
        known = contents.core_article(article.edition, article.number, article.name)
        if known and (known.number in ("", article.number) or not article.number):
            names = (known.name, *known.aliases)
            other = () if bare(article.name) in map(bare, names) else (article.name,)
            number = known.number or article.number
            contents.put_article(replace(known, number=number, aliases=(*known.aliases, *other)))
            return known.key
    title = f"{article.number or article.section} {article.name}"
    key = contents.article_key(replace(article, name=title))
    repeats[account.batch, key] += 1
    if (repeat := repeats[account.batch, key]) > 1:
        key = f"{key} {repeat}"
    if key not in contents.articles:
        contents.put_article(replace(article, key=key))
    return key


def _share_wording(ledger: Ledger, article: Article, numbered: _Accounts) -> None:
    texts = [
        Account(a.batch, a.source, text) for a in numbered if (text := a.record.article.wording)
    ]
    contents = ledger.contents
    noted = len(contents.differences)
    for key in article.about:
        rule = contents.entries.get(key)
        if isinstance(rule, Rule) and not rule.faction and key not in contents.wordings:
            add_wordings(ledger, key, texts)
    # The article's own line says it once for every Feel No Pain.
    del contents.differences[noted:]


def _note_change(ledger: Ledger, article: Article, versions: _Accounts, is_ours: bool) -> None:
    said, earlier = (
        next(
            (a.record.article.wording for a in versions if (a.batch == ledger.latest) == latest),
            None,
        )
        for latest in (True, False)
    )
    if not said or (same_wording(said, earlier) if earlier else is_ours):
        return
    standing = article.wording if article.wording != said else None
    ledger.contents.differences.append(
        Difference(
            key=article.key,
            name=article.name,
            edition=article.edition,
            faction="",
            owner=article.section,
            field="wording" if earlier else article.kind,
            old=earlier.text if earlier else None,
            new=said.text if earlier else article.name,
            overruled_by=standing.source if standing else None,
            standing=standing.text if standing else None,
        )
    )


class _Subjects:
    """An answer names what it is about by kind and name, and its book names the faction."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._named: dict[tuple[int, str, str], list[Entry]] = defaultdict(list)
        for entry in contents.entries.values():
            if entry.mode == "standard":
                self._named[entry.edition, kind_of(entry), bare(entry.name)].append(entry)

    def keys(self, record: ArticleRecord) -> list[str]:
        edition, keys = record.article.edition, []
        known = self._contents.factions.get((edition, fold(record.faction)))
        lineage = self._contents.lineage(edition, known.name) if known else ()
        for kind, name in record.subjects:
            if kind == "article" and (article := self._contents.core_article(edition, "", name)):
                keys.append(article.key)
            entries = self._named.get((edition, kind, bare(name)), [])
            nearest = ([each for each in entries if each.faction == one] for one in lineage)
            sure = entries if len(entries) == 1 or not known else []
            keys += [entry.key for entry in next(filter(None, nearest), sure)]
        return keys
