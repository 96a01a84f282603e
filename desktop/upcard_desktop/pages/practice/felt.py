"""A felt whose cards are only looked at, with a button and a key for each choice."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QWidget

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.hands import offers_rescue
from upcard.blackjack.table.offers import Chosen, surrenders_ahead_of_peek
from upcard.blackjack.table.replay import Call
from upcard_desktop.pages.entry import add_action
from upcard_desktop.widgets import captions
from upcard_desktop.widgets.felt import PLAY_WIDTHS, Cloth, Notice, PlayButton, centre_row
from upcard_desktop.widgets.zone import TALLEST_ZONE, Blank, Face, Zone, ZoneView, faces

_CHOICES: dict[Chosen, tuple[str, str]] = {
    Action.HIT: ("&Hit", "H"),
    Action.STAND: ("&Stand", "S"),
    Action.DOUBLE: ("&Double", "D"),
    Action.SPLIT: ("S&plit", "P"),
    Action.SURRENDER: ("S&urrender", "R"),
    Action.RESCUE: ("R&escue", "E"),
    Call.INSURE: ("&Insure", "I"),
    Call.DECLINE: ("&No insurance", "N"),
    Call.PLAY_ON: ("Play o&n", "N"),
}
_MARGIN, _GAP = 10, 6
_NOTICE_HEIGHT, _BUTTON_HEIGHT, _SEAT_HEIGHT = 38, 32, 84
_BUTTON_WIDTH, _SEAT_PITCH = 124, 42


class PracticeFelt(Cloth):
    """`between` takes the place of the choices while there are none, as Deal does."""

    chosen = Signal(object)

    def __init__(self, between: QAction | None = None) -> None:
        super().__init__()
        self.dealer = self._zone()
        self.notice = Notice(self)
        self.hands: list[Zone] = []
        self.seats: list[Zone] = []
        self.choices = {
            each: add_action(self, text, key, partial(self.chosen.emit, each))
            for each, (text, key) in _CHOICES.items()
        }
        for each in (Call.DECLINE, Call.PLAY_ON):
            self.choices[each].setWhatsThis("No insurance, or no early surrender")
        self.buttons = {each: PlayButton(action, self) for each, action in self.choices.items()}
        self.between = PlayButton(between, self) if between else None
        self._row: list[QWidget] = []
        self._offer(None, ())

    def show_table(
        self, sitting: Sitting, choices: Sequence[Chosen] = (), seats: Sequence[Sitting] = ()
    ) -> None:
        """`seats` are the other players' rounds."""
        table = sitting.table
        dealer: list[Face | Blank] = [Blank.SLOT] * 2
        if table.up is not None:
            dealer = [*faces(table.dealer), *[Blank.BACK] * (not table.draws)]
        # Until the choices that come before the peek are made, nothing may be said of it.
        early = any(isinstance(each, Call) for each in choices)
        early |= Action.SURRENDER in choices and surrenders_ahead_of_peek(sitting)
        caption = "DEALER" if early else captions.dealer_caption(sitting).replace(_ASSUMED, "no")
        _show(self.dealer, ZoneView((caption,), tuple(dealer)))
        hands = range(len(table.hands))
        self._fill(self.hands, [_hand_view(sitting, it, aimed=bool(choices)) for it in hands])
        self._fill(self.seats, [_seat_view(seat, it) for it, seat in enumerate(seats, 1)])
        self._offer(sitting, choices)
        self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(680, 480)

    def minimumSizeHint(self) -> QSize:
        return QSize(470, 340)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _zone(self) -> Zone:
        zone = Zone("", self)
        zone.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        zone.setAccessibleDescription("")
        for stop in zone.tab_stops():
            stop.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return zone

    def _fill(self, zones: list[Zone], views: list[ZoneView]) -> None:
        zones += [self._zone() for _ in views[len(zones) :]]
        for index, zone in enumerate(zones):
            if index < len(views):
                _show(zone, views[index])
            zone.setVisible(index < len(views))

    def _offer(self, sitting: Sitting | None, choices: Sequence[Chosen]) -> None:
        plays: list[Chosen] = [
            each
            for each in Action
            if each is not Action.RESCUE or (sitting and offers_rescue(sitting.rules))
        ]
        listed = choices if any(isinstance(each, Call) for each in choices) else plays
        self._row = [button for each, button in self.buttons.items() if each in listed]
        if self.between and not choices:
            self._row = [self.between]
        had_focus = any(each.hasFocus() for each in self.findChildren(PlayButton))
        if had_focus:
            # Or it would pass to a neighbour, for Space to press.
            self.setFocus()
        for each, action in self.choices.items():
            action.setVisible(each in plays or each in choices)
            action.setEnabled(each in choices)
            self.buttons[each].setEnabled(each in choices)
            if sitting and isinstance(each, Action):
                self.buttons[each].show_name(captions.play_name(sitting, each))
        for button in self.findChildren(PlayButton):
            button.setVisible(button in self._row)

    def _arrange(self) -> None:
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        hands, seats = ([it for it in row if not it.isHidden()] for row in (self.hands, self.seats))
        beside = _SEAT_HEIGHT * bool(seats)
        free = room.height() - beside - _NOTICE_HEIGHT - _BUTTON_HEIGHT - _GAP
        height = min(free // 2, TALLEST_ZONE)
        top = room.top() + (free - 2 * height) // 2
        plays: dict[QWidget, int] = {self.buttons[it]: wide for it, wide in PLAY_WIDTHS.items()}
        rows: list[tuple[Sequence[QWidget], list[int], int]] = [
            ([self.dealer], [self.dealer.width_for(height, 310)], height),
            (
                seats,
                [max(100, _SEAT_PITCH * len(it.view.cards) + 2 * _MARGIN) for it in seats],
                beside,
            ),
            ([self.notice], [room.width()], _NOTICE_HEIGHT),
            (hands, [it.width_for(height, 210 if hands[1:] else 310) for it in hands], height),
            ([], [], _GAP),
            (self._row, [plays.get(it, _BUTTON_WIDTH) for it in self._row], _BUTTON_HEIGHT),
        ]
        for widgets, widths, tall in rows:
            if widgets:
                centre_row(widgets, widths, QRect(room.left(), top, room.width(), tall))
            top += tall


_ASSUMED = "assumed to have no"


def _show(zone: Zone, view: ZoneView) -> None:
    zone.show_view(view)
    for button in zone.cards:
        button.setAccessibleName(button.card.label)
    cards = " ".join(it.card.label for it in view.cards if isinstance(it, Face))
    zone.setAccessibleName(", ".join(filter(None, (view.captions[0].capitalize(), cards))))


def _hand_view(sitting: Sitting, index: int, *, aimed: bool) -> ZoneView:
    cards, is_split = sitting.table.hands[index].cards, sitting.hands[index].is_split
    return ZoneView(
        captions.hand_caption(sitting, index),
        (*faces(cards), *[Blank.SLOT] * (2 - len(cards))),
        aimed=aimed and is_split and index == sitting.active,
        shaded=is_split,
        footnotes=captions.hand_footnote(sitting, index),
    )


def _seat_view(seat: Sitting, number: int) -> ZoneView:
    totals = " / ".join(str(hand.total) for hand in seat.hands)
    cards = [card for hand in seat.table.hands for card in hand.cards]
    return ZoneView((f"Seat {number} · {totals}", totals, "Split"), tuple(faces(cards)))
