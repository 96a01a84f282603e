"""The edge from following the chart, beside that of perfect play."""

from PySide6.QtWidgets import QGridLayout, QWidget

from upcard.blackjack.rules.wording import SPLIT_STRATEGY_NOTES
from upcard.blackjack.strategy.chart import ChartAnalysis
from upcard.figures import duration
from upcard_desktop.extras import Extra, Extras
from upcard_desktop.pages.strategy.refined import Refined, SplitStatus
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import signed_percent, tone_of
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, tooltip

_EDGES = {
    "Following the chart": "What you expect to win per bet if you play every hand by its total, "
    "as the chart says, without insurance.",
    "Perfect play": "What you expect to win per bet if you make the best play for the exact "
    "cards that you hold, without insurance.",
}


class Edges(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.following, self.perfect = self._figures = [
            ElidedLabel("…", size=Size.TITLE, bold=True, tone=Tone.STALE) for _ in _EDGES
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

    def show_chart(self, chart: ChartAnalysis | None, *, provisional: bool = False) -> None:
        self.titles[1].setText("Best play, CDP1 splits" if provisional else "Perfect play")
        edges = (chart.chart_ev, chart.ev) if chart else (None, None)
        for title, figure, edge in zip(self.titles, self._figures, edges, strict=True):
            figure.setText("No value" if edge is None else signed_percent(edge, 3))
            figure.set_tone(Tone.WARNING if edge is None else tone_of(edge))
            figure.setAccessibleName(f"{title.text()}: {figure.text()}")

    def mark_stale(self) -> None:
        for name, figure in zip(_EDGES, self._figures, strict=True):
            figure.set_tone(Tone.STALE)
            figure.setAccessibleName(f"{name}: out of date")


class EdgePanel(Panel):
    def __init__(self, chart: Refined[ChartAnalysis], extras: Extras) -> None:
        super().__init__("Your edge")
        self._extras = extras
        self._chart: ChartAnalysis | None = None
        extras.changed.connect(self._explain)
        self.status = SplitStatus(chart)
        self.edges = Edges()
        self.shoe = Label(tone=Tone.MUTED, size=Size.SMALL)
        self.header.addWidget(self.shoe)
        self.body.setSpacing(2)
        self.body.addWidget(self.edges)
        self.body.addWidget(self.status)

    def show_chart(self, chart: ChartAnalysis | None, *, provisional: bool) -> None:
        self.edges.show_chart(chart, provisional=provisional)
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
