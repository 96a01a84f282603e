"""The Cut card tab. Moving the card only picks among results that are already known."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHBoxLayout

from upcard.counting.limits import MOST_ROUNDS
from upcard.counting.plan import Plan
from upcard.errors import UpcardError
from upcard.exports.tables import ExportTable
from upcard_desktop.asking import Answer, Estimate
from upcard_desktop.pages.counting import cut_figures
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.cuts import (
    Cut,
    CutsAsked,
    Simulations,
    leaves_by_bets,
    rounds_of,
    simulate_cuts,
    value_cuts,
)
from upcard_desktop.pages.counting.figures import share_text
from upcard_desktop.pages.counting.view import View
from upcard_desktop.pages.run_strip import RunStrip
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.panel import Label, sentence, tooltip
from upcard_desktop.widgets.plot import Plot

_HINT = "Drag the cut card along a plot, or Tab to one and use the arrows; Enter uses that cut"
_OWN_RUN = "This is a run of its own, so it can differ from the figures above by luck."
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_SCORE = "The win in 100 rounds with $10,000 at the best bet size. None is drawn with no sure edge."


class CutCardView(View):
    # A field of the Plan, and its new value.
    entered = Signal(str, object)

    def __init__(self, answers: Answers) -> None:
        super().__init__(answers, "Cut card", _HINT)
        self.run = Estimate(simulate_cuts, rounds_of, self, view=self, after=answers.exact)
        self.valued: Answer[tuple[Simulations, Plan], list[Cut]] = Answer(
            lambda asked, control: value_cuts(*asked, control), self, view=self
        )
        # They stand while more rounds are valued, but for no other question or plan.
        self.cuts: list[Cut] = []
        self._cuts_for: object = None
        self._drawn: object = None
        self._refusal = ""
        self._moved_to: float | None = None
        self._asking = False
        self.use_button = Button(kind="link")
        self.use_button.setToolTip(tooltip("Make this the penetration of the whole page."))
        self.plots = Plot(), Plot()
        self.plots[1].heading.setToolTip(tooltip(_SCORE))
        self.notes = Label(tone=Tone.MUTED, size=Size.SMALL, wrap=True)
        self.strip = RunStrip(self.run, "rounds", MOST_ROUNDS)
        self._lay_out()
        self.use_button.clicked.connect(self._use)
        self.strip.extended.connect(self._run_longer)
        for changed in (answers.changed, self.run.changed, self.valued.changed):
            changed.connect(self._follow)

    @property
    def chosen(self) -> Cut | None:
        """Until the card is moved, the game's own cut."""
        wanted = self.answers.game.penetration if self._moved_to is None else self._moved_to
        return min(self.cuts, key=lambda cut: abs(cut.penetration - wanted), default=None)

    def table(self) -> ExportTable | None:
        if not (self.cuts and self.run.question and self.run.value):
            return None
        setting, asked, plan = self.answers.setting, self.run.question[0], self.answers.plan
        return cut_figures.cuts_table(self.cuts, self.run.value, setting, asked, plan)

    def redraw(self) -> None:
        chosen, own = self.chosen, self.answers.game.penetration
        self.strip.redraw()
        self.strip.setVisible(self.run.question is not None)
        self.use_button.setEnabled(chosen is not None and chosen.penetration != own)
        self.use_button.setText(f"Use {share_text(chosen.penetration if chosen else own)}")
        if chosen is None or self.run.question is None:
            self._drawn = None
            self._say_why_not()
            self.notes.set_tone(Tone.STALE)
            for plot in self.plots:
                plot.mark_stale()
            return
        asked = self.run.question[0]
        at_own = next((cut for cut in self.cuts if cut.penetration == own), None)
        self.say(cut_figures.cut_sentence(chosen, at_own, asked), Tone.TEXT)
        self.notes.setText(f"{cut_figures.cut_notes(asked, self.answers.plan)} {_OWN_RUN}")
        self.notes.set_tone(Tone.MUTED)
        if self._drawn != (self.cuts, chosen):
            self._drawn = self.cuts, chosen
            drawings = cut_figures.cut_drawings(self.cuts, own, chosen)
            for plot, drawing in zip(self.plots, drawings, strict=True):
                plot.show_drawing(drawing)
                assert plot.canvas is not None
                plot.canvas.setAccessibleDescription(self.caption.text())
                plot.canvas.installEventFilter(self)
                plot.canvas.viewport().installEventFilter(self)
                plot.canvas.viewport().setCursor(Qt.CursorShape.SizeHorCursor)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent | QMouseEvent) or (chosen := self.chosen) is None:
            return False
        if isinstance(event, QMouseEvent):
            canvas = next(it.canvas for it in self.plots if watched.parent() in (it, it.canvas))
            if canvas is None or not event.buttons() & Qt.MouseButton.LeftButton:
                return False
            canvas.setFocus()
            self._move(canvas.across_at(event.position()))
            return True
        if event.type() != QEvent.Type.KeyPress:
            return False
        if step := _STEPS.get(Qt.Key(event.key())):
            place = min(max(self.cuts.index(chosen) + step, 0), len(self.cuts) - 1)
            self._move(self.cuts[place].penetration)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._use()
        else:
            return False
        return True

    def _lay_out(self) -> None:
        self.top.addWidget(self.use_button, 0, Qt.AlignmentFlag.AlignTop)
        row = QHBoxLayout()
        for plot in self.plots:
            row.addWidget(plot, 1)
        self.body.addLayout(row, 1)
        for widget in (self.notes, self.strip):
            widget.setContentsMargins(6, 0, 0, 0)
            self.body.addWidget(widget)

    def _say_why_not(self) -> None:
        run = self.run
        if error := self._refusal or run.error or self.valued.error:
            self.say(sentence(error), Tone.WARNING)
        elif run.question is None:
            self.say("This waits for the page's whole simulation, to learn when you leave a shoe.")
        elif run.stopped and not self.valued.pending:
            self.say("Stopped with too few rounds to judge any cut.")
        else:
            self.say("Dealing to the deepest cut, which gives all the others too…")

    def _move(self, penetration: float) -> None:
        self._moved_to = penetration
        self.redraw()

    @Slot()
    def _use(self) -> None:
        if chosen := self.chosen:
            self._moved_to = None
            self.entered.emit("penetration", chosen.penetration)

    @Slot(object)
    def _run_longer(self, rounds: int) -> None:
        self.entered.emit("rounds", rounds)

    @Slot()
    def _follow(self) -> None:
        if self._asking:
            return
        self._asking = True
        plan, asked = self.answers.plan, self._question()
        self.run.ask((asked, plan.rounds) if asked else None)
        if (asked, plan) != self._cuts_for:
            self._cuts_for, self.cuts = (asked, plan), []
            self.valued.ask(None)
        self.cuts = [] if self.valued.error else self.valued.value or self.cuts
        # One valuing ends before the next begins, or a slow one would never end.
        if not self.valued.pending:
            self.valued.ask((self.run.value, plan) if self.run.value else None)
        self._asking = False
        if self.isVisible():
            self.redraw()

    def _question(self) -> CutsAsked | None:
        answers, run = self.answers, self.answers.simulation
        self._refusal = run.error or answers.bets_error
        if leaves_by_bets(answers.plan) and (answers.bets is None or run.pending):
            return None
        try:
            return CutsAsked.of(answers.game, answers.plan, answers.played, answers.bets)
        except UpcardError as error:
            self._refusal = str(error)
            return None
