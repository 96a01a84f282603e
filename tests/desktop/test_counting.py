import json
import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from upcard import Rules, simulate
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Seat, Sitting
from upcard.counting.bankroll import analyze_bets
from upcard.counting.plan import Plan
from upcard.counting.systems import SYSTEMS, System
from upcard.errors import NoValueError
from upcard.notation import parse_cards
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.extras import Extra
from upcard_desktop.jobs import Job
from upcard_desktop.pages.counting import answers
from upcard_desktop.pages.counting.count_dialog import CountDialog
from upcard_desktop.pages.counting.cuts import CutsAsked
from upcard_desktop.theme import DARK, Tone, use_colors

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier
STRIP = PRESETS["strip"].rules
SHORT = Plan(rounds=500_000, trip_hours=1)
ENDLESS = Plan(rounds=10**11)
PATIENCE = 60_000


class Counter:
    """Uses the Counting page as a person would."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    def sit_down(self, plan=SHORT, decks=1, rules=STRIP):
        self.window.history.reset(Sitting.fresh(Game(decks, rules)))
        self.window.session.history("counting").reset(plan)
        self.window.go_to("counting")
        self.page = self.window.page
        self.run = self.page.answers.simulation
        if plan.rounds < ENDLESS.rounds:
            self.settle()
        return self.page

    @property
    def busy(self):
        return any(job.busy for job in self.page.findChildren(Job))

    def wait(self, done):
        self.qtbot.waitUntil(lambda: bool(done()), timeout=PATIENCE)

    def settle(self):
        self.wait(lambda: not (self.busy or self.page.answers.worths.busy))

    def click(self, button):
        self.qtbot.mouseClick(button, LEFT)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(QApplication.focusWidget(), key, modifier)
        QApplication.processEvents()

    def enter(self, box, text, end=Key.Key_Return):
        box = self.page.settings.boxes[box] if isinstance(box, str) else box
        box.setFocus()
        box.selectAll()
        self.qtbot.keyClicks(box, text)
        self.qtbot.keyClick(box, end)

    def open(self, view):
        bar = self.page.tabs.tabBar()
        self.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(self.page.tabs.indexOf(view)).center())
        self.settle()
        QApplication.processEvents()
        return view

    def type_bet(self, count, text):
        table = self.page.bets.table
        index = table.model().index([row.key for row in table.rows].index(count), 1)
        table.scrollTo(index)
        self.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
        self.qtbot.keyClicks(QApplication.focusWidget(), text)

    def bet(self, count):
        return next(row.texts[1] for row in self.page.bets.table.rows if row.key == count)

    def dialog(self, button):
        self.click(button)
        (dialog,) = (each for each in self.page.findChildren(CountDialog) if each.isVisible())
        return dialog

    @property
    def headline(self):
        return self.page.summary.headline.text()


@pytest.fixture
def counter(qtbot, window, monkeypatch):
    monkeypatch.setattr(answers, "DEFAULT_SHOES", 40)
    return Counter(qtbot, window)


def test_it_shows_what_a_script_gets_for_a_full_shoe(counter):
    page = counter.sit_down(replace(SHORT, seats=2, seed=5, penetration=0.6))
    counter.window.history.apply(
        counter.window.history.scenario.deal_all(parse_cards("5 5 5"), Seat.OTHERS), "cards"
    )
    assert not counter.busy
    scripted = simulate(1, STRIP, rounds=500_000, seats=2, seed=5, penetration=0.6, indices=20)
    assert counter.run.value == scripted
    assert counter.headline in ("Counting beats this game", "Even flat bets beat this game")
    bets = analyze_bets(scripted, chip=5, risk=0.135)
    shown = page.summary.figures["Win per hour"].text()
    assert float(shown.removeprefix("+$")) == pytest.approx(
        bets.win_per_hour, abs=bets.win_per_hour_error
    )
    assert all(counter.bet(count) == f"${bet:,.0f}" for count, bet in bets.bets.items())


def test_a_rare_count_shows_no_edge_and_the_caption_says_why_it_is_rare(counter):
    page = counter.sit_down()
    rounds = {each.count: each.rounds for each in counter.run.value.by_count}
    edges = {row.key: row.texts[5] for row in page.bets.table.rows}
    assert rounds[5] < 10_000 < rounds[6]
    assert (edges[5], edges[6][-1]) == ("–", "%")
    assert "skips some counts" in page.bets.caption.text()
    assert re.search(r"is about 1\d%\.$", page.summary.detail.text())
    counter.sit_down(decks=6)
    assert "skips" not in page.bets.caption.text()


def test_money_settings_answer_at_once_and_deal_nothing(counter):
    page = counter.sit_down()
    simulation = counter.run.value
    for box, text in {
        "bankroll": "2,500",
        "spread": "4",
        "unit": "5",
        "rounds_per_hour": "60",
    }.items():
        counter.enter(box, text)
        assert not counter.busy
    page.settings.sit_out.setFocus()
    counter.press(Key.Key_Space)
    assert counter.run.value is simulation
    assert page.answers.bets == analyze_bets(
        simulation,
        bankroll=2500,
        spread=4,
        unit=5,
        rounds_per_hour=60,
        sit_out=True,
        chip=1,
        risk=0.135,
    )
    assert counter.bet(-5) == "Sit out"
    assert page.summary.detail.text().startswith("Betting a flat $20 on ")


def test_boxes_take_what_the_commands_take(counter):
    page = counter.sit_down(SHORT)
    for name, text, meant, shown in [
        ("penetration", "5/6", pytest.approx(5 / 6, abs=1e-12), "83.3%"),
        ("penetration", "4.5/6", 0.75, "75%"),
        ("penetration", "0.6", 0.6, "60%"),
        ("penetration", "62.5%", 0.625, "62.5%"),
        ("penetration", "50", 0.5, "50%"),
        ("bankroll", "25k", 25_000, "$25,000"),
        ("bankroll", "€1,250.50", 1250.5, "$1,250.50"),
        ("spread", "1-8", 8, "1 to 8"),
        ("spread", "16", 16, "1 to 16"),
        ("rounds_per_hour", "2e2", 200, "200"),
        ("seed", "1,000", 1000, "1000"),
    ]:
        box = page.settings.boxes[name]
        box.setFocus()
        box.selectAll()
        QApplication.clipboard().setText(text[0])
        counter.qtbot.keyClick(box, Key.Key_V, Qt.KeyboardModifier.ControlModifier)
        counter.qtbot.keyClicks(box, text[1:])
        counter.press(Key.Key_Return)
        box.clearFocus()
        assert (getattr(page.plan, name), box.text()) == (meant, shown)


@pytest.mark.parametrize("end", [Key.Key_Return, Key.Key_Tab])
def test_what_a_box_cannot_take_changes_nothing_and_is_explained(counter, end):
    page = counter.sit_down(SHORT)
    for name, text, cause in [
        ("penetration", "6/4.5", "Penetration must be a share"),
        ("bankroll", "7,50", "Bankroll must be a number"),
        ("rounds_per_hour", "1.000", "1.000 is ambiguous"),
        ("seats", "12", "Seats must be a whole number from 1 to 7"),
        ("spread", "2-12", "Spread must be"),
    ]:
        counter.enter(name, text, end)
        assert page.plan == SHORT
        assert any(cause in label.text() for label in counter.window.findChildren(QLabel))


def test_a_tag_that_cannot_be_read_keeps_the_dialog_open(counter):
    page = counter.sit_down(SHORT)
    dialog = CountDialog(page.history, page, new=True)
    dialog.open()
    dialog.boxes[1].selectAll()
    counter.qtbot.keyClicks(dialog.boxes[1], "0,5")
    assert "'0,5'" in dialog.status.text()
    assert not dialog.ok.isEnabled()
    counter.qtbot.keyClick(dialog.boxes[1], Key.Key_Return)
    assert dialog.isVisible()
    assert page.plan == SHORT
    dialog.reject()


def test_a_sum_with_commas_can_be_edited_in_place(counter):
    page = counter.sit_down(replace(SHORT, unit=5))
    page.settings.boxes["bankroll"].setFocus()
    for key in (Key.Key_End, Key.Key_Backspace, Key.Key_Return):
        counter.press(key)
    counter.enter("unit", "0")
    assert page.plan == replace(SHORT, bankroll=1000)
    shown = [page.settings.boxes[name].text() for name in ("bankroll", "unit")]
    assert shown == ["$1,000", "Automatic"]


def test_one_bet_is_edited_and_the_best_come_back(counter):
    page = counter.sit_down()
    best = page.bets.bets
    counter.type_bet(2, "7.50")
    counter.press(Key.Key_Return)
    assert not counter.busy
    assert page.bets.bets == best | {2: 7.5}
    assert (counter.bet(2), counter.headline) == ("$7.50", "Your bets beat this game")
    assert not page.settings.boxes["spread"].isEnabled()
    counter.press(Key.Key_Down)
    counter.press(Key.Key_9)
    counter.press(Key.Key_Down)
    assert page.bets.bets == best | {2: 7.5, 3: 9}
    counter.click(page.bets.best_button)
    assert (page.bets.bets, page.plan) == (best, SHORT)


def test_a_typo_is_refused_beside_its_cause(counter):
    page = counter.sit_down()
    counter.type_bet(2, "lots")
    counter.press(Key.Key_Return)
    assert page.bets.caption.text().startswith('"lots" is not a bet')
    counter.enter("seed", "-1")
    assert page.notice.text().startswith("The seed must be")
    assert (page.plan, page.settings.boxes["seed"].text()) == (SHORT, "0")


def test_typing_a_bet_survives_new_results(counter):
    counter.sit_down(ENDLESS)
    counter.wait(lambda: counter.run.done)
    counter.type_bet(2, "3")
    done = counter.run.done
    counter.wait(lambda: counter.run.done > done)
    counter.press(Key.Key_3)
    counter.press(Key.Key_Return)
    assert counter.bet(2) == "$33"


def test_old_figures_grey_at_once_and_undo_is_instant(counter):
    page = counter.sit_down()
    first, win = counter.run.value, page.summary.figures["Win per hour"]
    counter.enter("penetration", "50")
    assert (counter.headline, win.tone, page.bets.table.stale) == ("Simulating…", Tone.STALE, True)
    assert page.exports.bets() is None
    counter.settle()
    assert counter.run.value != first
    counter.press(Key.Key_Z, CTRL)
    assert not counter.busy
    assert (counter.run.value, win.tone) == (first, Tone.GOOD)
    assert page.settings.boxes["penetration"].text() == "75%"


def test_a_rule_change_is_undone_here_but_the_tables_cards_are_not(counter):
    page = counter.sit_down()
    counter.enter("spread", "4")
    counter.click(page.top_bar.rules_button)
    dialog = page.findChild(RulesDialog)
    dialog.form.show_game(2, Rules())
    counter.click(dialog.apply_button)
    counter.window.go_to("table")
    counter.window.history.apply(
        counter.window.history.scenario.deal_all(parse_cards("5"), Seat.OTHERS), "5"
    )
    counter.window.go_to("counting")
    counter.click(page.top_bar.undo_buttons.undo)
    game, table = page.game.value, counter.window.history.scenario.table
    assert (game.decks, game.rules, table.left.size, page.plan.spread) == (1, STRIP, 51, 4)
    counter.click(page.top_bar.undo_buttons.undo)
    assert page.plan == SHORT
    for _ in range(2):
        counter.click(page.top_bar.undo_buttons.redo)
    assert (page.answers.game.decks, page.plan.spread) == (2, 4)


def test_it_stops_continues_and_pauses_out_of_view(counter):
    page = counter.sit_down(ENDLESS)
    button = page.summary.strip.button
    counter.wait(lambda: counter.run.done)
    counter.click(button)
    stopped_at = counter.run.done
    assert (counter.busy, button.text()) == (False, "Continue")
    assert page.summary.strip.label.text().startswith("Stopped at")
    counter.click(button)
    counter.wait(lambda: counter.run.done > stopped_at)
    counter.window.go_to("table")
    assert not counter.busy
    counter.window.go_to("counting")
    assert counter.busy
    assert counter.run.done > stopped_at


def test_a_longer_run_keeps_the_answer_meanwhile(counter):
    page = counter.sit_down()
    short = counter.run.value
    counter.click(page.summary.strip.button)
    assert (counter.busy, counter.run.value) == (True, short)
    counter.settle()
    assert page.summary.strip.label.text() == "2 million rounds"
    assert counter.run.value.ev_error == pytest.approx(short.ev_error / 2, rel=0.05)


def test_a_failure_is_put_in_words(counter, monkeypatch):
    def fail(*_):
        raise NoValueError("the cards ran out")

    monkeypatch.setattr(answers, "simulate_live", fail)
    page = counter.sit_down()
    assert (counter.headline, page.summary.detail.text()) == ("No answer", "The cards ran out.")


def test_a_count_of_ones_own_is_made_kept_and_deleted(counter, open_window):
    page = counter.sit_down()
    dialog = counter.dialog(page.settings.new_button)
    counter.enter(dialog.name, "ko", Key.Key_Tab)
    assert (dialog.ok.isEnabled(), "built-in" in dialog.status.text()) == (False, True)
    counter.enter(dialog.name, "<b>A&B</b>", Key.Key_Tab)
    counter.enter(dialog.boxes[6], "0.5")
    counter.settle()
    assert page.settings.system.currentText() == "<b>A&B</b>"
    assert page.plan.count.tags == (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1)
    kept = page.plan
    counter.click(counter.dialog(page.settings.edit_button).delete_button)
    assert page.plan == SHORT
    counter.click(page.top_bar.undo_buttons.undo)
    counter.window.leave()
    assert open_window().page.plan == kept


def test_an_unbalanced_count_never_speaks_of_a_true_count(counter):
    page = counter.sit_down(decks=2)
    page.settings.system.setFocus()
    counter.press(Key.Key_Down)
    assert page.settings.facts.kind.text() == "running count from −4"
    for place in range(page.tabs.count()):
        counter.open(page.tabs.widget(place))
    texts = [label.text() for label in page.findChildren(QLabel)]
    texts += [plot.canvas.drawing.across.title for plot in (page.edge.edge, page.ceiling.plot)]
    texts.append(page.indices.table.model().headerData(2, Qt.Orientation.Horizontal))
    assert texts[-3:] == ["Running count"] * 3
    assert not [text for text in texts if "true count" in text.lower()]


def test_a_plot_is_read_by_mouse_and_keys_and_follows_the_theme(counter):
    page = counter.sit_down()
    plot = counter.open(page.edge).edge
    canvas = plot.canvas
    view = canvas.centralWidget.vb
    spot = canvas.mapFromScene(view.mapViewToScene(QPointF(4, 0)))
    counter.qtbot.mouseMove(canvas.viewport(), spot + QPoint(1, 0))
    counter.qtbot.mouseMove(canvas.viewport(), spot)
    at_four = next(each for each in counter.run.value.by_count if each.count == 4)
    figure = plot.readout.text().removeprefix("At +4: ").split("%")[0]
    assert float(figure) / 100 == pytest.approx(at_four.ev, abs=at_four.ev_error)
    canvas.setFocus()
    middle = plot.readout.text()
    counter.press(Key.Key_Right)
    assert canvas.accessibleDescription() == plot.readout.text() != middle
    use_colors(DARK)
    assert canvas.grab().toImage().pixelColor(1, 1).name() == DARK.panel


def test_the_ceiling_waits_for_its_tab_and_owns_up_to_skipped_shoes(counter):
    page = counter.sit_down(replace(SHORT, penetration=0.95, seats=7, rounds=50_000))
    assert page.exports.shares() is None
    view = counter.open(page.ceiling)
    counter.click(view.strip.button)
    counter.settle()
    ceiling = page.answers.ceiling.value
    assert len(ceiling.shoes) + ceiling.skipped == 160
    assert f"could run out: {ceiling.skipped} " in view.caption.text()
    assert view.shares["Play"].text().startswith("Play: the count captures ")
    assert len(view.plot.canvas.drawing.readings) == len(ceiling.shoes)


def test_every_tab_copies_and_a_table_exports(counter, tmp_path):
    page = counter.sit_down()
    titles = []
    for place in range(page.tabs.count()):
        counter.open(page.tabs.widget(place))
        page.setFocus()
        counter.press(Key.Key_C, CTRL)
        titles.append(QApplication.clipboard().text().split("\n")[0])
    assert titles[:4] == ["Bets", "Results by count", "Bets", "Net wins"]
    assert titles[4] == "Indices, and estimates of their worth"
    assert "captures" in titles[5]
    assert page.settings.facts.correlations.text().startswith("Correlation: betting 0.9")
    page.exports.actions()[1].menu().actions()[1].trigger()
    dialog = page.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "counts.json"))
    dialog.close()
    rows = json.loads((tmp_path / "counts.json").read_text())["rows"]
    assert sum(row["rounds"] for row in rows) == SHORT.rounds


REVERSED = SHORT.keeping(System("W" * 40, tuple(-tag for tag in SYSTEMS["hi-lo"].tags)))
SIX_TO_FIVE = replace(STRIP, blackjack_payout=1.2)
TWO_TO_ONE = replace(STRIP, blackjack_payout=2)
EVEN_FLAT = "Even flat bets beat this game"
CANNOT = "Counting cannot beat this game"


@pytest.mark.parametrize(
    ("plan", "decks", "rules", "headline"),
    [
        (replace(SHORT, spread=2), 8, SIX_TO_FIVE, CANNOT),
        (replace(SHORT, penetration=0, sit_out=True), 6, SIX_TO_FIVE, CANNOT),
        (replace(SHORT, title="KO"), 1000, SIX_TO_FIVE, CANNOT),
        (replace(SHORT, rounds=10_000, spread=1), 6, STRIP, "Too close to call yet"),
        (replace(REVERSED, bankroll=10**9), 1, STRIP, "Counting beats this game"),
        (replace(SHORT, bankroll=10**12), 1, TWO_TO_ONE, EVEN_FLAT),
        (replace(SHORT, penetration=0), 1, TWO_TO_ONE, "Flat bets beat this game"),
        (replace(SHORT, spread=1), 1, TWO_TO_ONE, "Flat bets beat this game"),
        (SHORT.betting({-1: 100, 0: 1}), 1, STRIP, "Your bets lose"),
        (SHORT.betting({0: 0}), 1, STRIP, "You never play"),
    ],
)
@pytest.mark.usefixtures("few_trips")
def test_odd_games_get_a_plain_answer_that_fits(counter, monkeypatch, plan, decks, rules, headline):
    monkeypatch.setattr(answers, "DEFAULT_SHOES", 10)
    monkeypatch.setattr(CutsAsked, "penetrations", sorted({0.5, plan.penetration or 0.6}))
    counter.window.resize(1024, 700)
    page = counter.sit_down(plan, decks, rules)
    assert counter.headline == headline
    QApplication.processEvents()
    bankroll = page.settings.boxes["bankroll"].lineEdit()
    assert bankroll.fontMetrics().horizontalAdvance(bankroll.text()) < bankroll.width()
    for place in range(page.tabs.count()):
        counter.open(page.tabs.widget(place))
        assert not counter.window.stack.scrolls
        for label in page.findChildren(QLabel):
            if label.isVisible() and label.wordWrap():
                room = QRect(0, 0, label.contentsRect().width(), 0)
                text = label.fontMetrics().boundingRect(
                    room, Qt.TextFlag.TextWordWrap, label.text()
                )
                assert text.height() <= label.height(), label.text()
    for view in (page.bets, page.indices):
        table = counter.open(view).table
        assert table.horizontalHeader().length() <= table.viewport().width()


@pytest.mark.parametrize(
    ("preset", "kind", "play"),
    [
        ("spanish-21", "true count, running from −24", "Double 11 (2 cards) v 10"),
        ("free-bet", "true count", "Insure"),
    ],
)
def test_the_page_counts_the_wider_presets(counter, preset, kind, play):
    page = counter.sit_down(decks=6, rules=PRESETS[preset].rules)
    assert page.settings.facts.kind.text() == kind
    assert play in [row.texts[1] for row in counter.open(page.indices).table.rows]


def test_with_perfect_splits_it_uses_quick_ones_and_says_so(qtbot, window):
    counter = Counter(qtbot, window)
    page = counter.sit_down(decks=6, rules=replace(STRIP, split_strategy="perfect"))
    assert page.settings.facts.correlations.text().startswith("Correlation: betting 0.9")
    assert page.settings.facts.split_note.isVisible()
    assert page.exports.indices().context["split_strategy"] == "cdp1"
    page.tabs.setCurrentWidget(page.ceiling)
    counter.wait(lambda: "valued here by a shortcut" in page.ceiling.caption.text())
    assert page.settings.facts.split_note.text() == "Correlations use a shortcut for splits"
    page.answers.extras.show(Extra.SPLIT_STRATEGIES)
    counter.wait(lambda: "valued here by CDP1" in page.ceiling.caption.text())


def test_the_indices_worths_follow_a_growing_run_and_say_that_its_bets_are_early(qtbot, window):
    counter = Counter(qtbot, window)
    page = counter.sit_down(ENDLESS)
    page.tabs.setCurrentWidget(page.indices)
    counter.wait(lambda: "early bets" in page.indices.caption.text())
    first = page.answers._held_rounds
    counter.wait(lambda: page.answers._held_rounds > first)
    counter.click(page.summary.strip.button)
    counter.wait(lambda: "with the best bets" in page.indices.caption.text())
    assert page.answers.worths.question.ramp == answers.Ramp.of(page.answers.bets.bets)
