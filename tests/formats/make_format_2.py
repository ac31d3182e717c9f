"""How format-2.sqlite was made: `python -m tests.formats.make_format_2`.

The file stands for what players of release 0.2.0 have on their laptops, so it is never made again:
a later Tallyman must open it as it is.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from app.services.armies.saved import Armies
from app.services.battles.live_battle import LiveBattle, opening
from app.services.battles.taught_rules import taught_rules
from app.services.data.own_errata import add_errata, check_erratum
from app.services.library import open_library
from app.services.planning.saved import SavedPlans
from app.services.player import open_player_file, prefer
from app.services.reference.bookmarks import Marks, unmarked
from app.services.reference.search import Reference
from db.player import BattleStore
from engine.battle.setup import deploy
from engine.score.missions import pairing, secondaries_for
from models.battle import actions as do
from models.battle.battle import Measured, Note, Occasion
from models.battle.plan import Aim, Plan, PlanStep, Reach, Spend
from models.library.own_erratum import OwnErratum, OwnValue
from models.library.values import Place
from models.rules.stock_effects import STOCK_EFFECTS
from models.rules.taught import TaughtRule
from models.score.actions import AddAward, DrawCards, SetTotal
from models.score.score import Award
from tests.boards import lay, put, ruin
from tests.formats import outline
from tests.table import Game, Table

FILE = Path(__file__).with_name("format-2.sqlite")


class SavedTable(Table):
    def __init__(self, library, file, armies, size, set_up=()):
        deployed = deploy(tuple(map(library.muster, armies)), size)
        self.live = LiveBattle.start(BattleStore(file), opening(deployed, set_up))
        self.rules = self.live.rules

    def do(self, action):
        self.last = self.live.act(action)
        self.rules = self.live.rules
        return self.last


def finished_battle(library, file):
    armies = [Game(library).sample(name, 10) for name in ("Karagar’s Rampagers", "Tyranids")]
    table = SavedTable(library, file, armies, "Combat Patrol")
    table.roll("Blessings of Khorne", "12223466")
    table.wound("Hive Guard", 5)
    table.do(SetTotal(0, 35))
    table.do(SetTotal(1, 20))
    table.do(do.EndBattle())


def half_played_battle(library, file, armies):
    missions = library.missions(11)
    set_up = (
        pairing(missions, "Take and Hold", "Purge the Foe"),
        secondaries_for(missions, 0, "tactical"),
    )
    table = SavedTable(library, file, armies, "Incursion", set_up)
    table.use("Plague", options=["Rattlejoint Ague"])
    table.do(DrawCards(0, tuple(card.name for card in missions.secondaries[:2])))
    table.do(do.SetObjectives(("Home", "Centre")))
    table.go(1, 0, "shooting")
    table.mark("Raider", "afflicted")
    table.wound("Raider", 6)
    table.go(1, 1, "command")
    table.use("Combat Drugs", options=["Hypex"], side=1)
    table.go(2, 1, "fight")
    table.use("Empower", "Incubi", side=1)
    table.kill("Plague Marines", 4, by="Incubi", attack="melee")
    table.wound("Plague Marines", 1)
    table.do(AddAward(0, Award(round=2, kind="primary", vp=10)))
    table.do(AddAward(1, Award(round=2, kind="primary", vp=5)))
    table.do(AddAward(1, Award(round=2, kind="secondary", vp=4)))
    table.go(3, 0, "shooting")
    table.use("Creeping Blight", "Plague Marines")
    table.kill("Incubi", 3, by="Plague Marines", attack="ranged")
    table.test("Incubi", passed=False)
    table.do(do.AddEffect(table.id("Ravager"), STOCK_EFFECTS[0], "end of turn"))
    table.do(do.PinNote(Note(text="Déjà vu: “deep strike”", phase="movement", side=0)))
    # Typed over, so that the test's figures do not rest on how the rules pay them.
    table.do(do.SetCounter(0, "CP", 3))
    table.do(do.SetCounter(1, "CP", 6))
    table.do(do.SetCounter(1, "Pain tokens", 7))
    table.live.save_clocks((1800.0, 1520.5))
    plan(file, table)
    table.wound("Raider", 4)
    table.live.undo()
    return table.live.id


def battle_on_a_board(library, file):
    game = Game(library)
    armies = game.army("Adepta Sororitas", "Retributor Squad"), game.army("Necrons", "Immortals")
    table = SavedTable(library, file, armies, "Strike Force")
    table.do(do.SetOccasion(Occasion(opponent="Zoë", event="Club night", own=1)))
    table.do(do.SetPool(0, "Miracle dice", (2, 6)))
    lay(table, ruin("Ruin", 40, 30, 46, 36), objectives=["Ruin"])
    put(table, "Retributor", 20, 10)
    put(table, "Immortals", 31, 10)
    table.go(1, 0, "shooting")
    table.kill("Immortals", 4, by="Retributor", attack="ranged")
    table.live.undo()
    table.kill("Immortals", 1, by="Retributor", attack="ranged")
    table.do(do.RenameUnit(table.id("Immortals"), "Left flank"))
    table.live.save_clocks((60.0, 0.0), running=0)
    pair = table.id("Retributor"), table.id("Left flank")
    made = Plan(
        side=0,
        steps=(PlanStep(attacker=pair[0], target=pair[1], attack="melee"),),
        aim=Aim(kind="trade"),
        distances=(Measured(pair, 5),),
    )
    SavedPlans(file).save("Charge them", table.battle, made)


def plan(file, table):
    marines, terminators, raider = map(table.id, ("Plague Marines", "Deathshroud", "Raider"))
    spend = Spend(ref=table.ref("Creeping Blight"), phase="shooting", targets=(terminators,))
    steps = (
        PlanStep(attacker=terminators, target=raider, attack="ranged", spends=(spend,)),
        PlanStep(attacker=marines, target=raider, attack="melee", locked=True),
    )
    reach = (Reach(attacker=marines, target=raider, charge=7),)
    made = Plan(side=0, steps=steps, reach=reach, goal=(raider,))
    SavedPlans(file).save("Finish the Raider", table.battle, made)


def the_rest(library, file):
    reference = Reference(library)
    typhus, marks = reference.find("Typhus", 11)[0], Marks(file, reference)
    marks.bookmark(unmarked(typhus), True)
    marks.write(unmarked(typhus), "Keep him near the Poxwalkers.")
    tougher = OwnValue(place=Place(part="profile", name="Typhus", field="T"), value=8)
    erratum = OwnErratum(
        target=typhus.key, name="Typhus", date="2026-12-01", note="Club ruling", values=(tougher,)
    )
    check_erratum(library, erratum)
    add_errata(file, [erratum], replace=True)
    stratagem = reference.find("Armour of Contempt", 11)[0]
    taught_rules(file).put(
        stratagem.key, TaughtRule(effects=STOCK_EFFECTS[:1], until="end of phase")
    )
    Armies(library, file).remember("plauge marines", "Plague Marines")


def make(target):
    with open_library() as library, open_player_file() as file:
        armies = [Game(library).sample(name) for name in ("Death Guard", "Drukhari")]
        for army, name in zip(armies, ("The Tally", "Wych Cult"), strict=True):
            Armies(library, file).save(replace(army, name=name))
        finished_battle(library, file)
        prefer(file, battle=half_played_battle(library, file, armies), theme="light")
        battle_on_a_board(library, file)
        the_rest(library, file)
        file.copy_to(target)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["TALLYMAN_HOME"] = home
        make(made := Path(home, FILE.name))
        with FILE.open("xb") as kept:
            kept.write(made.read_bytes())
    outline.pin(outline.outline())
