"""The boxes that settings are typed or chosen in. Each signals only what the user does."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal, Slot
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QSizePolicy

from upcard.checks import real_number, whole_number
from upcard.errors import InputError
from upcard.numbers import number, share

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
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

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
    """A number, read as the commands read theirs, whatever the system's language.

    No key is held back, since dropping one changes the number. Bad text is refused whole.
    """

    entered = Signal(object)
    # What `typed` gives may have changed, whether or not it has been entered.
    edited = Signal()
    # Why what was typed has been put back.
    refused = Signal(str)

    def __init__(
        self,
        lowest: float,
        highest: float,
        *,
        places: int = 0,
        step: float = 1,
        prefix: str = "",
        read: Callable[[str], Any] | None = None,
    ) -> None:
        super().__init__()
        # Not Qt's own prefix, which it would add to whatever is typed.
        self._prefix = prefix
        self._read = read or partial(number, highest=0 if places else highest)
        self._limits = lowest, highest
        self.setDecimals(places)
        self.setRange(lowest, highest)
        self.setSingleStep(step)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(self._on_value)
        self.installEventFilter(_UndoKeys(self.lineEdit()))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # A drop is meant for the window.
        self.lineEdit().setAcceptDrops(False)
        for signal in (self.lineEdit().textEdited, self.valueChanged, self.editingFinished):
            signal.connect(self.edited)

    def show_value(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)
        # A long sum takes room from its neighbour.
        width = self.fontMetrics().horizontalAdvance(self.text()) + _ARROWS_AND_MARGINS
        self.setMinimumWidth(min(width, _WIDEST))

    def typed(self) -> Any:
        """The number in the box now, or an InputError that says why there is none."""
        value = self.valueFromText(self.text())
        return value if self.decimals() else round(value)

    def textFromValue(self, value: float) -> str:
        # Editing would leave the commas out of place.
        text = f"{value:{'' if self.hasFocus() else ','}.{self.decimals()}f}"
        whole, _, decimals = text.partition(".")
        return self._prefix + (text if decimals.strip("0") else whole)

    def valueFromText(self, text: str) -> float:
        if text and text == self.specialValueText():
            return self.minimum()
        # What is shown may be rounded, and leaving it alone must change nothing.
        return self.value() if text == self.textFromValue(self.value()) else self._checked(text)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State.Intermediate if self._fault(text) else QValidator.State.Acceptable
        return state, text, position

    def fixup(self, text: str) -> str:
        if fault := self._fault(text):
            self.refused.emit(fault)
        return text

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.lineEdit().isModified():
            with QSignalBlocker(self):
                self.setValue(self.value())
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        acceptable = self.hasAcceptableInput()
        super().keyPressEvent(event)
        # Or a dialog would close, and keep the old value.
        if not acceptable and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()

    def _checked(self, text: str) -> float:
        value, what = self._read(text), self.accessibleName()
        if self.decimals():
            return real_number(value, what, *self._limits)
        return whole_number(value, what, round(self.minimum()), round(self.maximum()))

    def _fault(self, text: str) -> str:
        try:
            self.valueFromText(text)
        except InputError as error:
            return str(error)
        return ""

    @Slot(float)
    def _on_value(self, value: float) -> None:
        self.entered.emit(round(value, self.decimals() or None))


class Share(Amount):
    """From 0 to 1, shown as a percentage. 75 is 75%, as are 0.75 and 4.5/6."""

    def __init__(self) -> None:
        super().__init__(0, 1, places=12, step=0.05)

    def textFromValue(self, value: float) -> str:
        return f"{round(100 * value, 1):g}%"

    def _checked(self, text: str) -> float:
        if "/" in text:
            text = text.rstrip("% ")  # left over from what was shown
        elif not isinstance(bare := number(text), str) and 1 < bare <= 100:
            text += "%"
        return share(text, self.accessibleName())


class Words(QLineEdit):
    """A line of text that leaves Undo to the page once it has been entered."""

    def __init__(self) -> None:
        super().__init__()
        self.installEventFilter(_UndoKeys(self))
        # A drop is meant for the window.
        self.setAcceptDrops(False)


class Digits(Words):
    """A whole number too long for a spin box. Anything else is passed on as text, to be refused."""

    entered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setMaxLength(40)
        self.editingFinished.connect(self._on_finish)

    def show_value(self, value: float) -> None:
        self.setText(str(value))

    @Slot()
    def _on_finish(self) -> None:
        self.entered.emit(number(self.text()))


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
