"""Any page's Export menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QStandardPaths, Qt, Signal, Slot
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from upcard.documents.atomic import WriteError, write_atomically
from upcard.exports.tables import ExportTable, as_csv, as_json, as_text
from upcard_desktop.dialogs.file_names import write_with_suffix
from upcard_desktop.theme import Tone

ContentT = TypeVar("ContentT")

# Gives what is on screen, or None while that is out of date or missing.
Source = Callable[[], ContentT | None]


@dataclass(frozen=True, slots=True)
class Format(Generic[ContentT]):
    name: str  # as in "CSV"; in lower case it is the file's suffix
    encode: Callable[[ContentT], bytes]


TABLE_FORMATS = (Format("CSV", as_csv), Format("JSON", as_json))


class ExportMenu(QMenu):
    """A submenu for each thing to export, disabled while its source has nothing current."""

    # A sentence, and its Tone.
    reported = Signal(str, object)
    print_requested = Signal()

    # Shared by every page, for as long as the program runs.
    _folder = ""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("&Export", parent)
        self._owner = parent
        self._sources: list[tuple[QAction, Source[object]]] = []
        self.aboutToShow.connect(self._disable_stale)

    def add_table(self, title: str, file_name: str, source: Source[ExportTable]) -> QMenu:
        """Offers CSV, JSON and the clipboard. `file_name` has no suffix."""
        submenu = self.add_files(title, file_name, source, TABLE_FORMATS)
        submenu.addAction("Copy as text", partial(self.copy, source))
        return submenu

    def add_files(
        self,
        title: str,
        file_name: str,
        source: Source[ContentT],
        formats: Sequence[Format[ContentT]],
    ) -> QMenu:
        submenu = QMenu(title, self)
        self._sources.append((self.addMenu(submenu), source))
        for kind in formats:
            submenu.addAction(f"{kind.name}…", partial(self.save, file_name, source, kind))
        return submenu

    def open_under(self, button: QWidget) -> None:
        """Right edges together, since the button is at the window's right."""
        corner = QPoint(button.width() - self.sizeHint().width(), button.height())
        self.popup(button.mapToGlobal(corner))

    def copy(self, source: Source[ExportTable]) -> None:
        if (table := self._current(source)) is not None:
            QGuiApplication.clipboard().setText(as_text(table))
            self.reported.emit("Copied.", Tone.MUTED)

    @Slot()
    def _disable_stale(self) -> None:
        for action, source in self._sources:
            action.setEnabled(source() is not None)

    def _current(self, source: Source[ContentT]) -> ContentT | None:
        content = source()
        if content is None:
            self.reported.emit("Nothing was exported: there are no current figures.", Tone.WARNING)
        return content

    def save(self, file_name: str, source: Source[ContentT], kind: Format[ContentT]) -> None:
        if (content := self._current(source)) is None:
            return
        # Taken now, so that the file holds what was on screen at the click.
        write = partial(self._write, kind.encode(content))
        suffix = kind.name.lower()
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        folder = ExportMenu._folder or QStandardPaths.writableLocation(documents)
        if not Path(folder).is_dir():
            folder = str(Path.home())
        dialog = QFileDialog(
            self._owner, f"Export {kind.name}", folder, f"{kind.name} (*.{suffix})"
        )
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(f"{file_name}.{suffix}")
        dialog.fileSelected.connect(
            lambda name: write_with_suffix(self._owner, name, f".{suffix}", write)
        )
        dialog.open()

    def _write(self, data: bytes, path: Path) -> None:
        try:
            write_atomically(path, data)
        except WriteError as error:
            self.reported.emit(f"Could not save {path.name}: {error.cause}.", Tone.BAD)
        else:
            ExportMenu._folder = str(path.parent)
            self.reported.emit(f"Saved {path.name}.", Tone.MUTED)
