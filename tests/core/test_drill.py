import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.core.small_games import any_wider_rules
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.instructions import Instruction
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.rows import Row, Section, Stage
from upcard.blackjack.table.replay import Call
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.count import Count
from upcard.counting.deviations import Decision, Index, IndexSet
from upcard.counting.game import CountedGame
from upcard.errors import InputError
from upcard.practice.drill import Drill
from upcard.practice.grading import Judge, Standard
from upcard.practice.items import Item
from upcard.practice.memory import Memory
from upcard.practice.questions import deal_question
from upcard.practice.reasons import reason
from upcard.practice.topics import Filter, topics_of

NOW, DAY = 1_800_000_000, 86_400
STRIP = PRESETS["strip"].rules
HARD_16 = Row(Section.HARD, 16)


def judge_of(rules=STRIP, decks=6, indices=(), count="hi-lo", own=None):
    standard = Standard.INDICES if indices else Standard.OWN_CHART if own else Standard.BEST_CHART
    return Judge(standard, CountedGame(decks, rules, Count(count)), own, IndexSet(tuple(indices)))


def dealt(judge, topic, seed=0):
    return deal_question(judge, topic, seed, Control())


def right_answers(question):
    return {chosen for chosen, grade in question.grades.items() if grade.is_right}


def topic_named(judge, hand, answer):
    return next(it for it in topics_of(judge, Filter.ALL) if it.item == (hand, answer))


@pytest.mark.parametrize("seed", range(12))
def test_the_charts_play_is_never_wrong_under_random_rules(seed):
    rng = random.Random(seed)
    game = Game(rng.choice([1, 2, 6]), any_wider_rules(rng, split_strategy="cdp1"))
    judge, chart = judge_of(game.rules, game.decks), played_strategy(game.shoe, game.rules)
    topics = rng.sample(topics_of(judge, Filter.ALL), 25)
    asked = [(it, question) for it in topics if (question := dealt(judge, it, seed))]
    assert len(asked) >= 22
    for topic, question in asked:
        sitting = question.sitting
        hand = sitting.hands[sitting.active]
        assert (Row.of_hand(hand), sitting.table.up.points) == (topic.row, topic.up)
        assert set(question.grades) == set(sitting.actions)
        assert chart.action(hand, topic.up, sitting.actions) is topic.wanted
        grade = question.grades[topic.wanted]
        assert (grade.is_right, grade.cost, Item.of_grade(grade)) == (True, 0, topic.item)
        assert all(map(reason, question.grades.values()))


def test_a_cell_is_dealt_in_many_ways_and_its_fallback_with_more_cards():
    judge = judge_of()
    doubles, stands = (topic_named(judge, "soft 18 v 4", it) for it in ("double", "stand"))
    assert right_answers(dealt(judge, doubles)) == {Action.DOUBLE}
    for seed in range(10):
        question = dealt(judge, stands, seed)
        assert len(question.sitting.hands[0].cards) > 2
        assert right_answers(question) == {Action.STAND}
    twelve = topic_named(judge, "hard 12 v 2", "hit")
    hands = {tuple(sorted(dealt(judge, twelve, it).sitting.hands[0].cards)) for it in range(60)}
    assert {(2, 10), (3, 9), (4, 8), (5, 7)} < hands


@pytest.mark.parametrize(("name", "stage"), [("free-bet", "free"), ("spanish-21", "doubled")])
def test_later_tables_are_drilled(name, stage):
    judge = judge_of(PRESETS[name].rules)
    later = [it for it in topics_of(judge, Filter.HARD) if it.row.stage is Stage(stage)]
    assert len(later) > 40
    for topic in later[::9]:
        question = dealt(judge, topic)
        assert Item.of_grade(question.grades[topic.wanted]) == topic.item
        assert all(it.total > 16 or it.cards[0] == 1 for it in question.sitting.hands[:-1])


def test_an_early_surrender_is_priced_before_the_peek():
    judge = judge_of(replace(STRIP, surrender="early"))
    question = dealt(judge, topic_named(judge, "hard 12 v A", "surrender"))
    assert right_answers(question) == {Action.SURRENDER}
    assert 0.02 < question.grades[Action.HIT].cost < 0.09


def test_the_users_own_chart_is_the_standard():
    best = OwnChart.of("Mine", played_strategy(Game(6, STRIP).shoe, STRIP))
    judge = judge_of(own=best.with_cell(HARD_16, Value.SEVEN, Instruction((Action.STAND,))))
    question = dealt(judge, topic_named(judge, "hard 16 v 7", "stand"))
    assert right_answers(question) == {Action.STAND}


@pytest.mark.parametrize(("count", "decks", "at"), [("hi-lo", 6, 0), ("ko", 6, -4), ("zen", 1, 2)])
def test_an_index_is_asked_on_both_sides_from_a_shoe_at_that_count(count, decks, at):
    stand = Index(Decision(HARD_16, Value.TEN, Action.STAND), at)
    judge = judge_of(decks=decks, indices=[stand, Index(None, at + 3)], count=count)
    plays = [(Action.HIT, Action.STAND), (Call.DECLINE, Call.INSURE)]
    for topic, answers in zip(topics_of(judge, Filter.INDICES), plays, strict=True):
        seen = set()
        for seed in range(30):
            question = dealt(judge, topic, seed)
            unseen, counting = question.sitting.table.next_shoe, judge.game.count
            gone = [a - b for a, b in zip(judge.game.shoe.counts, unseen.counts, strict=True)]
            running = judge.game.start + counting.tags_of(gone)
            assert counting.whole(running, unseen.size) == question.count
            wanted = answers[question.count >= topic.index.at]
            assert right_answers(question) == {wanted}
            assert {Item.of_grade(question.grades[it]) for it in answers} == {topic.item}
            assert Action.SURRENDER not in question.grades
            seen.add(question.count - topic.index.at)
        assert {-1, 0} <= seen <= {-2, -1, 0, 1}


def test_insurance_is_priced_as_its_published_index_says():
    judge = judge_of(indices=[Index(None, 3)])
    (topic,) = topics_of(judge, Filter.INDICES)
    values = {it: [] for it in range(1, 5)}
    for question in (dealt(judge, topic, seed) for seed in range(60)):
        values[question.count].append(question.grades[Call.INSURE].priced.values[Call.INSURE])
    assert max(values[1]) < 0 < min(values[4])


def test_an_empty_filter_says_why():
    with pytest.raises(InputError, match="has no surrender"):
        topics_of(judge_of(Rules()), Filter.SURRENDER)
    with pytest.raises(InputError, match="has no indices"):
        topics_of(judge_of(), Filter.INDICES)
    surrender = Index(Decision(HARD_16, Value.TEN, Action.SURRENDER), 0)
    with pytest.raises(InputError, match="none of your indices"):
        topics_of(judge_of(Rules(), indices=[surrender]), Filter.INDICES)


def test_surrender_is_drilled_with_hands_that_do_not():
    items = {each.item for each in topics_of(judge_of(), Filter.SURRENDER)}
    assert {("hard 16 v A", "surrender"), ("hard 15 v A", "hit"), ("hard 16 v 8", "hit")} <= items
    assert ("hard 12 v 2", "hit") not in items


def play(drill, judge, hands, missed=()):
    """As the window does: each hand is chosen while the one before is still shown."""
    asked, (topic, seed) = [], drill.choose(NOW)
    for turn in range(hands):
        following = drill.choose(NOW + turn, topic.item)
        grades = dealt(judge, topic, seed).grades.values()
        drill.note(topic.item, next(it for it in grades if it.is_right != (turn in missed)), NOW)
        asked.append(topic.item)
        topic, seed = following
    return asked


def test_a_miss_comes_back_twice_and_a_seed_repeats_the_drill():
    judge = judge_of()
    topics = topics_of(judge, Filter.ALL)
    asked = play(Drill(topics, {}, 1), judge, 25, missed={2})
    assert [turn for turn, item in enumerate(asked) if item == asked[2]] == [2, 6, 18]
    assert asked == play(Drill(topics, {}, 1), judge, 25, missed={2})
    assert asked != play(Drill(topics, {}, 2), judge, 25, missed={2})


def test_no_hand_comes_twice_running_even_when_every_one_is_missed():
    judge = judge_of()
    asked = play(Drill(topics_of(judge, Filter.PAIRS)[:2], {}, 1), judge, 12, missed=range(12))
    assert asked == asked[:2] * 6
    assert asked[0] != asked[1]


def test_what_is_due_comes_first():
    judge = judge_of()
    topics = topics_of(judge, Filter.ALL)
    old = {each.item: Memory().after(True, 0, NOW - 30 * DAY) for each in topics[::100]}
    assert set(play(Drill(topics, old, 1), judge, len(old))) == set(old)


def test_common_dear_and_missed_hands_come_more_often():
    topics = topics_of(judge_of(), Filter.ALL)
    missed, known = Item("hard 13 v 2", "stand"), Item("hard 13 v 3", "stand")
    memories = {missed: Memory().after(False, 0.1, NOW), known: Memory().after(True, 0, NOW)}
    common, rare = Item("hard 14 v T", "hit"), Item("3,3 v 8", "hit")
    dear, cheap = Item("hard 12 v 2", "hit"), Item("hard 12 v 4", "stand")
    few = [each for each in topics if each.item in (missed, known, common, rare, dear, cheap)]
    drill = Drill(few, memories, 1)
    times = Counter(drill.choose(NOW)[0].item for _ in range(3000))
    for more, less in ((missed, known), (common, rare), (dear, cheap)):
        assert times[more] > 2 * times[less] > 0
