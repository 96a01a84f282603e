"""Whether the cards could run out. The kernel's figures mean nothing where they could."""

from collections.abc import Iterator, Sequence

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.rulebook import dealer_peeks, hand_limit
from upcard.cards import Rank, Value

Counts = tuple[int, ...]

# A hand can hit a hard 20 and draw a ten. A dealer holding 17 pips never draws.
MOST_PIPS_IN_A_HAND = 30
DEALER_PIPS = 17


def pips(counts: Counts) -> int:
    """The cards' total, with aces counting 1."""
    return sum(value * count for value, count in enumerate(counts, start=1))


def pips_needed(hands: int) -> int:
    """A shoe with this many pips before the deal can always finish that many hands."""
    return MOST_PIPS_IN_A_HAND * hands + DEALER_PIPS


class RunOut:
    """Searches the lines of play against one up card. `left` is the shoe less every card seen."""

    def __init__(self, rules: Rules, up: Value) -> None:
        self._rules = rules
        self._up = up
        self._safe_hits: set[tuple[Counts, int, bool]] = set()

    def must_have_blackjack(self, left: Counts) -> bool:
        """Whether a peek is sure to find one, so that the hand is never played."""
        if not dealer_peeks(self._rules, self._up):
            return False
        hole = Value.TEN if self._up is Value.ACE else Value.ACE
        return 0 < left[hole - 1] == sum(left)

    def dealer_can(self, left: Counts) -> bool:
        return pips(left) + self._up < DEALER_PIPS and self._dealer_can(
            left, self._up, self._up is Value.ACE
        )

    def reason(
        self, action: Action, left: Counts, cards: Sequence[Rank], split_hands: int = 1
    ) -> str | None:
        """Why an allowed action has no value, or None if it has one. A hole card must be left."""
        hard = sum(card.points for card in cards)
        has_ace = Rank.ACE in cards
        if action is Action.SPLIT:
            return self._split_reason(left, cards[0].points, split_hands)
        if action is Action.STAND:
            natural = has_ace and hard == 11 and len(cards) == 2 and split_hands == 1
            if not natural and self.dealer_can(left):
                return "the dealer could run out of cards"
        elif action is not Action.SURRENDER and self._draw_can(
            left, hard, has_ace, again=action is Action.HIT
        ):
            return "the cards could run out"
        return None

    def _split_reason(self, left: Counts, pair: Value, split_hands: int) -> str | None:
        hands = min(hand_limit(self._rules, pair) - split_hands + 1, left[pair - 1] + 2)
        if pips(left) + self._up + 2 * pair >= pips_needed(hands):
            return None
        return f"the cards could run out in playing {hands} hands"

    def _dealer_can(self, left: Counts, hard: int, has_ace: bool) -> bool:
        soft = has_ace and hard <= 11
        total = hard + 10 if soft else hard
        if total > 17 or (total == 17 and not (soft and self._rules.hit_soft_17)):
            return False
        return not any(left) or any(
            self._dealer_can(rest, hard + card, has_ace or card == Value.ACE)
            for card, rest in _draws(left)
        )

    def _draw_can(self, left: Counts, hard: int, has_ace: bool, *, again: bool) -> bool:
        if pips(left) + self._up + hard >= pips_needed(1):
            return False
        # The last card is the dealer's hole card.
        if sum(left) < 2:
            return True
        if (left, hard, has_ace) in self._safe_hits:
            return False
        for card, rest in _draws(left):
            drawn, with_ace = hard + card, has_ace or card == Value.ACE
            if drawn > 21 or self.must_have_blackjack(rest):
                continue
            if self.dealer_can(rest):
                return True
            has_21 = drawn == 21 or (with_ace and drawn == 11)
            if again and not has_21 and self._draw_can(rest, drawn, with_ace, again=True):
                return True
        if again:
            self._safe_hits.add((left, hard, has_ace))
        return False


def _draws(left: Counts) -> Iterator[tuple[int, Counts]]:
    for index, count in enumerate(left):
        if count:
            yield index + 1, (*left[:index], count - 1, *left[index + 1 :])
