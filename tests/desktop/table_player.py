"""Plays the Table page as a person would."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLabel

from upcard import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Sitting
from upcard.notation import parse_card


class Player:
    def __init__(self, qtbot, window):
        self.qtbot = qtbot
        self.window = window
        self.page = window.page
        self.felt = self.page.felt

    def sit_down(self, decks=6, **rules):
        self.page.history.apply(Sitting.fresh(Game(decks, Rules(**rules))), "rules")

    def press(self, widget):
        # Near the corner, which shows even when cards overlap.
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))

    def click(self, script):
        """Cards and plays, each clicked on its button."""
        for word in script.split():
            if word in list(Action):
                self.press(self.felt.buttons[Action(word)])
            else:
                self.press(self.page.shoe.ranks.buttons[parse_card(word, word)])

    def type(self, keys):
        for key in keys:
            self.qtbot.keyClicks(self.window.focusWidget(), key)

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.window.focusWidget(), key, modifier)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.key(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)

    def answer(self):
        self.qtbot.waitUntil(lambda: not self.page.answers.busy)
        return self.page.answer.analysis

    def column_text(self):
        return [each.text() for each in self.page.answer.findChildren(QLabel) if each.isVisible()]

    def shown(self):
        """The felt's cards: the dealer's, each hand's, then the others."""
        zones = [self.felt.dealer, *self.felt.hands, self.felt.others]
        return [
            "".join(card.rank.symbol for card in zone.cards) for zone in zones if zone.isVisible()
        ]

    @property
    def notice(self):
        return self.felt.notice.text()
