"""Follows the table while the page is in view, and turns what is chosen here into moves on it."""

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from upcard.blackjack.rule_changes import RuleChange
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import Conditions
from upcard.blackjack.strategy.chart import Departure
from upcard.blackjack.strategy.layout import View
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Loss, Seat, Sitting
from upcard.blackjack.table.examples import with_example
from upcard.cards import Rank
from upcard.counting.plan import Plan
from upcard.errors import InputError
from upcard.exports.tables import ExportTable
from upcard.notation import parse_cards
from upcard_desktop.aside import put_aside
from upcard_desktop.exports.menu import Source
from upcard_desktop.extras import Extra, Extras
from upcard_desktop.history import History, card_step
from upcard_desktop.pages.entry import add_action, add_tab_actions
from upcard_desktop.pages.page import Page
from upcard_desktop.pages.strategy.answers import Answers
from upcard_desktop.pages.strategy.board import Board
from upcard_desktop.pages.strategy.chart_view import ChartView
from upcard_desktop.pages.strategy.exports import StrategyExports
from upcard_desktop.pages.strategy.own.tab import OwnTab
from upcard_desktop.pages.strategy.spots import Spot
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.card_typing import CardTyping
from upcard_desktop.widgets.panel import ElidedLabel, sentence
from upcard_desktop.widgets.top_bar import TopBar

_LIST_HINT = "Type a card to take it out of the shoe · right-click a table to copy it"
_CHART_HINT = (
    "Click a cell for its values · click it again to try that hand · "
    "type a card to take it out of the shoe"
)
_OWN_HINT = "Click a cell twice for its plays · or type H, S, D, P, R (with Shift: Ds, Ph, Rs)"


class StrategyPage(Page):
    page_requested = Signal(str)

    def __init__(
        self,
        game: SharedGame,
        history: History[Sitting],
        aside: History[Sitting | None],
        extras: Extras,
        plan: History[Plan],
        chart: History[OwnChart | None],
    ) -> None:
        super().__init__("Strategy", history.stack)
        self.game = game
        self.history = history
        self._aside = aside
        self._extras = extras
        self.plan = plan
        self.answers = Answers(self)
        self.top_bar = TopBar(game, history.stack)
        self.own = OwnTab(chart, history, self.answers)
        self.board = Board(self.answers, self.own, history, extras)
        self.exports = StrategyExports(self.answers, self)
        self.exports.add_table("M&y chart", "my-chart", self.own.chart_table)
        self.exports.add_table("&What my chart costs", "my-chart-costs", self.own.costs_table)
        self.notice = ElidedLabel(size=Size.SMALL)
        self.typing = CardTyping(self)
        self._add_actions()
        self._lay_out()
        self._connect()

    @property
    def sitting(self) -> Sitting:
        return self.history.scenario

    def menu_actions(self) -> list[QAction]:
        return [*self.actions(), self.exports.menuAction(), self.top_bar.rules_action]

    def typing_keys(self) -> list[tuple[str, str]]:
        return [
            ("2 to 9, T, J, Q, K, A", "Take that card out of the shoe"),
            ("Tab, then the arrows", "Select a cell or a line"),
            ("Enter", "Try the selected hand, or apply the selected rule"),
            ("H, S, D, P, R", "In My chart: set the cell, and go to the next"),
            ("Shift+D, Shift+R, Shift+P", "In My chart: Ds; Rs, or Rp for a pair; Ph"),
        ]

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _add_actions(self) -> None:
        self.shuffle_action = add_action(self, "Shu&ffle", "Ctrl+Shift+N", self._shuffle)
        self.shuffle_action.setToolTip("Put every card back in the shoe")
        self.copy_action = add_action(self, "&Copy the table", "Ctrl+C", self._copy)
        add_action(self, "Paste a c&hart", "Ctrl+V", self.own.sources.paste)
        add_tab_actions(self, self.board.tabs)
        self.shuffle_button = self.top_bar.add_button(self.shuffle_action)
        export = QAction("Export…", self)
        export.setToolTip("Save the chart or a table as a file")
        export.triggered.connect(self._open_exports)
        self.export_button = self.top_bar.add_button(export)
        self.board.tabs.addAction(self.copy_action)
        self.board.tabs.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _lay_out(self) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(GAP, GAP, GAP, GAP // 2)
        layout.setSpacing(GAP // 2)
        layout.addWidget(self.top_bar)
        layout.addSpacing(GAP // 2)
        layout.addWidget(self.board, 1)
        layout.addWidget(self.notice)

    def _connect(self) -> None:
        self.history.changed.connect(self._follow)
        self.plan.changed.connect(self._follow)
        self._extras.changed.connect(self._follow)
        self.board.compare.rival_changed.connect(self._follow)
        self.board.compare.rival_adopted.connect(self._adopt_rival)
        for view in (self.board.totals, self.board.hands):
            view.chosen.connect(self._deal_spot)
        self.board.cell.deal_button.clicked.connect(self._deal_selected)
        self.board.departures.listing.picked.connect(self._deal_departure)
        self.board.rule_changes.listing.picked.connect(self._apply_change)
        self.board.rule_changes.more.toggled.connect(self._follow)
        for box in (self.board.swings.rounds, self.board.swings.bet):
            box.refused.connect(self._refuse)
            box.entered.connect(self._hint)
        self.board.swings.bet.entered.connect(self._state_stakes)
        self.own.sources.take_drops_on(self)
        self.own.reported.connect(self._say)
        self.own.edited.connect(self._hint)
        self.own.sources.chosen.connect(self._show_own)
        self.board.tabs.currentChanged.connect(self._hint)
        self.exports.reported.connect(self._say)
        self.typing.typed.connect(self._remove)
        self.typing.refused.connect(self._refuse)
        self.typing.waiting.connect(self._prompt)

    @Slot()
    def _follow(self) -> None:
        if not self.isVisible():
            return
        table, game = self.sitting.table, self.game.value
        self.typing.cancel()
        self._hint()
        full = table.next_shoe == game.shoe
        self.board.edge.shoe.setText(
            "full shoe" if full else f"for the {table.left.size:,} cards left"
        )
        self.board.edge.shoe.set_tone(Tone.MUTED if full else Tone.WARNING)
        self.board.note_quick_splits(game.rules)
        rival, rarer = self.board.compare.rival, self.board.rule_changes.more.isChecked()
        removal = self._extras.shows(Extra.REMOVAL)
        self.exports.removal_menu.menuAction().setVisible(removal)
        self.answers.follow(self.sitting.next_shoe, game, rival, rarer=rarer, removal=removal)
        self._state_stakes()
        self.own.follow()

    @Slot()
    def _state_stakes(self) -> None:
        self.own.costs.set_stakes(self.board.swings.bet.value(), self.plan.scenario.rounds_per_hour)

    @Slot()
    def _show_own(self) -> None:
        self.board.tabs.setCurrentWidget(self.own)

    @Slot()
    def _hint(self) -> None:
        view = self.board.tabs.currentWidget()
        hint = _CHART_HINT if isinstance(view, ChartView) else _LIST_HINT
        self._say(_OWN_HINT if view is self.own and self.own.chart else hint, Tone.MUTED)

    @Slot(str)
    def _prompt(self, text: str) -> None:
        if text:
            self._say(text)
        else:
            self._hint()

    @Slot(str, object)
    def _say(self, text: str, tone: Tone = Tone.TEXT) -> None:
        self.notice.setText(text)
        self.notice.set_tone(tone)

    @Slot(str)
    def _refuse(self, reason: str) -> None:
        self._say(sentence(reason), Tone.BAD)

    @Slot()
    def _deal_selected(self) -> None:
        if self.board.spot is not None:
            self._deal_spot(self.board.spot)

    @Slot(object)
    def _deal_spot(self, spot: Spot) -> None:
        chart = self.answers.chart.shown
        if not chart.pending:
            try:
                self._try_out(spot.example(self.sitting, chart.value).sitting)
            except InputError as error:
                self._refuse(str(error))

    @Slot(object)
    def _deal_departure(self, departure: Departure) -> None:
        hand, (up,) = parse_cards(departure.hand), parse_cards(departure.up)
        self._try_out(with_example(self.sitting, hand, up))

    def _try_out(self, dealt: Sitting) -> None:
        """Beside the live shoe, which keeps its round, its cards and its log."""
        tried = Sitting(dealt.game, dealt.table)
        put_aside(self._aside, tried, self, lambda: self.page_requested.emit("table"))

    @Slot(object)
    def _apply_change(self, change: RuleChange) -> None:
        self._change_game(Game(change.decks, change.rules), f"Applied: {change.title}.")

    @Slot()
    def _adopt_rival(self) -> None:
        compare = self.board.compare
        self._change_game(compare.rival, "Switched to the other game.", compare.conditions)

    def _change_game(self, game: Game, done: str, conditions: Conditions | None = None) -> None:
        loss, reason = self.game.cost_of(game)
        if loss is Loss.SHOE:
            self._refuse(f"{reason}; shuffle first")
        else:
            self.game.change(game, self.undo_stack, conditions)
            self._say(done)

    @Slot(object)
    def _remove(self, card: Rank) -> None:
        try:
            card = self.sitting.as_dealt(card)[0].rank
            self.history.apply(self.sitting.deal(card, Seat.OTHERS), card_step(card))
        except InputError as error:
            self._refuse(str(error))
        else:
            self._say(
                f"Took out {card.label}, which leaves {self.sitting.table.left.count(card):,}."
            )

    @Slot()
    def _shuffle(self) -> None:
        self.history.apply(self.sitting.shuffle(), "shuffle")

    @Slot()
    def _copy(self) -> None:
        board, exports = self.board, self.exports
        sources: dict[QWidget, Source[ExportTable]] = {
            board.totals: lambda: exports.letters(View.TOTALS),
            board.hands: lambda: exports.letters(View.HANDS),
            board.departures: exports.departures,
            board.rule_changes: exports.rule_changes,
            board.compare: exports.comparison,
            board.swings: exports.variance,
            board.own: self.own.chart_table,
        }
        exports.copy(sources[board.tabs.currentWidget()])

    @Slot()
    def _open_exports(self) -> None:
        self.exports.open_under(self.export_button)
