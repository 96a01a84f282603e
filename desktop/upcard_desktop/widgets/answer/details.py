"""The chances behind the values, one tab each."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QGridLayout, QStackedLayout, QTabBar, QWidget

from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.wording import action_name
from upcard.figures import percent
from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.answer.text import RESULTS, Context, card_label
from upcard_desktop.widgets.bar_chart import Bar, BarChart
from upcard_desktop.widgets.figures import signed_percent, tone_of
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, tooltip

_TABS = {
    "Dealer’s total": "The chance of each way that the dealer’s hand can end, if you stand.",
    "Next card": "What your hand is worth after each card that a hit could bring, "
    "as a share of your first bet.",
    "Win / lose": "How often each play wins, pushes (ties, so that your bet comes back) or loses. "
    "A split goes by the net result of its hands.",
}
# An answer names the 22 only where it is no bust.
_MEANINGS = {"22": ", which pushes"}
_WAITING = (
    "The chance of each final total appears here.",
    "The value after each next card appears here.",
    "The chances of winning and losing appear here.",
)
_MISSING = (
    "The dealer could run out of cards.",
    "There is no value for a hit on this hand.",
    "The cards could run out.",
)
_TOGETHER = "These chances are not given while the values include hands that are waiting."
_ON_THEIR_WAY = "…"


class ChanceTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chances of winning, pushing and losing")
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 0, 6, 0)
        grid.setVerticalSpacing(0)
        titles = [Label(result, tone=Tone.MUTED, size=Size.SMALL) for result in RESULTS]
        self.cells = {
            action: [Label(size=Size.NOTE) for _ in range(1 + len(RESULTS))]
            for action in (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT)
        }
        for row, labels in enumerate([[Label(size=Size.SMALL), *titles], *self.cells.values()]):
            for column, label in enumerate(labels):
                if column:
                    label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                grid.addWidget(label, row, column)
                grid.setColumnStretch(column, 1)
        self.split_note = ElidedLabel(tone=Tone.MUTED, size=Size.NOTE)
        self.split_note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        grid.addWidget(self.split_note, len(self.cells), 1, 1, len(RESULTS))

    def show_chances(self, analysis: HandAnalysis, doubled: bool, split_note: str) -> None:
        """`split_note` takes the place of a split's chances, while it has none."""
        chances, splits = analysis.chances, Action.SPLIT in analysis.ev
        name, *cells = self.cells[Action.SPLIT]
        name.setVisible(splits)
        for cell in cells:
            cell.setVisible(Action.SPLIT in chances)
        self.split_note.setText(split_note)
        self.split_note.set_tone(Tone.MUTED)
        self.split_note.setVisible(splits and Action.SPLIT not in chances)
        for action, (name, *cells) in self.cells.items():
            name.setText(action_name(action, doubled))
            name.set_tone(Tone.TEXT if action in chances else Tone.MUTED)
            for result, cell in zip(RESULTS, cells, strict=True):
                cell.setText(percent(chances[action][result], 2) if action in chances else "–")
                cell.setAccessibleName(f"{name.text()}, {result}: {cell.text()}")
                cell.set_tone(name.tone)

    def mark_stale(self) -> None:
        self.split_note.set_tone(Tone.STALE)
        for labels in self.cells.values():
            for label in labels:
                label.set_tone(Tone.STALE)


class Details(Panel):
    """Only the tab in view is kept up to date."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chances")
        self._analysis: HandAnalysis | None = None
        self._context, self._split_note = Context(), _ON_THEIR_WAY
        self._stale = False
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Kind of chances")
        self.tabs.setFont(font(Size.NOTE))
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.tabs.setUsesScrollButtons(False)
        for title, meaning in _TABS.items():
            self.tabs.setTabToolTip(self.tabs.addTab(title), tooltip(meaning))
        self.dealer = BarChart("Dealer’s final total")
        self.next_card = BarChart("Value after the next card")
        self.chances = ChanceTable()
        self.note = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._views = (self.dealer, self.next_card, self.chances)
        self._stack = QStackedLayout()
        self.body.setContentsMargins(10, 8, 10, 8)
        self.body.setSpacing(2)
        self.body.addWidget(self.tabs)
        self.body.addLayout(self._stack, 1)
        for view in (self.note, *self._views):
            self._stack.addWidget(view)
        self.tabs.currentChanged.connect(self._draw)
        self._draw()

    def show_analysis(
        self, analysis: HandAnalysis | None, context: Context, split_note: str = _ON_THEIR_WAY
    ) -> None:
        self._analysis, self._stale = analysis, False
        self._context, self._split_note = context, split_note
        self._draw()

    def mark_stale(self) -> None:
        self._stale = True
        self._views[self.tabs.currentIndex()].mark_stale()

    @Slot()
    def _draw(self) -> None:
        tab = self.tabs.currentIndex()
        view, analysis = self._views[tab], self._analysis
        if analysis and view is self.dealer and analysis.dealer:
            self.dealer.show_bars(_dealer_bars(analysis.dealer))
        elif analysis and view is self.next_card and analysis.next_card:
            self.next_card.show_bars(_next_card_bars(analysis.next_card, self._context.together))
        elif analysis and view is self.chances and analysis.chances:
            self.chances.show_chances(analysis, self._context.doubled, self._split_note)
        else:
            together = analysis and view is self.chances and self._context.together
            self.note.setText(_TOGETHER if together else (_MISSING if analysis else _WAITING)[tab])
            self._stack.setCurrentWidget(self.note)
            return
        self._stack.setCurrentWidget(view)
        if self._stale:
            view.mark_stale()


def _dealer_bars(dealer: dict[str, float]) -> list[Bar]:
    return [
        Bar(
            "BJ" if outcome == "blackjack" else outcome,
            chance,
            percent(chance, 1),
            f"Dealer {outcome}{_MEANINGS.get(outcome, '')}: {percent(chance, 3)}",
            Tone.GOOD if outcome == "bust" else None,
        )
        for outcome, chance in dealer.items()
        if chance > 0 or outcome != "blackjack"
    ]


def _next_card_bars(next_card: dict[str, dict[str, float]], together: bool) -> list[Bar]:
    whose = ", with the hands waiting" if together else ""
    return [
        Bar(
            card_label(card),
            after["ev"],
            signed_percent(after["ev"], 0),
            f"Next card {card_label(card)}: chance {percent(after['chance'], 2)}, "
            f"value then {signed_percent(after['ev'])} of your first bet{whose}",
            tone_of(after["ev"]),
        )
        for card, after in next_card.items()
    ]
