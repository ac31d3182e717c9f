"""Scenarios made up from a seed, as JSON values, that between them use every field."""

import random

SIGNED = [-2, -1, 1, 2]
REROLL = ["ones", "ones and twos", "fails", "non-critical"]
ON_ATTACKS = {
    "hit": SIGNED,
    "wound": SIGNED,
    "wound_if_stronger": [-1, -2],
    "wound_if_weaker": [1, -1],
    "skill": SIGNED,
    "strength": [-1, 1],
    "attacks": [-1, 1],
    "names_weapon": [True],
    "abilities": [["Lethal Hits"], ["Sustained Hits 1"], ["Anti-Infantry 4+"], ["Precision"]],
    "critical_hit": [3, 4, 5],
    "critical_wound": [3, 5],
    "ap_on_critical_hit": [1, 3],
    "ap_on_critical_wound": [1, 3],
    "damage_on_critical_hit": [1],
    "damage_on_critical_wound": [1, 2],
    "precision_on_critical_hit": [True],
    "precision_on_critical_wound": [True],
    "loses_abilities": [["Blast"], ["Heavy", "Devastating Wounds"]],
    "cannot_attack": [True],
    "blast_while_engaged": [True],
    "hazard_roll": [1, -2],
    "reroll_hazard": [True],
    "snap_hit": [4, 5],
    "critical_hit_on_success": [2, 5],
    "critical_wound_on_success": [2, 5],
    "hit_fails_on": [1, 3, 5, 6],
    "ignore_blast": [True],
    "reroll_hits": REROLL,
    "reroll_wounds": REROLL,
    "reroll_damage": ["ones", "low"],
    "reroll_attacks": ["ones", "low"],
    "reroll_one": [["attacks"], ["hit"], ["wound"], ["save"], ["damage"], ["hit", "wound"]],
    "ignore_modifiers": [
        ["hit"],
        ["skill"],
        ["hit", "wound"],
        ["engaged"],
        ["attacks", "strength", "ap", "damage"],
    ],
    "change_to_six": [["hit"], ["wound"], ["damage"], ["hit", "wound"]],
    "substitute": [["hit"], ["wound"], ["save"], ["damage"], ["hit", "wound", "damage"]],
    "substitute_value": [3, 4, 5],
}
ON_MODELS = {
    "ap": [-1, 1],
    "damage": [-1, 1],
    "toughness": [-1, 1, 2],
    "save": [-1, 1],
    "only_if": ["Damage 1", "cover"],
    "improve_save_to": [3, 4],
    "save_roll": [-1, 1, 2],
    "invulnerable_roll": [1, -1],
    "set_damage": [1, 2],
    "invulnerable": [3, 4, 5],
    "fragile_invulnerable": [True],
    "negate_failed_saves": [1, 2],
    "cover": [True],
    "stealth": [True],
    "reroll_saves": ["ones", "fails"],
    "reroll_invulnerable": ["ones", "fails"],
    "damage_reduction": [1, 1, -1],
    "halve_damage": [True],
    "feel_no_pain": [4, 6],
    "feel_no_pain_mortal": [3, 4],
    "feel_no_pain_psychic": [3, 4],
    "feel_no_pain_bonus": [1],
}
MODIFIERS = ON_ATTACKS | ON_MODELS
SITUATIONS = {
    "half_range": 0.5,
    "charged": 0.4,
    "stationary": 0.4,
    "cover": 0.3,
    "snap": 0.1,
    "indirect": 0.1,
    "spotter": 0.5,
    "engaged": 0.08,
    "engaged_elsewhere": 0.05,
    "target_engaged": 0.08,
    "plunging": 0.15,
}
ABILITIES = [
    *("Anti-Infantry 3+", "Anti-Vehicle 2+", "Anti-non-Monster/Vehicle 5+", "Assault", "Blast"),
    *("Cleave 1", "Pistol", "Close-quarters", "Extra Attacks", "Hazardous", "Heavy", "Lance"),
    *("Hunter: Monster/Vehicle", "Ignores Cover", "Indirect Fire", "Melta 2", "Melta D3"),
    *("Lethal Hits", "Lethal Hits: non-Monster/Vehicle", "One Shot", "Psychic", "Rapid Fire 1"),
    *("Rapid Fire D3", "Sustained Hits 1", "Sustained Hits D3", "Torrent", "Twin-linked"),
    *("Anti-Character 2+", "Devastating Wounds: non-Character"),
    *["Devastating Wounds", "Precision"] * 4,
]
# A modifier that does nothing alone comes with what it acts on.
_WEAPON_FOR = {
    "names_weapon": {"abilities": ["Extra Attacks"]},
    "feel_no_pain_psychic": {"abilities": ["Psychic"]},
    "feel_no_pain_mortal": {"abilities": ["Devastating Wounds"]},
    "critical_hit": {"abilities": ["Lethal Hits"]},
    "critical_hit_on_success": {"abilities": ["Sustained Hits 1"]},
    "critical_wound_on_success": {"abilities": ["Devastating Wounds"]},
    "ignore_blast": {"abilities": ["Blast"]},
    "fragile_invulnerable": {"A": 2, "AP": -3},
    "reroll_damage": {"D": "D3"},
    "reroll_attacks": {"A": "D3"},
    "halve_damage": {"D": 3},
    "set_damage": {"D": "D6", "abilities": ["Melta 2"]},
    "only_if": {"D": 1},
    "loses_abilities": {"abilities": ["Blast", "Heavy", "Devastating Wounds"]},
    "blast_while_engaged": {"abilities": ["Blast"]},
    "hazard_roll": {"abilities": ["Hazardous"]},
    "reroll_hazard": {"abilities": ["Hazardous"]},
    "damage_reduction": {"D": 2},
}
_MODIFIERS_FOR = {
    "names_weapon": {"attacks": 1},
    "ignore_modifiers": {"hit": -1, "skill": -1, "wound": -1, "ap": -1, "damage_reduction": 1},
    "substitute_value": {"substitute": ["hit", "wound", "save", "damage"]},
    "fragile_invulnerable": {"invulnerable": 3},
    "reroll_invulnerable": {"invulnerable": 4},
    "invulnerable_roll": {"invulnerable": 4},
    "only_if": {"save_roll": 1, "feel_no_pain": 5},
}
_SITUATION_FOR = {"snap_hit": {"snap": 1}, "blast_while_engaged": {"engaged": 1}}
_KEYWORDS = [["Infantry"], ["Infantry"], ["Vehicle"], ["Monster"], ["Vehicle", "Aircraft"]]


class _Maker(random.Random):
    def some(self, table, most):
        names = self.sample(sorted(table), self.randint(0, most))
        return {name: self.choice(table[name]) for name in names}

    def switches(self, chances):
        return {name: True for name, chance in chances.items() if self.random() < chance}

    def model(self, small, character):
        wounds = self.randint(1, 3 if small else 5)
        row = {
            "name": "Leader" if character else "Trooper",
            "count": 1 if character else self.randint(1, 2 if small else 5),
            "T": self.choice([3, 4, 4, 5, 7]),
            "Sv": self.choice([2, 3, 3, 4, 6, 7]),
            "W": wounds,
            "character": character,
        }
        row |= self.some({"InSv": [4, 5], "InSv_melee": [4], "InSv_ranged": [3], "FNP": [5]}, 1)
        if self.random() < 0.3:
            row["wounds_lost"] = self.randrange(wounds)
        if self.random() < 0.3:
            row["modifiers"] = [self.some(ON_MODELS, 2) | {"source": row["name"]}]
        if self.random() < 0.15:
            row["situation"] = {"cover": self.random() < 0.5}
        return row

    def unit(self, small):
        troops = [self.model(small, False) for _ in range(self.choice([0, 1, 1, 2, 3]))]
        if troops and self.random() < 0.3:
            troops.append(troops[0] | {"T": 6, "FNP": 4, "wounds_lost": 0})
        leaders = [self.model(small, True) for _ in range(self.choice([not troops, 1, 1, 2]))]
        models = self.sample(troops + leaders, len(troops + leaders))
        return {"keywords": self.choice(_KEYWORDS), "models": models}

    def weapon(self, small, strength, ranged):
        row = {
            "name": f"S{strength} weapon",
            "count": 1 if small else self.randint(1, 3),
            "range": 24 if ranged else "melee",
            "A": self.choice([1, 1, 2] if small else [1, 2, 4, "D3", "D6", "2D3+1"]),
            "skill": self.randint(2, 5),
            "S": strength,
            "AP": -self.randint(0, 3),
            "D": self.choice([1, 1, 2, 3, "D3"] if small else [1, 2, 3, "D3", "D6", "2D3", "D6+1"]),
            "abilities": self.sample(ABILITIES, self.randint(0, 3)),
        }
        if self.random() < 0.4:
            row["modifiers"] = [self.some(MODIFIERS, 2) | {"source": row["name"]}]
        if self.random() < 0.15:
            row["situation"] = {self.choice(["half_range", "charged"]): self.random() < 0.5}
        if self.random() < 0.15:
            row["choices"] = {self.choice(["precision", "lethal_hits"]): self.random() < 0.5}
        return row

    def mortal_wounds(self, small):
        outcomes = self.choice(
            [
                [{"on": 4, "target": 1}],
                [{"on": 1, "attacker": 1}, {"on": 2}, {"on": 5, "target": 1}],
                [{"on": 1, "attacker": "D3"}, {"on": 2, "target": "D3"}, {"on": 6, "target": 4}],
            ]
        )
        extras = self.switches({"psychic": 0.3, "after_attacks": 0.5}) | self.some({"most": [2]}, 1)
        return {"dice": 1 if small else self.randint(1, 6), "outcomes": outcomes, **extras}


def generate(seed, small):
    """Successive seeds feature each modifier in turn, in one edition and then the other."""
    make = _Maker(2 * seed + small)
    featured = sorted(MODIFIERS)[seed // 2 % len(MODIFIERS)]
    ranged = make.random() < 0.7 or featured in ("snap_hit", "cover", "stealth")
    strengths = make.sample([3, 6, 9], make.choice([1, 1, 2] if small else [1, 2, 3]))
    weapons = [make.weapon(small, strength, ranged) for strength in strengths]
    weapons[0] |= _WEAPON_FOR.get(featured, {})
    situation = make.switches(SITUATIONS | _SITUATION_FOR.get(featured, {}))
    for switch, ability in (("indirect", "Indirect Fire"), ("engaged", "Pistol")):
        weapons[0]["abilities"] = weapons[0]["abilities"] + [ability] * (switch in situation)
    if not small and make.random() < 0.3:
        weapons.append(weapons[0] | {"name": "Twin", "A": 3})
    rule = _MODIFIERS_FOR.get(featured, {}) | {featured: make.choice(MODIFIERS[featured])}
    choices = {"precision": 0.7, "fish_hits": 0.3, "fish_wounds": 0.3, "criticals_first": 0.5}
    scenario = {
        "edition": 10 + seed % 2,
        "weapons": weapons,
        "mortal_wounds": [make.mortal_wounds(small)] if make.random() < 0.15 else [],
        "target": make.unit(small),
        "attacker": {"keywords": make.choice(_KEYWORDS)},
        "situation": situation,
        "modifiers": [rule | {"source": "First"}, make.some(MODIFIERS, 2) | {"source": "Second"}],
        "choices": make.switches(choices) | {"lethal_hits": make.random() < 0.7},
        "rulings": make.switches({"reduce_devastating": 0.5, "snap_criticals": 0.5}),
    }
    leaders = [n for n, row in enumerate(scenario["target"]["models"]) if row["character"]]
    if leaders and make.random() < 0.4:
        scenario["choices"]["precision_model"] = leaders[-1]
    if make.random() < 0.6:
        rows = make.unit(small)["models"]
        scenario["attacker"]["models"] = [row | make.switches({"hazardous": 0.4}) for row in rows]
    return scenario
