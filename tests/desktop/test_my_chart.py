import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.desktop.dragging import DragPoint
from tests.desktop.test_strategy import STRIP, UPS, Reader
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.rows import Stage
from upcard.blackjack.table import Sitting
from upcard.documents.charts import OWN_CHARTS
from upcard.documents.document import Document
from upcard.readers.charts import read_chart_file
from upcard_desktop.dialogs.messages import MessageDialog
from upcard_desktop.dialogs.shelf import NameDialog
from upcard_desktop.pages.strategy.own.preview import Preview
from upcard_desktop.theme import Tone

LEFT = Qt.MouseButton.LeftButton
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
SAID = Qt.ItemDataRole.AccessibleTextRole


class Owner(Reader):
    """Uses the My chart tab as a person would."""

    def __init__(self, qtbot, window):
        super().__init__(qtbot, window)
        self.own = self.open(self.page.own)
        self.costs = self.own.costs

    def settle(self):
        answers = (self.page.own.sources.made, self.page.answers.played)
        self.qtbot.waitUntil(lambda: not any(it.busy for it in answers), timeout=30_000)

    def play_at(self, preset):
        self.sit_down(Sitting.fresh(Game(PRESETS[preset].decks, PRESETS[preset].rules)))

    def start(self):
        self.qtbot.mouseClick(self.own.best_button, LEFT)
        self.settle()

    def find(self, section, row, up):
        grid = self.own.editor.grids[section]
        rows = [line.heading for line in grid.cells.lines]
        return grid, grid.cells.index(rows.index(row), UPS.index(up))

    def row(self, section, row):
        return " ".join(self.cell(section, row, up) for up in UPS)

    def type_at(self, section, row, up, keys):
        """A capital is typed with Shift."""
        self.click(*self.find(section, row, up))
        for key in keys:
            self.press(key, SHIFT if key.isupper() else Qt.KeyboardModifier.NoModifier)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.window.focusWidget(), key, modifier)
        self.settle()

    def choose(self, menu, start):
        item = next(it for it in menu.actions() if it.text().startswith(start))
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(item).center())
        self.come_forward()

    def come_forward(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.settle()

    def start_from(self, start):
        self.qtbot.mouseClick(self.costs.start_button, LEFT)
        self.choose(self.own.sources, start)

    def dialog(self, kind):
        (shown,) = (it for it in self.window.findChildren(kind) if it.isVisible())
        return shown

    def listed(self):
        return [row.texts[0] for row in self.costs.listing.rows]

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        rest = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
        middle = self.window.rect().center()
        QApplication.sendEvent(
            self.window.windowHandle(), QDragEnterEvent(DragPoint(middle), *rest)
        )
        QApplication.sendEvent(self.window.windowHandle(), QDropEvent(QPointF(middle), *rest))


@pytest.fixture
def owner(qtbot, window):
    owner = Owner(qtbot, window)
    assert owner.own.chart is None
    owner.start()
    return owner


def test_a_typed_row_is_valued_marked_and_undone_cell_by_cell(owner):
    assert (owner.costs.own.text(), owner.costs.best.text()) == ("−0.264%", "−0.264%")
    assert owner.listed() == []
    owner.type_at("hard", "12", "2", "sshh")
    assert owner.row("hard", "12") == "S S H H S H H H H H"
    assert sorted(owner.listed()) == [
        "Hard 12 v 2\nHit, not stand",
        "Hard 12 v 3\nHit, not stand",
        "Hard 12 v 4\nStand, not hit",
        "Hard 12 v 5\nStand, not hit",
    ]
    assert owner.listed()[0].startswith("Hard 12 v 2")
    faces = owner.own.editor.grids["hard"].cells.faces[7]
    assert [face.marked for face in faces] == [True] * 4 + [False] * 6
    assert "best is hit" in owner.cell("hard", "12", "2", SAID)
    owner.press("z", CTRL)
    assert owner.row("hard", "12") == "S S H S S H H H H H"
    assert owner.own.editor.spot.name == "hard 12 against 5"
    for _ in range(3):
        owner.press("z", CTRL)
    assert owner.costs.own.text() == "−0.264%"
    owner.press("z", CTRL)
    assert owner.own.best_button.isVisible()


def test_shift_gives_the_other_fallback_and_typing_runs_on_to_the_next_block(owner):
    owner.type_at("soft", "20", "9", "dDRPRr")
    assert owner.row("soft", "20").endswith("Dh Ds Rs")
    assert owner.row("pairs", "2,2").startswith("Ph Rp Rh P")


def test_a_wrong_key_in_the_chart_changes_neither_chart_nor_shoe(owner):
    chart, sitting = owner.own.chart, owner.page.sitting
    owner.type_at("hard", "16", "7", "4atp")
    assert (owner.own.chart, owner.page.sitting) == (chart, sitting)
    assert owner.page.notice.text() == "P is not a play for hard 16."


def test_figures_grey_as_soon_as_a_cell_changes(owner):
    owner.click(*owner.find("hard", "20", "6"))
    owner.qtbot.keyClick(owner.window.focusWidget(), "h")
    assert owner.cell("hard", "20", "6") == "H"
    assert owner.costs.own.tone is Tone.STALE
    assert owner.own.costs_table() is None


def test_a_cells_menu_has_its_plays_in_words(owner):
    grid, index = owner.find("pairs", "10,10", "6")
    owner.click(grid, index)
    owner.click(grid, index)
    owner.choose(owner.own.editor.menu, "Split\t")
    assert owner.listed() == ["10,10 v 6\nStand, not split"]
    grid, index = owner.find("hard", "11", "6")
    owner.click(grid, index)
    place = grid.visualRect(index).center()
    asking = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, grid.mapToGlobal(place))
    QApplication.sendEvent(grid.viewport(), asking)
    menu = owner.own.editor.menu
    assert [it.text() for it in menu.actions() if it.isChecked()] == ["Double, else hit\tDh"]
    assert not any("plit" in it.text() for it in menu.actions())
    menu.close()


def test_the_strip_chart_downtown_falls_back_and_is_mended(owner):
    chart = owner.own.chart
    owner.play_at("downtown")
    assert owner.own.chart == chart
    assert owner.cell("hard", "16", "10", SAID).endswith("else hit; under these rules, hit")
    assert owner.listed()[0] == "Hard 11 v A\nDouble, not hit"
    listing = owner.costs.listing
    owner.click(listing, listing.model().index(0, 0))
    assert owner.own.editor.spot.name == "hard 11 against A"
    assert owner.own.chart == chart
    owner.click(listing, listing.model().index(0, 2))
    owner.settle()
    assert owner.cell("hard", "11", "A") == "Dh"
    for _ in owner.listed():
        owner.press(Qt.Key.Key_Return)
    assert owner.listed() == []
    assert owner.costs.own.text() == owner.costs.best.text()


def test_a_forbidden_play_is_listed_as_what_it_falls_back_to(owner):
    owner.play_at("downtown")
    owner.type_at("hard", "12", "7", "R")
    assert owner.listed()[0] == "Hard 12 v 7\nHit, not stand"


def test_money_an_hour_follows_the_bet_of_the_swings_tab(owner):
    owner.type_at("hard", "20", "6", "h")
    played = owner.page.answers.played.value
    bet = owner.open(owner.board.swings).bet
    bet.selectAll()
    owner.qtbot.keyClicks(bet, "25\r")
    owner.open(owner.own)
    assert owner.costs.stakes.text().startswith("At $25 a hand (the Swings tab) and 100 rounds")
    assert owner.costs.listing.rows[0].texts[1] == f"${(played.best_ev - played.ev) * 2500:.2f}"


def test_card_counts_and_doubled_hands_can_be_changed(owner):
    owner.play_at("spanish-21")
    owner.type_at("hard", "14", "4", "s4d5")
    assert [owner.cell("hard", "14", up) for up in "45"] == ["S4", "D5h"]
    tabs = owner.own.editor.stage_tabs
    owner.qtbot.mouseClick(tabs, LEFT, pos=tabs.tabRect(1).center())
    assert owner.own.editor.stage is Stage.DOUBLED
    owner.type_at("hard", "20", "6", "r")
    assert "Doubled, hard 20 v 6\nStand, not rescue" in owner.listed()


def test_a_pair_that_may_not_split_is_redrawn_with_its_total(owner):
    owner.sit_down(Sitting.fresh(Game(6, replace(STRIP, max_hands=1))))
    assert owner.cell("pairs", "8,8", "7", SAID).endswith("under these rules, hit")
    owner.type_at("hard", "16", "7", "s")
    assert "under these rules, stand" in owner.cell("pairs", "8,8", "7", SAID)


def test_a_saved_chart_is_loaded_and_deleted_by_its_name(owner):
    owner.type_at("hard", "12", "2", "s")
    owner.qtbot.mouseClick(owner.costs.save_button, LEFT)
    naming = owner.dialog(NameDialog)
    owner.qtbot.keyClicks(naming.name, "Mum & <b>Dad\r")
    owner.come_forward()
    saved = owner.own.chart
    assert OWN_CHARTS.items() == [saved]
    assert owner.costs.name.text() == "Mum & <b>Dad"
    owner.start_from("Mimic the dealer")
    assert owner.row("hard", "16") == " ".join("H" * 10)
    owner.start_from("Mum && <b>Dad")
    assert owner.own.chart == saved
    owner.own.sources.actions()[-1].menu().actions()[0].trigger()
    owner.dialog(MessageDialog).accept()
    assert (OWN_CHARTS.items(), owner.own.chart) == ([], saved)


def test_the_chart_comes_back_at_the_next_start_but_not_in_a_new_document(owner, open_window):
    owner.type_at("hard", "12", "2", "s")
    chart = owner.own.chart
    owner.window.close()
    window = open_window()
    assert window.page.own.chart == chart
    window.session.start(Document(), None)
    assert window.page.own.chart is None
    assert not window.page.undo_stack.canUndo()


def test_a_copied_chart_is_shown_before_it_is_pasted_back(owner):
    owner.type_at("hard", "12", "2", "s")
    copied, edge = owner.own.chart, owner.costs.own.text()
    owner.press("c", CTRL)
    owner.press("z", CTRL)
    before = owner.own.chart
    for answer, expected in ((Preview.reject, before), (Preview.accept, copied)):
        owner.press("v", CTRL)
        preview = owner.dialog(Preview)
        owner.qtbot.waitUntil(lambda preview=preview: edge in preview.edge.text())
        assert preview.view.grids["hard"].cells.index(7, 0).data() == "S"
        assert owner.own.chart == before
        answer(preview)
        owner.come_forward()
        assert owner.own.chart.cells == expected.cells


def plain_chart(sixteen):
    rows = [f"{total},{','.join('H' * 10)}" for total in range(8, 16)]
    rows += [f"16,{sixteen}", f"17+,{','.join('S' * 10)}"]
    rows += [f"A{card},{','.join('S' * 10)}" for card in range(2, 9)]
    return "\n".join([f"Hand,{','.join(UPS)}", *rows])


def test_a_dropped_file_is_read_from_any_tab_and_a_fault_names_its_cell(owner, tmp_path):
    path, chart = tmp_path / "book.csv", owner.own.chart
    path.write_text(plain_chart("S,S,S,S,S,H,H,X,H,H"))
    owner.open(owner.board.totals)
    owner.drop(path)
    message = owner.dialog(MessageDialog)
    assert "hard 16 v 9" in message.detail.text().lower()
    message.accept()
    assert owner.own.chart == chart
    path.write_text(plain_chart("S,S,S,S,S,H,H,R,H,H"))
    owner.drop(path)
    owner.qtbot.mouseClick(owner.dialog(Preview).use_button, LEFT)
    assert owner.own.isVisible()
    assert owner.row("hard", "16") == "S S S S S H H Rh H H"


def test_a_file_is_opened_from_the_menu(owner, tmp_path):
    (path := tmp_path / "book.csv").write_text(plain_chart("S,S,S,S,S,S,S,S,S,H"))
    owner.own.sources.ask_for_file()
    dialog = owner.dialog(QFileDialog)
    dialog.selectFile(str(path))
    dialog.accept()
    owner.dialog(Preview).accept()
    assert owner.row("hard", "16") == "S S S S S S S S S H"


def test_the_chart_and_its_costs_are_exported(owner, tmp_path):
    owner.type_at("hard", "12", "2", "s")
    paths = (tmp_path / "chart.json", tmp_path / "costs.json")
    for entry, path in zip(owner.page.exports.actions()[-2:], paths, strict=True):
        entry.menu().actions()[1].trigger()
        dialog = owner.dialog(QFileDialog)
        dialog.fileSelected.emit(str(path))
        dialog.close()
    assert read_chart_file(paths[0]).chart == owner.own.chart
    (cell,) = json.loads(paths[1].read_text("utf-8"))["rows"]
    assert [cell[key] for key in ("hand", "up", "played", "best")] == ["12", "2", "S", "H"]


def test_a_dropped_document_still_opens(owner, tmp_path):
    opened = []
    owner.window.files.open = opened.append
    owner.drop(tmp_path / "work.upcard")
    assert opened == [tmp_path / "work.upcard"]


def test_it_fits_the_smallest_window(owner):
    owner.window.resize(1024, 700)
    QApplication.processEvents()
    assert not owner.window.stack.scrolls
    bar = owner.board.tabs.tabBar()
    assert bar.sizeHint().width() <= bar.width()
    grids = owner.own.editor.grids.values()
    assert [grid.verticalScrollBar().maximum() for grid in grids] == [0, 0, 0]
