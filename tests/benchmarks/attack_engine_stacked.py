"""The heaviest attacks that two legal armies can make: the largest units, with rules stacked.

Profiles are typical of their kind, not any one datasheet's. Each attack draws two to five of the
rules that multiply the engine's work, which is more than most detachments can bring together.
"""

SINGLE_REROLLS = [["hit"], ["wound"], ["damage"], ["hit", "wound"], ["hit", "wound", "damage"]]


def _weapons(rows):
    fields = ("count", "A", "skill", "S", "AP", "D", "abilities")
    return [
        {"name": f"Weapon {number}", "range": 24} | dict(zip(fields, row, strict=True))
        for number, row in enumerate(rows, 1)
    ]


ATTACKERS = {
    "20 in melee with two leaders": [
        (19, 4, 3, 5, -1, 1, ["Sustained Hits 1"]),
        (1, 4, 4, 10, -2, 2, ["Sustained Hits 1"]),
        (1, 9, 2, 10, -2, 2, ["Devastating Wounds"]),
        (1, 4, 3, 9, -2, "D3", ["Precision"]),
    ],
    "20 rifles with special weapons": [
        (14, 2, 4, 3, 0, 1, ["Rapid Fire 1", "Lethal Hits"]),
        (2, 1, 4, 8, -3, 2, ["Rapid Fire 1", "Hazardous"]),
        (2, 1, 4, 9, -4, "D6", ["Melta 2"]),
        (2, "D6", None, 4, 0, 1, ["Torrent"]),
        (1, 1, 3, 4, -2, 2, ["Precision"]),
        (1, "D6", 3, 6, -2, "D3", ["Psychic", "Blast", "Devastating Wounds"]),
    ],
    "10 elite with a leader": [
        (10, 4, 2, 4, -2, 1, ["Devastating Wounds"]),
        (1, 5, 2, 6, -2, 2, ["Devastating Wounds", "Twin-linked"]),
    ],
    "6 with flamers and launchers": [
        (6, "D6+1", None, 4, 0, 1, ["Torrent", "Twin-linked"]),
        (6, "D6", 3, 4, 0, 1, ["Blast"]),
        (1, 4, 2, 4, -1, 2, ["Precision"]),
    ],
    "a battle tank": [
        (1, "D6+3", 3, 12, -2, 3, ["Blast"]),
        (1, 18, 3, 4, 0, 1, ["Twin-linked"]),
        (2, 6, 3, 6, 0, 1, ["Devastating Wounds"]),
        (2, 2, 3, 9, -4, "D6", ["Melta 2"]),
        (1, 1, 3, 12, -3, "D6+1", []),
    ],
    "a Titanic walker": [
        (1, "D3", 3, 18, -5, "D6+8", ["Blast"]),
        (1, "D6+3", 3, 9, -4, 3, ["Blast", "Hazardous"]),
        (1, 18, 3, 6, -2, 2, []),
        (2, 1, 3, 9, -4, "D6", ["Melta 2", "Twin-linked"]),
        (2, 1, 3, 12, -6, "D6+1", ["Devastating Wounds"]),
        (2, "D6", 3, 6, 0, 1, ["Blast", "Twin-linked"]),
        (1, "3D6", None, 8, -1, 2, ["Torrent"]),
    ],
}


def _models(name, count, toughness, save, wounds, **others):
    return {"name": name, "count": count, "T": toughness, "Sv": save, "W": wounds} | others


def _leader(name, toughness, save, wounds, **others):
    return _models(name, 1, toughness, save, wounds, character=True, **others)


TARGETS = {
    "20 with a leader": [_models("Horde", 20, 4, 7, 1, FNP=5), _leader("Lord", 7, 2, 6, InSv=4)],
    "20 with two leaders": [
        _models("Mob", 19, 5, 5, 1),
        _models("Boss", 1, 5, 5, 2),
        _leader("Chief", 5, 4, 6, InSv=5),
        _leader("Medic", 5, 5, 4, FNP=5),
    ],
    "20 in mixed armour": [
        _models("Veteran", 12, 4, 3, 2),
        _models("Squire", 8, 4, 4, 2),
        _leader("Marshal", 4, 2, 6, InSv=4),
        _leader("Herald", 4, 3, 4),
    ],
    "10 heavy with two leaders": [
        _models("Shield", 5, 5, 2, 4, InSv=4),
        _models("Claws", 5, 5, 2, 3, InSv=5),
        _leader("Captain", 5, 2, 6, InSv=4, FNP=4),
        _leader("Ancient", 5, 2, 5, InSv=4),
    ],
    "10 with a fragile save": [
        _models("Guard", 10, 3, 4, 1, InSv=6),
        _leader("Noble", 3, 4, 4, InSv=2, modifiers=[{"fragile_invulnerable": True}]),
    ],
    "a Titanic walker": [_models("Walker", 1, 13, 2, 28, InSv=5, FNP=6)],
}


def _rules(rng):
    return [
        {"reroll_one": rng.choice(SINGLE_REROLLS)},
        {"reroll_one": [rng.choice(["attacks", "hit", "wound", "damage"])]},
        {"reroll_one": ["save"]},
        {"negate_failed_saves": rng.choice([1, 1, 2])},
        {"precision_on_critical_hit": True},
        {"abilities": ["Precision"]},
        {"ap_on_critical_wound": 1},
        {"abilities": ["Sustained Hits 1", "Lethal Hits"], "critical_hit": 5},
        {"abilities": ["Devastating Wounds"]},
        {"reroll_hits": "fails", "reroll_wounds": "fails"},
        {"reroll_saves": "ones"},
        {"feel_no_pain": 5},
    ]


def stacked(rng, _scale):
    attacker, target = rng.choice(sorted(ATTACKERS)), rng.choice(sorted(TARGETS))
    rules = rng.sample(_rules(rng), rng.randint(2, 5))
    return {
        "name": f"{attacker} into {target}",
        "edition": rng.choice([10, 11, 11]),
        "weapons": _weapons(ATTACKERS[attacker]),
        "target": {"keywords": ["Infantry"], "models": TARGETS[target]},
        "modifiers": [rule | {"source": f"Rule {n}"} for n, rule in enumerate(rules, 1)],
        "choices": {"precision": True},
        "situation": {"half_range": True},
    }
