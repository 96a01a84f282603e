"""The column of settings: the table, you and your count, and then what few need."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from upcard.counting import wording
from upcard.counting.count import Count
from upcard.counting.deviations import IndexSet
from upcard.counting.habits import spots_rising, takes_ace_side_count
from upcard.counting.plan import Plan
from upcard.counting.systems import SYSTEMS
from upcard.errors import InputError
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.count_facts import CountFacts
from upcard_desktop.pages.counting.figures import count_text, short_money
from upcard_desktop.pages.counting.fold import Fold
from upcard_desktop.pages.counting.index_menu import BEST_NUMBERS, indices_text
from upcard_desktop.pages.counting.setting_boxes import LABELS, TICKS, boxes, meant
from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.fields import Amount, Menu
from upcard_desktop.widgets.figures import MINUS, large_number
from upcard_desktop.widgets.panel import Label, Panel, tooltip

_WIDTH = 304
_BETWEEN_PANELS = 8
_SPOTS = ("spots", "two_from", "three_from")
# Each one's rows of settings.
_FOLDS: dict[str, list[tuple[str, ...]]] = {
    "Spots": [_SPOTS],
    "Watch, leave": [("enter_at", "leave_at", "minutes_to_move"), ("no_mid_shoe_entry",)],
    "Count details": [("rounding", "estimate"), ("start", "ace_side_count")],
    "Simulation": [("rounds", "seed")],
}
_SHARES_OF_A_ROW = {"penetration": 9, "seats": 7, "rounds_per_hour": 11}
_USUAL = Plan()


class Settings(QScrollArea):
    # A field of the Plan, and the value that was entered for it.
    entered = Signal(str, object)
    refused = Signal(str)

    def __init__(self, new_count: QAction, edit_count: QAction) -> None:
        super().__init__()
        self.system = Menu()
        self.system.setAccessibleName("Count")
        self.new_button, self.edit_button = _link("New…", new_count), _link("Edit…", edit_count)
        self.facts = CountFacts()
        self.ticks = {name: self._tick(name) for name in TICKS}
        self.sit_out, self.own_chart = self.ticks["sit_out"], self.ticks["own_chart"]
        self.indices = Menu(BEST_NUMBERS, indices_text)
        self.boxes = boxes(self.indices)
        self.folds = {title: Fold(title) for title in _FOLDS}
        self._labels: dict[str, Label] = {}
        self._plan: Plan | None = None
        self._lay_out()

    def show_plan(self, plan: Plan) -> None:
        self._plan, count = plan, plan.count
        self.system.values = list(dict.fromkeys(it.title for it in (*SYSTEMS.values(), *plan.own)))
        self.system.show_value(plan.title)
        self.edit_button.setVisible(plan.is_own)
        self.facts.show_tags(count)
        own = [plan.indices] if isinstance(plan.indices, IndexSet) else []
        self.indices.values = [*BEST_NUMBERS, *own]
        spots = _spot_settings(plan)
        for name, box in self.boxes.items():
            box.show_value(spots[name] if name in spots else getattr(plan, name))
        for name, tick in self.ticks.items():
            tick.setChecked(getattr(plan, name))
        self._labels["chip"].setText(
            "Smallest chip" if plan.chip else f"Smallest chip ({short_money(plan.smallest_chip)})"
        )
        self.sit_out.setEnabled(plan.ramp is None)
        self.ticks["ace_side_count"].setVisible(takes_ace_side_count(count))
        matters = {
            "rounding": _is_rounded(count),
            "estimate": count.balanced,
            "start": not count.balanced,
            "spread": plan.ramp is None,
            "chip": plan.ramp is None,
            "two_from": spots["spots"] != 2,
            "three_from": spots["spots"] != 3,
            "enter_at": not plan.no_mid_shoe_entry,
        }
        for name, enabled in matters.items():
            self.boxes[name].setEnabled(enabled)
            self._labels[name].setEnabled(enabled)
        self._summarise(plan)

    def redraw(self, answers: Answers) -> None:
        if answers.plan != self._plan:
            self.show_plan(answers.plan)
        self.own_chart.setVisible(answers.chart is not None)
        if answers.chart:
            meaning = f"Play “{answers.chart.name}”, from the Strategy page, in place of the best."
            self.own_chart.setToolTip(tooltip(meaning))
        self.facts.redraw(answers)

    def _summarise(self, plan: Plan) -> None:
        count, habits = plan.count, plan.habits
        details = [
            "ace side count" * habits.ace_side_count,
            "" if count.start is None else f"starts at {count_text(count.start)}",
            wording.ROUNDINGS[plan.rounding]
            * (_is_rounded(count) and plan.rounding != _USUAL.rounding),
            wording.ESTIMATES[plan.estimate]
            * (count.balanced and plan.estimate != _USUAL.estimate),
        ]
        rounds = large_number(plan.rounds) + " rounds"
        run = [rounds * (plan.rounds != _USUAL.rounds), f"seed {plan.seed}" * bool(plan.seed)]
        summaries: list[tuple[list[str], str]] = [
            ([wording.spots_text(plan.spots, minus=MINUS)], "one"),
            (wording.coming_and_going(habits, minus=MINUS), "you stay"),
            (details, "usual"),
            (run, rounds),
        ]
        for fold, (in_force, usual) in zip(self.folds.values(), summaries, strict=True):
            fold.summarise([*filter(None, in_force)], usual)

    def _lay_out(self) -> None:
        table, you, count, more = Panel("Table"), Panel("You"), Panel("Count"), Panel()
        table.body.addLayout(self._row("unit", "max_bet"))
        table.body.addLayout(self._row("penetration", "seats", "rounds_per_hour"))
        you.header.addWidget(self.sit_out)
        you.body.addLayout(self._row("bankroll", "risk"))
        you.body.addLayout(self._row("spread", "chip"))
        self._lay_out_count(count)
        for title, fold in self.folds.items():
            for names in _FOLDS[title]:
                fold.body.addLayout(self._row(*names))
            fold.button.toggled.connect(partial(self._reveal, fold))
            more.body.addWidget(fold)
        inside = QWidget()
        column = QVBoxLayout(inside)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(_BETWEEN_PANELS)
        for panel, share in ((table, 10), (you, 10), (count, 13), (more, 9)):
            panel.body.setContentsMargins(14, 6, 14, 8)
            panel.body.setSpacing(2)
            # Spare height goes between the rows.
            for place in range(panel.body.count(), -1, -1):
                panel.body.insertStretch(place, place != 1)
            column.addWidget(panel, share)
        more.body.setSpacing(0)
        inside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(inside)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(_WIDTH)

    def _lay_out_count(self, panel: Panel) -> None:
        panel.header.addWidget(self.facts.kind)
        choice = QHBoxLayout()
        choice.setSpacing(2)
        choice.addWidget(self.system, 1)
        choice.addWidget(self.edit_button)
        choice.addWidget(self.new_button)
        panel.body.addLayout(choice)
        self.facts.add_to(panel.body)
        indices = QHBoxLayout()
        indices.setSpacing(8)
        indices.addWidget(self._label("indices"))
        indices.addWidget(self.indices, 1)
        indices.addWidget(self.own_chart)
        panel.body.addLayout(indices)

    def _row(self, *names: str) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(8)
        for place, name in enumerate(names):
            grid.setColumnStretch(place, _SHARES_OF_A_ROW.get(name, 1))
            if name in self.boxes:
                grid.addWidget(self._label(name), 0, place)
            grid.addWidget(self.ticks.get(name) or self.boxes[name], 1, place)
        return grid

    def _label(self, name: str) -> Label:
        """And sets up its box."""
        (text, meaning), box = LABELS[name], self.boxes[name]
        label = self._labels[name] = Label(text, tone=Tone.MUTED, size=Size.NOTE)
        box.setAccessibleName(text)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.entered.connect(partial(self._enter, name))
        if isinstance(box, Amount):
            box.refused.connect(self.refused)
        for widget in (label, box):
            widget.setToolTip(tooltip(meaning))
        return label

    def _tick(self, name: str) -> QCheckBox:
        text, meaning = TICKS[name]
        tick = QCheckBox(text)
        tick.setFont(font(Size.NOTE))
        tick.setToolTip(tooltip(meaning))
        tick.clicked.connect(lambda: self.entered.emit(name, tick.isChecked()))
        return tick

    def _reveal(self, fold: Fold, is_open: bool) -> None:
        if is_open:
            for other in self.folds.values():
                other.button.setChecked(other is fold)
            # Once the layout has made room for it.
            QTimer.singleShot(30, self, lambda: self.ensureWidgetVisible(fold, 0, 12))

    def _enter(self, name: str, entered: object) -> None:
        value = meant(self.boxes[name], entered)
        if name not in _SPOTS or self._plan is None:
            self.entered.emit(name, value)
        elif value != (spots := _spot_settings(self._plan))[name]:
            spots[name] = value
            try:
                self.entered.emit("spots", spots_rising(*spots.values()))
            except InputError as error:
                self.show_plan(self._plan)
                self.refused.emit(str(error))


def _spot_settings(plan: Plan) -> dict[str, Any]:
    (_, first), *later = plan.spots
    starts = {number: count for count, number in reversed(later)}
    return dict(zip(_SPOTS, (first, starts.get(2), starts.get(3)), strict=True))


def _is_rounded(count: Count) -> bool:
    return count.balanced or (any(tag % 1 for tag in count.tags) and not count.red_sevens)


def _link(text: str, action: QAction) -> Button:
    button = Button(text, kind="link")
    button.setAccessibleName(action.iconText())
    button.setToolTip(tooltip(action.toolTip()))
    button.clicked.connect(action.trigger)
    return button
