"""The chances behind the values, one tab each."""

from collections.abc import Container

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QGridLayout, QStackedLayout, QTabBar, QWidget

from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.wording import action_name
from upcard.blackjack.table.outlook import Outlook
from upcard.figures import percent
from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.answer.context import Context
from upcard_desktop.widgets.answer.text import RESULTS, ace_last, card_label
from upcard_desktop.widgets.bar_chart import Bar, BarChart
from upcard_desktop.widgets.figures import signed_percent, tone_of
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, tooltip

_TABS = {
    "Dealer’s total": "The chance of each way that the dealer’s hand can end.",
    "Next card": "The chance of each next card, and what your hand is then worth, "
    "as a share of your first bet.",
    "Win / lose": "How often each play wins, pushes (ties, so that your bet comes back) or loses. "
    "A split goes by the net result of its hands.",
}
_DEALER, _NEXT_CARD, _CHANCES = range(len(_TABS))
# An answer names the 22 only where it is no bust.
_MEANINGS = {"22": ", which pushes"}
_NO_OUTLOOK = (
    "The dealer could run out of cards.",
    "No card is left.",
    "How often each play wins is shown once there is a play to choose.",
)
_MISSING = (
    "The dealer could run out of cards.",
    "There is no value for a hit on this hand.",
    "The cards could run out.",
)
_TOGETHER = "These chances are not given while the values include hands that are waiting."
_KEY = "Value above, chance below, in %"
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
        # In place of an analysis, while there is no play to choose.
        self._outlook: Outlook | None = None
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
        self.caption = ElidedLabel(size=Size.SMALL)
        self.caption.setContentsMargins(6, 0, 6, 0)
        self.note = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.results = BarChart("Chances of winning, pushing and losing from here")
        self._views = (self.dealer, self.next_card, self.chances)
        self._stack = QStackedLayout()
        self.body.setContentsMargins(10, 8, 10, 8)
        self.body.setSpacing(2)
        self.body.addWidget(self.tabs)
        self.body.addWidget(self.caption)
        self.body.addLayout(self._stack, 1)
        for view in (self.note, self.results, *self._views):
            self._stack.addWidget(view)
        self.tabs.currentChanged.connect(self._draw)
        self._draw()

    def show_analysis(
        self, analysis: HandAnalysis, context: Context, split_note: str = _ON_THEIR_WAY
    ) -> None:
        self._analysis, self._outlook, self._stale = analysis, None, False
        self._context, self._split_note = context, split_note
        self._draw()

    def await_outlook(self) -> None:
        """The last figures stay, greyed, until it comes."""
        self._analysis = self._outlook = None
        self._stale = True
        self._draw()

    def show_outlook(self, outlook: Outlook | None) -> None:
        self._analysis, self._outlook, self._stale = None, outlook, False
        self._draw()

    def mark_stale(self) -> None:
        self._stale = True
        self.caption.set_tone(Tone.STALE)
        self.results.mark_stale()
        self._views[self.tabs.currentIndex()].mark_stale()

    @Slot()
    def _draw(self) -> None:
        tab, analysis = self.tabs.currentIndex(), self._analysis
        if analysis:
            self._draw_analysis(tab, analysis)
        elif self._outlook:
            self._draw_outlook(tab, self._outlook)
        elif not self._stale:
            self._say("These chances are not known.")
        elif self._stack.currentWidget() is not self._views[tab]:
            self._say(_ON_THEIR_WAY)
        if self._stale:
            self.mark_stale()

    def _draw_analysis(self, tab: int, analysis: HandAnalysis) -> None:
        context = self._context
        if tab == _DEALER and analysis.dealer:
            self.dealer.show_bars(_dealer_bars(analysis.dealer))
            self._put(self.dealer, "How the dealer’s hand ends, if you stand")
        elif tab == _NEXT_CARD and analysis.next_card:
            self.next_card.show_bars(
                _next_card_bars(analysis.next_card, context.busts(analysis), context.together)
            )
            bust = context.bust_chance(analysis)
            risk = f"A hit busts {percent(bust, 1)}. " if bust else "No bust. " * (bust is not None)
            self._put(self.next_card, risk + _KEY)
        elif tab == _CHANCES and analysis.chances:
            self.chances.show_chances(analysis, context.doubled, self._split_note)
            self._put(self.chances)
        else:
            self._say(_TOGETHER if tab == _CHANCES and context.together else _MISSING[tab])

    def _draw_outlook(self, tab: int, outlook: Outlook) -> None:
        when = "next round" if outlook.of_next_round else "from here"
        if tab == _DEALER and outlook.dealer:
            self.dealer.show_bars(_dealer_bars(outlook.dealer))
            self._put(self.dealer, f"How the dealer’s hand ends, {when}")
        elif tab == _NEXT_CARD and outlook.next_card:
            self.next_card.show_bars(_next_card_bars(outlook.next_card))
            valued = outlook.net is not None
            self._put(self.next_card, f"Dealer’s card. {_KEY}" if valued else "Each card’s chance")
        elif tab == _CHANCES and outlook.chances:
            self.results.show_bars(_result_bars(outlook.chances))
            self._put(self.results, "How your round ends, from here")
        else:
            self._say(_NO_OUTLOOK[tab])

    def _put(self, view: QWidget, caption: str = "") -> None:
        self.caption.setText(caption)
        self.caption.set_tone(Tone.MUTED)
        self.caption.setVisible(bool(caption))
        self._stack.setCurrentWidget(view)

    def _say(self, note: str) -> None:
        self.note.setText(note)
        self._put(self.note)


def _result_bars(chances: dict[str, float]) -> list[Bar]:
    tones = {"win": Tone.GOOD, "lose": Tone.BAD}
    return [
        Bar(
            result, chance, percent(chance, 1), f"{result}: {percent(chance, 3)}", tones.get(result)
        )
        for result, chance in chances.items()
    ]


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


def _next_card_bars(
    next_card: dict[str, dict[str, float]], busts: Container[str] = (), together: bool = False
) -> list[Bar]:
    return [
        _next_card_bar(card_label(card), after, card in busts, together)
        for card, after in ace_last(next_card)
    ]


def _next_card_bar(card: str, after: dict[str, float], busts: bool, together: bool) -> Bar:
    chance, value = after["chance"], after.get("ev")
    said = f"Next card {card}: chance {percent(chance, 2)}"
    if value is None:
        return Bar(card, chance, percent(chance, 1), said)
    said += f", value then {signed_percent(value)} of your first bet"
    said += ", with the hands waiting" * together
    figure = "bust" if busts else signed_percent(value, 0)
    return Bar(card, value, figure, said, tone_of(value), percent(chance, 1))
