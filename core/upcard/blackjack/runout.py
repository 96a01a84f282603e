"""Whether the cards could run out. The kernel's figures mean nothing where they could."""

from collections.abc import Iterator
from dataclasses import replace

from upcard.blackjack.compiled.book import compiled
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.cards import Value

Counts = tuple[int, ...]


def pips(counts: Counts) -> int:
    """The cards' total, with aces counting 1."""
    return sum(value * count for value, count in enumerate(counts, start=1))


def pips_needed(rules: Rules, hands: int) -> int:
    """A shoe with this many pips before the deal can always finish that many hands."""
    game = compiled(rules)
    return game.hand_pips * hands + game.dealer.highest_drawn + 1


def split_may_run_out(
    rules: Rules, counts: Counts, up: Value, pair: Value, split_hands: int = 1
) -> bool:
    """Whether some way of playing might. `counts` holds the up card but not the pair."""
    most = counts[pair - 1] - (pair is up) + 2
    hands = min(rulebook.hand_limit(rules, pair) - split_hands + 1, most)
    return pips(counts) + 2 * pair < pips_needed(rules, hands)


class RunOut:
    """Searches the lines of play against one up card. `left` is the shoe less every card seen."""

    def __init__(self, rules: Rules, up: Value, blackjack_ruled_out: bool) -> None:
        self._rules = rules
        self._up = up
        self._ruled_out = rulebook.blackjack_hole(up) if blackjack_ruled_out else None
        self._for_the_dealer = pips_needed(rules, 0)
        self._for_one_hand = pips_needed(rules, 1)
        self._safe_draws: set[tuple[Counts, Hand]] = set()

    def must_have_blackjack(self, left: Counts) -> bool:
        """Whether every hole card is ruled out, so that the hand is never played."""
        return self._ruled_out is not None and 0 < left[self._ruled_out - 1] == sum(left)

    def dealer_can(self, left: Counts) -> bool:
        short = pips(left) + self._up < self._for_the_dealer
        return short and self._dealer_can(left, Hand((self._up,)))

    def reason(self, action: Action, left: Counts, hand: Hand) -> str | None:
        """Why an allowed action has no value, or None if it has one. A hole card must be left.

        A split is not judged here: perfect play finds out for itself.
        """
        if not self._can(action, left, hand):
            return None
        if action is Action.STAND:
            return "the dealer could run out of cards"
        return "the cards could run out"

    def _can(self, action: Action, left: Counts, hand: Hand) -> bool:
        if action is Action.STAND:
            return self.dealer_can(left) and rulebook.waits_for_dealer(self._rules, hand)
        if action is Action.DOUBLE:
            return self._draw_can(left, rulebook.doubled(self._rules, hand))
        return action is Action.HIT and self._draw_can(left, hand)

    def _dealer_can(self, left: Counts, dealer: Hand) -> bool:
        return rulebook.dealer_draws(self._rules, dealer) and (
            not any(left)
            or any(self._dealer_can(rest, dealer.with_card(card)) for card, rest in _draws(left))
        )

    def _draw_can(self, left: Counts, hand: Hand) -> bool:
        if pips(left) + self._up + sum(hand.cards) >= self._for_one_hand:
            return False
        # The last card is the dealer's hole card.
        if sum(left) < 2:
            return True
        position = left, replace(hand, cards=tuple(sorted(hand.cards)))
        if position in self._safe_draws:
            return False
        for card, rest in _draws(left):
            drawn = hand.with_card(card)
            if not self.must_have_blackjack(rest) and any(
                self._can(action, rest, drawn)
                for action in rulebook.moves_against(self._rules, drawn, self._up)
            ):
                return True
        self._safe_draws.add(position)
        return False


def _draws(left: Counts) -> Iterator[tuple[Value, Counts]]:
    for index, (card, count) in enumerate(zip(Value, left, strict=True)):
        if count:
            yield card, (*left[:index], count - 1, *left[index + 1 :])
