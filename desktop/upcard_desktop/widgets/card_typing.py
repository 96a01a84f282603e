"""Typing cards, one key a card, wherever the focus is while a page is shown."""

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from upcard.errors import InputError
from upcard.notation import Numbering, parse_card

_DIGITS = "0123456789"
_LETTERS = "TJQKA"
_SEPARATORS = ("Space", "Return", "Enter", ",", ";")

_AFTER_ONE = {
    Numbering.BLACKJACK: "1… now 0 for a ten, or Space for an ace",
    Numbering.HIGHER_LOWER: "1… now 0 for a ten, or 1 to 4 for J, Q, K or A",
}


class CardTyping(QObject):
    """A 1 waits for the next key, however long that takes, so that 1 then 0 is always one ten."""

    typed = Signal(object)  # a Rank
    refused = Signal(str)
    # What to type next while a 1 waits, and "" when it no longer does.
    waiting = Signal(str)

    def __init__(self, page: QWidget, numbering: Numbering = Numbering.BLACKJACK) -> None:
        super().__init__(page)
        self._numbering = numbering
        self._held = ""
        self._texts: dict[QObject, str] = {}
        for key in _DIGITS:
            self._listen(page, key, key)
        for key in _LETTERS:
            self._listen(page, key, key, f"Shift+{key}")
        # Space and the rest keep their usual work, except just after a 1.
        escape = QShortcut(QKeySequence("Escape"), page)
        escape.activated.connect(self.cancel)
        self._after_one = (self._listen(page, "", *_SEPARATORS), escape)
        for shortcut in self._after_one:
            shortcut.setEnabled(False)

    @property
    def is_waiting(self) -> bool:
        return bool(self._held)

    @Slot()
    def cancel(self) -> None:
        """Forget a waiting 1."""
        if self._held:
            self._hold("")

    def _listen(self, page: QWidget, text: str, *keys: str) -> QShortcut:
        shortcut = QShortcut(page)
        shortcut.setKeys([QKeySequence(key) for key in keys])
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(self._on_key)
        self._texts[shortcut] = text
        return shortcut

    def _hold(self, text: str) -> None:
        self._held = text
        for shortcut in self._after_one:
            shortcut.setEnabled(bool(text))
        self.waiting.emit(_AFTER_ONE[self._numbering] if text else "")

    @Slot()
    def _on_key(self) -> None:
        text = self._held + self._texts[self.sender()]
        if text == "1" and not self._held:
            self._hold(text)
            return
        self.cancel()
        try:
            rank = parse_card(text, text, self._numbering)
        except InputError as error:
            self.refused.emit(str(error))
        else:
            self.typed.emit(rank)
