"""Answers many cases at once, each from full decks."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from upcard.cards import Rank
from upcard.control import Control
from upcard.figures import percent
from upcard.readers.cases import CaseReader
from upcard.shoe import SUITS
from upcard.text import check_size, plain_newlines
from upcard.two_card.odds import PLACES, Result, result_of

_DECK = SUITS * len(Rank)


@dataclass(frozen=True, slots=True)
class Batch:
    # The chances of winning, with a blank line between them and "\n" on every system.
    output: str
    cases: int
    # What was passed over, such as a title.
    notes: tuple[str, ...]


def answer_batch(text: str, control: Control | None = None) -> Batch:
    """Every answer, or an InputError that names the first bad line."""
    check_size(len(text))
    reader = CaseReader(plain_newlines(text), control or Control())
    answers = []
    for decks, cards in reader:
        in_a_deck, dealt = _winning_holes(cards)
        answers.append(_answer(decks * in_a_deck - dealt, decks * _DECK - len(cards)))
    return Batch("\n".join(answers), len(answers), tuple(reader.notes))


@cache
def _winning_holes(cards: tuple[Rank, ...]) -> tuple[int, int]:
    """How many cards of a deck lose for the dealer, and how many of those are among `cards`."""
    ranks = [hole for hole in Rank if result_of(cards[0], hole, cards[1:]) is Result.WIN]
    return SUITS * len(ranks), sum(card in ranks for card in cards)


@lru_cache(2**16)
def _answer(wins: int, unseen: int) -> str:
    return percent(Fraction(wins, unseen), PLACES) + "\n"
