"""The user's own side bets: on their shelf, in documents, and in files that they write."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import Struct

from upcard.documents import json_text
from upcard.documents.formats import Format, write_json
from upcard.documents.models import at, by_plain_key, convert, to_plain
from upcard.documents.shelf import Shelf
from upcard.names import LONGEST_NAME
from upcard.notation import quoted
from upcard.numbers import odds
from upcard.side_bets.bets import Line, SideBet, condition_from, plain_condition
from upcard.side_bets.shipped import SHIPPED, find_shipped


class _SavedLine(Struct):
    name: str
    pays: Any
    when: Any


class SavedBet(Struct):
    name: str = ""
    about: str = ""
    # Each is read by itself, so that an error can name it.
    lines: tuple[Any, ...] = ()


def saved_bet(bet: SideBet) -> SavedBet:
    lines = (_SavedLine(it.name, it.pays, plain_condition(it.when)) for it in bet.lines)
    return SavedBet(bet.name, bet.about, tuple(lines))


def bet_from(saved: SavedBet) -> SideBet:
    lines = tuple(_line(number, given) for number, given in enumerate(saved.lines, 1))
    return SideBet(saved.name, lines, saved.about)


def _line(number: int, given: object) -> Line:
    with at(f"pay line {number}"):
        _, name = by_plain_key(given).get("name", ("", None))
    named = f' ("{quoted(name)}")' if name and isinstance(name, str) else ""
    with at(f"pay line {number}{named}"):
        line = convert(given, _SavedLine, f"pay line {number}{named}")
        pays = odds(line.pays) if isinstance(line.pays, str) else line.pays
        return Line(line.name, pays, condition_from(line.when))


OWN_SIDE_BETS = Shelf[SideBet](
    format=Format("side bet", mark_is_optional=True),
    folder="side-bets",
    saved=SavedBet,
    write=saved_bet,
    read=bet_from,
    built_in={name: bet.name for key, bet in SHIPPED.items() for name in (key, bet.name)},
)


def named_apart(bet: SideBet) -> SideBet:
    """Under a name that no shipped bet has."""
    return replace(bet, name=f"{bet.name} (mine)") if find_shipped(bet.name) else bet


def read_bet_file(path: Path) -> SideBet:
    """A bet with no name of its own takes the file's. None passes for a shipped one."""

    def read(content: json_text.Json) -> SideBet:
        saved = convert(content, SavedBet)
        saved.name = saved.name or path.stem[:LONGEST_NAME]
        bet = bet_from(saved)
        return bet if bet == find_shipped(bet.name) else named_apart(bet)

    return OWN_SIDE_BETS.format.read_file(path, read)


def write_bet_file(path: Path, bet: SideBet) -> None:
    write_json(path, OWN_SIDE_BETS.format.marked(to_plain(saved_bet(bet))))
