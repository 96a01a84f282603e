"""What every page's felt is made of: the cloth, a line of advice, and buttons for moves."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QRadialGradient,
)
from PySide6.QtWidgets import QAbstractButton, QLabel, QSizePolicy, QWidget

from upcard.blackjack.rules.hands import Action
from upcard_desktop.theme import DARK, LIGHT, RADIUS, Size, colors, font
from upcard_desktop.widgets.buttons import keys_of

ROW_GAP = 6
# Each fits the longest name that its button takes, so that none moves during a round.
PLAY_WIDTHS = {
    Action.HIT: 72,
    Action.STAND: 98,
    Action.DOUBLE: 140,
    Action.SPLIT: 112,
    Action.SURRENDER: 144,
    Action.RESCUE: 112,
}
_KEY_WIDTH = 15


class Cloth(QWidget):
    """The green background; a page's felt lays its cards on it."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Felt")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._cloth = QPixmap()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = self.devicePixelRatioF()
        if self._cloth.size() != self.size() * scale:
            self._cloth = self._weave(scale)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._cloth)

    def _weave(self, scale: float) -> QPixmap:
        """The gradient is too slow to paint at every click."""
        cloth = QPixmap(self.size() * scale)
        cloth.setDevicePixelRatio(scale)
        cloth.fill(Qt.GlobalColor.transparent)
        area = QRectF(self.rect())
        light = QRadialGradient(area.center(), max(area.width(), area.height()) * 0.6)
        light.setColorAt(0, QColor(colors().felt))
        light.setColorAt(1, QColor(colors().felt_edge))
        with QPainter(cloth) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(light)
            painter.drawRoundedRect(area, RADIUS, RADIUS)
        return cloth


class Notice(QLabel):
    """What to do next, or why the last move was refused."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.is_error = False
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font())

    def say(self, text: str, *, error: bool = False) -> None:
        self.is_error = error
        self.setText(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        area = self.rect().adjusted(8, 0, -8, 0)
        with QPainter(self) as painter:
            painter.setPen(QColor(colors().felt_text))
            if self.is_error:
                # The felt is the same in both themes, and so is what lies on it.
                painter.setFont(font(Size.NOTE))
                needed = painter.boundingRect(area, flags, self.text()).adjusted(-8, -6, 8, 6)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(LIGHT.bad))
                painter.drawRoundedRect(needed.intersected(self.rect()), 8, 8)
                painter.setPen(QColor(LIGHT.on_accent))
            painter.drawText(area, flags, self.text())


class PlayButton(QAbstractButton):
    """One of the player's actions, with its key."""

    def __init__(self, action: QAction, parent: QWidget) -> None:
        super().__init__(parent)
        self._action = action
        self.show_name(action.iconText())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(action.trigger)
        action.enabledChanged.connect(self.setEnabled)

    @property
    def shows_key(self) -> bool:
        name_width = QFontMetrics(font(Size.NOTE, bold=True)).horizontalAdvance(self.text())
        return bool(keys_of(self._action)) and name_width + _KEY_WIDTH + 8 <= self.width()

    def show_name(self, name: str) -> None:
        self.setText(name)
        self.setToolTip(f"{name} ({keys_of(self._action)})")

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colors()
        face = QColor(tokens.felt_text if self.isEnabled() else tokens.felt_well)
        ink = QColor(tokens.felt_well if self.isEnabled() else tokens.felt_text)
        if self.isEnabled() and (self.underMouse() or self.isDown()):
            face = QColor(tokens.felt_active if self.isDown() else tokens.card)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            painter.setPen(QPen(QColor(DARK.accent), 3) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(face)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 8, 8)
            painter.setPen(ink)
            painter.setFont(font(Size.NOTE, bold=True))
            name_width = painter.fontMetrics().horizontalAdvance(self.text())
            key_width = _KEY_WIDTH * self.shows_key
            name = QRect((self.width() - name_width - key_width) // 2, 0, name_width, self.height())
            painter.drawText(name, Qt.AlignmentFlag.AlignCenter, self.text())
            if key_width:
                painter.setFont(font(Size.SMALL))
                key = QRect(name.right() + 5, 0, key_width - 2, self.height())
                painter.drawText(key, Qt.AlignmentFlag.AlignCenter, keys_of(self._action))


def centre_row(widgets: Sequence[QWidget], widths: Sequence[int], room: QRect) -> None:
    """Side by side, all shrinking in proportion if they would not fit."""
    gaps = ROW_GAP * (len(widgets) - 1)
    share = min(1.0, (room.width() - gaps) / sum(widths))
    left = room.left() + (room.width() - gaps - sum(widths) * share) / 2
    for widget, width in zip(widgets, widths, strict=True):
        widget.setGeometry(round(left), room.top(), int(width * share), room.height())
        left += width * share + ROW_GAP
