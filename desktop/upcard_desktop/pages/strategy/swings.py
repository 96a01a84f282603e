"""How an evening's play may end, above the variance and net wins of one round."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from upcard.blackjack.evening import FEWEST_ROUNDS_TO_APPROXIMATE, MOST_ROUNDS, Evening
from upcard.blackjack.split_notes import NO_NET_WINS
from upcard.figures import fixed, percent
from upcard.numbers import money
from upcard_desktop.extras import Extras
from upcard_desktop.pages.strategy.answers import Answers
from upcard_desktop.pages.strategy.figures import one_in, small_percent, sum_of_money
from upcard_desktop.pages.strategy.listing import Listing
from upcard_desktop.pages.strategy.refined import SplitStatus
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.figures import MINUS, tone_of
from upcard_desktop.widgets.half_typed import FadeWhileTyping
from upcard_desktop.widgets.panel import ElidedLabel, Label, sentence, tooltip
from upcard_desktop.widgets.row_table import Column, Row

if TYPE_CHECKING:
    from upcard.blackjack.variance import NetWin

_LARGEST_BET = 100_000
_BOX_WIDTH = 108
_ASSUMED = "Each round is from this same shoe, with flat bets, the best play and no insurance."
_FIGURES = {
    "Average result": "Your edge times all that you bet.",
    "Usual swing": "One standard deviation: about two evenings in three end within this much of "
    "the average.",
    "Variance of a round": "The mean square of how far a round ends from its average, for a bet "
    "of 1. It is exact.",
}
_COLUMNS = (
    Column("One round ends", "What it wins in all, in first bets.", words=True),
    Column("Chance", width=110),
    Column("Once in", "How many rounds pass, on average, for each time.", width=110),
)


class Swings(QWidget):
    def __init__(self, answers: Answers, extras: Extras) -> None:
        super().__init__()
        self._answers = answers
        self.rounds = Amount(1, MOST_ROUNDS, step=50)
        self.bet = Amount(0.01, _LARGEST_BET, places=2, step=5, prefix="$", read=money)
        for box, name, value in ((self.rounds, "Rounds", 100), (self.bet, "The bet", 10)):
            box.setAccessibleName(name)
            box.show_value(value)
            box.entered.connect(self._ask)
        self.headline = ElidedLabel("…", size=Size.ANSWER, bold=True)
        self.detail = Label(wrap=True)
        self.figures = {name: ElidedLabel("…", size=Size.TITLE, bold=True) for name in _FIGURES}
        self.status = SplitStatus(answers.variance, extras)
        self.listing = Listing("Net wins of a round", _COLUMNS)
        self._lay_out()
        answers.variance.changed.connect(self._draw_round)
        answers.evening.changed.connect(self._draw_evening)

    def _lay_out(self) -> None:
        question = QHBoxLayout()
        for words, box in (("An evening of", self.rounds), ("rounds at", self.bet)):
            box.setFixedWidth(_BOX_WIDTH)
            question.addWidget(Label(words))
            question.addWidget(box, 1)
        question.addWidget(Label("a hand"), 1)
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for place, (name, meaning) in enumerate(_FIGURES.items()):
            title = ElidedLabel(name, tone=Tone.MUTED, size=Size.NOTE)
            for row, label in enumerate((self.figures[name], title)):
                label.setToolTip(tooltip(meaning))
                grid.addWidget(label, row, place)
            grid.setColumnStretch(place, 1)
        evening = QWidget()
        answer = QVBoxLayout(evening)
        answer.setContentsMargins(0, 0, 0, 0)
        answer.setSpacing(2)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.detail.setMinimumHeight(2 * self.detail.fontMetrics().lineSpacing())
        answer.addWidget(self.headline)
        answer.addWidget(self.detail)
        answer.addLayout(grid)
        FadeWhileTyping(self, evening)
        top = QVBoxLayout()
        top.setContentsMargins(6, GAP, 6, GAP)
        top.setSpacing(GAP)
        top.addLayout(question)
        top.addWidget(evening)
        top.addWidget(Label(_ASSUMED, tone=Tone.MUTED, size=Size.NOTE, wrap=True))
        top.addWidget(self.status)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.listing, 1)

    @Slot()
    def _draw_round(self) -> None:
        answer = self._answers.variance.shown
        if answer.pending:
            self.listing.mark_stale()
        elif answer.value:
            wins = reversed(answer.value.net_wins or [])
            self.listing.show_rows([_row(win) for win in wins], NO_NET_WINS)
        else:
            self.listing.show_rows([])
        self.listing.horizontalHeader().setVisible(bool(self.listing.rows))
        self._ask()

    @Slot()
    def _ask(self) -> None:
        answer = self._answers.variance.shown
        self._answers.evening.ask(
            (answer.value, answer.question.rules, round(self.rounds.value()))
            if answer.value and answer.question
            else None
        )
        self._draw_evening()

    @Slot()
    def _draw_evening(self) -> None:
        one_round, evening = self._answers.variance.shown, self._answers.evening
        if error := one_round.error or evening.error:
            self._say("No value", sentence(error), Tone.WARNING)
            self._show_figures([("–", Tone.MUTED)] * len(_FIGURES))
        elif one_round.value and evening.value:
            self._say(*_in_words(evening.value))
            mean, swing = (self.bet.value() * n for n in (evening.value.mean, evening.value.swing))
            self._show_figures(
                [
                    (sum_of_money(mean, MINUS if mean < 0 else "+"), tone_of(mean)),
                    (sum_of_money(swing, "±"), Tone.TEXT),
                    (fixed(one_round.value.variance, 4), Tone.TEXT),
                ]
            )
        else:
            for label in (self.headline, self.detail, *self.figures.values()):
                label.set_tone(Tone.STALE)
            for name, figure in self.figures.items():
                figure.setAccessibleName(f"{name}: out of date")

    def _say(self, headline: str, detail: str, tone: Tone = Tone.TEXT) -> None:
        self.headline.setText(headline)
        self.headline.set_tone(tone)
        self.detail.setText(detail)
        self.detail.set_tone(Tone.TEXT)

    def _show_figures(self, figures: list[tuple[str, Tone]]) -> None:
        for (name, label), (text, tone) in zip(self.figures.items(), figures, strict=True):
            label.setText(text)
            label.set_tone(tone)
            label.setAccessibleName(f"{name}: {text}")


def _in_words(evening: Evening) -> tuple[str, str]:
    if evening.chances is None:
        return (
            "Too few rounds to tell",
            "For this game the chance of ending ahead can only be approximated, "
            f"which takes {FEWEST_ROUNDS_TO_APPROXIMATE} rounds or more.",
        )
    if not evening.is_exact:
        return (
            f"About {_chance(evening.chances.ahead, 0)} to end ahead",
            "That chance is a normal approximation. The figures below are exact.",
        )
    ahead, level, behind = (_chance(each, 1) for each in evening.chances)
    return f"{ahead} to end ahead", f"{level} to end level, and {behind} to end behind."


def _chance(chance: float, places: int) -> str:
    """It never rounds to a certainty."""
    least = 0.1 ** (places + 2)
    if chance > 1 - least / 2:
        return ">" + percent(1 - least, places)
    return small_percent(chance, places)


def _row(win: "NetWin") -> Row:
    bets = f"{abs(win.net):g} bet{'' if abs(win.net) == 1 else 's'}"
    result = f"{'Ahead' if win.net > 0 else 'Behind'} by {bets}" if win.net else "Level"
    texts = (result, small_percent(win.chance, 4), one_in(win.chance, 1 if win.chance > 0.1 else 0))
    return Row(win, texts, {0: tone_of(win.net)})
