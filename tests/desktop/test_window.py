import gc
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from upcard import Rules, __version__
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Sitting
from upcard_desktop import theme
from upcard_desktop.history import History
from upcard_desktop.pages.catalog import PAGES
from upcard_desktop.pages.page import Page
from upcard_desktop.settings import Settings
from upcard_desktop.widgets.panel import ElidedLabel, Label
from upcard_desktop.widgets.path_box import PathBox

CONTROL = Qt.KeyboardModifier.ControlModifier

# As written by the first release. Every later release must still read it.
VERSION_1 = """[General]
version=1
[rules]
blackjack_payout=1.2
double=9-11
double_after_split=true
hit_soft_17=true
hit_split_aces=true
max_hands=3
peek=ace_and_ten
resplit_aces=true
split_strategy=cdz
surrender=early_not_ace
[shoe]
decks=8
[window]
appearance=dark
"""


def choose(window, name):
    next(item for item in window.findChildren(QAction) if item.iconText() == name).trigger()


def dialog_text(window):
    return "\n".join(label.text() for label in window.findChild(QDialog).findChildren(QLabel))


def write_settings(content):
    path = Path(Settings().path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def test_game_theme_and_size_survive_a_restart(open_window):
    game = Sitting.fresh(Game(6, PRESETS["strip"].rules))
    first = open_window()
    first.history.apply(game, "rule change")
    choose(first, "Dark")
    # Qt keeps a restored window on the screen, which offscreen is small.
    first.resize(first.minimumSizeHint().width(), 731)
    first.close()
    theme.use_colors(theme.LIGHT)
    second = open_window()
    assert second.history.scenario == game
    assert theme.colors() is theme.DARK
    assert second.height() == 731
    assert not second.history.stack.canUndo()


def test_settings_of_the_first_release_are_read():
    write_settings(VERSION_1.encode())
    assert Settings().appearance() == "dark"
    assert Settings().game() == Game(
        8,
        Rules(
            blackjack_payout=1.2,
            double="9-11",
            double_after_split=True,
            hit_soft_17=True,
            hit_split_aces=True,
            max_hands=3,
            peek="ace_and_ten",
            resplit_aces=True,
            split_strategy="cdz",
            surrender="early_not_ace",
        ),
    )


def test_a_damaged_value_falls_back_alone(open_window):
    write_settings(
        b"[General]\nversion=x\n[rules]\nhit_soft_17=true\nmax_hands=9\npeek=a, b\n"
        b"blackjack_payout=nan\nresplit_aces=maybe\ndouble=@Size(1 2)\n[shoe]\ndecks=0\n"
        b"[window]\nappearance=pink\ngeometry=00ff\npage=gone\n"
    )
    window = open_window()
    assert window.history.scenario == Sitting.fresh(Game(1, Rules(hit_soft_17=True)))
    assert window.page.title == "Table"


def test_a_settings_file_of_noise_gives_the_defaults(open_window):
    write_settings(bytes(range(256)) * 4)
    assert open_window().history.scenario == Sitting()


def test_a_later_page_is_built_when_shown_and_gets_undo(qtbot, open_window):
    counter = History(0)
    built = []

    def build(session):
        built.append(Page("Counter", counter.stack))
        return built[-1]

    window = open_window([*PAGES, SimpleNamespace(title="Counter", module="counter", build=build)])
    window.history.apply(Sitting.fresh(Game(2, Rules())), "rule change")
    counter.apply(1, "count")
    assert not built
    qtbot.keyClick(window, str(len(PAGES) + 1), CONTROL)
    assert built == [window.page]
    qtbot.keyClick(window, "z", CONTROL)
    assert (counter.scenario, window.session.game.value.decks) == (0, 2)
    qtbot.keyClick(window, "1", CONTROL)
    qtbot.keyClick(window, "z", CONTROL)
    assert window.session.game.value.decks == 1


def test_the_shortcut_list_has_the_keys_of_the_window_and_the_page(qtbot, window):
    qtbot.keyClick(window, Qt.Key.Key_F1)
    text = dialog_text(window)
    assert "Z\nUndo" in text
    assert "R\nRules" in text


def test_the_page_has_its_own_menu(window):
    gc.collect()
    titles = [menu.iconText() for menu in window.menuBar().actions() if menu.isVisible()]
    assert titles == ["File", "Edit", "Table", "View", "Help"]


def test_about_gives_the_warnings(window):
    choose(window, "About Upcard")
    for words in ("for study", "no warranty", "illegal in many places", __version__):
        assert words in dialog_text(window)


def test_about_names_the_lgpl_and_a_folder_that_has_its_text(window, monkeypatch, pytestconfig):
    # As in a checkout, even when it is a wheel that is being tested.
    resources = pytestconfig.rootpath / "resources"
    monkeypatch.setattr("upcard_desktop.dialogs.about.files", lambda _: resources)
    choose(window, "About Upcard")
    assert "and PySide6 under the GNU Lesser General Public License" in dialog_text(window)
    assert Path(window.findChild(PathBox).text(), "Qt", "LGPL-3.0.txt").is_file()


@pytest.mark.parametrize(
    ("program", "licences"),
    [("upcard/upcard-desktop", "upcard/licences"), ("MacOS/upcard-desktop", "Resources/licences")],
)
def test_about_finds_a_packages_licences(window, monkeypatch, tmp_path, program, licences):
    (tmp_path / licences).mkdir(parents=True)
    (tmp_path / licences / "README.txt").touch()
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / program))
    choose(window, "About Upcard")
    assert Path(window.findChild(PathBox).text()).samefile(tmp_path / licences)


def test_the_icon_loads(window):
    assert not window.windowIcon().pixmap(32).isNull()


def test_the_theme_follows_the_menu(window):
    for name, tokens in (("Dark", theme.DARK), ("Light", theme.LIGHT)):
        choose(window, name)
        assert QApplication.palette().window().color() == QColor(tokens.window)
        assert window.sidebar.grab().toImage().pixelColor(1, 1) == QColor(tokens.sidebar)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_small_window_shows_or_counts_every_rule_and_the_undo_step(window, preset):
    window.resize(1024, 700)
    window.history.apply(
        Sitting.fresh(Game(PRESETS[preset].decks, PRESETS[preset].rules)), "rule change"
    )
    QApplication.processEvents()
    bar = window.page.top_bar
    assert not window.stack.scrolls
    lines, rules = bar.summary.fitted()[1], bar.summary.text().split(" · ")
    shown = " · ".join(lines).split(" · ")
    assert len(lines) <= 2
    if len(shown) != len(rules):
        name, *first, rest = shown
        rules[rules.index("4 hands")] = "split to 4"
        assert (name, preset in ("spanish-21", "free-bet")) == (PRESETS[preset].title, True)
        assert (first, rest) == (rules[: len(first)], f"{len(rules) - len(first)} more")
    assert bar.summary.toolTip().partition("<br><br>")[0].count("<br>") == len(rules) - 1
    assert bar.undo_buttons.undo.text() == "Undo rule change"


def test_a_label_is_repainted_in_its_new_tone(qtbot):
    for label in (Label("█"), ElidedLabel("█")):
        qtbot.addWidget(label)
        label.show()
        for tone in (theme.Tone.GOOD, theme.Tone.STALE, theme.Tone.BAD):
            label.set_tone(tone)
            picture = label.grab().toImage()
            assert picture.pixelColor(4, picture.height() // 2) == tone.color


def luminance(color):
    channels = QColor(color).getRgbF()[:3]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("tokens", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_meets_the_wcag_contrast_ratio(tokens):
    inks = ("text", "muted", "accent", "good", "bad", "warning")
    pairs = [(ink, on) for ink in inks for on in ("window", "panel", "raised", "good_wash")]
    pairs += [("felt_text", "felt"), ("felt_active", "felt"), ("card_red", "card")]
    pairs += [("on_accent", "accent"), ("muted", "sidebar"), ("muted", "selected")]
    for pair in pairs:
        darker, lighter = sorted(luminance(getattr(tokens, name)) for name in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_version_needs_no_display():
    start = "from upcard_desktop.app import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", start, "--version"], capture_output=True, text=True, check=True
    )
    assert result.stdout == f"Upcard {__version__}\n"
