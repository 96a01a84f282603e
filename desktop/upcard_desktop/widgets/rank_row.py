"""The ranks as cards to click, each with how many are left."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt, Signal, Slot
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from upcard.cards import Rank
from upcard.shoe import Pack
from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.card_art import ASPECT, card_size
from upcard_desktop.widgets.card_button import CardButton

ACE_HIGH = (*list(Rank)[1:], Rank.ACE)

_LINE = 19  # the height of a count, or of a caption
_GAP = 8
_SMALLEST, _LARGEST = 56, 92  # heights of a card


class Caption(NamedTuple):
    text: str
    tone: Tone = Tone.MUTED


class _RankButton(CardButton):
    """A card with its count and caption below; all of it takes the click."""

    def __init__(self, rank: Rank, parent: QWidget) -> None:
        super().__init__(rank, parent)
        self.left: int | None = None
        self.caption: Caption | None = None
        self.card_height = _SMALLEST

    def show_left(self, left: int) -> None:
        if left != self.left:
            self.left = left
            self.setEnabled(left > 0)
            self.setAccessibleName(f"Deal {self.rank.name.lower()}, {left:,} left")
            self.update()

    def show_caption(self, caption: Caption | None) -> None:
        if caption != self.caption:
            self.caption = caption
            self.setAccessibleDescription(caption.text if caption else "")
            self.update()

    def card_area(self) -> QRect:
        size = card_size(self.card_height)
        return QRect((self.width() - size.width()) // 2, 0, size.width(), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        line = QRect(0, self.card_height + 3, self.width(), _LINE)
        with QPainter(self) as painter:
            painter.setFont(font(Size.LARGE, bold=True))
            painter.setPen((Tone.TEXT if self.left else Tone.STALE).color)
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter, f"{self.left or 0:,}")
            if self.caption:
                painter.setFont(font(Size.SMALL))
                painter.setPen(self.caption.tone.color)
                line.translate(0, _LINE)
                painter.drawText(line, Qt.AlignmentFlag.AlignCenter, self.caption.text)


class RankRow(QWidget):
    """A rank that has run out is disabled."""

    picked = Signal(object)  # a Rank

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Cards to deal")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._lines = 1
        self._order = list(ACE_HIGH)
        self.buttons = {rank: _RankButton(rank, self) for rank in ACE_HIGH}
        for button in self.buttons.values():
            button.clicked.connect(self._on_click)

    def show_order(self, order: Sequence[Rank]) -> None:
        """The ranks to show, from left to right; at first all, with the ace last."""
        if list(order) != self._order:
            self._order = list(order)
            for rank, button in self.buttons.items():
                button.setVisible(rank in order)
            self._arrange()

    def show_pack(self, pack: Pack) -> None:
        for rank, button in self.buttons.items():
            button.show_left(pack.count(rank))

    def show_captions(self, captions: Mapping[Rank, Caption]) -> None:
        """A small line under each count. With no captions, the row gives up their room."""
        for rank, button in self.buttons.items():
            button.show_caption(captions.get(rank))
        lines = 2 if captions else 1
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()
            self._arrange()

    def sizeHint(self) -> QSize:
        return self._size_for(max(_SMALLEST, self._tallest_card()))

    def minimumSizeHint(self) -> QSize:
        return self._size_for(_SMALLEST)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()
        self._arrange()

    def _size_for(self, card_height: int) -> QSize:
        width = (card_size(card_height).width() + _GAP) * len(Rank)
        return QSize(width, card_height + self._text_height())

    def _tallest_card(self) -> int:
        return min(_LARGEST, int((self.width() / len(Rank) - _GAP) / ASPECT))

    def _text_height(self) -> int:
        return 3 + _LINE * self._lines

    def _arrange(self) -> None:
        step = self.width() / len(self._order)
        height = min(self._tallest_card(), self.height() - self._text_height())
        for index, rank in enumerate(self._order):
            button = self.buttons[rank]
            button.card_height = height
            button.setGeometry(round(index * step), 0, int(step), height + self._text_height())
        self.update()

    @Slot()
    def _on_click(self) -> None:
        button = self.sender()
        assert isinstance(button, _RankButton)
        self.picked.emit(button.rank)
