"""One card that can be clicked, or reached with Tab and pressed with Space."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from upcard.cards import Card, Rank
from upcard_desktop.theme import Size, colors, font
from upcard_desktop.widgets.card_art import card_outline, card_size, paint_face

DISABLED_OPACITY = 0.25


class CardButton(QAbstractButton):
    """The card fills the widget. Whoever owns it sets the accessible name, which says its use."""

    def __init__(self, rank: Rank, parent: QWidget) -> None:
        super().__init__(parent)
        self.card = Card(rank)
        self.copies = 1
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def rank(self) -> Rank:
        return self.card.rank

    def show_card(self, card: Card, copies: int = 1) -> None:
        """More than one copy is drawn as a pile with its count."""
        if (card, copies) != (self.card, self.copies):
            self.card, self.copies = card, copies
            self.update()

    def sizeHint(self) -> QSize:
        return card_size(88)

    def card_area(self) -> QRect:
        return self.rect()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.card_area()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.isEnabled():
                painter.setOpacity(DISABLED_OPACITY)
            paint_face(painter, area, self.card)
            if self.copies > 1:
                self._paint_copies(painter, area)
            accent = QColor(colors().accent)
            if self.hasFocus():
                painter.strokePath(card_outline(area, 1.5), QPen(accent, 3))
            if self.isEnabled() and (self.underMouse() or self.isDown()):
                accent.setAlpha(90 if self.isDown() else 40)
                painter.fillPath(card_outline(area), accent)

    def _paint_copies(self, painter: QPainter, area: QRect) -> None:
        band = area.adjusted(1, area.height() * 2 // 5 + 1, -1, -1)
        painter.fillPath(card_outline(band, 0), QColor(colors().card_back))
        painter.setPen(QColor(colors().card))
        painter.setFont(font(Size.SMALL))
        text = f"×{self.copies}" if self.copies < 10 else str(self.copies)
        if self.copies >= 1000:
            text = f"{self.copies // 1000}k"
        painter.drawText(band, Qt.AlignmentFlag.AlignCenter, text)
