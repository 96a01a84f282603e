"""Opening a dialog, at a size that the screen has room for."""

from PySide6.QtCore import QMargins, QRect, QSize, Qt
from PySide6.QtWidgets import QDialog

# Kept clear at the edges of the screen, for the window's frame.
_FRAME = QMargins(8, 36, 8, 8)


def room_for(dialog: QDialog) -> QRect:
    return dialog.screen().availableGeometry().marginsRemoved(_FRAME)


def resize_within_screen(dialog: QDialog, wanted: QSize) -> None:
    dialog.resize(wanted.boundedTo(room_for(dialog).size()))


def open_once(dialog: QDialog) -> None:
    """It is deleted when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
