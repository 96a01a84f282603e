"""Playing cards, drawn as vectors at any size. A card shows a suit only if one was given."""

from functools import cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPixmapCache, QTransform

from upcard.cards import Card, Suit
from upcard_desktop.theme import colors, font

ASPECT = 0.72  # a card's width over its height
INDEX_WIDTH = 0.46  # the share of the width that must show for a card to be read


def card_size(height: int) -> QSize:
    return QSize(round(height * ASPECT), height)


def card_outline(area: QRect | QRectF, inset: float = 0.5) -> QPainterPath:
    radius = max(3.0, area.width() * 0.09)
    path = QPainterPath()
    path.addRoundedRect(QRectF(area).adjusted(inset, inset, -inset, -inset), radius, radius)
    return path


def paint_face(painter: QPainter, area: QRect, card: Card) -> None:
    """Faces are cached at the screen's own resolution, so a redraw only copies pixels."""
    scale = painter.device().devicePixelRatioF()
    key = f"card {card.label} {area.width()} {area.height()} {scale} {colors().card}"
    face = QPixmap()
    if not QPixmapCache.find(key, face):
        face = QPixmap(area.size() * scale)
        face.setDevicePixelRatio(scale)
        face.fill(Qt.GlobalColor.transparent)
        with QPainter(face) as face_painter:
            _draw_face(face_painter, QRectF(0, 0, area.width(), area.height()), card)
        QPixmapCache.insert(key, face)
    painter.drawPixmap(area.topLeft(), face)


def paint_back(painter: QPainter, area: QRect) -> None:
    painter.fillPath(card_outline(area), QColor(colors().card))
    painter.fillPath(card_outline(area, 3), QColor(colors().card_back))
    trim = QColor(colors().card_back).lighter(150)
    painter.strokePath(card_outline(area, area.width() * 0.13), QPen(trim, 1))
    ring = QPainterPath()
    ring.addEllipse(QRectF(area).center(), area.width() * 0.16, area.width() * 0.16)
    painter.strokePath(ring, QPen(trim, max(1.0, area.width() * 0.05)))


def paint_slot(painter: QPainter, area: QRect, color: QColor) -> None:
    """The dashed outline of a card still to come."""
    painter.strokePath(card_outline(area, 1), QPen(color, 1.5, Qt.PenStyle.DashLine))


def _draw_face(painter: QPainter, area: QRectF, card: Card) -> None:
    tokens = colors()
    width, height = area.width(), area.height()
    ink = _ink(card.suit)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(card_outline(area), QColor(tokens.card))
    painter.strokePath(card_outline(area), QPen(QColor(tokens.card_edge), 1))
    index = QPainterPath()
    index.addText(0, 0, font(max(11, round(width * 0.33)), bold=True), card.rank.label)
    bounds = index.boundingRect()
    # The 10 is narrowed so that it still shows when cards overlap.
    squeeze = min(1.0, max(12.0, width * (INDEX_WIDTH - 0.12)) / bounds.width())
    place = QTransform().translate(width * 0.1, max(12.0, width * 0.36)).scale(squeeze, 1)
    painter.fillPath(place.translate(-bounds.left(), 0).map(index), ink)
    centre = QPointF(width * 0.62, height * 0.7)
    if card.suit:
        paint_suit(painter, card.suit, centre, width * 0.46)
    else:
        # The rank again, faintly, where the suit would be.
        ink.setAlpha(60)
        scale = min(1.5, width * 0.54 / bounds.width())
        place = QTransform().translate(centre.x(), height * 0.84).scale(scale, scale)
        painter.fillPath(place.map(index.translated(-bounds.center().x(), 0)), ink)


def _ink(suit: Suit | None) -> QColor:
    """Neither red nor black for a card of no known suit."""
    tokens = colors()
    if suit is None:
        return QColor(tokens.card_back)
    return QColor(tokens.card_red if suit in (Suit.HEARTS, Suit.DIAMONDS) else tokens.card_black)


def paint_suit(painter: QPainter, suit: Suit, centre: QPointF, size: float) -> None:
    place = QTransform().translate(centre.x(), centre.y()).scale(size / 100, size / 100)
    painter.fillPath(place.map(_suit_shape(suit)), _ink(suit))


@cache
def _suit_shape(suit: Suit) -> QPainterPath:
    """About 100 units across, centred on the origin."""
    path = QPainterPath()
    if suit is Suit.DIAMONDS:
        path.moveTo(0, -54)
        for x, y, bend_x, bend_y in (
            (42, 0, 18, -24),
            (0, 54, 18, 24),
            (-42, 0, -18, 24),
            (0, -54, -18, -24),
        ):
            path.quadTo(bend_x, bend_y, x, y)
        return path
    if suit is Suit.CLUBS:
        path.setFillRule(Qt.FillRule.WindingFill)
        for x, y, radius in ((0, -29, 23), (-26, 11, 23), (26, 11, 23), (0, 0, 12)):
            path.addEllipse(QPointF(x, y), radius, radius)
    else:
        path.moveTo(0, 50)
        path.cubicTo(-16, 22, -48, 4, -48, -22)
        path.cubicTo(-48, -54, -6, -56, 0, -24)
        path.cubicTo(6, -56, 48, -54, 48, -22)
        path.cubicTo(48, 4, 16, 22, 0, 50)
        if suit is Suit.HEARTS:
            return path
        path = QTransform().translate(0, -8).scale(0.94, -0.9).map(path)
    stem = QPainterPath(QPointF(0, 0))
    stem.quadTo(2, 40, 18, 52)
    stem.lineTo(-18, 52)
    stem.quadTo(-2, 40, 0, 0)
    return path.united(stem)
