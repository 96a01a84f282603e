"""A trip's chances, in sentences, under the boxes that describe it."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from upcard.control import Control
from upcard.counting.bankroll import BetAnalysis
from upcard.counting.outlook import trip_of
from upcard.counting.plan import Plan
from upcard.counting.ramp import LARGEST_SUM
from upcard.counting.trips import Trip
from upcard.exports.counting_tables import trip_table
from upcard.exports.tables import ExportTable
from upcard_desktop.asking import Answer
from upcard_desktop.pages.counting.answers import Answers, Question
from upcard_desktop.pages.counting.figures import estimate, money_parts, share_text, short_money
from upcard_desktop.pages.counting.setting_boxes import OptionalSum, meant
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.panel import Label, sentence, tooltip

_LINES = 3
_LABELS = {
    "trip_hours": ("Trip hours", "How long you play, with any watching and changing tables."),
    "trip_loss": ("Loss", "The most that you can lose on the trip. Enter 0 for the bankroll."),
    "trip_goal": ("Goal", "A sum that you hope to be ahead by. Enter 0 for none."),
}
_METHOD = (
    "From thousands of trips, each played round by round through simulated shoes, with bets that "
    "are never resized. Each ± is one standard error, from the choice of trips."
)


class _Asked(NamedTuple):
    question: Question
    plan: Plan
    bets: BetAnalysis


class TripPanel(QWidget):
    # As in Settings.
    entered = Signal(str, object)
    refused = Signal(str)

    def __init__(self, answers: Answers) -> None:
        super().__init__()
        self._answers = answers
        self.answer: Answer[_Asked, Trip] = Answer(_play_out, self, view=self, background=True)
        self.boxes = {
            "trip_hours": Amount(0.01, 10**6, places=2, step=5),
            "trip_loss": OptionalSum(LARGEST_SUM, 500, "Bankroll"),
            "trip_goal": OptionalSum(LARGEST_SUM, 500, "None"),
        }
        self.sentences = Label(wrap=True)
        self.sentences.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentences.setMinimumHeight(_LINES * self.sentences.fontMetrics().lineSpacing() + 4)
        self.sentences.setToolTip(tooltip(_METHOD))
        self._plan: Plan | None = None
        self._lay_out()
        self.answer.changed.connect(self._redraw)
        answers.changed.connect(self._follow)

    def table(self) -> ExportTable | None:
        trip, asked = self.answer.value, self.answer.question
        if trip is None or asked is None:
            return None
        return trip_table(trip, asked.bets, self._answers.setting, asked.plan)

    def _lay_out(self) -> None:
        row = QHBoxLayout()
        row.setSpacing(6)
        for name, box in self.boxes.items():
            text, meaning = _LABELS[name]
            label = Label(text, tone=Tone.MUTED, size=Size.NOTE)
            box.setAccessibleName(text)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.setMaximumWidth(140)
            box.entered.connect(partial(self._enter, name))
            box.refused.connect(self.refused)
            for stretch, widget in enumerate((label, box)):
                widget.setToolTip(tooltip(meaning))
                row.addWidget(widget, 10 * stretch)
            row.addSpacing(8)
        row.addStretch(1)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 8, 4, 0)
        column.addLayout(row)
        column.addWidget(self.sentences)

    def _enter(self, name: str, value: float) -> None:
        self.entered.emit(name, meant(self.boxes[name], value))

    @Slot()
    def _follow(self) -> None:
        answers = self._answers
        if answers.plan != self._plan:
            self._plan = answers.plan
            for name, box in self.boxes.items():
                box.show_value(getattr(answers.plan, name))
        # The bets of a running simulation would change before any trip was played out.
        bets = None if answers.simulation.pending else answers.bets
        is_played = bets and bets.played
        self.answer.ask(
            _Asked(answers.question, answers.plan, bets) if bets and is_played else None
        )
        self._redraw()

    @Slot()
    def _redraw(self) -> None:
        answer, tone = self.answer, Tone.STALE
        if answer.value and answer.question:
            text, tone = trip_text(answer.value, answer.question.plan), Tone.TEXT
        elif answer.error:
            text, tone = sentence(answer.error), Tone.WARNING
        elif answer.pending:
            text = "Playing out trips…"
        elif self._answers.simulation.pending:
            text = "A trip’s chances fill in when the simulation ends, or when you stop it."
        else:
            text, tone = "With no bets, there is no trip to judge.", Tone.MUTED
        self.sentences.setText(text)
        self.sentences.set_tone(tone)


def trip_text(trip: Trip, plan: Plan) -> str:
    def chance(share: float, error: float | None) -> str:
        if share in (0, 1):
            return f"{'all' if share else 'none'} of {trip.trips:,} trips"
        return estimate(share, error, percent=True).replace(" ", "\N{NO-BREAK SPACE}") + " of trips"

    hours = f"{plan.trip_hours:,g} hour{'s' * (plan.trip_hours != 1)}"
    loss = short_money(plan.trip_loss or plan.bankroll)
    said = [
        f"In {hours}, you are down {loss} at some point on {chance(trip.loses, trip.loses_error)}.",
        f"You avoid that and end ahead on {chance(trip.ends_ahead, trip.ends_ahead_error)}.",
    ]
    if not trip.loses:
        said = [
            f"In {hours}, you end ahead on {chance(trip.ends_ahead, trip.ends_ahead_error)}.",
            f"None of {trip.trips:,} was ever down {loss}.",
        ]
    if plan.trip_goal and trip.reaches_goal is not None:
        reached = chance(trip.reaches_goal, trip.reaches_goal_error)
        said.append(f"You are up {short_money(plan.trip_goal)} before that loss on {reached}.")
    risk = share_text(plan.risk)
    if trip.bankroll_needed is None:
        said.append(f"A risk of {risk} is too small to judge from {trip.trips:,} trips.")
    else:
        needed, error = money_parts(abs(trip.bankroll_needed), trip.bankroll_needed_error or 0)
        amount = "\N{NO-BREAK SPACE}".join((needed, "±", error))
        said.append(f"To run out on only {risk} of trips, take {amount}.")
    return " ".join(said)


def _play_out(asked: _Asked, control: Control) -> Trip:
    return trip_of(asked.question.trial(control), asked.bets, asked.plan, control)
