"""The fixed words of each app and language. Tables are keyed by folded text."""

import re

from models.rules.condition import BattleSize

_NUMBER = r"\d{1,2}[,.'’ ]\d{3}|\d{1,5}(?:\.0)?|\?"
_POINTS = r"(?:pts?|points?|punkte?|pkt|puntos?|punti)\b\.?"
# "(100 points)", "[100 pts, 3 Detachment Points]", "(2000 Point limit)".
PRICE = re.compile(
    rf"[(\[] ?({_NUMBER}) ?{_POINTS}(?: limit)?(?: ?[,/][^()\[\]]{{0,40}})? ?[)\]]", re.IGNORECASE
)
# As people type it: "Typhus - 100 pts".
LOOSE_PRICE = re.compile(rf"(?: [-–—]|:)? ({_NUMBER}) ?{_POINTS}$| \((\d{{2,4}})\)$", re.IGNORECASE)
SURCHARGE = re.compile(rf" ?[(\[] ?\+? ?\d{{1,3}} ?{_POINTS} ?[)\]]", re.IGNORECASE)
TOTAL = re.compile(_NUMBER)
DETACHMENT_POINTS = re.compile(
    r" ?[(\[] ?[\d/ ]{1,5} ?(?:detachment points?|dp|points? de d[ée]tachement|kontingentspunkte?"
    r"|puntos? de destacamento|punt[io] distaccamento) ?[)\]]",
    re.IGNORECASE,
)
COUNT = re.compile(r"(\d{1,6}) ?[x×] +(?=\S)|(\d{1,6})[x×](?=[^\W\d])", re.IGNORECASE)
# New Recruit's "Char1: ", "Moun5: ".
TAG = re.compile(r"[a-z]{3,4}\d{1,3} ?: ?", re.IGNORECASE)
DASH = re.compile(r" [-\u2010-\u2014](?: |$)")
AND = re.compile(r"( ?, ?| (?:and|et|und|y|e|&|\+) )", re.IGNORECASE)

FOOTER = re.compile(
    r"(?:exported (?:with|from)|exporte avec|exportiert mit|exportado con|esportato con"
    r"|created with|end of roster)\b"
)
APP_VERSION = re.compile(r"app\w*[^\d,]{0,14}v?(\d)\.\d", re.IGNORECASE)
DATA_VERSION = re.compile(r"(?:dat\w+|données|datos)[^\d\n]{0,14}v(\d{3,5})\b", re.IGNORECASE)
NEW_RECRUIT_VERSION = re.compile(r"new ?recruit[^\d]{0,6}(\d{1,3})\.", re.IGNORECASE)
ATTACHED_UNIT = re.compile(
    r"(?:attached unit|unite attachee|angeschlossene einheit|unidad adjunta) \d+|unite \d+ attachee"
)
OLD_EDITION = re.compile(r"[\[ ]\d+ ?PL ?[,\]]", re.IGNORECASE)
OTHER_GAMES = {
    "Age of Sigmar": re.compile(r"age of sigmar|generals (?:regiment|handbook)|\bdrops \d"),
    "Kill Team": re.compile(r"^kill team \d{4}|\boperatives\b"),
    "The Horus Heresy": re.compile(r"horus heresy|\brite of war\b|legiones astartes"),
    "The Old World": re.compile(r"\bold world\b"),
}


def _each(spellings: str) -> frozenset[str]:
    return frozenset(spelling.strip() for spelling in spellings.split(","))


def _table(**spellings: str) -> dict[str, str]:
    return {each: meaning for meaning, listed in spellings.items() for each in _each(listed)}


# What stands before a colon.
HEADING_LABELS = _table(
    name="army name, list name",
    faction="faction keyword, faction keywords, faction, factions used, army faction, army",
    detachment="detachment, detachments, detachment choice, detachment used, detachment rule",
    disposition="force disposition, force dispositions, disposition, disposition des forces,"
    "dispositions des forces, streitmachtdisposition, streitmachtdispositionen",
    points="total army points, total points, army points, points, total",
    size="battle size",
    edition="edition",
    mode="game mode",
    warlord="warlord",
    enhancement="enhancement, enhancements, army enhancements",
    units="number of units",
    note="army note",
    nothing="secondary, player, player name, team, team name, allied units, data version",
)
UNIT_LABELS = _table(
    enhancement="enhancement, enhancements, e, optimisation, optimisations, verbesserung,"
    "verbesserungen, mejora, mejoras",
    role="attached as, attachee en tant que, attache en tant que, angeschlossen als",
    faction="datasheet from",
    printed="profile, weapon profile, profiles from, unit keywords",
    nothing="categories, rules",
)
WARLORD = _each("warlord, seigneur de guerre, kriegsherr, senor de la guerra")
BODYGUARD = re.compile(r"bodyguard|gardes? du corps|leibwachter|escolta")
LEADS = re.compile(r"(?:leading|supporting|leads)\b ?:? ?(.+)", re.IGNORECASE)
LED_BY = re.compile(r"(?:attached to|led by|supported by)\b ?:? ?(.+)", re.IGNORECASE)
FOOTNOTE = re.compile(r"^(?:this datasheet|cette fiche|dieses datenblatt) ")
ERRORS = _each("errors, erreurs, fehler")
SECTIONS = _each(
    "attached units, character, characters, battleline, dedicated transport, dedicated transports,"
    "other datasheets, allied units, allies, epic hero, epic heroes, infantry, mounted, beast,"
    "beasts, swarm, swarms, monster, monsters, vehicle, vehicles, aircraft, fortification,"
    "fortifications, other, configuration, army roster, show hide options, uncategorized,"
    "unites attachees, personnage, personnages, ligne, transport assigne, transports assignes,"
    "autres fiches techniques, unites alliees, angeschlossene einheiten, charaktermodelle,"
    "linientruppen, angeschlossene transporter, weitere datenblatter, verbundete einheiten"
)
SIZES: dict[str, BattleSize] = {
    "combat patrol": "Combat Patrol",
    "patrouille": "Combat Patrol",
    "kampfpatrouille": "Combat Patrol",
    "boarding actions": "Boarding Actions",
    "boarding patrol": "Boarding Actions",
    "incursion": "Incursion",
    "strike force": "Strike Force",
    "force de frappe": "Strike Force",
    "einsatzverband": "Strike Force",
    "onslaught": "Onslaught",
}
SIZE_BY_POINTS: dict[int, BattleSize] = {1000: "Incursion", 2000: "Strike Force", 3000: "Onslaught"}
DISPOSITIONS = {
    spelling: name
    for name, others in {
        "Take and Hold": "prendre et tenir, einnehmen und halten",
        "Purge the Foe": "eliminez ladversaire",
        "Disruption": "distruption, perturbation, storung",
        "Reconnaissance": "aufklarung",
        "Priority Assets": "atouts prioritaires, prioritatsziele",
    }.items()
    for spelling in (name.lower(), *_each(others))
}
# Other names of factions. One that is missing costs little: the units then tell the faction.
FACTION_NAMES = {
    "Adeptus Astartes": "Space Marines",
    "Adepta Sororitas": "Sisters of Battle",
    "Aeldari": "Asuryani, Craftworlds, Harlequins, Ynnari",
    "Agents of the Imperium": "Imperial Agents, Agents Impériaux, Imperiale Agenten",
    "Astra Militarum": "Imperial Guard",
    "Chaos Daemons": "Legiones Daemonica, Daemons, Démons du Chaos, Chaosdämonen",
    "Chaos Knights": "Chevaliers du Chaos, Chaosritter",
    "Chaos Space Marines": "Heretic Astartes, Space Marines du Chaos",
    "Genestealer Cults": "Cultes Genestealers, Symbiontenkulte",
    "Grey Knights": "Chevaliers Gris",
    "Imperial Knights": "Chevaliers Impériaux, Imperiale Ritter",
    "Leagues of Votann": "Ligues de Votann",
    "T’au Empire": "T’au, Empire T’au, Sternenreich der T’au",
    "Tyranids": "Tyranides, Tyraniden",
}


def number(text: str) -> int | None:
    """A total with any thousands separator; None for "?"."""
    digits = re.sub(r"\D", "", text.removesuffix(".0"))
    return int(digits) if digits else None
