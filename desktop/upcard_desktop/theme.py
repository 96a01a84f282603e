"""Colours, type sizes and the one stylesheet. Painted widgets read `colors()` as they paint."""

from dataclasses import asdict, dataclass
from enum import IntEnum, StrEnum
from importlib.resources import files
from string import Template

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

GAP = 12  # between panels, and around a page
RADIUS = 12  # of a panel's corners


@dataclass(frozen=True, slots=True, kw_only=True)
class Colors:
    """Each is "#rrggbb". Text colours reach a contrast of 4.5 on the surfaces they are used on."""

    window: str
    sidebar: str
    panel: str
    raised: str  # a control on a panel, or under the mouse
    selected: str
    border: str
    text: str
    muted: str
    stale: str  # figures that are out of date, and disabled controls
    accent: str  # links and keyboard focus
    on_accent: str
    good: str
    good_wash: str  # behind the best choice
    bad: str
    warning: str
    bar: str
    chart: str
    felt: str = "#1a6647"
    felt_edge: str = "#124a34"
    felt_well: str = "#0e3b2a"
    felt_text: str = "#d3ebdf"
    felt_active: str = "#f6d477"  # marks where the next card goes
    card: str = "#fbfaf6"
    card_edge: str = "#b9bec7"
    card_black: str = "#1b1f27"
    card_red: str = "#c62b39"
    card_back: str = "#2a4470"


DARK = Colors(
    window="#15181e",
    sidebar="#0f1216",
    panel="#1e222a",
    raised="#2a303b",
    selected="#263347",
    border="#434c5c",
    text="#e8ebf0",
    muted="#a0a9b8",
    stale="#687181",
    accent="#74b2ff",
    on_accent="#0f1216",
    good="#4fc68d",
    good_wash="#233834",
    bad="#f58f8f",
    warning="#f0c060",
    bar="#6b7689",
    chart="#5b88c4",
)
LIGHT = Colors(
    window="#eceff3",
    sidebar="#e0e4ea",
    panel="#ffffff",
    raised="#f0f2f6",
    selected="#cfdff5",
    border="#b8c0cc",
    text="#1a1f27",
    muted="#535d6d",
    stale="#939ba8",
    accent="#1659b8",
    on_accent="#ffffff",
    good="#0e7343",
    good_wash="#e1f4ea",
    bad="#b72432",
    warning="#855700",
    bar="#8792a4",
    chart="#4a7bc0",
)


class Tone(StrEnum):
    """The colours that text can take; each names a field of Colors."""

    TEXT = "text"
    MUTED = "muted"
    STALE = "stale"
    GOOD = "good"
    BAD = "bad"
    WARNING = "warning"

    @property
    def color(self) -> QColor:
        return QColor(getattr(colors(), self.value))


class Size(IntEnum):
    """Type sizes, in pixels before the screen's scale."""

    SMALL = 11
    NOTE = 12
    BODY = 13
    LARGE = 15
    TITLE = 20
    ANSWER = 28


class Appearance(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


_current = LIGHT


def colors() -> Colors:
    return _current


def font(size: int = Size.BODY, *, bold: bool = False) -> QFont:
    """Never smaller than Size.SMALL, whatever is asked for."""
    result = QApplication.font()
    result.setPixelSize(max(size, Size.SMALL))
    result.setBold(bold)
    return result


class Theme(QObject):
    """Dresses the whole application, and follows the system until told otherwise."""

    def __init__(self, appearance: Appearance, parent: QObject) -> None:
        super().__init__(parent)
        QApplication.styleHints().colorSchemeChanged.connect(self._dress)
        self.choose(appearance)

    def choose(self, appearance: Appearance) -> None:
        self.appearance = appearance
        # Where the platform allows it, this also turns the title bar.
        QApplication.styleHints().setColorScheme(_SCHEMES[appearance])
        self._dress()

    @Slot()
    def _dress(self) -> None:
        scheme = _SCHEMES[self.appearance]
        if self.appearance is Appearance.SYSTEM:
            scheme = QApplication.styleHints().colorScheme()
        use_colors(DARK if scheme == Qt.ColorScheme.Dark else LIGHT)


def use_colors(tokens: Colors) -> None:
    global _current
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if not application.styleSheet():
        # Native styles ignore parts of a palette.
        application.setStyle("Fusion")
        application.setFont(font())
    elif tokens is _current:
        return
    _current = tokens
    application.setPalette(_palette(tokens))
    tones = "".join(f'QLabel[tone="{tone}"] {{ color: ${tone}; }}\n' for tone in Tone)
    sizes = "".join(f'QLabel[type_size="{s.name}"] {{ font-size: {s}px; }}\n' for s in Size)
    pictures = str(files("upcard_desktop.resources")).replace("\\", "/")
    style = Template(tones + sizes + _STYLE)
    application.setStyleSheet(style.substitute(asdict(tokens), radius=RADIUS, pictures=pictures))


def _palette(tokens: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(tokens.raised), QColor(tokens.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for color, roles in (
        (tokens.text, texts),
        (tokens.raised, (role.Base, role.ToolTipBase)),
        (tokens.panel, (role.AlternateBase,)),
        (tokens.muted, (role.PlaceholderText,)),
        # Style sheets must say palette(highlight): Qt 6.8.0 draws the accent role black there.
        (tokens.accent, (role.Highlight, role.Link, role.Accent)),
        (tokens.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(tokens.stale))
    return palette


_SCHEMES = {
    Appearance.SYSTEM: Qt.ColorScheme.Unknown,
    Appearance.LIGHT: Qt.ColorScheme.Light,
    Appearance.DARK: Qt.ColorScheme.Dark,
}

# A button's `kind` property may be "primary" or "link".
_STYLE = """
QLabel:disabled { color: $stale; }
QToolTip { color: $text; background: $raised; border: 1px solid $border; padding: 5px; }
Panel { background: $panel; border-radius: ${radius}px; }

QPushButton {
    color: $text; background: $panel; border: 2px solid transparent; border-radius: 8px;
    padding: 7px 12px; outline: none;
}
Panel QPushButton { background: $raised; }
QPushButton:hover, QPushButton:pressed, QPushButton:checked { background: $selected; }
QPushButton:focus { border-color: $accent; }
QPushButton[kind="primary"] { color: $on_accent; background: $accent; font-weight: bold; }
QPushButton[kind="primary"]:focus { border-color: $text; }
QPushButton[kind="primary"]:disabled { background: $raised; color: $stale; }
QPushButton[kind="link"] { color: $accent; background: transparent; padding: 4px 8px; }
QPushButton[kind="link"]:hover { background: $raised; }
QPushButton:disabled { color: $stale; }
StepButton { padding: 7px 2px; }

QLineEdit, QPlainTextEdit, QComboBox, QAbstractSpinBox {
    color: $text; background: $raised; border: 1px solid $border; border-radius: 6px;
    padding: 5px 8px;
}
QComboBox, QAbstractSpinBox { min-height: 18px; max-height: 18px; }
QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QAbstractSpinBox:focus {
    border: 2px solid $accent; padding: 4px 7px;
}
QLineEdit:disabled, QComboBox:disabled, QAbstractSpinBox:disabled {
    color: $stale; background: transparent;
}
QComboBox { combobox-popup: 0; }
QComboBox::drop-down, QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {
    border: none; width: 22px;
}
QComboBox::down-arrow, QAbstractSpinBox::down-arrow { image: url("$pictures/down.svg"); }
QAbstractSpinBox::up-arrow { image: url("$pictures/up.svg"); }
QAbstractSpinBox::up-arrow, QAbstractSpinBox::down-arrow { width: 10px; height: 10px; }
QComboBox QAbstractItemView {
    color: $text; background: $panel; border: 1px solid $border; padding: 4px; outline: none;
    selection-color: $text; selection-background-color: $selected;
}
QComboBox QAbstractItemView::item { min-height: 24px; }
QCheckBox { spacing: 8px; outline: none; }
QCheckBox:focus { color: $accent; }
QCheckBox::indicator {
    width: 14px; height: 14px; background: $raised; border: 2px solid $bar; border-radius: 4px;
}
QCheckBox::indicator:checked {
    background: $chart; border-color: $chart; image: url("$pictures/tick.svg");
}
QCheckBox::indicator:focus { border-color: $text; }
QCheckBox::indicator:disabled { background: transparent; border-color: $border; }
QCheckBox::indicator:checked:disabled { background: $border; }
QRadioButton { spacing: 8px; outline: none; }
QRadioButton:focus { color: $accent; }
QRadioButton::indicator { width: 12px; height: 12px; border: 1px solid $muted; border-radius: 7px; }
QRadioButton::indicator:checked {
    width: 6px; height: 6px; border: 4px solid $accent; background: $on_accent;
}

/* Qt's own file dialog has black arrows in either theme. */
QFileDialog QToolButton { background: $stale; border: none; border-radius: 4px; padding: 3px; }

QMenuBar { background: $sidebar; color: $text; }
QMenuBar::item:selected { background: $selected; }
QMenu { background: $panel; color: $text; border: 1px solid $border; padding: 4px; }
QMenu::item { padding: 5px 20px 5px 12px; border-radius: 4px; }
QMenu::item:selected { background: $selected; }
QMenu::item:disabled { color: $stale; }
QMenu::separator { height: 1px; background: $border; margin: 4px 8px; }

Sidebar { background: $sidebar; }
Sidebar QListWidget { background: transparent; border: none; outline: none; }
Sidebar QListWidget::item {
    color: $muted; border: 2px solid transparent; border-radius: 8px; padding: 7px 8px;
}
Sidebar QListWidget::item:hover { color: $text; }
Sidebar QListWidget::item:selected { color: $text; background: $selected; }
Sidebar QListWidget::item:focus { border-color: $accent; }

Panel QTableView, Panel QScrollArea { background: transparent; border: none; outline: none; }
Panel QTabWidget::pane { border: none; }
Panel QTabBar { outline: none; }

/* Tabs and a Switch's buttons look alike. */
Panel QTabBar::tab, Switch QPushButton {
    color: $muted; background: transparent; border: 2px solid transparent; border-radius: 8px;
}
Panel QTabBar::tab { padding: 2px 6px; margin-right: 2px; }
Switch QPushButton { padding: 4px 12px; }
Panel QTabBar::tab:hover, Switch QPushButton:hover { color: $text; background: $raised; }
Panel QTabBar::tab:selected, Switch QPushButton:checked { color: $text; background: $selected; }
Panel QTabBar::tab:selected:focus, Switch QPushButton:focus { border-color: $accent; }
"""
