"""The chart's sheet on a printer, as a PDF and as a PNG."""

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from upcard_desktop.exports.chart_pages import leaves
from upcard_desktop.exports.chart_sheet import ChartSheet
from upcard_desktop.exports.menu import Format

_POINTS_AN_INCH = 72
_INCHES_A_METRE = 1 / 0.0254
_PNG_DOTS_A_POINT = 3
_PNG_FOOT = 36  # points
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


def local_paper() -> QPageSize:
    """Letter where the locale uses it, and otherwise A4."""
    letter = QLocale().territory() in _LETTER_COUNTRIES
    return QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)


def print_sheet(sheet: ChartSheet, device: QPagedPaintDevice) -> bool:
    """On a device whose origin is the paper's corner. False if it would not take the pages."""
    painter = QPainter()
    if not painter.begin(device):
        return False
    try:
        for number, leaf in enumerate(
            leaves(sheet, QSizeF(device.pageLayout().fullRectPoints().size()))
        ):
            if number and not device.newPage():
                return False
            leaf.draw(painter, device.logicalDpiX() / _POINTS_AN_INCH)
    finally:
        ended = painter.end()
    return ended


def new_pdf(title: str) -> tuple[QPdfWriter, QBuffer]:
    """On the local paper, with no margins. The buffer is filled when the painting ends."""
    buffer = _open_buffer()
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Upcard")
    writer.setPageSize(local_paper())
    writer.setPageMargins(QMarginsF())
    return writer, buffer


def chart_pdf(sheet: ChartSheet) -> bytes:
    writer, buffer = new_pdf(sheet.title)
    print_sheet(sheet, writer)
    return bytes(buffer.data().data())


def chart_png(sheet: ChartSheet) -> bytes:
    """The same pages one above another, each cut off below its last line."""
    paper = QSizeF(local_paper().sizePoints())
    pages = leaves(sheet, paper)
    heights = [leaf.content.height * leaf.unit + _PNG_FOOT for leaf in pages]
    size = QSizeF(paper.width(), sum(heights)) * _PNG_DOTS_A_POINT
    image = QImage(size.toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for leaf, height in zip(pages, heights, strict=True):
            leaf.draw(painter, _PNG_DOTS_A_POINT)
            painter.translate(0, height * _PNG_DOTS_A_POINT)
    # So that a card prints at its true size.
    dots = round(_PNG_DOTS_A_POINT * _POINTS_AN_INCH * _INCHES_A_METRE)
    image.setDotsPerMeterX(dots)
    image.setDotsPerMeterY(dots)
    buffer = _open_buffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


PDF, PNG = Format("PDF", chart_pdf), Format("PNG", chart_png)
