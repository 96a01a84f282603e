"""Shoes as side bets see them: by card, rank and value, as far as each is known."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.rules import Rules, rulebook
from upcard.cards import Card, Rank, Suit, Value
from upcard.shoe import Shoe

Numbers = NDArray[np.float64]

CARDS = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
# For each of CARDS its rank's place, and for each rank its value's.
RANK_OF = np.array([card.rank - 1 for card in CARDS])
VALUE_OF = np.array([rank.points - 1 for rank in Rank])


class Unseen(NamedTuple):
    """Each has a column for each shoe. A rank's cards are any so many of its `copies`, all choices
    being equally likely; and a value's are any so many of its `ranks`' cards."""

    copies: Numbers
    ranks: Numbers
    values: Numbers

    @classmethod
    def of(cls, shoes: Sequence[Shoe], rules: Rules) -> "Unseen":
        return cls(
            *(
                np.array(part, float).T
                for part in zip(*(_parts(it, rules) for it in shoes), strict=True)
            )
        )

    @classmethod
    def known(cls, copies: Numbers) -> "Unseen":
        ranks = by_rank(copies)
        return cls(copies, ranks, by_value(ranks))

    def less_each_rank(self) -> "Unseen":
        """Of one shoe: a column for each rank, with one such card gone. It is empty if none can."""
        ranks, values = (
            self.ranks - np.eye(len(Rank)),
            self.values - np.eye(len(Value))[:, VALUE_OF],
        )
        can_go = (ranks >= 0).all(axis=0) & (values >= 0).all(axis=0)
        return Unseen(self.copies.repeat(len(Rank), axis=1), ranks * can_go, values * can_go)

    @property
    def suits_are_known(self) -> bool:
        return bool(np.all((by_rank(self.copies) == self.ranks) | (self.ranks == 0)))

    @property
    def ranks_are_known(self) -> bool:
        return bool(np.all(by_value(self.ranks) == self.values))


def by_rank(copies: Numbers) -> Numbers:
    return np.asarray(copies.reshape(len(Rank), len(Suit), -1).sum(axis=1))


def by_value(ranks: Numbers) -> Numbers:
    return np.asarray(np.eye(len(Value))[VALUE_OF].T @ ranks)


def _parts(shoe: Shoe, rules: Rules) -> tuple[list[int], list[int], Sequence[int]]:
    copies = {rank: shoe.origin.copies(rank) for rank in Rank}
    tens = shoe.ten_ranks
    if tens is None:
        # Counts by value are taken to be of the game's decks, if those could hold them.
        deck, pooled = rulebook.full_pack(rules, 1), list(Rank)[Value.TEN - 1 :]
        every = tuple(sum(copies[rank].values()) for rank in pooled)
        tens = tuple(
            held * bool(deck.count(rank)) for rank, held in zip(pooled, every, strict=True)
        )
        tens = tens if sum(tens) >= shoe.counts[-1] else every
    suited = [copies[rank][suit] for rank in Rank for suit in Suit]
    return suited, [*shoe.counts[:-1], *tens], shoe.counts
