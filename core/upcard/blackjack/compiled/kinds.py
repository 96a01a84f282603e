"""Every kind of hand that a game can hold, found by playing the rulebook's moves on examples."""

from dataclasses import dataclass, field, replace

from upcard.blackjack.compiled.patterns import pattern_of, patterns
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import (
    OWN_BET,
    Action,
    Hand,
    Outcome,
    Source,
    Stake,
    State,
)
from upcard.cards import Suit, Value
from upcard.errors import InputError

_BUST_CARDS = (Value.TEN,) * 3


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
        self.dealt = self._add_with_all_it_leads_to(Hand())
        # For each pair that may split, the hand that keeps the stake and the one that is added.
        self.halves = {
            pair: tuple(map(self._add_with_all_it_leads_to, rulebook.split(rules, pair)))
            for pair in Value
            if rulebook.hand_limit(rules, pair) > 1
        }
        # For each stake that a split hand can start with, such a hand before it has any card.
        halves = [self[half].hand for pair in self.halves.values() for half in pair]
        stakes = dict.fromkeys(half.stake for half in halves if half.source is Source.SPLIT)
        self.split_roots = {
            stake: self._add_with_all_it_leads_to(Hand((), Source.SPLIT, stake)) for stake in stakes
        }

    def number_of(self, hand: Hand) -> int:
        """Of an open hand."""
        known = self._open.get((hand.source, hand.stake), {})
        if (number := known.get(pattern_of(hand.cards, self._patterns))) is None:
            raise InputError("under these rules the hand would have ended before its last card")
        return self[number].suited.get(hand.suit, number) if hand.suit else number

    def _add_with_all_it_leads_to(self, hand: Hand) -> int:
        known = self._open.setdefault((hand.source, hand.stake), {})
        return self._number(pattern_of(hand.cards, self._patterns), hand, known)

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
        needs_a_card = hand.needs_a_card
        outcomes = () if needs_a_card else tuple(rulebook.outcome_by_ending(rules, hand).values())
        kind = Kind(hand, moves, outcomes)
        is_bust = pattern == self._bust_pattern
        kind.bust = len(self) if is_bust else self._number(self._bust_pattern, hand, known)
        if needs_a_card or Action.HIT in moves:
            after = self._patterns[pattern].after
            kind.after = tuple([known.get(each) or self._number(each, hand, known) for each in after])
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

