"""One hand: turns clicks and keys into moves, and draws the cards and odds that result."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from upcard.blackjack.table import Sitting
from upcard.cards import Rank
from upcard.errors import InputError
from upcard.shoe import MAX_DECKS
from upcard.two_card.odds import TwoCardAnalysis
from upcard.two_card.scenario import Seat, Showdown
from upcard_desktop.asking import Answer
from upcard_desktop.history import History, card_step
from upcard_desktop.pages.entry import add_action, pasted_cards
from upcard_desktop.pages.two_card.felt import Felt
from upcard_desktop.pages.two_card.odds_panel import TONES, OddsPanel
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.card_typing import CardTyping
from upcard_desktop.widgets.figures import card_count
from upcard_desktop.widgets.half_typed import FadeWhileTyping
from upcard_desktop.widgets.number import Number
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence
from upcard_desktop.widgets.rank_row import Caption, RankRow

_AIMS = {
    Seat.DEALER: ("Deal to the dea&ler", "U"),
    Seat.PLAYER: ("Deal to &your hand", "Y"),
    Seat.OTHERS: ("Deal to the &other cards", "O"),
}
_PROMPTS = {
    Seat.DEALER: "Click or type the dealer’s up card.",
    Seat.PLAYER: "Click or type your two cards.",
    Seat.OTHERS: "Seen any other cards? Deal them, and the odds follow.",
}
_EMPTY = "Deal the dealer’s up card and your two cards, and see how often yours total more."


class HandView(QWidget):
    def __init__(self, history: History[Showdown], table: History[Sitting]) -> None:
        super().__init__()
        self._history = history
        self._table = table
        # The seat chosen out of turn, if any. Choosing one is no move, so it is not undone.
        self._aim: Seat | None = None
        self._add_actions()
        self.felt = Felt()
        self.odds = OddsPanel(self.copy_action)
        self.decks = Number("Decks", MAX_DECKS)
        self.source = ElidedLabel(tone=Tone.MUTED, size=Size.NOTE)
        self.table_button = ActionButton(self.table_action, kind="link")
        self.ranks = RankRow()
        self.shoe = Panel("Shoe")
        self.typing = CardTyping(self)
        self.answer: Answer[Showdown, TwoCardAnalysis] = Answer(
            lambda cards, _: cards.analyze(), self
        )
        FadeWhileTyping(self, self.odds, self.ranks)
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.ranks.picked.connect(self._deal)
        self.typing.typed.connect(self._deal)
        self.typing.refused.connect(self.refuse)
        self.typing.waiting.connect(self._prompt)
        self.felt.seat_chosen.connect(self._aim_at)
        self.felt.card_chosen.connect(self._take_back)
        self.decks.entered.connect(self._set_decks)
        self.decks.refused.connect(self.refuse)
        self.answer.draw_with(self._show_odds, self._show_failure, self.odds.mark_stale)
        QShortcut(QKeySequence("Backspace"), self).activated.connect(self._erase)
        history.changed.connect(self._on_change)
        self._on_change()

    @property
    def showdown(self) -> Showdown:
        return self._history.scenario

    def paste_cards(self, text: str) -> None:
        self._move("paste", lambda: self.showdown.deal(pasted_cards(text, "T A J"), self._aim))

    @Slot(str)
    def refuse(self, reason: str) -> None:
        self.felt.notice.say(sentence(reason), error=True)

    def _add_actions(self) -> None:
        add = partial(add_action, self)
        for seat, (text, key) in _AIMS.items():
            add(text, key, partial(self._aim_at, seat))
        self.next_action = add(
            "&Next hand", "N", self._next_hand, "Clear the felt, and keep its cards out of the shoe"
        )
        self.shuffle_action = add(
            "Shu&ffle", "Ctrl+Shift+N", self._shuffle, "Put every card back in the shoe"
        )
        self.table_action = add(
            "Use the &Table’s shoe",
            "Ctrl+T",
            self._take_table,
            "Copy the cards left on the Table page, with its up card and first two cards",
        )
        self.copy_action = add(
            "&Copy", "Ctrl+C", self._copy, "Copy the odds, with their cards, shoe and rules"
        )

    def _lay_out(self) -> None:
        self.shoe.body.setContentsMargins(12, 6, 12, 6)
        self.shoe.heading.setMinimumWidth(180)
        self.shoe.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        header = self.shoe.header
        header.setContentsMargins(4, 0, 4, 0)
        header.setStretch(0, 0)
        header.setSpacing(GAP)
        for widget in (Label("Decks"), self.decks, self.table_button):
            header.addWidget(widget)
        header.addWidget(self.source, 1)
        self.source.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.shoe.body.addWidget(self.ranks)
        middle = QHBoxLayout()
        middle.addWidget(self.felt, 63)
        middle.addWidget(self.odds, 37)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        layout.addLayout(middle, 1)
        layout.addWidget(self.shoe)

    @Slot()
    def _on_change(self) -> None:
        showdown = self.showdown
        self.typing.cancel()
        self.answer.ask(showdown if showdown.is_dealt else None)
        if not showdown.is_dealt:
            self.odds.show_message(showdown.left, "Deal three cards", _EMPTY)
        self.decks.show_value(showdown.decks)
        self.shoe.heading.setText(f"Shoe · {card_count(showdown.left.size)} left")
        self.source.setText("" if showdown.from_full_decks else "Copied from the Table page")
        self.ranks.show_pack(showdown.left)
        # Blank captions keep their room, so that no card moves under the mouse.
        captions = dict.fromkeys(Rank, Caption(""))
        for hole, result in showdown.results.items():
            captions[hole] = Caption(f"you {result}", TONES[result])
        self.ranks.show_captions(captions)
        self._show_felt()

    def _show_felt(self) -> None:
        if self._aim not in self.showdown.open_seats:
            self._aim = None
        self.felt.show_cards(self.showdown, self.showdown.seat_for(self._aim))
        self._prompt()

    def _show_odds(self, analysis: TwoCardAnalysis) -> None:
        self.odds.show_odds(self.showdown, analysis)

    def _show_failure(self, reason: str) -> None:
        self.odds.show_message(self.showdown.left, "No odds", sentence(reason), Tone.WARNING)

    @Slot(str)
    def _prompt(self, text: str = "") -> None:
        if not text and not self.showdown.left.size:
            text = "The shoe is empty. Shuffle, or take a card back."
        self.felt.notice.say(text or _PROMPTS[self.showdown.seat_for(self._aim)])

    def _move(self, step: str, move: Callable[[], Showdown]) -> None:
        try:
            showdown = move()
        except InputError as error:
            self.decks.show_value(self.showdown.decks)
            self.refuse(str(error))
        else:
            self._history.apply(showdown, step)
            self._show_felt()

    @Slot(object)
    def _deal(self, card: Rank) -> None:
        if self.decks.hasFocus():
            # The next digit typed is a card, not a number of decks.
            self.setFocus()
        self._move(card_step(card), lambda: self.showdown.deal((card,), self._aim))

    @Slot(object, object)
    def _take_back(self, seat: Seat, card: Rank) -> None:
        self._aim = None
        self._move(f"return of {card.label}", lambda: self.showdown.take_back(seat, card))

    @Slot(object)
    def _aim_at(self, seat: Seat) -> None:
        self.typing.cancel()
        if seat not in self.showdown.open_seats:
            self.refuse("that place is full: click a card there to take it back")
            return
        self._aim = None if seat is self._aim else seat
        self._show_felt()

    @Slot(object)
    def _set_decks(self, decks: int) -> None:
        if decks != self.showdown.decks:
            self._move("deck count", lambda: self.showdown.with_decks(decks))

    @Slot()
    def _erase(self) -> None:
        if self.typing.is_waiting:
            self.typing.cancel()
        else:
            self._history.stack.undo()

    def _next_hand(self) -> None:
        self._aim = None
        self._move("next hand", self.showdown.next_hand)

    def _shuffle(self) -> None:
        self._aim = None
        self._move("shuffle", self.showdown.shuffle)

    def _take_table(self) -> None:
        game, table = self._table.scenario.game, self._table.scenario.table
        up = table.up.rank if table.up else None
        round_ = (game.decks, table.left, up, tuple(card.rank for card in table.hands[0].cards))
        self._move("shoe copy", lambda: self.showdown.with_round(*round_))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.odds.as_text(self.showdown))
        self._prompt("The odds are copied.")
