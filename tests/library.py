"""Questions that only the tests ask of a library."""

from db.library import Library
from db.library.catalogue import Catalogue
from db.library.muster import RULE_KINDS
from models.army import Army
from models.library.datasheet import Detachment
from models.rules.rule import Rule


def rules_of_the_packs(library: Library) -> tuple[Rule, ...]:
    """Every rule that a pack defines, as its errata have left it."""
    return tuple(rule for rule in library.store.where(Rule, kind=RULE_KINDS) if not rule.missing)


def detachments_of(library: Library, army: Army) -> tuple[Detachment, ...]:
    """An InputError if the library lacks one of them."""
    catalogue = Catalogue(library.store, army.edition, army.faction, army.mode)
    return tuple(map(catalogue.detachment, army.detachments))
