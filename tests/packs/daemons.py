"""Shorthand for the Daemon situations. The enemy's numbers are in raid.py."""

from types import SimpleNamespace

from msgspec.structs import replace

from engine.attack import resolve
from engine.effects.attack.targeting import attack_warnings
from tests.packs.raid import mean_mortal_wounds

# Ten fleshborers at 4+, and as many claws.
HITS = 10 / 2


def shot(table, name, *abilities):
    """Mean wounds lost to the Termagants' guns, given these abilities."""
    shots = table.scenario("Termagants", name, "fleshborer")
    guns = replace(shots.weapons[0], abilities=abilities)
    return resolve(replace(shots, weapons=(guns,))).mean_damage


def warnings_of_a_shot(table, name, shooter="Termagants"):
    return attack_warnings(table.rules, table.id(shooter), table.id(name), "ranged")


def clawed(table, name):
    return table.mean("Termagants", name, "claws")


def abilities(table, name, weapon):
    return set(table.weapon(name, weapon).abilities)


def rerolls_advance(table, name):
    return any("advance" in grant.effect.reroll for grant in table.rules.grants(table.id(name)))


def may_charge(table, name, move):
    return not table.mark(name, move, "charged").warnings


def force_escape(table, rule, enemy):
    """The mean of the mortal wounds that this rule adds, as things stood before it was used."""
    before = table.rules
    table.use(rule, *["Seekers"] * (rule == "Inescapable Manifestations"), enemies=[enemy])
    used = replace(table.battle, waiting=())
    return mean_mortal_wounds(SimpleNamespace(battle=used, rules=before), rule)
