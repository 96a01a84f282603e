"""The green table: the dealer, a line that says what to do, the hands, the plays, other cards."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import cast

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, Signal, Slot
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from upcard.blackjack.rules import MOST_HANDS
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Place, Seat, Sitting
from upcard.blackjack.table.hands import offers_rescue
from upcard.blackjack.table.suits import suits_wanted
from upcard.cards import Rank, Suit
from upcard_desktop.pages.table import views, wording
from upcard_desktop.pages.table.round_list import bet_text
from upcard_desktop.pages.table.suit_picker import SuitPicker
from upcard_desktop.widgets.captions import play_name
from upcard_desktop.widgets.felt import PLAY_WIDTHS, Cloth, Notice, PlayButton, centre_row
from upcard_desktop.widgets.rank_row import ACE_HIGH
from upcard_desktop.widgets.zone import FULL_TABLE, TALLEST_ZONE, Zone, seen_view

_MARGIN = 10
_GAP = 6
_NOTICE_HEIGHT = 38
_BUTTON_HEIGHT = 32
_ZONE_WIDTH = 310
_SPLIT_ZONE_WIDTH = 210
_STAKE_SIZE = QSize(84, 28)
_ALONG = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_ACROSS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Felt(Cloth):
    seat_chosen = Signal(object)
    card_chosen = Signal(object)  # the Place of a card to take back
    suit_chosen = Signal(object, object)  # a Place, and its Suit or None
    rank_chosen = Signal(object, object)  # a Place, and the Rank that belongs there
    selection_changed = Signal()

    def __init__(
        self,
        plays: Mapping[Action, QAction],
        suits: Mapping[Suit, QAction],
        bet: QAction,
        insure: QAction,
    ) -> None:
        super().__init__()
        self.dealer = Zone("dealer", self)
        self.notice = Notice(self)
        self.hands = [Zone(f"hand {index + 1}", self) for index in range(MOST_HANDS)]
        self.picker = SuitPicker(suits, self)
        for suit, button in self.picker.buttons.items():
            button.clicked.connect(partial(self._answer_picker, suit))
        # The card whose suit the picker asks for.
        self.asked: Place | None = None
        self.buttons = {play: PlayButton(action, self) for play, action in plays.items()}
        self.others = Zone("other cards", self, strip=True)
        self.bet, self.insure = PlayButton(bet, self), PlayButton(insure, self)
        self._ranks: list[Rank] = []
        self._hand_count = 1
        self._seats: dict[QObject, tuple[Seat, int]] = {
            self.dealer: (Seat.DEALER, 0),
            self.others: (Seat.OTHERS, 0),
            **{zone: (Seat.PLAYER, index) for index, zone in enumerate(self.hands)},
        }
        for zone in (self.dealer, *self.hands, self.others):
            zone.clicked.connect(self._on_zone)
            zone.card_clicked.connect(self._on_card)
            for card in zone.tab_stops()[1:]:
                card.setToolTip("Click to take this card back, or right-click to replace it")
        stops = [stop for zone in (self.dealer, *self.hands) for stop in zone.tab_stops()]
        stops += self.picker.buttons.values()
        stops += [*self.buttons.values(), self.bet, self.insure, *self.others.tab_stops()]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        # Only the card in focus is watched: a filter on every card would slow each redraw.
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._on_focus)

    def show_table(self, sitting: Sitting, seat: Seat) -> None:
        """`seat` is where the next card goes."""
        self._hand_count = len(sitting.table.hands)
        self.dealer.show_view(views.dealer_view(sitting, seat))
        self._ranks = sitting.ranks
        aimed = seat is Seat.OTHERS
        self.others.show_view(seen_view(sitting.table.others, aimed=aimed, piled_from=FULL_TABLE))
        for index, zone in enumerate(self.hands):
            if index < self._hand_count:
                zone.show_view(views.hand_view(sitting, seat, index))
            zone.setVisible(index < self._hand_count)
        for play, button in self.buttons.items():
            button.show_name(play_name(sitting, play))
        self.buttons[Action.RESCUE].setVisible(offers_rescue(sitting.rules))
        self.asked = next(iter(suits_wanted(sitting)), None)
        self.picker.ask(wording.card_name(sitting, self.asked) if self.asked else "")
        self._arrange()

    def show_stakes(self, played: Sitting) -> None:
        """Each shows only while it matters."""
        self.bet.show_name(f"Bet {bet_text(played.table.bet)}")
        needed = self.fontMetrics().horizontalAdvance(self.bet.text()) + 2 * _MARGIN
        self.bet.resize(_STAKE_SIZE.expandedTo(QSize(needed, 0)))
        self.bet.setVisible(played.table.bet != 1)
        self.insure.show_name("Insured" if played.table.insured else "Insure")
        self.insure.setVisible(played.offers_insurance)

    @property
    def selected(self) -> Place | None:
        return self.place_of(self.window().focusWidget())

    def select(self, place: Place | None) -> None:
        """That card, or else the player's last, or the first on the felt."""
        cards = [card for zone in self._rows for card in zone.cards]
        own = [card for zone in self._rows if zone in self.hands for card in zone.cards]
        found = [card for card in cards if self.place_of(card) == place]
        for card in (found or own[-1:] or cards)[:1]:
            card.setFocus()

    def deselect(self) -> None:
        if self.selected and (card := self.focusWidget()) and (zone := card.parentWidget()):
            zone.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key, rows = event.key(), [zone.cards for zone in self._rows]
        cards = [card for row in rows for card in row]
        if key == Qt.Key.Key_Escape and (page := self.parentWidget()):
            page.setFocus()
        elif key in _ALONG:
            at = next(at for at, card in enumerate(cards) if card is watched)
            cards[(at + _ALONG[Qt.Key(key)]) % len(cards)].setFocus()
        elif key in _ACROSS:
            at = next(at for at, row in enumerate(rows) if watched in row)
            rows[(at + _ACROSS[Qt.Key(key)]) % len(rows)][0].setFocus()
        else:
            return False
        return True

    def place_of(self, widget: QWidget | None) -> Place | None:
        """Of the card that `widget` shows, if it shows one."""
        zone = widget and widget.parent()
        if isinstance(zone, Zone) and (position := zone.position_of(widget)) is not None:
            seat, hand = self._seats[zone]
            return Place(seat, position, hand)
        return None

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if place := self.place_of(self.childAt(event.pos())):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            ranks = menu.addMenu("&Replace with")
            for rank in (each for each in ACE_HIGH if each in self._ranks):
                ranks.addAction(rank.label, partial(self.rank_chosen.emit, place, rank))
            menu.addSeparator()
            for suit in (*Suit, None):
                name = f"{suit.value} &{suit.name.capitalize()}" if suit else "Suit &not known"
                menu.addAction(name, partial(self.suit_chosen.emit, place, suit))
            menu.popup(event.globalPos())

    def sizeHint(self) -> QSize:
        return QSize(680, 480)

    def minimumSizeHint(self) -> QSize:
        return QSize(470, 360)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    @property
    def _rows(self) -> list[Zone]:
        zones = (self.dealer, *self.hands[: self._hand_count], self.others)
        return [zone for zone in zones if zone.cards]

    @Slot(QWidget, QWidget)
    def _on_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        left, reached = (it if it and it.parent() in self._seats else None for it in (old, new))
        if left:
            left.removeEventFilter(self)
        if reached:
            reached.installEventFilter(self)
        if left or reached:
            self.selection_changed.emit()

    def _arrange(self) -> None:
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        self.bet.move(room.topLeft())
        self.insure.resize(_STAKE_SIZE)
        self.insure.move(room.right() + 1 - _STAKE_SIZE.width(), room.top())
        strip = 56 if self.height() >= 450 else 48
        self.others.setGeometry(room.left(), room.bottom() + 1 - strip, room.width(), strip)
        free = room.height() - strip - _NOTICE_HEIGHT - _BUTTON_HEIGHT - 2 * _GAP
        height = min(free // 2, TALLEST_ZONE)
        top = room.top() + (free - 2 * height) // 2
        row = QRect(room.left(), top, room.width(), height)
        centre_row([self.dealer], [self.dealer.width_for(height, _ZONE_WIDTH)], row)
        top += height
        self.notice.setGeometry(room.left(), top, room.width(), _NOTICE_HEIGHT)
        top += _NOTICE_HEIGHT
        hands = self.hands[: self._hand_count]
        widths = [hands[0].width_for(height, _ZONE_WIDTH)]
        if len(hands) > 1:
            # A long hand asks for more room, but never so much as to squeeze out the others.
            wanted = [zone.width_for(height, _SPLIT_ZONE_WIDTH) for zone in hands]
            widths = [min(each, min(wanted) * 4 // 3) for each in wanted]
        # The picker's room is kept on both sides, so that the hand stays in the middle.
        aside = self.picker.width() + _GAP if self.asked else 0
        row.moveTop(top)
        centre_row(hands, widths, row.adjusted(aside, 0, -aside, 0))
        beside = hands[-1].geometry()
        self.picker.move(beside.right() + _GAP, beside.center().y() - self.picker.height() // 2)
        top += height + _GAP
        plays = [play for play, button in self.buttons.items() if not button.isHidden()]
        widths = [PLAY_WIDTHS[play] for play in plays]
        row = QRect(room.left(), top, room.width(), _BUTTON_HEIGHT)
        centre_row([self.buttons[play] for play in plays], widths, row)

    def _answer_picker(self, suit: Suit) -> None:
        self.suit_chosen.emit(self.asked, suit)

    @Slot()
    def _on_zone(self) -> None:
        self.seat_chosen.emit(self._seats[self.sender()][0])

    @Slot(int)
    def _on_card(self, position: int) -> None:
        seat, hand = self._seats[self.sender()]
        self.card_chosen.emit(Place(seat, position, hand))
