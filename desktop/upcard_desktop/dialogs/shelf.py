"""Saving, listing and deleting what the user keeps by name."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QPushButton, QVBoxLayout, QWidget

from upcard.documents.shelf import Shelf
from upcard.errors import UpcardError
from upcard.names import LONGEST_NAME
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.dialogs.messages import ask, tell
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.panel import Label, sentence

ItemT = TypeVar("ItemT")


class NameDialog(QDialog):
    """Asks for a name and keeps the item. Stays open, with the cause, if it cannot be kept."""

    # The item under its new name.
    kept = Signal(object)

    def __init__(
        self, shelf: Shelf[Any], item: object, summary: str, parent: QWidget, name: str = ""
    ) -> None:
        """`summary` says what the item is, and `name` is the one to offer."""
        super().__init__(parent)
        self.setWindowTitle(f"Save {shelf.format.kind}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self._shelf, self._item, self._summary = shelf, item, summary
        self._replacing = False
        self.name = QLineEdit(name, maxLength=LONGEST_NAME)
        self.name.selectAll()
        self.name.textChanged.connect(self._check)
        self.note = Label(size=Size.NOTE, wrap=True)
        self.note.setMinimumHeight(3 * self.note.fontMetrics().lineSpacing())
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.save_button = QPushButton()
        label = Label("&Name")
        label.setBuddy(self.name)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(GAP // 2)
        for widget in (label, self.name, self.note):
            layout.addWidget(widget)
        layout.addWidget(button_row(self, self.save_button, cancel=True))
        self._check()

    def accept(self) -> None:
        try:
            named = self._shelf.renamed(self._item, self.name.text())
            kept = self._shelf.keep(named, overwrite=self._replacing)
        except UpcardError as error:
            self._check()
            self._say(sentence(str(error)), Tone.BAD)
            return
        self.kept.emit(kept)
        super().accept()

    @Slot()
    def _check(self) -> None:
        name = self.name.text()
        self._replacing = self._shelf.get(name) is not None
        self.save_button.setText("Replace" if self._replacing else "Save")
        self.save_button.setEnabled(bool(name.strip()))
        if self._replacing:
            taken = f"You already have the {self._shelf.format.kind} of this name."
            self._say(f"{taken} It will become: {self._summary}", Tone.WARNING)
        else:
            self._say(self._summary, Tone.MUTED)

    def _say(self, text: str, tone: Tone) -> None:
        self.note.setText(text)
        self.note.set_tone(tone)


def ask_to_delete(
    parent: QWidget,
    shelf: Shelf[ItemT],
    item: ItemT,
    stays: str,
    then: Callable[[], object] | None = None,
) -> None:
    """`stays` is a sentence on what deleting leaves alone."""
    kind, name = shelf.format.kind, shelf.name_of(item)

    def delete() -> None:
        try:
            shelf.delete(name)
        except UpcardError as error:
            tell(parent, f"The {kind} could not be deleted.", str(error))
        if then:
            then()

    ask(parent, f"Delete the {kind} “{name}”?", stays, {"&Delete": delete})


def not_listed(shelf: Shelf[Any]) -> str:
    """Says why, if any of the shelf's files cannot be read."""
    if not (refused := shelf.refused()):
        return ""
    kind, count = shelf.format.kind, len(refused)
    many = f"One {kind} is" if count == 1 else f"{count:,} {kind}s are"
    return f"{many} not listed. {sentence(str(refused[0]))}"


def add_items(menu: QMenu, shelf: Shelf[ItemT], choose: Callable[[ItemT], object]) -> int:
    """An entry for each item, and one about any unreadable files. Returns how many items."""
    items = shelf.items()
    for item in items:
        menu.addAction(shelf.name_of(item).replace("&", "&&"), partial(choose, item))
    if problem := not_listed(shelf):
        heading, _, cause = problem.partition(". ")
        menu.addAction(
            f"{heading}…", lambda: tell(menu.parentWidget() or menu, f"{heading}.", cause)
        )
    return len(items)
