"""What the exact core says of a count: how well its tags fit, and where each play changes."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from upcard.blackjack.rules import Rules, SplitStrategy
from upcard.blackjack.rules.quick import quick_rules
from upcard.control import Control
from upcard.counting.correlation import betting_correlation, insurance_correlation
from upcard.counting.count import Count, as_count
from upcard.counting.game import DEFAULT_PENETRATION, CountedGame
from upcard.counting.index_plays import IndexPlay
from upcard.counting.indices import find_indices
from upcard.counting.systems import DEFAULT_SYSTEM


@dataclass(frozen=True, slots=True, kw_only=True)
class CountAnalysis:
    betting_correlation: float
    insurance_correlation: float
    # A balanced count goes by the true count; any other by the running count.
    balanced: bool
    # The running count off the top.
    start: float
    # Most valuable first.
    indices: list[IndexPlay]
    # The one that was really used, which is never `perfect`.
    split_strategy: SplitStrategy
    seconds: float = field(compare=False)


def analyze_count(
    decks: int,
    rules: Rules,
    count: Count | str | Iterable[float] = DEFAULT_SYSTEM,
    *,
    penetration: float = DEFAULT_PENETRATION,
    threads: int | None = None,
) -> CountAnalysis:
    """A count's betting and insurance correlation, and its indices, for this game."""
    return value_count(CountedGame(decks, rules, as_count(count), penetration), Control(), threads)


def value_count(game: CountedGame, control: Control, threads: int | None = None) -> CountAnalysis:
    started = time.perf_counter()
    return CountAnalysis(
        betting_correlation=betting_correlation(game, control, threads),
        insurance_correlation=insurance_correlation(game),
        balanced=game.count.balanced,
        start=game.start,
        indices=list(find_indices(game, control, threads)),
        split_strategy=quick_rules(game.rules).split_strategy,
        seconds=time.perf_counter() - started,
    )
