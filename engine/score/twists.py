"""What both players' missions share: the layout, its objectives and the twist."""

from msgspec.structs import replace

from engine.battle.objectives import keep_sites
from engine.battle.update import BattleUpdate
from engine.score.missions import pairing
from models.battle.battle import Battle
from models.rules.rule import Rule
from models.score.actions import ChooseMission, ChoosePrimaries
from models.score.mission import Missions, Twist

_OWNER = "Twist"


def twisted_pairing(
    missions: Missions, dispositions: tuple[str, str], twist: Twist | None, shared: str = ""
) -> ChoosePrimaries:
    """The primaries under a twist. `shared` picks among those that it offers both players."""
    usual = pairing(missions, *dispositions)
    if twist and twist.exchanges:
        return replace(usual, cards=(usual.cards[1], usual.cards[0]))
    if twist and twist.shared_primaries:
        name = shared if shared in twist.shared_primaries else twist.shared_primaries[0]
        cards = (card for row in missions.primaries.values() for card in row.values())
        card = next(card for card in cards if card.name == name)
        return replace(usual, cards=(card, card))
    return usual


def twist_of(missions: Missions, battle: Battle) -> Twist | None:
    return next((each for each in missions.twists if each.name == battle.mission.twist), None)


def choose_mission(update: BattleUpdate, action: ChooseMission) -> str:
    mission = action.mission
    if mission.twist != update.battle.mission.twist:
        _put_in_force(update, action.twist)
    update.change(mission=mission)
    if action.sites:
        keep_sites(update, action.sites)
    defends = f"{update.side_name(mission.defender)} defends"
    facts = filter(None, (mission.layout, mission.deployment, mission.twist, defends))
    return f"Mission: {', '.join(facts)}"


def _put_in_force(update: BattleUpdate, twist: Twist | None) -> None:
    """As a rule of both armies, in the place of the last twist's."""
    battle = update.battle
    rules = {key: rule for key, rule in battle.rules.items() if rule.owner != _OWNER}
    added = {}
    if twist:
        rule = Rule(
            edition=battle.edition,
            kind="core rule",
            owner=_OWNER,
            name=twist.name,
            summary=twist.summary,
            effects=twist.effects,
        )
        added[rule.key] = rule
    for side, player in enumerate(battle.sides):
        update.change_side(side, rules=(*(key for key in player.rules if key in rules), *added))
    update.change(rules=rules | added)
