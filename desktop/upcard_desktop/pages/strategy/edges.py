"""The edge from following the chart, beside that of perfect play."""

from PySide6.QtWidgets import QGridLayout, QWidget

from upcard.blackjack.rules.wording import SPLIT_STRATEGY_NOTES
from upcard.blackjack.strategy.chart import ChartAnalysis
from upcard.figures import duration, per_hundred
from upcard_desktop.extras import Extra, Extras
from upcard_desktop.pages.strategy.refined import Refined, SplitStatus
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import signed_percent, tone_of
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, tooltip

_NO_EDGE = "These cards have no chart."
_EDGES = {
    "Following the chart": "What you expect to win per bet if you play every hand by its total, "
    "as the chart says, without insurance.",
    "Perfect play": "What you expect to win per bet if you make the best play for the exact "
    "cards that you hold, without insurance.",
}


class Edges(QWidget):
    def __init__(self, extras: Extras) -> None:
        super().__init__()
        self._extras = extras
        self.following, self.perfect = self._figures = [
            ElidedLabel("…", size=Size.LARGE, bold=True, tone=Tone.STALE) for _ in _EDGES
        ]
        self.titles = [ElidedLabel(name, tone=Tone.MUTED, size=Size.NOTE) for name in _EDGES]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        for place, (name, figure) in enumerate(zip(_EDGES, self._figures, strict=True)):
            for row, label in enumerate((figure, self.titles[place])):
                label.setToolTip(tooltip(_EDGES[name]))
                grid.addWidget(label, row, place)
            grid.setColumnStretch(place, 1)

    def name_splits(self, *, quick: bool) -> None:
        """`quick` splits stand in for the perfect ones that the rules ask for."""
        before, title = self.titles[1].text(), f"Best play, {self._extras.quick_kind} splits"
        self.titles[1].setText(title if quick else "Perfect play")
        said = self.perfect.accessibleName().removeprefix(before)
        self.perfect.setAccessibleName(self.titles[1].text() + said)

    def show_chart(self, chart: ChartAnalysis | None) -> None:
        edges = (chart.chart_ev, chart.ev) if chart else (None, None)
        for title, figure, edge in zip(self.titles, self._figures, edges, strict=True):
            figure.setText("No value" if edge is None else signed_percent(edge, 3))
            figure.set_tone(Tone.WARNING if edge is None else tone_of(edge))
            figure.setAccessibleName(f"{title.text()}: {figure.text()}")

    def mark_stale(self) -> None:
        for title, figure in zip(self.titles, self._figures, strict=True):
            figure.set_tone(Tone.STALE)
            figure.setAccessibleName(f"{title.text()}: out of date")


class EdgePanel(Panel):
    def __init__(self, chart: Refined[ChartAnalysis], extras: Extras) -> None:
        super().__init__("Your edge")
        self._extras = extras
        self._chart: ChartAnalysis | None = None
        self.status = SplitStatus(chart, extras)
        self.headline = Label("…", size=Size.LARGE, bold=True, tone=Tone.STALE, wrap=True)
        self.edges = Edges(extras)
        self.shoe = Label(tone=Tone.MUTED, size=Size.SMALL)
        self.header.addWidget(self.shoe)
        self.body.setSpacing(2)
        self.body.addWidget(self.headline)
        self.body.addSpacing(4)
        self.body.addWidget(self.edges)
        self.body.addWidget(self.status)

    def mark_stale(self) -> None:
        self.headline.set_tone(Tone.STALE)
        self.edges.mark_stale()

    def show_chart(self, chart: ChartAnalysis | None, *, provisional: bool) -> None:
        self.edges.name_splits(quick=provisional)
        self.edges.show_chart(chart)
        said = f"{per_hundred(chart.chart_ev)} bet, playing by the chart." if chart else _NO_EDGE
        self.headline.setText(said)
        self.headline.set_tone(Tone.TEXT)
        self._chart = chart
        self._explain()

    def _explain(self) -> None:
        chart, lines = self._chart, []
        if chart and self._extras.shows(Extra.SPLIT_STRATEGIES):
            lines.append(
                f"Split hands are {SPLIT_STRATEGY_NOTES[chart.split_strategy]} in perfect play "
                f"({chart.split_strategy.upper()})."
            )
        if chart and self._extras.shows(Extra.TIMINGS):
            lines.append(f"Took {duration(chart.seconds)}.")
        self.setToolTip(tooltip(" ".join(lines)))
