"""A fixed way of playing: a play for each row of a chart against each up card."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from upcard.blackjack.compiled.book import MOVES
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.rows import ChartShape, Row
from upcard.cards import Value
from upcard.errors import NoValueError

# A play tries its actions in this order.
PREFERENCE = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.RESCUE)
_PLACE = {action: place for place, action in enumerate(MOVES)}


class Play(NamedTuple):
    # To try in turn until one is allowed. The last is hit or stand.
    actions: tuple[Action, ...]
    # Where these are given, a hand stands, or doubles, only with fewer cards. It may then hit.
    stand_below: int | None = None
    double_below: int | None = None

    def with_cards(self, cards: int) -> tuple[Action, ...]:
        """The actions to try on a hand of so many cards."""
        actions = self.actions
        if self.double_below and cards >= self.double_below:
            actions = tuple(action for action in actions if action is not Action.DOUBLE)
        if self.stand_below and cards >= self.stand_below:
            actions = (*actions[:-1], Action.HIT)
        return actions

    @property
    def cards_counted(self) -> int:
        """The number of cards past which one more changes nothing."""
        return max(self.stand_below or 0, self.double_below or 0)


@dataclass(frozen=True, slots=True)
class Strategy:
    """A play for every row of a game's chart against every up card."""

    plays: Mapping[tuple[Row, Value], Play]

    @classmethod
    def from_kernel(cls, shape: ChartShape, chart: bytes) -> "Strategy":
        wants, plays, step = array("H", chart), {}, len(MOVES)
        for place, row in enumerate(shape.longer_plays):
            lines = wants[place * shape.sizes * step : (place + 1) * shape.sizes * step]
            firsts = [(action, lines[_PLACE[action]]) for action in PREFERENCE]
            hits, doubles = (lines[_PLACE[each] :: step] for each in (Action.HIT, Action.DOUBLE))
            for up in Value:
                bit = 1 << (up - 1)
                last = Action.HIT if hits[0] & bit else Action.STAND
                play = Play((*[action for action, ups in firsts if ups & bit], last))
                if shape.counts_cards and not row.is_doubled:
                    play = Play(play.actions, _change(hits, bit), _change(doubles, bit))
                plays[row, up] = play
        return cls(plays)

    def columns(self, shape: ChartShape) -> dict[Value, list[Play]]:
        return {up: [self.plays[row, up] for row in shape.longer_plays] for up in Value}

    def for_kernel(self, shape: ChartShape) -> bytes:
        if any(play.cards_counted > shape.sizes + 1 for play in self.plays.values()):
            raise NoValueError(
                "this chart changes a play with the number of cards, which can be simulated only "
                "under rules that count as many"
            )
        return columns_for_kernel(shape, self.columns(shape))

    def action(self, hand: Hand, up: Value, allowed: Sequence[Action]) -> Action:
        """A pair that may split again does so if it would have split at first."""
        may_resplit = hand.is_split and Action.SPLIT in allowed
        if may_resplit and Action.SPLIT in self.plays[Row.of_hand(Hand(hand.cards)), up].actions:
            return Action.SPLIT
        play = self.plays.get((Row.of_hand(hand), up))
        actions = play.with_cards(len(hand.cards)) if play else ()
        return next((action for action in actions if action in allowed), Action.STAND)


def columns_for_kernel(
    shape: ChartShape, columns: Mapping[Value, Sequence[Play]], beyond: int = 0
) -> bytes:
    """A play for each row, against some up cards. Against any others, it stands.

    The last size is for hands of so many cards `beyond` the most that the rules count.
    """
    wants = array("H", [0]) * (shape.rows * shape.sizes * len(MOVES))
    sizes = (*range(2, shape.sizes + 1), shape.sizes + 1 + beyond)
    for up, plays in columns.items():
        for start, play in zip(count(0, shape.sizes * len(MOVES)), plays):
            for place in _wanted(play, sizes):
                wants[start + place] |= 1 << (up - 1)
    return wants.tobytes()


@lru_cache(maxsize=256)
def _wanted(play: Play, sizes: tuple[int, ...]) -> list[int]:
    """Its places among a row's lines."""
    return [
        line * len(MOVES) + _PLACE[action]
        for line, cards in enumerate(sizes)
        for action in play.with_cards(cards)
    ]


def _change(by_size: Sequence[int], bit: int) -> int | None:
    """The fewest cards with which an up card's play is not what it is with two."""
    return next((size + 2 for size, ups in enumerate(by_size) if (ups ^ by_size[0]) & bit), None)
