"""What the pages share for taking input: menu actions, and pasted cards."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTabWidget, QWidget

from upcard.cards import Card, Rank
from upcard.errors import InputError
from upcard.notation import Numbering, parse_suited
from upcard.shoe import MAX_CARDS

# Room for the largest shoe with every card spelled out.
_LONGEST_PASTE = 20 * MAX_CARDS


def add_action(
    owner: QWidget,
    text: str,
    keys: str,
    run: Callable[[], object],
    tip: str = "",
    *,
    shifted: bool = True,
) -> QAction:
    """A letter also works with Shift, unless that is wanted for something else."""
    action = QAction(text, owner)
    action.setShortcut(keys)
    if shifted and len(keys) == 1 and keys.isalpha():
        action.setShortcuts([QKeySequence(keys), QKeySequence(f"Shift+{keys}")])
    action.setAutoRepeat(False)
    action.setToolTip(tip)
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    return action


def add_separator(owner: QWidget) -> None:
    separator = QAction(owner)
    separator.setSeparator(True)
    owner.addAction(separator)


def add_tab_actions(owner: QWidget, tabs: QTabWidget) -> None:
    """A group in the page's menu, with Alt and a number for each tab."""
    add_separator(owner)
    for place in range(tabs.count()):
        show = partial(tabs.setCurrentIndex, place)
        add_action(owner, tabs.tabText(place), f"Alt+{place + 1}", show)
    add_separator(owner)


def pasted_cards(
    text: str, example: str, numbering: Numbering = Numbering.BLACKJACK
) -> tuple[Rank, ...]:
    return tuple(card.rank for card in pasted_suited(text, example, numbering))


def pasted_suited(
    text: str, example: str, numbering: Numbering = Numbering.BLACKJACK
) -> tuple[Card, ...]:
    """At least one card, or an InputError; `example` shows what could have been pasted."""
    if len(text) > _LONGEST_PASTE:
        raise InputError("the text is too long to be a list of cards")
    if not (cards := parse_suited(text, numbering)):
        raise InputError(f"copy a list of cards first, such as {example}")
    return cards
