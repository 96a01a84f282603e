"""The table of actions. Each line is a button that plays its action."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal, Slot
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from upcard.blackjack.rules.hands import Action
from upcard_desktop.theme import Size, Tone, colors, font
from upcard_desktop.widgets.answer.text import Option
from upcard_desktop.widgets.panel import Label, tooltip

INSET = 8
_NAME_WIDTH = 82
_VALUE_WIDTH = 82
_COST_WIDTH = 66
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

_VALUE_HELP = (
    "What you win or lose on average, as a share of your first bet, "
    "if every later choice is the best one."
)
_COST_HELP = "What you give up on average by choosing this instead of the best play."


class OptionRow(QAbstractButton):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.option = Option(Action.STAND)
        self.stale = False
        self._span = (0.0, 1.0)
        # A click must leave the keyboard with the table.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(18)
        self.setMaximumHeight(34)
        self.clicked.connect(self._choose)

    def sizeHint(self) -> QSize:
        return QSize(_NAME_WIDTH + _VALUE_WIDTH + _COST_WIDTH + 2 * INSET, 18)

    def show_option(self, option: Option, span: tuple[float, float]) -> None:
        """`span` is the lowest and highest value that the bars must reach."""
        self.option, self._span, self.stale = option, span, False
        cost = f"costs {option.cost}" if option.cost.endswith("%") else option.cost
        said = ", ".join(filter(None, (option.name, option.figure, cost, option.reason)))
        self.setAccessibleName(said)
        self.setToolTip(tooltip(f"{said}\nClick to {option.action}."))
        self.update()

    def mark_stale(self) -> None:
        self.stale = True
        self.setAccessibleName(f"{self.option.name}, out of date")
        self.update()

    @Slot()
    def _choose(self) -> None:
        if not self.stale:
            self.chosen.emit(self.option.action)

    def paintEvent(self, event: QPaintEvent) -> None:
        option = self.option
        line = QRectF(self.rect()).adjusted(INSET, 0, -INSET, 0)
        after_name = line.adjusted(_NAME_WIDTH, 0, 0, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_background(painter)
            painter.setFont(font(bold=option.best))
            painter.setPen(self._ink(Tone.TEXT))
            painter.drawText(line, _LEFT, option.name)
            painter.drawText(line.adjusted(0, 0, -_COST_WIDTH, 0), _RIGHT, option.figure)
            painter.setFont(font(Size.NOTE))
            if option.value is None:
                painter.setPen(self._ink(Tone.WARNING))
                reason = painter.fontMetrics().elidedText(
                    option.reason, Qt.TextElideMode.ElideLeft, int(after_name.width())
                )
                painter.drawText(line, _RIGHT, reason)
            else:
                painter.setPen(self._ink(Tone.MUTED))
                painter.drawText(line, _RIGHT, option.cost)
                track = after_name.adjusted(0, 0, -_VALUE_WIDTH - _COST_WIDTH, 0)
                self._paint_bar(painter, track, option.value)

    def _paint_background(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(colors().accent), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
        if self.underMouse():
            painter.setBrush(QColor(colors().selected))
        elif self.option.best and not self.stale:
            painter.setBrush(QColor(colors().good_wash))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)

    def _paint_bar(self, painter: QPainter, track: QRectF, value: float) -> None:
        lowest, highest = self._span
        scale = track.width() / max(highest - lowest, 1)
        zero = track.right() - highest * scale
        middle = track.center().y()
        fill = colors().good if self.option.best and value > 0 else colors().bar
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colors().stale if self.stale else fill))
        painter.drawRoundedRect(QRectF(zero, middle - 5, value * scale, 10).normalized(), 2, 2)
        painter.fillRect(QRectF(round(zero), middle - 8, 1, 16), QColor(colors().border))

    def _ink(self, tone: Tone) -> QColor:
        return (Tone.STALE if self.stale else tone).color


class OptionTable(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Value of each action")
        self.caption = Label(tone=Tone.MUTED, size=Size.SMALL)
        header = QHBoxLayout()
        header.setContentsMargins(INSET, 0, INSET, 1)
        header.addWidget(self.caption, 1)
        header.addWidget(_column_title("value", _VALUE_HELP, 40))
        header.addWidget(_column_title("costs", _COST_HELP, _COST_WIDTH))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(header)
        self._rows = [OptionRow() for _ in Action]
        for row in self._rows:
            row.chosen.connect(self.chosen)
            layout.addWidget(row, 1)
        layout.addStretch()

    @property
    def rows(self) -> list[OptionRow]:
        return [row for row in self._rows if not row.isHidden()]

    def show_options(self, options: Sequence[Option], caption: str) -> None:
        values = [0.0, *(option.value or 0.0 for option in options)]
        self.caption.setText(caption)
        for index, row in enumerate(self._rows):
            row.setVisible(index < len(options))
            if index < len(options):
                row.show_option(options[index], (min(values), max(values)))

    def mark_stale(self) -> None:
        for row in self.rows:
            row.mark_stale()


def _column_title(text: str, meaning: str, width: int) -> Label:
    title = Label(text, tone=Tone.MUTED, size=Size.SMALL)
    title.setAlignment(_RIGHT)
    title.setFixedWidth(width)
    title.setToolTip(tooltip(meaning))
    return title
