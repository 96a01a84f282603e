"""A clear discard tray, seen from the front, with its cards to scale."""

import random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF

from upcard.counting.count import CARDS_IN_A_DECK
from upcard.practice.count_drills import Tray
from upcard_desktop.pages.practice.count.drill import decks_text
from upcard_desktop.theme import Size, colors, font
from upcard_desktop.widgets.felt import Cloth

# In millimetres. The cards lie with a short edge to the front.
_CARD_WIDTH = 63.5
_CARD_THICKNESS = 0.3
_WALL = 4.0
_HEADROOM = 5.0
# Where the back of the tray is seen, from its front.
_DEPTH = QPointF(-13, -9)
_LARGEST_SCALE = 4.8
_MARGIN = 18
_LINE = 18
# A larger shoe is drawn in bundles of cards.
_MOST_EDGES = 520


class TrayStage(Cloth):
    def __init__(self) -> None:
        super().__init__()
        self.tray: Tray | None = None
        self.is_marked = False

    def show_tray(self, tray: Tray, *, marked: bool) -> None:
        self.tray, self.is_marked = tray, marked
        self.setAccessibleDescription(f"A discard tray, {tray.dealt / tray.size:.0%} full")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (tray := self.tray) is None:
            return
        tall = tray.size * _CARD_THICKNESS + _HEADROOM + _WALL - _DEPTH.y()
        scale = min(_LARGEST_SCALE, (self.height() - 2 * _MARGIN) / tall)
        floor = (self.height() + tall * scale) / 2 - _WALL * scale
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.save()
            painter.translate(self.width() / 2, floor)
            painter.scale(scale, scale)
            _paint_tray(painter, tray)
            painter.restore()
            if self.is_marked:
                painter.translate(self.width() / 2, floor)
                _paint_marks(painter, tray, scale)


def _paint_tray(painter: QPainter, tray: Tray) -> None:
    """In millimetres, from the middle of the front of its floor."""
    half, height = _CARD_WIDTH / 2 + 1.5, tray.size * _CARD_THICKNESS + _HEADROOM
    inside = QRectF(-half, -height, 2 * half, height)
    base = QRectF(-half - _WALL, 0, 2 * (half + _WALL), _WALL)
    _glaze(painter, 22)
    painter.drawRect(inside.translated(_DEPTH))
    painter.drawPolygon(_receding(inside.topRight(), inside.bottomRight()))
    painter.drawPolygon(_receding(base.topLeft(), base.topRight()))
    _paint_stack(painter, tray.dealt)
    _glaze(painter, 26)
    painter.drawPolygon(_receding(base.topLeft() - QPointF(0, height), base.bottomLeft()))
    _glaze(painter, 60)
    painter.drawRect(base)
    for left in (-half - _WALL, half):
        wall = QRectF(left, -height, _WALL, height)
        painter.drawRect(wall)
        painter.drawPolygon(_receding(wall.topLeft(), wall.topRight()))


def _paint_stack(painter: QPainter, cards: int) -> None:
    face = QColor(colors().card)
    chance, bundle = random.Random(cards), -(-cards // _MOST_EDGES)
    half, top = _CARD_WIDTH / 2, -cards * _CARD_THICKNESS
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(face.darker(135))
    painter.drawPolygon(_receding(QPointF(-half, top), QPointF(-half, 0)))
    painter.fillRect(QRectF(-half, top, _CARD_WIDTH, -top), face.darker(112))
    slip = 0.0
    for card in range(0, cards, bundle):
        # Each round's cards go in together, and lie a little off the last round's.
        if chance.random() < 0.15:
            slip = chance.uniform(-0.6, 0.6)
        thick = min(bundle, cards - card) * _CARD_THICKNESS
        left = slip - half + chance.uniform(-0.2, 0.2)
        edge = QRectF(left, -card * _CARD_THICKNESS - thick, _CARD_WIDTH, thick)
        painter.fillRect(edge, face.darker(chance.choice((100, 100, 103, 107, 114, 130))))
    painter.setPen(QPen(face, 0.5))
    painter.setBrush(QColor(colors().card_back))
    painter.drawPolygon(_receding(QPointF(-half, top), QPointF(half, top)))


def _paint_marks(painter: QPainter, tray: Tray, scale: float) -> None:
    """In pixels: the level at each whole number of decks left, and the true level."""
    card, side = _CARD_THICKNESS * scale, (_CARD_WIDTH / 2 + 1.5 + _WALL) * scale
    stride = CARDS_IN_A_DECK * (1 + int(_LINE / (card * CARDS_IN_A_DECK)))
    middle = Qt.AlignmentFlag.AlignVCenter
    painter.setFont(font(Size.NOTE))
    painter.setPen(QColor(colors().felt_text))
    for left in range(0, tray.size + 1, stride):
        level = (left - tray.size) * card
        painter.drawLine(QLineF(side - _WALL * scale, level, side + 10, level))
        label = QRectF(side + 16, level - _LINE / 2, 160, _LINE)
        painter.drawText(label, middle, f"{decks_text(left / CARDS_IN_A_DECK)} left")
    level, reach = -tray.dealt * card, -side + _DEPTH.x() * scale - 10
    painter.setFont(font(Size.LARGE, bold=True))
    painter.setPen(QPen(QColor(colors().felt_active), 2))
    painter.drawLine(QLineF(reach, level, side + 10, level))
    label = QRectF(reach - 208, level - _LINE, 200, 2 * _LINE)
    text = f"{decks_text(float(tray.decks_left))} left"
    painter.drawText(label, middle | Qt.AlignmentFlag.AlignRight, text)


def _glaze(painter: QPainter, alpha: int) -> None:
    painter.setPen(QPen(QColor(255, 255, 255, 110), 0))
    painter.setBrush(QColor(255, 255, 255, alpha))


def _receding(one: QPointF, other: QPointF) -> QPolygonF:
    return QPolygonF([one, other, other + _DEPTH, one + _DEPTH])
