"""Don Schlesinger's Illustrious 18 and Fab 4, with Hi-Lo's indices for an S17 shoe."""

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.rows import Row, Section
from upcard.cards import Value
from upcard.counting.deviations import Decision, Index, IndexSet
from upcard.counting.systems import SYSTEMS

# The name that --indices takes.
ILLUSTRIOUS = "illustrious-18"
ILLUSTRIOUS_TITLE = "Illustrious 18"

_INSURANCE = 3
# The total, or the pair's card; the up card; the index.
_PLAYS = {
    Action.STAND: [
        *((16, 10, 0), (15, 10, 4), (16, 9, 5), (12, 2, 3), (12, 3, 2)),
        *((12, 4, 0), (12, 5, -2), (12, 6, -1), (13, 2, -1), (13, 3, -2)),
    ],
    Action.SPLIT: [(10, 5, 5), (10, 6, 4)],
    Action.DOUBLE: [(10, 10, 4), (10, 1, 4), (11, 1, 1), (9, 2, 1), (9, 7, 3)],
    Action.SURRENDER: [(14, 10, 3), (15, 10, 0), (15, 9, 2), (15, 1, 1)],
}


def _index(action: Action, number: int, up: int, at: int) -> Index:
    section = Section.PAIRS if action is Action.SPLIT else Section.HARD
    return Index(Decision(Row(section, number), Value(up), action), at)


PUBLISHED = IndexSet(
    (
        Index(None, _INSURANCE),
        *(_index(action, *play) for action, plays in _PLAYS.items() for play in plays),
    ),
    ILLUSTRIOUS_TITLE,
    tuple(map(float, SYSTEMS["hi-lo"].tags)),
)
