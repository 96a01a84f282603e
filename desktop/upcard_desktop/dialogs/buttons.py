"""The row of buttons that ends a dialog, in the platform's order."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton


def button_row(dialog: QDialog, accept: QPushButton, *, cancel: bool = False) -> QDialogButtonBox:
    row = QDialogButtonBox(dialog)
    accept.setProperty("kind", "primary")
    row.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole)
    accept.setDefault(True)
    if cancel:
        row.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
    row.accepted.connect(dialog.accept)
    row.rejected.connect(dialog.reject)
    return row
