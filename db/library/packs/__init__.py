"""Rule packs: TOML files that say what rules do, declare datasheets and record errata."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from db.library.contents import Contents
from db.library.packs.articles import add_article
from db.library.packs.checker import check_rules
from db.library.packs.datasheets import (
    add_datasheet,
    add_detachment,
    add_faction,
    withdraw_the_rest,
)
from db.library.packs.errata import add_errata, add_renames, read_errata
from db.library.packs.pack import RULE_ARRAYS, Pack, read_pack
from db.library.packs.rules import Given, add_rule
from models.base import noting
from models.library.wording import ArticleKind

_ARTICLE_ARRAYS: dict[str, ArticleKind] = {"article": "core rule", "faq": "faq"}


def add_packs(
    contents: Contents,
    paths: Iterable[Path],
    before_rules: Callable[[], None] = lambda: None,
    imported: Iterable[object] = (),
    own: Collection[Path] = (),
    checked: bool = False,
) -> None:
    """Each stage runs over every file, so a pack may refer to what any other declares.

    It may also refer to the datasheets and detachments that `before_rules` adds, and name the
    weapons, models and stratagems of the `imported` entries, which are merged later. `own` are
    those of `paths` that the player wrote; with `checked`, only their names are checked.
    """
    problems = contents.problems
    read = []
    for path in paths:
        with noting(problems, str(path)):
            read.append(read_pack(path, path in own))
    packs: list[Pack] = []
    for pack in sorted(read, key=lambda pack: "datasheet" not in pack.arrays):
        with noting(problems, str(pack.path)):
            packs.append(add_faction(contents, pack))

    declared = set()
    # A Chapter's version of a unit is told from a unit of its own by what its parent has.
    for pack in sorted(packs, key=lambda pack: _place_in_line(contents, pack)):
        for place, table in pack.entries("datasheet"):
            with noting(problems, place):
                declared.add(key := add_datasheet(contents, pack, table))
                if pack.own:
                    contents.own.add(key)
        for place, table in pack.entries("detachment"):
            with noting(problems, place):
                key = add_detachment(contents, pack, table)
                if pack.own:
                    contents.own.add(key)
    errata = read_errata(contents, packs)
    add_renames(contents, errata)
    before_rules()
    given = Given()
    for pack in sorted(packs, key=lambda pack: pack.own):
        for array, kind in RULE_ARRAYS.items():
            for place, table in pack.entries(array):
                with noting(problems, place):
                    add_rule(contents, pack, kind, table, given)
    contents.repoint_datasheets()
    add_errata(contents, errata, given)
    contents.own |= given.own
    withdraw_the_rest(contents, packs, declared)
    keywords = [keyword for pack in packs for keyword in pack.heading.keywords]
    if given.own or not checked:
        check_rules(contents, given, keywords, imported, checked)
    for array, article_kind in _ARTICLE_ARRAYS.items():
        for pack in sorted(packs, key=lambda pack: pack.own):
            for place, table in pack.entries(array):
                with noting(problems, place):
                    add_article(contents, pack, article_kind, table)
    contents.drop_unused_abilities()


def _place_in_line(contents: Contents, pack: Pack) -> tuple[bool, int, str]:
    heading = pack.heading
    return pack.own, len(contents.lineage(heading.edition, heading.faction)), heading.source.date
