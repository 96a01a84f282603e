import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.rows import Row, Section
from upcard.cards import Value
from upcard.exports.practice_tables import progress_tables
from upcard.exports.tables import as_csv, as_json
from upcard.practice.items import Item
from upcard.practice.progress import chart_progress, count_progress
from upcard.practice.store import FILE_NAME, ProgressStore

NOW, DAY = 1_800_000_000, 86_400
FIXTURE = Path(__file__).parents[1] / "fixtures" / "progress-1.sqlite"
STRIP = Game(6, PRESETS["strip"].rules)
EIGHTS, ELEVEN = Item("8,8 v 6", "split"), Item("hard 11 v T", "double")
WRITER = """
import sys
from upcard.practice.items import Item
from upcard.practice.store import ProgressStore
store = ProgressStore(sys.argv[1])
for number in range(1, int(sys.argv[2]) + 1):
    store.record_answer(Item("8,8 v 6", "split"), False, 0.5, True)
    print(store.notice or number, flush=True)
"""


@pytest.fixture
def opened(tmp_path):
    stores = []

    def open_store(now=NOW):
        stores.append(ProgressStore(tmp_path, lambda: now))
        return stores[-1]

    yield open_store
    for store in stores:
        store.close()


def writer(folder, answers):
    command = [sys.executable, "-c", WRITER, folder, str(answers)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_two_copies_lose_no_answer(tmp_path, opened):
    for copy in [writer(tmp_path, 300) for _ in range(2)]:
        assert copy.communicate()[0].split() == [str(it) for it in range(1, 301)]
    assert opened().memories()[EIGHTS].answers == 600


def test_a_kill_loses_nothing_that_was_saved(tmp_path, opened):
    with writer(tmp_path, 10**6) as copy:
        saved = [int(copy.stdout.readline()) for _ in range(200)][-1]
        copy.kill()
    store = opened()
    record = store.read()
    assert not store.notice
    assert record.memories[EIGHTS].answers == sum(day.drilled for day in record.days) >= saved


def test_the_first_version_opens(tmp_path, opened):
    shutil.copy(FIXTURE, tmp_path / FILE_NAME)
    record = opened().read()
    assert record.memories[EIGHTS][:5] == (2, 1, 1, 0.5, 0.25)
    assert record.days[0][1:] == (1, 1, 1, 0.5, 1, 0)
    assert count_progress(record)["running"][:3] == (2, 0.5, 3.0)


def test_a_newer_store_is_left_alone(tmp_path, opened):
    path = Path(shutil.copy(FIXTURE, tmp_path / FILE_NAME))
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA user_version = 2")
    before, store = path.read_bytes(), opened()
    store.reset()
    store.record_answer(ELEVEN, True, 0, True)
    assert "newer version" in store.notice
    assert list(store.memories()) == [ELEVEN]
    assert path.read_bytes() == before


@pytest.mark.parametrize("kept", [0, 100, 5000])
def test_a_damaged_store_is_set_aside(tmp_path, opened, kept):
    damaged = FIXTURE.read_bytes()[:kept] + b"damage" * 3000
    (tmp_path / FILE_NAME).write_bytes(damaged)
    store = opened()
    store.record_answer(ELEVEN, True, 0, True)
    assert "progress-damaged-1.sqlite" in store.notice
    assert (tmp_path / "progress-damaged-1.sqlite").read_bytes() == damaged
    assert list(opened().memories()) == [ELEVEN]


def test_a_failed_write_is_reported_until_one_succeeds(opened):
    store = opened()
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        store.record_round()
    assert store.notice == "Your progress could not be saved: database is locked."
    store.record_round()
    assert (store.notice, store.read().days[0].rounds) == ("", 1)


def test_a_cell_is_known_until_it_is_missed_or_fades_or_its_answer_changes(opened):
    store = opened()

    def known(game=STRIP, now=NOW):
        cells = chart_progress(store.read(), game, None, now).cells
        return cells[Row(Section.HARD, 11), Value.TEN].knowledge

    seen = [known()]
    for right in (True, False, True, True):
        store.record_answer(ELEVEN, right, 0, True)
        seen.append(known())
    assert seen == ["unseen", "known", "shaky", "shaky", "known"]
    assert known(now=NOW + 60 * DAY) == "shaky"
    assert known(Game(2, STRIP.rules)) == "known"
    assert known(Game(6, Rules(peek="none"))) == "unseen"


def test_errors_cost_their_mean_times_how_often_they_come(opened):
    opened().record_answer(EIGHTS, False, 0.5, False)
    store = opened(NOW + DAY)
    store.record_answer(EIGHTS, True, 0, True)
    for _ in range(4):
        store.record_round()
    progress = chart_progress(store.read(), STRIP, None, NOW + DAY)
    chance = 24 / 312 * 23 / 311 * 24 / 310
    trend = [each.per_round for each in progress.trend.values()]
    assert trend == pytest.approx([chance * 0.5, chance * 0.25])
    assert progress.cost.per_round == trend[-1]
    # A round has between one choice and two.
    assert chance / 2 < progress.cost.covered < chance
    assert progress.next_up[0].lesson.item == EIGHTS
    days = store.read().days
    assert sum(day.played_cost for day in days) / sum(day.rounds for day in days) == 0.125


def test_progress_is_exported_and_reset(tmp_path, opened):
    shutil.copy(FIXTURE, tmp_path / FILE_NAME)
    store = opened()
    tables = progress_tables(store.read(), NOW)
    assert b'"8,8 v 6",split,shaky,2,1,0.5,0.25,' in as_csv(tables[0])
    assert all(each.rows and as_json(each) for each in tables)
    store.reset()
    assert not any(each.rows for each in progress_tables(opened().read(), NOW))
