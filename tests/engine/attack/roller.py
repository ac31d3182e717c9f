"""An attack rolled die by die, model by model, as the rulebook has it.

It shares no code with the engine. Where the rules leave a choice, it follows docs/odds.md.
"""

from collections import defaultdict
from itertools import chain
from math import ceil

from tests.engine.attack.reading import (
    LARGE,
    Rules,
    average,
    dice_of,
    hit_needs,
    keywords_of,
    models_of,
    pools_of,
    wound_needs,
)


class Unit:
    def __init__(self, models):
        self.numbers, self.rows, self.start = map(list, zip(*models, strict=True))
        self.wounds = list(self.start)

    def living(self, characters=None):
        return [
            n
            for n, row in enumerate(self.rows)
            if self.wounds[n] and characters in (None, row.get("character", False))
        ]

    def hurt(self, n):
        return self.wounds[n] < self.rows[n]["W"]

    def first_of(self, models):
        living = [n for n in models if self.wounds[n]]
        return next((n for n in living if self.hurt(n)), living[0] if living else None)

    def next_model(self, picked=()):
        for n in picked:
            if self.wounds[n]:
                return n
        return self.first_of(self.living(False) or self.living(True))

    def losses(self):
        return sum(self.start) - sum(self.wounds), self.wounds.count(0)


class Roller:
    def __init__(self, scenario):
        self.scenario, self.new = scenario, scenario["edition"] == 11
        self.pools = pools_of(scenario)
        self.hits = [
            None if "torrent" in gun.has else hit_needs(scenario, gun) for gun in self.pools
        ]
        self.models = models_of(scenario["target"])
        self.own_models = models_of(scenario.get("attacker", {}))

    def __call__(self, d6):
        """(wounds lost, models slain, and the same for the attacker)."""
        self.d6, self.spent = d6, set()
        self.unit = Unit(self.models)
        self.own = Unit(self.own_models or [(0, {"W": 10**6}, 10**6)])
        self.mortal_wounds(after_attacks=False)
        first = self.unit.rows
        waiting = []
        for gun, hit in zip(self.pools, self.hits, strict=True):
            judged = self.unit.living(False) or self.unit.living(True)
            if not self.new or not judged:
                everyone = range(len(first))
                judged = [n for n in everyone if not first[n].get("character")] or everyone
            waiting += self.pool(gun, hit, max(gun.guards[n].toughness for n in judged))
        for attack in waiting:
            self.devastate(*attack)
        self.hazards()
        self.mortal_wounds(after_attacks=True)
        return *self.unit.losses(), *self.own.losses()

    # Dice

    def faces(self, dice):
        return [self.face(dice[1]) for _ in range(dice[0])]

    def face(self, sides):
        die = self.d6()
        return int(die) if sides == 6 else 1 if die < 3 else 2 if die < 5 else 3

    def total(self, dice):
        return sum(self.faces(dice)) + dice[2]

    def number(self, dice, reroll):
        faces = self.faces(dice)
        low = sum(faces) + dice[2] < average(dice)
        return self.faces(dice) if {"low": low, "ones": faces == [1]}.get(reroll) else faces

    def gain(self, dice, faces):
        """What a single re-roll adds on average: of one die in 11th, of them all in 10th."""
        return (dice[1] + 1) / 2 - min(faces) if self.new else average(dice) - dice[2] - sum(faces)

    def again(self, dice, faces):
        return [*sorted(faces)[1:], self.face(dice[1])] if self.new else self.faces(dice)

    def spend(self, rules, roll):
        for token in rules.single_uses():
            if token[0] == roll and token not in self.spent:
                self.spent.add(token)
                return True
        return False

    def stand_in(self, rules, roll):
        """The face of a die that takes the place of the next such roll, or None."""
        if (offer := rules.substitute(roll)) and (roll, *offer) not in self.spent:
            self.spent.add((roll, *offer))
            return offer[0]
        return None

    def test(self, needed, critical, reroll=None, void=()):
        """(the die, or 0 for a face that is void; whether it was re-rolled)."""
        die = self.d6()
        one, low = reroll == "ones" and die < 2, reroll == "ones and twos" and die < 3
        if any(die >= face and die < face + 1 for face in void):
            die = 0
        one = one or (low and die < needed)
        if one or die < {"fails": needed, "non-critical": critical}.get(reroll, 0):
            return self.test(needed, critical, None, void)[0], True
        return die, False

    def tests(self, count, needs, reroll, fish, gun, roll, may_reroll=True):
        reroll = "non-critical" if fish and reroll == "fails" else reroll
        void = gun.rules.each("hit_fails_on") if roll == "hit" else ()
        has_sixes = any(roll in rolls for rolls in gun.rules.each("change_to_six"))
        blanket = gun.rules.each("reroll_hits") if roll == "hit" else reroll
        single = may_reroll and not (has_sixes and blanket)
        for _ in range(count):
            die, rerolled = self.test(*needs, reroll, void)
            if die < needs[0] and not self.waiting:
                if self.spend(gun.rules, f"{roll} six"):
                    die = 0 if 6 in void else 6
                elif single and not rerolled and self.spend(gun.rules, roll):
                    die, _ = self.test(*needs, None, void)
            yield die

    # The attack sequence

    def attack_dice(self, gun):
        reroll = gun.rules.reroll("reroll_attacks")
        weapons = [dice_of(row["A"]) for row in gun.members for _ in range(row["count"])]
        rolls = [(dice, self.number(dice, reroll)) for dice in weapons]
        fixed = "extra attacks" in gun.has and not self.new
        change = sum(
            r.get("attacks", 0) for r in gun.rules.all if r.get("names_weapon") or not fixed
        )
        by_size = ["cleave"] if gun.rules.sum("ignore_blast") else ["blast", "cleave"]
        per_five = sum(gun.has[name][2] for name in by_size if name in gun.has)
        total = 0
        for dice, faces in sorted(rolls, key=lambda r: -self.gain(*r) if r[1] else 0):
            wanted = faces and not reroll and self.gain(dice, faces) > 0
            if wanted and self.spend(gun.rules, "attacks"):
                faces = self.again(dice, faces)
            attacks, rapid = sum(faces) + dice[2] + change, 0
            if "rapid fire" in gun.has and gun.at.get("half_range"):
                rapid = self.total(gun.has["rapid fire"])
            total += max(1, attacks) + rapid if self.new else max(1, attacks + rapid)
            total += per_five * (len(self.models) // 5)
        return total

    def roll_hits(self, gun, hit):
        """(ordinary hits, critical hits)."""
        attacks = self.attack_dice(gun)
        if not hit:
            return attacks, 0
        needed, critical, may_reroll = hit
        reroll = gun.rules.reroll("reroll_hits") if may_reroll else None
        ordinary = criticals = 0
        given = [face for face in [self.stand_in(gun.rules, "hit")] if face]
        given = [face * (face not in gun.rules.each("hit_fails_on")) for face in given]
        needs, fish = (needed, critical), gun.choices.get("fish_hits")
        rolled = self.tests(attacks - len(given), needs, reroll, fish, gun, "hit", may_reroll)
        for die in chain(given, rolled):
            if die >= critical:
                criticals += 1
                ordinary += self.total(gun.has.get("sustained hits", (0, 0, 0)))
            elif die >= needed:
                ordinary += 1
        return ordinary, criticals

    def improves_critical_hits(self, gun, aims):
        precise = aims and "precision" not in gun.has and gun.rules.sum("precision_on_critical_hit")
        return precise or any(gun.rules.sum(f"{w}_on_critical_hit") for w in ("ap", "damage"))

    def roll_wounds(self, gun, hit, toughness, aims):
        """Each wound, as (its hit was critical, it is critical)."""
        self.waiting = False
        ordinary, criticals = self.roll_hits(gun, hit)
        offer = gun.rules.substitute("wound")
        self.waiting = bool(offer) and ("wound", *offer) not in self.spent
        wounds = []
        if "lethal hits" in gun.has and (gun.choices.get("lethal_hits", True) or not self.new):
            wounds, criticals = [(True, False)] * criticals, 0
        needs = wound_needs(gun, toughness)
        reroll = gun.rules.reroll("reroll_wounds", "fails" if "twin-linked" in gun.has else None)
        fish = gun.choices.get("fish_wounds")
        for critical_hit, count in ((True, criticals), (False, ordinary)):
            improved = critical_hit and self.improves_critical_hits(gun, aims)
            face = count and not improved and self.stand_in(gun.rules, "wound")
            rolled = self.tests(count - bool(face), needs, reroll, fish, gun, "wound")
            for die in chain([face] * bool(face), rolled):
                if die >= needs[0]:
                    wounds.append((critical_hit, die >= needs[1]))
        return wounds

    def pool(self, gun, hit, toughness):
        """Resolve one pool. Returns the devastating wounds that must wait."""
        picked, aims = [], False
        if gun.choices.get("precision") and not (self.new and "torrent" in gun.has):
            aims = any(row.get("character") for row in self.unit.rows)
            wanted = gun.choices.get("precision_model")
            picked = sorted(self.unit.living(True), key=lambda n: self.unit.numbers[n] != wanted)
            picked = picked[:1] if self.new else picked
        subpools = defaultdict(int)
        for critical_hit, critical_wound in self.roll_wounds(gun, hit, toughness, aims):
            ap, damage = (
                critical_hit * gun.rules.sum(f"{what}_on_critical_hit")
                + critical_wound * gun.rules.sum(f"{what}_on_critical_wound")
                for what in ("ap", "damage")
            )
            sometimes = critical_hit and gun.rules.sum("precision_on_critical_hit")
            sometimes = sometimes or (
                critical_wound and gun.rules.sum("precision_on_critical_wound")
            )
            precise = bool(picked and ("precision" in gun.has or sometimes))
            devastating = critical_wound and "devastating wounds" in gun.has
            subpools[devastating, 0 if devastating else ap, damage, precise] += 1
        order = sorted(subpools, reverse=bool(gun.choices.get("criticals_first")))
        waiting = []
        for key in sorted(order, key=lambda key: key[0]):
            devastating, ap, damage, precise = key
            aimed = picked if precise else []
            if devastating:
                waiting += [(gun, damage, aimed)] * subpools[key]
            else:
                saves = self.saves_together if self.new else self.saves_in_turn
                if count := subpools[key] - self.saved_outright(gun, ap):
                    saves(gun, count, ap, damage, aimed)
        while self.new and waiting:
            self.devastate(*waiting.pop(0))
        return waiting

    def save_needs(self, gun, n, extra_ap):
        """(the natural roll that saves, the re-roll)."""
        guard = gun.guards[n]
        plunging = bool(not self.new and gun.ranged and gun.at.get("plunging"))
        ap = min(0, gun.row["AP"] - guard.rules.sum("ap") - extra_ap - plunging)
        change = ap + guard.rules.sum("save_roll")
        if not self.new:
            change = min(1, change + (guard.cover and not (guard.save <= 3 and ap == 0)))
        armour, reroll = max(2, guard.save - change), guard.rules.reroll("reroll_saves")
        ward = max(2, guard.invulnerable - guard.rules.sum("invulnerable_roll"))
        if guard.invulnerable < 7 and ward <= min(6, armour) and not self.broken(gun, n):
            return ward, guard.rules.reroll("reroll_invulnerable", reroll)
        return min(7, armour), reroll

    def saved_outright(self, gun, ap):
        """A substitute die is used only where it would save any of the unit's models."""
        if not (offer := gun.rules.substitute("save")):
            return False
        spent, self.spent = self.spent, {self.owner(n) for n in range(len(self.unit.rows))}
        enough = all(offer[0] >= self.save_needs(gun, n, ap)[0] for n in range(len(gun.guards)))
        self.spent = spent
        return enough and bool(self.stand_in(gun.rules, "save"))

    def owner(self, n):
        """Models of one row share a fragile save, unless they are characters."""
        return "fragile", self.unit.numbers[n], n * self.unit.rows[n].get("character", False)

    def broken(self, gun, n):
        return gun.guards[n].rules.sum("fragile_invulnerable") and self.owner(n) in self.spent

    def fail_save(self, gun, n, damage):
        if gun.guards[n].rules.sum("fragile_invulnerable"):
            self.spent.add(self.owner(n))
        if not self.spend(gun.guards[n].rules, "negate"):
            self.damage(gun, n, damage, devastating=False)

    def saves_in_turn(self, gun, count, ap, damage, picked):
        for _ in range(count):
            if (n := self.unit.next_model(picked)) is None:
                return
            needed, reroll = self.save_needs(gun, n, ap)
            die, _ = self.test(needed, 7, reroll)
            if die < needed < 7 and not reroll and self.spend(gun.rules, "save"):
                die = self.d6()
            if die < needed:
                self.fail_save(gun, n, damage)

    def saves_together(self, gun, count, ap, damage, picked):
        unit, groups = self.unit, defaultdict(list)
        for n in unit.living():
            row, guard = unit.rows[n], gun.guards[n]
            groups[n if row.get("character") else (row["W"], guard.save, guard.invulnerable)] += [n]

        def place(group):
            first = unit.first_of(group)
            return unit.rows[first].get("character", False), not unit.hurt(first), first

        order = [picked, *sorted(groups.values(), key=place)]

        def current():
            return next((n for g in order if (n := unit.first_of(g)) is not None), None)

        if current() is None:
            return
        needed, reroll = self.save_needs(gun, current(), ap)
        # Only the rolls that some model needs tell one die from another.
        marks = {self.save_needs(gun, n, ap)[0] for n in unit.living()}
        if any(guard.rules.sum("fragile_invulnerable") for guard in gun.guards):
            marks = range(2, 7)

        def lowest_first(dice):
            return sorted(dice, key=lambda die: sum(die >= mark for mark in marks))

        dice = lowest_first([self.test(needed, 7, reroll)[0] for _ in range(count)])
        if dice[0] < needed and not reroll and self.spend(gun.rules, "save"):
            dice = lowest_first([self.d6(), *dice[1:]])
        for die in dice:
            if (n := current()) is not None and die < self.save_needs(gun, n, ap)[0]:
                self.fail_save(gun, n, damage)

    def devastate(self, gun, damage, picked):
        if (n := self.unit.next_model(picked)) is not None:
            self.damage(gun, n, damage, devastating=True)

    def damage(self, gun, n, bonus, devastating):
        rules, dice = gun.guards[n].rules, dice_of(gun.row["D"])
        ruling = self.scenario.get("rulings", {}).get("reduce_devastating")
        allocated = not (self.new and devastating) or ruling
        on_allocation = [-less for less in rules.each("damage_reduction") if allocated]
        changes = [*rules.each("damage"), bonus, *on_allocation]
        more, less = sum(c for c in changes if c > 0), sum(c for c in changes if c < 0)
        divisor = 2 if allocated and rules.sum("halve_damage") else 1
        melta = gun.has["melta"] if "melta" in gun.has and gun.at.get("half_range") else (0, 0, 0)

        def modified(faces, melta):
            roll = sum(faces) + dice[2]
            roll = min(rules.each("set_damage"), default=roll) if allocated else roll
            value = (roll + more + melta) / divisor if self.new else roll / divisor + more + melta
            return max(1, ceil(value + less))

        reroll = rules.reroll("reroll_damage")
        if face := dice[0] and self.stand_in(gun.rules, "damage"):
            faces = [ceil(face * dice[1] / 6), *self.faces((dice[0] - 1, dice[1]))]
        else:
            six = dice[0] and any(
                use[0] == "damage six" and use not in self.spent for use in gun.rules.single_uses()
            )
            faces = self.number(dice, None if six else reroll)
            short = faces and modified(faces, melta[0] + melta[2]) < self.unit.wounds[n]
            if six:
                if short and min(faces) < dice[1] and self.spend(gun.rules, "damage six"):
                    faces = [dice[1], *sorted(faces)[1:]]
            elif short and not reroll and self.gain(dice, faces) > 0:
                faces = self.again(dice, faces) if self.spend(gun.rules, "damage") else faces
        painless = rules.feel_no_pain(self.unit.rows[n], "psychic" in gun.has, devastating)
        self.lose(self.unit, n, modified(faces, self.total(melta)), painless)

    def lose(self, unit, n, wounds, painless):
        for _ in range(wounds):
            if unit.wounds[n] and self.d6() < painless:
                unit.wounds[n] -= 1

    # Mortal wounds

    def spill(self, unit, wounds, psychic=False):
        shared = self.scenario if unit is self.unit else {}
        for _ in range(wounds):
            if (n := unit.next_model()) is not None:
                row = unit.rows[n]
                self.lose(unit, n, 1, Rules(shared, row).feel_no_pain(row, psychic, True))

    def mortal_wounds(self, after_attacks):
        for source in self.scenario.get("mortal_wounds", []):
            if source.get("after_attacks", False) != after_attacks:
                continue
            table = sorted(source["outcomes"], key=lambda outcome: -outcome["on"])
            dice = [self.d6() for _ in range(source["dice"])]
            rolled = [next((o for o in table if die >= o["on"]), {}) for die in dice]
            for side, unit in (("target", self.unit), ("attacker", self.own)):
                wounds = sum(self.total(dice_of(outcome.get(side, 0))) for outcome in rolled)
                self.spill(unit, min(wounds, source.get("most", wounds)), source.get("psychic"))

    def hazards(self):
        own, keywords = self.own, keywords_of(self.scenario.get("attacker", {}))
        guns = [gun for gun in self.pools if "hazardous" in gun.has]
        for rules in [
            gun.rules for gun in guns for row in gun.members for _ in range(row["count"])
        ]:
            needed = (3 if self.new else 2) - rules.sum("hazard_roll")
            if self.d6() >= needed or (rules.sum("reroll_hazard") and self.d6() >= needed):
                continue
            if self.new:
                self.spill(own, 3 if keywords & LARGE and "infantry" not in keywords else 1)
                continue
            marked = any(row.get("hazardous") for row in own.rows)
            carriers = [n for n in own.living() if own.rows[n].get("hazardous") or not marked]
            carriers.sort(key=lambda n: (not own.hurt(n), own.rows[n].get("character", False)))
            for n in carriers[:1]:
                self.lose(own, n, 3, Rules(own.rows[n]).feel_no_pain(own.rows[n], False, True))
