"""The keywords, states, counters and values that a rule may ask about.

Keywords are common to all, since a rule may name its enemy's. The rest belong to the faction whose
rules give them; a Chapter also has its parent's, and every faction has those of the core rules.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from db.library.contents import Contents
from db.library.packs.mentions import Fault, Mention, mentions
from models.attack.scenario import Situation
from models.library.datasheet import Datasheet
from models.names import suggestion
from models.rules.condition import ENEMY, ENGAGEMENT_RANGE, OTHER
from models.rules.names import Names
from models.rules.rule import Rule
from models.rules.states import CORE_COUNTERS, CORE_STATES, on_marked_objective
from models.rules.terms import is_keyword, keyword_tag

# A kind of word, such as "state", and the word.
Word = tuple[str, str]
_OF_A_MODEL = "keyword or model"
_GIVES = {
    Names.NEW_STATE: "state",
    Names.NEW_KEYWORD: "keyword",
    Names.NEW_COUNTER: "counter",
    Names.NEW_VALUE: "value",
}
_CORE = {
    *(("state", name) for name in CORE_STATES),
    *(("counter", name) for name in CORE_COUNTERS),
    *(("situation", name) for name in Situation.__struct_fields__),
}


def words_given(rule: Rule) -> Iterator[Word]:
    for kind, name, _ in mentions(rule):
        if kind in _GIVES:
            yield _GIVES[kind], name
        elif kind is Names.NEW_MARK:
            yield from (("state", on_marked_objective(name, own)) for own in (True, False))


def word_asked(mention: Mention) -> Word | None:
    """The word that has to exist for the mention to make sense; None if it asks for none."""
    kind, name, _ = mention
    if kind is Names.MODEL_TERM:
        return _OF_A_MODEL if is_keyword(name) else "state", name
    if kind is Names.TERM or (kind is Names.MEASURED_TO and name not in (ENEMY, OTHER)):
        return "keyword" if is_keyword(name) else "state", name
    if kind is Names.RANGE and name != ENGAGEMENT_RANGE:
        return "value", name
    return (kind.value, name) if kind in (Names.COUNTER, Names.VALUE, Names.SITUATION) else None


class Vocabulary:
    def __init__(self, contents: Contents, rules: Iterable[Rule], keywords: Iterable[str]) -> None:
        """`keywords` are those that packs declare in their headings."""
        self._contents = contents
        # The editions and factions that give each word.
        self._givers: dict[Word, set[tuple[int, str]]] = defaultdict(set)
        for rule in rules:
            for word in words_given(rule):
                self._givers[word].add((rule.edition, rule.faction))
        spelt = {*keywords, *(name for what, name in self._givers if what == "keyword")}
        models: set[str] = set()
        for entry in contents.entries.values():
            if isinstance(entry, Datasheet):
                spelt.update((entry.name, *entry.keywords, *entry.faction_keywords))
                spelt.update(each.keyword for each in entry.gained_keywords)
                models.update(row.name for size in entry.sizes for row in size.models)
        self._keywords = {keyword_tag(keyword): keyword for keyword in spelt}
        self._of_models = self._keywords | {keyword_tag(name): name for name in models}

    def has(self, rule: Rule, word: Word) -> bool:
        """Whether an army that has the rule can have the word."""
        if word[0] == "keyword":
            return keyword_tag(word[1]) in self._keywords
        if word[0] == _OF_A_MODEL:
            return keyword_tag(word[1]) in self._of_models
        factions = ("", *self._contents.lineage(rule.edition, rule.faction))
        givers = self._givers.get(word, ())
        return word in _CORE or any((rule.edition, each) in givers for each in factions)

    def fault(self, rule: Rule, word: Word) -> Fault:
        """Why the rule's army lacks the word."""
        what, name = word
        if word in self._givers:
            owners = {
                f"{faction or 'the core rules'}"
                + (f" in {edition}th edition" if edition != rule.edition else "")
                for edition, faction in self._givers[word]
                if edition == rule.edition or (rule.edition, faction) not in self._givers[word]
            }
            cause = f'the {what} "{name}" belongs to {" and ".join(sorted(owners))}'
            army = rule.faction or "the core rules"
            return Fault(f"{cause}; no rule of {army} gives it", tolerated=True)
        known = {w[1] for w in (*_CORE, *self._givers) if w[0] == what and self.has(rule, w)}
        if what == "keyword":
            known = set(self._keywords.values())
        elif what == _OF_A_MODEL:
            known = set(self._of_models.values())
        elif what == "value":
            known.add(ENGAGEMENT_RANGE)
        hint = suggestion(name, known - {name})
        if name in (ENEMY, OTHER):
            hint = '; that word is only for the "of" of a distance'
        return Fault(f'there is no {what} "{name}"{hint}')
