"""The plot as a page sees it. pyqtgraph is slow to import, so that waits until one is drawn."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from upcard_desktop.theme import Size
from upcard_desktop.widgets.panel import ElidedLabel, Heading
from upcard_desktop.widgets.plot.drawing import Drawing

if TYPE_CHECKING:
    from upcard_desktop.widgets.plot.canvas import Canvas


class Plot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.canvas: Canvas | None = None
        self.heading = Heading()
        self.readout = ElidedLabel(size=Size.NOTE)
        self.readout.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(4, 0, 4, 0)
        self._layout.setSpacing(4)
        self._layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        header = QHBoxLayout()
        header.addWidget(self.heading)
        header.addWidget(self.readout, 1)
        self._layout.addLayout(header)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        # Holds the canvas's place in the Tab order, which is settled before it exists.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_drawing(self, drawing: Drawing) -> None:
        if self.canvas is None:
            from upcard_desktop.widgets.plot.canvas import Canvas

            self.canvas = Canvas(self)
            self.canvas.read.connect(self.readout.setText)
            self._layout.addWidget(self.canvas, 1)
            self.setTabOrder(self, self.canvas)
            self.setFocusProxy(self.canvas)
        self.heading.setText(drawing.up.title)
        self.canvas.setAccessibleName(f"{drawing.up.title}, by {drawing.across.title.lower()}")
        self.canvas.draw(drawing)

    def mark_stale(self) -> None:
        if self.canvas is not None:
            self.canvas.mark_stale()
