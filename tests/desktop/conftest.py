import os

import pytest
from PySide6.QtGui import QFont

from upcard_desktop.extras import Extra
from upcard_desktop.settings import Settings
from upcard_desktop.theme import LIGHT, use_colors
from upcard_desktop.window import MainWindow

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# A new QPrinter looks for printers, through CUPS and Avahi. It must find no real one.
os.environ["CUPS_SERVER"] = os.devnull
os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = f"unix:path={os.devnull}"
if os.name == "nt":
    # Offscreen, Qt finds no font there by itself, and would measure every letter as a wide box.
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + r"\Fonts"
    QFont.insertSubstitution("Sans Serif", "Segoe UI")


@pytest.fixture(autouse=True)
def _light_theme(qapp):
    use_colors(LIGHT)


@pytest.fixture
def every_extra():
    """For windows opened after it: all of View > Show is on."""
    for extra in Extra:
        Settings().save_option(f"show/{extra}", True)


@pytest.fixture
def open_window(qtbot):
    """Opens a window as a new start of the program would, with the settings saved so far."""
    # pytest-qt holds widgets only weakly, and a window must be closed before it is dropped.
    opened = []

    def start(*arguments):
        window = MainWindow(*arguments)
        opened.append(window)
        qtbot.addWidget(window, before_close_func=MainWindow.leave)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield start
    opened.clear()


@pytest.fixture
def window(open_window):
    window = open_window()
    window.resize(1280, 800)
    return window
