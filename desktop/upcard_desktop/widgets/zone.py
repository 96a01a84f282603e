"""One place on the felt: the dealer's, a hand's, or that of the other cards seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal, Slot
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from upcard.cards import Card, Rank
from upcard_desktop.theme import RADIUS, Size, colors, font
from upcard_desktop.widgets.card_art import INDEX_WIDTH, card_size, paint_back, paint_slot
from upcard_desktop.widgets.card_button import CardButton
from upcard_desktop.widgets.rank_row import ACE_HIGH

# More than any hand can hold, so that no widget is made during a click.
_MOST_CARDS = 22
# Room for six other players' cards, in the order dealt.
FULL_TABLE = 28
# No felt makes a zone taller.
TALLEST_ZONE = 220
_SHORTEST = 20
_PADDING = 7
_CAPTION_HEIGHT = 24
_TWO_LINE_HEIGHT = 32
_LEAST_PITCH = 84
_CAPTION_WIDTH = 92
_FOOTNOTE_HEIGHT = 15
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Face(NamedTuple):
    card: Card
    # The number that `Zone.card_clicked` reports.
    position: int
    copies: int = 1


class Blank(Enum):
    SLOT = auto()
    BACK = auto()


@dataclass(frozen=True, slots=True)
class ZoneView:
    # Alternatives, longest first. In a shaded zone, one may have two lines.
    captions: tuple[str, ...] = ("",)
    cards: tuple[Face | Blank, ...] = ()
    # Whether the next card lands here.
    aimed: bool = False
    # Set off from its neighbours, as split hands are.
    shaded: bool = False
    # Alternatives for a line under the cards, if there is one.
    footnotes: tuple[str, ...] = ()


def faces(cards: Sequence[Card], *, first: int = 0) -> list[Face]:
    """Positions count from `first`."""
    return [Face(card, position) for position, card in enumerate(cards, first)]


def seen_view(seen: Sequence[Card], *, aimed: bool, piled_from: int = len(Rank)) -> ZoneView:
    """In the order seen, until there are so many that they are piled by rank."""
    cards: tuple[Face | Blank, ...]
    if len(seen) < piled_from:
        cards = (*faces(seen), Blank.SLOT)
    else:
        copies = Counter(card.rank for card in seen)
        last = {card.rank: position for position, card in enumerate(seen)}
        # One card's suit would seem to be that of its whole pile.
        tops = {rank: seen[at] if copies[rank] == 1 else Card(rank) for rank, at in last.items()}
        cards = tuple(Face(tops[it], last[it], copies[it]) for it in ACE_HIGH if copies[it])
    return ZoneView(("OTHER CARDS SEEN",), cards, aimed)


class Zone(QAbstractButton):
    """Clicking the zone sends the next card here; clicking one of its cards takes that back."""

    card_clicked = Signal(int)

    def __init__(self, name: str, parent: QWidget, *, strip: bool = False) -> None:
        """A `strip` is one low row, with its caption at the left."""
        super().__init__(parent)
        self.view = ZoneView()
        self._name = name
        self._strip = strip
        self._areas: list[QRect] = []
        self._buttons = [
            CardButton(Rank.ACE, self) for _ in range(FULL_TABLE if strip else _MOST_CARDS)
        ]
        for button in self._buttons:
            button.hide()
            button.setToolTip("Click to take this card back")
            button.clicked.connect(self._on_card)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleDescription("Press to deal the next card here")

    @property
    def cards(self) -> list[CardButton]:
        return [button for button in self._buttons if not button.isHidden()]

    @property
    def caption(self) -> str:
        """The one that is shown."""
        return _longest(self.view.captions, Size.NOTE, self.width() - 8)

    def width_for(self, height: int, least: int) -> int:
        """Room for its cards side by side, at this height of the zone."""
        pitch = max(_LEAST_PITCH, round(card_size(height - _CAPTION_HEIGHT).width() * 1.05))
        return max(least * pitch // _LEAST_PITCH, pitch * len(self.view.cards) + 20)

    def tab_stops(self) -> list[QWidget]:
        return [self, *self._buttons]

    def position_of(self, button: object) -> int | None:
        """Of the card that `button` shows, if it is one of this zone's."""
        shown = zip(self._buttons, self.view.cards, strict=False)
        return next(
            (it.position for own, it in shown if own is button and isinstance(it, Face)), None
        )

    def show_view(self, view: ZoneView) -> None:
        if view == self.view:
            return
        self.view = view
        said = [view.captions[0].capitalize(), *view.footnotes[:1], *["next card"] * view.aimed]
        self.setAccessibleName(", ".join(said))
        for index, button in enumerate(self._buttons):
            card = view.cards[index] if index < len(view.cards) else None
            if isinstance(card, Face):
                button.show_card(card.card, card.copies)
                pile = f", one of {card.copies}" if card.copies > 1 else ""
                button.setAccessibleName(f"Take back {_spoken(card.card)}{pile}, {self._name}")
                button.show()
            elif not button.isHidden():
                if button.hasFocus():
                    self.setFocus()
                button.hide()
        self._arrange()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colors()
        ink = QColor(tokens.felt_active if self.view.aimed else tokens.felt_text)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_frame(painter, ink)
            painter.setPen(ink)
            self._paint_caption(painter)
            slot_ink = QColor(ink)
            slot_ink.setAlpha(170 if self.view.aimed else 80)
            for card, area in zip(self.view.cards, self._areas, strict=True):
                if card is Blank.BACK:
                    paint_back(painter, area)
                elif card is Blank.SLOT:
                    paint_slot(painter, area, slot_ink)

    def _paint_frame(self, painter: QPainter, ink: QColor) -> None:
        if self.hasFocus():
            painter.setPen(QPen(ink, 2, Qt.PenStyle.DotLine))
        elif self.view.aimed:
            painter.setPen(QPen(ink, 2))
        else:
            painter.setPen(Qt.PenStyle.NoPen)
        if self._strip:
            painter.setBrush(QColor(colors().felt_well))
        elif self.view.aimed or self.view.shaded:
            painter.setBrush(QColor(0, 0, 0, 28))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), RADIUS, RADIUS)

    def _paint_caption(self, painter: QPainter) -> None:
        if self._strip:
            painter.setFont(font(Size.SMALL))
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
            area = QRect(12, 0, _CAPTION_WIDTH - 8, self.height())
            painter.drawText(area, flags, self.view.captions[0])
            return
        painter.setFont(font(Size.NOTE))
        area = QRect(4, 2, self.width() - 8, self._caption_height - 2)
        painter.drawText(area, _CENTRED, self.caption)
        if self.view.footnotes:
            painter.setFont(font(Size.SMALL))
            area.setHeight(_FOOTNOTE_HEIGHT)
            area.moveBottom(self.height() - 6)
            footnote = _longest(self.view.footnotes, Size.SMALL, area.width())
            painter.drawText(area, _CENTRED, footnote)

    @property
    def _caption_height(self) -> int:
        return _TWO_LINE_HEIGHT if self.view.shaded else _CAPTION_HEIGHT

    def _arrange(self) -> None:
        count = len(self.view.cards)
        if self._strip:
            room = self.rect().adjusted(_CAPTION_WIDTH + 8, 5, -_PADDING, -5)
            self._areas = _line_up(room, count)
        else:
            below = _PADDING + 1 + _FOOTNOTE_HEIGHT * bool(self.view.footnotes)
            room = self.rect().adjusted(_PADDING, self._caption_height, -_PADDING, -below)
            self._areas = _spread(room, count)
        for button, area in zip(self._buttons, self._areas, strict=False):
            button.setGeometry(area)

    @Slot()
    def _on_card(self) -> None:
        if (position := self.position_of(self.sender())) is not None:
            self.card_clicked.emit(position)


def _spoken(card: Card) -> str:
    return card.rank.name.lower() + (f" of {card.suit.name.lower()}" if card.suit else "")


def _longest(texts: Sequence[str], size: Size, width: int) -> str:
    """The first that fits, or else the last."""
    metrics = QFontMetrics(font(size))
    return next((text for text in texts if metrics.size(0, text).width() <= width), texts[-1])


def _line_up(room: QRect, count: int) -> list[QRect]:
    """From the left, shrinking rather than overlapping, until there are more than any piles."""
    height, apart = max(room.height(), _SHORTEST), min(count, len(Rank))
    while height > _SHORTEST and apart * (card_size(height).width() + 2) > room.width():
        height -= 1
    size = card_size(height)
    step = min(size.width() + 5, (room.width() - size.width()) // max(count - 1, 1))
    top = room.top() + (room.height() - height) // 2
    return [QRect(QPoint(room.left() + index * step, top), size) for index in range(count)]


def _spread(room: QRect, count: int) -> list[QRect]:
    """The largest cards that fit, centred: overlapping first, then in several rows."""
    if count == 0:
        return []
    for height in range(max(room.height(), _SHORTEST), _SHORTEST - 1, -1):
        size = card_size(height)
        rows = max(1, (room.height() + 2) // (height + 2))
        readable = max(size.width() * (INDEX_WIDTH + 0.04), 14)
        most = max(0, 1 + int((room.width() - size.width()) // readable))
        if most * rows >= count:
            break
    rows = min(rows, ceil(count / max(most, 1)))
    across = ceil(count / rows)
    step = min(size.width() * 1.12, (room.width() - size.width()) / max(across - 1, 1))
    left = room.left() + (room.width() - size.width() - step * (across - 1)) / 2
    top = room.top() + (room.height() + 2 - rows * (height + 2)) // 2
    return [
        QRect(QPoint(round(left + column * step), top + row * (height + 2)), size)
        for row, column in (divmod(index, across) for index in range(count))
    ]
