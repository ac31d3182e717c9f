"""Datasheets and detachments: the numbers that an army is built from."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from models.attack.scenario import Edition
from models.base import Value
from models.dice import DiceText
from models.library.keys import Mode, Source, make_key


class Profile(Value, frozen=True, kw_only=True):
    """A stat line. None stands for a printed '-'; Sv 7 is no save."""

    name: str
    M: int | None = None
    T: int
    Sv: int
    W: int
    Ld: int
    OC: int | None = None
    InSv: int | None = None
    InSv_melee: int | None = None
    InSv_ranged: int | None = None
    # Models of this line are no Characters, though their datasheet has the keyword.
    follower: bool = False
    # Such as "32mm" or "120x92mm"; "" for a model that is measured from its hull.
    base: str = ""


class WeaponProfile(Value, frozen=True, kw_only=True):
    """`name` is "" on a weapon with one profile."""

    name: str = ""
    range: int | Literal["melee"]
    A: DiceText
    skill: int | None = None
    S: int
    AP: int
    D: DiceText
    abilities: tuple[str, ...] = ()


class Weapon(Value, frozen=True, kw_only=True):
    """Its name is unique on its datasheet."""

    name: str
    profiles: tuple[WeaponProfile, ...]

    def title(self, profile: WeaponProfile) -> str:
        return f"{self.name} – {profile.name}" if profile.name else self.name


class Models(Value, frozen=True, kw_only=True):
    """`count` models alike. A weapon carried twice is named twice."""

    name: str
    count: int = 1
    # The name of their stat line; "" is the datasheet's first.
    profile: str = ""
    weapons: tuple[str, ...] = ()
    wargear: tuple[str, ...] = ()


class LaterPrice(Value, frozen=True, kw_only=True):
    """What a size costs from the army's `copy`th unit of that datasheet on."""

    copy: int
    points: int


class AllyPrice(Value, frozen=True, kw_only=True):
    """What a size costs in an army of the faction `host`; with none, of any other faction."""

    host: str = ""
    points: int
    later: tuple[LaterPrice, ...] = ()


class Size(Value, frozen=True, kw_only=True):
    """A size that a unit may be taken at, with default wargear.

    `points` is the printed price of a first copy, before any wargear that costs points. A unit
    between two sizes pays for the larger.
    """

    models: tuple[Models, ...]
    points: int | None = None
    later: tuple[LaterPrice, ...] = ()
    allied: tuple[AllyPrice, ...] = ()

    @property
    def count(self) -> int:
        return sum(models.count for models in self.models)


class Swap(Value, frozen=True, kw_only=True):
    """A wargear option: a model gives up all of `takes` for one of the sets in `gives`."""

    # The name of the models that may; "" is any.
    model: str = ""
    takes: tuple[str, ...] = ()
    gives: tuple[tuple[str, ...], ...]
    # The times that one model may.
    each: int = 1
    # Once for every so many models in the unit.
    per: int = 0
    # The times that the whole unit may.
    most: int | None = None


class Allowance(Value, frozen=True, kw_only=True):
    """The most of these items that a unit may choose, or `count` for every `per` models."""

    items: tuple[str, ...]
    count: int
    per: int = 0
    # It binds only the models of this name.
    model: str = ""


class WargearOptions(Value, frozen=True, kw_only=True):
    swaps: tuple[Swap, ...] = ()
    allowances: tuple[Allowance, ...] = ()
    # They are an earlier datasheet's: a hint, and no limit.
    outdated: bool = False


class GainedKeyword(Value, frozen=True, kw_only=True):
    """A keyword that a unit has only in one detachment, or only in one Chapter's army."""

    keyword: str
    detachment: str = ""
    faction: str = ""


class Datasheet(Value, frozen=True, kw_only=True):
    edition: Edition
    mode: Mode = "standard"
    faction: str
    name: str
    profiles: tuple[Profile, ...]
    weapons: tuple[Weapon, ...] = ()
    # Smallest first; never empty.
    sizes: tuple[Size, ...]
    keywords: tuple[str, ...] = ()
    faction_keywords: tuple[str, ...] = ()
    # Keys of its core abilities and its own.
    rules: tuple[str, ...] = ()
    joins_as: Literal["leader", "support"] | None = None
    # Names of the datasheets that it can be attached to.
    leads: tuple[str, ...] = ()
    transport: int = 0
    # Equipment other than weapons that its models have or may take.
    wargear: tuple[str, ...] = ()
    # Points for each weapon or piece of wargear of this name.
    wargear_points: dict[str, int] = {}
    # None if no source gives them.
    options: WargearOptions | None = None
    gained_keywords: tuple[GainedKeyword, ...] = ()
    # Chapters that cannot field it.
    barred_from: tuple[str, ...] = ()
    # Other names that it goes by.
    aliases: tuple[str, ...] = ()
    # What its source leaves out, in words for the player.
    gaps: tuple[str, ...] = ()
    # By a model's name, those of `keywords` that the unit has only while such a model lives.
    model_keywords: dict[str, tuple[str, ...]] = {}
    # By a model's name, its base where that is not its stat line's.
    model_bases: dict[str, str] = {}
    # An estimate of its length and width in inches, where it is measured from its hull.
    hull: tuple[float, float] | None = None
    # Weapons that it once had, for the armies that were saved with them.
    withdrawn_weapons: tuple[Weapon, ...] = ()
    legends: bool = False
    # The date on which it left the game.
    withdrawn: str = ""
    source: Source = Source()

    @property
    def key(self) -> str:
        return make_key(self.edition, self.mode, self.faction, "", "datasheet", self.name)

    def profile(self, name: str) -> Profile:
        return next((line for line in self.profiles if line.name == name), self.profiles[0])

    def size_name(self, size: Size) -> str:
        """Its number of models; "3 + 3" if an earlier size has the same number."""
        first = next(each for each in self.sizes if each.count == size.count)
        return str(size.count) if first is size else " + ".join(str(m.count) for m in size.models)

    def size_for(self, models: Sequence[Models]) -> Size | None:
        """The size that these models pay for, unless they are too many."""
        count = sum(row.count for row in models)
        roomy = [size for size in self.sizes if size.count >= count]
        if len({size.count for size in self.sizes}) < len(self.sizes):
            lines = self._by_line(models)
            roomy = [size for size in roomy if lines <= self._by_line(size.models)] or roomy
        return next(iter(roomy), None)

    def _by_line(self, models: Sequence[Models]) -> Counter[str]:
        return Counter(self.profile(row.profile).name for row in models for _ in range(row.count))

    def cost(self, models: Sequence[Models], copy: int = 1, army: str = "") -> int | None:
        """Points for these models and their wargear, if priced.

        They are the `copy`th such unit in an army of the faction `army`.
        """
        size = self.size_for(models)
        if size is None or size.points is None:
            return None
        hosts = () if army in ("", self.faction) else (army, "")
        price = next((p for host in hosts for p in size.allied if p.host == host), size)
        prices = [price.points or 0, *(later.points for later in price.later if later.copy <= copy)]
        return prices[-1] + sum(
            row.count * self.wargear_points.get(item, 0)
            for row in models
            for item in (*row.weapons, *row.wargear)
        )


class Detachment(Value, frozen=True, kw_only=True):
    edition: Edition
    mode: Mode = "standard"
    faction: str
    name: str
    detachment_points: int | None = None
    force_dispositions: tuple[str, ...] = ()
    # Detachments that share a tag cannot be taken together.
    tags: tuple[str, ...] = ()
    withdrawn: str = ""
    source: Source = Source()

    @property
    def key(self) -> str:
        return make_key(self.edition, self.mode, self.faction, "", "detachment", self.name)


class Faction(Value, frozen=True, kw_only=True):
    """A Chapter has its `parent`'s datasheets, detachments and army rules as well as its own."""

    edition: Edition
    name: str
    parent: str = ""
    # Names of its parent's army rules and detachments that it does not have.
    without: tuple[str, ...] = ()
    # The official app's data version that its numbers and rules are as of, and that one's date.
    version: int | None = None
    date: str = ""
