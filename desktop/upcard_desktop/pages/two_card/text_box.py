"""A text box that stays quick with a million lines, by showing only their start."""

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QColor, QFontDatabase, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from upcard_desktop.theme import Size, Tone

SHOWN_CHARS = 50_000


class TextBox(QPlainTextEdit):
    # Text too long to insert; the owner decides what to do with it.
    overflowed = Signal(str)
    file_pasted = Signal()

    def __init__(self, name: str, placeholder: str, *, editable: bool) -> None:
        super().__init__()
        self._editable = editable
        self._whole: str | None = None
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setReadOnly(not editable)
        self.setTabChangesFocus(True)
        # The page takes drops, wherever they land.
        self.setAcceptDrops(False)
        face = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        face.setPixelSize(Size.LARGE)
        self.setFont(face)

    @property
    def is_cut(self) -> bool:
        return self._whole is not None

    @property
    def text(self) -> str:
        """All of it, shown or not."""
        return self.toPlainText() if self._whole is None else self._whole

    def show_text(self, text: str) -> None:
        """Where the box can be edited, this is a step that Undo takes back."""
        was_cut = self.is_cut
        self._whole = text if len(text) > SHOWN_CHARS else None
        self.setReadOnly(self.is_cut or not self._editable)
        if self.is_cut:
            # Whole lines only: half a figure would be a wrong one.
            self.setPlainText(text[: text.rfind("\n", 0, SHOWN_CHARS) + 1 or SHOWN_CHARS] + "…")
        elif was_cut or not self._editable:
            self.setPlainText(text)
        else:
            cursor = self.textCursor()
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.insertText(text)
            self.moveCursor(QTextCursor.MoveOperation.Start)

    def mark_line(self, line: int) -> None:
        """Tint one line, counted from 1; 0 tints none."""
        block = self.document().findBlockByNumber(line - 1)
        marks = []
        if line and block.isValid() and not (self.is_cut and line == self.blockCount()):
            tint = QColor(Tone.BAD.color)
            tint.setAlpha(70)
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(block)
            mark.format.setBackground(tint)
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks.append(mark)
            if not self.hasFocus():
                self.setTextCursor(mark.cursor)
        self.setExtraSelections(marks)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasUrls():
            self.file_pasted.emit()
            return
        if len(pasted := source.text()) <= SHOWN_CHARS:
            super().insertFromMimeData(source)
            return
        # The cursor counts UTF-16 units.
        units, cursor = self.toPlainText().encode("utf-16-le"), self.textCursor()
        before, after = units[: 2 * cursor.selectionStart()], units[2 * cursor.selectionEnd() :]
        self.overflowed.emit(before.decode("utf-16-le") + pasted + after.decode("utf-16-le"))
