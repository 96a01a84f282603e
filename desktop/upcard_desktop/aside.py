"""What the Table page shows in place of the live shoe: an example, a try-out or a log."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from upcard.blackjack.table import Sitting
from upcard_desktop.dialogs.messages import ask
from upcard_desktop.history import History


def has_changes(aside: History[Sitting | None]) -> bool:
    """To a shoe of several rounds. Moves in a single hand are only a try-out."""
    return bool(aside.scenario and aside.scenario.log) and aside.stack.canUndo()


def put_aside(
    aside: History[Sitting | None],
    sitting: Sitting,
    asker: QWidget,
    go_to_table: Callable[[], object] = lambda: None,
) -> None:
    """Asks first, if changes would be lost."""

    def show() -> None:
        # First, so that the page which is left gives every core to the hand.
        go_to_table()
        aside.reset(sitting)

    if has_changes(aside):
        ask(
            asker,
            "Discard your changes to the shoe that is shown aside?",
            "This takes its place on the Table page. To keep it, make it your shoe there first.",
            {"&Discard": show},
        )
    else:
        show()
