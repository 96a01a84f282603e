"""The Table menu's moves, and their keys."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Seat
from upcard.blackjack.table.hands import offers_rescue
from upcard.cards import Suit
from upcard_desktop.pages.entry import add_action, add_separator
from upcard_desktop.pages.table.viewpoint import Viewpoint

PLAYS = {
    Action.HIT: ("&Hit", "H"),
    Action.STAND: ("&Stand", "S"),
    Action.DOUBLE: ("&Double", "D"),
    Action.SPLIT: ("S&plit", "P"),
    Action.SURRENDER: ("S&urrender", "R"),
    Action.RESCUE: ("R&escue", "E"),
}
SUIT_KEYS = {suit: suit.name[0] for suit in Suit}
_SEATS = {
    Seat.DEALER: ("Deal to the dea&ler", "U"),
    Seat.PLAYER: ("Deal to &your hand", "Y"),
    Seat.OTHERS: ("Deal to the &other cards", "O"),
}


class TableActions(QObject):
    played = Signal(object)
    suit_typed = Signal(object)
    seat_chosen = Signal(object)
    change_asked = Signal()
    bet_asked = Signal()
    insurance_asked = Signal()
    next_round_asked = Signal()
    shuffle_asked = Signal()
    paste_asked = Signal()
    edit_asked = Signal()
    side_bets_asked = Signal()

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        add = partial(add_action, page)
        self.plays = {
            play: add(
                text, key, partial(self.played.emit, play), shifted=key not in SUIT_KEYS.values()
            )
            for play, (text, key) in PLAYS.items()
        }
        self.suits = {
            suit: add(
                f"The card is of {suit.name.lower()}",
                f"Shift+{key}",
                partial(self.suit_typed.emit, suit),
            )
            for suit, key in SUIT_KEYS.items()
        }
        add_separator(page)
        for seat, (text, key) in _SEATS.items():
            add(text, key, partial(self.seat_chosen.emit, seat))
        add("Change a card", "C", self.change_asked.emit, shifted=False)
        add_separator(page)
        self.bet = add("&Bet…", "B", self.bet_asked.emit)
        self.insure = add("Insure", "I", self.insurance_asked.emit)
        add_separator(page)
        self.next_round = add("&Next round", "N", self.next_round_asked.emit)
        self.next_round.setToolTip("Clear the felt, and keep its cards out of the shoe")
        self.shuffle = add("Shu&ffle", "Ctrl+Shift+N", self.shuffle_asked.emit)
        self.shuffle.setToolTip("Put every card back in the shoe")
        self.paste = add("P&aste cards", "Ctrl+V", self.paste_asked.emit)
        self.paste.setToolTip("Deal a copied list of cards, such as 6 8 8")
        self.edit = add("Ed&it shoe…", "Ctrl+E", self.edit_asked.emit)
        self.edit.setToolTip("Set how many of each rank are left")
        self.side_bets = add("Choose side bets to show", "", self.side_bets_asked.emit)
        add_separator(page)

    def follow(self, view: Viewpoint) -> None:
        sitting = view.scenario
        allowed = sitting.actions
        for play, action in self.plays.items():
            action.setEnabled(play in allowed)
        self.plays[Action.RESCUE].setVisible(offers_rescue(sitting.rules))
        self.next_round.setEnabled(bool(sitting.table.cards))
        self.insure.setEnabled(view.noted.offers_insurance)
