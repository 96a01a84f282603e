"""Keeps a window's work on disk, in a slot that no other running copy uses."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from upcard.documents.atomic import WriteError
from upcard.documents.autosave import Work, claim_slot, read_work, set_aside, write_work
from upcard.documents.formats import ReadError
from upcard.errors import UpcardError
from upcard_desktop.jobs import Job
from upcard_desktop.session import Session

DELAY_MS = 400


class Autosave(QObject):
    # A headline and its detail. A run of failures is reported once.
    troubled = Signal(str, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path, self._release, self._passed_over = claim_slot()
        # Why the slot must not be written, if it must not.
        self._obstacle: WriteError | None = None
        self._session: Session | None = None
        self._behind = False
        self._failing = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._save_in_background)
        self._job = self._new_job()

    def restore(self) -> Work | None:
        try:
            return read_work(self._path).refreshed()
        except ReadError as error:
            if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                if self._passed_over:
                    # Later, since a document may be about to open.
                    QTimer.singleShot(0, self, self._explain_blank)
                return None
            try:
                detail = f"{error.cause}. It is kept as {set_aside(self._path)}"
            except WriteError as obstacle:
                self._obstacle = obstacle
                detail = f"{error.cause}. It is left as {self._path}"
            self.troubled.emit("Your last work could not be restored.", detail)
            return None

    def follow(self, session: Session) -> None:
        self._session = session
        session.changed.connect(self._on_change)

    def save_now(self) -> None:
        """Bring the slot up to date before returning, or raise UpcardError."""
        self._timer.stop()
        # An earlier write must not land after this one.
        self._job.close()
        self._job = self._new_job()
        if self._behind and self._session is not None:
            self._write(self._session.work)
            self._behind = False

    def close(self) -> None:
        with suppress(UpcardError):
            self.save_now()
        self._session = None
        self._release()

    def _new_job(self) -> Job:
        job = Job(self, background=True)
        job.finished.connect(self._on_saved)
        job.failed.connect(self._on_failure)
        return job

    def _write(self, work: Work) -> None:
        if self._obstacle:
            raise self._obstacle
        write_work(self._path, work)

    @Slot()
    def _explain_blank(self) -> None:
        if self._session is not None and self._session.work.path is None:
            self.troubled.emit(
                "Your last work is open in another Upcard window.",
                "This one starts empty, and keeps its work apart. "
                f"If there is no other, close this one and delete {self._passed_over}",
            )

    @Slot()
    def _on_change(self) -> None:
        self._behind = True
        # Not restarted by each change, or steady dealing would put the save off for ever.
        if not self._timer.isActive():
            self._timer.start()

    @Slot()
    def _save_in_background(self) -> None:
        if self._session is not None:
            work = self._session.work
            self._job.request(lambda _control: self._write(work))

    @Slot(object)
    def _on_saved(self, _: object) -> None:
        self._behind = self._timer.isActive()
        self._failing = False

    @Slot(str)
    def _on_failure(self, message: str) -> None:
        if not self._failing:
            self._failing = True
            self.troubled.emit(
                "Your work is not being saved automatically.",
                f"{message}. Use File > Save to keep it somewhere else",
            )
