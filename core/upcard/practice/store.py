"""Keeps the user's progress in SQLite. Trouble with the file becomes a `notice`, never an error."""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import TypeVar

from upcard.practice.grading import Grade
from upcard.practice.items import Item
from upcard.practice.memory import Memory
from upcard.practice.record import CountDay, Day, Record

ResultT = TypeVar("ResultT")

FILE_NAME = "progress.sqlite"
VERSION = 1
_WAIT_SECONDS = 1
_TABLES = {
    "items": """id INTEGER PRIMARY KEY, hand TEXT, answer TEXT, answers INTEGER, misses INTEGER,
        streak INTEGER, miss_rate REAL, loss REAL, state INTEGER, step INTEGER, stability REAL,
        difficulty REAL, due REAL, answered REAL, UNIQUE (hand, answer)""",
    "losses": "day TEXT, item INTEGER, loss REAL, PRIMARY KEY (day, item)",
    "days": """day TEXT PRIMARY KEY, rounds INTEGER DEFAULT 0, played INTEGER DEFAULT 0,
        played_misses INTEGER DEFAULT 0, played_cost REAL DEFAULT 0, drilled INTEGER DEFAULT 0,
        drilled_misses INTEGER DEFAULT 0""",
    "counts": """day TEXT, kind TEXT, answers INTEGER DEFAULT 0, correct INTEGER DEFAULT 0,
        seconds REAL DEFAULT 0, PRIMARY KEY (day, kind)""",
}
_MEMORY = ", ".join(Memory._fields)


class _NewerError(Exception):
    pass


class _DamagedError(sqlite3.DatabaseError):
    pass


class ProgressStore:
    """Any thread may call it. Where the file cannot be used, progress lasts until it is closed."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = Path(folder) / FILE_NAME
        self.clock = clock
        self._opening = self._failure = ""
        self._lock = threading.Lock()
        self._file = self._opened()

    @property
    def notice(self) -> str:
        """A sentence for the user, or nothing. A failed write's goes when one succeeds."""
        return self._failure or self._opening

    def record_grade(self, grade: Grade, drilled: bool = False, item: Item | None = None) -> None:
        """`item` is the one that was asked, if not the one that the grade shows."""
        if item := item or Item.of_grade(grade):
            self.record_answer(item, grade.is_right, grade.cost, drilled)

    def record_answer(self, item: Item, right: bool, cost: float, drilled: bool) -> None:
        def write() -> None:
            run, where = self._file.execute, "WHERE hand = ? AND answer = ?"
            run("INSERT OR IGNORE INTO items (hand, answer) VALUES (?, ?)", item)
            number, *kept = run(f"SELECT id, {_MEMORY} FROM items {where}", item).fetchone()
            memory = (Memory(*kept) if kept[0] else Memory()).after(right, cost, self.clock())
            places = ", ".join("?" * len(memory))
            run(f"UPDATE items SET ({_MEMORY}) = ({places}) WHERE id = ?", (*memory, number))
            run("REPLACE INTO losses VALUES (?, ?, ?)", (self._today, number, memory.loss))
            if drilled:
                self._add("days", {}, drilled=1, drilled_misses=not right)
            else:
                self._add("days", {}, played=1, played_misses=not right, played_cost=cost)

        self._write(write)

    def record_round(self) -> None:
        self._write(lambda: self._add("days", {}, rounds=1))

    def record_count(self, kind: str, right: bool, seconds: float) -> None:
        sums = {"answers": 1, "correct": right, "seconds": seconds}
        self._write(lambda: self._add("counts", {"kind": str(kind)}, **sums))

    def reset(self) -> None:
        def empty() -> None:
            for table in _TABLES:
                self._file.execute(f"DELETE FROM {table}")

        self._write(empty, "reset")

    def memories(self) -> dict[Item, Memory]:
        return self._attempt(lambda: dict(self._items().values()), "BEGIN", "read") or {}

    def read(self) -> Record:
        return self._attempt(self._record, "BEGIN", "read") or Record()

    def close(self) -> None:
        with self._lock:
            self._file.close()

    @property
    def _today(self) -> str:
        return date.fromtimestamp(self.clock()).isoformat()

    def _items(self) -> dict[int, tuple[Item, Memory]]:
        rows = self._file.execute(f"SELECT id, hand, answer, {_MEMORY} FROM items")
        return {row[0]: (Item(*row[1:3]), Memory(*row[3:])) for row in rows}

    def _record(self) -> Record:
        run, items, dated = self._file.execute, self._items(), date.fromisoformat
        losses: dict[date, dict[Item, float]] = {}
        for day, number, loss in run("SELECT * FROM losses ORDER BY day"):
            losses.setdefault(dated(day), {})[items[number][0]] = loss
        days, counts = (run(f"SELECT * FROM {it} ORDER BY day") for it in ("days", "counts"))
        return Record(
            dict(items.values()),
            tuple(Day(dated(day), *sums) for day, *sums in days),
            tuple(CountDay(dated(day), *sums) for day, *sums in counts),
            losses,
        )

    def _add(self, table: str, key: dict[str, str], **sums: float) -> None:
        row = {"day": self._today, **key, **sums}
        self._file.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))}) "
            f"ON CONFLICT ({', '.join(['day', *key])}) DO UPDATE SET "
            + ", ".join(f"{name} = {name} + excluded.{name}" for name in sums),
            tuple(row.values()),
        )

    def _write(self, change: Callable[[], None], done: str = "saved") -> None:
        self._failure = ""
        self._attempt(change, "BEGIN IMMEDIATE", done)

    def _attempt(self, work: Callable[[], ResultT], begin: str, done: str) -> ResultT | None:
        try:
            with self._lock, self._file:
                self._file.execute(begin)
                _check_version(self._file)
                return work()
        except (sqlite3.Error, _NewerError) as error:
            self._failure = f"Your progress could not be {done}: {error}."
            return None

    def _opened(self) -> sqlite3.Connection:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                return _connect(self.path)
            except sqlite3.OperationalError:
                raise
            except sqlite3.DatabaseError:
                self._opening = (
                    "Your progress file was damaged, so progress starts afresh. "
                    f"The old file is kept as {self._set_aside()}."
                )
                return _connect(self.path)
        except (OSError, sqlite3.Error, _NewerError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self._opening = f"Progress will not be saved in {self.path}: {cause}."
            return _connect(":memory:")

    def _set_aside(self) -> Path:
        names = (self.path.with_stem(f"progress-damaged-{number}") for number in count(1))
        aside = self.path.rename(next(name for name in names if not name.exists()))
        for ending in ("-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{ending}").rename(f"{aside}{ending}")
        return aside


def _connect(path: Path | str) -> sqlite3.Connection:
    file = sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        if not _check_version(file):
            with file:
                file.execute("BEGIN IMMEDIATE")
                for table, columns in _TABLES.items():
                    file.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
                file.execute(f"PRAGMA user_version = {VERSION}")
        if file.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise _DamagedError
        # This fails, without waiting, while another copy is opening the file; that one sets it.
        with suppress(sqlite3.OperationalError):
            file.execute("PRAGMA journal_mode = WAL")
        file.execute("PRAGMA synchronous = NORMAL")
    except BaseException:
        file.close()
        raise
    return file


def _check_version(file: sqlite3.Connection) -> int:
    version: int = file.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise _NewerError("the file is from a newer version of Upcard, and is left as it is")
    return version
