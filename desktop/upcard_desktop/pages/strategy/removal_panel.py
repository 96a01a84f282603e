"""The plot of the effects of removal."""

from typing import NamedTuple

from upcard.blackjack.removal import RemovalAnalysis
from upcard.blackjack.strategy.layout import UP_CARDS, with_tens
from upcard.figures import fixed
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.answer.options import INSET
from upcard_desktop.widgets.bar_chart import Bar, BarChart
from upcard_desktop.widgets.figures import MINUS, signed_percent, tone_of
from upcard_desktop.widgets.panel import Label, Panel, sentence, tooltip

_HEADING = "Effect of removing one card, in {}"
_HELP = (
    "How your edge changes when one card of that value leaves the shoe, with perfect play "
    "before and after. In a very large shoe it is in parts per million: 1 ppm is 0.0001%."
)


class _Scale(NamedTuple):
    unit: str
    per_bet: int
    places: int


# The first that gives the largest effect two digits is used; a bar has room for little more.
_SCALES = (
    _Scale("%", 100, 2),
    _Scale("%", 100, 3),
    _Scale("ppm", 10**6, 0),
    _Scale("ppm", 10**6, 1),
)


class RemovalPanel(Panel):
    def __init__(self) -> None:
        super().__init__(_HEADING.format("%"))
        self.heading.setToolTip(tooltip(_HELP))
        self.plot = BarChart("Change in the edge from removing one card")
        self.message = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.body.setContentsMargins(INSET, 10, INSET, INSET)
        self.heading.setContentsMargins(INSET, 0, 0, 0)
        self.message.setContentsMargins(INSET, 0, INSET, 0)
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self.message, 1)
        self.note = Label(tone=Tone.MUTED, size=Size.SMALL, wrap=True)
        self.note.setContentsMargins(INSET, 0, INSET, 0)
        self.body.addWidget(self.note)
        self.message.hide()

    def show_removal(self, analysis: RemovalAnalysis | None) -> None:
        scale = _scale_for(analysis)
        self.heading.setText(_HEADING.format(scale.unit))
        self.plot.show_bars([_bar(analysis, card, scale) for card in UP_CARDS] if analysis else [])
        self.plot.setVisible(analysis is not None)
        self.message.setText("With no edge, there is no effect to show.")
        self.message.setVisible(analysis is None)


def _scale_for(analysis: RemovalAnalysis | None) -> _Scale:
    effects = analysis.removal.values() if analysis else ()
    largest = max((abs(effect) for effect in effects if effect), default=1)
    fitting = (each for each in _SCALES if largest * each.per_bet * 10**each.places >= 10)
    return next(fitting, _SCALES[-1])


def _bar(analysis: RemovalAnalysis, symbol: str, scale: _Scale) -> Bar:
    label, effect = with_tens(symbol), analysis.removal[symbol]
    if effect is None:
        return Bar(label, 0, "–", f"{label}: {sentence(analysis.unavailable[symbol])}", Tone.STALE)
    figure = fixed(effect * scale.per_bet, scale.places, signed=True, minus=MINUS)
    if figure.lstrip("+" + MINUS).startswith("0."):
        figure = figure.replace("0.", ".")
    said = f"Removing one {label} changes the edge by {signed_percent(effect, 5)}"
    return Bar(label, effect, figure, said, tone_of(effect))
