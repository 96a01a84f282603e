"""The column beside the chart: the two edges, the selected cell, and the effects of removal."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from upcard.blackjack.actions import TIE, Action, best_action
from upcard.blackjack.chart import Cell, ChartAnalysis
from upcard.blackjack.chart_layout import meaning
from upcard.blackjack.removal import RemovalAnalysis
from upcard.blackjack.strategy import CHART_ORDER
from upcard.blackjack.wording import SPLIT_STRATEGY_NOTES
from upcard.figures import duration, fixed, percent
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.answer.options import INSET, OptionRow, OptionTable
from upcard_desktop.widgets.answer.text import Option, card_label
from upcard_desktop.widgets.bar_chart import Bar, BarChart
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.figures import MINUS, signed_percent, tone_of
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence, tooltip

_EDGES = {
    "Following the chart": "What you expect to win per bet if you play every hand by its total, "
    "as the chart says, without insurance.",
    "Perfect play": "What you expect to win per bet if you make the best play for the exact "
    "cards that you hold, without insurance.",
}
_REMOVAL_HELP = (
    "How your edge changes when one card of that value leaves the shoe, "
    "with perfect play before and after."
)


class Edges(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.following, self.perfect = self._figures = [
            ElidedLabel("…", size=Size.TITLE, bold=True, tone=Tone.STALE) for _ in _EDGES
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        for place, (name, figure) in enumerate(zip(_EDGES, self._figures, strict=True)):
            title = ElidedLabel(name, tone=Tone.MUTED, size=Size.NOTE)
            for row, label in enumerate((figure, title)):
                label.setToolTip(tooltip(_EDGES[name]))
                grid.addWidget(label, row, place)
            grid.setColumnStretch(place, 1)

    def show_chart(self, chart: ChartAnalysis | None) -> None:
        edges = (chart.chart_ev, chart.ev) if chart else (None, None)
        for name, figure, edge in zip(_EDGES, self._figures, edges, strict=True):
            figure.setText("No value" if edge is None else signed_percent(edge, 3))
            figure.set_tone(Tone.WARNING if edge is None else tone_of(edge))
            figure.setAccessibleName(f"{name}: {figure.text()}")

    def mark_stale(self) -> None:
        for name, figure in zip(_EDGES, self._figures, strict=True):
            figure.set_tone(Tone.STALE)
            figure.setAccessibleName(f"{name}: out of date")


class EdgePanel(Panel):
    def __init__(self) -> None:
        super().__init__("Your edge")
        self.edges = Edges()
        self.shoe = Label(tone=Tone.MUTED, size=Size.SMALL)
        self.header.addWidget(self.shoe)
        self.body.setSpacing(2)
        self.body.addWidget(self.edges)

    def show_chart(self, chart: ChartAnalysis | None) -> None:
        self.edges.show_chart(chart)
        method = chart and (
            f"Split hands are {SPLIT_STRATEGY_NOTES[chart.split_strategy]} in perfect play "
            f"({chart.split_strategy.upper()}). Took {duration(chart.seconds)}."
        )
        self.setToolTip(tooltip(method or ""))


class CellPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Cell")
        self.title = ElidedLabel(size=Size.TITLE, bold=True)
        self.options = OptionTable()
        self.note = Label(tone=Tone.MUTED, size=Size.SMALL, wrap=True)
        self.message = Label(tone=Tone.MUTED, wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.deal_button = Button()
        self.body.setContentsMargins(INSET, 10, INSET, INSET)
        self.body.setSpacing(3)
        for label in (self.heading, self.title, self.note, self.message):
            label.setContentsMargins(INSET, 0, INSET, 0)
        self.body.addWidget(self.title)
        self.body.addWidget(self.message, 1)
        self.body.addWidget(self.options, 1)
        self.body.addWidget(self.note)
        self.body.addWidget(self.deal_button)
        # These lines only inform: there is no hand here to play.
        self.options.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for row in self.options.findChildren(OptionRow):
            row.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_cell(self, name: str, cell: Cell, was: Cell | None, deal: str) -> None:
        self._show(name, meaning(cell).capitalize(), Tone.GOOD, has_cell=True)
        caption = "two cards, before the peek" if cell.before_peek else "with two cards"
        values = cell.ev or cell.all_hands
        self.options.show_options(
            _options(values), caption if cell.ev else "with three or more cards"
        )
        notes = []
        if cell.ev and cell.all_hands:
            stand, hit = (
                signed_percent(cell.all_hands[each]) for each in (Action.STAND, Action.HIT)
            )
            notes.append(f"Hands of any size: stand {stand}, hit {hit}.")
        if was:
            notes.append(f"With a full shoe: {meaning(was)}.")
        self.note.setText("\n".join(notes))
        self.note.set_tone(Tone.MUTED)
        self.deal_button.setText(f"Deal {deal}")

    def show_message(self, heading: str, title: str, text: str, tone: Tone = Tone.TEXT) -> None:
        self._show(heading, title, tone, has_cell=False)
        self.message.setText(text)

    def mark_stale(self) -> None:
        self.title.set_tone(Tone.STALE)
        self.note.set_tone(Tone.STALE)
        self.options.mark_stale()

    def _show(self, heading: str, title: str, tone: Tone, *, has_cell: bool) -> None:
        self.heading.setText(heading)
        self.title.setText(title)
        self.title.set_tone(tone)
        self.message.setVisible(not has_cell)
        for part in (self.options, self.note, self.deal_button):
            part.setVisible(has_cell)


class RemovalPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Effect of removing one card, in %")
        self.heading.setToolTip(tooltip(_REMOVAL_HELP))
        self.plot = BarChart("Change in the edge from removing one card")
        self.message = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.body.setContentsMargins(INSET, 10, INSET, INSET)
        self.heading.setContentsMargins(INSET, 0, 0, 0)
        self.message.setContentsMargins(INSET, 0, INSET, 0)
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self.message, 1)
        self.message.hide()

    def show_removal(self, analysis: RemovalAnalysis | None) -> None:
        symbols = [value.symbol for value in CHART_ORDER]
        self.plot.show_bars([_bar(analysis, symbol) for symbol in symbols] if analysis else [])
        self.plot.setVisible(analysis is not None)
        self.message.setText("With no edge, there is no effect to show.")
        self.message.setVisible(analysis is None)


def _options(values: dict[Action, float]) -> list[Option]:
    best = best_action(values)
    options = []
    for action in sorted(values, key=lambda action: (action is not best, -values[action])):
        loss = values[best] - values[action]
        cost = "best" if action is best else "tie" if loss <= TIE else small_percent(loss, 2)
        figure = signed_percent(values[action])
        options.append(Option(action, values[action], figure, cost, action is best))
    return options


def small_percent(value: float, places: int) -> str:
    """A positive figure, which never rounds to nothing."""
    least = 0.1 ** (places + 2)
    return "<" + percent(least, places) if value < least / 2 else percent(value, places)


def _bar(analysis: RemovalAnalysis, symbol: str) -> Bar:
    label, effect = card_label(symbol), analysis.removal[symbol]
    if effect is None:
        return Bar(label, 0, "–", f"{label}: {sentence(analysis.unavailable[symbol])}", Tone.STALE)
    figure = fixed(effect * 100, 2, signed=True, minus=MINUS).replace("0.", ".", abs(effect) < 0.01)
    said = f"Removing one {label} changes the edge by {signed_percent(effect, 4)}"
    return Bar(label, effect, figure, said, tone_of(effect))
