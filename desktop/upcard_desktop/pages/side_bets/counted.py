"""The tab that asks whether the bet can be counted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from upcard.control import Control
from upcard.counting.count import Count
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard.counting.wording import count_options
from upcard.exports.side_bet_tables import count_table, removal_table
from upcard.exports.tables import ExportTable
from upcard.side_bets import wording
from upcard.side_bets.bets import SideBet
from upcard.side_bets.counting import Beaten, SideBetCount, count_side_bet_live
from upcard.side_bets.limits import DEFAULT_SAMPLES, FEWEST_JUDGED, MOST_SAMPLES
from upcard.side_bets.odds import SideBetAnalysis, value_side_bet
from upcard.side_bets.study import Study
from upcard_desktop.asking import Estimate
from upcard_desktop.history import History
from upcard_desktop.pages.run_strip import RunStrip
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.pages.side_bets.counted_figures import CardGrid, WayGrid
from upcard_desktop.pages.side_bets.view import View
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.fields import Share
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.half_typed import FadeWhileTyping
from upcard_desktop.widgets.panel import Label, sentence, tooltip

_PENETRATION = (
    "The share of the shoe that is dealt before a shuffle, such as 75% or 4.5/6. It is the "
    "Counting page’s too."
)
_LATE_ROUND = (
    "One more round is dealt after the cut card comes out, as some published figures assume."
)
_FOCUS_RING = """
QScrollArea { background: transparent; border: 1px solid transparent; border-radius: 6px; }
QScrollArea:focus { border-color: palette(highlight); }
"""


class _Asked(NamedTuple):
    game: CountedGame
    bet: SideBet
    seats: int
    seed: int
    late_round: bool


class _Found(NamedTuple):
    # Off the top.
    odds: SideBetAnalysis
    counted: SideBetCount


class CountedView(View):
    def __init__(
        self, answers: Answers, game: SharedGame, study: History[Study], plan: History[Plan]
    ) -> None:
        super().__init__(answers, "Can it be counted?", "Point at a heading for its meaning")
        self._game, self._study, self._plan = game, study, plan
        self.run = Estimate(
            _count, lambda found: found.counted.samples, self, view=self, after=answers.ranking
        )
        self.verdict = Label(size=Size.LARGE, bold=True, wrap=True)
        self.advice = Label(size=Size.NOTE, wrap=True)
        self.cards, self.ways = CardGrid(), WayGrid()
        self.notes = Label(tone=Tone.MUTED, size=Size.SMALL, wrap=True)
        self.penetration = Share()
        self.penetration.setSpecialValueText("One round")
        self.penetration.setAccessibleName("Penetration")
        self.penetration.setToolTip(tooltip(_PENETRATION))
        # Any wider leaves the progress bar no room in the smallest window.
        self.penetration.setFixedWidth(self.fontMetrics().horizontalAdvance("One round") + 40)
        self.late_round = QCheckBox("Late round")
        self.late_round.setToolTip(tooltip(_LATE_ROUND))
        self.strip = RunStrip(self.run, "rounds", MOST_SAMPLES)
        self._lay_out()
        self.run.changed.connect(self._draw)
        plan.changed.connect(self.redraw)
        self.strip.extended.connect(self._run_longer)
        self.penetration.entered.connect(self._set_penetration)
        self.penetration.refused.connect(self._refuse)
        self.late_round.clicked.connect(self._set_late_round)

    @Slot()
    def redraw(self) -> None:
        asked, old = self._asked(), self.run.question
        self.penetration.show_value(asked.game.penetration)
        self.late_round.setChecked(asked.late_round)
        self.run.ask(old if old and old[0] == asked else (asked, DEFAULT_SAMPLES))
        self._draw()

    def export(self) -> ExportTable | None:
        if (found := self._current()) is None:
            return None
        game, bet, seats, _, late_round = self._asked()
        return count_table(bet, found.counted, game, seats, late_round)

    def export_removal(self) -> ExportTable | None:
        if (found := self._current()) is None:
            return None
        game, bet, *_ = self._asked()
        return removal_table(bet, found.odds, game.shoe, game.rules)

    def _current(self) -> _Found | None:
        """While another tab is in view, the question may have moved on."""
        run = self.run
        is_current = run.question and run.question[0] == self._asked() and not run.pending
        return run.value if is_current else None

    def _asked(self) -> _Asked:
        game, study, plan = self._game.value, self._study.scenario, self._plan.scenario
        count = Count(rounding=plan.rounding, estimate=plan.estimate)
        counted = CountedGame(game.decks, game.rules, count, plan.penetration)
        return _Asked(counted, study.bet, plan.seats, plan.seed, study.late_round)

    def _lay_out(self) -> None:
        figures = QWidget()
        column = QVBoxLayout(figures)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self.verdict)
        for widget in (self.advice, self.cards, self.ways, self.notes):
            column.addWidget(widget)
            column.addSpacing(GAP)
        column.addStretch()
        self.scroller = scroller = QScrollArea(widgetResizable=True)
        scroller.setAccessibleName("What counting wins")
        scroller.setStyleSheet(_FOCUS_RING)
        scroller.setWidget(figures)
        for clear in (figures, scroller.viewport()):
            clear.setAutoFillBackground(False)
        controls = QHBoxLayout()
        title = Label("Penetration", size=Size.NOTE)
        title.setToolTip(tooltip(_PENETRATION))
        for control in (title, self.penetration, self.late_round):
            controls.addWidget(control)
        controls.addWidget(self.strip, 1)
        self.body.addWidget(scroller, 1)
        self.body.addLayout(controls)
        FadeWhileTyping(self, scroller)

    @Slot()
    def _draw(self) -> None:
        run = self.run
        self.strip.redraw()
        self.notes.setText(self._assumptions())
        self.notes.set_tone(Tone.MUTED)
        for part in (self.cards, self.ways):
            part.setVisible(not run.error)
        finished = not (run.pending or run.stopped)
        if run.value is None or not (finished or run.done >= FEWEST_JUDGED):
            waiting = "Stopped with too few rounds to judge" if run.stopped else "Dealing shoes…"
            self.verdict.setText("No answer" if run.error else waiting)
            self.verdict.set_tone(Tone.WARNING if run.error else Tone.STALE)
            if run.error:
                self.advice.setText(sentence(run.error))
            self.advice.set_tone(Tone.WARNING if run.error else Tone.STALE)
            self.cards.mark_stale()
            self.ways.mark_stale()
            return
        odds, count = run.value
        self._show_verdict(count, finished=finished)
        self.cards.show_count(odds, count)
        self.ways.show_count(count)

    def _show_verdict(self, count: SideBetCount, *, finished: bool) -> None:
        advice = wording.count_advice(count, minus=MINUS)
        tone = Tone.GOOD if count.beaten is Beaten.BY_THE_COUNT else Tone.TEXT
        if not (finished and wording.is_sure(count)):
            tone = Tone.MUTED
        self.verdict.setText(wording.count_verdict(count, finished=finished))
        self.verdict.set_tone(tone)
        self.advice.setText(advice if finished else "The verdict may change with more rounds.")
        self.advice.set_tone(Tone.MUTED if tone is Tone.MUTED else Tone.TEXT)

    def _assumptions(self) -> str:
        asked, sitting = self._asked(), self.answers.sitting
        ignored = ""
        if self._game.shoe_is_edited:
            ignored = ", so it ignores the edited shoe"
        elif self._study.scenario.seen or sitting.table.left != sitting.game.pack:
            ignored = ", so it ignores the cards seen"
        seats = "1 seat" if asked.seats == 1 else f"{asked.seats} seats"
        return (
            f"It deals from full shoes{ignored}. As on the Counting page: this penetration, "
            f"{seats}, {count_options(asked.game, minus=MINUS)}, seed {asked.seed}."
        )

    @Slot(object)
    def _run_longer(self, samples: int) -> None:
        self.run.ask((self._asked(), samples))

    @Slot(object)
    def _set_penetration(self, share: float) -> None:
        game, stack = self._game, self._study.stack
        if share != game.conditions.penetration:
            stack.beginMacro("penetration")
            game.change(game.value, stack, replace(game.conditions, penetration=share))
            stack.endMacro()

    @Slot(str)
    def _refuse(self, reason: str) -> None:
        self.notes.setText(sentence(reason))
        self.notes.set_tone(Tone.WARNING)
        self.scroller.ensureWidgetVisible(self.notes)

    @Slot(bool)
    def _set_late_round(self, dealt: bool) -> None:
        self._study.apply(replace(self._study.scenario, late_round=dealt), "late round")


def _count(asked: _Asked, samples: int, control: Control) -> Iterator[_Found]:
    game, bet, seats, seed, late_round = asked
    odds = value_side_bet(game.shoe, game.rules, bet)
    for count in count_side_bet_live(
        game, bet, samples, seed, control, seats=seats, late_round=late_round
    ):
        yield _Found(odds, count)
