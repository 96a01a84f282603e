"""Every page's scenario, whether or not the page has been built, and the file they belong to."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from upcard.blackjack.table import Sitting
from upcard.documents.autosave import Work
from upcard.documents.document import Document
from upcard_desktop.extras import Extras
from upcard_desktop.history import History
from upcard_desktop.settings import Settings
from upcard_desktop.shared_game import SharedGame


class Session(QObject):
    # A scenario or the file has changed.
    changed = Signal()
    # A document has been opened that was saved from the page of this name.
    page_requested = Signal(str)

    def __init__(self, work: Work, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._start = work
        self._histories: dict[str, History[Any]] = {}
        self.extras = Extras(settings, self)
        self.table = History(work.document.sitting, self)
        # Shown on the Table page in place of the live shoe, which it never changes. Not saved.
        self.aside: History[Sitting | None] = History(None, self)
        self.game = SharedGame(self.table, partial(self.history, "counting"), self)
        self.table.changed.connect(self.changed)
        self.note = History(work.document.note, self)
        self.note.changed.connect(self.changed)
        # The name of the page in view.
        self.page = work.document.page

    def history(self, section: str) -> History[Any]:
        if section not in self._histories:
            self._histories[section] = History(self._start.document.section(section), self)
            self._histories[section].changed.connect(self.changed)
        return self._histories[section]

    @property
    def work(self) -> Work:
        start = self._start
        scenarios = {name: history.scenario for name, history in self._histories.items()}
        document = Document(
            game=self.game.value,
            table=self.table.scenario.table,
            log=self.table.scenario.log,
            sections=start.document.sections | scenarios,
            unknown=start.document.unknown,
            note=self.note.scenario,
            page=self.page,
        )
        return Work(document, start.saved, start.path)

    def start(self, document: Document, path: Path | None) -> None:
        """Replace all the work, and forget its undo steps."""
        self._start = Work(document, document, path)
        self.aside.reset(None)
        self.table.reset(document.sitting)
        for name, history in self._histories.items():
            history.reset(document.section(name))
        self.note.reset(document.note)
        self.page_requested.emit(document.page)

    def mark_saved(self, document: Document, path: Path) -> None:
        self._start = Work(document, document, path)
        self.changed.emit()
