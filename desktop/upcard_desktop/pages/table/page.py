"""Turns clicks and keys into moves on the table, and draws the table that results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import (
    QAction,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QKeySequence,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Place, Seat, Sitting
from upcard.blackjack.table.hands import offers_rescue
from upcard.cards import Card, Rank, Suit
from upcard.counting.plan import Plan
from upcard.errors import InputError
from upcard_desktop.dialogs.shoe import ShoeDialog
from upcard_desktop.history import History
from upcard_desktop.pages.entry import add_action, add_separator, pasted_suited
from upcard_desktop.pages.page import Page
from upcard_desktop.pages.table import wording
from upcard_desktop.pages.table.answers import Answers
from upcard_desktop.pages.table.bet_dialog import BetDialog
from upcard_desktop.pages.table.felt import Felt
from upcard_desktop.pages.table.foot import Foot
from upcard_desktop.pages.table.log_menu import is_log
from upcard_desktop.pages.table.rounds import Rounds
from upcard_desktop.pages.table.shoe_panel import ShoePanel
from upcard_desktop.pages.table.viewpoint import Viewpoint
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.answer import AnswerColumn
from upcard_desktop.widgets.card_typing import CardTyping
from upcard_desktop.widgets.drops import accept_as_copy, file_or_text
from upcard_desktop.widgets.figures import card_count
from upcard_desktop.widgets.panel import ElidedLabel, sentence
from upcard_desktop.widgets.top_bar import TopBar

_PLAYS = {
    Action.HIT: ("&Hit", "H"),
    Action.STAND: ("&Stand", "S"),
    Action.DOUBLE: ("&Double", "D"),
    Action.SPLIT: ("S&plit", "P"),
    Action.SURRENDER: ("S&urrender", "R"),
    Action.RESCUE: ("R&escue", "E"),
}
_SUIT_KEYS = {suit: suit.name[0] for suit in Suit}
_SEATS = {
    Seat.DEALER: ("Deal to the dea&ler", "U"),
    Seat.PLAYER: ("Deal to &your hand", "Y"),
    Seat.OTHERS: ("Deal to the &other cards", "O"),
}
_CLOSED_SEATS = {
    Seat.DEALER: "the dealer takes no card now",
    Seat.PLAYER: "your hand takes no card now",
}
_HINT = (
    "Click or type a card to deal it to the gold frame · click another place to move the frame · "
    "click a dealt card to take it back"
)
_SELECTED = "Type the right card, or press Space to take it back. Arrows choose another."


class TablePage(Page):
    undo_stack_changed = Signal()

    def __init__(
        self,
        game: SharedGame,
        history: History[Sitting],
        aside: History[Sitting | None],
        plan: History[Plan],
        chart: History[OwnChart | None],
    ) -> None:
        super().__init__("Table", history.stack)
        self.history = history
        self.view = Viewpoint(history, aside, self)
        self.plan, self.chart = plan, chart
        # The seat chosen out of turn, if any. Choosing one is no move, so it is not undone.
        self._aim: Seat | None = None
        self._aimed_from = self.view.point, self.view.is_live
        # Where the card just dealt went, for a suit typed after it.
        self._last_dealt: Place | None = None
        self._add_actions()
        self.top_bar = TopBar(game, history.stack)
        self.next_round_button = self.top_bar.add_button(self.next_round_action)
        self.shuffle_button = self.top_bar.add_button(self.shuffle_action)
        self.felt = Felt(self.play_actions, self.suit_actions, self.bet_action, self.insure_action)
        self.answer = AnswerColumn()
        self.shoe = ShoePanel(self.paste_action, self.edit_action)
        self.typing = CardTyping(self)
        self.answers = Answers(self.answer, self.shoe, self)
        self.rounds = Rounds(self.view, plan, self.answers.edge.quick, self)
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAcceptDrops(True)

        self.shoe.ranks.picked.connect(self._deal)
        self.typing.typed.connect(self._type_card)
        self.typing.refused.connect(self._refuse)
        self.typing.waiting.connect(self._prompt)
        self.felt.seat_chosen.connect(self._aim_at)
        self.felt.card_chosen.connect(self._take_back)
        self.felt.suit_chosen.connect(self._give_suit)
        self.felt.rank_chosen.connect(self._replace)
        self.felt.selection_changed.connect(self._prompt)
        self.rounds.toggled.connect(self._share_the_foot)
        self.rounds.menu.said.connect(self._say)
        self.answer.action_chosen.connect(self._play)
        QShortcut(QKeySequence("Backspace"), self).activated.connect(self._erase)
        self.view.changed.connect(self._on_change)
        plan.changed.connect(self._on_change)
        chart.changed.connect(self._on_change)
        self._on_change()
        self.rounds.open_if_played()

    @property
    def sitting(self) -> Sitting:
        return self.view.scenario

    @property
    def seat(self) -> Seat:
        """Where the next card goes."""
        return self.sitting.seat_for(self._aim)

    def menu_actions(self) -> list[QAction]:
        listed = [action for action in self.actions() if action not in self.suit_actions.values()]
        return [*listed, self.answer.copy_action, self.top_bar.rules_action]

    def typing_keys(self) -> list[tuple[str, str]]:
        return [
            ("2 to 9, T, J, Q, K, A", "Deal that card"),
            ("1 then 0", "Deal a ten"),
            ("Backspace", "Undo the last step"),
            ("C, arrows, then a card", "Replace a card on the felt"),
            ("C, arrows, then Space", "Take it back"),
            ("Esc", "Leave a try-out, an earlier round or another shoe"),
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_the_foot()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_as_copy(event, _dropped_log(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        source = _dropped_log(event)
        accept_as_copy(event, source is not None)
        if source:
            self.rounds.menu.read(source)

    def _add_actions(self) -> None:
        add = partial(add_action, self)
        self.play_actions = {
            play: add(text, key, partial(self._play, play), shifted=key not in _SUIT_KEYS.values())
            for play, (text, key) in _PLAYS.items()
        }
        self.suit_actions = {
            suit: add(
                f"The card is of {suit.name.lower()}",
                f"Shift+{key}",
                partial(self._type_suit, suit),
            )
            for suit, key in _SUIT_KEYS.items()
        }
        add_separator(self)
        for seat, (text, key) in _SEATS.items():
            add(text, key, partial(self._aim_at, seat))
        add("Change a card", "C", self._select, shifted=False)
        add_separator(self)
        self.bet_action = add("&Bet…", "B", self._ask_bet)
        self.insure_action = add("Insure", "I", self._insure)
        add_separator(self)
        self.next_round_action = add("&Next round", "N", self._next_round)
        self.next_round_action.setToolTip("Clear the felt, and keep its cards out of the shoe")
        self.shuffle_action = add("Shu&ffle", "Ctrl+Shift+N", self._shuffle)
        self.shuffle_action.setToolTip("Put every card back in the shoe")
        self.paste_action = add("P&aste cards", "Ctrl+V", self._paste)
        self.paste_action.setToolTip("Deal a copied list of cards, such as 6 8 8")
        self.edit_action = add("Ed&it shoe…", "Ctrl+E", self._edit_shoe)
        self.edit_action.setToolTip("Set how many of each rank are left")
        add_separator(self)

    def _lay_out(self) -> None:
        middle = QHBoxLayout()
        middle.addWidget(self.felt, 63)
        middle.addWidget(self.answer, 37)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(GAP, GAP, GAP, GAP // 2)
        layout.setSpacing(0)
        middle.setSpacing(GAP)
        self._bars = QStackedWidget()
        self._bars.addWidget(self.top_bar)
        self._bars.addWidget(self.rounds.banner)
        self._bars.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        layout.addWidget(self._bars)
        layout.addSpacing(GAP)
        layout.addLayout(middle, 2)
        layout.addSpacing(GAP)
        self._foot = Foot(self.shoe, self.rounds.review)
        layout.addWidget(self._foot)
        self._column = layout
        last_line = QHBoxLayout()
        last_line.addWidget(ElidedLabel(_HINT, tone=Tone.MUTED, size=Size.SMALL), 1)
        last_line.addWidget(self.rounds.button)
        layout.addLayout(last_line)
        # A split's chances and the review wait for the edge, even with the shoe's cards hidden.
        self.answers.watch_edge(self._foot)

    @Slot()
    def _share_the_foot(self) -> None:
        stretch = self._foot.share(self.height(), reviewing=self.rounds.is_open)
        self._column.setStretchFactor(self._foot, stretch)

    @Slot()
    def _on_change(self) -> None:
        sitting = self.sitting
        self._last_dealt = None
        if self._aimed_from != (where := (self.view.point, self.view.is_live)):
            self._aim, self._aimed_from = None, where
        self.typing.cancel()
        self.answers.follow(sitting, self.plan.scenario, self.chart.scenario)
        self.shoe.show_pack(sitting.table.left, sitting.ranks)
        allowed = sitting.actions
        for play, action in self.play_actions.items():
            action.setEnabled(play in allowed)
        self.play_actions[Action.RESCUE].setVisible(offers_rescue(sitting.rules))
        self.next_round_action.setEnabled(bool(sitting.table.cards))
        self.insure_action.setEnabled(self.view.noted.offers_insurance)
        self.top_bar.rules_action.setEnabled(self.view.is_live)
        self._bars.setCurrentIndex(not self.view.is_live)
        if self.undo_stack is not self.view.stack:
            self.undo_stack = self.view.stack
            self.undo_stack_changed.emit()
        self._show_felt()
        self.rounds.follow()

    def _show_felt(self) -> None:
        if self._aim not in self.sitting.open_seats:
            self._aim = None
        self.felt.show_table(self.sitting, self.seat)
        self.felt.show_stakes(self.view.noted)
        self._prompt()

    @Slot(str)
    def _prompt(self, text: str = "") -> None:
        selected = self.felt.selected is not None
        # Esc first lets go of a waiting 1, or of a selected card.
        self.rounds.back_action.setEnabled(
            not (self.view.is_live or self.typing.is_waiting or selected)
        )
        if selected:
            text = text or _SELECTED
        elif self.view.point and not self.view.trial.scenario:
            text = text or wording.next_in_log(self.view.noted, self.view.point.moment)
        self.felt.notice.say(text or wording.prompt(self.sitting, self.seat))

    @Slot(str, bool)
    def _say(self, text: str, failed: bool) -> None:
        (self._refuse if failed else self._prompt)(text)

    @Slot(str)
    def _refuse(self, reason: str) -> None:
        self.felt.notice.say(sentence(reason), error=True)

    def _move(self, sitting: Sitting, step: str, aim: Seat | None = None) -> None:
        self._aim = aim
        if sitting == self.sitting:
            self._on_change()
        else:
            self.view.apply(sitting, step)

    def _mend(self, change: Callable[[Sitting], Sitting], step: str, failure: str = "") -> bool:
        try:
            self.view.mend(change, step)
        except InputError as error:
            self._refuse(f"{failure}{error}")
            return False
        return True

    def _deal_all(self, cards: tuple[Card, ...], step: str = "") -> None:
        before, dealt = self.sitting, self.sitting.as_dealt(cards)
        sitting = before.deal_all(dealt, self._aim)
        self._move(sitting, step or dealt[0].label, sitting.seat_kept(self._aim))
        if len(new := sitting.table.places.keys() - before.table.places.keys()) == 1:
            self._last_dealt = new.pop()
        if stand_ins := {now.label for was, now in zip(cards, dealt, strict=True) if was != now}:
            self._prompt(
                f"These decks have no 10s: dealt as {', '.join(sorted(stand_ins))}. "
                + wording.prompt(sitting, self.seat)
            )

    @Slot(object)
    def _deal(self, card: Rank) -> None:
        try:
            self._deal_all((Card(card),))
        except InputError as error:
            self._refuse(str(error))

    @Slot(object)
    def _type_card(self, rank: Rank) -> None:
        if place := self.felt.selected:
            self._replace(place, rank)
        else:
            self._deal(rank)

    @Slot(object, object)
    def _replace(self, place: Place, rank: Rank) -> None:
        wrong, noted = self.sitting.table.card_at(place), self.view.noted_place(place)
        step, failure = f"{rank.label} for {wrong.label}", f"the {wrong.label} stays: "
        if self._mend(lambda played: played.with_card(noted, rank), step, failure):
            self.setFocus()
            self._last_dealt = place if place in self.sitting.table.places else None

    def _select(self) -> None:
        self.felt.select(self._last_dealt)

    def _ask_bet(self) -> None:
        dialog = BetDialog(self.view.noted.table.bet, self)
        dialog.chosen.connect(lambda bet: self._mend(lambda played: played.with_bet(bet), "bet"))
        dialog.open()

    def _insure(self) -> None:
        self._mend(lambda played: played.insure(not played.table.insured), "insurance")

    def _paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        if is_log(text):
            self.rounds.menu.read(text)
            return
        try:
            self._deal_all(pasted_suited(text, "6 8 8"), "paste")
        except InputError as error:
            self._refuse(f"nothing was pasted: {error}")

    @Slot(object)
    def _play(self, play: Action) -> None:
        if play in self.sitting.actions:
            self._move(self.sitting.act(play), play)

    def _type_suit(self, suit: Suit) -> None:
        last, asked = self._last_dealt, self.felt.asked
        # A suit that follows a card dealt elsewhere is that card's, whatever is being asked.
        if last and last.seat is not Seat.PLAYER and not self.sitting.table.card_at(last).suit:
            asked = None
        # Whoever meant the play must see that it was not made.
        key = _SUIT_KEYS[suit]
        meant = "".join(
            f" To {play}, press {key} without Shift."
            for play, (_, its_key) in _PLAYS.items()
            if its_key == key and play in self.sitting.actions
        )
        if not (place := self.felt.place_of(self.focusWidget()) or asked or last):
            self._refuse(f"type a suit just after its card, or right-click the card.{meant}")
            return
        self._give_suit(place, suit)
        if meant and not self.felt.notice.is_error:
            self._prompt(f"That card is now {self.sitting.table.card_at(place).label}.{meant}")

    @Slot(object, object)
    def _give_suit(self, place: Place, suit: Suit | None) -> None:
        card, noted = (
            Card(self.sitting.table.card_at(place).rank, suit),
            self.view.noted_place(place),
        )
        if self._mend(lambda played: played.with_suit(noted, suit), f"suit of {card.label}"):
            self._last_dealt = place

    @Slot(object)
    def _take_back(self, place: Place) -> None:
        before = self.sitting
        sitting = before.take_back(place)
        card = before.table.card_at(place)
        self.felt.deselect()
        self._move(sitting, f"return of {card.label}", self._aim)
        if (moved := len(sitting.table.others) - len(before.table.others)) > 0:
            self._prompt(f"That left no place for {card_count(moved)}, now with the others.")

    @Slot(object)
    def _aim_at(self, seat: Seat) -> None:
        self.typing.cancel()
        if seat not in self.sitting.open_seats:
            self._refuse(_CLOSED_SEATS[seat])
            return
        # Choosing a seat again returns to the order of play.
        self._aim = None if seat in (self._aim, self.sitting.next_seat) else seat
        self._show_felt()

    @Slot()
    def _erase(self) -> None:
        if self.typing.is_waiting:
            self.typing.cancel()
        else:
            self.undo_stack.undo()

    def _next_round(self) -> None:
        self._move(self.sitting.next_round(), "next round")

    def _shuffle(self) -> None:
        self._move(self.sitting.shuffle(), "shuffle")

    def _edit_shoe(self) -> None:
        dialog = ShoeDialog(self.view, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()


def _dropped_log(event: QDropEvent) -> Path | str | None:
    source = file_or_text(event.mimeData())
    return None if isinstance(source, str) and not is_log(source) else source
