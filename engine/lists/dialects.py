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
LOOSE_PRICE = re.compile(
    rf"(?: ?[-–—=@|]|[:,;])? ?(?<![\w.,])(\d{{1,2}}[,.]\d{{3}}|\d{{1,4}}) ?{_POINTS}", re.IGNORECASE
)
# Ironbuilt's "575 / 2000 pts · 4 units".
POINTS_OF_LIMIT = re.compile(
    rf"({_NUMBER}) ?/ ?({_NUMBER}) ?{_POINTS}(?:\W+(\d{{1,3}}) units?)?", re.IGNORECASE
)
SURCHARGE = re.compile(rf" ?[(\[] ?\+? ?\d{{1,3}} ?{_POINTS} ?[)\]]", re.IGNORECASE)
TOTAL = re.compile(_NUMBER)
DETACHMENT_POINTS = re.compile(
    r" ?[(\[] ?[\d/ ]{1,5} ?(?:detachment points?|dp|points? de d[ée]tachement|kontingentspunkte?"
    r"|detachement[- ]?punkte?|puntos? de destacamento|punt[io] (?:di )?distaccamento) ?[)\]]",
    re.IGNORECASE,
)
COUNT = re.compile(r"(\d{1,6}) ?[x×] +(?=\S)|(\d{1,6})[x×](?=[^\W\d])", re.IGNORECASE)
# New Recruit's "Char1: " and "Moun5: ", and a player's own "CHAR 1 : " or "Unit 2 - ".
TAG = re.compile(
    r"[a-z]{3,4}\d{1,3} ?: ?|(?:char|character|leader|unit|squad|hq) ?#?\d{1,3}(?: ?[:.)]| [-–]) ?",
    re.IGNORECASE,
)
NUMBERING = re.compile(
    r"\(?\d{1,3}[.):] ?(?=\d+ ?[x× ]|[^\W\d])|\d{1,2} [-–] |#\d{1,3}[.:]? ", re.IGNORECASE
)
WARLORD_MARK = re.compile(r" ?[(\[] ?(?:warlord|wl) ?[)\]]", re.IGNORECASE)
# Ironbuilt sets its sections between rules.
RULED = re.compile(r"─{2,} ?\w[^─]*─{2,}")
DASH = re.compile(r" [-\u2010-\u2014](?: |$)")
AND = re.compile(r"( ?, ?| (?:and|et|und|y|e|&|\+) )", re.IGNORECASE)

FOOTER = re.compile(
    r"(?:exported (?:with|from)|exporte avec|exportiert mit|exportado con|esportato con"
    r"|created with|end of roster|https? (?:www )?ironbuilt)\b"
)
APP_VERSION = re.compile(r"app\w*[^\d,]{0,14}v?(\d)\.\d", re.IGNORECASE)
DATA_VERSION = re.compile(r"(?:dat\w+|données)[^\d\n]{0,14}v(\d{3,5})\b", re.IGNORECASE)
NEW_RECRUIT_VERSION = re.compile(r"new ?recruit[^\d]{0,6}(\d{1,3})\.", re.IGNORECASE)
ATTACHED_UNIT = re.compile(
    r"(?:attached unit|unite attachee|ange(?:schlossene|gliederte) einheit"
    r"|unidad (?:adjunta|acoplada)|unita (?:associata|aggregata)) (?:\d+|[a-z]{1,2})(?: \d+ pts)?"
    r"|unite \d+ attachee"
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
    faction="faction keyword, faction keywords, faction, factions used, army faction, army,"
    "faccion, fazione, fraktion",
    detachment="detachment, detachments, detachment choice, detachment used, detachment rule,"
    "detachement, destacamento, destacamentos, distaccamento, distaccamenti",
    disposition="force disposition, force dispositions, disposition, disposition des forces,"
    "dispositions des forces, streitmachtdisposition, streitmachtdispositionen,"
    "streitkrafteaufstellung, streitkrafteaufstellungen, disposicion de fuerza,"
    "disposicion de la fuerza, disposiciones de fuerza, disposiciones de la fuerza,"
    "disposizione delle forze, disposizioni delle forze, disposizione della forza",
    limit="points limit, point limit",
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
    "verbesserungen, aufwertung, mejora, mejoras, potenziamento, potenziamenti",
    role="attached as, attachee en tant que, attache en tant que, angeschlossen als,"
    "angegliedert als, adjunta como, adjunto como, acoplada como, acoplado como, associata come,"
    "associato come, aggregata come, aggregato come",
    totals="weapon, weapons, ranged weapons, melee weapons, wargear, equipment, gear, loadout",
    faction="datasheet from",
    printed="profile, weapon profile, profiles from, unit keywords",
    nothing="categories, rules",
)
WARLORD = _each(
    "warlord, seigneur de guerre, kriegsherr, senor de la guerra, signore della guerra, condottiero"
)
BODYGUARD = re.compile(
    r"bodyguard|gardes? du corps|leibwachter|escolta|guardaespaldas|guardi[ae] del corpo"
)
LEADS = re.compile(r"(?:leading|supporting|leads|joins|joining)\b ?:? ?(.+)", re.IGNORECASE)
LED_BY = re.compile(r"(?:attached to|led by|supported by)\b ?:? ?(.+)", re.IGNORECASE)
# Ironbuilt ends a leader with these words, above its bodyguard.
LEADS_THE_NEXT = "attached to"
FOOTNOTE = re.compile(r"^(?:this datasheet|cette fiche|dieses datenblatt|esta hoja|questa scheda) ")
ERRORS = _each("errors, erreurs, fehler, errores, errori")
SECTIONS = _each(
    "attached units, character, characters, battleline, dedicated transport, dedicated transports,"
    "other datasheets, allied units, allies, epic hero, epic heroes, infantry, mounted, beast,"
    "beasts, swarm, swarms, monster, monsters, vehicle, vehicles, aircraft, fortification,"
    "fortifications, other, configuration, army roster, show hide options, uncategorized,"
    "unites attachees, personnage, personnages, ligne, transport assigne, transports assignes,"
    "autres fiches techniques, unites alliees, angeschlossene einheiten, charaktermodelle,"
    "linientruppen, angeschlossene transporter, weitere datenblatter, verbundete einheiten,"
    "angegliederte einheiten, angeschlossene transportfahrzeuge, andere datenblatter,"
    "unidades adjuntas, unidades acopladas, personaje, personajes, linea de batalla,"
    "transporte dedicado, transportes dedicados, transporte asignado, transportes asignados,"
    "otras hojas de datos, fortificaciones, unidades aliadas, unita associate, unita aggregate,"
    "personaggio, personaggi, linea di battaglia, truppe di linea, linea, trasporto dedicato,"
    "trasporti dedicati, trasporti appositi, altre schede tecniche, fortificazioni, unita alleate,"
    "attached characters, unattached characters, leaders, hq, troops, elites, fast attack,"
    "heavy support, transport, transports, units, other units"
)
SIZES: dict[str, BattleSize] = {
    "combat patrol": "Combat Patrol",
    "patrouille": "Combat Patrol",
    "kampfpatrouille": "Combat Patrol",
    "patrouille de combat": "Combat Patrol",
    "patrulla de combate": "Combat Patrol",
    "pattuglia da combattimento": "Combat Patrol",
    "boarding actions": "Boarding Actions",
    "boarding patrol": "Boarding Actions",
    "incursion": "Incursion",
    "incursione": "Incursion",
    "scharmutzel": "Incursion",
    "fuerza de choque": "Strike Force",
    "forza dattacco": "Strike Force",
    "forza dassalto": "Strike Force",
    "embestida": "Onslaught",
    "strike force": "Strike Force",
    "force de frappe": "Strike Force",
    "einsatzverband": "Strike Force",
    "onslaught": "Onslaught",
}
DISPOSITIONS = {
    spelling: name
    for name, others in {
        "Take and Hold": "prendre et tenir, einnehmen und halten, tomar y mantener,"
        "ocupar y mantener, prendere e mantenere, conquistare e mantenere",
        "Purge the Foe": "eliminez ladversaire, purgar al enemigo, purga al enemigo,"
        "epurare il nemico, epura il nemico",
        "Disruption": "distruption, perturbation, storung, disrupcion, perturbacion, disturbo",
        "Reconnaissance": "aufklarung, recon, reconocimiento, ricognizione",
        "Priority Assets": "atouts prioritaires, prioritatsziele, activos prioritarios,"
        "risorse prioritarie",
    }.items()
    for spelling in (name.lower(), *_each(others))
}
# Factions in other languages. One that is missing costs little: the units then tell the faction.
FACTION_NAMES: dict[str, tuple[str, ...]] = {
    "Adeptus Astartes": ("Marines Espaciales",),
    "Adepta Sororitas": ("Hermanas de Batalla",),
    "Agents of the Imperium": (
        "Agents Impériaux",
        "Imperiale Agenten",
        "Agentes Imperiales",
        "Agenti Imperiali",
    ),
    "Black Templars": ("Templarios Negros", "Templari Neri"),
    "Blood Angels": ("Ángeles Sangrientos", "Angeli Sanguinari"),
    "Chaos Daemons": ("Démons du Chaos", "Chaosdämonen", "Demonios del Caos", "Demoni del Caos"),
    "Chaos Knights": (
        "Chevaliers du Chaos",
        "Chaosritter",
        "Caballeros del Caos",
        "Cavalieri del Caos",
    ),
    "Chaos Space Marines": (
        "Space Marines du Chaos",
        "Marines Espaciales del Caos",
        "Space Marines del Caos",
    ),
    "Dark Angels": ("Ángeles Oscuros", "Angeli Oscuri"),
    "Death Guard": ("Guardia de la Muerte", "Guardia della Morte"),
    "Deathwatch": ("Vigías de la Muerte", "Guardianes de la Muerte"),
    "Emperor’s Children": ("Hijos del Emperador", "Figli dell’Imperatore"),
    "Genestealer Cults": (
        "Cultes Genestealers",
        "Symbiontenkulte",
        "Cultos Genestealer",
        "Culti dei Genoraptor",
    ),
    "Grey Knights": ("Chevaliers Gris", "Caballeros Grises", "Cavalieri Grigi"),
    "Imperial Fists": ("Puños Imperiales", "Magli Imperiali"),
    "Imperial Knights": (
        "Chevaliers Impériaux",
        "Imperiale Ritter",
        "Caballeros Imperiales",
        "Cavalieri Imperiali",
    ),
    "Iron Hands": ("Manos de Hierro", "Mani di Ferro"),
    "Leagues of Votann": (
        "Ligues de Votann",
        "Ligas de Votann",
        "Leghe di Votann",
        "Leghe dei Votann",
    ),
    "Necrons": ("Necrones",),
    "Orks": ("Orkos", "Orki"),
    "Raven Guard": ("Guardia del Cuervo", "Guardia del Corvo"),
    "Salamanders": ("Salamandras", "Salamandre"),
    "Space Wolves": ("Lobos Espaciales", "Lupi Siderali"),
    "T’au Empire": ("Empire T’au", "Sternenreich der T’au", "Imperio T’au", "Impero T’au"),
    "Thousand Sons": ("Mil Hijos", "Stirpe dei Mille"),
    "Tyranids": ("Tyranides", "Tyraniden", "Tiránidos", "Tiranidi"),
    "White Scars": ("Cicatrices Blancas", "Furie Bianche"),
    "World Eaters": ("Devoradores de Mundos", "Divoratori di Mondi"),
}
# Choices that New Recruit lists among the wargear, or puts before a unit's name.
MARKS = _each("khorne, nurgle, slaanesh, tzeentch, chaos undivided")


def number(text: str) -> int | None:
    """A total with any thousands separator; None for "?"."""
    digits = re.sub(r"\D", "", text.removesuffix(".0"))
    return int(digits) if digits else None
