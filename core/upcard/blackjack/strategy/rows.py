"""The rows of a chart, and which hands each one is for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from upcard.blackjack.compiled.book import PLAYS, compiled
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import FREE_BET, Action, Hand
from upcard.cards import Rank, Value
from upcard.checks import Choice

# The order of a chart's columns and of its pairs.
CHART_ORDER = (*list(Value)[1:], Value.ACE)


class Section(Choice):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"


class Stage(Choice):
    """Which of a chart's tables a hand is played by."""

    MAIN = "main"
    FREE = "free"  # a split hand on the house's bet
    DOUBLED = "doubled"
    REDOUBLED = "redoubled"
    REDOUBLED_TWICE = "redoubled_twice"


_DOUBLED_STAGES = (Stage.DOUBLED, Stage.REDOUBLED, Stage.REDOUBLED_TWICE)


class Row(NamedTuple):
    section: Section
    # The total, or the value of the pair's cards.
    number: int
    stage: Stage = Stage.MAIN

    @classmethod
    def of(cls, cards: Sequence[Rank]) -> "Row":
        return cls.of_hand(Hand(tuple(card.points for card in cards)))

    @classmethod
    def of_hand(cls, hand: Hand) -> "Row":
        stage = Stage.FREE if hand.stake == FREE_BET else Stage.MAIN
        if hand.stake.doubles:
            stage = _DOUBLED_STAGES[hand.stake.doubles - 1]
        # A free pair is split again as the main table says, and otherwise plays as its total.
        if hand.is_pair and stage is Stage.MAIN:
            return cls(Section.PAIRS, hand.cards[0])
        return cls(Section.SOFT if hand.soft else Section.HARD, hand.total, stage)

    @property
    def is_doubled(self) -> bool:
        return self.stage in _DOUBLED_STAGES

    @property
    def name(self) -> str:
        """As in "16", or "8,8" for a pair."""
        if self.section is Section.PAIRS:
            return ",".join([Value(self.number).symbol] * 2)
        return str(self.number)

    @property
    def title(self) -> str:
        """As in "hard 16", "8,8" or "doubled soft 18"."""
        if self.section is Section.PAIRS:
            return self.name
        table = "" if self.stage is Stage.MAIN else f"{self.stage.replace('_', ' ')} "
        return f"{table}{self.section} {self.number}"


# The main table's, which every game has.
ROWS = (
    *(Row(Section.HARD, total) for total in range(5, 21)),
    *(Row(Section.SOFT, total) for total in range(13, 21)),
    *(Row(Section.PAIRS, pair) for pair in CHART_ORDER),
)
# Those, and any that some game's other tables could have.
EVERY_ROW = (
    *ROWS,
    *(
        Row(section, total, stage)
        for stage in list(Stage)[1:]
        for section, lowest in ((Section.HARD, 4), (Section.SOFT, 12))
        for total in range(lowest, 21)
    ),
)


@lru_cache(maxsize=len(ROWS))
def two_card_hands(row: Row) -> list[tuple[Value, Value]]:
    """Those that the main table plays by this row."""
    hands = combinations_with_replacement(Value, 2)
    return [cards for cards in hands if Row.of_hand(Hand(cards)) == row]


@dataclass(frozen=True, slots=True, kw_only=True)
class ChartShape:
    """The chart that a game calls for, and its place in the kernel (see chart.pxd)."""

    # Each row, ROWS first, with the plays open to some hand of more than two cards in it.
    longer_plays: dict[Row, frozenset[Action]]
    # The plays open to its hands of two cards.
    first_plays: dict[Row, frozenset[Action]]
    # Whether a cell may change its play with the number of cards.
    counts_cards: bool
    sizes: int
    line_of: tuple[int, ...]
    roots: tuple[int, ...]

    @property
    def rows(self) -> int:
        return len(self.longer_plays) + 1


@lru_cache(maxsize=32)
def chart_shape(rules: Rules) -> ChartShape:
    kinds = compiled(rules).kinds
    row_of = {
        number: Row.of_hand(kind.hand)
        for number, kind in enumerate(kinds)
        if sum(move in PLAYS for move in kind.moves) > 1
    }
    others = sorted(
        set(row_of.values()) - set(ROWS),
        key=lambda row: (list(Stage).index(row.stage), row.section, row.number),
    )
    longer: dict[Row, frozenset[Action]] = dict.fromkeys((*ROWS, *others), frozenset())
    first = dict(longer)
    places = {row: place for place, row in enumerate(longer)}
    sizes = rulebook.cards_counted(rules) - 1
    line_of = [len(places) * sizes] * len(kinds)
    for number, row in row_of.items():
        cards = len(kinds[number].hand.cards)
        line_of[number] = places[row] * sizes + (0 if row.is_doubled else cards - 2)
        (longer if cards > 2 else first)[row] |= set(kinds[number].moves)
    roots = [kinds.dealt]
    if any(row.stage is Stage.FREE for row in others):
        roots.append(kinds.split_roots[FREE_BET])
    return ChartShape(
        longer_plays=longer,
        first_plays=first,
        counts_cards=sizes > 2 or any(Action.DOUBLE in longer[row] for row in ROWS),
        sizes=sizes,
        line_of=tuple(line_of),
        roots=tuple(roots),
    )
