"""What a drill can ask, under each of its filters."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement

from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import Row
from upcard.cards import Value
from upcard.checks import Choice
from upcard.counting.count import COUNTS
from upcard.counting.deviations import Decision, Index, play_at
from upcard.counting.index_plays import index_plays
from upcard.errors import InputError
from upcard.practice.grading import Judge
from upcard.practice.items import Item
from upcard.practice.lessons import Lesson, chart_lessons

# The counts asked about, beside the index: two on each side of it.
_NEAR = (-2, -1, 0, 1)
# A slip near an index costs about this much, in first bets.
_INDEX_STAKE = 0.02
# An index this far from the usual count is supposed to come half as often.
_FAR = 4
_MOST_INDEX_CARDS = 5

Cards = tuple[Value, ...]


class Filter(Choice):
    ALL = "all"  # the whole chart
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    SURRENDER = "surrender"
    INDICES = "indices"


@dataclass(frozen=True, slots=True)
class IndexLesson:
    index: Index
    item: Item
    chance: float
    # For each count to ask at, the hands whose play the index decides there.
    hands: dict[int, list[Cards]]
    stake: float = _INDEX_STAKE


Topic = Lesson | IndexLesson


def topics_of(judge: Judge, only: Filter) -> list[Topic]:
    """If there are none, InputError says why."""
    game = Game(judge.game.decks, judge.game.rules)
    lessons = chart_lessons(game, judge.own)
    if only is Filter.INDICES:
        return _index_lessons(judge, lessons)
    if only is Filter.SURRENDER:
        return _surrenders(game, lessons)
    return [each for each in lessons if only in (Filter.ALL, each.row.section.value)]


@cache
def hands_of(row: Row, size: int) -> list[Cards]:
    hands = combinations_with_replacement(Value, size)
    return [cards for cards in hands if sum(cards) < 21 and Row.of_hand(Hand(cards)) == row]


def _surrenders(game: Game, lessons: tuple[Lesson, ...]) -> list[Topic]:
    """With their neighbours, or the answer would always be the same."""
    given_up = [each for each in lessons if each.wanted is Action.SURRENDER]
    if not given_up:
        if Action.SURRENDER in rulebook.moves(game.rules, Hand((Value.TEN, Value.SIX))):
            raise InputError("this chart never surrenders in this game")
        raise InputError("this game has no surrender: allow it in the rules to drill it")

    def is_near(one: Lesson, other: Lesson) -> bool:
        # An ace is beside a ten.
        ups = (one.up - 2) % len(Value) - (other.up - 2) % len(Value)
        alike = (one.row.section, one.row.stage) == (other.row.section, other.row.stage)
        return alike and abs(one.row.number - other.row.number) + abs(ups) <= 1

    return [
        each
        for each in lessons
        if any(is_near(each, other) for other in given_up)
        and (2 in each.sizes or any((it.row, it.up) == (each.row, each.up) for it in given_up))
    ]


def _index_lessons(judge: Judge, lessons: tuple[Lesson, ...]) -> list[Topic]:
    game, indices = judge.game, judge.indices
    if not indices.indices:
        raise InputError("your plan has no indices: choose some on the Counting page")
    chart = played_strategy(game.shoe, game.rules, judge.own)
    cells = indices.by_cell(chart)
    usual = 0 if game.count.balanced else (game.start + game.count.pivot) / 2
    found: list[Topic] = []
    for index, play in zip(indices.indices, index_plays(indices, chart, game.rules), strict=True):
        counts = [index.at + step for step in _NEAR if index.at + step in COUNTS]
        if decision := index.decision:
            place = decision.row, decision.up
            chance = sum(each.chance for each in lessons if (each.row, each.up) == place)
            others = [each for each in cells[place] if each[0] != decision]
            hands = {at: _decided(judge, chart, decision, others, at) for at in counts}
        else:
            chance = game.shoe.counts[Value.ACE - 1] / game.shoe.size
            dealt: list[Cards] = list(combinations_with_replacement(list(Value)[1:], 2))
            hands = dict.fromkeys(counts, dealt)
        hands = {at: each for at, each in hands.items() if each}
        if len({index.takes(at) for at in hands}) == 2:
            chance /= 1 + ((index.at - usual) / _FAR) ** 2
            found.append(IndexLesson(index, Item.of_index(play), chance, hands))
    if not found:
        raise InputError("none of your indices changes a play under these rules")
    return found


def _decided(
    judge: Judge,
    chart: Strategy,
    decision: Decision,
    others: list[tuple[Decision, Index]],
    count: int,
) -> list[Cards]:
    """Those with the fewest cards. Where surrender comes first, that is three."""
    place = row, up = decision.row, decision.up
    play = play_at(chart.plays[place], others, count)
    either = [Strategy({place: decision.made(play, taken)}) for taken in (True, False)]
    limit = decision.limit(chart)

    def is_decided(hand: Hand) -> bool:
        moves = rulebook.moves_against(judge.game.rules, hand, up)
        return either[0].action(hand, up, moves) is not either[1].action(hand, up, moves)

    for size in range(2, _MOST_INDEX_CARDS + 1):
        is_covered = decision.longer == (limit is not None and size >= limit)
        if is_covered and (hands := [it for it in hands_of(row, size) if is_decided(Hand(it))]):
            return hands
    return []
