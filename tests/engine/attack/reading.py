"""The roller's own reading of a scenario. It imports nothing from Tallyman."""

import re
from dataclasses import dataclass, field

REROLLS = [None, "ones", "ones and twos", "low", "fails", "non-critical"]
LARGE = {"monster", "vehicle"}


def dice_of(text):
    """(how many, sides, bonus)."""
    match = re.fullmatch(r"(\d*)D(\d)(?:\+(\d+))?", str(text).upper())
    return (int(match[1] or 1), int(match[2]), int(match[3] or 0)) if match else (0, 0, int(text))


def average(dice):
    return dice[0] * (dice[1] + 1) / 2 + dice[2]


def clamp(value, least, most):
    return max(least, min(most, value))


class Rules:
    """The modifiers of several parts of a scenario."""

    def __init__(self, *holders, facts=()):
        given = [dict(rule) for holder in holders for rule in holder.get("modifiers", [])]
        self.all = [rule for rule in given if "only_if" not in rule or rule["only_if"] in facts]
        ignored = {name for names in self.each("ignore_modifiers") for name in names}
        for rule in self.all:
            for name in ignored & {"attacks", "strength", "ap", "damage"}:
                rule[name] = max(0, rule.get(name, 0))
            if "damage" in ignored:
                rule["damage_reduction"] = min(0, rule.get("damage_reduction", 0))
                rule["halve_damage"] = False
                rule.pop("set_damage", None)

    def each(self, name):
        return [rule[name] for rule in self.all if name in rule]

    def sum(self, name):
        return sum(self.each(name))

    def best(self, name, *others):
        return min([*self.each(name), *others])

    def reroll(self, name, *others):
        return max([None, *self.each(name), *others], key=REROLLS.index)

    def single_uses(self):
        uses = [(roll, r["source"]) for r in self.all for roll in r.get("reroll_one", [])]
        for rule in self.all:
            uses += [(f"{roll} six", rule["source"]) for roll in rule.get("change_to_six", [])]
            uses += [
                ("negate", rule["source"], n) for n in range(rule.get("negate_failed_saves", 0))
            ]
        return sorted(uses)

    def substitute(self, roll):
        """(the face, the rule) of the best die that can stand in for the roll."""
        offers = [r for r in self.all if roll in r.get("substitute", [])]
        best = max(offers[::-1], key=lambda r: r.get("substitute_value", 6), default=None)
        return best and (best.get("substitute_value", 6), best["source"])

    def feel_no_pain(self, model, psychic, mortal):
        needed = self.best("feel_no_pain", model.get("FNP", 7))
        needed = self.best("feel_no_pain_psychic", needed) if psychic else needed
        needed = self.best("feel_no_pain_mortal", needed) if mortal else needed
        return max(2, needed - self.sum("feel_no_pain_bonus"))


@dataclass
class Guard:
    """One target model against one weapon."""

    rules: Rules
    toughness: int
    save: int
    invulnerable: int
    cover: bool


@dataclass
class Gun:
    row: dict
    rules: Rules
    at: dict
    choices: dict
    has: dict
    ranged: bool
    guards: list = field(default_factory=list)
    # What each row of this pool brings.
    members: list = field(default_factory=list)


def models_of(unit):
    """Every single model, as (its row's number, its row, its wounds left)."""
    return [
        (number, row, row["W"] - (row.get("wounds_lost", 0) if n == 0 else 0))
        for number, row in enumerate(unit.get("models", []))
        for n in range(row["count"])
    ]


def keywords_of(unit):
    """A unit has the keywords of all its models."""
    of_models = {"character" for _, row, _ in models_of(unit) if row.get("character")}
    return {word.lower() for word in unit.get("keywords", [])} | of_models


def _abilities(texts, keywords):
    has = {}
    for text in map(str.lower, texts):
        if anti := re.fullmatch(r"anti-(.*) (\d)\+", text):
            text = f"anti {anti[2]}: {anti[1]}"
        name, amount, against = re.fullmatch(r"(.*?)(?: (d?\d))?(?:: (.*))?", text).groups()
        wanted = set((against or "").removeprefix("non-").split("/"))
        if against and bool(wanted & keywords) == against.startswith("non-"):
            has |= {"wrong prey": True} if name == "hunter" else {}
            continue
        dice = dice_of(amount or 1)
        sign = -1 if name == "anti" else 1
        name = "close-quarters" if name == "pistol" else name
        # Of two that are as good on average, the surer.
        has[name] = max(has.get(name, dice), dice, key=lambda d: (sign * average(d), -d[0]))
    return has


def _may_attack(scenario, gun):
    at, has = gun.at, gun.has
    if "wrong prey" in has or gun.rules.sum("cannot_attack"):
        return False
    if not gun.ranged:
        return True
    engaged = at.get("engaged") or at.get("engaged_elsewhere")
    large = LARGE & keywords_of(scenario.get("attacker", {}))
    if engaged and not large and not (at.get("engaged") and "close-quarters" in has):
        return False
    if "blast" in has and at.get("target_engaged"):
        return False
    if "blast" in has and at.get("engaged") and not gun.rules.sum("blast_while_engaged"):
        return False
    if at.get("indirect"):
        able = "indirect fire" in has and "torrent" not in has
        return able and not (engaged and scenario["edition"] == 11)
    return True


def _guards(scenario, gun, facts):
    rows = [row for _, row, _ in models_of(scenario["target"])]
    rules = [Rules(scenario, gun.row, row, facts=facts) for row in rows]
    stealth = gun.ranged and all(each.sum("stealth") for each in rules)
    gun.at["stealth"] = stealth
    for row, each in zip(rows, rules, strict=True):
        cover = row.get("situation", {}).get("cover", gun.at.get("cover")) or each.sum("cover")
        cover = cover or gun.at.get("indirect") or (stealth and scenario["edition"] == 11)
        by_type = row.get("InSv_ranged" if gun.ranged else "InSv_melee", 7)
        save = row["Sv"] - each.sum("save")
        for best in range(6, 1, -1):
            save = min(save, max(best, save - each.each("improve_save_to").count(best)))
        yield Guard(
            each,
            max(1, row["T"] + each.sum("toughness")),
            max(2, save),
            each.best("invulnerable", row.get("InSv", 7), by_type),
            bool(cover and gun.ranged and "ignores cover" not in gun.has),
        )


def _gun(scenario, row, facts):
    rules = Rules(scenario, row, facts=facts)
    granted = [text for texts in rules.each("abilities") for text in texts]
    has = _abilities([*row["abilities"], *granted], keywords_of(scenario["target"]))
    lost = [name.lower() for names in rules.each("loses_abilities") for name in names]
    gun = Gun(
        row,
        rules,
        scenario.get("situation", {}) | row.get("situation", {}),
        scenario.get("choices", {}) | row.get("choices", {}),
        {name: amount for name, amount in has.items() if name not in lost},
        row["range"] != "melee",
    )
    gun.guards = list(_guards(scenario, gun, facts))
    return gun


def pools_of(scenario):
    """The usable weapons. Rows that differ only in name, count and A make identical attacks."""
    pools = {}
    for row in scenario.get("weapons", []):
        gun = _gun(scenario, row, [f"Damage {row['D']}"])
        if all(guard.cover for guard in gun.guards):
            gun = _gun(scenario, row, [f"Damage {row['D']}", "cover"])
        if _may_attack(scenario, gun):
            key = repr([row[name] for name in sorted(row) if name not in ("name", "count", "A")])
            pools.setdefault(key, gun).members.append(row)
    return list(pools.values())


def hit_needs(scenario, gun):
    """(the natural roll that hits, the one that is critical, whether re-rolls are allowed)."""
    new, at, has = scenario["edition"] == 11, gun.at if gun.ranged else {}, gun.has
    skill, roll = gun.rules.each("skill"), gun.rules.each("hit")
    engaged = at.get("engaged") or at.get("engaged_elsewhere")
    if "heavy" in has and at.get("stationary") and not (new and engaged):
        roll.append(1)
    if new:
        both = keywords_of(scenario["target"]) | keywords_of(scenario.get("attacker", {}))
        skill += [-1] * all(guard.cover for guard in gun.guards)
        skill += [1] * bool(
            at.get("plunging") and "aircraft" not in both and not at.get("indirect")
        )
    else:
        roll += [-1] * bool(at.get("stealth")) + [-1] * bool(at.get("indirect"))
    ignored = [name for names in gun.rules.each("ignore_modifiers") for name in names]
    if not ("close-quarters" in has and (at.get("engaged") or not new)):
        large_foe = at.get("engaged") and LARGE & keywords_of(scenario["target"])
        roll += [-1] * bool(engaged and "engaged" not in ignored)
        roll += [-1] * bool(at.get("target_engaged") or large_foe)
    ignored += ["hit", "skill"] * (new and "psychic" in has)
    skill = [change for change in skill if change > 0 or "skill" not in ignored]
    roll = [change for change in roll if change > 0 or "hit" not in ignored]
    needed = clamp(gun.row["skill"] - sum(skill), 2, 6) - clamp(sum(roll), -1, 1)
    critical, floor = gun.rules.best("critical_hit", 6), 2
    if at.get("indirect"):
        floor = 4 if not new or (at.get("stationary") and at.get("spotter")) else 6
    if at.get("snap"):
        needed = floor = max(floor, gun.rules.best("snap_hit", 6))
    needed, critical = max(floor, min(needed, critical)), max(floor, critical)
    critical = min(critical, max(needed, gun.rules.best("critical_hit_on_success", 6)))
    if at.get("snap") and new and not scenario.get("rulings", {}).get("snap_criticals"):
        critical = 7
    return needed, critical, not (new and (at.get("snap") or at.get("indirect")))


def wound_needs(gun, toughness):
    """(the natural roll that wounds, the one that is critical)."""
    strength = max(1, gun.row["S"] + gun.rules.sum("strength"))
    table = [strength >= 2 * toughness, strength > toughness, strength == toughness]
    needed = 2 + [*table, 2 * strength > toughness, True].index(True)
    changes = gun.rules.each("wound") + [1] * bool("lance" in gun.has and gun.at.get("charged"))
    changes += gun.rules.each("wound_if_stronger") if strength > toughness else []
    changes += gun.rules.each("wound_if_weaker") if strength < toughness else []
    if any("wound" in names for names in gun.rules.each("ignore_modifiers")):
        changes = [change for change in changes if change > 0]
    critical = gun.rules.best("critical_wound", gun.has.get("anti", (0, 0, 6))[2])
    needed = max(2, min(critical, needed - clamp(sum(changes), -1, 1)))
    return needed, min(critical, max(needed, gun.rules.best("critical_wound_on_success", 6)))
