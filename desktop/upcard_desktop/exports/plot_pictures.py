"""Plots as pictures for a report, in the light colours whatever the window's are."""

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from upcard_desktop.exports.report import Pictures
from upcard_desktop.exports.strips import BLACK, paper_font
from upcard_desktop.theme import LIGHT
from upcard_desktop.widgets.plot import Drawing

_WIDTH = 760
_TITLE = 24
_SHARPNESS = 3


def plot_pictures(*drawings: Drawing, height: int = 230) -> Pictures:
    """One row of them. Call it on the window's thread."""
    return Pictures([_picture(each, QSize(_WIDTH // len(drawings), height)) for each in drawings])


def _picture(drawing: Drawing, size: QSize) -> QImage:
    # Imported late: it loads pyqtgraph.
    from upcard_desktop.widgets.plot.canvas import Canvas

    canvas = Canvas(None, lambda: LIGHT, _SHARPNESS)
    canvas.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    canvas.resize(size - QSize(_TITLE // 2, _TITLE))
    canvas.draw(drawing)
    canvas.show()
    image = QImage(size * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setFont(paper_font(12, bold=True))
        painter.setPen(QColor(BLACK))
        painter.drawText(QRectF(0, 4, size.width(), _TITLE), drawing.up.title)
        painter.drawPixmap(QPoint(0, _TITLE), _grabbed(canvas))
    canvas.hide()
    canvas.deleteLater()
    image.setDevicePixelRatio(1)
    return image


def _grabbed(canvas: QWidget) -> QPixmap:
    pixmap = QPixmap(canvas.size() * _SHARPNESS)
    pixmap.setDevicePixelRatio(_SHARPNESS)
    # The axes take their places only once they have been painted.
    for _ in range(2):
        QWidget.render(canvas, pixmap)
    return pixmap
