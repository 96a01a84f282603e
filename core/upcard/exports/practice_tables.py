"""The user's progress, as tables."""

from datetime import date

from upcard.exports.tables import ExportTable
from upcard.practice.record import CountDay, Day, Record


def progress_tables(record: Record, now: float) -> list[ExportTable]:
    """The hands, the days and the count drills."""
    in_bets = {"costs_in": "first bets"}
    hands = ExportTable(
        title="Practice: each hand",
        context=in_bets,
        columns=[
            *("hand", "answer", "knowledge", "answers", "misses"),
            *("recent_miss_rate", "recent_cost_each_answer", "last_answered", "due"),
        ],
        rows=[
            [
                *(*item, it.knowledge(now).value, it.answers, it.misses, it.miss_rate, it.loss),
                *(date.fromtimestamp(time).isoformat() for time in (it.answered, it.due)),
            ]
            for item, it in sorted(record.memories.items())
        ],
    )
    days = ExportTable(
        title="Practice: each day",
        context=in_bets,
        columns=Day._fields,
        rows=[[each.day.isoformat(), *each[1:]] for each in record.days],
    )
    counts = ExportTable(
        title="Practice: the count drills",
        context={},
        columns=CountDay._fields,
        rows=[[each.day.isoformat(), *each[1:]] for each in record.counts],
    )
    return [hands, days, counts]
