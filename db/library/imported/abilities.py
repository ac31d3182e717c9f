"""An imported datasheet's abilities: each joins the rule that the library has for it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from db.imports.records import Ability, SheetRecord
from db.imports.sheets import summary
from db.library.imported.ledger import Account, Ledger
from db.library.imported.matching import Matcher
from db.library.imported.wordings import add_wordings
from db.library.naming import bare, closest, family, is_core_ability, unlabelled
from db.library.withdrawing import withdraw
from models.attack.modifiers import Modifiers
from models.library.datasheet import Datasheet
from models.library.keys import Source
from models.library.wording import Wording
from models.names import fold
from models.rules.condition import Condition
from models.rules.effect import Effect
from models.rules.rule import Rule

_ALIKE = 80
# The usual bracket, with or without a loss of Objective Control, which is not applied.
_DAMAGED = re.compile(
    r"while this model has 1 (\d{1,3}) wounds remaining "
    r"(subtract \d+ from (this models|its) objective control characteristic and )?"
    r"each time (this model|it) makes an attack subtract 1 from the hit roll"
)


def merge_abilities(
    ledger: Ledger,
    matcher: Matcher,
    sheet: Datasheet,
    accounts: Sequence[Account[SheetRecord]],
    newer: bool,
    overruled_by: Source | None,
) -> Datasheet:
    """If the newest account is `newer` its list stands; if it is overruled it adds nothing."""
    newest = accounts[0]
    had = [rule for key in sheet.rules if isinstance(rule := ledger.contents.entries[key], Rule)]
    if newer:
        had = _renamed(ledger, matcher, had, newest)
    rules = list(had)
    for ability in newest.record.abilities if not overruled_by else ():
        known = ability.aside or _match(ability, newest.record.abilities, rules, exactly=newer)
        if not known and _may_add(ledger, sheet, ability, newest):
            rules.append(_added(ledger, sheet, ability, newest))
    if newer and (listed := newest.record.abilities):
        spoken = [_match(ability, listed, rules, exactly=True) for ability in listed]
        for rule in [each for each in rules if each not in spoken]:
            if not _outlives(ledger, rule, accounts):
                rules.remove(rule)
                if rule.kind == "ability":
                    withdraw(ledger.contents, rule, newest.source)
    _add_wordings(ledger, sheet, rules, accounts)
    _note_changes(ledger, sheet, had, rules, accounts)
    return replace(sheet, rules=tuple(dict.fromkeys(rule.key for rule in rules)))


def _renamed(
    ledger: Ledger, matcher: Matcher, had: list[Rule], said: Account[SheetRecord]
) -> list[Rule]:
    """`had`, with the names that a newer source gives the same wordings."""
    listed = said.record.abilities
    spoken = [_match(ability, listed, had, exactly=True) for ability in listed]
    new = [ability for ability, rule in zip(listed, spoken, strict=True) if rule is None]
    rules = []
    for rule in had:
        same = (each for each in new if matcher.has_wording(each.wording, rule))
        if rule.kind == "ability" and rule not in spoken and (ability := next(same, None)):
            new.remove(ability)
            rule = cast(Rule, ledger.rename(rule, ability.name, said))
        rules.append(rule)
    return rules


def _add_wordings(
    ledger: Ledger, sheet: Datasheet, rules: list[Rule], accounts: Sequence[Account[SheetRecord]]
) -> None:
    """An ability with no rule of its own is one more part of the datasheet's wording."""
    texts: dict[str, list[Account[Wording]]] = defaultdict(list)
    for account in accounts:
        record = account.record
        worded = [(sheet.key, part) for part in record.parts]
        for ability in record.abilities:
            rule = _match(ability, record.abilities, rules, exactly=False)
            if ability.wording and rule and rule.kind == "ability":
                worded.append((rule.key, ability.wording))
            elif ability.wording and (rule or ability.aside or account is accounts[0]):
                gone = not rule and not ability.aside
                worded.append(
                    (sheet.key, replace(ability.wording, part=ability.name, superseded=gone))
                )
        for key, wording in worded:
            texts[key].append(Account(account.batch, account.source, wording))
    for key, wordings in texts.items():
        add_wordings(ledger, key, wordings)


def _note_changes(
    ledger: Ledger,
    sheet: Datasheet,
    had: list[Rule],
    rules: list[Rule],
    accounts: Sequence[Account[SheetRecord]],
) -> None:
    said = next((each.record.abilities for each in accounts if each.batch == ledger.latest), ())
    earlier = next((each.record.abilities for each in accounts if each.batch != ledger.latest), ())
    if not said or (sheet.key in ledger.import_only and not earlier):
        return
    names = {bare(each.name): each.name for each in earlier if not each.aside}
    for ability in (each for each in said if not each.aside):
        known = names.pop(bare(ability.name), "") or _match(ability, said, had, exactly=True)
        if not known:
            stands = _match(ability, said, rules, exactly=True)
            ledger.note(
                sheet, "ability", None, ability.name, None if stands else (sheet.source, None)
            )
    kept = {bare(rule.name) for rule in rules}
    if not earlier:
        names = {bare(rule.name): rule.name for rule in had if rule not in rules}
    for name in names.values():
        ledger.note(
            sheet, "ability", name, None, (sheet.source, name) if bare(name) in kept else None
        )


def _match(
    ability: Ability, all_of_them: Sequence[Ability], rules: list[Rule], exactly: bool
) -> Rule | None:
    """Unless `exactly`, Feel No Pain 5+ is the same ability as Feel No Pain 6+."""
    for rule in rules:
        if bare(rule.name) == bare(ability.name):
            return rule
    if is_core_ability(ability.name) or bare(ability.name) == "damaged":
        kin = (rule for rule in rules if family(rule.name) == family(ability.name))
        numbers = re.findall(r"\d*D?\d+", ability.name)[-1:]
        bracket = ability.wording is not None
        same_bracket = (rule for rule in kin if bracket and rule.name.split()[-1:] == numbers)
        return next(same_bracket if exactly else kin, None)
    spoken = {bare(each.name) for each in all_of_them}
    free = {unlabelled(rule.name): rule for rule in rules if bare(rule.name) not in spoken}
    return free.get(closest(unlabelled(ability.name), free, _ALIKE))


def _may_add(
    ledger: Ledger, sheet: Datasheet, ability: Ability, account: Account[SheetRecord]
) -> bool:
    """Not one that an erratum has taken away since, or as a mistake."""
    return not any(
        change.field == "abilities" and bare(str(change.old)) == bare(ability.name)
        for erratum in ledger.contents.errata_on(sheet.key)
        if erratum.correction or account.source.date <= erratum.source.date
        for change in erratum.changes
    )


def _added(
    ledger: Ledger, sheet: Datasheet, ability: Ability, account: Account[SheetRecord]
) -> Rule:
    contents = ledger.contents
    known = len(contents.entries)
    rule = contents.ability(replace(sheet, source=account.source), ability.name)
    if len(contents.entries) > known:
        ledger.import_only.add(rule.key)
    text = ability.wording.text if ability.wording else ""
    if rule.missing and (bracket := _DAMAGED.fullmatch(fold(text))):
        effect = Effect(
            to="bearer",
            condition=Condition(bearer_wounds_at_most=int(bracket[1])),
            attacking=Modifiers(hit=-1),
        )
        rule = replace(rule, missing=False, summary=summary(text), effects=(effect,))
        contents.put(rule)
    return rule


def _outlives(ledger: Ledger, rule: Rule, accounts: Sequence[Account[SheetRecord]]) -> bool:
    """Whether a rule stays although the newest account does not list it."""
    newest, *earlier = accounts
    if rule.kind != "ability":
        # One bracket may be two rules: the core ability, and what the datasheet adds to it.
        return any(_match(each, (), [rule], exactly=True) for each in newest.record.abilities)
    named = (bare(each.name) for account in earlier for each in account.record.abilities)
    printed = ledger.was_printed(rule) or bare(rule.name) in named
    return rule.key in ledger.contents.own or not (printed and ledger.is_newer(newest.source, rule))
