"""How commands print: JSON, or lines and tables. Only the tables pay for importing rich."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from upcard._version import VERSION
from upcard.blackjack.rules import Rules, SplitStrategy
from upcard.blackjack.rules.wording import SPLIT_STRATEGY_NOTES, rare_notes
from upcard.blackjack.split_notes import FALLBACK_NOTE
from upcard.figures import duration, fixed, percent
from upcard.shoe import Shoe

VALUE_PLACES = 6
_WIDER_THAN_ANY_TABLE = 1000


def note(text: str) -> None:
    print(f"upcard: note: {text}", file=sys.stderr)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def print_blackjack_json(answer: Mapping[str, object], shoe: Shoe, rules: Rules) -> None:
    """The answer, and then what it is the answer for."""
    print_json({**answer, "rules": asdict(rules), "shoe": shoe.counts, "version": VERSION})


def value_text(value: float) -> str:
    return fixed(value, VALUE_PLACES, signed=True)


def edge_text(edge: float) -> str:
    return percent(edge, VALUE_PLACES - 2, signed=True)


def split_note(strategy: SplitStrategy) -> str:
    return f"Split hands are {SPLIT_STRATEGY_NOTES[strategy]} ({strategy})."


def split_notes(rules: Rules, fallback: bool) -> list[str]:
    """For the figures of a whole round."""
    if rules.max_hands == 1:
        return []
    return [split_note(rules.split_strategy), *([FALLBACK_NOTE] if fallback else [])]


class Report:
    """Readable output. Text is never read as markup, and a figure is never cut to fit."""

    def __init__(self) -> None:
        from rich.console import Console

        self._console = Console(
            width=_WIDER_THAN_ANY_TABLE, markup=False, emoji=False, highlight=False
        )
        self._rare: list[str] = []

    def game(self, summary: str, rules: Rules, decks: int) -> None:
        """The game's line. Any rule of it that is rare gets a footnote."""
        self.line(summary, "dim")
        self._rare = list(rare_notes(rules, decks).values())

    def line(self, text: str = "", style: str | None = None) -> None:
        self._console.print(text, style=style)

    def headline(self, text: str) -> None:
        self.line()
        self.line(text, "bold")

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """A label, then figures, in each row."""
        from rich.table import Table

        table = Table(box=None, pad_edge=False, header_style="dim")
        for index, title in enumerate(header):
            table.add_column(title, justify="right" if index else "left")
        for row in rows:
            table.add_row(*row)
        self.line()
        self._console.print(table)

    def footnotes(self, notes: Iterable[str], seconds: float) -> None:
        self.line()
        for note in notes:
            self.line(note, "dim")
        self.rare_rules()
        self.line(f"Computed in {duration(seconds)}.", "dim")

    def rare_rules(self) -> None:
        for note in self._rare:
            self.line(note, "dim")
