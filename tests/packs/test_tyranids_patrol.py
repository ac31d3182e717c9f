"""The Vardenghast Swarm, an 11th-edition Combat Patrol."""

from tests.packs.covers import covers
from tests.packs.hive import about, hold_the_centre
from tests.table import unit

TERROR = "Terror of Vardenghast"


def patrol(game, *names, enhancement=None):
    """The enhancement goes to the first unit. The foes are ordinary Hormagaunts and Hive Guard."""
    first, *rest = (name if name == TERROR else f"Vardenghast Swarm {name}" for name in names)
    mine = game.army(
        "Tyranids",
        unit(first, enhancement=enhancement),
        *rest,
        detachment="The Vardenghast Swarm",
        mode="combat patrol",
    )
    return game.table(mine, game.army("Tyranids", "Hormagaunts", "Hive Guard"), "Combat Patrol")


@covers("Skittering Hordes")
def test_infantry_is_harder_to_hit_from_over_twelve_inches(game):
    t = patrol(game, "Termagants", "Psychophage")
    assert not any(m.hit for m in t.scenario("Hive Guard", "Psychophage", "shock").modifiers)
    # Six shots wound on 2+ and are saved on 6s.
    for hit in (3 / 6, 4 / 6):
        assert t.mean("Hive Guard", "Termagants", "shock") == about(6 * hit * 25 / 36)
        t.mark("Hive Guard", "close to its target")


@covers("Adapted Organism")
def test_the_adapted_prime_is_warded_and_cuts_deeper(game):
    t = patrol(game, TERROR, enhancement="Adapted Organism")
    assert (t.stat("Terror", "InSv"), t.weapon("Terror", "talons").AP) == (4, -1 - 2)


@covers("Psychoclastic Overload (Upgrade)")
def test_an_overloaded_torrent_rerolls_a_low_number_of_shots(game):
    t = patrol(game, "Psychophage", enhancement="Psychoclastic Overload (Upgrade)")
    # Keeping 4-6 and re-rolling the rest makes 4.25 hits, which wound on 2+ and are saved on 6s.
    assert t.mean("Psychophage", "Hormagaunts", "torrent") == about(4.25 * 25 / 36)


@covers("Swarm-marked")
def test_termagants_mark_an_objective(game):
    t = patrol(game, "Termagants")
    hold_the_centre(t)
    t.next()
    t.use("Swarm-marked", "Termagants", objective="Centre")
    assert t.battle.objectives[0].secured


@covers("Bio-Reserves")
def test_bio_reserves_refill_a_brood_or_replace_it_once(game):
    for dead, rolled, living in ((8, [7], [(9, "battlefield")]), (10, [], [(10, "reserves")])):
        t = patrol(game, "Termagants", TERROR)
        t.kill("Termagants", dead)
        t.next()
        t.use("Bio-Reserves", "Termagants", answers=rolled)
        broods = [u for u in t.battle.army(0) if "Termagants" in u.name and u.living]
        assert [(len(u.living), u.location) for u in broods] == living
        t.go(2, 0, "movement")
        assert "Bio-Reserves" not in t.offered()


@covers("Disruption Bombardment")
def test_the_patrols_barbgaunts_pin_a_unit_until_their_next_turn(game):
    t = patrol(game, "Barbgaunts")
    t.go(1, 0, "shooting")
    t.use("Disruption Bombardment", enemies=["Hormagaunts"])
    t.go(1, 1, "fight")
    assert (t.stat("Hormagaunts", "M"), t.charge("Hormagaunts")[0]) == (8, -2)
    t.next()
    assert t.stat("Hormagaunts", "M") == 10


@covers("Bio-stimulus (Aura)")
def test_the_patrols_psychophage_dulls_pain_nearby(game):
    t = patrol(game, "Psychophage", "Termagants")
    assert (t.stat("Psychophage", "FNP"), t.stat("Termagants", "FNP")) == (6, None)
    t.mark("Termagants", "stimulated")
    assert t.stat("Termagants", "FNP") == 6


@covers("Feeding Frenzy")
def test_the_patrols_psychophage_feeds_on_the_weakened(game):
    t = patrol(game, "Psychophage")
    # Against T7: a 6 to wound is devastating, and other wounds are saved on 5+.
    for dead, hit, wound in ((0, 4 / 6, 1 / 6), (1, 5 / 6, 1 / 6), (1, 5 / 6, 2 / 6)):
        t.kill("Hive Guard", dead)
        unharmed = t.odds("Psychophage", "Hive Guard", "talons").damage[0]
        assert unharmed == about((1 - hit * (1 / 6 + wound * 2 / 3)) ** 6)


@covers("Pouncing Leap")
def test_the_patrols_leapers_intervene_for_nothing(game):
    t = patrol(game, "Von Ryan's Leapers")
    t.go(1, 1, "charge")
    t.use("Heroic Intervention", "Leapers", options=["Leap to Defend"])
    assert (t.counter("CP"), t.stat("Leapers", "InSv")) == (2, 6)
