"""Deals one real hand for a topic, and grades every answer to it in advance."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from math import comb, prod
from random import Random

from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.rows import Stage
from upcard.blackjack.table import Sitting, Table
from upcard.blackjack.table.later_examples import later_examples
from upcard.blackjack.table.layout import Box
from upcard.blackjack.table.offers import Chosen, Offer, surrenders_ahead_of_peek
from upcard.blackjack.table.replay import Call
from upcard.cards import Card, Rank, Value
from upcard.control import Control
from upcard.errors import InputError
from upcard.practice.counted_shoes import shoe_at
from upcard.practice.grading import Grade, Judge
from upcard.practice.items import Item
from upcard.practice.lessons import Lesson
from upcard.practice.topics import Cards, IndexLesson, Topic, hands_of
from upcard.shoe import Pack

_TRIES = 40
_SHOES_TRIED = 4
# Each further card makes a hand this much rarer in the drill.
_LONGER = 0.3
# For each low split card, what it draws before a ten.
_DRAWN_TO = {
    Value.TWO: (Rank.SIX,),
    Value.THREE: (Rank.FIVE,),
    Value.FOUR: (Rank.THREE,),
    Value.FIVE: (Rank.TWO,),
    Value.SIX: (Rank.TWO,),
}


@dataclass(frozen=True, slots=True)
class DrillQuestion:
    item: Item
    sitting: Sitting
    # For each choice that is offered.
    grades: dict[Chosen, Grade]
    # The whole count, for an index.
    count: int | None = None


def deal_question(judge: Judge, topic: Topic, seed: int, control: Control) -> DrillQuestion | None:
    """None if this game's cards cannot make it."""
    chance = Random(seed)
    if isinstance(topic, IndexLesson):
        return _index_question(judge, topic, chance, control)
    find = _main_hand if topic.row.stage is Stage.MAIN else _later_hand
    if sitting := find(judge, topic, chance):
        return DrillQuestion(topic.item, sitting, _grades(judge, sitting, control))
    return None


def _grades(judge: Judge, sitting: Sitting, control: Control) -> dict[Chosen, Grade]:
    """An early surrender is offered beside the plays, but priced before the peek."""
    plays, early = sitting.actions, None
    if surrenders_ahead_of_peek(sitting):
        early = judge.grade(sitting, Offer.EARLY_SURRENDER, Action.SURRENDER, control)
        if early.wanted is Action.SURRENDER:
            played_on = replace(early, played=Call.PLAY_ON)
            return {each: early if each is Action.SURRENDER else played_on for each in plays}
        plays = [each for each in plays if each is not Action.SURRENDER]
    grade = judge.grade(sitting, Offer.PLAY, plays[0], control, plays)
    grades: dict[Chosen, Grade] = {each: replace(grade, played=each) for each in plays}
    return grades | {Action.SURRENDER: early} if early else grades


def _main_hand(judge: Judge, lesson: Lesson, chance: Random) -> Sitting | None:
    game = _game(judge)
    chart = played_strategy(game.shoe, game.rules, judge.own)
    size = chance.choices(lesson.sizes, [_LONGER**each for each in lesson.sizes])[0]
    for each in (size, *lesson.sizes):
        hands = [
            hand.cards
            for hand in map(Hand, hands_of(lesson.row, each))
            if len(moves := rulebook.moves_against(game.rules, hand, lesson.up)) > 1
            and chart.action(hand, lesson.up, moves) is lesson.wanted
        ]
        if cards := _drawn(judge, hands, lesson.up, chance):
            return _seated(game, game.pack, lesson.up, cards, chance)
    return None


def _later_hand(judge: Judge, lesson: Lesson, chance: Random) -> Sitting | None:
    game = _game(judge)
    chart = played_strategy(game.shoe, game.rules, judge.own)
    fitting = (
        each
        for each in later_examples(Sitting.fresh(game), lesson.row, Rank(lesson.up))
        if each.active == len(each.hands) - 1
        and chart.action(each.hands[-1], lesson.up, each.actions) is lesson.wanted
    )
    # A doubled hand's first examples are its likeliest; a free hand's differ only later.
    found = list(islice(fitting, 6 if lesson.row.is_doubled else _TRIES))
    if not found:
        return None
    if lesson.row.is_doubled:
        return chance.choice(found)
    # A hand that began as a pair would have been split again.
    unpaired = [it for it in found if it.hands[-1].cards[0] is not it.hands[-1].cards[1]]
    return _with_fair_first_hand(chance.choice(unpaired or found))


def _with_fair_first_hand(sitting: Sitting) -> Sitting:
    """It stands on 17 or more, so that the felt shows no bad play."""
    first = sitting.table.hands[0]
    pair = first.cards[0]
    if first.choice is not Action.STAND:
        return sitting
    cards = (pair, *map(Card, _DRAWN_TO.get(pair.points, ())), Card(Rank.KING))
    if pair.points is Value.ACE:
        cards = (pair, Card(Rank.NINE))
    with suppress(InputError):  # One deck may have run out of a card.
        return Sitting(sitting.game, sitting.table.with_box(0, Box(cards, Action.STAND)))
    return sitting


def _index_question(
    judge: Judge, lesson: IndexLesson, chance: Random, control: Control
) -> DrillQuestion | None:
    game, index = _game(judge), lesson.index
    up = index.decision.up if index.decision else Value.ACE
    counts = list(lesson.hands)
    # Either side is as likely, and the counts that touch the index are likeliest.
    side = chance.random() < 0.5
    counts.sort(
        key=lambda at: (index.takes(at) != side, chance.random() * abs(at + 0.5 - index.at))
    )
    for count in (each for each in counts for _ in range(_SHOES_TRIED)):
        cards = _drawn(judge, lesson.hands[count], up, chance)
        felt = [Rank(card) for card in (up, *cards)]
        if cards and (unseen := shoe_at(judge.game, game.shoe.without(felt), count, chance)):
            pack = game.pack
            for value in Value:
                kept = unseen.counts[value - 1] + (up, *cards).count(value)
                gone = game.shoe.counts[value - 1] - kept
                pack = pack.without(chance.sample(_copies(pack, value), gone))
            graded = _grades if index.decision else _insurance_grades
            grades = graded(judge, sitting := _seated(game, pack, up, cards, chance), control)
            # In a tie either answer is right, which would teach nothing of the index.
            if sum(each.is_right for each in grades.values()) == 1:
                return DrillQuestion(lesson.item, sitting, grades, count)
    return None


def _insurance_grades(judge: Judge, sitting: Sitting, control: Control) -> dict[Chosen, Grade]:
    grade = judge.grade(sitting, Offer.INSURANCE, Call.DECLINE, control)
    return {Call.DECLINE: grade, Call.INSURE: replace(grade, played=Call.INSURE)}


def _drawn(judge: Judge, hands: Sequence[Cards], up: Value, chance: Random) -> Cards:
    """One of them, as often as it is dealt; if possible, in an order that the chart would hit."""
    rules, shoe = judge.game.rules, judge.game.shoe
    chart, left = played_strategy(shoe, rules, judge.own), shoe.without([Rank(up)]).counts
    ways = [prod(comb(left[card - 1], n) for card, n in Counter(it).items()) for it in hands]
    legal: Cards = ()
    for hand in chance.choices(hands, ways, k=_TRIES) if any(ways) else ():
        cards = tuple(chance.sample(hand, len(hand)))
        earlier = [Hand(cards[:size]) for size in range(2, len(cards))]
        moves = {each: rulebook.moves_against(rules, each, up) for each in earlier}
        if all(Action.HIT in each for each in moves.values()):
            if all(chart.action(each, up, moves[each]) is Action.HIT for each in earlier):
                return cards
            legal = cards
    return legal


def _seated(game: Game, pack: Pack, up: Value, cards: Cards, chance: Random) -> Sitting:
    dealt, left = [], pack
    for value in (up, *cards):
        rank = chance.choice(_copies(left, value))
        left = left.without([rank])
        dealt.append(Card(rank))
    return Sitting(game, Table(start=pack, up=dealt[0], hands=(Box(tuple(dealt[1:])),)))


def _copies(pack: Pack, value: Value) -> list[Rank]:
    return [rank for rank in Rank if rank.points is value for _ in range(pack.count(rank))]


def _game(judge: Judge) -> Game:
    return Game(judge.game.decks, judge.game.rules)
