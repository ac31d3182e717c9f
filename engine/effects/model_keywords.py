"""The keywords of a datasheet, and of each of its models, before any rule adds to them."""

from collections.abc import Iterable
from functools import lru_cache

from models.library.datasheet import Datasheet
from models.names import fold
from models.rules.terms import keyword_tag


def keyword_tags(datasheet: Datasheet) -> frozenset[str]:
    return _tags_of((datasheet.name, *datasheet.keywords, *datasheet.faction_keywords))


@lru_cache(maxsize=1024)
def _tags_of(keywords: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(keyword_tag, keywords))


def model_keywords(sheet: Datasheet, name: str, profile: str) -> frozenset[str]:
    """The datasheet's, less those that only other models have. A follower is no Character."""
    tags = keyword_tags(sheet)
    if sheet.model_keywords:
        own = {fold(holder): _tags_of(words) for holder, words in sheet.model_keywords.items()}
        kept = (own.get(fold(each), ()) for each in (name, profile))
        tags = tags.difference(*own.values()).union(*kept)
    return tags - {keyword_tag("Character")} if sheet.profile(profile).follower else tags


def model_tags(sheet: Datasheet, name: str, profile: str) -> frozenset[str]:
    """What terms over one model can match: its keywords and its name."""
    return model_keywords(sheet, name, profile) | {keyword_tag(name)}


def keywords_among(sheet: Datasheet, models: Iterable[tuple[str, str]]) -> frozenset[str]:
    """Those that any of these models has. Each is given by its name and its stat line's."""
    return frozenset[str]().union(*(model_keywords(sheet, *model) for model in set(models)))
