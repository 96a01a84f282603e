"""The felt of the running count drill: the cards in view, and afterwards all of them."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from upcard.cards import Card
from upcard.practice.count_drills import CardRun
from upcard_desktop.pages.practice.count.drill import count_text
from upcard_desktop.theme import Size, colors, font
from upcard_desktop.widgets.card_art import card_size, paint_back, paint_face, paint_slot
from upcard_desktop.widgets.felt import Cloth

_TALLEST = 220
_MARGIN = 14
_COUNT_HEIGHT = 22
# Each turn lands a little off the last, so that the same card twice is seen as two.
_NUDGES = (QPoint(-9, -5), QPoint(9, 3), QPoint(-3, 7), QPoint(6, -6))


class CardStage(Cloth):
    def __init__(self) -> None:
        super().__init__()
        self.cards: Sequence[Card | None] = ()
        self.run: CardRun | None = None
        self._nudge = QPoint()
        self._covered = False

    def show_backs(self, number: int) -> None:
        self._show([None] * number, QPoint(), None, "")

    def show_cards(self, cards: Sequence[Card], turn: int) -> None:
        said = " ".join(card.label for card in cards)
        self._show(cards, _NUDGES[turn % len(_NUDGES)], None, said)

    def show_run(self, run: CardRun) -> None:
        turns = (
            f"{' '.join(card.label for card in group)}: {count_text(count)}"
            for group, count in zip(run.groups, run.counts[1:], strict=True)
        )
        self._show((), QPoint(), run, ", ".join(turns))

    def cover(self, covered: bool) -> None:
        self._covered = covered
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.run:
                self._paint_run(painter, self.run)
            else:
                self._paint_turn(painter)

    def _show(
        self, cards: Sequence[Card | None], nudge: QPoint, run: CardRun | None, said: str
    ) -> None:
        self.cards, self._nudge, self.run = cards, nudge, run
        self.setAccessibleDescription(said)
        self.cover(False)

    def _paint_turn(self, painter: QPainter) -> None:
        area = QRect(QPoint(), card_size(min(_TALLEST, self.height() - 4 * _MARGIN)))
        area.moveCenter(self.rect().center() + self._nudge)
        if not self.cards:
            paint_slot(painter, area, QColor(colors().felt_text))
        step = area.width() + _MARGIN
        area.translate(-step * (len(self.cards) - 1) // 2, 0)
        for card in self.cards:
            if card is None or self._covered:
                paint_back(painter, area)
            else:
                paint_face(painter, area, card)
            area.translate(step, 0)

    def _paint_run(self, painter: QPainter, run: CardRun) -> None:
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        together = len(run.groups[0])
        # The largest cards that all fit.
        for height in range(96, 23, -2):
            size = card_size(height)
            wide, tall = max(42, together * (size.width() + 4)), height + _COUNT_HEIGHT
            columns = max(1, room.width() // wide)
            rows = -(-len(run.groups) // columns)
            if rows * tall <= room.height():
                break
        corner = room.center() - QPoint(columns * wide, rows * tall) / 2
        painter.setFont(font(Size.NOTE, bold=True))
        painter.setPen(QColor(colors().felt_text))
        for turn, (group, count) in enumerate(zip(run.groups, run.counts[1:], strict=True)):
            at = corner + QPoint(turn % columns * wide, turn // columns * tall)
            left = (wide - together * size.width()) // 2
            for place, card in enumerate(group):
                paint_face(painter, QRect(at + QPoint(left + place * size.width(), 0), size), card)
            under = QRect(at.x(), at.y() + height, wide, _COUNT_HEIGHT - 4)
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, count_text(count))
