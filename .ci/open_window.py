"""Start the installed `upcard-desktop`, and fail unless its window opens and closes cleanly."""

import sys
from importlib.metadata import entry_points

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

run_event_loop = QApplication.exec
titles = []
errors = []


def close_windows():
    titles.extend(each.windowTitle() for each in QApplication.topLevelWidgets() if each.isVisible())
    QApplication.closeAllWindows()
    QApplication.quit()


def run_briefly(*_):
    # Qt only prints an exception raised in a slot.
    sys.excepthook = lambda kind, error, traceback: errors.append(error)
    QTimer.singleShot(1000, close_windows)
    try:
        return run_event_loop()
    finally:
        sys.excepthook = sys.__excepthook__


QApplication.exec = run_briefly
status = entry_points(group="gui_scripts")["upcard-desktop"].load()()
if errors:
    raise errors[0]
if not titles:
    sys.exit("No window opened.")
print("Opened:", *titles)
sys.exit(status)
