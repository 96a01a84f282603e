"""Turns clicks and keys into moves, and says on the felt what is due next."""

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import (
    QGuiApplication,
)

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Place, Seat, Sitting
from upcard.cards import Card, Rank
from upcard.errors import InputError
from upcard_desktop.history import card_step
from upcard_desktop.pages.entry import pasted_suited
from upcard_desktop.pages.table import wording
from upcard_desktop.pages.table.felt import Felt
from upcard_desktop.pages.table.log_menu import is_log
from upcard_desktop.pages.table.rounds import Rounds
from upcard_desktop.pages.table.viewpoint import Viewpoint
from upcard_desktop.widgets.card_typing import CardTyping
from upcard_desktop.widgets.figures import card_count
from upcard_desktop.widgets.panel import sentence

_CLOSED_SEATS = {
    Seat.DEALER: "the dealer takes no card now",
    Seat.PLAYER: "your hand takes no card now",
}
_SELECTED = "Type the right card, or press Space to take it back. Arrows choose another."


class Moves(QObject):
    def __init__(self, view: Viewpoint, felt: Felt, typing: CardTyping, rounds: Rounds) -> None:
        super().__init__(felt)
        self._view, self._felt, self._typing, self._rounds = view, felt, typing, rounds
        # The seat chosen out of turn, if any. Choosing one is no move, so it is not undone.
        self._aim: Seat | None = None
        self._aimed_from = self._view.point, self._view.is_live
        # Where the card just dealt went, for a suit typed after it.
        self.last_dealt: Place | None = None

    @property
    def seat(self) -> Seat:
        """Where the next card goes."""
        return self._view.scenario.seat_for(self._aim)

    def follow(self) -> None:
        self.last_dealt = None
        if self._aimed_from != (where := (self._view.point, self._view.is_live)):
            self._aim, self._aimed_from = None, where
        self._typing.cancel()
        self._show_felt()

    @Slot(str)
    def prompt(self, text: str = "") -> None:
        selected = self._felt.selected is not None
        # Esc first lets go of a waiting 1, or of a selected card.
        self._rounds.back_action.setEnabled(
            not (self._view.is_live or self._typing.is_waiting or selected)
        )
        if selected:
            text = text or _SELECTED
        elif self._view.point and not self._view.trial.scenario:
            text = text or wording.next_in_log(self._view.noted, self._view.point.moment)
        self._felt.notice.say(text or wording.prompt(self._view.scenario, self.seat))

    @Slot(str, bool)
    def say(self, text: str, failed: bool) -> None:
        (self.refuse if failed else self.prompt)(text)

    @Slot(str)
    def refuse(self, reason: str) -> None:
        self._felt.notice.say(sentence(reason), error=True)

    @Slot(object)
    def deal(self, card: Rank) -> None:
        try:
            self._deal_all((Card(card),))
        except InputError as error:
            self.refuse(str(error))

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        if is_log(text):
            self._rounds.menu.read(text)
            return
        try:
            self._deal_all(pasted_suited(text, "6 8 8"), "paste")
        except InputError as error:
            self.refuse(f"nothing was pasted: {error}")

    @Slot(object)
    def play(self, play: Action) -> None:
        if play in self._view.scenario.actions:
            self._move(self._view.scenario.act(play), play)

    @Slot(object)
    def take_back(self, place: Place) -> None:
        before = self._view.scenario
        sitting = before.take_back(place)
        card = before.table.card_at(place)
        self._felt.deselect()
        self._move(sitting, f"return of {card.label}", self._aim)
        if (moved := len(sitting.table.others) - len(before.table.others)) > 0:
            self.prompt(f"That left no place for {card_count(moved)}, now with the others.")

    @Slot(object)
    def aim_at(self, seat: Seat) -> None:
        self._typing.cancel()
        if seat not in self._view.scenario.open_seats:
            self.refuse(_CLOSED_SEATS[seat])
            return
        # Choosing a seat again returns to the order of play.
        self._aim = None if seat in (self._aim, self._view.scenario.next_seat) else seat
        self._show_felt()

    @Slot()
    def erase(self) -> None:
        if self._typing.is_waiting:
            self._typing.cancel()
        else:
            self._view.stack.undo()

    def next_round(self) -> None:
        self._move(self._view.scenario.next_round(), "next round")

    def shuffle(self) -> None:
        self._move(self._view.scenario.shuffle(), "shuffle")

    def _show_felt(self) -> None:
        if self._aim not in self._view.scenario.open_seats:
            self._aim = None
        self._felt.show_table(self._view.scenario, self.seat)
        self._felt.show_stakes(self._view.noted)
        self.prompt()

    def _move(self, sitting: Sitting, step: str, aim: Seat | None = None) -> None:
        self._aim = aim
        if sitting == self._view.scenario:
            self.follow()
        else:
            self._view.apply(sitting, step)

    def _deal_all(self, cards: tuple[Card, ...], step: str = "") -> None:
        before, dealt = self._view.scenario, self._view.scenario.as_dealt(cards)
        sitting = before.deal_all(dealt, self._aim)
        self._move(sitting, step or card_step(dealt[0]), sitting.seat_kept(self._aim))
        if len(new := sitting.table.places.keys() - before.table.places.keys()) == 1:
            self.last_dealt = new.pop()
        if stand_ins := {now.label for was, now in zip(cards, dealt, strict=True) if was != now}:
            self.prompt(
                f"These decks have no 10s: dealt as {', '.join(sorted(stand_ins))}. "
                + wording.prompt(sitting, self.seat)
            )
