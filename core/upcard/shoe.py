"""The cards not yet seen: by blackjack value (`Shoe`), or by rank (`Pack`)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import InitVar, dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from upcard.cards import Card, Rank, Suit, Value
from upcard.checks import flag, whole_number
from upcard.errors import InputError
from upcard.notation import Cards, described, parse_suited

MAX_DECKS = 1000
SUITS = len(Suit)
MAX_CARDS = MAX_DECKS * SUITS * len(Rank)
_TEN_VALUED = [rank for rank in Rank if rank.points is Value.TEN]


class Origin(NamedTuple):
    """The full decks that a shoe came from, and the cards that left with their suits noted.

    Any other card that left is as likely to have been one copy of its rank as another.
    """

    decks: int = 0
    suited: tuple[Card, ...] = ()

    def without(self, cards: Iterable[Card]) -> "Origin":
        noted = tuple(card for card in cards if card.suit)
        return Origin(self.decks, self.suited + noted) if noted else self

    def copies(self, rank: Rank) -> dict[Suit, int]:
        """By suit, the cards that the next one of this rank might be."""
        copies = {suit: self.decks - self.suited.count(Card(rank, suit)) for suit in Suit}
        for suit, left in copies.items():
            if left < 0:
                raise InputError(
                    f"{self.decks - left} copies of {Card(rank, suit).label} are out, "
                    f"but the shoe held only {self.decks}"
                )
        return copies


_UNKNOWN = Origin()


@dataclass(frozen=True)
class Shoe:
    """How many cards of each value are left: A, 2 to 9, then all the ten-valued together."""

    counts: tuple[int, ...]
    # Only suits depend on it. It is no field, so that shoes compare, hash and convert by their
    # counts alone; a cache must add it to its key.
    if TYPE_CHECKING:
        origin: Origin = _UNKNOWN
    else:
        origin: InitVar[Origin] = _UNKNOWN
    # For side bets: the 10s, jacks, queens and kings that the ten-valued cards are among, if known.
    ten_ranks: ClassVar[tuple[int, ...] | None] = None

    def __post_init__(self, origin: Origin) -> None:  # type: ignore[override]
        counts = _checked_counts(self.counts, (len(Value), len(Rank)))
        object.__setattr__(self, "counts", (*counts[:9], sum(counts[9:])))
        if len(counts) == len(Rank):
            object.__setattr__(self, "ten_ranks", counts[9:])
        commonest = max(*counts[:9], -(-max(counts[9:]) * len(counts[9:]) // len(_TEN_VALUED)))
        fewest_decks = -(-commonest // SUITS)
        object.__setattr__(self, "origin", Origin(max(origin.decks, fewest_decks), origin.suited))

    @classmethod
    def decks(cls, decks: int, *, spanish: bool = False) -> "Shoe":
        """A full shoe of this many decks: of 52 cards, or if `spanish` of 48, with no 10s."""
        return Pack.decks(decks, spanish=spanish).shoe

    @classmethod
    def from_counts(cls, counts: Iterable[int]) -> "Shoe":
        """A shoe from 10 counts (A, 2 to 9, ten-valued) or 13 (A to K)."""
        return cls(_checked_counts(counts, (len(Value), len(Rank))))

    @property
    def size(self) -> int:
        """The number of cards."""
        return sum(self.counts)

    def without(self, cards: Cards) -> "Shoe":
        """This shoe less these cards."""
        counts, leaving = list(self.counts), parse_suited(cards)
        for value, wanted in Counter(card.points for card in leaving).items():
            name = "ten-valued card" if value is Value.TEN else Rank(value).name.lower()
            counts[value - 1] = _take(wanted, counts[value - 1], name)
        # Fewer cards need no checking again, which would be a fair share of valuing a hand.
        fewer = object.__new__(Shoe)
        vars(fewer).update(counts=tuple(counts), origin=self.origin.without(leaving))
        if self.ten_ranks and counts[-1] < self.counts[-1]:
            # A rank that has run out stands for any ten-valued card.
            ranks = [card.rank for card in leaving]
            held = zip(_TEN_VALUED, self.ten_ranks, strict=True)
            vars(fewer)["ten_ranks"] = tuple(max(left - ranks.count(it), 0) for it, left in held)
        elif self.ten_ranks:
            vars(fewer)["ten_ranks"] = self.ten_ranks
        return fewer


@dataclass(frozen=True, slots=True)
class Pack:
    """How many cards of each rank are left, A to K."""

    counts: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "counts", _checked_counts(self.counts, (len(Rank),)))

    @classmethod
    def decks(cls, decks: int, *, spanish: bool = False) -> "Pack":
        each = SUITS * whole_number(decks, "the number of decks", 1, MAX_DECKS)
        missing = Rank.TEN if flag(spanish, "spanish") else None
        return cls(tuple(0 if rank is missing else each for rank in Rank))

    @property
    def size(self) -> int:
        return sum(self.counts)

    @property
    def shoe(self) -> Shoe:
        return Shoe(self.counts)

    def count(self, rank: Rank) -> int:
        return self.counts[rank - 1]

    def without(self, cards: Iterable[Rank]) -> "Pack":
        counts = list(self.counts)
        for rank, wanted in Counter(cards).items():
            counts[rank - 1] = _take(wanted, counts[rank - 1], rank.name.lower())
        return Pack(tuple(counts))


def _checked_counts(counts: object, lengths: tuple[int, ...]) -> tuple[int, ...]:
    # A mapping or a set would be read in an order that the caller did not mean.
    if not isinstance(counts, Iterable) or isinstance(counts, str | bytes | Mapping | Set):
        raise InputError(f"a shoe's counts must be a list of numbers, not {described(counts)}")
    given = tuple(counts)
    if len(given) not in lengths:
        wanted = "10 counts (A, 2 to 9, ten-valued) or 13" if len(Value) in lengths else "13 counts"
        raise InputError(f"a shoe needs {wanted} (A to K), not {len(given)}")
    checked = tuple(
        whole_number(count, what, 0, MAX_CARDS)
        for count, what in zip(given, _COUNT_NAMES, strict=False)
    )
    if sum(checked) > MAX_CARDS:
        raise InputError(f"a shoe holds at most {MAX_DECKS:,} decks ({MAX_CARDS:,} cards)")
    return checked


def _plural(name: str) -> str:
    return name + ("es" if name.endswith("x") else "s")


_COUNT_NAMES = tuple(f"the count of {_plural(rank.name.lower())}" for rank in Rank)


def _take(wanted: int, held: int, name: str) -> int:
    if held == 0:
        raise InputError(f"the shoe has no {_plural(name)} left")
    if wanted > held:
        raise InputError(f"{wanted} {_plural(name)} are needed, but the shoe has only {held}")
    return held - wanted
