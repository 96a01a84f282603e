"""Lays out the Table page, and joins its parts."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import (
    QAction,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeySequence,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout

from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Seat, Sitting
from upcard.counting.plan import Plan
from upcard.side_bets.study import Study
from upcard_desktop.dialogs.shoe import ShoeDialog
from upcard_desktop.extras import Extra, Extras
from upcard_desktop.history import History
from upcard_desktop.pages.page import Page
from upcard_desktop.pages.table.actions import TableActions
from upcard_desktop.pages.table.answers import Answers
from upcard_desktop.pages.table.corrections import Corrections
from upcard_desktop.pages.table.felt import Felt
from upcard_desktop.pages.table.foot import Foot
from upcard_desktop.pages.table.log_menu import is_log
from upcard_desktop.pages.table.moves import Moves
from upcard_desktop.pages.table.round_list import COUNT
from upcard_desktop.pages.table.rounds import Rounds
from upcard_desktop.pages.table.shoe_panel import ShoePanel
from upcard_desktop.pages.table.side_bet_line import SideBetLine
from upcard_desktop.pages.table.viewpoint import Viewpoint
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.answer import AnswerColumn
from upcard_desktop.widgets.card_typing import CardTyping
from upcard_desktop.widgets.drops import accept_as_copy, file_or_text
from upcard_desktop.widgets.panel import ElidedLabel
from upcard_desktop.widgets.top_bar import TopBar

_HINT = (
    "Click or type a card to deal it to the gold frame · click another place to move the frame · "
    "click a dealt card to take it back"
)


class TablePage(Page):
    undo_stack_changed = Signal()
    page_requested = Signal(str)

    def __init__(
        self,
        game: SharedGame,
        history: History[Sitting],
        aside: History[Sitting | None],
        extras: Extras,
        plan: History[Plan],
        chart: History[OwnChart | None],
        study: History[Study],
    ) -> None:
        super().__init__("Table", history.stack)
        self.history, self._extras = history, extras
        self.view = Viewpoint(history, aside, self)
        self.plan, self.chart, self.study = plan, chart, study
        self.commands = commands = TableActions(self)
        self.top_bar = TopBar(game, history.stack)
        self.next_round_button = self.top_bar.add_button(commands.next_round)
        self.shuffle_button = self.top_bar.add_button(commands.shuffle)
        self.felt = Felt(commands.plays, commands.suits, commands.bet, commands.insure)
        self.answer = AnswerColumn()
        self.shoe = ShoePanel(commands.paste, commands.edit, extras=extras)
        self.side_bets = SideBetLine()
        self._hint = ElidedLabel(_HINT, tone=Tone.MUTED, size=Size.SMALL)
        self.typing = CardTyping(self)
        self.answers = Answers(self.answer, self.shoe, extras, self)
        self.rounds = Rounds(self.view, plan, self.answers.edge.quick, self)
        self._moves = Moves(self.view, self.felt, self.typing, self.rounds)
        self._corrections = Corrections(self.view, self.felt, self._moves, self)
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAcceptDrops(True)
        self._connect_input()
        self.rounds.toggled.connect(self._share_the_foot)
        self.view.changed.connect(self._on_change)
        plan.changed.connect(self._on_change)
        chart.changed.connect(self._on_change)
        study.changed.connect(self._follow_side_bets)
        extras.changed.connect(self._follow_extras)
        self._follow_extras()
        self._on_change()
        self.rounds.open_if_played()

    @property
    def sitting(self) -> Sitting:
        return self.view.scenario

    @property
    def seat(self) -> Seat:
        """Where the next card goes."""
        return self._moves.seat

    def menu_actions(self) -> list[QAction]:
        listed = [action for action in self.actions() if action not in self.commands.suits.values()]
        return [*listed, self.answer.pin_action, self.answer.copy_action, self.top_bar.rules_action]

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

    def _connect_input(self) -> None:
        commands, moves, corrections = self.commands, self._moves, self._corrections
        commands.played.connect(moves.play)
        commands.suit_typed.connect(corrections.type_suit)
        commands.seat_chosen.connect(moves.aim_at)
        commands.change_asked.connect(corrections.select)
        commands.bet_asked.connect(corrections.ask_bet)
        commands.insurance_asked.connect(corrections.insure)
        commands.next_round_asked.connect(moves.next_round)
        commands.shuffle_asked.connect(moves.shuffle)
        commands.paste_asked.connect(moves.paste)
        commands.edit_asked.connect(self._edit_shoe)
        commands.side_bets_asked.connect(partial(self.page_requested.emit, "side_bets"))
        self.shoe.ranks.picked.connect(moves.deal)
        self.typing.typed.connect(corrections.type_card)
        self.typing.refused.connect(moves.refuse)
        self.typing.waiting.connect(moves.prompt)
        self.felt.seat_chosen.connect(moves.aim_at)
        self.felt.card_chosen.connect(moves.take_back)
        self.felt.suit_chosen.connect(corrections.give_suit)
        self.felt.rank_chosen.connect(corrections.replace)
        self.felt.selection_changed.connect(moves.prompt)
        self.rounds.menu.said.connect(moves.say)
        self.answer.action_chosen.connect(moves.play)
        QShortcut(QKeySequence("Backspace"), self).activated.connect(moves.erase)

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
        last_line.addWidget(self._hint, 1)
        last_line.addWidget(self.side_bets, 1)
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
        self.answers.follow(sitting, self.plan.scenario, self.chart.scenario)
        self.shoe.show_pack(sitting.table.left, sitting.ranks)
        self._follow_side_bets()
        self.commands.follow(self.view)
        self.top_bar.rules_action.setEnabled(self.view.is_live)
        self._bars.setCurrentIndex(not self.view.is_live)
        if self.undo_stack is not self.view.stack:
            self.undo_stack = self.view.stack
            self.undo_stack_changed.emit()
        self._moves.follow()
        self.rounds.follow()

    @Slot()
    def _follow_extras(self) -> None:
        self.rounds.review.list.setColumnHidden(COUNT, not self._extras.shows(Extra.COUNTS))

    @Slot()
    def _follow_side_bets(self) -> None:
        bets = self.study.scenario.table_bets
        # They take its place, since a small window has no room for another line.
        self._hint.setVisible(not bets)
        self.side_bets.follow(self.sitting, bets, after=self.answers.edge.quick)

    def _edit_shoe(self) -> None:
        dialog = ShoeDialog(self.view, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()


def _dropped_log(event: QDropEvent) -> Path | str | None:
    source = file_or_text(event.mimeData())
    return None if isinstance(source, str) and not is_log(source) else source
