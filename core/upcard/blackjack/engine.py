"""What the compiled kernel needs from Python: the rules as plain numbers, and room to work."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from upcard.blackjack._kernel.player import Workspace
from upcard.blackjack.rules import Rules, SplitStrategy, Surrender, rulebook
from upcard.blackjack.rules.hands import Action, Hand, Source
from upcard.blackjack.rules.rulebook import dealer_peeks, hand_limit, surrenders_early
from upcard.cards import Rank, Value


class _Workspaces(threading.local):
    """Kept for each thread, because fresh memory would cost as much as the analysis."""

    def __init__(self) -> None:
        self.unsplit = Workspace()
        self.scratch = Workspace()


workspaces = _Workspaces()


def _hand(cards: Sequence[Rank], split_hands: int) -> Hand:
    values = tuple(card.points for card in cards)
    source = Source.SPLIT_ACES if values[0] is Value.ACE else Source.SPLIT
    return Hand(values, source if split_hands > 1 else Source.DEAL)


def allowed_actions(rules: Rules, cards: Sequence[Rank], split_hands: int = 1) -> list[Action]:
    return list(rulebook.moves(rules, _hand(cards, split_hands), split_hands))


def may_insure(cards: Sequence[Rank], split_hands: int = 1) -> bool:
    return rulebook.may_insure(_hand(cards, split_hands))


@lru_cache(maxsize=128)
def kernel_game(rules: Rules) -> Mapping[str, object]:
    """The fields of `Game` in game.pxd."""
    return {
        "hit_soft_17": rules.hit_soft_17,
        "double_after_split": rules.double_after_split,
        "hit_split_aces": rules.hit_split_aces,
        "replays_splits": rules.split_strategy is SplitStrategy.CDP1,
        "surrender": rules.surrender is not Surrender.NONE,
        "peeked": _bits(up - 1 for up in Value if dealer_peeks(rules, up)),
        "early_surrender": _bits(up - 1 for up in Value if surrenders_early(rules, up)),
        "doubling_totals": _bits(rulebook._DOUBLING_TOTALS[rules.double]),
        "hand_limit": [hand_limit(rules, pair) for pair in Value],
        "blackjack_payout": rules.blackjack_payout,
    }


def _bits(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)
