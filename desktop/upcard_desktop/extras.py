"""What experts want and a newcomer does not: each is off until it is chosen in View > Show."""

from enum import StrEnum

from PySide6.QtCore import QObject, Signal

from upcard_desktop.settings import Settings


class Extra(StrEnum):
    """The values are keys in the settings."""

    COUNTS = "counts"
    REMOVAL = "removal"
    TIMINGS = "timings"
    SPLIT_STRATEGIES = "split_strategies"


class Extras(QObject):
    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self._shown = {it for it in Extra if settings.option(f"show/{it}", str, "") == str(True)}

    def shows(self, extra: Extra) -> bool:
        return extra in self._shown

    def show(self, extra: Extra, on: bool = True) -> None:
        if on != self.shows(extra):
            self._shown ^= {extra}
            self._settings.save_option(f"show/{extra}", on)
            self.changed.emit()

    @property
    def quick_splits(self) -> str:
        """What stands in for perfect splits, to follow "by"."""
        return "CDP1" if self.shows(Extra.SPLIT_STRATEGIES) else "a shortcut"

    @property
    def quick_kind(self) -> str:
        """The same, to go before "splits"."""
        return "CDP1" if self.shows(Extra.SPLIT_STRATEGIES) else "quick"
