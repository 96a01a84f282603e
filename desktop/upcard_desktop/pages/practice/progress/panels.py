"""The cost of errors, its trend, what to learn next, and the count drills' record."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from upcard.figures import fixed
from upcard.practice.progress import CountFigures, Progress
from upcard_desktop.pages.practice.progress import wording
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import money
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence
from upcard_desktop.widgets.plot import Axis, Dots, Drawing, Line, Plot, Reading

# By the kinds that the store keeps: a title, and what the seconds are for.
_DRILLS = {
    "running": ("Running count", " a card"),
    "decks": ("Decks left", ""),
    "true": ("True count", ""),
    "bet": ("Bet", ""),
    "play": ("Count in Play", ""),
}


class CostPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Your errors cost")
        self.cost = ElidedLabel(size=Size.ANSWER, bold=True)
        self.direction = Label(wrap=True)
        self.basis = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.body.setSpacing(2)
        self.body.addWidget(self.cost)
        self.body.addWidget(self.direction)
        self.body.addWidget(self.basis)

    def show_cost(self, progress: Progress, pace: int, bet: float, chart: str) -> None:
        if not progress.trend:
            self.say("Not yet known", "Answer some hands of the chart in Play or Drill.")
            return
        staked = pace * bet
        self.say(
            sentence(wording.hourly(progress.cost.per_round * staked)).removesuffix("."),
            wording.direction(progress, staked),
            f"Estimated against {chart}, at your {money(bet)} bet in Play and {pace:,} rounds an "
            "hour, from the hands that you have met: "
            f"{wording.share(progress.cost.covered)} of the choices in play. "
            "Insurance and indices are left out.",
        )

    def say(self, headline: str, detail: str, basis: str = "") -> None:
        self.cost.setText(headline)
        self.cost.set_tone(Tone.TEXT)
        self.direction.setText(detail)
        self.basis.setText(basis)


class TrendPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Trend")
        self.plot = Plot()
        self.waiting = Label(
            "A plot appears after your second day of practice.", tone=Tone.MUTED, wrap=True
        )
        self.waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self.waiting, 1)
        self.plot.hide()

    def show_trend(self, progress: Progress | None, staked: float) -> None:
        trend = progress.trend if progress else {}
        has_plot = len(trend) > 1
        self.plot.setVisible(has_plot)
        self.heading.setVisible(not has_plot)
        self.waiting.setVisible(not has_plot)
        if not has_plot:
            return
        x, y = range(1, len(trend) + 1), [each.per_round * staked for each in trend.values()]
        readings = [
            Reading(at, cost, f"{wording.day_text(day)}: {wording.hourly(cost)}")
            for at, cost, day in zip(x, y, trend, strict=True)
        ]
        top = max(*y, 0.05)
        across = Axis("Day of practice", 0.7, len(x) + 0.3, lambda tick: f"{tick:g}", 1)
        up = Axis("Cost an hour", -0.06 * top, 1.1 * top, money, 0.01)
        self.plot.show_drawing(Drawing(across, up, [Line(x, y), Dots(x, y, "accent")], readings))


class ListPanel(Panel):
    """A few lines, each a name and then figures."""

    def __init__(self, heading: str) -> None:
        super().__init__(heading)
        self.lines: Sequence[Sequence[str]] = ()
        self._labels: list[Label] = []
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(3)
        self._grid.setHorizontalSpacing(10)
        self._grid.setColumnStretch(0, 1)
        self.body.addLayout(self._grid)

    def show_lines(self, lines: Sequence[Sequence[str]]) -> None:
        self.lines = lines
        while self._labels:
            self._labels[-1].hide()
            self._labels.pop().deleteLater()
        for row, (name, *figures) in enumerate(lines):
            self._labels.append(ElidedLabel(name) if figures else Label(name, wrap=True))
            self._grid.addWidget(self._labels[-1], row, 0)
            for column, figure in enumerate(figures, 1):
                self._labels.append(Label(figure, tone=Tone.MUTED, size=Size.NOTE))
                self._grid.addWidget(self._labels[-1], row, column, Qt.AlignmentFlag.AlignRight)


def next_lines(progress: Progress | None, staked: float) -> list[tuple[str, ...]]:
    if progress is None:
        return []
    lines: list[tuple[str, ...]] = [
        (
            wording.lesson_text(each),
            wording.hourly(each.cost * staked) if each.cost else wording.KNOWLEDGE[each.knowledge],
        )
        for each in progress.next_up
    ]
    return lines or [("You know the whole chart.",)]


def count_lines(counts: dict[str, CountFigures]) -> list[tuple[str, ...]]:
    lines: list[tuple[str, ...]] = [
        (
            title,
            f"{wording.share(it.accuracy)} of {it.answers:,}",
            f"{fixed(it.seconds, 2 if each else 1)} s{each}",
        )
        for kind, (title, each) in _DRILLS.items()
        if (it := counts.get(kind))
    ]
    return lines or [("None yet. They are on the Count tab.",)]
