"""The rules in force, in the plainest words that fit."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)

from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.rules.wording import deck_count, summary
from upcard_desktop.theme import Size, font
from upcard_desktop.widgets.panel import ElidedLabel, tooltip

_DOT = " · "
_TO_GLOSSARY = "Click for the glossary (Shift+F1)."


class _Term(NamedTuple):
    plain: str
    short: str
    explained: str


class RulesSummary(ElidedLabel):
    """Every rule bears on the numbers, so a narrow bar takes two lines, and then shorthand.

    Only then does it hide any: it counts those, and leads with the game's name, if it has one.
    """

    clicked = Signal()

    def __init__(self, most_lines: int = 2) -> None:
        super().__init__()
        self._most_lines = most_lines
        self.setCursor(Qt.CursorShape.WhatsThisCursor)
        self._name: list[str] = []
        self._plain: list[str] = []
        self._short: list[str] = []

    def show_game(self, game: Game) -> None:
        terms = list(_terms(game))
        self._name = [it.title for it in PRESETS.values() if it.rules == game.rules][:1]
        self._plain, self._short = [it.plain for it in terms], [it.short for it in terms]
        self.setText(summary(game.rules, game.decks))
        self.setAccessibleName(", ".join(self._plain))
        self.setToolTip(tooltip("\n".join([*(it.explained for it in terms), "", _TO_GLOSSARY])))
        self.update()

    def fitted(self) -> tuple[QFont, list[str]]:
        """The type and the lines that are drawn."""
        small = font(Size.SMALL)
        metrics = QFontMetrics(small)
        for parts in (self._plain, self._short):
            for face, most in ((self.font(), 1), (small, self._most_lines)):
                if len(lines := self._wrapped(parts, QFontMetrics(face))) <= most:
                    return face, lines
        rules, shown = self._short, len(self._short)
        while len(lines) > self._most_lines and shown:
            shown -= 1
            more = f"{len(rules) - shown} more"
            lines = self._wrapped([*self._name, *rules[:shown], more], metrics)
        return small, lines

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.clicked.emit()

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


def _terms(game: Game) -> Iterator[_Term]:
    """One for each part of the summary."""
    decks = deck_count(game.decks)
    yield _Term(decks, decks, decks)
    for rule in RULES.values():
        setting = rule.setting(rule.value_in(game.rules))
        if setting.shorthand and rule.applies(game.rules):
            title, short = setting.title, setting.brief or setting.shorthand
            usual = rule.usual_instead(game.rules, game.decks)
            mark = " (rare)" if usual else ""
            explained = title if short.lower() in title.lower() else f"{title} ({short})"
            if usual:
                explained += f". Rare in casinos: usually {usual}"
            yield _Term(title[0].lower() + title[1:] + mark, short + mark, explained)
