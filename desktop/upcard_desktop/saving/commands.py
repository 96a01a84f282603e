"""New, Open, Save and Save As. Whatever would be lost by one of them is asked about first."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from upcard.blackjack.table import Table
from upcard.counting.plan import Plan
from upcard.counting.systems import System
from upcard.documents.atomic import WriteError
from upcard.documents.document import SUFFIX, Document, document_at, read_document, write_document
from upcard.documents.formats import ReadError
from upcard.errors import InputError
from upcard.notation import quoted
from upcard_desktop.dialogs.file_names import write_with_suffix
from upcard_desktop.dialogs.messages import ask, tell
from upcard_desktop.session import Session
from upcard_desktop.settings import Settings

Then = Callable[[], object]

UNTITLED = "Untitled"
_KINDS = f"Upcard documents (*{SUFFIX});;All files (*)"
_MOST_NAMED = 5
_COUNTING = "counting"


def _nothing() -> None:
    pass


class FileCommands:
    def __init__(self, window: QWidget, session: Session, settings: Settings) -> None:
        self._window = window
        self._session = session
        self._settings = settings

    def new(self) -> None:
        """Empty pages and a full shoe, for the same game and with the user's own counts."""
        game = self._session.game.value
        document = Document(
            game=game,
            table=Table(start=game.pack),
            sections={_COUNTING: Plan(own=_own_counts(self._session.work.document))},
        )
        self.offer_to_save("Starting afresh", partial(self._session.start, document, None))

    def choose_and_open(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self._folder()), _KINDS)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        # Read before asking, so that no one gives up work for a file that will not open.
        path = path.absolute()
        if self._read(path) is not None:
            self.offer_to_save(f"Opening {path.name}", partial(self._open_now, path))

    def save(self, then: Then = _nothing) -> None:
        work = self._session.work
        if work.path is None:
            self.save_as(then)
            return
        write = partial(self._write, work.path, then)
        try:
            found = document_at(work.path)
        except WriteError as error:
            self._offer_another_place(work.path, error, then)
            return
        if found in (None, work.saved, work.document):
            write()
        else:
            ask(
                self._window,
                f"{work.path.name} has changed since you opened it.",
                "Another window or program has saved it. Replacing it loses those changes.",
                {"Save &as…": partial(self.save_as, then), "&Replace": write},
            )

    def save_as(self, then: Then = _nothing) -> None:
        start = self._session.work.path or self._folder() / (UNTITLED + SUFFIX)
        name, _ = QFileDialog.getSaveFileName(self._window, "Save as", str(start), _KINDS)
        if name:
            write_with_suffix(self._window, name, SUFFIX, lambda path: self._write(path, then))

    def offer_to_save(self, threat: str, then: Then) -> None:
        """Run `then` once the work is saved or given up. `threat` names what would lose it."""
        work = self._session.work
        if not work.modified:
            then()
            return
        ask(
            self._window,
            f"Save your changes to {work.path.name}?" if work.path else "Save your work first?",
            f"{threat} loses whatever is not saved.",
            {"&Save" if work.path else "&Save…": partial(self.save, then), "&Don’t save": then},
        )

    def _read(self, path: Path) -> Document | None:
        try:
            return read_document(path)
        except ReadError as error:
            if isinstance(error.__cause__, FileNotFoundError):
                self._settings.forget_file(path)
            tell(self._window, f"{path.name} could not be opened.", error.cause)
            return None

    def _open_now(self, path: Path) -> None:
        # Read again: the question may have ended in a save to this very file.
        if (document := self._read(path)) is None:
            return
        work, start = self._session.work, partial(self._start, document, path)
        on_disk = _own_counts(work.saved) if work.path and work.saved else ()
        safe = (*on_disk, *_own_counts(document))
        if unsaved := [each for each in _own_counts(work.document) if each not in safe]:
            ask(
                self._window,
                f"Bring your own counts into {path.name}?",
                f"Otherwise you lose {_listed([each.title for each in unsaved])}.",
                {"&Bring them": partial(start, unsaved), "&Lose them": start},
            )
        else:
            start()

    def _start(self, document: Document, path: Path, counts: Sequence[System] = ()) -> None:
        try:
            plan = document.section(_COUNTING).adding(counts)
        except InputError as error:
            tell(self._window, f"{path.name} has no room for your counts.", str(error))
            return
        self._session.start(document, path)
        self._session.history(_COUNTING).apply(plan, "added counts")
        self._settings.remember_file(path)
        if document.unknown:
            names = _listed(list(document.unknown))
            tell(
                self._window,
                f"Part of {path.name} is not shown.",
                f"This Upcard does not know {names}. Saving keeps all of it.",
            )

    def _write(self, path: Path, then: Then) -> None:
        document = self._session.work.document
        try:
            write_document(path, document)
        except WriteError as error:
            self._offer_another_place(path, error, then)
            return
        self._session.mark_saved(document, path)
        self._settings.remember_file(path)
        then()

    def _offer_another_place(self, path: Path, error: WriteError, then: Then) -> None:
        ask(
            self._window,
            f"{path.name} could not be saved.",
            f"{error.cause}. Nothing on disk has changed, and your work is still here.",
            {"Save &as…": partial(self.save_as, then)},
        )

    def _folder(self) -> Path:
        if recent := self._settings.recent_files():
            return recent[0].parent
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        folder = Path(QStandardPaths.writableLocation(documents))
        return folder if folder.is_dir() else Path.home()


def _own_counts(document: Document) -> tuple[System, ...]:
    plan: Plan = document.section(_COUNTING)
    return plan.own


def _listed(names: Sequence[str]) -> str:
    more = " and more" if len(names) > _MOST_NAMED else ""
    return ", ".join(f"“{quoted(name)}”" for name in names[:_MOST_NAMED]) + more


def is_document(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
