"""Finds a chart, a set of indices or a side bet by its name or its file."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.strategy.named import NAMED_CHARTS
from upcard.blackjack.strategy.own import OwnChart
from upcard.control import Control
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.illustrious import ILLUSTRIOUS, ILLUSTRIOUS_TITLE
from upcard.counting.limits import ALL_INDICES
from upcard.errors import InputError
from upcard.names import name_key
from upcard.notation import described
from upcard.shoe import Shoe

# NumPy, the shelves and the readers are imported late: the best chart needs none of them.
if TYPE_CHECKING:
    from upcard.side_bets.bets import SideBet

Named = str | os.PathLike[str]
# Is given the sentences that say how a file was understood.
Tell = Callable[[Iterable[str]], None]


def find_chart(wanted: Named, shoe: Shoe, rules: Rules, tell: Tell | None = None) -> OwnChart:
    """A built-in name comes first, then a file, then a saved chart."""
    from upcard.documents.charts import OWN_CHARTS
    from upcard.readers.charts import read_chart_file

    check_game(shoe, rules)
    if not isinstance(wanted, str | os.PathLike):
        raise InputError(f"play must be a chart's name or file, not {described(wanted)}")
    for key, named in NAMED_CHARTS.items():
        if _is_named(wanted, key, named.title):
            return named.make(shoe, rules)
    if _is_a_file(wanted):
        reading = read_chart_file(Path(wanted))
        if tell:
            tell(reading.notes)
        return reading.chart
    if chart := OWN_CHARTS.get(str(wanted)):
        return chart
    raise OWN_CHARTS.not_found(str(wanted), NAMED_CHARTS, "file or ")


def find_indices(
    wanted: int | Named,
    game: CountedGame,
    control: Control,
    threads: int | None = None,
    own: OwnChart | None = None,
    tell: Tell | None = None,
) -> IndexSet:
    """In the order of `find_chart`. A list is read beside the chart that it goes with."""
    from upcard.counting.indices import chosen_indices
    from upcard.documents.index_sets import OWN_INDEX_SETS
    from upcard.readers.indices import read_indices_file

    if not isinstance(wanted, str | os.PathLike):
        return chosen_indices(game, wanted, control, threads)
    for key, title in ((ALL_INDICES, ALL_INDICES), (ILLUSTRIOUS, ILLUSTRIOUS_TITLE)):
        if _is_named(wanted, key, title):
            return chosen_indices(game, key, control, threads)
    if _is_a_file(wanted):
        chosen, lines = read_indices_file(Path(wanted), game, own)
        if tell:
            tell(f"Line {line.number}: {line.understood}" for line in lines)
        return chosen_indices(game, chosen, control)
    if saved := OWN_INDEX_SETS.get(str(wanted)):
        return chosen_indices(game, saved, control)
    raise OWN_INDEX_SETS.not_found(str(wanted), ["a number", ALL_INDICES, ILLUSTRIOUS], "file or ")


def find_side_bet(wanted: Named, pays: Iterable[float] | None = None) -> "SideBet":
    """In the order of `find_chart`."""
    from upcard.documents.side_bets import OWN_SIDE_BETS, read_bet_file
    from upcard.side_bets.shipped import SHIPPED, find_shipped

    if not isinstance(wanted, str | os.PathLike):
        raise InputError(f"bet must be a side bet's name or file, not {described(wanted)}")
    bet = find_shipped(wanted) if isinstance(wanted, str) else None
    if bet is None:
        bet = read_bet_file(Path(wanted)) if _is_a_file(wanted) else OWN_SIDE_BETS.get(str(wanted))
    if bet is None:
        raise OWN_SIDE_BETS.not_found(str(wanted), SHIPPED, "file or ")
    return bet if pays is None else bet.paying(pays)


def _is_named(wanted: Named, *names: str) -> bool:
    return isinstance(wanted, str) and name_key(wanted) in map(name_key, names)


def _is_a_file(wanted: Named) -> bool:
    # Path.exists raises for a name that no file could have.
    return not isinstance(wanted, str) or (os.path.exists(wanted) and not os.path.isdir(wanted))  # noqa: PTH110, PTH112
