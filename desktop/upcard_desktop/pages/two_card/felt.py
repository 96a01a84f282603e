"""The green table: the dealer, a line that says what to do, the hand, and the cards seen."""

from collections import Counter

from PySide6.QtCore import QRectF, QSize, Qt, Signal, Slot
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRadialGradient, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from upcard.cards import Rank, total_of
from upcard.two_card.odds import HAND_SIZE
from upcard.two_card.scenario import Seat, Showdown
from upcard_desktop.pages.table.felt import Notice
from upcard_desktop.pages.table.zone import Blank, Face, Zone, ZoneView
from upcard_desktop.theme import RADIUS, colors
from upcard_desktop.widgets.card_art import Suit
from upcard_desktop.widgets.rank_row import ACE_HIGH

_MARGIN = 10
_NOTICE_HEIGHT = 42
_STRIP_HEIGHT = 54
_ZONE = QSize(310, 146)


class Felt(QWidget):
    seat_chosen = Signal(object)
    card_chosen = Signal(object, object)  # the Seat and the Rank of a card to take back

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Felt")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.dealer = Zone("dealer", self)
        self.notice = Notice(self)
        self.hand = Zone("your hand", self)
        self.others = Zone("other cards", self, strip=True)
        self._seats: dict[object, Seat] = {}
        for zone, seat in zip((self.dealer, self.hand, self.others), Seat, strict=True):
            self._seats[zone] = seat
            zone.clicked.connect(self._on_zone)
            zone.card_clicked.connect(self._on_card)

    def show_cards(self, showdown: Showdown, seat: Seat) -> None:
        """`seat` is where the next card goes."""
        up, hand = showdown.up, showdown.hand
        dealer: Face | Blank = Blank.SLOT if up is None else _faces((up,), suit=2)[0]
        self.dealer.show_view(ZoneView(("DEALER",), (dealer, Blank.BACK), seat is Seat.DEALER))
        slots = (Blank.SLOT,) * (HAND_SIZE - len(hand))
        caption = "YOUR HAND" if slots else f"YOUR HAND · {total_of(hand).points}"
        cards: tuple[Face | Blank, ...] = (*_faces(hand, suit=0), *slots)
        self.hand.show_view(ZoneView((caption,), cards, seat is Seat.PLAYER))
        seen = _seen(showdown.others)
        self.others.show_view(ZoneView(("OTHER CARDS SEEN",), seen, seat is Seat.OTHERS))

    def minimumSizeHint(self) -> QSize:
        return QSize(420, 320)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.width() - 2 * _MARGIN
        floor = self.height() - _MARGIN - _STRIP_HEIGHT
        self.others.setGeometry(_MARGIN, floor, width, _STRIP_HEIGHT)
        height = min((floor - 2 * _MARGIN - _NOTICE_HEIGHT) // 2, _ZONE.height())
        left, middle = (self.width() - _ZONE.width()) // 2, (floor - _NOTICE_HEIGHT) // 2
        self.dealer.setGeometry(left, middle - height, _ZONE.width(), height)
        self.notice.setGeometry(_MARGIN, middle, width, _NOTICE_HEIGHT)
        self.hand.setGeometry(left, middle + _NOTICE_HEIGHT, _ZONE.width(), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        cloth = QRadialGradient(self.rect().center(), 0.6 * max(self.width(), self.height()))
        cloth.setStops([(0, QColor(colors().felt)), (1, QColor(colors().felt_edge))])
        with QPainter(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(cloth)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawRoundedRect(QRectF(self.rect()), RADIUS, RADIUS)

    @Slot()
    def _on_zone(self) -> None:
        self.seat_chosen.emit(self._seats[self.sender()])

    @Slot(int)
    def _on_card(self, rank: int) -> None:
        self.card_chosen.emit(self._seats[self.sender()], Rank(rank))


def _faces(ranks: tuple[Rank, ...], *, suit: int) -> tuple[Face, ...]:
    """A click reports the card's rank, since the order within a seat never matters."""
    return tuple(
        Face(rank, Suit.of(rank, suit + ranks[:index].count(rank)), int(rank))
        for index, rank in enumerate(ranks)
    )


def _seen(others: tuple[Rank, ...]) -> tuple[Face | Blank, ...]:
    if len(others) < len(Rank):
        return (*_faces(others, suit=3), Blank.SLOT)
    piles = Counter(others)
    return tuple(Face(r, Suit.of(r), int(r), piles[r]) for r in ACE_HIGH if r in piles)
