"""The green table: the dealer, a line that says what to do, the hands, the plays, other cards."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import QRect, QSize, Signal, Slot
from PySide6.QtGui import (
    QAction,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from upcard.blackjack.rules import MOST_HANDS
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Place, Seat, Sitting
from upcard_desktop.pages.table import views
from upcard_desktop.widgets.felt import Cloth, Notice, PlayButton
from upcard_desktop.widgets.zone import Zone, seen_view

_MARGIN = 10
_GAP = 6
_NOTICE_HEIGHT = 38
_BUTTON_HEIGHT = 32
_BUTTON_WIDTH = 112
_TALLEST_ZONE = 146
_CARD_PITCH = 84
_ZONE_WIDTHS = (310, 900)
_SPLIT_ZONE_WIDTHS = (210, 280)


class Felt(Cloth):
    seat_chosen = Signal(object)
    card_chosen = Signal(object)  # the Place of a card to take back

    def __init__(self, plays: Mapping[Action, QAction]) -> None:
        super().__init__()
        self.dealer = Zone("dealer", self)
        self.notice = Notice(self)
        self.hands = [Zone(f"hand {index + 1}", self) for index in range(MOST_HANDS)]
        self.buttons = {play: PlayButton(action, self) for play, action in plays.items()}
        self.others = Zone("other cards", self, strip=True)
        self._hand_count = 1
        self._seats: dict[object, tuple[Seat, int]] = {
            self.dealer: (Seat.DEALER, 0),
            self.others: (Seat.OTHERS, 0),
            **{zone: (Seat.PLAYER, index) for index, zone in enumerate(self.hands)},
        }
        for zone in (self.dealer, *self.hands, self.others):
            zone.clicked.connect(self._on_zone)
            zone.card_clicked.connect(self._on_card)
        stops = [stop for zone in (self.dealer, *self.hands) for stop in zone.tab_stops()]
        for first, second in pairwise([*stops, *self.buttons.values(), *self.others.tab_stops()]):
            QWidget.setTabOrder(first, second)

    def show_table(self, sitting: Sitting, seat: Seat) -> None:
        """`seat` is where the next card goes."""
        self._hand_count = len(sitting.table.hands)
        self.dealer.show_view(views.dealer_view(sitting, seat))
        self.others.show_view(seen_view(sitting.table.others, aimed=seat is Seat.OTHERS))
        for index, zone in enumerate(self.hands):
            if index < self._hand_count:
                zone.show_view(views.hand_view(sitting, seat, index))
            zone.setVisible(index < self._hand_count)
        self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(680, 480)

    def minimumSizeHint(self) -> QSize:
        return QSize(470, 360)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        strip = 56 if self.height() >= 450 else 48
        self.others.setGeometry(room.left(), room.bottom() + 1 - strip, room.width(), strip)
        free = room.height() - strip - _NOTICE_HEIGHT - _BUTTON_HEIGHT - 2 * _GAP
        height = min(free // 2, _TALLEST_ZONE)
        top = room.top() + (free - 2 * height) // 2
        _centre_row([self.dealer], [_width_for(self.dealer, _ZONE_WIDTHS)], room, top, height)
        top += height
        self.notice.setGeometry(room.left(), top, room.width(), _NOTICE_HEIGHT)
        top += _NOTICE_HEIGHT
        hands = self.hands[: self._hand_count]
        limits = _ZONE_WIDTHS if len(hands) == 1 else _SPLIT_ZONE_WIDTHS
        _centre_row([*hands], [_width_for(zone, limits) for zone in hands], room, top, height)
        top += height + _GAP
        widths = [_BUTTON_WIDTH + 24 * (play is Action.SURRENDER) for play in self.buttons]
        _centre_row([*self.buttons.values()], widths, room, top, _BUTTON_HEIGHT)

    @Slot()
    def _on_zone(self) -> None:
        self.seat_chosen.emit(self._seats[self.sender()][0])

    @Slot(int)
    def _on_card(self, position: int) -> None:
        seat, hand = self._seats[self.sender()]
        self.card_chosen.emit(Place(seat, position, hand))


def _width_for(zone: Zone, limits: tuple[int, int]) -> int:
    """Long hands ask for more room, but never so much as to squeeze out the others."""
    least, most = limits
    return max(least, min(_CARD_PITCH * len(zone.view.cards) + 2 * _MARGIN, most))


def _centre_row(
    widgets: list[QWidget], widths: list[int], room: QRect, top: int, height: int
) -> None:
    """Side by side, all shrinking in proportion if they would not fit."""
    gaps = _GAP * (len(widgets) - 1)
    share = min(1.0, (room.width() - gaps) / sum(widths))
    left = room.left() + (room.width() - gaps - sum(widths) * share) / 2
    for widget, width in zip(widgets, widths, strict=True):
        widget.setGeometry(round(left), top, int(width * share), height)
        left += width * share + _GAP
