"""Taking what is dragged onto the window."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent

from upcard.documents.document import SUFFIX


def accept_as_copy(event: QDropEvent, wanted: bool) -> None:
    """For every event of a drag: told of a move, a file manager would delete the original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(wanted)


def file_or_text(data: QMimeData) -> Path | str | None:
    """One file or some text. A saved document is left for the window."""
    if not data.hasUrls():
        return data.text() if data.text().strip() else None
    urls = data.urls()
    if len(urls) != 1 or not urls[0].isLocalFile():
        return None
    path = Path(urls[0].toLocalFile())
    return None if path.suffix.lower() == SUFFIX else path
