"""What is written about the rules: official wording, core rules, errata and FAQ answers."""

from typing import Literal

from models.attack.scenario import Edition
from models.base import Value
from models.library.keys import Source

ArticleKind = Literal["core rule", "faq", "erratum"]


class Wording(Value, frozen=True, kw_only=True):
    # A datasheet's wording comes in parts, such as "Wargear options". A rule's has one, "".
    part: str = ""
    text: str
    # The same as HTML, with no attribute and no tag but b, i, br, ul, li, table, tr and td.
    markup: str
    source: Source = Source()
    # An erratum is dated after it, so it is no longer the whole truth.
    superseded: bool = False


class Article(Value, frozen=True, kw_only=True):
    """Something to read that belongs to no army. It has a summary, a wording or both."""

    key: str = ""
    edition: Edition
    kind: ArticleKind
    # Its number in the core rules, such as "13.08".
    number: str = ""
    # A rule's name, an erratum's heading or a question.
    name: str
    aliases: tuple[str, ...] = ()
    # The chapter of the core rules, or the publication that it amends.
    section: str = ""
    # In a pack's own words, with that pack's source.
    summary: str = ""
    source: Source = Source()
    wording: Wording | None = None
    # Keys of what an erratum or answer is about; of the rules that a core rule is the text of.
    about: tuple[str, ...] = ()
