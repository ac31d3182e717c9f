"""An effect that the player keeps with a rule, using the form as it opens."""

from msgspec.structs import replace

from db.library import muster
from engine.effects.stats import model_stats
from models.battle.actions import GoTo

RULE = "Infused with the Blessings of Nurgle"


def invulnerable_save(view):
    rules = view.recorder.rules
    (unit,) = (each for each in rules.battle.units.values() if "Plague Marines" in each.name)
    return model_stats(rules, unit, unit.models[0])["InSv"].now


def test_a_kept_save_lasts_and_is_there_in_later_sandboxes_and_battles(player, monkeypatch):
    def as_played(rule, played=muster._as_played):
        """Every shipped rule is described, so one is taken to have been reworded."""
        return played(replace(rule, reworded="2099-01-01") if rule.name == RULE else rule)

    def start_sandbox():
        player.click("Start", player.window.plan_tab)
        player.click("Sandbox table")
        return player.window.plan_tab.view.table.view

    monkeypatch.setattr(muster, "_as_played", as_played)
    player.tab("Plan")
    player.click("Choose two armies")
    table = start_sandbox()
    assert invulnerable_save(table) is None
    rows = (row for army in table.armies for row in army.rows.values())
    player.press_on(next(row for row in rows if "Plague Marines" in row.name.text()))
    player.click("Add an effect")
    player.choose("Effect", "4+ invulnerable")
    player.choose("From the rule", RULE)
    player.click("Add", table.centre)
    began = table.recorder.battle.moment
    table.recorder.act(GoTo(began + 7))
    assert (table.recorder.battle.moment, invulnerable_save(table)) == (began + 7, 4)

    player.window.plan_tab.view.try_armies()
    assert invulnerable_save(start_sandbox()) == 4
    player.tab("Battle")
    player.click("Start battle")
    assert invulnerable_save(player.view) == 4
