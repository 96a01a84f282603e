"""The answer: what the bet costs, beside the main game."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from upcard.figures import fixed, per_hundred, percent
from upcard.side_bets import wording
from upcard.side_bets.odds import SideBetAnalysis
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.pages.side_bets.notes import main_game_note, shortened, tens_note
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import signed_percent, tone_of
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence, tooltip

_EDGE, _MAIN, _WINS, _VARIANCE = "This bet’s edge", "The main game’s", "It wins", "Variance"
_MEANINGS = {
    _EDGE: "What you expect to win, as a share of the side bet.",
    _MAIN: "What you expect to win at blackjack itself with the same shoe, as a share of the bet, "
    "with the best play and no insurance.",
    _WINS: "How often it pays more than your stake back.",
    _VARIANCE: "How widely the results of a bet of 1 are spread. Blackjack itself is near 1.3; "
    "the higher it is, the longer the losing runs.",
}
_LONGEST_ABOUT = 200
_PATIENCE_MS = 300


class Summary(Panel):
    def __init__(self, answers: Answers) -> None:
        super().__init__()
        self._answers = answers
        self.setAccessibleName("The answer")
        self.name = ElidedLabel(size=Size.LARGE, bold=True)
        self.on_table = QCheckBox("Show on the Table page")
        self.on_table.setToolTip(tooltip("The Table page then gives its edge for the next round."))
        self.about = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.headline = ElidedLabel("…", size=Size.ANSWER, bold=True, tone=Tone.STALE)
        self.figures = {name: ElidedLabel("…", size=Size.LARGE, bold=True) for name in _MEANINGS}
        self.note = Label(tone=Tone.WARNING, size=Size.NOTE, wrap=True)
        # What follows from the shoe, and so fades while cards are typed.
        self.answer = QWidget()
        grid = QGridLayout(self.answer)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        grid.addWidget(self.headline, 0, 0, 1, len(_MEANINGS))
        grid.setRowMinimumHeight(1, 4)
        for place, (name, figure) in enumerate(self.figures.items()):
            title = ElidedLabel(name, tone=Tone.MUTED, size=Size.NOTE)
            for row, label in enumerate((figure, title), 2):
                label.setToolTip(tooltip(_MEANINGS[name]))
                grid.addWidget(label, row, place)
            grid.setColumnStretch(place, 4 if name == _WINS else 3)
        self.header.addWidget(self.name, 1)
        self.header.addWidget(self.on_table)
        self.body.setSpacing(4)
        for widget in (self.about, self.answer, self.note):
            self.body.addWidget(widget)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_working)

    def redraw(self) -> None:
        answers = self._answers
        bet, odds, main = answers.study.bet, answers.odds, answers.main
        if bet.name != self.name.text() and answers.may_be_slow:
            # Even in grey, the last bet's figures must not stand for long under this one's name.
            self._show_working()
        if not odds.pending:
            self._patience.stop()
        elif not self._patience.isActive():
            self._patience.start()
        self.name.setText(bet.name)
        about = shortened(bet.about, _LONGEST_ABOUT)
        self.about.setText(about)
        self.about.setToolTip(tooltip(bet.about) if about != bet.about else "")
        self.about.setVisible(bool(about))
        self.on_table.setChecked(bet.name in answers.study.on_table)
        if odds.value:
            self._show_odds(odds.value)
        else:
            self.headline.set_tone(Tone.STALE if odds.pending else Tone.WARNING)
            if not odds.pending:
                self.headline.setText("No value")
            for name in (_EDGE, _WINS, _VARIANCE):
                self._show_none(name, pending=odds.pending)
        if main.value:
            self._show(_MAIN, signed_percent(main.value.ev), tone_of(main.value.ev))
        else:
            self._show_none(_MAIN, pending=main.pending)
        # The last note stays a moment, or the page would jump at each change.
        if answers.tens.pending and not answers.may_be_slow:
            self.note.set_tone(Tone.STALE)
            return
        self.note.set_tone(Tone.WARNING)
        notes = [
            odds.error and sentence(odds.error),
            answers.lacking and "The shoe lacks a card that is listed as seen, below.",
            tens_note(answers),
            main_game_note(answers),
        ]
        self.note.setText(" ".join(filter(None, notes)))
        self.note.setVisible(any(notes))

    def _show_working(self) -> None:
        self.headline.setText("Working it out…")
        for name in (_EDGE, _WINS, _VARIANCE):
            self.figures[name].setText("…")

    def _show_odds(self, odds: SideBetAnalysis) -> None:
        self.headline.setText(per_hundred(odds.ev))
        self.headline.set_tone(tone_of(odds.ev))
        self._show(_EDGE, signed_percent(odds.ev), tone_of(odds.ev))
        often = wording.one_in(odds.wins)
        self._show(_WINS, f"{percent(odds.wins, 1)}, {often}" if odds.wins >= 0.001 else often)
        self._show(_VARIANCE, fixed(odds.variance, 2))

    def _show(self, name: str, text: str, tone: Tone = Tone.TEXT) -> None:
        figure = self.figures[name]
        figure.setText(text)
        figure.set_tone(tone)
        figure.setAccessibleName(f"{name}: {'out of date' if tone is Tone.STALE else text}")

    def _show_none(self, name: str, *, pending: bool) -> None:
        if pending:
            self._show(name, self.figures[name].text(), Tone.STALE)
        else:
            self._show(name, "no value", Tone.MUTED)
