"""Turns what is entered into steps of the plan, and draws the answers while the page is in view."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QAction, QDragEnterEvent, QDragMoveEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QHBoxLayout, QTabWidget, QVBoxLayout

from upcard.blackjack.strategy.own import OwnChart
from upcard.counting.deviations import IndexSet
from upcard.counting.plan import Plan
from upcard.errors import InputError, UpcardError
from upcard.exports.counting_command import command_for
from upcard_desktop.extras import Extras
from upcard_desktop.history import History
from upcard_desktop.pages.counting import plot_views
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.count_dialog import CountDialog
from upcard_desktop.pages.counting.cut_view import CutCardView
from upcard_desktop.pages.counting.exports import CountingExports
from upcard_desktop.pages.counting.index_dialogs import AddIndexDialog
from upcard_desktop.pages.counting.index_menu import IndexMenu
from upcard_desktop.pages.counting.index_view import IndicesView
from upcard_desktop.pages.counting.notes import dropped_note
from upcard_desktop.pages.counting.report_dialog import ReportDialog
from upcard_desktop.pages.counting.settings import Settings
from upcard_desktop.pages.counting.summary import Summary
from upcard_desktop.pages.counting.table_views import BetsView
from upcard_desktop.pages.counting.tables import TablesView
from upcard_desktop.pages.counting.view import View
from upcard_desktop.pages.entry import add_action, add_tab_actions
from upcard_desktop.pages.page import Page
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import GAP, Size, Tone, font
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.drops import accept_as_copy, file_or_text
from upcard_desktop.widgets.half_typed import FadeWhileTyping
from upcard_desktop.widgets.panel import ElidedLabel, Panel, sentence
from upcard_desktop.widgets.top_bar import TopBar

# The undo steps that are not named after their field of the Plan.
_STEPS = {
    "rounds": "run length",
    "rounds_per_hour": "pace",
    "sit_out": "sitting out",
    "unit": "minimum",
    "ramp": "best bets",
    "own_chart": "chart",
    "max_bet": "maximum",
    "enter_at": "watching",
    "leave_at": "leaving",
    "no_mid_shoe_entry": "entry rule",
    "minutes_to_move": "move time",
    "ace_side_count": "side count",
    "start": "starting count",
    **dict.fromkeys(("trip_hours", "trip_loss", "trip_goal"), "trip"),
}


class CountingPage(Page):
    def __init__(
        self,
        game: SharedGame,
        extras: Extras,
        history: History[Plan],
        chart: History[OwnChart | None],
    ) -> None:
        super().__init__("Counting", history.stack)
        self.game, self.history, self.chart = game, history, chart
        self.answers = answers = Answers(game.value, history.scenario, chart.scenario, extras, self)
        self.top_bar = TopBar(game, history.stack)
        self.summary = Summary(answers)
        self._add_actions()
        self.tabs = QTabWidget()
        self.bets = BetsView(answers, self.best_action)
        self.edge = plot_views.EdgeView(answers)
        self.bankroll = plot_views.BankrollView(answers)
        self.net_wins = plot_views.NetWinsView(answers)
        self.index_menu = IndexMenu(answers, self)
        self.indices = IndicesView(answers, self.add_index_action, self.index_menu)
        answers.worths.watch(self.indices)
        self.ceiling = plot_views.CeilingView(answers)
        answers.ceiling.watch(self.ceiling)
        self.settings = Settings(self.new_action, self.edit_action)
        self.exports = exports = CountingExports(answers, self)
        self.tables = TablesView(answers, game, history.stack)
        exports.add_table("&Tables compared", "tables", self.tables.export)
        self.cut_card = CutCardView(answers)
        self.cut_card.entered.connect(self._set)
        exports.add_table("C&ut card", "cut-card", self.cut_card.table)
        exports.add_table("Tri&p", "trip", self.bankroll.trip.table)
        exports.addSeparator()
        exports.addAction(
            "The whole &report, as a PDF…",
            lambda: ReportDialog(self.cut_card, exports, self).open(),
        )
        # Each view, in the order of the tabs, with the table that it copies.
        self._views = {
            self.bets: exports.bets,
            self.edge: exports.by_count,
            self.bankroll: exports.bets,
            self.net_wins: exports.net_wins,
            self.indices: exports.worths,
            self.ceiling: exports.shares,
            self.tables: self.tables.export,
            self.cut_card: self.cut_card.table,
        }
        self.notice = ElidedLabel(size=Size.SMALL)
        self._add_tabs()
        faded = (
            self.summary,
            self.tabs,
            self.settings.facts.correlations,
            self.bankroll.trip.sentences,
        )
        FadeWhileTyping(self, *faded)
        self._lay_out()
        self._connect()

    @property
    def plan(self) -> Plan:
        return self.history.scenario

    @property
    def view(self) -> View:
        return list(self._views)[self.tabs.currentIndex()]

    def menu_actions(self) -> list[QAction]:
        menus = self.index_menu.menuAction(), self.exports.menuAction()
        return [*self.actions(), *menus, self.top_bar.rules_action]

    def typing_keys(self) -> list[tuple[str, str]]:
        return [
            ("Tab, then the arrows", "Select a line, or read a plot"),
            ("A number, or Enter", "Change the selected bet or index"),
            ("Space", "Tick or untick the selected index"),
            ("Delete", "Go back to the index that was found"),
        ]

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_as_copy(event, file_or_text(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        source = file_or_text(event.mimeData())
        accept_as_copy(event, source is not None)
        if source is not None:
            self.index_menu.read(source)

    def _add_actions(self) -> None:
        add = partial(add_action, self)
        self.new_action = add(
            "&New count…", "", partial(self._edit_count, new=True), "Make a count of your own."
        )
        self.edit_action = add(
            "E&dit the count…", "", partial(self._edit_count, new=False), "Change or delete it."
        )
        self.best_action = add(
            "Back to the &best bets", "Ctrl+B", partial(self._set, "ramp", None), "Drop your own"
        )
        self.add_index_action = add("&Add an index…", "Ctrl+I", self._add_index)
        add("&Find an index", "Ctrl+F", self._find_index)
        self.run_action = add("Stop", "Ctrl+L", self.summary.strip.press)
        self.run_action.setWhatsThis("Stop the simulation, continue it, or run it longer")
        self.copy_action = add("&Copy the table", "Ctrl+C", self._copy)
        self.command_action = add(
            "Copy the co&mmand that gives these figures",
            "",
            self._copy_command,
            "For a terminal or a script. The command’s own defaults differ from this page’s.",
        )
        self.command_button = ActionButton(self.command_action, kind="link")
        self.command_button.setFont(font(Size.SMALL))
        self.command_button.setStyleSheet("QPushButton { padding: 0 4px; }")
        export = QAction("Export…", self)
        export.setToolTip("Save a table, or the whole report, as a file")
        export.triggered.connect(self._open_exports)
        self.export_button = self.top_bar.add_button(export)

    def _add_tabs(self) -> None:
        for view in self._views:
            self.tabs.addTab(view, view.title)
        add_tab_actions(self, self.tabs)
        self.tabs.tabBar().setAccessibleName("View")
        self.tabs.tabBar().setFont(font())
        self.tabs.addAction(self.copy_action)
        self.tabs.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _lay_out(self) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAcceptDrops(True)
        views = Panel()
        views.body.setContentsMargins(10, 10, 10, 8)
        views.body.addWidget(self.tabs)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(GAP, GAP, GAP, GAP // 2)
        layout.setSpacing(GAP // 2)
        layout.addWidget(self.top_bar)
        layout.addSpacing(GAP // 2)
        grid = QGridLayout()
        layout.addLayout(grid, 1)
        foot = QHBoxLayout()
        foot.addWidget(self.notice, 1)
        foot.addWidget(self.command_button)
        layout.addLayout(foot)
        grid.setSpacing(GAP)
        grid.addWidget(self.summary, 0, 0)
        grid.addWidget(views, 1, 0)
        grid.addWidget(self.settings, 0, 1, 2, 1)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 1)

    def _connect(self) -> None:
        self.game.changed.connect(self._follow)
        self.history.changed.connect(self._follow)
        self.chart.changed.connect(self._follow)
        self.answers.extras.changed.connect(self._follow)
        self.answers.changed.connect(self._redraw)
        self.tabs.currentChanged.connect(self._follow)
        for form in (self.settings, self.bankroll.trip):
            form.entered.connect(self._set)
            form.refused.connect(self._refuse)
        self.settings.system.entered.connect(self._choose_count)
        self.summary.strip.extended.connect(partial(self._set, "rounds"))
        self.bets.table.edited.connect(self._set_bet)
        self.indices.changed.connect(self._set_indices)
        self.index_menu.chosen.connect(self._start_indices)
        self.index_menu.reported.connect(self._say)
        self.exports.reported.connect(self._say)

    @Slot()
    def _follow(self) -> None:
        # Hidden, it must cost the Table page nothing.
        if self.isVisible():
            self.bets.refusal = self.indices.refusal = ""
            self.answers.follow(self.game.value, self.plan, self.chart.scenario)
            self._say(f"{self.view.hint} · right-click to copy", Tone.MUTED)

    @Slot()
    def _redraw(self) -> None:
        self.summary.redraw(self.game.shoe_is_edited)
        self.settings.redraw(self.answers)
        self.view.redraw()
        self.edit_action.setEnabled(self.plan.is_own)
        self.add_index_action.setEnabled(self.answers.listing.value is not None)
        self.best_action.setEnabled(self.plan.ramp is not None)
        self.run_action.setText(self.summary.strip.button.text())
        self.run_action.setEnabled(self.summary.strip.button.isEnabled())

    @Slot(str, object)
    def _say(self, text: str, tone: Tone) -> None:
        self.notice.setText(text)
        self.notice.set_tone(tone)
        # A warning needs the whole line.
        self.command_button.setVisible(tone is Tone.MUTED)

    @Slot(str, object)
    def _set(self, field: str, value: Any) -> None:
        before, game = self.plan, self.game.value
        try:
            if field == "start":
                plan = before.starting_at(value, game.decks, game.rules)
            else:
                plan = replace(before, **{field: value})
            self.history.apply(plan, _STEPS.get(field, field.replace("_", " ")))
        except InputError as error:
            self.settings.show_plan(before)
            self._refuse(str(error))

    @Slot(str)
    def _refuse(self, cause: str) -> None:
        self._say(sentence(cause), Tone.BAD)

    @Slot(object)
    def _choose_count(self, title: str) -> None:
        before = self.plan
        self.history.apply(before.choosing(title), "count")
        if said := dropped_note(before, self.plan):
            self._say(said, Tone.WARNING)

    @Slot(int, str)
    def _set_bet(self, count: int, text: str) -> None:
        self.bets.refusal = ""
        try:
            self.history.apply(self.plan.betting(self.bets.bets_after(count, text)), "bet")
        except InputError as error:
            self.bets.refusal = sentence(str(error))
        self.bets.redraw()

    @Slot(object, str)
    def _set_indices(self, indices: int | IndexSet, step: str) -> None:
        self.history.apply(replace(self.plan, indices=indices), step)

    @Slot(object, str)
    def _start_indices(self, indices: int | IndexSet, step: str) -> None:
        self.indices.forget_unticked()
        self._set_indices(indices, step)
        self.tabs.setCurrentWidget(self.indices)

    def _add_index(self) -> None:
        if listing := self.answers.listing.value:
            self.tabs.setCurrentWidget(self.indices)
            dialog = AddIndexDialog(listing, listing.chosen(self.plan.indices), self)
            dialog.added.connect(self.indices.add)
            dialog.open()

    def _find_index(self) -> None:
        self.tabs.setCurrentWidget(self.indices)
        self.indices.search.setFocus()
        self.indices.search.selectAll()

    def _edit_count(self, *, new: bool) -> None:
        CountDialog(self.history, self, new=new).open()

    def _copy(self) -> None:
        self.exports.copy(self._views[self.view])

    def _copy_command(self) -> None:
        trip = self.view is self.bankroll
        try:
            command = command_for(self.game.value, self.plan, self.chart.scenario, trip=trip)
        except UpcardError as error:
            self._refuse(str(error))
            return
        QApplication.clipboard().setText(command)
        whole = "Copied, for the whole run:" if self.answers.simulation.stopped else "Copied:"
        self._say(f"{whole} {command}", Tone.MUTED)

    @Slot()
    def _open_exports(self) -> None:
        self.exports.open_under(self.export_button)
