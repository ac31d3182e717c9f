"""The one menu: what is done once in a battle, and the settings."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from app.about import About
from app.battle.view import BattleView
from app.services.odds.switch_titles import RULINGS
from app.services.player import Preferences
from app.theme import THEMES
from engine.battle.objectives import usual_sites
from models.attack.scenario import Rulings
from models.battle import actions as do
from models.score.actions import ChooseMission

_TEXT_SCALES = (0.9, 1.0, 1.15, 1.3, 1.5)
_OBJECTIVE_COUNTS = (4, 5, 6)


class Commands(NamedTuple):
    """What the menu asks of the window."""

    new_battle: Callable[[], object]
    show_battle: Callable[[], object]
    show_keys: Callable[[], object]
    prefer: Callable[..., object]
    your_data: Mapping[str, Callable[[], object]]


def fill_menu(menu: QMenu, window: Commands, chosen: Preferences, view: BattleView | None) -> None:
    """Called each time that it opens, so that it shows things as they are."""
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()
    menu.clear()
    _add(menu, "New battle…", window.new_battle)
    if view:
        _battle_entries(menu, view, window)
    menu.addSeparator()
    settings = menu.addMenu("Settings")
    for theme in THEMES:
        choose = partial(window.prefer, theme=theme)
        _add(settings, f"{theme.capitalize()} theme", choose, theme == chosen.theme)
    settings.addSeparator()
    for scale in _TEXT_SCALES:
        choose = partial(window.prefer, text_scale=scale)
        _add(settings, f"Text at {scale:.0%}", choose, scale == chosen.text_scale)
    settings.addSeparator()
    rulings = settings.addMenu("Rulings for new battles")
    _rulings(rulings, chosen.rulings, lambda new: window.prefer(rulings=new))
    data = menu.addMenu("Your data")
    for text, run in window.your_data.items():
        _add(data, text, run)
    _add(menu, "About Tallyman", lambda: About(menu.parentWidget() or menu).show())


def _battle_entries(menu: QMenu, view: BattleView, window: Commands) -> None:
    battle, act = view.recorder.battle, view.recorder.act

    def shown(then: Callable[[], object]) -> None:
        window.show_battle()
        then()

    if battle.over:
        _add(menu, "Result", partial(shown, view.open_result))
    else:
        _add(menu, "Score sheet", partial(shown, view.open_result))
        _add(menu, "End the battle now", partial(shown, partial(act, do.EndBattle())))
    _add(menu, "Odds off", view.toggle_odds, battle.odds_off)
    objectives = menu.addMenu("Objectives")
    for count in (0, *_OBJECTIVE_COUNTS):
        keep = (
            ChooseMission(battle.mission, sites=usual_sites(count))
            if count
            else do.SetObjectives(())
        )
        text = f"Keep {count} on screen" if count else "Not on screen"
        _add(objectives, text, partial(act, keep), len(battle.objectives) == count)
    _rulings(
        menu.addMenu("Rulings in this battle"), battle.rulings, lambda r: act(do.SetRulings(r))
    )
    _add(menu, "Keys", window.show_keys)


def _rulings(menu: QMenu, rulings: Rulings, choose: Callable[[Rulings], object]) -> None:
    menu.setToolTipsVisible(True)
    for field, (title, meaning) in RULINGS.items():
        on = getattr(rulings, field)
        flipped = replace(rulings, **{field: not on})
        _add(menu, title, partial(choose, flipped), on).setToolTip(meaning)


def _add(menu: QMenu, text: str, run: Callable[[], object], on: bool | None = None) -> QAction:
    action = menu.addAction(text)
    action.setCheckable(on is not None)
    action.setChecked(bool(on))
    action.triggered.connect(lambda: run())
    return action
