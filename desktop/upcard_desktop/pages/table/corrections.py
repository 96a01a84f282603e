"""Changes to a round that leave its plays alone: a card's rank or suit, the bet, insurance."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from upcard.blackjack.table import Place, Seat, Sitting
from upcard.cards import Card, Rank, Suit
from upcard.errors import InputError
from upcard_desktop.pages.table.actions import PLAYS, SUIT_KEYS
from upcard_desktop.pages.table.bet_dialog import BetDialog
from upcard_desktop.pages.table.felt import Felt
from upcard_desktop.pages.table.moves import Moves
from upcard_desktop.pages.table.viewpoint import Viewpoint


class Corrections(QObject):
    def __init__(self, view: Viewpoint, felt: Felt, moves: Moves, page: QWidget) -> None:
        super().__init__(page)
        self._view, self._felt, self._moves, self._page = view, felt, moves, page

    @Slot(object)
    def type_card(self, rank: Rank) -> None:
        if place := self._felt.selected:
            self.replace(place, rank)
        else:
            self._moves.deal(rank)

    @Slot(object, object)
    def replace(self, place: Place, rank: Rank) -> None:
        wrong, noted = self._view.scenario.table.card_at(place), self._view.noted_place(place)
        step, failure = "correction", f"the {wrong.label} stays: "
        if self._mend(lambda played: played.with_card(noted, rank), step, failure):
            self._page.setFocus()
            self._moves.last_dealt = place if place in self._view.scenario.table.places else None

    def select(self) -> None:
        self._felt.select(self._moves.last_dealt)

    def ask_bet(self) -> None:
        dialog = BetDialog(self._view.noted.table.bet, self._page)
        dialog.chosen.connect(lambda bet: self._mend(lambda played: played.with_bet(bet), "bet"))
        dialog.open()

    def insure(self) -> None:
        self._mend(lambda played: played.insure(not played.table.insured), "insurance")

    def type_suit(self, suit: Suit) -> None:
        last, asked = self._moves.last_dealt, self._felt.asked
        # A suit that follows a card dealt elsewhere is that card's, whatever is being asked.
        if (
            last
            and last.seat is not Seat.PLAYER
            and not self._view.scenario.table.card_at(last).suit
        ):
            asked = None
        # Whoever meant the play must see that it was not made.
        key = SUIT_KEYS[suit]
        meant = "".join(
            f" To {play}, press {key} without Shift."
            for play, (_, its_key) in PLAYS.items()
            if its_key == key and play in self._view.scenario.actions
        )
        if not (place := self._felt.place_of(self._page.focusWidget()) or asked or last):
            self._moves.refuse(f"type a suit just after its card, or right-click the card.{meant}")
            return
        self.give_suit(place, suit)
        if meant and not self._felt.notice.is_error:
            self._moves.prompt(
                f"That card is now {self._view.scenario.table.card_at(place).label}.{meant}"
            )

    @Slot(object, object)
    def give_suit(self, place: Place, suit: Suit | None) -> None:
        card, noted = (
            Card(self._view.scenario.table.card_at(place).rank, suit),
            self._view.noted_place(place),
        )
        if self._mend(lambda played: played.with_suit(noted, suit), f"suit of {card.label}"):
            self._moves.last_dealt = place

    def _mend(self, change: Callable[[Sitting], Sitting], step: str, failure: str = "") -> bool:
        try:
            self._view.mend(change, step)
        except InputError as error:
            self._moves.refuse(f"{failure}{error}")
            return False
        return True
