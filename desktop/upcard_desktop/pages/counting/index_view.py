"""The Indices tab: which indices are used, at what numbers, and what each is worth."""

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QMenu

from upcard.checks import whole_number
from upcard.counting.count import LARGEST_COUNT
from upcard.counting.deviations import Decision, Index
from upcard.counting.indices import IndexLine
from upcard.errors import InputError
from upcard.numbers import number
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.index_lines import Listing, given_up, hourly, matches
from upcard_desktop.pages.counting.index_table import SIDE, IndexTable, index_row
from upcard_desktop.pages.counting.view import View
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.buttons import BUTTON_GAP, Button
from upcard_desktop.widgets.panel import sentence, tooltip
from upcard_desktop.widgets.row_table import Row


class IndicesView(View):
    # An IndexSet, and the name of the undo step.
    changed = Signal(object, str)

    def __init__(self, answers: Answers, add: QAction, sets: QMenu) -> None:
        super().__init__(answers, "Indices", "Tick an index to use it, or click its number")
        self.table = IndexTable()
        self.search = QLineEdit(placeholderText="Find: 16 v 10, split, 9,9", maxLength=60)
        self.search.setAccessibleName("Find an index")
        self.search.setAcceptDrops(False)
        self.ticked_only = QCheckBox("Ticked")
        self.ticked_only.setToolTip(tooltip("List only the indices that you use."))
        self.add_button, self.sets_button = (
            Button("Add…", kind="link"),
            Button("Sets…", kind="link"),
        )
        self.add_button.setAccessibleName(add.iconText())
        self.sets_button.setToolTip(tooltip("Start from another set or a list, or save this one."))
        # Why the last number typed was refused.
        self.refusal = ""
        self._sets = sets
        self._lines: dict[int, IndexLine] = {}
        self._keys: dict[Decision | None, int] = {}
        # So that a tick taken off by mistake loses neither the line nor its number.
        self._unticked: dict[Decision | None, Index] = {}
        # The last that were known, which are shown greyed until the next come.
        self._worths: dict[Decision | None, float] = {}
        self._words = ""
        self._listing: Listing | None = None
        self._drawn: object = None
        self._lay_out()
        self.add_button.clicked.connect(add.trigger)
        self.sets_button.clicked.connect(self._open_sets)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._go_to_first)
        self.ticked_only.clicked.connect(self._search)
        self.table.ticked.connect(self._tick)
        self.table.edited.connect(self._renumber)
        self.table.reverted.connect(self._revert)

    def redraw(self) -> None:
        answers = self.answers
        listing, worths, plan = answers.listing.value, answers.worths, answers.plan
        self.add_button.setEnabled(listing is not None)
        if listing is None:
            error = answers.listing.error
            if error:
                self.table.show_rows([])
            self.table.mark_stale()
            self.say(
                sentence(error or "finding the indices"), Tone.WARNING if error else Tone.MUTED
            )
            self._drawn = None
            return
        if listing is not self._listing:
            self._listing, self._unticked, self._worths, self._words = listing, {}, {}, ""
            self.table.name_column(SIDE, self.kind.capitalize())
        # A running simulation redraws the page too, and changes nothing here.
        shown = listing, plan, worths.value, self.search.text(), self.ticked_only.isChecked()
        if shown != self._drawn:
            self._drawn = shown
            self._show_lines(listing)
        self._show_caption()

    def forget_unticked(self) -> None:
        self._unticked, self._drawn = {}, None

    def use(self, index: Index, step: str = "index") -> None:
        if listing := self.answers.listing.value:
            self._unticked.pop(index.decision, None)
            chosen = listing.to_edit(self.answers.plan.indices)
            if chosen.find(index.decision) != index:
                self.changed.emit(chosen.with_index(index), step)

    def add(self, index: Index) -> None:
        self.search.clear()
        self.use(index, "new index")
        if not self.table.stale:
            self.table.select(self._keys[index.decision])
            self.table.setFocus()

    def _lay_out(self) -> None:
        tools = QHBoxLayout()
        tools.setContentsMargins(4, 0, 0, 0)
        tools.setSpacing(BUTTON_GAP)
        tools.addWidget(self.search, 1)
        for tool in (self.ticked_only, self.add_button, self.sets_button):
            tools.addWidget(tool)
        self.caption.setMinimumHeight(3 * self.caption.fontMetrics().lineSpacing() + 2)
        self.body.addLayout(tools)
        self.body.addWidget(self.table, 1)

    def _show_lines(self, listing: Listing) -> None:
        plan, worth = self.answers.plan, self.answers.worths.value
        if worth:
            self._worths = {line.index.decision: line.play.worth for line in worth.lines}
            self._words = given_up(worth, listing.game, plan.rounds_per_hour)
        valued = {line.index for line in worth.lines} if worth else None
        lines = listing.lines(listing.chosen(plan.indices), self._unticked.values())
        keys = (self._keys.setdefault(line.index.decision, len(self._keys)) for line in lines)
        self._lines = dict(zip(keys, lines, strict=True))
        search, only = self.search.text(), self.ticked_only.isChecked()
        self.table.show_rows(
            [
                self._row(key, line, valued)
                for key, line in self._lines.items()
                if (not search or matches(line, search))
                and (not only or line.used or line.index.decision in self._unticked)
            ]
        )

    def _row(self, key: int, line: IndexLine, valued: set[Index] | None) -> Row:
        answers, decision = self.answers, line.index.decision
        allowed = decision is None or decision.is_open(answers.game.rules)
        worth = self._worths.get(decision) if valued is None or line.index in valued else None
        text = "" if worth is None else hourly(worth * answers.plan.rounds_per_hour)
        tone = Tone.STALE if valued is None else Tone.TEXT if line.used else Tone.MUTED
        return index_row(key, line, allowed, text, tone)

    def _show_caption(self) -> None:
        answers = self.answers
        if self.refusal:
            self.say(self.refusal, Tone.BAD)
        elif error := answers.worths.error or answers.simulation.error:
            self.say(sentence(error), Tone.WARNING)
        elif not self._lines:
            self.say("In this game the count never moves far enough to change a play.")
        elif not self.table.rows:
            self.say("No index here matches. Try a hand such as 16 v 10, or add one of your own.")
        elif not self._words:
            self.say("Their worths fill in once the simulation has found your bets.")
        else:
            best = (
                "early bets, which may still change" if answers.ramp_is_early else "the best bets"
            )
            bets = "your own bets" if answers.plan.ramp else best
            chart = " and your chart" if answers.played else " and the best chart, not yours"
            text = (
                f"{self._words} These are estimates, with {bets}{chart if answers.chart else ''}."
            )
            self.say(
                f"{text} {self.ignored}".strip(), Tone.TEXT if answers.worths.value else Tone.STALE
            )

    @Slot()
    def _search(self) -> None:
        # No figure waits for this box to be entered.
        self.search.setModified(False)
        self.redraw()
        self.table.scrollToTop()

    @Slot()
    def _go_to_first(self) -> None:
        self.table.selectRow(0)
        self.table.setFocus(Qt.FocusReason.OtherFocusReason)

    @Slot()
    def _open_sets(self) -> None:
        self._sets.popup(self.sets_button.mapToGlobal(self.sets_button.rect().bottomLeft()))

    @Slot(int)
    def _tick(self, key: int) -> None:
        line = self._lines[key]
        if not line.used:
            self.use(line.index, "tick")
        elif listing := self.answers.listing.value:
            self._unticked[line.index.decision] = line.index
            chosen = listing.to_edit(self.answers.plan.indices)
            self.changed.emit(chosen.without(line.index.decision), "untick")

    @Slot(int, str)
    def _renumber(self, key: int, text: str) -> None:
        self.refusal = ""
        try:
            at = whole_number(number(text), "an index", -LARGEST_COUNT, LARGEST_COUNT)
            self.use(self._lines[key].index._replace(at=at))
        except InputError as error:
            self.refusal = sentence(str(error))
        self.redraw()

    @Slot(int)
    def _revert(self, key: int) -> None:
        line = self._lines[key]
        if line.used and line.found:
            self.use(line.found)
        else:
            self._unticked.pop(line.index.decision, None)
            self._drawn = None
            self.redraw()
