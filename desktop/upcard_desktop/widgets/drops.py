"""Taking what is dragged onto the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent


def accept_as_copy(event: QDropEvent, wanted: bool) -> None:
    """For every event of a drag: told of a move, a file manager would delete the original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(wanted)
