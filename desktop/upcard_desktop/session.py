"""Every page's scenario, whether or not the page has been built, and the file they belong to."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from upcard.blackjack.table import Table
from upcard.files.autosave import Work
from upcard.files.document import SECTIONS, Document
from upcard_desktop.history import History


class Session(QObject):
    # A scenario or the file has changed.
    changed = Signal()

    def __init__(self, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self._start = work
        self.histories: dict[str, History[Any]] = {
            name: History(getattr(work.document, name), self) for name in ("table", *SECTIONS)
        }
        for history in self.histories.values():
            history.changed.connect(self.changed)

    @property
    def table(self) -> History[Table]:
        return self.histories["table"]

    @property
    def work(self) -> Work:
        scenarios = {name: history.scenario for name, history in self.histories.items()}
        document = Document(**scenarios, unknown=self._start.document.unknown)
        return Work(document, self._start.saved, self._start.path)

    def start(self, document: Document, path: Path | None) -> None:
        """Replace all the work, and forget its undo steps."""
        self._start = Work(document, document, path)
        for name, history in self.histories.items():
            history.reset(getattr(document, name))

    def mark_saved(self, document: Document, path: Path) -> None:
        self._start = Work(document, document, path)
        self.changed.emit()
