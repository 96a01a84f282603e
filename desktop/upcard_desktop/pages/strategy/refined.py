"""A figure that comes first with quick splits, and then with perfect ones if the rules ask."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QVBoxLayout, QWidget

from upcard.blackjack.rules.quick import quick_note
from upcard.blackjack.split_notes import FALLBACK_NOTE
from upcard.blackjack.strategy.chart import ChartAnalysis
from upcard.blackjack.table.question import ShoeGame
from upcard_desktop.asking import Answer
from upcard_desktop.extras import Extras
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.panel import Label, sentence
from upcard_desktop.widgets.progress import ProgressStrip

if TYPE_CHECKING:
    from upcard.blackjack.variance import VarianceAnalysis

ValueT = TypeVar("ValueT", ChartAnalysis, "VarianceAnalysis")


class Refined(QObject, Generic[ValueT]):
    changed = Signal()

    def __init__(self, quick: Answer[ShoeGame, ValueT], perfect: Answer[ShoeGame, ValueT]) -> None:
        super().__init__(quick)
        self.quick: Answer[ShoeGame, ValueT] = quick
        self.perfect: Answer[ShoeGame, ValueT] = perfect
        self._asking: bool = False
        quick.changed.connect(self._pass_on)
        perfect.changed.connect(self._pass_on)

    @property
    def shown(self) -> Answer[ShoeGame, ValueT]:
        """Its question has the rules that its value is really for."""
        return self.quick if self.perfect.value is None else self.perfect

    @property
    def is_provisional(self) -> bool:
        return self.perfect.question is not None and self.perfect.value is None

    def ask(self, game: ShoeGame) -> None:
        questions = game.quick, game if quick_note(game.rules) else None
        is_new = questions != (self.quick.question, self.perfect.question)
        # Nothing is drawn while one is for the old game and one for the new.
        self._asking = True
        self.quick.ask(questions[0])
        self.perfect.ask(questions[1])
        self._asking = False
        if is_new:
            self.changed.emit()

    @Slot()
    def _pass_on(self) -> None:
        if not self._asking:
            self.changed.emit()


class SplitStatus(QWidget):
    """Shown only while splits are not valued as the rules ask."""

    def __init__(self, answer: Refined[Any], extras: Extras) -> None:
        super().__init__()
        self._extras = extras
        self._answer = answer
        self.note = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.strip = ProgressStrip("Perfect splits")
        self.resume_button = Button("Value the perfect splits", kind="link")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 4, 0, 0)
        layout.setSpacing(2)
        for part in (self.note, self.strip, self.resume_button):
            layout.addWidget(part)
        self.strip.stopped.connect(answer.perfect.stop)
        self.resume_button.clicked.connect(answer.perfect.resume)
        answer.perfect.progressed.connect(self.strip.show_progress)
        answer.changed.connect(self._draw)
        extras.changed.connect(self._draw)
        self.hide()

    @Slot()
    def _draw(self) -> None:
        perfect, shown = self._answer.perfect, self._answer.shown
        text = FALLBACK_NOTE if shown.value and shown.value.split_fallback else ""
        if self._answer.is_provisional and not shown.error:
            text = f"Splits are valued by {self._extras.quick_splits}"
            text += " for now." if perfect.pending else "."
            text += f" {sentence(perfect.error)}" if perfect.error else ""
        elif shown.pending and self.note.text() == FALLBACK_NOTE:
            # It stays, greyed, so that the panels do not move with every card.
            text = FALLBACK_NOTE
        self.note.setText(text)
        self.note.set_tone(Tone.STALE if shown.pending else Tone.MUTED)
        self.strip.show_progress(0)
        self.strip.setVisible(perfect.pending)
        self.resume_button.setVisible(perfect.stopped)
        self.setVisible(bool(text))
