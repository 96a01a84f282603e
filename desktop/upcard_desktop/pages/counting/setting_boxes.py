"""Each setting's words, and the box that it is entered in."""

from functools import partial

from upcard.counting import limits
from upcard.counting.count import Estimate, Rounding
from upcard.counting.ramp import LARGEST_SPREAD, LARGEST_SUM, LARGEST_UNIT
from upcard.numbers import money, number, spread
from upcard_desktop.pages.counting.figures import count_text, share_text
from upcard_desktop.widgets.fields import Amount, Digits, Menu, Share
from upcard_desktop.widgets.figures import large_number

Box = Menu | Amount | Digits

_ROUNDINGS = {
    Rounding.FLOOR: "Down",
    Rounding.TRUNCATE: "Toward zero",
    Rounding.NEAREST: "To nearest",
}
_ESTIMATES = {
    Estimate.EXACT: "Exact card",
    Estimate.QUARTER: "Quarter deck",
    Estimate.HALF: "Half deck",
    Estimate.DECK: "Whole deck",
}
# By the Plan's field, or a part of its spots: the label, and what it means.
LABELS = {
    "unit": (
        "Minimum bet",
        "The table’s smallest bet. Enter 0 for automatic: the one that suits your bankroll.",
    ),
    "max_bet": ("Maximum bet", "The table’s largest bet on one spot. Enter 0 for none."),
    "penetration": (
        "Penetration",
        "The share of the shoe that is dealt before a shuffle, such as 75% or 4.5/6. "
        "0 shuffles after every round.",
    ),
    "seats": ("Seats", "The players at the table. You sit last, and the others follow the chart."),
    "indices": (
        "Indices",
        "An index is the count at which a play changes. Use some of the most valuable, or make a "
        "set of your own on the Indices tab.",
    ),
    "rounds_per_hour": ("Rounds an hour", "About 200 alone, and 60 at a full table."),
    "bankroll": ("Bankroll", "All the money that you are prepared to lose, in any currency."),
    "risk": (
        "Risk you accept",
        "The chance of losing the whole bankroll that the best bets may run, such as 5%. "
        "At 13.5% a bankroll grows fastest (the Kelly size).",
    ),
    "spread": ("Spread", "Your largest bet, in smallest bets. The table’s maximum holds too."),
    "chip": (
        "Smallest chip",
        "The best bets are whole numbers of this. Enter 0 for one that suits the minimum.",
    ),
    "spots": ("Spots", "The hands that you play at once, each with the whole bet."),
    "two_from": ("Two from", "The count at which you go to two spots. Leave it empty for never."),
    "three_from": (
        "Three from",
        "The count at which you go to three spots. Leave it empty for never.",
    ),
    "enter_at": (
        "Watch until",
        "Watch each shoe until the count reaches this, then sit down and stay (wonging in). "
        "Leave it empty to play from the top.",
    ),
    "leave_at": (
        "Leave at",
        "Go to a fresh shoe when the count falls to this (wonging out). Leave it empty to stay.",
    ),
    "minutes_to_move": ("Minutes lost", "The time that it takes you to reach a fresh shoe."),
    "rounding": ("Rounding", "How the count is made whole, for bets and indices."),
    "estimate": (
        "Deck estimate",
        "How finely you judge the decks left. The true count is the running count divided by them.",
    ),
    "start": (
        "Starting count",
        "Where you start a count that is not divided by the decks left, such as KO. Every count "
        "shown moves with it. Leave it empty for the usual one.",
    ),
    "rounds": ("Rounds", "How many to simulate. Four times as many halves the errors."),
    "seed": ("Seed", "Chooses the shuffles. The same seed gives the same figures."),
}
TICKS = {
    "sit_out": ("Sit out poor counts", "The best bets may be nothing while the count is poor."),
    "own_chart": ("Play my chart", ""),
    "no_mid_shoe_entry": (
        "No mid-shoe entry",
        "The table lets nobody join a shoe part way. So you cannot watch first, and sitting out "
        "means leaving for a fresh shoe.",
    ),
    "ace_side_count": (
        "Ace side count",
        "Count aces apart, and bet by the true count adjusted for the aces left. Plays still go "
        "by the plain count. It is for counts that give an ace 0, such as Hi-Opt II.",
    ),
}


class OptionalSum(Amount):
    """0 stands for no sum, and is shown in words."""

    def __init__(self, highest: float, step: float, none: str) -> None:
        super().__init__(0, highest, places=2, step=step, prefix="$", read=money)
        self.setSpecialValueText(none)

    def show_value(self, value: float | None) -> None:
        super().show_value(value or 0)


class OptionalCount(Digits):
    def __init__(self, none: str) -> None:
        super().__init__()
        self.setPlaceholderText(none)

    def show_value(self, value: float | None) -> None:
        self.setText("" if value is None else count_text(value))


class _Risk(Share):
    def __init__(self) -> None:
        super().__init__()
        self.setSingleStep(0.01)

    def textFromValue(self, value: float) -> str:
        return share_text(value)

    def _checked(self, text: str) -> float:
        # Nobody accepts certain ruin.
        return super()._checked("1%" if number(text) == 1 else text)


def meant(box: Box, value: object) -> object:
    """What was entered in this box, as the Plan holds it."""
    is_none = isinstance(box, OptionalCount) and not box.text().strip()
    return None if is_none or (isinstance(box, OptionalSum) and not value) else value


def boxes(indices: Menu) -> dict[str, Box]:
    penetration = Share()
    penetration.setSpecialValueText("One round")
    return {
        "unit": OptionalSum(LARGEST_UNIT, 5, "Automatic"),
        "max_bet": OptionalSum(LARGEST_SUM, 100, "None"),
        "risk": _Risk(),
        "chip": OptionalSum(LARGEST_UNIT, 1, "Automatic"),
        "spots": Amount(1, limits.MOST_SPOTS),
        "two_from": OptionalCount("Never"),
        "three_from": OptionalCount("Never"),
        "enter_at": OptionalCount("No wait"),
        "leave_at": OptionalCount("Never"),
        "minutes_to_move": Amount(0, limits.MOST_MINUTES_TO_MOVE, places=1),
        "start": OptionalCount("Usual"),
        "rounding": Menu(Rounding, _ROUNDINGS.__getitem__),
        "estimate": Menu(Estimate, _ESTIMATES.__getitem__),
        "penetration": penetration,
        "seats": Amount(1, limits.MOST_SEATS),
        "indices": indices,
        "rounds_per_hour": Amount(1, limits.MOST_ROUNDS_PER_HOUR, step=10),
        "bankroll": Amount(
            limits.SMALLEST_SUM, LARGEST_SUM, places=2, step=1000, prefix="$", read=money
        ),
        "spread": Amount(
            1, LARGEST_SPREAD, prefix="1 to ", read=partial(spread, highest=LARGEST_SPREAD)
        ),
        "rounds": Menu((10**power for power in range(6, 11)), large_number),
        "seed": Digits(),
    }
