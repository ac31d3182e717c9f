"""Writing the index."""

from msgspec.json import encode
from sqlalchemy import Connection, text

from db.library.contents import Contents
from db.search import tables
from db.search.documents import Document, documents
from db.search.hit import MISSION_KINDS
from db.search.words import searchable, squeezed
from models.library.faction_names import OTHER_NAMES
from models.names import fold

# They come after the rule or unit that they are named for.
_MINOR = ("layout", "weapon", "changes", "erratum", "faq")
# The order in which kinds are offered.
_KINDS = (
    *("core rule", "core ability", "army rule", "datasheet", "faction", *MISSION_KINDS[:-1]),
    *("stratagem", "detachment", "detachment rule", "ability", "enhancement", "secondary", *_MINOR),
)
_ALSO_CALLED = {"erratum": "errata", "faq": "faqs question", "secondary mission": "secondaries"}


def fill_index(connection: Connection, contents: Contents) -> None:
    tables.metadata.create_all(connection)
    connection.execute(text(tables.CREATE_WORDS))
    hits, texts = [], []
    vocabulary: set[str] = set()
    families: dict[str, int] = {}
    for place, document in enumerate(sorted(documents(contents), key=_likelihood)):
        hit, names = document.hit, list(dict.fromkeys(document.names))
        whole = list(dict.fromkeys(map(squeezed, names)))
        spelt = " ".join(fold(searchable(name)) for name in names)
        # A question is no name: its words would crowd out the rules that it is about.
        named = f"{spelt} {' '.join(whole)} {fold(hit.number)}" * (hit.kind != "faq")
        vocabulary.update(named.split())
        hits.append(
            {
                "id": place,
                "key": hit.key,
                "edition": hit.edition,
                "number": hit.number,
                "core": _is_core(document),
                "minor": hit.kind in _MINOR or document.withdrawn,
                "kind": hit.kind,
                "family": families.setdefault(document.family or hit.key, place),
                "names": f"|{'|'.join(whole)}|",
                "body": encode(hit),
            }
        )
        factions = hit.faction, document.chapter, *OTHER_NAMES.get(hit.faction, ())
        where = (hit.kind, _ALSO_CALLED.get(hit.kind, ""), *factions, hit.owner, hit.standing)
        texts.append(
            {
                "rowid": place,
                "name": named,
                "place": searchable(" ".join([*where, hit.mode * (hit.mode != "standard")])),
                "text": searchable(" ".join([hit.name, *document.texts])),
            }
        )
    if hits:
        connection.execute(tables.hit.insert(), hits)
        connection.execute(tables.words.insert(), texts)
        words = [{"word": word} for word in sorted(vocabulary) if word.isalpha()]
        connection.execute(tables.name_word.insert(), words)
        connection.execute(tables.words.insert(), {"search_words": "optimize"})


def _is_core(document: Document) -> bool:
    hit = document.hit
    amends_a_codex = hit.kind in ("erratum", "faq") and document.bare
    is_a_rule = hit.kind not in (*MISSION_KINDS, "changes") and not amends_a_codex
    return not hit.faction and hit.mode == "standard" and is_a_rule


def _likelihood(document: Document) -> tuple[object, ...]:
    hit = document.hit
    place = (
        document.withdrawn,
        not _is_core(document),
        hit.mode != "standard",
        document.bare,
        hit.standing,
    )
    return *place, _KINDS.index(hit.kind), len(hit.name), hit.name, -hit.edition, hit.key
