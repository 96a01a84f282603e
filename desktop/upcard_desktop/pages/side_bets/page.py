"""Turns what is entered into steps of the study, and draws the answers while it is in view."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout

from upcard.blackjack.table import Sitting
from upcard.cards import Card
from upcard.counting.plan import Plan
from upcard.documents.side_bets import OWN_SIDE_BETS
from upcard.names import name_key
from upcard.side_bets.bets import SideBet
from upcard.side_bets.shipped import SHIPPED
from upcard.side_bets.study import Study
from upcard_desktop.exports.menu import ExportMenu
from upcard_desktop.exports.report import REPORT_PDF, Report
from upcard_desktop.extras import Extras
from upcard_desktop.history import History
from upcard_desktop.pages.entry import add_action, add_tab_actions
from upcard_desktop.pages.page import Page
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.pages.side_bets.counted import CountedView
from upcard_desktop.pages.side_bets.decks import DecksView
from upcard_desktop.pages.side_bets.lines import LinesView
from upcard_desktop.pages.side_bets.own.menu import OwnBets
from upcard_desktop.pages.side_bets.ranking import Ranking
from upcard_desktop.pages.side_bets.report import bet_report
from upcard_desktop.pages.side_bets.shoe_line import ShoeLine
from upcard_desktop.pages.side_bets.summary import Summary
from upcard_desktop.pages.side_bets.view import View
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import GAP, Size, Tone, font
from upcard_desktop.widgets.half_typed import FadeWhileTyping
from upcard_desktop.widgets.panel import ElidedLabel, Panel
from upcard_desktop.widgets.top_bar import TopBar


class SideBetsPage(Page):
    def __init__(
        self,
        game: SharedGame,
        table: History[Sitting],
        extras: Extras,
        history: History[Study],
        plan: History[Plan],
    ) -> None:
        super().__init__("Side bets", history.stack)
        self.game, self.table, self.history = game, table, history
        # The user's shelf, as last read.
        self.saved: list[SideBet] = []
        self.answers = answers = Answers(table.scenario, history.scenario, extras, self)
        self.top_bar = TopBar(game, history.stack)
        self.own = OwnBets(history, answers, self)
        self.own_button = self.top_bar.add_button(self.own.popup_action)
        self.own_button.clicked.connect(partial(self.own.open_under, self.own_button))
        self.own.shelf_changed.connect(self.read_shelf)
        self._add_actions()
        self.ranking = Ranking(answers)
        self.summary = Summary(answers)
        self.shoe = ShoeLine(answers)
        self.lines = LinesView(answers, self.usual_action)
        self.decks = DecksView(answers)
        self.counted = CountedView(answers, game, history, plan)
        # In the order of the tabs.
        self.views: list[View] = [self.lines, self.decks, self.counted]
        self.exports = exports = ExportMenu(self)
        exports.add_table("&All the bets, ranked", "side-bets", self.ranking.export)
        exports.add_table("&Pay table", "pay-table", self.lines.export)
        exports.add_table("By &decks", "side-bet-by-decks", self.decks.export)
        exports.add_table("What &counting wins", "side-bet-counted", self.counted.export)
        exports.add_table("Effects of &removal", "side-bet-removal", self.counted.export_removal)
        exports.add_files("This &bet, on one page", "side-bet", self.report, [REPORT_PDF])
        self.tabs = QTabWidget()
        self.notice = ElidedLabel(size=Size.SMALL)
        self._add_tabs()
        FadeWhileTyping(self.shoe, self.summary.answer, self.ranking.table, self.tabs)
        FadeWhileTyping(self.lines.table, self.summary.answer)
        self._lay_out()
        self._connect()

    @property
    def study(self) -> Study:
        return self.history.scenario

    @property
    def view(self) -> View:
        return self.views[self.tabs.currentIndex()]

    def report(self) -> Report | None:
        return bet_report(self.answers)

    def menu_actions(self) -> list[QAction]:
        return [
            *self.actions(),
            self.own.menuAction(),
            self.exports.menuAction(),
            self.top_bar.rules_action,
        ]

    def typing_keys(self) -> list[tuple[str, str]]:
        return [
            ("Tab, then the arrows", "Choose a bet, or one of its lines"),
            ("A number, or Enter", "Change the selected line’s pay"),
        ]

    def showEvent(self, event: QShowEvent) -> None:
        self.read_shelf()

    @Slot()
    def read_shelf(self) -> None:
        self.saved = OWN_SIDE_BETS.items()
        self._follow()

    @Slot(str, object)
    def say(self, text: str, tone: Tone) -> None:
        self.notice.setText(text)
        self.notice.set_tone(tone)

    def _add_actions(self) -> None:
        add = partial(add_action, self)
        self.usual_action = add(
            "Back to the &usual pays", "Ctrl+B", self._restore_pays, "Drop your changes to them"
        )
        self.copy_action = add("&Copy the table", "Ctrl+C", self._copy)
        export = QAction("Export…", self)
        export.setToolTip("Save a table, or a page about this bet, as a file")
        export.triggered.connect(self._open_exports)
        self.export_button = self.top_bar.add_button(export)

    def _add_tabs(self) -> None:
        for view in self.views:
            self.tabs.addTab(view, view.title)
        add_tab_actions(self, self.tabs)
        self.tabs.tabBar().setAccessibleName("View")
        self.tabs.tabBar().setFont(font())
        for widget in (self.tabs, self.ranking.table):
            widget.addAction(self.copy_action)
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _lay_out(self) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        views = Panel()
        views.body.setContentsMargins(10, 10, 10, 8)
        views.body.addWidget(self.tabs)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(GAP, GAP, GAP, GAP // 2)
        layout.setSpacing(GAP // 2)
        layout.addWidget(self.top_bar)
        layout.addSpacing(GAP // 2)
        columns, right = QHBoxLayout(), QVBoxLayout()
        layout.addLayout(columns, 1)
        layout.addWidget(self.notice)
        columns.setSpacing(GAP)
        columns.addWidget(self.ranking)
        columns.addLayout(right, 1)
        right.setSpacing(GAP // 2)
        right.addWidget(self.summary)
        right.addWidget(self.shoe)
        right.addWidget(views, 1)

    def _connect(self) -> None:
        self.table.changed.connect(self._follow)
        self.history.changed.connect(self._follow)
        self.tabs.currentChanged.connect(self._follow)
        self.answers.changed.connect(self._redraw)
        self.answers.extras.changed.connect(self.summary.redraw)
        self.ranking.chosen.connect(self._choose)
        self.lines.changed.connect(self._set_pays)
        self.shoe.entered.connect(self._set_seen)
        self.summary.on_table.clicked.connect(self._show_on_table)
        self.exports.reported.connect(self.say)

    @Slot()
    def _follow(self) -> None:
        # Hidden, it must cost the Table page nothing.
        if self.isVisible():
            self.answers.follow(self.table.scenario, self.study, self.saved)
            self.say(f"{self.view.hint} · right-click to copy", Tone.MUTED)

    @Slot()
    def _redraw(self) -> None:
        for part in (self.ranking, self.summary, self.shoe, self.view):
            part.redraw()
        self.usual_action.setEnabled(self._usual() != self.study.bet)
        self.lines.usual.setVisible(self.usual_action.isEnabled())

    def _usual(self) -> SideBet:
        """The bet with the pays that it is shipped or saved with, if its lines are the same."""
        bet = self.study.bet
        for it in (*SHIPPED.values(), *self.saved):
            if name_key(it.name) == name_key(bet.name) and it.conditions == bet.conditions:
                return bet.paying(line.pays for line in it.lines)
        return bet

    @Slot(object)
    def _choose(self, bet: SideBet) -> None:
        self.history.apply(self.study.choosing(bet), "bet choice")

    @Slot(object)
    def _set_pays(self, bet: SideBet) -> None:
        self.history.apply(self.study.choosing(bet), "pay change")

    def _restore_pays(self) -> None:
        self.history.apply(self.study.choosing(self._usual()), "usual pays")

    @Slot(object)
    def _set_seen(self, seen: tuple[Card, ...]) -> None:
        self.history.apply(replace(self.study, seen=seen), "cards seen")

    @Slot(bool)
    def _show_on_table(self, shown: bool) -> None:
        study = self.study
        others = tuple(name for name in study.on_table if name != study.chosen)
        names = (*others, study.chosen) if shown else others
        self.history.apply(replace(study, on_table=names), "showing" if shown else "hiding")

    def _copy(self) -> None:
        self.exports.copy(
            self.ranking.export if self.ranking.table.hasFocus() else self.view.export
        )

    @Slot()
    def _open_exports(self) -> None:
        self.exports.open_under(self.export_button)
