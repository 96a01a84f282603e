"""The green table: the dealer, a line that says what to do, the hand, and the cards seen."""

from PySide6.QtCore import QSize, Signal, Slot
from PySide6.QtGui import QResizeEvent

from upcard.cards import Card, total_of
from upcard.two_card.odds import HAND_SIZE
from upcard.two_card.scenario import Seat, Showdown
from upcard_desktop.widgets.felt import Cloth, Notice
from upcard_desktop.widgets.zone import TALLEST_ZONE, Blank, Face, Zone, ZoneView, faces, seen_view

_MARGIN = 10
_NOTICE_HEIGHT = 42
_STRIP_HEIGHT = 54
_ZONE_WIDTH = 310


class Felt(Cloth):
    seat_chosen = Signal(object)
    card_chosen = Signal(object, object)  # the Seat and the Rank of a card to take back

    def __init__(self) -> None:
        super().__init__()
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
        dealer: Face | Blank = Blank.SLOT if up is None else faces([Card(up)])[0]
        self.dealer.show_view(ZoneView(("DEALER",), (dealer, Blank.BACK), seat is Seat.DEALER))
        slots = (Blank.SLOT,) * (HAND_SIZE - len(hand))
        caption = "YOUR HAND" if slots else f"YOUR HAND · {total_of(hand).points}"
        cards: tuple[Face | Blank, ...] = (*faces([*map(Card, hand)]), *slots)
        self.hand.show_view(ZoneView((caption,), cards, seat is Seat.PLAYER))
        others = [*map(Card, showdown.others)]
        self.others.show_view(seen_view(others, aimed=seat is Seat.OTHERS))

    def minimumSizeHint(self) -> QSize:
        return QSize(420, 320)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.width() - 2 * _MARGIN
        floor = self.height() - _MARGIN - _STRIP_HEIGHT
        self.others.setGeometry(_MARGIN, floor, width, _STRIP_HEIGHT)
        height = min((floor - 2 * _MARGIN - _NOTICE_HEIGHT) // 2, TALLEST_ZONE)
        wide = min(width, self.hand.width_for(height, _ZONE_WIDTH))
        left, middle = (self.width() - wide) // 2, (floor - _NOTICE_HEIGHT) // 2
        self.dealer.setGeometry(left, middle - height, wide, height)
        self.notice.setGeometry(_MARGIN, middle, width, _NOTICE_HEIGHT)
        self.hand.setGeometry(left, middle + _NOTICE_HEIGHT, wide, height)

    @Slot()
    def _on_zone(self) -> None:
        self.seat_chosen.emit(self._seats[self.sender()])

    @Slot(int)
    def _on_card(self, position: int) -> None:
        zone = self.sender()
        assert isinstance(zone, Zone)
        shown = {
            card.position: card.card.rank for card in zone.view.cards if isinstance(card, Face)
        }
        self.card_chosen.emit(self._seats[zone], shown[position])
