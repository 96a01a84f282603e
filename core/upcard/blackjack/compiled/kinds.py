"""Every kind of hand that a game can hold, found by playing the rulebook's moves on examples."""

from dataclasses import dataclass, field, replace

from upcard.blackjack.compiled.patterns import pattern_of, patterns
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import (
    OWN_BET,
    Action,
    Ending,
    Hand,
    Outcome,
    Source,
    Stake,
    State,
)
from upcard.cards import Suit, Value

_BUST_CARDS = (Value.TEN,) * 3
_ENDINGS = tuple(Ending)


@dataclass(slots=True)
class Kind:
    """Hands that the rules cannot tell apart. Its links are to kinds with lower numbers."""

    hand: Hand
    # Splitting again is left out: it depends on the other hands.
    moves: tuple[Action, ...]
    # Against each Ending, in order; empty for a hand that needs a card.
    outcomes: tuple[Outcome, ...]
    bust: int = 0
    # After each card, if it can take one.
    after: tuple[int, ...] = ()
    doubled: int = 0
    rescued: int = 0
    # Against each up card.
    surrendered: tuple[int, ...] = ()
    # For a hand that is paid by its suit: its kind with all its cards in each.
    suited: dict[Suit, int] = field(default_factory=dict)


class Kinds(list[Kind]):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._named = rulebook.named_hands(rules)
        self._patterns = patterns(rulebook.cards_counted(rules), self._named)
        # For each source and stake, the open kinds by pattern.
        self._open: dict[tuple[Source, Stake], dict[int, int]] = {}
        self._bust_pattern = pattern_of(_BUST_CARDS, self._patterns)
        self.dealt = self.number_of(Hand())
        # For each pair that may split, the hand that keeps the stake and the one that is added.
        self.halves = {
            pair: tuple(map(self.number_of, rulebook.split(rules, pair)))
            for pair in Value
            if rulebook.hand_limit(rules, pair) > 1
        }

    def number_of(self, hand: Hand) -> int:
        """Of an open hand."""
        known = self._open.setdefault((hand.source, hand.stake), {})
        number = self._number(pattern_of(hand.cards, self._patterns), hand, known)
        return self[number].suited.get(hand.suit, number) if hand.suit else number

    def _number(self, pattern: int, like: Hand, known: dict[int, int]) -> int:
        if pattern not in known:
            example, after = self._patterns[pattern]
            if not after and pattern != self._bust_pattern:
                known[pattern] = self._number(self._bust_pattern, like, known)
            else:
                known[pattern] = self._add(Hand(example, like.source, like.stake), pattern)
        return known[pattern]

    def _add(self, hand: Hand, pattern: int) -> int:
        rules, known = self._rules, self._open.setdefault((hand.source, hand.stake), {})
        moves = rulebook.moves(rules, hand)
        if hand.is_split and Action.SPLIT in moves:
            moves = tuple(move for move in moves if move is not Action.SPLIT)
        kind = Kind(hand, moves, () if hand.needs_a_card else self._outcomes(hand))
        is_bust = pattern == self._bust_pattern
        kind.bust = len(self) if is_bust else self._number(self._bust_pattern, hand, known)
        if hand.needs_a_card or Action.HIT in moves:
            after = self._patterns[pattern].after
            kind.after = tuple([self._number(each, hand, known) for each in after])
        if Action.DOUBLE in moves:
            kind.doubled = self._add(rulebook.doubled(rules, hand), pattern)
        if Action.RESCUE in moves:
            kind.rescued = self._add(rulebook.rescued(hand), pattern)
        if Action.SURRENDER in moves:
            given_up = [rulebook.surrendered(rules, hand, up) for up in Value]
            numbers = {each: self._add(each, pattern) for each in dict.fromkeys(given_up)}
            kind.surrendered = tuple(numbers[each] for each in given_up)
        if hand.cards in self._named and hand == Hand(hand.cards, Source.DEAL, OWN_BET, State.OPEN):
            kind.suited = {suit: self._add(replace(hand, suit=suit), pattern) for suit in Suit}
        self.append(kind)
        return len(self) - 1

    def _outcomes(self, hand: Hand) -> tuple[Outcome, ...]:
        return tuple([rulebook.outcome(self._rules, hand, ending) for ending in _ENDINGS])
