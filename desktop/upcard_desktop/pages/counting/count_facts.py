"""What is said of the chosen count: its kind, its tags and how good they are."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from upcard.blackjack.strategy.rows import CHART_ORDER
from upcard.cards import Value
from upcard.counting.count import Count
from upcard.counting.game import CountedGame
from upcard.counting.wording import count_kind, count_options, count_start
from upcard.figures import fixed
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.figures import count_text
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.panel import ElidedLabel, Label, tooltip

_CORRELATIONS = (
    "How closely the tags follow the exact effect of each card, on your edge and on the "
    "insurance bet. 1 is perfect."
)


class CountFacts:
    def __init__(self) -> None:
        self.kind = Label(tone=Tone.MUTED, size=Size.SMALL)
        self.tags = [Label(size=Size.NOTE) for _ in Value]
        self.correlations = ElidedLabel(size=Size.NOTE)
        self.correlations.setToolTip(tooltip(_CORRELATIONS))
        self.split_note = ElidedLabel(tone=Tone.MUTED, size=Size.SMALL)
        self._seven = Label(tone=Tone.MUTED, size=Size.SMALL)

    def add_to(self, column: QVBoxLayout) -> None:
        """All but `kind`, which belongs beside a heading."""
        column.addLayout(self._tag_grid())
        column.addWidget(self.correlations)
        column.addWidget(self.split_note)

    def redraw(self, answers: Answers) -> None:
        exact = answers.exact.value
        options = count_options(answers.game, minus=MINUS)
        self.kind.setText(_kind_text(answers.game))
        self.kind.setToolTip(tooltip(f"Bets and indices go by the {options}."))
        self.correlations.set_tone(Tone.MUTED if exact else Tone.STALE)
        basis = [
            f"{answers.extras.quick_splits} for splits" * bool(answers.split_note),
            "½ for each 7" * answers.game.count.red_sevens,
            "no side count" * answers.plan.habits.ace_side_count,
        ]
        self.split_note.setText("Correlations use " + " and ".join(filter(None, basis)))
        self.split_note.setVisible(any(basis))
        self.split_note.setToolTip(tooltip(f"{self.split_note.text()}. {answers.split_note}"))
        if exact:
            betting, insurance = (
                fixed(each, 2, minus=MINUS)
                for each in (
                    exact.analysis.betting_correlation,
                    exact.analysis.insurance_correlation,
                )
            )
            self.correlations.setText(f"Correlation: betting {betting}, insurance {insurance}")
        elif answers.exact.error or not self.correlations.text():
            self.correlations.setText("Correlation: " + ("none" if answers.exact.error else "…"))

    def show_tags(self, count: Count) -> None:
        for label, tag in zip(self.tags, count.tags, strict=True):
            label.setText(_tag_text(tag))
            label.set_tone(Tone.TEXT if tag else Tone.MUTED)
        self._seven.setText("red 7" if count.red_sevens else "7")
        if count.red_sevens:
            self.tags[Value.SEVEN - 1].setText(_tag_text(1))

    def _tag_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(0)
        for place, value in enumerate(CHART_ORDER):
            card = Label(value.symbol.replace("T", "10"), tone=Tone.MUTED, size=Size.SMALL)
            card = self._seven if value is Value.SEVEN else card
            for row, label in enumerate((card, self.tags[value - 1])):
                label.setAlignment(Qt.AlignmentFlag.AlignCenter)
                grid.addWidget(label, row, place)
            grid.setColumnStretch(place, 1)
        return grid


def _kind_text(game: CountedGame) -> str:
    if not game.count.balanced:
        return count_start(game, minus=MINUS)
    start = f", running from {count_text(game.start)}" if game.start else ""
    return count_kind(game.count) + start


def _tag_text(tag: float) -> str:
    return count_text(tag).replace("0.5" if abs(tag) < 1 else ".5", "½")
