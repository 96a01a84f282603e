"""The rounded panel and the labels that every page is made of."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from upcard_desktop.theme import Size, Tone, font


def tooltip(text: str) -> str:
    """Plain text as a tooltip: Qt wraps only rich text, and would obey any markup in it."""
    return "<qt>" + escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def sentence(message: str) -> str:
    """An error's message, which starts small and has no full stop, as a sentence."""
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?")) else ".")


class Label(QLabel):
    """Plain text, never markup, in one of the theme's tones."""

    def __init__(
        self,
        text: str = "",
        *,
        tone: Tone = Tone.TEXT,
        size: int = Size.BODY,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(font(size, bold=bold))
        self.setWordWrap(wrap)
        self.tone = tone
        self.setProperty("tone", tone.value)

    def set_size(self, size: Size) -> None:
        # Not setFont: the stylesheet would put the first font back at its next polish.
        self._restyle("type_size", size.name)

    def set_tone(self, tone: Tone) -> None:
        self.tone = tone
        self._restyle("tone", tone.value)

    def _restyle(self, name: str, value: str) -> None:
        if value != self.property(name):
            self.setProperty(name, value)
            # A stylesheet reads properties only when it polishes.
            self.style().polish(self)
            self.update()


class ElidedLabel(Label):
    """One line that ends in an ellipsis, rather than widen the window."""

    def set_tone(self, tone: Tone) -> None:
        # It paints its own text, so it is spared the stylesheet's slow polish.
        if tone is not self.tone:
            self.tone = tone
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.setPen(self.tone.color)
            painter.drawText(area, self.alignment(), text)


class Heading(Label):
    """A small heading in capitals; screen readers get the text as written."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, tone=Tone.MUTED)
        capitals = font(Size.SMALL)
        capitals.setCapitalization(QFont.Capitalization.AllUppercase)
        capitals.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.4)
        self.setFont(capitals)


class Panel(QFrame):
    """Add content to `body`, and anything that belongs right of the heading to `header`."""

    def __init__(self, heading: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(heading)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(16, 12, 16, 12)
        self.body.setSpacing(6)
        self.heading = Heading(heading)
        self.header = QHBoxLayout()
        self.header.addWidget(self.heading, 1)
        self.body.addLayout(self.header)
        if not heading:
            self.heading.hide()
