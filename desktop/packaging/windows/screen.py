"""Finds, drives and photographs the windows of other programs. It runs in a Windows Python."""

import ctypes
import sys
import time
from collections.abc import Callable
from ctypes import wintypes
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from desktop.packaging.steps import wait_for

assert sys.platform == "win32"

DOWN, SPACE, ENTER = 0x28, 0x20, 0x0D
_CLOSE, _KEY_DOWN, _KEY_UP, _COMMAND = 0x10, 0x100, 0x101, 0x111
_DEFAULT_BUTTON = 1
_SECONDS_TO_DRAW = 2

_user = ctypes.WinDLL("user32")
_Visitor = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
_qt = QGuiApplication([])


class Window:
    def __init__(self, handle: int) -> None:
        self._handle = handle

    @property
    def text(self) -> str:
        return self._read(_user.GetWindowTextW)

    @property
    def kind(self) -> str:
        return self._read(_user.GetClassNameW)

    def find(self, name: str) -> "Window":
        """Waits for a control with this text, or of this kind."""

        def matches() -> list[Window]:
            controls = _visible(lambda visitor: _user.EnumChildWindows(self._handle, visitor, 0))
            return [each for each in controls if name in (each.text.replace("&", ""), each.kind)]

        wait_for(matches, f"No {name} appeared.")
        return matches()[0]

    def press_default_button(self) -> None:
        _user.PostMessageW(self._handle, _COMMAND, _DEFAULT_BUTTON, 0)

    def press(self, *keys: int) -> None:
        for key in keys:
            place = 1 | _user.MapVirtualKeyW(key, 0) << 16
            _user.PostMessageW(self._handle, _KEY_DOWN, key, place)
            _user.PostMessageW(self._handle, _KEY_UP, key, place | 0xC0000000)
            time.sleep(0.3)

    def photograph(self, file: Path) -> None:
        time.sleep(_SECONDS_TO_DRAW)
        _qt.primaryScreen().grabWindow(self._handle).save(str(file))

    def close(self) -> None:
        _user.PostMessageW(self._handle, _CLOSE, 0, 0)
        self.wait_until_gone()

    def wait_until_gone(self) -> None:
        wait_for(lambda: not _user.IsWindow(self._handle), "The window did not close.")

    def _read(self, function: Callable[..., int]) -> str:
        text = ctypes.create_unicode_buffer(512)
        function(self._handle, text, len(text))
        return str(text.value)


def find_window(title: str) -> Window:
    """Waits for a window whose title ends in this."""

    def matches() -> list[Window]:
        windows = _visible(lambda visitor: _user.EnumWindows(visitor, 0))
        return [window for window in windows if window.text.strip().endswith(title)]

    wait_for(matches, f"No window with the title {title!a} appeared.")
    return matches()[0]


def _visible(enumerate_with: Callable[[object], object]) -> list[Window]:
    handles: list[int] = []

    def visit(handle: int, _: int) -> bool:
        handles.append(handle)
        return True

    enumerate_with(_Visitor(visit))
    return [Window(handle) for handle in handles if _user.IsWindowVisible(handle)]
