"""Lists of indices as people write them."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.control import Control
from upcard.counting.count import Count
from upcard.counting.deviations import UNNAMED, Decision, Index, IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.index_plays import index_plays
from upcard.counting.limits import ALL_INDICES
from upcard.counting.wording import index_play, index_text
from upcard.errors import InputError
from upcard.notation import quoted
from upcard.numbers import number
from upcard.readers import exported
from upcard.readers.card_names import listed_by_card
from upcard.readers.index_lines import Said, looks_like_a_play, read_line
from upcard.readers.index_meaning import Meaning
from upcard.readers.index_tables import Line, json_lines, text_lines
from upcard.readers.strategy_words import plain

_SKIPPED = "Skipped: a title or a note"
# The whole of a title that names a play, as "Double deck" and "Standard indices" do not.
_TITLE = re.compile(
    r"(?:the |late |early |hard |soft |pair )*(stand|doubl|split|surrender|fab)"
    r"(?:e?s?|t?ing|ulous)(?: ?(?:4|four|downs?|pairs|hands|totals|plays|surrenders?|deviations"
    r"|index|indexes|indices))*"
)
_TITLED = {"doubl": Action.DOUBLE, "fab": Action.SURRENDER}
# As `upcard count` prints them: "+1 for 2 3 4 5 6, 0 for 7 8 9, -1 for T A".
_TAG = re.compile(r"([+-]?\d+(?:\.\d)?) for ((?:[2-9AT](?: |(?=,)|$))+)")
_CARDS_TAGGED = 10


class LineRead(NamedTuple):
    number: int
    written: str
    # As in "Stand 16 v T at 0 or above; otherwise hit", or why the line was skipped.
    understood: str


class IndexReading(NamedTuple):
    chosen: IndexSet
    lines: tuple[LineRead, ...]


def read_indices_file(path: Path, game: CountedGame, own: OwnChart | None = None) -> IndexReading:
    return exported.read_named_file(path, lambda text, name: read_indices(text, name, game, own))


def read_indices(
    text: str, name: str, game: CountedGame, own: OwnChart | None = None
) -> IndexReading:
    """Beside the user's chart, or else the game's best. It may take a second to find indices."""
    content = exported.json_object(text)
    lines, context = text_lines(text) if content is None else json_lines(content)
    chart = played_strategy(game.shoe, game.rules, own)
    meaning = Meaning(chart, game.rules, cache(lambda: _every_index(game)))
    read = _read_lines(lines, meaning)
    first: dict[Decision | None, tuple[Index, Line]] = {}
    for line, indices in read.items():
        for index in indices:
            earlier, earlier_line = first.setdefault(index.decision, (index, line))
            if earlier != index:
                (play,) = index_plays(IndexSet((index,)), chart, game.rules)
                raise InputError(
                    f'{_where(line)}"{index_play(play)}" has another index '
                    f"on line {earlier_line.number}"
                )
    if not first and not context.get(exported.NAME):
        raise InputError('there are no indices here: write one a line, as in "16 v 10 stand 0"')
    chosen = IndexSet(
        tuple(index for index, _ in first.values()),
        exported.fitting_name(context.get(exported.NAME), name, UNNAMED),
    )
    plays = dict(zip(chosen.indices, index_plays(chosen, chart, game.rules), strict=True))

    def understood(index: Index) -> str:
        is_open = index.decision is None or index.decision.is_open(game.rules)
        return index_text(plays[index], otherwise=True) + " (not under these rules)" * (not is_open)

    shown = (
        LineRead(line.number, line.written, ". ".join(map(understood, indices)) or _SKIPPED)
        for line, indices in read.items()
    )
    return IndexReading(replace(chosen, tags=_tags(context, lines)), tuple(shown))


def _read_lines(lines: list[Line], meaning: Meaning) -> dict[Line, list[Index]]:
    read: dict[Line, list[Index]] = {}
    title, is_used = "", False
    for line in lines:
        read[line] = []
        if not line.is_row and not looks_like_a_play(line.text):
            text = plain(line.text)
            bare = " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", " ", text)))
            if "illustrious" in text:
                title, is_used = text, False
            elif _TITLE.fullmatch(bare):
                title, is_used = bare, False
            elif is_used and text:
                # It may be the title of other plays.
                title = ""
            continue
        is_used = True
        try:
            said = read_line(line.text)
            said = said._replace(alone=said.alone or line.alone)
            read[line] = meaning.indices(_with_play(said, title))
        except InputError as error:
            raise InputError(f"{_where(line)}{error}") from error
    return read


def _with_play(said: Said, title: str) -> Said:
    """A line may leave its play to the title above it."""
    if said.action or not said.places:
        return said
    if found := _TITLE.fullmatch(title):
        return said._replace(action=_TITLED.get(found[1]) or Action(found[1]))
    # The Illustrious 18 has no surrenders, so each hand has only one play to mean.
    if not title or "fab" in title:
        raise InputError("it names no play, such as stand, double, split or surrender")
    return said


def _where(line: Line) -> str:
    return f'line {line.number}, "{quoted(line.written)}": '


def _every_index(game: CountedGame) -> IndexSet:
    from upcard.counting.indices import chosen_indices  # loads NumPy

    return chosen_indices(game, ALL_INDICES, Control())


def _tags(context: dict[str, str], lines: list[Line]) -> tuple[float, ...] | None:
    """Those of the count that an export was made for."""
    printed = [
        f"{card}={tag}"
        for line in lines[:1]
        for tag, cards in _TAG.findall(line.written)
        for card in cards.split()
    ]
    text = context.get(exported.TAGS) or ",".join(printed) * (len(printed) == _CARDS_TAGGED)
    return Count(tuple(map(number, listed_by_card(text, "tags")))).tags if text else None
