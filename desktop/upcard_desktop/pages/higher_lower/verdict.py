"""The answer first and large, then each alternative with what it costs."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Slot
from PySide6.QtGui import QAction, QColor, QGuiApplication, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from upcard_desktop.extras import Extra, Extras
from upcard_desktop.theme import Size, Tone, colors
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, tooltip
from upcard_desktop.widgets.progress import ProgressStrip

_INSET = 8
_MOST_LINES = 4
_COLUMN_GAP = 12
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Alternative(NamedTuple):
    name: str
    figure: str
    aside: str
    share: float  # how much of its bar is filled
    best: bool = False


@dataclass(frozen=True, slots=True)
class Verdict:
    heading: str
    title: str
    summary: str
    alternatives: tuple[Alternative, ...] = ()
    columns: tuple[str, str] = ("", "")
    note: str = ""
    tone: Tone = Tone.TEXT
    time_taken: str = ""

    def as_text(self) -> str:
        table = [("", *self.columns), *(each[:3] for each in self.alternatives)]
        lines = ["\t".join(cells) for cells in table if any(cells)]
        parts = (f"{self.heading}: {self.title}", self.summary, *lines, self.note)
        return "\n".join(filter(None, parts))


class _Line(QWidget):
    """A name, a bar, a figure and an aside; with no alternative, the titles of the columns."""

    def __init__(self, *sizes: Size) -> None:
        super().__init__()
        self.alternative: Alternative | None = None
        self.stale = False
        self.labels = [Label(size=size, tone=Tone.MUTED) for size in sizes]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(_INSET, 0, _INSET, 0)
        layout.setSpacing(0)
        for label in self.labels:
            layout.addWidget(label)
        layout.insertStretch(1, 1)
        for label in self.labels[1:]:
            label.setAlignment(_RIGHT)

    def write(self, *texts: str) -> None:
        for label, text in zip(self.labels, texts, strict=True):
            label.setText(text)
            label.set_tone(Tone.MUTED)

    def show_alternative(self, alternative: Alternative) -> None:
        self.alternative, self.stale = alternative, False
        self.write(*alternative[:3])
        for label in self.labels[:2]:
            label.set_tone(Tone.TEXT)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.alternative is None:
            return
        best = self.alternative.best and not self.stale
        left = self.labels[0].geometry().right()
        length = max(0, self.labels[1].x() - left) * self.alternative.share
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if best:
                painter.setBrush(QColor(colors().good_wash))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0, 1, 0, -1), 6, 6)
            painter.setBrush(QColor(colors().good if best else colors().bar))
            painter.drawRoundedRect(QRectF(left, self.height() / 2 - 5, length, 10), 2, 2)


class VerdictPanel(Panel):
    def __init__(self, extras: Extras) -> None:
        super().__init__("Answer")
        self._extras = extras
        extras.changed.connect(self._follow_extras)
        # The verdict on show, while it is current.
        self.verdict: Verdict | None = None
        # What a copy begins with.
        self.question = ""
        self.title = ElidedLabel(size=Size.ANSWER, bold=True)
        self.time_taken = Label(tone=Tone.MUTED, size=Size.SMALL)
        self.time_taken.setToolTip(tooltip("How long the exact calculation took."))
        self.summary = Label(wrap=True)
        self.note = Label(size=Size.SMALL, wrap=True)
        self.progress = ProgressStrip("Solving")
        self.resume_button = Button("Solve it after all")
        self.resume_button.hide()
        self._titles = _Line(Size.SMALL, Size.SMALL, Size.SMALL)
        self._lines = [_Line(Size.BODY, Size.BODY, Size.NOTE) for _ in range(_MOST_LINES)]
        self.copy_action = QAction("Copy the &answer", self)
        self.copy_action.setShortcut(QKeySequence.StandardKey.Copy)
        self.copy_action.triggered.connect(self._copy)
        self.addAction(self.copy_action)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._lay_out()

    def _lay_out(self) -> None:
        self.body.setContentsMargins(_INSET, 10, _INSET, 8)
        self.body.setSpacing(2)
        self.header.addWidget(self.time_taken)
        texts = (self.heading, self.time_taken, self.title, self.summary, self.note, self.progress)
        for widget in texts:
            widget.setContentsMargins(_INSET, 0, _INSET, 0)
        self.body.addWidget(self.title)
        self.body.addWidget(self.summary)
        self.body.addSpacing(4)
        self.body.addWidget(self._titles)
        for line in self._lines:
            line.setMaximumHeight(32)
            self.body.addWidget(line, 100)
        self.body.addStretch(1)
        self.body.addWidget(self.note)
        self.body.addWidget(self.progress)
        self.body.addWidget(self.resume_button)

    def show_verdict(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.copy_action.setEnabled(True)
        self.heading.setText(verdict.heading)
        self.title.set_size(Size.ANSWER if verdict.tone is Tone.GOOD else Size.TITLE)
        for label, text, tone in (
            (self.title, verdict.title, verdict.tone),
            (self.time_taken, verdict.time_taken, Tone.MUTED),
            (self.summary, verdict.summary, Tone.TEXT),
            (self.note, verdict.note, Tone.MUTED),
        ):
            label.setText(text)
            label.set_tone(tone)
            label.setVisible(bool(text))
        self._follow_extras()
        self._titles.write("", *verdict.columns)
        self._titles.setVisible(bool(verdict.alternatives))
        for line, alternative in zip(self._lines, verdict.alternatives, strict=False):
            line.show_alternative(alternative)
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(verdict.alternatives))
        self._align_columns((self._titles, *self._lines[: len(verdict.alternatives)]))
        self.progress.hide()
        self.resume_button.hide()

    def _follow_extras(self) -> None:
        self.time_taken.setVisible(self._extras.shows(Extra.TIMINGS))

    def _align_columns(self, lines: tuple[_Line, ...]) -> None:
        """Each as wide as its longest text, which leaves the rest to the bars."""
        for column in zip(*(line.labels for line in lines), strict=True):
            width = max(each.fontMetrics().horizontalAdvance(each.text()) for each in column)
            for label in column:
                label.setFixedWidth(width + _COLUMN_GAP)

    def mark_stale(self) -> None:
        self.verdict = None
        self.copy_action.setEnabled(False)
        self.progress.hide()
        self.resume_button.hide()
        cells = [label for line in self._lines for label in line.labels]
        for label in (self.title, self.time_taken, self.summary, self.note, *cells):
            label.set_tone(Tone.STALE)
        for line in self._lines:
            line.stale = True
            line.update()

    @Slot()
    def _copy(self) -> None:
        if self.verdict is not None:
            QGuiApplication.clipboard().setText(f"{self.question}\n\n{self.verdict.as_text()}")
