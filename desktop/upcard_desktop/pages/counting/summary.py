"""The answer, first and large."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from upcard.counting.limits import MOST_ROUNDS
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.notes import EDITED_SHOE, notes
from upcard_desktop.pages.counting.verdict import Figure, Words, in_words, key_figures
from upcard_desktop.pages.run_strip import RunStrip
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence, tooltip

_HEADING = "Simulated estimate"
_ESTIMATES = (
    "Unlike the rest of Upcard, these figures are not exact: they come from dealing many rounds. "
    "Each ± is one standard error, so the truth is within it about two times in three, and "
    "nearly always within three times as much."
)
_FIGURES = {
    "Win per hour": "What you win in an average hour. Sitting out, watching and changing "
    "tables take time too.",
    "Std. deviation": "The standard deviation: about two hours in three end within this much of "
    "the average.",
    "Risk of ruin": "The chance of ever losing the whole bankroll, if you play on for ever and "
    "never resize your bets.",
    "N0, in rounds": "The long run: after this many rounds the expected win equals one standard "
    "deviation, and about five players in six are ahead.",
    "SCORE": "For comparing games: the win in 100 rounds with a $10,000 bankroll and these bets "
    "scaled to their best size. It is a million divided by N0.",
}


class _FittedLabel(ElidedLabel):
    """Its type shrinks before it is elided, since a figure needs all its digits."""

    def paintEvent(self, event: QPaintEvent) -> None:
        face = self.font()
        while face.pixelSize() > Size.SMALL and (
            QFontMetrics(face).horizontalAdvance(self.text()) > self.width()
        ):
            face.setPixelSize(face.pixelSize() - 1)
        text = QFontMetrics(face).elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        with QPainter(self) as painter:
            painter.setFont(face)
            painter.setPen(self.tone.color)
            painter.drawText(self.rect(), self.alignment(), text)


class Summary(Panel):
    def __init__(self, answers: Answers) -> None:
        super().__init__(_HEADING)
        self._answers = answers
        self.heading.setToolTip(tooltip(_ESTIMATES))
        self.strip = RunStrip(answers.simulation, "rounds", MOST_ROUNDS)
        self.headline = _FittedLabel(size=Size.ANSWER, bold=True)
        self.detail = Label(wrap=True)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Room for the usual two lines, so that only a longer answer moves the panel below.
        self.detail.setMinimumHeight(2 * self.detail.fontMetrics().lineSpacing() + 4)
        self.figures = {name: _FittedLabel("…", size=Size.TITLE, bold=True) for name in _FIGURES}
        self.notes = {name: _FittedLabel(size=Size.NOTE) for name in _FIGURES}
        self.remarks = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.remarks.hide()
        self._lay_out()

    def redraw(self, shoe_is_edited: bool) -> None:
        answers = self._answers
        run, bets = answers.simulation, answers.bets
        self.strip.redraw()
        whose = "Estimate, your chart" if answers.played else "Estimate, not your chart"
        self.heading.setText(whose if answers.chart else _HEADING)
        self._remark(shoe_is_edited)
        exact = answers.exact.value
        if bets and run.value:
            self._say(in_words(bets, answers.plan, run.value, exact.chart_ev if exact else 0))
            self._show_figures(key_figures(bets, run.value))
        elif run.pending and not answers.bets_error:
            step = "Finding the indices" if answers.exact.pending else "Dealing the first rounds"
            self._say(Words("Simulating…", Tone.STALE, f"{step} for this game."))
            for name, figure in self.figures.items():
                figure.set_tone(Tone.STALE)
                figure.setAccessibleName(f"{name}: out of date")
                self.notes[name].set_tone(Tone.STALE)
        else:
            error = run.error or answers.bets_error
            cause = sentence(error) if error else "Press Continue to simulate this game."
            self._say(Words("No answer" if error else "Stopped", Tone.WARNING, cause))
            self._show_figures([Figure("–")] * len(_FIGURES))

    def _remark(self, shoe_is_edited: bool) -> None:
        answers, run = self._answers, self._answers.simulation
        # The old ones stay meanwhile, so that the panel below does not jump.
        is_stale = run.pending and run.value is None
        self.remarks.set_tone(Tone.STALE if is_stale else Tone.MUTED)
        if not is_stale:
            said = (
                notes(run.value, answers.bets, answers.plan) if run.value and answers.bets else ()
            )
            self.remarks.setText(" ".join([*said, *[EDITED_SHOE] * shoe_is_edited]))
            self.remarks.setVisible(bool(self.remarks.text()))

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(10)
        for place, (name, meaning) in enumerate(_FIGURES.items()):
            title = _FittedLabel(name, tone=Tone.MUTED, size=Size.NOTE)
            for row, label in enumerate((title, self.figures[name], self.notes[name])):
                label.setToolTip(tooltip(meaning))
                label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                grid.addWidget(label, row, place)
            grid.setColumnStretch(place, 1)
        self.header.setStretch(0, 0)
        self.header.addSpacing(12)
        self.header.addWidget(self.strip, 1)
        self.body.setContentsMargins(16, 6, 12, 12)
        self.body.setSpacing(2)
        self.body.addWidget(self.headline)
        self.body.addWidget(self.detail)
        self.body.addSpacing(4)
        self.body.addLayout(grid)
        self.remarks.setContentsMargins(0, 4, 0, 0)
        self.body.addWidget(self.remarks)

    def _say(self, words: Words) -> None:
        self.headline.setText(words.headline)
        self.headline.set_tone(words.tone)
        self.detail.setText(words.detail)

    def _show_figures(self, figures: list[Figure]) -> None:
        for name, figure in zip(_FIGURES, figures, strict=True):
            self.figures[name].setText(figure.text)
            self.figures[name].set_tone(figure.tone)
            self.figures[name].setAccessibleName(f"{name}: {figure.text} {figure.note}")
            self.notes[name].setText(figure.note)
            self.notes[name].set_tone(Tone.MUTED)
