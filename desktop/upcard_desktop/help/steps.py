"""What the tour says, and the examples that it opens."""

from typing import NamedTuple

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Seat, Sitting

_USUAL = PRESETS["six-deck"].game


class Example(NamedTuple):
    button: str
    page: str
    # For the Table page: the up card and then the player's cards, and any others seen.
    cards: str = ""
    others: str = ""
    game: Game = _USUAL

    @property
    def sitting(self) -> Sitting | None:
        if not self.cards:
            return None
        sitting = Sitting.fresh(self.game)
        if self.others:
            sitting = sitting.deal_all(self.others, Seat.OTHERS)
        return sitting.deal_all(self.cards)


class Step(NamedTuple):
    title: str
    text: str
    examples: tuple[Example, ...]


STEPS = (
    Step(
        "Ask about a hand",
        "On the Table page, click or type the dealer’s card and then your own. Upcard gives the "
        "best play, and what each other play would cost. An example leaves your own cards as "
        "they are: Esc on the Table page goes back to them.",
        (
            Example("10, 6 against a 10", "table", "T T 6"),
            Example("8, 8 against a 6", "table", "6 8 8"),
        ),
    ),
    Step(
        "Every card counts",
        "Each answer is exact for the cards that are left. Against a 10, a 16 made of 10 and 6 "
        "hits. Made of 8, 5 and 3 it stands, as two of the small cards that would help are gone.",
        (
            Example("10, 6 hits", "table", "T T 6"),
            Example("8, 5, 3 stands", "table", "T 8 5 3"),
        ),
    ),
    Step(
        "Get the chart for your game",
        "The Strategy page has the best play for every hand, under your rules, ready to print. "
        "Change a rule with Rules…, at the top, and the chart follows.",
        (Example("Show the chart", "strategy"),),
    ),
    Step(
        "Practise it",
        "The Practice page deals to you and tells you what each mistake cost. Its drill comes "
        "back to the hands that you get wrong.",
        (Example("Go to Practice", "practice"),),
    ),
    Step(
        "See what counting is worth",
        "When small cards leave the shoe, plays change: insurance, usually a poor bet, can pay. "
        "The Counting page estimates what a count wins in an hour, and at what risk.",
        (
            Example(
                "Insurance that pays", "table", "A 9 8", "2 3 4 5 6 " * 4, PRESETS["downtown"].game
            ),
            Example("Go to Counting", "counting"),
        ),
    ),
    Step(
        "And when you want more",
        "Side bets prices the extra bets on the felt. Two cards and Higher / lower are other "
        "games. Ctrl+Z undoes a step, F1 lists the keys, and Help has a glossary.",
        (Example("Go to Side bets", "side_bets"), Example("Back to the Table", "table")),
    ),
)
