"""The departures from the chart, and the rule changes, each as a list under a caption."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from upcard.blackjack.rule_changes import RuleChange, RuleChangeAnalysis
from upcard.blackjack.strategy.chart import ChartAnalysis, Departure
from upcard.blackjack.strategy.layout import with_tens
from upcard_desktop.pages.strategy.figures import one_in, small_percent
from upcard_desktop.pages.strategy.listing import Listing
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import signed_percent, tone_of
from upcard_desktop.widgets.panel import Label, sentence
from upcard_desktop.widgets.row_table import Column, Row

_DEPARTURES = (
    Column("Hand", words=True),
    Column("Up", "The dealer’s up card.", words=True, width=34),
    Column("Chart", "What the chart says for this total.", words=True, width=78),
    Column("Best", "The best play for these exact cards.", words=True, width=78),
    Column("Gain", "What the better play gains each time, as a share of your bet.", width=62),
    Column(
        "Once in",
        "How many rounds pass, on average, for each time you meet it.",
        width=84,
        optional=True,
    ),
    Column("Worth", "What it adds to your edge: its gain times its chance.", width=96),
)
_RULE_CHANGES = (
    Column("Change", words=True),
    Column("Effect", "What it does to your edge with perfect play.", width=96),
    Column("Edge", "Your edge with perfect play after the change.", width=96),
)


class CaptionedList(QWidget):
    def __init__(self, name: str, columns: Sequence[Column], caption: str) -> None:
        super().__init__()
        self.listing = Listing(name, columns)
        label = Label(caption, tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        label.setContentsMargins(4, 4, 4, 0)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.addWidget(label)
        self.body.addWidget(self.listing, 1)


class Departures(CaptionedList):
    def __init__(self) -> None:
        super().__init__(
            "Departures from the chart",
            _DEPARTURES,
            "Where a better play beats the chart, most valuable first. Click to try one.",
        )

    def show_chart(self, chart: ChartAnalysis) -> None:
        self.listing.show_rows(
            [_departure(each) for each in chart.departures],
            "The chart is the best play for every hand that it reaches.",
        )


class RuleChanges(CaptionedList):
    def __init__(self) -> None:
        super().__init__(
            "Rule changes",
            _RULE_CHANGES,
            "What one change would do to your edge with perfect play. Click one to apply it.",
        )
        self.more = QCheckBox("Show rarer rules too")
        self.note = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.note.setContentsMargins(4, 0, 4, 0)
        self.body.insertWidget(1, self.note)
        self.body.addWidget(self.more)

    def show_changes(self, analysis: RuleChangeAnalysis) -> None:
        self.listing.show_rows([_rule_change(each) for each in analysis.changes])


def _departure(departure: Departure) -> Row:
    texts = (
        with_tens(departure.hand),
        with_tens(departure.up),
        departure.chart.capitalize(),
        departure.best.capitalize(),
        small_percent(departure.gain, 2),
        one_in(departure.chance),
        small_percent(departure.worth, 5),
    )
    return Row(departure, texts, {2: Tone.MUTED, 3: Tone.GOOD}, f"{texts[0]} against {texts[1]}")


def _rule_change(change: RuleChange) -> Row:
    if change.ev is None or change.change is None:
        return Row(
            change, (change.title, "no value", ""), {1: Tone.WARNING}, sentence(change.reason)
        )
    texts = (change.title, signed_percent(change.change, 3), signed_percent(change.ev, 3))
    return Row(change, texts, {1: tone_of(round(change.change, 12))})
