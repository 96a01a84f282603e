"""What each page must show. A page in the catalog with no entry here fails the self-check.

The figures are those of tests/reference, rounded as the window rounds them.
"""

from dataclasses import dataclass, field

from upcard.blackjack.rules import Peek, Rules, SplitStrategy
from upcard.counting.plan import Plan


@dataclass(frozen=True, slots=True)
class Case:
    """Starts from empty pages and a full shoe."""

    # Each is the whole text of a label, or the whole accessible name of a widget.
    shows: tuple[str, ...]
    decks: int = 1
    rules: Rules = field(default_factory=Rules)
    # Entered first, each in the box of that accessible name.
    typed: dict[str, str] = field(default_factory=dict)
    # Items of the page's menu, chosen before the cards are clicked.
    choose: tuple[str, ...] = ()
    cards: str = ""
    # Scenarios to start from instead, by the name of their section.
    sections: dict[str, object] = field(default_factory=dict)


_SHOE_RULES = Rules(
    peek=Peek.ACE_AND_TEN, double_after_split=True, max_hands=4, split_strategy=SplitStrategy.CDZ
)

# By the page's `module` in the catalog.
CASES: dict[str, tuple[Case, ...]] = {
    "table": (
        Case(shows=("Next round’s edge −0.062%",)),
        Case(
            cards="2 2 2",
            shows=(
                "Hit, −11.32%, best",
                "Split, −12.84%, costs 1.52%",
                "You lose about $11 of every $100; splitting loses $1.52 more.",
            ),
        ),
    ),
    "strategy": (
        Case(decks=6, rules=_SHOE_RULES, shows=("−0.403%",)),
        # The edge on 100 bets of $10, which is shown only once the evening has been worked out.
        Case(choose=("Swings",), shows=("−$0.62",)),
    ),
    "practice": (
        # This seed deals the Table page's hand, whose split costs 1.52% of the bet.
        Case(
            typed={"Seed": "8234"},
            choose=("Deal", "Split"),
            shows=("Hit instead", "Split cost $0.15, on a $10 bet"),
        ),
    ),
    "counting": (
        # The correlations follow from Farmer's effects of removal. One deck is beaten by many
        # times the error of even so short a run.
        Case(
            sections={"counting": Plan(rounds=1_000_000)},
            choose=("Edge",),
            shows=(
                "Correlation: betting 0.96, insurance 0.76",
                "Counting beats this game",
                "Your edge, by true count",
            ),
        ),
    ),
    "side_bets": (Case(decks=6, shows=("You lose $3.24 of every $100",)),),
    "two_card": (Case(cards="T A J", shows=("93.878%", "46/49")),),
    "higher_lower": (
        Case(cards="K", shows=("7.8%", "86.3%")),
        Case(choose=("Row",), cards="5", shows=("23.25%", "9.80%", "24.39%")),
        Case(choose=("Money Cards",), shows=("$3,848.49",)),
    ),
}
