"""Starts `upcard-desktop` in a process of its own, after some code that sets a trap for it."""

import os
import subprocess
import sys
from textwrap import dedent

# `later(run)` calls `run(window)` once the window is up, and `soon(run)` a moment from now.
_START = """
import sys
from upcard_desktop.app import main

def soon(run, milliseconds=50):
    from PySide6.QtCore import QTimer
    QTimer.singleShot(milliseconds, run)

def later(run):
    from upcard_desktop.window import MainWindow
    show = MainWindow.show
    MainWindow.show = lambda window: (show(window), soon(lambda: run(window)))

def print_boxes():
    from PySide6.QtWidgets import QMessageBox
    QMessageBox.exec = lambda box: print("BOX", box.text(), file=sys.__stdout__, flush=True)

if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
"""


def launch(*arguments, trap="", **variables):
    return subprocess.run(
        [sys.executable, "-c", f"{_START}\n{dedent(trap)}\nsys.exit(main())", *map(str, arguments)],
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )
