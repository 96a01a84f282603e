"""The indices in use, as notes for the chart's sheet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from upcard.blackjack.rules.wording import deck_count
from upcard.blackjack.strategy.layout import with_tens
from upcard.blackjack.strategy.rows import ROWS, chart_shape
from upcard.counting import wording
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard_desktop.exports.chart_sheet import Notes
from upcard_desktop.widgets.figures import MINUS

if TYPE_CHECKING:
    from upcard.counting.index_plays import IndexPlay

# Any more would crowd the chart by total on Letter paper.
MOST_PRINTED = 45
# Each further table takes the room of so many.
_A_TABLE = 12


def index_notes(
    plan: Plan,
    game: CountedGame,
    ranked: Sequence["IndexPlay"],
    *,
    depleted: bool,
    more_tables: int = 0,
) -> Notes | None:
    """`depleted` says that the chart above them is not the full shoe's."""
    in_use = ranked[: plan.indices]
    if not in_use:
        return None
    count, most = plan.count, MOST_PRINTED - _A_TABLE * more_tables
    captions = [
        f"Cards count {with_tens(wording.tags_text(count, minus=MINUS))}.",
        f"By the {wording.count_options(game, minus=MINUS)}; "
        f"{wording.penetration_text(plan.penetration)}.",
        "At other counts, do not make that play; hit instead of standing. "
        "A surrender, split or double comes before standing.",
    ]
    if any(row not in ROWS for row in chart_shape(game.rules).longer_plays):
        captions.append("They change the main table only.")
    if depleted:
        captions.append("They go with the full shoe's chart. The one above is for the cards left.")
    if len(in_use) > most:
        captions.append(f"Only {most} of the {len(in_use)} indices in use fit on this page.")
    return Notes(
        f"{plan.title} indices for a full shoe of {deck_count(game.decks)}, "
        "the most valuable first",
        [with_tens(wording.index_text(play, minus=MINUS)) for play in in_use[:most]],
        captions,
    )
