"""The column of settings: the count, the game, the bets and the simulation."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from upcard.cards import Value
from upcard.counting import limits
from upcard.counting.count import Estimate, Rounding
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard.counting.ramp import LARGEST_SPREAD, LARGEST_SUM, LARGEST_UNIT
from upcard.counting.systems import SYSTEMS
from upcard.counting.wording import count_kind, count_options, count_start
from upcard.figures import fixed
from upcard.numbers import money, spread
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.figures import count_text, large_number
from upcard_desktop.pages.counting.index_menu import BEST_NUMBERS, indices_text
from upcard_desktop.theme import GAP, Size, Tone, font
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.fields import Amount, Digits, Menu, Share
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, tooltip

_WIDTH = 304
_ROUNDINGS = {
    Rounding.FLOOR: "Down",
    Rounding.TRUNCATE: "Toward zero",
    Rounding.NEAREST: "To nearest",
}
_ESTIMATES = {
    Estimate.EXACT: "Exact card",
    Estimate.QUARTER: "Quarter deck",
    Estimate.HALF: "Half deck",
    Estimate.DECK: "Whole deck",
}
# By the Plan's field: its label, and what it means.
LABELS = {
    "rounding": ("Rounding", "How the count is made whole, for bets and indices."),
    "estimate": (
        "Decks left, to the",
        "How finely you judge the decks left. The true count is the running count divided by them.",
    ),
    "penetration": (
        "Penetration",
        "The share of the shoe that is dealt before a shuffle, such as 75% or 4.5/6. "
        "0 shuffles after every round.",
    ),
    "seats": ("Seats", "The players at the table. You sit last, and the others follow the chart."),
    "indices": (
        "Indices",
        "An index is the count at which a play changes. Use some of the most valuable, or make a "
        "set of your own on the Indices tab.",
    ),
    "rounds_per_hour": ("Rounds an hour", "About 200 alone, and 60 at a full table."),
    "bankroll": ("Bankroll", "All the money that you are prepared to lose, in any currency."),
    "spread": ("Spread", "The largest bet allowed, in minimum bets."),
    "unit": (
        "Minimum bet",
        "Enter 0 for automatic: the size at which the bankroll grows fastest (the Kelly size). "
        "Half of that wins half as much, with far less risk.",
    ),
    "rounds": ("Rounds", "How many to simulate. Four times as many halves the errors."),
    "seed": ("Seed", "Chooses the shuffles. The same seed gives the same figures."),
}
_CORRELATIONS = (
    "How closely the tags follow the exact effect of each card, on your edge and on the "
    "insurance bet. 1 is perfect."
)


class Settings(QWidget):
    # A field of the Plan, and the value that was entered for it.
    entered = Signal(str, object)
    refused = Signal(str)

    def __init__(self, new_count: QAction, edit_count: QAction) -> None:
        super().__init__()
        self.system = Menu()
        self.system.setAccessibleName("Count")
        self.new_button, self.edit_button = _link("New…", new_count), _link("Edit…", edit_count)
        self.kind = Label(tone=Tone.MUTED, size=Size.SMALL)
        self.tags = [Label(size=Size.NOTE) for _ in Value]
        self.correlations = ElidedLabel(size=Size.NOTE)
        self.correlations.setToolTip(tooltip(_CORRELATIONS))
        self.split_note = ElidedLabel(
            "With CDP1 splits, not perfect ones", tone=Tone.MUTED, size=Size.SMALL
        )
        self.sit_out = QCheckBox("Sit out")
        self.sit_out.setToolTip(tooltip("Watch without betting while the count is poor."))
        self.sit_out.clicked.connect(lambda: self._enter("sit_out", self.sit_out.isChecked()))
        self.own_chart = QCheckBox("Play my chart")
        self.own_chart.setFont(font(Size.NOTE))
        self.own_chart.clicked.connect(lambda: self._enter("own_chart", self.own_chart.isChecked()))
        self.indices = Menu(BEST_NUMBERS, indices_text)
        self.boxes = _boxes(self.indices)
        self._labels: dict[str, Label] = {}
        self._plan: Plan | None = None
        self._lay_out()

    def show_plan(self, plan: Plan) -> None:
        self._plan, count = plan, plan.count
        self.system.values = [each.title for each in (*SYSTEMS.values(), *plan.own)]
        self.system.show_value(plan.title)
        self.edit_button.setVisible(plan.is_own)
        for label, tag in zip(self.tags, count.tags, strict=True):
            label.setText(_tag_text(tag))
            label.set_tone(Tone.TEXT if tag else Tone.MUTED)
        own = [plan.indices] if isinstance(plan.indices, IndexSet) else []
        self.indices.values = [*BEST_NUMBERS, *own]
        self.own_chart.setChecked(plan.own_chart)
        shown = {"unit": plan.unit or 0}
        for name, box in self.boxes.items():
            box.show_value(shown.get(name, getattr(plan, name)))
        self.sit_out.setChecked(plan.sit_out)
        self.sit_out.setEnabled(plan.ramp is None)
        matters = {
            "rounding": count.balanced or any(tag % 1 for tag in count.tags),
            "estimate": count.balanced,
            "spread": plan.ramp is None,
            "unit": plan.ramp is None,
        }
        for name, enabled in matters.items():
            self.boxes[name].setEnabled(enabled)
            self._labels[name].setEnabled(enabled)

    def redraw(self, answers: Answers) -> None:
        if answers.plan != self._plan:
            self.show_plan(answers.plan)
        self.own_chart.setVisible(answers.chart is not None)
        if answers.chart:
            meaning = f"Play “{answers.chart.name}”, from the Strategy page, in place of the best."
            self.own_chart.setToolTip(tooltip(meaning))
        exact = answers.exact.value
        options = count_options(answers.game, minus=MINUS)
        self.kind.setText(_kind_text(answers.game))
        self.kind.setToolTip(tooltip(f"Bets and indices go by the {options}."))
        self.correlations.set_tone(Tone.MUTED if exact else Tone.STALE)
        self.split_note.setVisible(bool(answers.split_note))
        self.split_note.setToolTip(tooltip(answers.split_note))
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

    def _lay_out(self) -> None:
        count = Panel("Count")
        count.header.addWidget(self.kind)
        choice = QHBoxLayout()
        choice.setSpacing(2)
        choice.addWidget(self.system, 1)
        choice.addWidget(self.edit_button)
        choice.addWidget(self.new_button)
        count.body.addLayout(choice)
        count.body.addLayout(self._tag_grid())
        count.body.addWidget(self.correlations)
        count.body.addWidget(self.split_note)
        play = Panel("Play")
        play.header.addWidget(self.own_chart)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        for panel, names in (
            (count, ("rounding", "estimate")),
            (play, ("penetration", "seats", "indices", "rounds_per_hour")),
            (Panel("Bets"), ("bankroll", "spread", "unit", "sit_out")),
            (Panel("Simulation"), ("rounds", "seed")),
        ):
            panel.body.setContentsMargins(14, 7, 14, 9)
            panel.body.setSpacing(2)
            for pair in zip(names[::2], names[1::2], strict=True):
                panel.body.addLayout(self._side_by_side(pair))
            # Spare height goes between the rows.
            for place in range(panel.body.count(), -1, -1):
                panel.body.insertStretch(place, 1)
            panel.body.setStretch(1, 0)
            column.addWidget(panel, panel.body.count())
        self.setFixedWidth(_WIDTH)

    def _tag_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(0)
        for place, (value, tag) in enumerate(zip(Value, self.tags, strict=True)):
            card = Label(value.symbol.replace("T", "10"), tone=Tone.MUTED, size=Size.SMALL)
            for row, label in enumerate((card, tag)):
                label.setAlignment(Qt.AlignmentFlag.AlignCenter)
                grid.addWidget(label, row, place)
            grid.setColumnStretch(place, 1)
        return grid

    def _side_by_side(self, names: tuple[str, str]) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(8)
        for place, name in enumerate(names):
            grid.setColumnStretch(place, 1)
            if name == "sit_out":
                grid.addWidget(self.sit_out, 1, place)
                continue
            (text, meaning), box = LABELS[name], self.boxes[name]
            label = self._labels[name] = Label(text, tone=Tone.MUTED, size=Size.NOTE)
            box.setAccessibleName(text)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.entered.connect(partial(self._enter, name))
            if isinstance(box, Amount):
                box.refused.connect(self.refused)
            for row, widget in enumerate((label, box)):
                widget.setToolTip(tooltip(meaning))
                grid.addWidget(widget, row, place)
        return grid

    def _enter(self, name: str, value: float) -> None:
        self.entered.emit(name, (value or None) if name == "unit" else value)


def _boxes(indices: Menu) -> dict[str, Menu | Amount | Digits]:
    penetration = Share()
    penetration.setSpecialValueText("One round")
    unit = Amount(0, LARGEST_UNIT, places=2, step=5, prefix="$", read=money)
    unit.setSpecialValueText("Automatic")
    return {
        "rounding": Menu(Rounding, _ROUNDINGS.__getitem__),
        "estimate": Menu(Estimate, _ESTIMATES.__getitem__),
        "penetration": penetration,
        "seats": Amount(1, limits.MOST_SEATS),
        "indices": indices,
        "rounds_per_hour": Amount(1, limits.MOST_ROUNDS_PER_HOUR, step=10),
        "bankroll": Amount(
            limits.SMALLEST_SUM, LARGEST_SUM, places=2, step=1000, prefix="$", read=money
        ),
        "spread": Amount(
            1, LARGEST_SPREAD, prefix="1 to ", read=partial(spread, highest=LARGEST_SPREAD)
        ),
        "unit": unit,
        "rounds": Menu((10**power for power in range(6, 11)), large_number),
        "seed": Digits(),
    }


def _kind_text(game: CountedGame) -> str:
    if not game.count.balanced:
        return count_start(game, minus=MINUS)
    start = f", running from {count_text(game.start)}" if game.start else ""
    return count_kind(game.count) + start


def _tag_text(tag: float) -> str:
    return count_text(tag).replace("0.5" if abs(tag) < 1 else ".5", "½")


def _link(text: str, action: QAction) -> Button:
    button = Button(text, kind="link")
    button.setAccessibleName(action.iconText())
    button.setToolTip(tooltip(action.toolTip()))
    button.clicked.connect(action.trigger)
    return button
