"""Turning a running count into a true count, and that into a bet."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from upcard.counting.wording import ROUNDINGS, count_kind
from upcard.figures import fixed
from upcard.practice.count_drills import Conversion
from upcard_desktop.pages.practice.count.drill import Drill, count_text, decks_text, typed_count
from upcard_desktop.theme import Size, colors, font
from upcard_desktop.widgets.felt import Cloth
from upcard_desktop.widgets.figures import MINUS, money

_UNKNOWN = "?"
_COLUMN = 190
_FIGURE = 52


class FigureStage(Cloth):
    """A row of large figures, each under its name, and a note at the foot."""

    def __init__(self) -> None:
        super().__init__()
        self.figures: dict[str, str] = {}
        self.note = ""

    def show_figures(self, figures: dict[str, str], note: str) -> None:
        self.figures, self.note = figures, note
        said = ", ".join(f"{name} {figure}" for name, figure in figures.items())
        self.setAccessibleDescription(f"{said}. {note}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        centre, tokens = Qt.AlignmentFlag.AlignCenter, colors()
        width = min(_COLUMN, self.width() // max(1, len(self.figures)))
        left, middle = (self.width() - width * len(self.figures)) // 2, self.height() // 2 - 20
        with QPainter(self) as painter:
            for place, (name, figure) in enumerate(self.figures.items()):
                if not figure:
                    continue
                column = QRect(left + place * width, middle - 54, width, 24)
                painter.setFont(font(Size.LARGE))
                painter.setPen(QColor(tokens.felt_text))
                painter.drawText(column, centre, name)
                size = min(_FIGURE, int(1.3 * width / max(1, len(figure))))
                painter.setFont(font(size, bold=True))
                painter.setPen(QColor(tokens.felt_active if figure == _UNKNOWN else tokens.card))
                painter.drawText(column.adjusted(0, 28, 0, 76), centre, figure)
            painter.setFont(font())
            painter.setPen(QColor(tokens.felt_text))
            foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            room = self.rect().adjusted(24, 0, -24, -18)
            painter.drawText(room, foot | Qt.TextFlag.TextWordWrap, self.note)


class BetsDrill(Drill):
    def __init__(self) -> None:
        self.stage = FigureStage()
        super().__init__("True count and bet drill", self.stage)
        self.question: Conversion

    def begin(self) -> None:
        self.question = self.questions.conversion()
        count = self.question.count
        if count.balanced:
            self._show(_UNKNOWN, "")
            self.say(
                "What is the true count?",
                f"It is the running count over the decks left, {ROUNDINGS[count.rounding]}.",
            )
            self.ask(self._check_count)
            self.watch.restart()
        else:
            rounded = f", {ROUNDINGS[count.rounding]}" if self.question.running % 1 else ""
            self._ask_bet(f"This count is not divided, so bets go by the running count{rounded}.")

    def _check_count(self, answer: float) -> None:
        question, seconds = self.question, self.watch.seconds
        right, whole = question.accepts_count(answer), count_text(question.whole)
        exact = fixed(question.exact, 2, signed=True, minus=MINUS)
        decks = decks_text(float(question.decks_left))
        working = f"{count_text(question.running)} over {decks} is "
        if question.exact != question.whole:
            working += f"{exact}, which is {ROUNDINGS[question.count.rounding]}: "
        if right:
            self._ask_bet(f"Right: {working}{whole}.")
        else:
            self._show(whole, "")
            typed = typed_count(answer)
            self.say_mark(False, f"the true count is {whole}", typed, f"{working}{whole}.")
            self.offer("Now bet", lambda: self._ask_bet(f"The true count is {whole}."))
        self.answered.emit("true", right, seconds)

    def _ask_bet(self, detail: str) -> None:
        self._show(count_text(self.question.whole), _UNKNOWN)
        self.say("What do you bet?", detail)
        self.ask(self._check_bet, money=True)
        self.watch.restart()

    def _check_bet(self, answer: float) -> None:
        question, right = self.question, self.question.accepts_bet(answer)
        self._show(count_text(question.whole), money(question.bet))
        truth = f"bet {money(question.bet)}" if question.bet else "sit out"
        self.say_mark(right, truth, money(answer), self._ramp_text())
        self.offer("Next", self.begin)
        self.answered.emit("bet", right, self.watch.seconds)

    def _show(self, true_count: str, bet: str) -> None:
        question = self.question
        figures = {"Running count": count_text(question.running)}
        if question.count.balanced:
            figures |= {"Decks left": f"{float(question.decks_left):g}", "True count": true_count}
        note = "The bets are your own, from the Counting page. To sit out, bet 0."
        if not self.questions.has_own_ramp:
            note = f"{self._ramp_text()}\nThese are only for practice: "
            note += "set your own in the Counting page’s table of bets."
        self.stage.show_figures(figures | {"Bet": bet}, note)

    def _ramp_text(self) -> str:
        steps = self.question.ramp.steps
        if len(steps) == 1:
            return f"The bet is {money(steps[0][1])} at every count."
        bets = [f"{money(bet)} from {count_text(count)}" for count, bet in steps]
        bets[0] = f"{money(steps[0][1])} below {count_text(steps[1][0])}"
        return f"By {count_kind(self.question.count)}: {', '.join(bets)}."
