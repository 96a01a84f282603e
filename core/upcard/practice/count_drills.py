"""Questions on keeping a count, and their marking. All the arithmetic is the `Count`'s own."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

from upcard import numbers
from upcard.blackjack.rules.game import Game
from upcard.cards import Card, Rank, Suit
from upcard.counting.count import CARDS_IN_A_DECK, Count, Estimate
from upcard.counting.game import DEFAULT_PENETRATION
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.errors import InputError
from upcard.notation import quoted

# Or a balanced count of the whole shoe would always end on 0.
_HELD_BACK = range(4, 11)
_PLAIN_BETS = (10, 20, 40, 60, 80)
# An unrounded true count is right if it is good to one decimal.
_TO_ONE_DECIMAL = 0.05 + 1e-9


def typed_number(text: str, *, money: bool = False) -> float:
    """An answer, which may end in ½."""
    value = (numbers.money if money else numbers.number)(text.replace("½", ".5"))
    if isinstance(value, str):
        wanted = "a sum such as 25" if money else "a number such as 3, −2 or 1.5"
        found = f'"{quoted(text.strip())}" is not a number: ' if text.strip() else ""
        raise InputError(f"{found}type {wanted}")
    return float(value)


def plain_ramp(count: Count) -> Ramp:
    """For someone with no bets of their own. It is something to practise on, and is not advice."""
    pivot = round(count.pivot)
    counts = range(pivot - 6, pivot + 3, 2) if count.imbalance else range(pivot + 1, pivot + 6)
    return Ramp.of(dict(zip(counts, _PLAIN_BETS, strict=True)))


@dataclass(frozen=True, slots=True)
class CardRun:
    """Cards off the top of a shoe, in the groups that are shown together."""

    groups: tuple[tuple[Card, ...], ...]
    # The running count before any card, and then after each group.
    counts: tuple[float, ...]

    @property
    def cards(self) -> int:
        return sum(map(len, self.groups))

    def accepts(self, answer: float) -> bool:
        return answer == self.counts[-1]


@dataclass(frozen=True, slots=True)
class Tray:
    """A shoe of `size` cards, of which `dealt` lie in the discard tray."""

    size: int
    dealt: int
    # Its estimate is the step that the answer is marked to.
    count: Count

    @property
    def decks_left(self) -> Fraction:
        return Fraction(self.size - self.dealt, CARDS_IN_A_DECK)

    @property
    def judged(self) -> Fraction:
        return _judged_decks(self.count, self.size - self.dealt)

    def accepts(self, answer: float) -> bool:
        """The nearest step is right, and so is anything within half a step of the truth."""
        half_step = Fraction(self.count.estimate.cards, 2 * CARDS_IN_A_DECK)
        return answer == self.judged or abs(Fraction(answer) - self.decks_left) <= half_step


@dataclass(frozen=True, slots=True)
class Conversion:
    """From a running count to the count that bets go by, and from that to a bet."""

    running: float
    cards_left: int
    count: Count
    ramp: Ramp

    @property
    def decks_left(self) -> Fraction:
        return _judged_decks(self.count, self.cards_left)

    @property
    def exact(self) -> Fraction:
        """The true count of a balanced count, before it is made whole."""
        return self.count.true(self.running, self.cards_left)

    @property
    def whole(self) -> int:
        return int(self.count.rounded(self.running, self.cards_left))

    @property
    def bet(self) -> float:
        return self.ramp.bet(self.count.whole(self.running, self.cards_left))

    def accepts_count(self, answer: float) -> bool:
        unrounded = bool(answer % 1) and abs(answer - self.exact) <= _TO_ONE_DECIMAL
        return answer == self.whole or unrounded

    def accepts_bet(self, answer: float) -> bool:
        return round(answer, 2) == round(self.bet, 2)


class CountQuestions:
    """The same seed gives the same questions."""

    def __init__(self, game: Game, plan: Plan, seed: int) -> None:
        self.game = plan.game(game.decks, game.rules)
        self.count = self.game.count
        self.ramp = plan.ramp or plain_ramp(self.count)
        self.has_own_ramp = plan.ramp is not None
        self._pack = game.pack
        self._chance = random.Random(seed)
        # Nobody judges a tray to the card.
        self.estimate = Estimate.QUARTER if plan.estimate is Estimate.EXACT else plan.estimate

    def cards(self, decks: int, together: int = 1) -> CardRun:
        """This many of the shoe's decks, or all that it has, less a few cards."""
        number = min(decks, self.game.decks) * self.game.deck.size
        number -= self._chance.choice(_HELD_BACK)
        cards = self._draw(number - number % together)
        groups = tuple(tuple(cards[at : at + together]) for at in range(0, len(cards), together))
        return CardRun(groups, tuple(accumulate(map(self._tags, groups), initial=self.game.start)))

    def tray(self) -> Tray:
        count = Count(self.count.tags, estimate=self.estimate)
        return Tray(self._pack.size, self._depth(), count)

    def conversion(self) -> Conversion:
        """The higher of two deals, or most answers would be the smallest bet."""
        return max(self._conversion(), self._conversion(), key=lambda each: each.whole)

    def _conversion(self) -> Conversion:
        # In whole quarter decks, so that the decks left can be stated exactly.
        quarter = Estimate.QUARTER.cards
        left = max(1, (self._pack.size - self._depth()) // quarter) * quarter
        running = self.game.start + self._tags(tuple(self._draw(self._pack.size - left)))
        return Conversion(running, left, self.count, self.ramp)

    def _depth(self) -> int:
        game = self.game
        if game.cut < Estimate.QUARTER.cards:
            game = replace(game, penetration=DEFAULT_PENETRATION)
        return self._chance.randint(game.cut // 8, min(game.cut, self._pack.size - 1))

    def _draw(self, number: int) -> list[Card]:
        kinds = [Card(rank, suit) for rank in Rank for suit in Suit]
        copies = [self._pack.count(card.rank) // len(Suit) for card in kinds]
        return self._chance.sample(kinds, number, counts=copies)

    def _tags(self, cards: tuple[Card, ...]) -> float:
        return sum(map(self._tag, cards))

    def _tag(self, card: Card) -> float:
        if self.count.red_sevens and card.rank is Rank.SEVEN:
            return float(card.suit in (Suit.HEARTS, Suit.DIAMONDS))
        return self.count.tags[card.points - 1]


def _judged_decks(count: Count, cards_left: int) -> Fraction:
    """What this count divides by."""
    return 1 / count.true(1, cards_left)
