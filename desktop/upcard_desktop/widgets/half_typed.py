"""Figures fade while a box shows something other than the number that they come from."""

from PySide6.QtCore import QObject, Qt, QTimer, Slot
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from upcard_desktop.theme import colors
from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.panel import Panel

_VEIL_OPACITY = 0.65
_RECHECK_MS = 30


class Veil(QWidget):
    """Not an opacity effect, which plots escape."""

    def __init__(self, figure: QWidget) -> None:
        super().__init__(figure)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._figure = figure

    def cover(self, box: QWidget | None) -> None:
        """Shown while a `box` is being typed in, unless it would cover that too."""
        self.setGeometry(self._figure.rect())
        self.raise_()
        self.setVisible(box is not None and not self._figure.isAncestorOf(box))

    def paintEvent(self, event: QPaintEvent) -> None:
        panels = self.window().findChildren(Panel)
        on_panel = any(it is not self._figure and it.isAncestorOf(self) for it in panels)
        with QPainter(self) as painter:
            painter.setOpacity(_VEIL_OPACITY)
            painter.fillRect(self.rect(), QColor(colors().panel if on_panel else colors().window))


class FadeWhileTyping(QObject):
    """Covers every box that `form` ever has."""

    def __init__(self, form: QWidget, *figures: QWidget) -> None:
        super().__init__(form)
        self._form = form
        self._veils = [Veil(figure) for figure in figures]
        # A box that is put back by the program, as on Undo, signals nothing.
        self._recheck = QTimer(self, singleShot=True, interval=_RECHECK_MS)
        self._recheck.timeout.connect(self._fade)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._listen)

    def _focused(self) -> QWidget | None:
        box = QApplication.focusWidget()
        return box if box and self._form.isAncestorOf(box) else None

    @Slot()
    def _listen(self) -> None:
        box = self._focused()
        if isinstance(box, Amount):
            box = box.findChild(QLineEdit)
        if isinstance(box, QLineEdit):
            box.textChanged.connect(self._fade, Qt.ConnectionType.UniqueConnection)

    @Slot()
    def _fade(self) -> None:
        box = self._focused()
        typing = box is not None and _is_half_typed(box)
        for veil in self._veils:
            veil.cover(box if typing else None)
        if typing:
            self._recheck.start()


def _is_half_typed(box: QWidget) -> bool:
    if isinstance(box, Amount):
        return not box.hasAcceptableInput() or box.typed() != box.value()
    return isinstance(box, QLineEdit) and box.isModified()
