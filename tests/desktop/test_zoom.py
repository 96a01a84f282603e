import pytest
from PySide6.QtCore import QSizeF, Qt

from upcard_desktop.pages.catalog import PAGES
from upcard_desktop.widgets.card_button import CardButton
from upcard_desktop.zoom import fitted

CTRL = Qt.KeyboardModifier.ControlModifier


def drawn_height(widget):
    return widget.grab().height()


def test_the_keys_zoom_everything_and_go_back(qtbot, window):
    button = window.page.shuffle_button
    before = drawn_height(button)
    for _ in range(3):
        qtbot.keyClick(window, Qt.Key.Key_Equal, CTRL)
    assert drawn_height(button) == pytest.approx(1.5 * before, abs=1)
    qtbot.keyClick(window, Qt.Key.Key_Minus, CTRL)
    assert drawn_height(button) == pytest.approx(1.25 * before, abs=1)
    assert window.grab().width() == 1280
    qtbot.keyClick(window, Qt.Key.Key_0, CTRL)
    assert drawn_height(button) == before


def test_a_large_window_draws_larger(qtbot, window):
    before = drawn_height(window.page.shuffle_button)
    window.resize(1920, 1080)
    qtbot.waitUntil(lambda: drawn_height(window.page.shuffle_button) >= 1.35 * before)
    assert not window.stack.scrolls


def test_the_shoe_can_be_reached_at_double_size(qtbot, window):
    window.resize(1920, 1080)
    window.zoom.choose(2.0)
    assert (window.width(), window.height()) == (960, 540)
    last = window.page.shoe.findChildren(CardButton)[-1]
    qtbot.waitUntil(lambda: window.stack.scrolls)
    window.stack.ensureWidgetVisible(last)
    assert last.visibleRegion().boundingRect() == last.rect()


def test_a_chosen_zoom_is_kept_and_the_window_keeps_its_size(qtbot, open_window):
    first = open_window()
    first.resize(760, 700)
    first.zoom.choose(1.25)
    first.leave()
    second = open_window()
    qtbot.waitUntil(lambda: second.devicePixelRatioF() == 1.25)
    assert second.grab().width() == 760


def test_full_screen_comes_and_goes(qtbot, window):
    for wanted in (True, False):
        qtbot.keyClick(window, Qt.Key.Key_F11)
        assert window.isFullScreen() == wanted


@pytest.mark.parametrize(
    ("width", "height", "density", "factor"),
    [
        (1280, 800, 1, 1),
        (1024, 700, 2, 1),
        (1920, 1080, 1, 1.4),
        (3000, 700, 1, 1),
        (960, 520, 2, 0.7),
        (960, 520, 1, 1),
    ],
)
def test_the_zoom_that_fits(width, height, density, factor):
    assert fitted(QSizeF(width, height), density) == factor


@pytest.mark.parametrize("entry", PAGES, ids=lambda entry: entry.module)
def test_no_page_scrolls_in_the_smallest_window(qtbot, window, entry):
    window.resize(1024, 700)
    window.go_to(entry.module)
    qtbot.wait(50)
    assert not window.stack.scrolls
