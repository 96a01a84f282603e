"""Holds the form whole where the screen has room, and scrolls it where it has not."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Slot
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QFrame, QScrollArea, QWidget

_BAR_GAP = 6


class Scroller(QScrollArea):
    def __init__(self, form: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._form = form
        self.setWidget(form)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().rangeChanged.connect(self._keep_clear_of_bar)
        for box in (*form.findChildren(QComboBox), *form.findChildren(QAbstractSpinBox)):
            box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            box.installEventFilter(self)

    def sizeHint(self) -> QSize:
        wanted = self._form.sizeHint()
        return wanted.expandedTo(QSize(0, self._form.heightForWidth(wanted.width())))

    def minimumSizeHint(self) -> QSize:
        bar = self.verticalScrollBar().sizeHint().width() + _BAR_GAP
        return QSize(self._form.minimumSizeHint().width() + bar, super().minimumSizeHint().height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling past a list must not change its rule."""
        is_box = isinstance(watched, QComboBox | QAbstractSpinBox)
        if is_box and event.type() is QEvent.Type.Wheel and self.verticalScrollBar().isVisible():
            event.ignore()
            return True
        return super().eventFilter(watched, event)

    @Slot(int, int)
    def _keep_clear_of_bar(self, top: int, bottom: int) -> None:
        self.setViewportMargins(0, 0, _BAR_GAP if bottom > top else 0, 0)
