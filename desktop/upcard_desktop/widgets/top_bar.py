"""The bar above a blackjack page: the rules, Undo and Redo, and the page's own buttons."""

from collections.abc import Iterator

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QAction, QFont, QFontMetrics, QPainter, QPaintEvent, QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.rules.wording import deck_count, summary
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import Size, font
from upcard_desktop.widgets.buttons import BUTTON_GAP, ActionButton, UndoButtons
from upcard_desktop.widgets.panel import ElidedLabel, Panel, tooltip

_DOT = " · "


class _Summary(ElidedLabel):
    """Every rule bears on the numbers, so a narrow bar takes two lines before it hides one.

    Then it counts those that it hides, and leads with the game's name, if it has one.
    """

    game_name = ""

    def fitted(self) -> tuple[QFont, list[str]]:
        """The type and the lines that are drawn."""
        if self.fontMetrics().horizontalAdvance(self.text()) <= self.width():
            return self.font(), [self.text()]
        small = font(Size.SMALL)
        metrics = QFontMetrics(small)
        rules = self.text().split(_DOT)
        name = [self.game_name] if self.game_name else []
        lines, shown = self._wrapped(rules, metrics), len(rules)
        while len(lines) > 2 and shown:
            shown -= 1
            lines = self._wrapped([*name, *rules[:shown], f"{len(rules) - shown} more"], metrics)
        return small, lines

    def _wrapped(self, parts: list[str], metrics: QFontMetrics) -> list[str]:
        lines = parts[:1]
        for part in parts[1:]:
            if metrics.horizontalAdvance(lines[-1] + _DOT + part) <= self.width():
                lines[-1] += _DOT + part
            else:
                lines.append(part)
        return lines

    def paintEvent(self, event: QPaintEvent) -> None:
        face, lines = self.fitted()
        with QPainter(self) as painter:
            painter.setFont(face)
            painter.setPen(self.tone.color)
            painter.drawText(self.rect(), self.alignment(), "\n".join(lines))


class TopBar(QWidget):
    # The window answers with the rules dialog, whichever page the bar is on.
    rules_requested = Signal()

    def __init__(self, game: SharedGame, stack: QUndoStack) -> None:
        """It shows the rules of `game`, and its buttons undo the steps of `stack`."""
        super().__init__()
        self._game = game
        self.rules_action = QAction("&Rules…", self)
        self.rules_action.setShortcut("Ctrl+R")
        self.rules_action.setToolTip("Change the decks and the rules")
        self.rules_action.triggered.connect(self.rules_requested)
        self.addAction(self.rules_action)

        self.summary = _Summary()
        self.rules_button = ActionButton(self.rules_action, kind="link")
        self.undo_buttons = UndoButtons(stack)
        panel = Panel()
        panel.setAccessibleName("Rules")
        panel.body.setContentsMargins(14, 2, 4, 2)
        panel.header.addWidget(self.summary, 1)
        panel.header.addWidget(self.rules_button)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(BUTTON_GAP)
        self._row.addWidget(panel, 1)
        self._row.addWidget(self.undo_buttons)
        self._game.changed.connect(self._show_rules)
        self._show_rules()

    def add_button(self, action: QAction) -> QPushButton:
        button = ActionButton(action)
        self._row.addWidget(button)
        return button

    @Slot()
    def _show_rules(self) -> None:
        game = self._game.value
        text = summary(game.rules, game.decks)
        if text != self.summary.text():
            self.summary.setText(text)
            self.summary.game_name = next(
                (it.title for it in PRESETS.values() if it.rules == game.rules), ""
            )
            self.summary.setToolTip(tooltip("\n".join(_in_full(game))))


def _in_full(game: Game) -> Iterator[str]:
    """What each part of the summary stands for."""
    yield deck_count(game.decks)
    for rule in RULES.values():
        setting = rule.setting(rule.value_in(game.rules))
        if setting.shorthand and rule.applies(game.rules):
            is_jargon = any(word.isupper() and len(word) > 2 for word in setting.shorthand.split())
            yield f"{setting.title} ({setting.shorthand})" if is_jargon else setting.title
