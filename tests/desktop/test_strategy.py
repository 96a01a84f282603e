import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from upcard import Rules, Shoe, analyze_hand, analyze_round
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS, Preset
from upcard.blackjack.strategy.rows import Section
from upcard.blackjack.table import Seat, Sitting, Table
from upcard.documents.presets import OWN_PRESETS
from upcard.notation import parse_cards, parse_suited
from upcard.shoe import Pack
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.extras import Extra
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import signed_percent

LEFT = Qt.MouseButton.LeftButton
UPS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
STRIP = PRESETS["strip"].rules


class Reader:
    """Uses the Strategy page as a person would."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        window.history.apply(Sitting.fresh(Game(6, STRIP)), "rules")
        self.come_back()

    def come_back(self):
        self.window.sidebar.pages.setCurrentRow(1)
        self.page = self.window.page
        self.board = self.page.board
        self.settle()

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.page.answers.busy, timeout=30_000)

    def sit_down(self, table):
        self.window.history.apply(table, "change")
        self.settle()

    @property
    def tried(self):
        return self.window.session.aside.scenario

    def open(self, view):
        if not self.board.tabs.isTabVisible(self.board.tabs.indexOf(view)):
            self.qtbot.mouseClick(self.board.tabs.more_button, LEFT)
        bar = self.board.tabs.tabBar()
        self.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(self.board.tabs.indexOf(view)).center())
        return view

    def find(self, section, row, up):
        grid = self.board.tabs.currentWidget().grids[Section(section)]
        rows = [line.heading for line in grid.cells.lines]
        return grid, grid.cells.index(rows.index(row), UPS.index(up))

    def cell(self, section, row, up, role=Qt.ItemDataRole.DisplayRole):
        return self.find(section, row, up)[1].data(role)

    def click(self, view, index):
        view.scrollTo(index)
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())

    def pick(self, listing, *start):
        row = [each.texts[: len(start)] for each in listing.rows].index(start)
        entry = listing.rows[row]
        self.click(listing, listing.model().index(row, 0))
        return entry

    def type(self, keys):
        for key in keys:
            self.qtbot.keyClicks(self.window.focusWidget(), key)

    def values(self):
        return {row.option.action: row.option.value for row in self.board.cell.options.rows}


@pytest.fixture
def reader(qtbot, every_extra, window):
    return Reader(qtbot, window)


@pytest.fixture
def visitor(qtbot, window):
    return Reader(qtbot, window)


def test_the_chart_is_the_familiar_one_for_six_decks(reader):
    assert [reader.cell("hard", "12", up) for up in UPS] == list("HHSSSHHHHH")
    assert " ".join(reader.cell("soft", "18", up) for up in UPS) == "S Ds Ds Ds Ds S S H H H"
    assert [reader.cell("pairs", "9,9", up) for up in UPS] == list("PPPPPSPPSS")
    assert reader.cell("hard", "15", "10") == "Rh"
    edges = reader.board.edge.edges
    assert edges.perfect.text() == signed_percent(analyze_round(Shoe.decks(6), STRIP).ev, 3)
    assert edges.following.accessibleName() == "Following the chart: −0.264%"


@pytest.mark.parametrize("size", [(1280, 800), (1024, 700)])
def test_every_cell_is_in_view(reader, size):
    reader.window.resize(*size)
    QApplication.processEvents()
    assert not reader.window.stack.scrolls
    for grid in reader.board.totals.grids.values():
        last = grid.visualRect(grid.cells.index(grid.cells.rowCount() - 1, 9))
        assert grid.viewport().rect().contains(QRect(QPoint(), last.bottomRight()))
        assert min(last.width(), last.height()) >= 20


def test_a_typed_card_greys_everything_then_marks_the_cells_that_change(reader):
    said = Qt.ItemDataRole.AccessibleTextRole
    reader.sit_down(Sitting.fresh(Game(1, Rules())))
    assert reader.cell("hard", "12", "3", said) == "hard 12 against 3: hit"
    reader.type("45564")
    assert reader.cell("hard", "12", "3", said) == "hard 12 against 3: out of date"
    assert reader.board.edge.edges.perfect.tone is Tone.STALE
    assert reader.board.rule_changes.listing.stale
    assert reader.page.exports.removal() is None
    reader.settle()
    assert reader.cell("hard", "12", "3", said).endswith("stand; with a full shoe, hit")
    assert reader.cell("hard", "17", "3", said) == "hard 17 against 3: stand"


def test_one_click_shows_a_cells_values_and_the_next_deals_it(reader, qtbot):
    before = Sitting.fresh(Game(6, STRIP)).deal_all(parse_cards("5 9 7"))
    reader.sit_down(before)
    reader.open(reader.board.hands)
    reader.click(*reader.find("hard", "10,6", "10"))
    assert reader.window.history.scenario == before
    assert reader.values() == pytest.approx(
        analyze_hand(before.table.next_shoe, STRIP, "T", "T 6").ev
    )
    reader.click(*reader.find("hard", "10,6", "10"))
    assert reader.window.page.title == "Table"
    qtbot.waitUntil(lambda: reader.window.page.answer.analysis is not None)
    assert reader.window.page.answer.analysis.ev == pytest.approx(reader.values())
    assert reader.tried.table.start == before.table.left
    assert reader.window.history.scenario == before
    qtbot.keyClick(reader.window.focusWidget(), Qt.Key.Key_Escape)
    assert reader.window.page.sitting == before


def test_a_cell_deals_a_hand_that_agrees_and_names_the_exception(visitor, qtbot):
    visitor.sit_down(Sitting.fresh(Game(6, STRIP)))
    visitor.click(*visitor.find("hard", "12", "4"))
    panel = visitor.board.cell
    assert panel.title.text() == "Stand"
    assert panel.exceptions.text() == "With exactly 10,2, it is better to hit."
    qtbot.mouseClick(panel.deal_button, LEFT)
    qtbot.waitUntil(lambda: visitor.window.page.answer.analysis is not None)
    assert visitor.window.page.answer.analysis.best == "stand"


def test_a_cell_that_no_hand_agrees_with_says_so(visitor):
    visitor.sit_down(Sitting().deal_all("5 5 5 5 6 6 6 A A 2 9 K Q", Seat.OTHERS))
    visitor.click(*visitor.find("pairs", "7,7", "A"))
    panel = visitor.board.cell
    assert panel.title.text() != "Split"
    assert panel.exceptions.text().startswith("With exactly 7,7, it is better to split. The chart")


def test_a_visitor_gets_a_sentence_four_tabs_and_no_plot(visitor, qtbot):
    board, tabs = visitor.board, visitor.board.tabs
    assert board.edge.headline.text() == "You lose $0.26 of every $100 bet, playing by the chart."
    assert [tabs.isTabVisible(place) for place in range(7)] == [True] * 4 + [False] * 3
    assert not board.removal.isVisible()
    assert visitor.page.answers.removal.question is None
    qtbot.keyClick(visitor.window.focusWidget(), "6", Qt.KeyboardModifier.AltModifier)
    assert (tabs.currentWidget(), tabs.isTabVisible(5)) == (board.departures, True)
    visitor.window.session.extras.show(Extra.REMOVAL)
    visitor.settle()
    assert not board.removal.isVisible()
    visitor.open(board.totals)
    assert (board.removal.isVisible(), len(board.removal.plot.bars)) == (True, 10)


def test_compare_does_not_call_quick_splits_perfect(visitor):
    visitor.sit_down(Sitting.fresh(Game(6, replace(STRIP, split_strategy="perfect"))))
    compare = visitor.open(visitor.board.compare)
    visitor.settle()
    own, rival = (edges.perfect for edges in compare.edges)
    assert own.accessibleName() == f"Best play, quick splits: {own.text()}"
    assert rival.accessibleName() == f"Perfect play: {rival.text()}"
    assert "CDP1" not in compare.note.text()
    visitor.window.session.extras.show(Extra.SPLIT_STRATEGIES)
    assert own.accessibleName() == f"Best play, CDP1 splits: {own.text()}"


def test_a_cell_says_why_its_play_is_not_the_best_for_two_cards(reader):
    reader.sit_down(Sitting.fresh(Game(2, STRIP)))
    panel = reader.board.cell
    reader.click(*reader.find("soft", "18", "A"))
    assert (panel.title.text(), panel.options.rows[0].option.action) == ("Stand", "hit")
    assert "Two cards should hit" in panel.note.text()
    reader.click(*reader.find("soft", "18", "9"))
    assert "Two cards should" not in panel.note.text()


@pytest.mark.parametrize(
    ("decks", "unit", "per_bet"),
    [(1, "%", 100), (8, "%", 100), (100, "ppm", 1e6), (1000, "ppm", 1e6)],
)
def test_the_plot_gives_two_digits_however_large_the_shoe(reader, decks, unit, per_bet):
    reader.sit_down(Sitting.fresh(Game(decks, STRIP)))
    (five,) = (bar for bar in reader.board.removal.plot.bars if bar.label == "5")
    assert reader.board.removal.heading.text().endswith(unit)
    assert float(five.figure) == pytest.approx(five.value * per_bet, rel=0.01)


def test_tabbing_into_a_list_selects_the_line_that_enter_applies(reader, qtbot):
    listing = reader.open(reader.board.rule_changes).listing
    reader.board.tabs.tabBar().setFocus()
    qtbot.keyClick(reader.window.focusWidget(), Qt.Key.Key_Tab)
    assert listing.selectedIndexes()[0].data() == "Blackjack pays 2:1"
    qtbot.keyClick(listing, Qt.Key.Key_Return)
    assert reader.window.history.scenario.rules.blackjack_payout == 2


def test_the_keyboard_selects_and_deals(reader, qtbot):
    reader.board.tabs.tabBar().setFocus()
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Down, Qt.Key.Key_Right):
        qtbot.keyClick(reader.window.focusWidget(), key)
    assert reader.board.cell.deal_button.text() == "Try 4,2 against 3"
    qtbot.keyClick(reader.window.focusWidget(), Qt.Key.Key_Return)
    assert reader.tried.table.cards == parse_suited("3 4 2")


def test_a_cell_that_cannot_be_dealt_is_empty_and_says_so(reader):
    table = Sitting.fresh(Game(1, Rules())).deal_all(parse_cards("8 8 8"), Seat.OTHERS)
    reader.sit_down(table)
    assert reader.cell("pairs", "8,8", "2") == ""
    for _ in range(2):
        reader.click(*reader.find("pairs", "8,8", "2"))
    assert reader.board.cell.title.text() == "No such hand"
    assert reader.page.notice.text() == "The shoe cannot deal that hand."
    assert reader.window.history.scenario == table


def test_a_shoe_that_could_run_out_shows_why_and_no_numbers(reader, qtbot):
    reader.sit_down(Sitting(table=Table(start=Pack((1,) * 6 + (0,) * 7))))
    board = reader.board
    assert "could run out" in board.cell.message.text()
    assert board.edge.edges.following.text() == "No value"
    assert reader.cell("hard", "9", "2") == ""
    assert not board.removal.plot.bars
    assert not reader.open(board.departures).listing.rows
    assert not board.rule_changes.listing.rows
    qtbot.mouseClick(reader.page.shuffle_button, LEFT)
    reader.settle()
    reader.open(board.totals)
    assert reader.cell("hard", "9", "3") == "Dh"


def test_it_rests_while_hidden_and_catches_up_when_shown(reader):
    reader.type("5")
    reader.window.sidebar.pages.setCurrentRow(0)
    reader.type("66")
    assert not reader.page.answers.busy
    reader.come_back()
    shoe = Shoe.decks(6).without("5 6 6")
    edge = analyze_round(shoe, STRIP).ev
    assert reader.board.edge.edges.perfect.text() == signed_percent(edge, 3)
    bars = {bar.label: bar.value for bar in reader.board.removal.plot.bars}
    assert bars["A"] == pytest.approx(analyze_round(shoe.without("A"), STRIP).ev - edge)


def test_a_departure_is_dealt_by_a_click(reader):
    reader.sit_down(Sitting.fresh(Game(1, Rules())))
    entry = reader.pick(reader.open(reader.board.departures).listing, "10,2", "4")
    assert entry.texts[2:4] == ("Stand", "Hit")
    assert reader.tried.table.cards == parse_suited("4 T 2")


def test_a_small_window_has_room_for_a_long_departure(reader):
    reader.window.resize(1024, 700)
    listing = reader.open(reader.board.departures).listing
    QApplication.processEvents()
    assert listing.columnWidth(0) > listing.fontMetrics().horizontalAdvance("4,3,2,2,2,A,A,A")


def test_a_rule_change_is_applied_by_a_click_and_gives_the_edge_it_promised(reader):
    listing = reader.open(reader.board.rule_changes).listing
    entry = reader.pick(listing, "Dealer hits soft 17")
    reader.pick(listing, "No doubling")  # out of date, so it does nothing
    reader.settle()
    rules = reader.window.history.scenario.rules
    assert rules.hit_soft_17
    assert rules.double == "any"
    assert reader.board.edge.edges.perfect.text() == entry.texts[2]


def test_the_other_game_can_be_edited_without_touching_the_table(reader, qtbot):
    compare = reader.open(reader.board.compare)
    assert compare.listing.message.text() == "The charts are the same."
    qtbot.mouseClick(compare.edit_button, LEFT)
    dialog = compare.findChild(RulesDialog)
    dialog.form.show_game(6, Rules(peek="ace_and_ten", hit_soft_17=True, surrender="late"))
    qtbot.mouseClick(dialog.apply_button, LEFT)
    reader.settle()
    assert ("Hard 11", "A", "Hit", "Double, else hit") in [e.texts for e in compare.listing.rows]
    assert "worse" in compare.verdict.text()
    assert reader.window.history.scenario.rules == STRIP
    qtbot.mouseClick(compare.adopt_button, LEFT)
    assert reader.window.history.scenario.rules.hit_soft_17


def test_a_game_is_not_first_compared_with_itself(reader):
    reader.sit_down(Sitting.fresh(PRESETS["six-deck"].game))
    compare = reader.open(reader.board.compare)
    assert compare.presets.currentText() == "Las Vegas Strip"


def test_the_users_presets_can_be_compared(reader, qtbot):
    OWN_PRESETS.keep(Preset("Zephyr", 2, Rules()))
    compare = reader.open(reader.board.compare)
    qtbot.keyClick(compare.presets, Qt.Key.Key_End)
    reader.settle()
    assert compare.presets.currentText() == "Zephyr"
    edge = analyze_round(Shoe.decks(2), Rules()).ev
    assert compare.edges[1].perfect.text() == signed_percent(edge, 3)


def test_the_table_in_view_copies_as_text(reader, qtbot):
    grid, index = reader.find("hard", "12", "2")
    reader.click(grid, index)
    qtbot.keyClick(grid, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert "\t".join(["hard", "12", *"HHSSSHHHHH"]) in QApplication.clipboard().text()


def test_every_export_writes_its_file(reader, tmp_path):
    starts = {"CSV…": b"", "JSON…": b"{"}
    menus = [action.menu() for action in reader.page.exports.actions() if action.menu()]
    # The last two are for the user's own chart.
    items = [item for menu in menus[:-2] for item in menu.actions() if item.text() in starts]
    assert len(items) == 14
    reader.open(reader.board.swings)
    reader.settle()
    for number, item in enumerate(items):
        path = tmp_path / f"{number}.{item.text()[:-1].lower()}"
        item.trigger()
        dialog = next(each for each in reader.page.findChildren(QFileDialog) if each.isVisible())
        dialog.fileSelected.emit(str(path))
        dialog.close()
        assert reader.page.notice.text() == f"Saved {path.name}."
        assert path.read_bytes().startswith(starts[item.text()])
        if path.suffix == ".json":
            edge = analyze_round(Shoe.decks(6), STRIP).ev
            assert repr(edge) in json.dumps(json.loads(path.read_bytes()))


def test_alt_and_a_number_opens_each_tab(reader, qtbot):
    board = reader.board
    views = (
        board.totals,
        board.rule_changes,
        board.swings,
        board.own,
        board.hands,
        board.departures,
        board.compare,
    )
    for number in (7, 6, 5, 4, 3, 2, 1):
        qtbot.keyClick(reader.window.focusWidget(), str(number), Qt.KeyboardModifier.AltModifier)
        assert board.tabs.currentWidget() is views[number - 1]
    assert reader.page.sitting.table.left.size == 312


def test_the_export_menu_opens_inside_the_window(reader, qtbot):
    reader.window.setGeometry(0, 0, 1024, 700)
    button, menu = reader.page.export_button, reader.page.exports
    asked = []
    # The test's screen is narrower than the window, so Qt would move the menu.
    menu.popup = asked.append
    qtbot.mouseClick(button, LEFT)
    right = button.mapToGlobal(QPoint(button.width(), 0)).x()
    assert [corner.x() + menu.sizeHint().width() for corner in asked] == [right]


def test_tab_passes_over_an_empty_list(reader, qtbot):
    reader.sit_down(Sitting.fresh(PRESETS["six-deck"].game))
    compare = reader.open(reader.board.compare)
    assert not compare.listing.rows
    compare.edit_button.setFocus()
    qtbot.keyClick(compare.edit_button, Qt.Key.Key_Tab)
    assert reader.window.focusWidget() not in (compare.edit_button, compare.listing)
