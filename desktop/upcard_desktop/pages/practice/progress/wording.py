"""What the Progress tab says of its figures."""

from datetime import date

from upcard.figures import percent
from upcard.practice.memory import Knowledge
from upcard.practice.progress import Learning, MapCell, Progress
from upcard_desktop.pages.practice.wording import choice_name
from upcard_desktop.widgets.figures import money

KNOWLEDGE = {Knowledge.KNOWN: "known", Knowledge.SHAKY: "shaky", Knowledge.UNSEEN: "not yet asked"}


def hourly(amount: float) -> str:
    return f"{'under a cent' if 0 < amount < 0.005 else money(amount)} an hour"


def share(part: float) -> str:
    """Never rounded to none or to all."""
    if 0 < part < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < part < 1 - 1e-9 else percent(part, 0)


def day_text(day: date) -> str:
    return f"{day.day} {day:%b}"


def direction(progress: Progress, staked: float) -> str:
    """Since the day of practice before the last. `staked` is an hour's first bets."""
    if not progress.trend or len(progress.trend) == 1:
        return "Practise on another day to see whether it falls."
    day, before = list(progress.trend.items())[-2]
    then, now = (round(each.per_round * staked, 2) for each in (before, progress.cost))
    if then == now:
        return f"Unchanged since {day_text(day)}."
    said = f"{'Down' if now < then else 'Up'} from {money(then)} on {day_text(day)}"
    if now > then and share(before.covered) != share(progress.cost.covered):
        said += f", when you had met only {share(before.covered)} of the choices"
    return said + "."


def lesson_text(learning: Learning) -> str:
    """As in "Hard 16 v 10: hit"."""
    title = learning.lesson.item.title
    return f"{title[0].upper()}{title[1:]}: {choice_name(learning.lesson.wanted).lower()}"


def record_text(learning: Learning) -> str:
    answers, misses = learning.memory.answers, learning.memory.misses
    if not answers:
        return KNOWLEDGE[Knowledge.UNSEEN]
    fading = learning.knowledge is Knowledge.SHAKY and (not misses or learning.memory.streak > 1)
    state = "due for review" if fading else KNOWLEDGE[learning.knowledge]
    return f"{answers - misses:,} of {answers:,} right, {state}"


def cell_text(cell: MapCell) -> str:
    first, *others = cell.answers
    said = f"{lesson_text(first)}; {record_text(first)}."
    for each in others:
        play = choice_name(each.lesson.wanted).lower()
        said += f" With {each.lesson.sizes[0]} cards: {play}; {record_text(each)}."
    return said
