"""Changes Qt's scale factor while windows are open, as a move to a denser screen would.

So every widget, menu and dialog is drawn sharply at any zoom, and none need know of it. Qt offers
the factor only at the start, as QT_SCALE_FACTOR; these two functions are exported but private.
"""

import ctypes
import os
import sys
from functools import cache
from typing import Any

from PySide6 import QtGui
from PySide6.QtCore import QCoreApplication, qInstallMessageHandler
from PySide6.QtGui import QMoveEvent, QResizeEvent
from PySide6.QtWidgets import QApplication
from shiboken6 import getCppPointer

# QHighDpiScaling::setGlobalFactor, and QWindowSystemInterface::handleWindowDevicePixelRatioChanged.
_MICROSOFT_NAMES = (
    "?setGlobalFactor@QHighDpiScaling@@SAXN@Z",
    "??$handleWindowDevicePixelRatioChanged@USynchronousDelivery@QWindowSystemInterface@@"
    "@QWindowSystemInterface@@SAXPEAVQWindow@@@Z",
)
_OTHER_NAMES = (
    "_ZN15QHighDpiScaling15setGlobalFactorEd",
    "_ZN22QWindowSystemInterface35handleWindowDevicePixelRatioChanged"
    "INS_19SynchronousDeliveryEEEvP7QWindow",
)


def set_scale_factor(factor: float) -> None:
    """On top of the system's own scale. Each window keeps its place and size on the glass."""
    set_factor, tell_window = _functions()
    # Qt warns that open windows will not follow, which is seen to below.
    usual = qInstallMessageHandler(lambda *_: None)
    set_factor(ctypes.c_double(factor * _factor_at_start()))
    qInstallMessageHandler(usual)
    for widget in QApplication.topLevelWidgets():
        if (window := widget.windowHandle()) is None:
            continue
        # Painting waits for the event loop: PySide crashes on errors in it during a call of ours.
        widget.setUpdatesEnabled(False)
        tell_window(ctypes.c_void_p(getCppPointer(window)[0]))
        if window.isVisible():
            QCoreApplication.sendEvent(window, QMoveEvent(window.position(), window.position()))
            QCoreApplication.sendEvent(window, QResizeEvent(window.size(), window.size()))
        widget.setUpdatesEnabled(True)


@cache
def _functions() -> list[Any]:
    on_windows = sys.platform == "win32"
    library = ctypes.PyDLL("Qt6Gui.dll" if on_windows else QtGui.__file__)
    return [library[name] for name in (_MICROSOFT_NAMES if on_windows else _OTHER_NAMES)]


def _factor_at_start() -> float:
    return float(os.environ.get("QT_SCALE_FACTOR") or 1)
