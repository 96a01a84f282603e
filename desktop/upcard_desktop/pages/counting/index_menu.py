"""Whole sets of indices: where one starts from, and the user's shelf of them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from upcard.control import Control
from upcard.counting.deviations import IndexSet
from upcard.counting.indices import chosen_indices
from upcard.counting.limits import MOST_INDICES
from upcard.documents.index_sets import OWN_INDEX_SETS
from upcard.errors import InputError
from upcard_desktop.dialogs.messages import tell
from upcard_desktop.dialogs.shelf import NameDialog, add_items, ask_to_delete
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.index_dialogs import ListAsked, ReadingDialog
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.drops import file_or_text

BEST_NUMBERS = (0, 1, 5, 10, 20, 30, 50, MOST_INDICES)

_FILES = "Lists of indices (*.txt *.csv *.tsv *.json);;All files (*)"


class IndexMenu(QMenu):
    # An IndexSet or a number of the best, and the name of the undo step.
    chosen = Signal(object, str)
    # A sentence, and its Tone.
    reported = Signal(str, object)

    def __init__(self, answers: Answers, page: QWidget) -> None:
        super().__init__("Sets of &indices", page)
        self._answers, self._page = answers, page
        best = self.addMenu("The &most valuable")
        for number in BEST_NUMBERS:
            best.addAction(indices_text(number), partial(self._start, number))
        self.illustrious = self.addAction("&Illustrious 18 with the Fab 4", self._illustrious)
        self.saved = self.addMenu("&Your saved sets")
        self.addAction("&Open a list…", self._choose_file)
        self.paste_action = self.addAction("&Paste a list…", self._paste)
        self.paste_action.setShortcut("Ctrl+V")
        self.addSeparator()
        self.save_action = self.addAction("&Save this set…", self._save)
        self.deletions = self.addMenu("&Delete a saved set")
        self.aboutToShow.connect(self._fill)

    def read(self, source: Path | str) -> None:
        answers = self._answers
        dialog = ReadingDialog(ListAsked(source, answers.game, answers.played), self._page)
        dialog.used.connect(self._start)
        dialog.open()

    @Slot()
    def _fill(self) -> None:
        for action in (self.illustrious, self.save_action):
            action.setEnabled(self._answers.listing.value is not None)
        for menu, choose in ((self.saved, self._use_saved), (self.deletions, self._delete)):
            menu.clear()
            add_items(menu, OWN_INDEX_SETS, choose)
            menu.setEnabled(not menu.isEmpty())

    @Slot(object)
    def _start(self, wanted: int | IndexSet) -> None:
        self.chosen.emit(wanted, "indices")

    def _illustrious(self) -> None:
        if listing := self._answers.listing.value:
            self._start(listing.illustrious)

    def _use_saved(self, saved: IndexSet) -> None:
        try:
            self._start(chosen_indices(self._answers.game, saved, Control()))
        except InputError as error:
            detail = f"{error}. An index holds only for its own count, so choose that count first"
            tell(self._page, f"This set cannot be used with {self._answers.plan.title}.", detail)

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data is not None and (source := file_or_text(data)) is not None:
            self.read(source)
        else:
            self.reported.emit("Copy a list first, with lines such as 16 v 10 stand 0.", Tone.BAD)

    def _choose_file(self) -> None:
        dialog = QFileDialog(self._page, "Open a list of indices", "", _FILES)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.read(Path(name)))
        dialog.open()

    def _save(self) -> None:
        plan, listing = self._answers.plan, self._answers.listing.value
        if listing:
            chosen = replace(listing.to_edit(plan.indices), tags=plan.count.tags)
            summary = f"The {len(chosen.indices)} ticked, for {plan.title}."
            dialog = NameDialog(OWN_INDEX_SETS, chosen, summary, self._page, chosen.name)
            dialog.kept.connect(self._on_kept)
            dialog.open()

    @Slot(object)
    def _on_kept(self, kept: IndexSet) -> None:
        self.chosen.emit(kept, "name")
        self.reported.emit(f"Saved “{kept.name}”.", Tone.MUTED)

    def _delete(self, saved: IndexSet) -> None:
        stays = "The indices in use, and any document that has them, stay as they are."
        ask_to_delete(self._page, OWN_INDEX_SETS, saved, stays)


def indices_text(indices: int | IndexSet) -> str:
    if isinstance(indices, IndexSet):
        return indices.name
    return {0: "None", MOST_INDICES: "All"}.get(indices, f"Best {indices}")
