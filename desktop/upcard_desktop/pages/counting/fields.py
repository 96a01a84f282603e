"""The boxes that settings are typed or chosen in. Each signals only what the user does."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QEvent, QLocale, QObject, QSignalBlocker, Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QSizePolicy, QWidget

_ARROWS_AND_MARGINS = 44
_WIDEST = 184


class Menu(QComboBox):
    entered = Signal(object)

    def __init__(self, values: Iterable[Any] = (), text_of: Callable[[Any], str] = str) -> None:
        super().__init__()
        self.values = list(values)
        self._listed: list[Any] = []
        self._text_of = text_of
        self.setMaxVisibleItems(16)
        self.activated.connect(self._on_choice)
        _prepare(self)

    def show_value(self, value: Any) -> None:
        """One that is not on the menu, as from a file, joins it while it is in use."""
        listed = self.values if value in self.values else sorted([*self.values, value])
        if listed != self._listed:
            self._listed = listed
            self.clear()
            self.addItems([self._text_of(each) for each in listed])
        self.setCurrentIndex(listed.index(value))

    @Slot(int)
    def _on_choice(self, place: int) -> None:
        self.entered.emit(self._listed[place])


class Amount(QDoubleSpinBox):
    """A number, written as the page writes its own, whatever the system's language."""

    entered = Signal(object)

    def __init__(
        self, lowest: float, highest: float, *, places: int = 0, step: float = 1, prefix: str = ""
    ) -> None:
        super().__init__()
        self.setLocale(QLocale(QLocale.Language.English, QLocale.Country.UnitedStates))
        self.setDecimals(places)
        self.setRange(lowest, highest)
        self.setSingleStep(step)
        self.setPrefix(prefix)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(self._on_value)
        self.installEventFilter(_UndoKeys(self.lineEdit()))
        _prepare(self)

    def show_value(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)
        # A long sum takes room from its neighbour.
        width = self.fontMetrics().horizontalAdvance(self.text()) + _ARROWS_AND_MARGINS
        self.setMinimumWidth(min(width, _WIDEST))

    def textFromValue(self, value: float) -> str:
        text = f"{value:,.{self.decimals()}f}"
        whole, _, decimals = text.partition(".")
        return text if decimals.strip("0") else whole

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        """Qt refuses a key that would leave the commas out of place, as editing 10,000 does."""
        state = super().validate(text.replace(",", ""), position)[0]
        return state, text, position

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(text.replace(",", ""))

    @Slot(float)
    def _on_value(self, value: float) -> None:
        self.entered.emit(value if self.decimals() else round(value))


class Digits(QLineEdit):
    """A whole number too long for a spin box. Anything else is passed on as text, to be refused."""

    entered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setMaxLength(40)
        self.editingFinished.connect(self._on_finish)
        self.installEventFilter(_UndoKeys(self))
        _prepare(self)

    def show_value(self, value: float) -> None:
        self.setText(str(value))

    @Slot()
    def _on_finish(self) -> None:
        text = self.text().strip()
        self.entered.emit(int(text) if text.isdecimal() else text)


class _UndoKeys(QObject):
    """Leaves Undo and Redo to the page, unless something has been typed and not yet entered."""

    def __init__(self, box: QLineEdit) -> None:
        super().__init__(box)
        self._box = box
        box.editingFinished.connect(self._forget_typing)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        keys = QKeySequence.StandardKey
        return (event.matches(keys.Undo) or event.matches(keys.Redo)) and not self._box.isModified()

    @Slot()
    def _forget_typing(self) -> None:
        self._box.setModified(False)


def _prepare(box: QWidget) -> None:
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    # A drop is meant for the window.
    for each in (box, *box.findChildren(QLineEdit)):
        each.setAcceptDrops(False)
