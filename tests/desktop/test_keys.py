"""Qt ignores a key that two things claim, so none may."""

from collections import defaultdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QTabBar, QWidget

from upcard_desktop.menus import with_free_mnemonic
from upcard_desktop.pages.catalog import PAGES


def mnemonic(text):
    return QKeySequence.mnemonic(text).toString()


def clashes(claims):
    owners = defaultdict(list)
    for key, owner in claims:
        owners[key].append(owner)
    return {key: names for key, names in owners.items() if key and len(names) > 1}


def menus_under(window, holder):
    # Not action.menu(), which would hand the menu's life to Python.
    for menu in window.findChildren(QMenu):
        if menu.menuAction() in holder.actions():
            yield menu
            yield from menus_under(window, menu)


def window_claims(window):
    """Every key that is live, or would be once its action is enabled."""
    bar = window.menuBar()
    widgets = [window, *(each for each in window.findChildren(QWidget) if each.isVisible())]
    holders = [*widgets, *menus_under(window, bar)]
    for action in {action for holder in holders for action in holder.actions()}:
        if action.isVisible():
            yield from ((key.toString(), action.text()) for key in action.shortcuts())
    for shortcut in window.findChildren(QShortcut):
        if shortcut.parent() in widgets:
            keys = shortcut.keys()
            yield from ((key.toString(), "a shortcut") for key in keys)
    texts = [action.text() for action in bar.actions() if action.isVisible()]
    for widget in widgets:
        if isinstance(widget, QAbstractButton) or (isinstance(widget, QLabel) and widget.buddy()):
            texts.append(widget.text())
        elif isinstance(widget, QTabBar):
            texts += map(widget.tabText, range(widget.count()))
    yield from ((mnemonic(text), text) for text in texts)


def all_clashes(window):
    found = clashes(window_claims(window))
    for menu in menus_under(window, window.menuBar()):
        items = [
            (mnemonic(each.text()), each.text()) for each in menu.actions() if each.isVisible()
        ]
        found |= {(menu.title(), key): names for key, names in clashes(items).items()}
    return found


@pytest.fixture
def full_window(window):
    for entry in PAGES:
        window.go_to(entry.module)
    return window


def test_no_keys_clash(full_window):
    for entry in PAGES:
        full_window.go_to(entry.module)
        assert all_clashes(full_window) == {}, entry.title


@pytest.mark.parametrize(
    ("module", "item"),
    [("two_card", "Batch"), ("higher_lower", "Money Cards")],
)
def test_no_keys_clash_in_a_pages_other_view(full_window, module, item):
    full_window.go_to(module)
    next(each for each in full_window.page.menu_actions() if each.iconText() == item).trigger()
    assert all_clashes(full_window) == {}


def test_every_letter_does_something_with_shift_too(full_window):
    for entry in PAGES:
        full_window.go_to(entry.module)
        keys = {key for key, _ in window_claims(full_window)}
        letters = {key for key in keys if len(key) == 1 and key.isalpha()}
        assert {f"Shift+{key}" for key in letters} <= keys, entry.title


def test_a_clash_would_be_noticed(window):
    window.menuBar().addMenu("&Hands")
    window.page.addAction(QAction("Next", window, shortcut=QKeySequence("Ctrl+N")))
    window.page.commands.shuffle.setText("&Shuffle")
    assert set(all_clashes(window)) == {"Alt+H", "Ctrl+N", ("&Table", "Alt+S")}


@pytest.mark.parametrize(("key", "title"), [("h", "&Help"), ("l", "Higher / &lower")])
def test_alt_opens_each_menu_on_the_higher_lower_page(qtbot, window, key, title):
    window.go_to("higher_lower")
    qtbot.keyClick(window, key, Qt.KeyboardModifier.AltModifier)
    (menu,) = (each for each in window.findChildren(QMenu) if each.isVisible())
    assert menu.title() == title
    menu.close()


def test_a_page_gets_the_best_free_letter():
    others = ["&File", "&Edit", "&View", "&Help"]
    assert with_free_mnemonic("Counting", others) == "&Counting"
    assert with_free_mnemonic("Hands", others) == "H&ands"
