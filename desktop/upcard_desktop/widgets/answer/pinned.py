"""A hand kept for comparison, beside the current one."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.wording import action_name, summary
from upcard.exports.game_context import shoe_summary
from upcard.figures import percent
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.answer.context import Context
from upcard_desktop.widgets.answer.options import INSET
from upcard_desktop.widgets.answer.sentences import surrenders_early
from upcard_desktop.widgets.figures import signed_percent
from upcard_desktop.widgets.panel import ElidedLabel, Label, tooltip

_BUSTS = "A hit busts"
_ROWS = (*(action_name(action, False) for action in Action), _BUSTS)
_TALLEST_ROW = 26
_BEST = "✓ "


class Shown(NamedTuple):
    analysis: HandAnalysis
    context: Context


class PinnedTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The pinned hand beside this one")
        grid = QGridLayout(self)
        grid.setContentsMargins(INSET, 0, INSET, 0)
        grid.setVerticalSpacing(0)
        self.titles = [ElidedLabel(size=Size.NOTE, bold=True) for _ in range(2)]
        self.cells = {name: [ElidedLabel(text) for text in (name, "", "")] for name in _ROWS}
        self.note = Label(size=Size.SMALL, wrap=True)
        for row, labels in enumerate([[ElidedLabel(), *self.titles], *self.cells.values()]):
            for column, label in enumerate(labels):
                if column:
                    label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                label.setMinimumHeight(Size.BODY)
                label.setMaximumHeight(_TALLEST_ROW)
                label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
                grid.addWidget(label, row, column)
                grid.setColumnStretch(column, 4 if column else 3)
        grid.addWidget(self.note, len(_ROWS) + 1, 0, 1, 3)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)

    def show_hands(self, pinned: Shown, now: Shown) -> None:
        columns = [_figures(pinned), _figures(now)]
        for title, whose, hand in zip(self.titles, ("Pinned", "Now"), (pinned, now), strict=True):
            title.setText(hand.context.cards)
            title.setAccessibleName(f"{whose}: {title.text()}")
            title.setToolTip(tooltip(f"{whose}: {_question(hand.context)}"))
            title.set_tone(Tone.TEXT)
        for name, labels in self.cells.items():
            for label in labels:
                label.setVisible(any(name in column for column in columns))
            for cell, column, title in zip(labels[1:], columns, self.titles, strict=True):
                cell.setText(column.get(name, "–"))
                cell.setAccessibleName(f"{title.accessibleName()}, {name}: {cell.text()}")
                cell.set_tone(Tone.GOOD if cell.text().startswith(_BEST) else Tone.TEXT)
        cautions = _cautions(pinned.context, now.context)
        if pinned.analysis.before_peek or now.analysis.before_peek:
            cautions.append("Values are from after the peek.")
        self.note.setText(" ".join(["Left is pinned.", *(cautions or ["Same shoe and rules."])]))
        self.note.set_tone(Tone.WARNING if cautions else Tone.MUTED)

    def mark_stale(self) -> None:
        for label in (self.titles[1], self.note, *(row[2] for row in self.cells.values())):
            label.set_tone(Tone.STALE)


def _figures(hand: Shown) -> dict[str, str]:
    analysis, context = hand
    best = Action.SURRENDER if surrenders_early(analysis) else analysis.best
    figures = {action_name(action, False): "no value" for action in analysis.unavailable}
    for action, value in analysis.ev.items():
        figures[action_name(action, False)] = _BEST * (action is best) + signed_percent(value)
    if (bust := context.bust_chance(analysis)) is not None:
        figures[_BUSTS] = percent(bust, 1)
    return figures


def _cautions(pinned: Context, now: Context) -> list[str]:
    cautions = []
    if pinned.stand_in:
        cautions.append(f"It is by {pinned.quick_splits}.")
    if (old := pinned.question) and (new := now.question):
        changed = ["another shoe"] * (old.shoe != new.shoe) + ["other rules"] * (
            old.rules != new.rules
        )
        if changed:
            cautions.append(f"It had {' and '.join(changed)}.")
    if pinned.kind:
        cautions.append(f"It is {pinned.kind}{', with the hands waiting' * pinned.together}.")
    return cautions


def _question(context: Context) -> str:
    if (asked := context.question) is None:
        return ""
    return "\n".join((context.cards, shoe_summary(asked.shoe, asked.rules), summary(asked.rules)))
