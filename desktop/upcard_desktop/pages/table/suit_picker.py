"""Asks for one card's suit, beside the hand, without holding up the round."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from upcard.cards import Suit
from upcard_desktop.theme import Size, colors, font
from upcard_desktop.widgets.buttons import keys_of
from upcard_desktop.widgets.card_art import card_outline, paint_suit

_WIDTH = 96
_QUESTION_HEIGHT = 34
_BUTTON = QSize(36, 32)
_GAP = 4


class _SuitButton(QAbstractButton):
    def __init__(self, suit: Suit, action: QAction, parent: QWidget) -> None:
        super().__init__(parent)
        self._suit = suit
        self.setToolTip(f"{suit.name.capitalize()} ({keys_of(action)})")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colors()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            face = tokens.felt_active if self.underMouse() else tokens.card
            painter.fillPath(card_outline(self.rect()), QColor(face))
            paint_suit(painter, self._suit, QRectF(self.rect()).center(), 19)
            if self.hasFocus():
                painter.strokePath(card_outline(self.rect(), 1.5), QPen(QColor(tokens.accent), 3))


class SuitPicker(QWidget):
    def __init__(self, actions: Mapping[Suit, QAction], parent: QWidget) -> None:
        """The `actions` lend their keys to the tooltips."""
        super().__init__(parent)
        self.question = ""
        self.buttons = {suit: _SuitButton(suit, action, self) for suit, action in actions.items()}
        left = (_WIDTH - _GAP) // 2 - _BUTTON.width()
        for index, button in enumerate(self.buttons.values()):
            row, column = divmod(index, 2)
            button.resize(_BUTTON)
            button.move(
                left + column * (_BUTTON.width() + _GAP),
                _QUESTION_HEIGHT + row * (_BUTTON.height() + _GAP),
            )
        self.setFixedSize(_WIDTH, _QUESTION_HEIGHT + 2 * _BUTTON.height() + _GAP)
        self.setToolTip("A bonus depends on it. You may play on without answering.")

    def ask(self, card: str) -> None:
        """`card` is as in "your 7", or empty to ask nothing."""
        self.question = card and f"Suit of {card}?"
        for suit, button in self.buttons.items():
            button.setAccessibleName(f"{card.capitalize()} is of {suit.name.lower()}")
        self.setVisible(bool(card))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        with QPainter(self) as painter:
            painter.setFont(font(Size.SMALL))
            painter.setPen(QColor(colors().felt_text))
            area = QRect(0, 0, _WIDTH, _QUESTION_HEIGHT - 3)
            painter.drawText(area, flags | Qt.TextFlag.TextWordWrap, self.question)
