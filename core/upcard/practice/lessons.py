"""A game's chart as items to learn, with how often each comes and what a slip in it costs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import isnan
from typing import TYPE_CHECKING

from upcard.blackjack.compiled.book import MOVES
from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.layout import free_plays
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.rows import Row, Section, Stage
from upcard.blackjack.strategy.solver import BestChart
from upcard.cards import Value
from upcard.practice.items import Item

if TYPE_CHECKING:
    from upcard.blackjack._kernel.whole_round import Shares

# Longer hands are too rare to drill.
_MOST_CARDS = 6
# These are split again, unless the table has no room for another hand.
_ONLY_PAIRS = (Row(Section.HARD, 4, Stage.FREE), Row(Section.SOFT, 12, Stage.FREE))

# A number of cards, the chance a round, and each open play's value times that chance.
_Hands = tuple[int, float, dict[Action, float]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    """A cell has one for each answer: "double, else hit" has two."""

    row: Row
    up: Value
    wanted: Action
    # The numbers of cards with which this is the answer.
    sizes: tuple[int, ...]
    # Of meeting it in a round, when playing the best chart. Of split hands, only free ones count.
    chance: float
    # What the next best play loses, in first bets; 0 if that is no worse.
    stake: float

    @property
    def item(self) -> Item:
        return Item.of_cell(self.row, self.up, self.wanted)


def chart_lessons(game: Game, own: OwnChart | None = None) -> tuple[Lesson, ...]:
    """For the user's chart, or else the best. In each cell, that with the fewest cards is first."""
    strategy = played_strategy(game.shoe, game.rules, own)
    lessons: dict[tuple[Row, Value, Action], Lesson] = {}
    for (row, up), hands in _cells(game).items():
        for size, chance, nets in hands:
            plays = strategy.plays[row, up].with_cards(size)
            wanted = next((each for each in plays if each in nets), Action.STAND)
            lost = nets[wanted] - max(net for each, net in nets.items() if each is not wanted)
            empty = Lesson(row=row, up=up, wanted=wanted, sizes=(), chance=0, stake=0)
            was = lessons.get((row, up, wanted), empty)
            lessons[row, up, wanted] = replace(
                was,
                sizes=(*was.sizes, size),
                chance=was.chance + chance,
                stake=(was.stake * was.chance + max(lost, 0)) / (was.chance + chance),
            )
    return tuple(lessons.values())


@lru_cache(maxsize=4)
def _cells(game: Game) -> dict[tuple[Row, Value], list[_Hands]]:
    rules, shoe = game.rules, game.shoe
    strategy = played_strategy(shoe, rules)
    chart = BestChart(shoe, rules)
    shape = chart.shape
    mixes = {size: chart.hands(size, size) for size in range(2, _MOST_CARDS + 1)}
    deals = {row: chart.deals(row) for row in shape.first_plays if row.stage is Stage.MAIN}
    free_pairs = [row for row, plays in free_plays(rules).items() if Action.SPLIT in plays]

    def hands(row: Row, up: Value) -> Iterator[_Hands]:
        scale = 1.0
        if row.stage is Stage.FREE:
            # The kernel counts free hands as if every round had one.
            split = (it for it in free_pairs if strategy.plays[it, up].actions[0] is Action.SPLIT)
            scale = sum(deals[pair][up - 1]["played"] for pair in split)
            scale /= shoe.counts[up - 1] / shoe.size
        for size, mix in ((size, each[row][up - 1]) for size, each in mixes.items()):
            chance, nets = mix["chance"] * scale, [net * scale for net in mix["net"]]
            if size == 2 and row in deals:
                early = rulebook.surrenders_early(rules, up)
                chance, nets = _dealt(deals[row][up - 1], early)
            plays = (shape.first_plays if size == 2 else shape.longer_plays)[row]
            plays -= set(rulebook.forbidden_against(rules, up))
            valued = {it: nets[MOVES.index(it)] for it in Action if it in plays}
            valued = {action: net for action, net in valued.items() if not isnan(net)}
            if chance > 0 and len(valued) > 1:
                yield size, chance, valued

    rows = (row for row in shape.first_plays if row not in _ONLY_PAIRS)
    return {(row, up): list(hands(row, up)) for row in rows for up in Value}


def _dealt(shares: "Shares", before_peek: bool) -> tuple[float, list[float]]:
    return shares["chance"] if before_peek else shares["played"], list(shares["edge"])
