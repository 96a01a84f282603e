"""The lines of a bet that is being made, to name, price and order."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from upcard.errors import InputError
from upcard.names import LONGEST_NAME
from upcard.side_bets.bets import LARGEST_PAY, MOST_LINES, Line
from upcard.side_bets.pays import typed_pay
from upcard.side_bets.wording import condition_text
from upcard_desktop.history import History
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.panel import Label, tooltip

Lines = tuple[Line, ...]

_EMPTY = (
    "Pick a line on the left, and add it. The first line that the cards meet is the one that "
    "pays, so put the rarest at the top."
)


class _Pay(Amount):
    def __init__(self) -> None:
        super().__init__(-1, LARGEST_PAY, places=15, read=typed_pay)
        self.setFixedWidth(96)
        self.setToolTip(tooltip("As in 25, 3:2 or push. A push shows as 0, and a loss as -1."))

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}"


class LineRow(QWidget):
    """It stays in its place, and shows whichever line is there."""

    def __init__(self, number: int, line: Line) -> None:
        super().__init__()
        self.line, self._number = line, number
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.name.setAccessibleName(f"Name of line {number}")
        self.pay = _Pay()
        self.pay.setAccessibleName(f"The pay of line {number}")
        top = QHBoxLayout()
        top.setSpacing(6)
        top.addWidget(self.name, 1)
        top.addWidget(self.pay)
        top.addWidget(Label("to 1", tone=Tone.MUTED))
        self.up = self._button(top, "↑", f"Move line {number} up", "Alt+Up")
        self.down = self._button(top, "↓", f"Move line {number} down", "Alt+Down")
        self.remove = self._button(top, "✕", f"Remove line {number}", "Alt+Delete")
        self.controls: list[QWidget] = [self.name, self.pay, self.up, self.down, self.remove]
        self.condition = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.note = Label(size=Size.NOTE, wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 6, 0)
        layout.setSpacing(2)
        layout.addLayout(top)
        layout.addWidget(self.condition)
        layout.addWidget(self.note)

    def show_line(self, line: Line) -> None:
        if line.when != self.line.when:
            self.note.clear()
        self.line = line
        if self.name.text() != line.name:
            self.name.setText(line.name)
            self.name.setCursorPosition(0)
        # Even if it is the same, since the box may hold half-typed text.
        with QSignalBlocker(self.pay):
            self.pay.setValue(line.pays)
        self.condition.setText(condition_text(line.when))

    def show_note(self, text: str, is_warning: bool) -> None:
        self.note.setText(f"⚠ {text}" if is_warning else text)
        self.note.set_tone(Tone.WARNING if is_warning else Tone.TEXT)
        self.name.setAccessibleDescription(f"{self.condition.text()}. {text}")

    def typed(self) -> Line:
        if not self.name.text().strip():
            raise InputError(f"line {self._number} needs a name")
        return replace(self.line, name=self.name.text(), pays=self.pay.typed())

    def _button(self, row: QHBoxLayout, sign: str, name: str, keys: str) -> QToolButton:
        button = QToolButton()
        button.setText(sign)
        button.setAccessibleName(name)
        shown = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
        button.setToolTip(tooltip(f"{name} ({shown})"))
        shortcut = QShortcut(QKeySequence(keys), self)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(button.click)
        row.addWidget(button)
        return button


class LineRows(QScrollArea):
    # What `typed` gives may have changed.
    edited = Signal()
    refused = Signal(str)

    def __init__(self, history: History[Lines], before: QWidget) -> None:
        """Tab comes to the first row from `before`."""
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._history, self._before = history, before
        self._made: list[LineRow] = []
        self._empty = Label(_EMPTY, tone=Tone.MUTED, wrap=True)
        body = QWidget()
        self._column = QVBoxLayout(body)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(GAP)
        self._column.addWidget(self._empty)
        self._column.addStretch(1)
        self.setWidget(body)
        body.setAutoFillBackground(False)
        history.changed.connect(self.draw)

    @property
    def rows(self) -> list[LineRow]:
        return self._made[: len(self._history.scenario)]

    def typed(self) -> Lines:
        """As the boxes are now, or an InputError."""
        return tuple(row.typed() for row in self.rows)

    @Slot(object)
    def add(self, line: Line) -> None:
        self._enter()
        if len(self.rows) == MOST_LINES:
            self.refused.emit(f"a side bet has at most {MOST_LINES} lines")
            return
        self._history.apply((*self._history.scenario, line), "new line")
        # Once the row has been laid out.
        QTimer.singleShot(20, self, partial(self.ensureWidgetVisible, self.rows[-1]))

    @Slot()
    def draw(self) -> None:
        lines = self._history.scenario
        for line in lines[len(self._made) :]:
            self._make_row(line)
        for place, (row, line) in enumerate(zip(self._made, lines, strict=False)):
            row.show_line(line)
            row.up.setEnabled(place > 0)
            row.down.setEnabled(place < len(lines) - 1)
        for place, row in enumerate(self._made):
            row.setVisible(place < len(lines))
        self._empty.setVisible(not lines)
        self.edited.emit()

    def _make_row(self, line: Line) -> None:
        place = len(self._made)
        row = LineRow(place + 1, line)
        self._column.insertWidget(place, row)
        last = self._made[-1].controls[-1] if self._made else self._before
        for earlier, later in zip([last, *row.controls], row.controls, strict=False):
            QWidget.setTabOrder(earlier, later)
        self._made.append(row)
        row.name.textEdited.connect(self.edited)
        row.pay.edited.connect(self.edited)
        row.pay.refused.connect(self.refused)
        row.name.editingFinished.connect(self._enter)
        row.pay.entered.connect(self._enter)
        row.up.clicked.connect(partial(self._move, place, place - 1))
        row.down.clicked.connect(partial(self._move, place, place + 1))
        row.remove.clicked.connect(partial(self._remove, place))

    @Slot()
    def _enter(self) -> None:
        # A fault is on show already, and stays there to be put right.
        with suppress(InputError):
            self._history.apply(self.typed(), "edit")

    def _move(self, place: int, to: int) -> None:
        self._enter()
        lines, controls = list(self._history.scenario), self.rows[place].controls
        held = next((at for at, it in enumerate(controls) if it.hasFocus()), 0)
        lines.insert(to, lines.pop(place))
        self._history.apply(tuple(lines), "move")
        # The keyboard goes with the line.
        row = self.rows[to]
        control = row.controls[held] if row.controls[held].isEnabled() else row.name
        control.setFocus(Qt.FocusReason.TabFocusReason)
        self.ensureWidgetVisible(row)

    def _remove(self, place: int) -> None:
        self._enter()
        lines = self._history.scenario
        self._history.apply(lines[:place] + lines[place + 1 :], "removal")
        rows = self.rows
        (rows[min(place, len(rows) - 1)].remove if rows else self._before).setFocus()
