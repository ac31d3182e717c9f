"""Game Datacards' rule books, errata and answers."""

import re

from msgspec.structs import replace

from db.imports.datacards import shapes
from db.imports.datacards.passages import joined, labelled
from db.imports.markup import from_markdown, one_line, wording
from db.imports.records import ArticleRecord, DataSet, faction_name
from db.library.naming import title_case
from models.attack.scenario import Edition
from models.library.keys import Source
from models.library.wording import Article
from models.names import fold

_NUMBERED = re.compile(r"(\d{1,2})\.(\d{1,2})\.(\d{1,2})[-– ]*(.*)")
_TARGETS = {"armyRule": "army rule", "ruleContainer": "article"}
_LONGEST_NAME = 1000


def add_book(data: DataSet, book: shapes.Book, edition: Edition, source: Source) -> None:
    for section in book.sections:
        core = fold(book.name) == "core rules"
        chapter = section.name if core else f"{book.name}: {section.name}"
        blank = Article(
            edition=edition, kind="core rule", name="", section=_line(chapter), source=source
        )
        for container in section.containers:
            main, numbered = [], []
            for passage in container.components:
                if match := _NUMBERED.fullmatch(one_line(passage.title)):
                    number = ".".join(part.zfill(2) for part in match.groups()[:3])
                    text = from_markdown(passage.text)
                    numbered.append((number, match[4] or container.title, text))
                else:
                    main.append(passage)
            text = f"{joined(main)}<br>{_behaviour(container)}"
            for number, name, html in ((container.sub_title, container.title, text), *numbered):
                article = replace(
                    blank,
                    number=_line(number),
                    name=title_case(_line(name).strip("[]")),
                    wording=wording(html, source),
                )
                if fold(article.name):
                    data.articles.append(ArticleRecord(article=article))


def _behaviour(container: shapes.Container) -> str:
    """A kind of move or of shooting is a table: "eligibleIf", "afterMoving" and so on."""
    return labelled(
        {
            re.sub("(?=[A-Z])", " ", label): text
            for label, text in container.behaviour.items()
            if isinstance(text, str) and label not in ("id", "name", "ruleReference", "type")
        }
    )


def add_glossary(
    data: DataSet, glossary: shapes.Glossary, edition: Edition, source: Source
) -> None:
    for term in glossary.keywords:
        name = title_case(_line(term.name).rstrip("-"))
        if fold(name) and (text := wording(from_markdown(term.description), source)):
            article = Article(
                edition=edition, kind="core rule", name=name, source=source, wording=text
            )
            data.articles.append(ArticleRecord(article=article))


def add_answers(data: DataSet, answers: shapes.Answers, edition: Edition, source: Source) -> None:
    # The entries have no dates of their own: each is no later than its file.
    source = replace(source, approximate=True)
    for answer in answers.faqs:
        book = _line(answer.publication.name) if answer.publication else ""
        text = from_markdown(answer.answer or answer.errata_text) or "The source gives no text."
        article = Article(
            edition=edition,
            kind="faq" if answer.question else "erratum",
            name=_line(from_markdown(answer.question or answer.errata_header)) or book or "Erratum",
            section=book,
            source=source,
            wording=wording(text, source),
        )
        subjects = ((_TARGETS.get(each.type, each.type), each.name) for each in answer.targets)
        faction = faction_name(book.partition(":")[2])
        data.articles.append(
            ArticleRecord(article=article, subjects=tuple(subjects), faction=faction)
        )


def _line(markup: str) -> str:
    return one_line(markup)[:_LONGEST_NAME]
