"""Two armies on a table, ready to be planned with."""

from msgspec.structs import replace

from db.library import Library
from engine.battle.reducer import reduce
from engine.effects.in_force import InForce
from models.battle.battle import Battle
from models.board.actions import SetLayout
from models.score.actions import ChooseMission


def on_a_layout(library: Library, battle: Battle) -> Battle:
    """Deployed on the battle's own layout, or else on the first for its mission.

    The layouts are for full games of 11th edition, so any other battle stays as it is.
    """
    from engine.board.battle.setting_up import deploy

    if battle.board or battle.edition < 11 or battle.size in ("Combat Patrol", "Boarding Actions"):
        return battle
    one, other = (side.score.disposition for side in battle.sides)
    layouts = (one and other and library.layouts((one, other))) or library.layouts()
    layout = next((each for each in layouts if each.name == battle.mission.layout), layouts[0])
    mission, defender = battle.mission, battle.mission.defender
    if mission.layout != layout.name:
        twist = next((t for t in library.missions(11).twists if t.name == mission.twist), None)
        mission = replace(mission, layout=layout.name, deployment=layout.deployment)
        battle = reduce(battle, ChooseMission(mission, twist, layout.objectives)).battle
    laid = reduce(battle, SetLayout(layout, defender)).battle
    return reduce(laid, deploy(InForce(laid), defender, 1 - defender)).battle
