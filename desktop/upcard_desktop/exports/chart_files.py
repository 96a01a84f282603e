"""The chart's sheet as a one-page PDF and as a PNG."""

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter

from upcard.blackjack.strategy.layout import VIEW_TITLES
from upcard_desktop.exports.chart_sheet import WIDTH, ChartSheet, draw_sheet
from upcard_desktop.exports.menu import Format

_PNG_SCALE = 2
_COUNTRY = QLocale.Country
_LETTER_COUNTRIES = {
    _COUNTRY.UnitedStates,
    _COUNTRY.Canada,
    _COUNTRY.Mexico,
    _COUNTRY.Belize,
    _COUNTRY.Chile,
    _COUNTRY.Colombia,
    _COUNTRY.CostaRica,
    _COUNTRY.ElSalvador,
    _COUNTRY.Guatemala,
    _COUNTRY.Nicaragua,
    _COUNTRY.Panama,
    _COUNTRY.Philippines,
    _COUNTRY.PuertoRico,
    _COUNTRY.Venezuela,
}


def chart_pdf(sheet: ChartSheet) -> bytes:
    """On Letter paper where the locale uses it, and otherwise on A4."""
    letter = QLocale().territory() in _LETTER_COUNTRIES
    buffer = _open_buffer()
    writer = QPdfWriter(buffer)
    writer.setTitle(VIEW_TITLES[sheet.view])
    writer.setCreator("Upcard")
    writer.setPageSize(
        QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    )
    writer.setPageMargins(QMarginsF())
    scale = writer.width() / WIDTH
    with QPainter(writer) as painter:
        painter.scale(scale, scale)
        draw_sheet(painter, sheet, writer.height() / scale)
    return bytes(buffer.data().data())


def chart_png(sheet: ChartSheet) -> bytes:
    """The same sheet, cut off below its last line."""
    paper = QPageSize(QPageSize.PageSizeId.A4).sizePoints()
    height = WIDTH * paper.height() / paper.width()
    image = QImage((QSizeF(WIDTH, height) * _PNG_SCALE).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(_PNG_SCALE, _PNG_SCALE)
        used = draw_sheet(painter, sheet, height)
    buffer = _open_buffer()
    cut = image.copy(0, 0, image.width(), min(round(used * _PNG_SCALE), image.height()))
    QImageWriter(buffer, b"png").write(cut)
    return bytes(buffer.data().data())


def _open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


# For `ExportMenu.add_files`, with a source that gives a ChartSheet.
SHEET_FORMATS = (Format("PDF", chart_pdf), Format("PNG", chart_png))
