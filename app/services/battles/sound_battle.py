"""Loading a battle whose whole log has been checked."""

from db.player import BattleStore
from engine.battle.log.check import check_log
from models.base import InputError
from models.battle.step import SavedBattle


def sound_battle(store: BattleStore, battle_id: int) -> SavedBattle:
    return sound_with_revision(store, battle_id)[0]


def sound_with_revision(store: BattleStore, battle_id: int) -> tuple[SavedBattle, int]:
    """Damage can leave well-formed JSON, which the store alone would pass."""
    saved, revision = store.load_with_revision(battle_id)
    try:
        check_log(saved)
    except InputError as error:
        raise store.found_damaged(battle_id, str(error).removeprefix("damaged ")) from None
    return saved, revision
