"""The table's shoe as side bets need it, where every rank and suit counts. It imports no NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Sitting
from upcard.cards import Card, Rank, Suit, Value
from upcard.shoe import Origin, Shoe
from upcard.side_bets.bets import SideBet, Test, Trait

_TENS = [rank for rank in Rank if rank.points is Value.TEN]


@dataclass(frozen=True, slots=True)
class Dealing:
    """A shoe and its rules. Unlike a Shoe, two differ if only a suit or a ten's rank does."""

    shoe: Shoe
    rules: Rules
    origin: Origin = field(init=False)
    ten_ranks: tuple[int, ...] | None = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "origin", self.shoe.origin)
        object.__setattr__(self, "ten_ranks", self.shoe.ten_ranks)


def next_deal(sitting: Sitting, seen: Sequence[Card] = ()) -> Dealing:
    """Without the cards `seen` too, or an InputError that names one that the shoe lacks."""
    left = sitting.table.left.without(card.rank for card in seen)
    origin = sitting.next_shoe.origin.without(seen)
    for card in seen:
        origin.copies(card.rank)
    return Dealing(Shoe(left.counts, origin), sitting.game.rules)


def tells_tens_apart(bet: SideBet) -> bool:
    tests = (test for when in bet.conditions for each in when for test in each)
    return any(map(_tells_tens_apart, tests))


def lopsided_tens(game: Game, shoe: Shoe) -> dict[Rank, int]:
    """The ten-valued cards gone, by rank, if it looks as though one key stood for them all."""
    if shoe.ten_ranks is None:
        return {}
    held = dict(zip(_TENS, shoe.ten_ranks, strict=True))
    full = {rank: game.pack.count(rank) for rank in _TENS if game.pack.count(rank)}
    gone = {rank: max(count - held[rank], 0) for rank, count in full.items()}
    # A card that was given a suit was looked at.
    noted = [card.rank for card in shoe.origin.suited]
    bare = [max(count - noted.count(rank), 0) for rank, count in gone.items()]
    one_key = max(bare) >= 3 and 3 * max(bare) > 2 * sum(bare)
    # Once a rank has run out, its key takes another.
    ran_out = max(bare) == max(full.values()) and not min(bare)
    return gone if one_key or ran_out or bare[0] == sum(bare) == 2 else {}


def _tells_tens_apart(test: Test) -> bool:
    def suits(cards: tuple[Card, ...], rank: Rank) -> frozenset[Suit | None]:
        return frozenset(card.suit for card in cards if card.rank is rank)

    named = any(len({suits(cards, rank) for rank in _TENS}) > 1 for cards in test.are)
    return named or test.run or Trait.RANK in test.same
