"""What the player whose turn it is needs for their secondaries."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from app.theme import colours
from app.widgets.basics import column, label
from engine.score.missions import lines_of
from engine.score.naming import cards_in_play
from models.battle.battle import Battle
from models.score.mission import Card

# More than a usual hand would crowd the Now panel out. The army's panel has them all.
_MOST_CARDS = 3


def held_cards(battle: Battle) -> list[Card]:
    if battle.deploying or battle.over:
        return []
    primary = battle.sides[battle.active].score.primary
    return [card for card in cards_in_play(battle, battle.active) if card is not primary]


class MissionBrief(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.words = label(role="small", wrap=True)
        self.words.setTextFormat(Qt.TextFormat.RichText)
        self.setLayout(column(self.words, margin=6))

    def show_battle(self, battle: Battle) -> None:
        score, cards = battle.sides[battle.active].score, []
        for card in held_cards(battle)[-_MOST_CARDS:]:
            lines = dict.fromkeys(f"{e.text}: {e.vp} VP." for e in lines_of(score, card).values())
            name = f'<b style="color:{colours().text}">{escape(card.name)}</b>'
            cards.append(f"{name} {escape(' '.join(lines))}")
        self.words.setText("<br>".join(cards))
