"""The running and true count, and a mark when the count's play is not the exact best."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from upcard.blackjack.strategy.layout import with_tens
from upcard.counting import wording
from upcard.counting.game import CountedGame
from upcard.figures import fixed, percent
from upcard.shoe import Shoe
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.panel import ElidedLabel, Label, sentence, tooltip

if TYPE_CHECKING:
    from upcard_desktop.pages.table.count_check import Difference

_WIDEST_TITLE = 130
_LEAST_COST = 0.00005
_MARK_HELP = (
    "The count plays the full shoe’s chart, changed by the indices in use. The exact answer knows "
    "every card left. A cost is a share of your first bet. Where the rules ask for perfect splits, "
    "the count’s chart and indices do without. Choose the indices, and whether to play a chart of "
    "your own, on the Counting page."
)


class CountLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = ElidedLabel(tone=Tone.MUTED, size=Size.NOTE)
        self.figures = Label(size=Size.NOTE)
        self.mark = ElidedLabel(size=Size.NOTE)
        self.mark.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.mark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title.setMaximumWidth(_WIDEST_TITLE)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 0, 4, 0)
        layout.setSpacing(10)
        layout.addWidget(self.title)
        layout.addWidget(self.figures)
        layout.addWidget(self.mark, 1)

    def show_count(self, title: str, game: CountedGame, left: Shoe) -> None:
        count = game.count
        running = count.running(left)
        figures = f"Running count {wording.count_text(running, minus=MINUS)}"
        figures += " (each 7 as ½)" * count.red_sevens
        meaning = [
            f"{title}: {with_tens(wording.tags_text(count, minus=MINUS))}.",
            "The running count adds these up for every card that is out, by dealing or by editing "
            "the shoe.",
            f"Plays go by the {wording.count_options(game, minus=MINUS)}.",
        ]
        if count.red_sevens:
            meaning.append("This page ignores colours, so every 7 counts ½.")
        if count.balanced and left.size:
            whole = count.whole(running, left.size)
            figures += f" · true count {wording.count_text(whole, minus=MINUS)}"
            true = fixed(count.true(running, left.size), 2, signed=True, minus=MINUS)
            meaning.append(f"That is the running count for each deck left: {true} before rounding.")
        self.title.setText(title)
        self.figures.setText(figures)
        for label in (self.title, self.figures):
            _explain(label, "\n".join([*meaning, "Choose the count on the Counting page."]))

    def clear_mark(self) -> None:
        self._mark("", Tone.MUTED, "")

    def show_differences(
        self, differences: Sequence["Difference"], method: str, chart_note: str
    ) -> None:
        """As in "by CDP1", if that stands in for perfect play, and "with your chart"."""
        the = ", ".join(filter(None, (method, chart_note, "the")))
        the = the[0].upper() + the[1:]
        if not differences:
            self._mark(f"{the} count’s play loses nothing here", Tone.MUTED, _MARK_HELP)
            return
        plays = " and ".join(f"{each.play} (costs {_cost(each.cost)})" for each in differences)
        reasons = [
            with_tens(wording.index_text(index, minus=MINUS))
            for each in differences
            for index in each.indices
        ]
        text = " · ".join([f"≠ {the} count would {plays}", *(reasons or ["no index covers this"])])
        self._mark(text, Tone.WARNING, f"{text}\n{_MARK_HELP}")

    def show_failure(self, reason: str) -> None:
        self._mark("The count’s play is unknown", Tone.MUTED, sentence(reason))

    def _mark(self, text: str, tone: Tone, meaning: str) -> None:
        self.mark.setText(text)
        self.mark.set_tone(tone)
        _explain(self.mark, meaning)


def _cost(cost: float) -> str:
    return percent(cost, 2) if cost >= _LEAST_COST else "under 0.01%"


def _explain(label: Label, text: str) -> None:
    label.setToolTip(tooltip(text))
    label.setAccessibleDescription(text)
