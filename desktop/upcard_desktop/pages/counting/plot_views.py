"""The tabs that are plots."""

import math

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QSizePolicy

from upcard.counting.bankroll import Verdict
from upcard.counting.ceiling import Capture, CeilingAnalysis
from upcard.counting.habits import ONE_SPOT
from upcard.counting.limits import MOST_SHOES
from upcard_desktop.pages.counting import drawings
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.figures import estimate, parts
from upcard_desktop.pages.counting.trip import TripPanel
from upcard_desktop.pages.counting.view import View
from upcard_desktop.pages.run_strip import RunStrip
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.fields import Menu
from upcard_desktop.widgets.panel import Label, sentence, tooltip
from upcard_desktop.widgets.plot import Plot

_HINT = "Point at a plot, or Tab to it and use the arrows, to read its values"
_HOURS = (100, 1000, 10_000)
# An error that leaves a percentage one decimal.
_ROUGHLY = 0.005
_GAINS = {
    "Betting": "The gain from betting only on the good shoes and sitting out the rest.",
    "Play": "The gain from departing from the chart, insurance included, with flat bets.",
}


class EdgeView(View):
    def __init__(self, answers: Answers) -> None:
        super().__init__(answers, "Edge", _HINT)
        self.edge, self.frequency = Plot(), Plot()
        self.body.addWidget(self.edge, 6)
        self.body.addWidget(self.frequency, 5)

    def redraw(self) -> None:
        simulation = self.answers.simulation.value
        if simulation is None or not simulation.by_count:
            self.caption.set_tone(Tone.STALE)
            self.edge.mark_stale()
            self.frequency.mark_stale()
            return
        edge = estimate(simulation.ev, simulation.ev_error, percent=True, signed=True)
        indices = " and your indices" if self.answers.plan.indices else ""
        spots = ", all spots together," * (self.answers.plan.spots != ONE_SPOT)
        self.say(
            f"With flat bets{indices}, your edge{spots} is {edge}. Here it is by {self.bet_kind}. "
            "A thin line is one standard error each way."
        )
        counts = drawings.common_counts(simulation)
        self.edge.show_drawing(drawings.edge_by_count(counts, self.bet_kind))
        self.frequency.show_drawing(drawings.frequency_by_count(counts, self.bet_kind))


class PlotView(View):
    def __init__(self, answers: Answers, title: str) -> None:
        super().__init__(answers, title, _HINT)
        self.plot = Plot()
        self.body.addWidget(self.plot, 1)

    def mark_stale(self) -> None:
        self.caption.set_tone(Tone.STALE)
        self.plot.mark_stale()


class NetWinsView(PlotView):
    def __init__(self, answers: Answers) -> None:
        super().__init__(answers, "Net wins")

    def redraw(self) -> None:
        simulation = self.answers.simulation.value
        if simulation is None or not simulation.by_count:
            self.mark_stale()
            return

        def share(sign: int) -> str:
            wins = simulation.net_wins
            chance = sum(each.chance for each in wins if (each.net > 0) - (each.net < 0) == sign)
            error = math.sqrt(chance * (1 - chance) / simulation.rounds)
            return parts(chance, max(error, _ROUGHLY), percent=True)[0]

        each = " on each spot" * (self.answers.plan.spots != ONE_SPOT)
        self.say(
            f"How a round ends for a bet of 1{each}, with doubles, splits and insurance. "
            f"You win {share(1)} of rounds, tie {share(0)} and lose {share(-1)}."
        )
        self.plot.show_drawing(drawings.net_wins(simulation))


class BankrollView(PlotView):
    def __init__(self, answers: Answers) -> None:
        super().__init__(answers, "Bankroll")
        self._hours = _HOURS[1]
        self.hours = Menu(_HOURS, lambda hours: f"{hours:,} hours")
        self.hours.setAccessibleName("Hours played")
        self.hours.setFixedWidth(130)
        self.hours.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.hours.show_value(self._hours)
        self.hours.entered.connect(self._choose_hours)
        self.top.addWidget(self.hours)
        self.trip = TripPanel(answers)
        self.body.insertWidget(0, self.trip)

    def redraw(self) -> None:
        if (bets := self.answers.bets) is None:
            self.mark_stale()
            return
        bankroll = self.answers.plan.bankroll
        text = "In the long run: the median, and the bands that hold 50% and 90% of players."
        if bets.verdict is Verdict.TOO_CLOSE:
            self.say(f"{text} Whether it rises is not yet known.", Tone.WARNING)
        else:
            ruined = drawings.ruined_after(bets, bankroll, self._hours)
            self.say(f"{text} By the end, {ruined} have lost it all.")
        self.plot.show_drawing(drawings.bankroll_range(bets, bankroll, self._hours))

    @Slot(object)
    def _choose_hours(self, hours: int) -> None:
        self._hours = hours
        self.redraw()


class CeilingView(PlotView):
    def __init__(self, answers: Answers) -> None:
        super().__init__(answers, "Ceiling")
        # The simulation's results redraw the page too, and change nothing here.
        self._drawn: CeilingAnalysis | None = None
        self.shares = {name: Label(wrap=True) for name in _GAINS}
        for place, (name, label) in enumerate(self.shares.items(), 1):
            label.setToolTip(tooltip(_GAINS[name]))
            label.setContentsMargins(6, 0, 4, 0)
            self.body.insertWidget(place, label)
        self.strip = RunStrip(answers.ceiling, "shoes", MOST_SHOES)
        self.strip.setContentsMargins(6, 0, 0, 0)
        self.strip.extended.connect(answers.sample)
        self.body.insertSpacing(len(_GAINS) + 1, 6)
        self.body.addWidget(self.strip)

    def redraw(self) -> None:
        run = self.answers.ceiling
        ceiling = run.value
        self.strip.redraw()
        if run.error:
            self.say(sentence(run.error), Tone.WARNING)
        else:
            chart = "It plays the best chart, not yours." if self.answers.chart else ""
            notes = (_ceiling_caption(ceiling), chart, self.answers.split_note, self.ignored)
            self.say(" ".join(filter(None, notes)))
        captures = (ceiling.betting, ceiling.play) if ceiling else (None, None)
        for (name, label), capture in zip(self.shares.items(), captures, strict=True):
            label.setText(f"{name}: {_captured(capture)}")
            label.set_tone(Tone.TEXT if capture else Tone.STALE)
        if ceiling is None:
            self.plot.mark_stale()
        elif ceiling is not self._drawn:
            self.plot.show_drawing(drawings.exact_edges(ceiling.shoes, self.kind))
        self._drawn = ceiling


def _ceiling_caption(ceiling: CeilingAnalysis | None) -> str:
    text = "How much of the gain from knowing every card does this count capture? "
    text += "Each dot is a partly dealt shoe, valued exactly."
    if ceiling and len(ceiling.shoes) > drawings.MOST_DOTS:
        text += f" The first {drawings.MOST_DOTS:,} are drawn."
    if ceiling and ceiling.skipped:
        text += f" Left out, as their cards could run out: {ceiling.skipped:,} of the deepest."
    return text


def _captured(capture: Capture | None) -> str:
    if capture is None:
        return "not enough shoes yet."
    if capture.share is None:
        return "in these shoes, even knowing every card gains nothing."
    if not capture.share_error:
        return f"the count captures {capture.share:.0%} of the gain in these shoes."
    share = estimate(capture.share, capture.share_error, percent=True)
    return f"the count captures {share} of the gain."
