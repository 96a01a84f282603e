"""What the tabs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from upcard.counting.wording import count_kind, ignored_text
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.panel import Label


class View(QWidget):
    """A caption, with room for a control beside it in `top`, above whatever is put in `body`."""

    def __init__(self, answers: Answers, title: str, hint: str) -> None:
        super().__init__()
        self.answers = answers
        self.title = title
        # For the line at the foot of the page.
        self.hint = hint
        self.caption = Label(
            "This fills in with the first rounds.", tone=Tone.MUTED, size=Size.NOTE, wrap=True
        )
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.caption.setMinimumHeight(2 * self.caption.fontMetrics().lineSpacing() + 2)
        self.top = QHBoxLayout()
        self.top.setContentsMargins(6, 6, 4, 0)
        self.top.addWidget(self.caption, 1)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.setSpacing(4)
        self.body.addLayout(self.top)

    @property
    def kind(self) -> str:
        """Either "true count" or "running count"."""
        return count_kind(self.answers.game.count)

    @property
    def bet_kind(self) -> str:
        """What bets go by."""
        return "ace-adjusted " * self.answers.plan.habits.ace_side_count + self.kind

    @property
    def ignored(self) -> str:
        """For a view whose figures are not simulated."""
        return ignored_text(self.answers.game.count, self.answers.plan.habits)

    def redraw(self) -> None:
        raise NotImplementedError

    def say(self, text: str, tone: Tone = Tone.MUTED) -> None:
        self.caption.setText(text)
        self.caption.set_tone(tone)
