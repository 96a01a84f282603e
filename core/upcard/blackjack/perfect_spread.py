"""The chance of each net win of a perfect split. Its best moves are kept, then followed."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack._kernel.book import Move
from upcard.blackjack._kernel.two_hands import PARTS, chances_after
from upcard.blackjack.compiled.book import compiled
from upcard.blackjack.perfect import SplitHands, TooLargeError
from upcard.blackjack.split_spread import Spread, Table, by_ending, nets_by_ending
from upcard.cards import Value
from upcard.control import Control

Numbers = NDArray[np.int64]

# Every move of the sweep is kept, in a byte.
MOST_MOVES = 10**9
_LINES_AT_ONCE = 2**18


class _Lines(NamedTuple):
    """Lines of play, merged where nothing tells them apart."""

    # The multiset drawn, as a number whose digits are its counts.
    cards: Numbers
    position: Numbers
    # The number of what the finished hands win against each ending.
    settled: Numbers
    orderings: Table

    def where(self, chosen: NDArray[np.bool_]) -> "_Lines":
        return _Lines(*(column[chosen] for column in self))  # type: ignore[arg-type]


def check_spread_fits(split: SplitHands) -> None:
    joint = split.open()
    moves = sum(shoes for shoes, _, _ in joint.layers()) * len(joint.positions())
    if moves > MOST_MOVES:
        raise TooLargeError(
            f"the spread of a perfect split is too large: it keeps {moves / 1e9:,.1f} billion "
            f"moves, and the limit is {MOST_MOVES / 1e9:g} billion; the split strategy cdp1 "
            "would fit"
        )


def perfect_spread(split: SplitHands, control: Control) -> Spread:
    return _Replay(split, control).spread()


class _Replay:
    def __init__(self, split: SplitHands, control: Control) -> None:
        self._split, self._control, self._game = split, control, compiled(split.rules)
        joint = split.open(keeps_moves=True)
        positions, layers = joint.positions(), len(joint.layers())
        self._after, self._then = (
            np.array([each[key] for each in positions]) for key in ("after", "then")
        )
        self._kind = np.array([each["kind"] for each in positions])
        self._drawable = np.array(split.counts) - (np.array(Value) == split.up)
        # A last bust may bring one card more than any layer holds.
        self._bases = np.minimum(self._drawable, layers // np.array(Value) + 1) + 1
        self._digits = np.concatenate([[1], np.cumprod(self._bases[:-1])])
        self._layers = []
        for _ in range(layers):
            control.check()
            joint.step(1)
            drawn, moves = (np.frombuffer(data, np.uint8) for data in joint.last_layer())
            cards = drawn.reshape(-1, len(Value)) @ self._digits
            self._layers.append((cards, moves.reshape(len(positions), -1)))
        self._nets = [(0.0,) * (len(self._game.endings) + 1)]
        self._numbers = {self._nets[0]: 0}
        self._waiting: defaultdict[int, list[_Lines]] = defaultdict(list)
        self._ended: list[_Lines] = []

    def spread(self) -> Spread:
        start = (np.array([number]) for number in (0, len(self._kind) - 1, 0))
        self._waiting[0].append(_Lines(*start, np.ones(1)))  # type: ignore[call-arg]
        for pips, (cards, moves) in enumerate(reversed(self._layers)):
            self._control.check()
            while self._waiting[pips]:
                lines = _merged(self._waiting.pop(pips))
                self._play(pips, lines, moves[lines.position, np.searchsorted(cards, lines.cards)])
        ended, split = _merged(self._ended), self._split
        chances = np.zeros((len(self._nets), len(self._nets[0])))
        for first in range(0, len(ended.cards), _LINES_AT_ONCE):
            self._control.check()
            some = slice(first, first + _LINES_AT_ONCE)
            cards, place = np.unique(ended.cards[some], return_inverse=True)
            drawn = (cards[:, None] // self._digits % self._bases).astype(np.uint8).tobytes()
            data = chances_after(self._game.book, split.counts, split.up - 1, drawn)
            endings = by_ending(self._game, split.up, np.frombuffer(data).reshape(-1, PARTS))
            for column, ending in zip(chances.T, endings.T, strict=True):
                weights = ending[place] * ended.orderings[some]
                column += np.bincount(ended.settled[some], weights, len(column))
        return Spread.of(np.array(self._nets), chances)

    def _play(self, pips: int, lines: _Lines, moves: NDArray[np.uint8]) -> None:
        """A line that a peek has ruled out has no move, and ends here."""
        self._hit(pips, lines.where(moves == Move.HIT))
        chosen = (moves != Move.HIT) & (moves < len(Move))
        lines, moves = lines.where(chosen), moves[chosen]
        settled = np.where(
            moves == Move.STAND, self._settle(lines, self._kind[lines.position]), lines.settled
        )
        self._go_on(
            pips, lines._replace(position=self._then[lines.position, moves], settled=settled)
        )

    def _hit(self, pips: int, lines: _Lines) -> None:
        if not len(lines.cards):
            return
        busts = np.array([self._game.kinds[kind].bust for kind in self._kind])
        if_bust = self._settle(lines, busts[lines.position])
        for card, (digit, base) in enumerate(zip(self._digits, self._bases, strict=True)):
            after = self._after[lines.position, card]
            settled = np.where(after < 0, if_bust, lines.settled)
            drawn = _Lines(lines.cards + digit, after, settled, lines.orderings)
            self._go_on(
                pips + card + 1, drawn.where(lines.cards // digit % base < self._drawable[card])
            )

    def _go_on(self, pips: int, lines: _Lines) -> None:
        ended = lines.position < 0
        if ended.any():
            self._ended.append(lines.where(ended))
        if not ended.all():
            self._waiting[pips].append(lines.where(~ended))

    def _settle(self, lines: _Lines, kinds: Numbers) -> Numbers:
        """Each line's `settled`, were a hand of this kind added to it."""
        pairs, place = np.unique(lines.settled * len(self._game.kinds) + kinds, return_inverse=True)
        numbers = []
        for pair in pairs.tolist():
            settled, kind = divmod(pair, len(self._game.kinds))
            nets = self._nets[settled]
            if self._game.kinds[kind].outcomes:
                nets = tuple(map(sum, zip(nets, nets_by_ending(self._game, kind), strict=True)))
            numbers.append(self._numbers.setdefault(nets, len(self._nets)))
            if numbers[-1] == len(self._nets):
                self._nets.append(nets)
        return np.array(numbers, np.int64)[place]


def _merged(parts: list[_Lines]) -> _Lines:
    lines = _Lines(*map(np.concatenate, zip(*parts, strict=True)))
    order = np.lexsort((lines.settled, lines.position, lines.cards))
    keys = [column[order] for column in lines[:-1]]
    starts = np.flatnonzero(np.any([np.diff(key, prepend=-2) for key in keys], axis=0))
    cards, position, settled = (key[starts] for key in keys)
    return _Lines(cards, position, settled, np.add.reduceat(lines.orderings[order], starts))
