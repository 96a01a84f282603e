"""What the compiled kernel needs from Python: the rules as plain numbers, and room to work."""

import threading
from collections.abc import Iterable, Mapping
from functools import lru_cache

from upcard.blackjack._kernel.player import Workspace
from upcard.blackjack.actions import DOUBLING_TOTALS
from upcard.blackjack.rules import (
    Rules,
    SplitStrategy,
    Surrender,
    dealer_peeks,
    hand_limit,
    surrenders_early,
)
from upcard.cards import Value
from upcard.errors import InputError
from upcard.shoe import Shoe


class _Workspaces(threading.local):
    """Kept for each thread, because fresh memory would cost as much as the analysis."""

    def __init__(self) -> None:
        self.unsplit = Workspace()
        self.scratch = Workspace()


workspaces = _Workspaces()


def check_game(shoe: object, rules: object) -> None:
    if not isinstance(shoe, Shoe):
        raise InputError(f"shoe must be a Shoe, such as Shoe.decks(6), not {type(shoe).__name__}")
    check_rules(rules)


def check_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a Rules, such as Rules(), not {type(rules).__name__}")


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
        "doubling_totals": _bits(DOUBLING_TOTALS[rules.double]),
        "hand_limit": [hand_limit(rules, pair) for pair in Value],
        "blackjack_payout": rules.blackjack_payout,
    }


def _bits(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)
