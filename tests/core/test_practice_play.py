"""Dealing real shoes, grading each choice, and the review of their log."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.core.small_games import any_wider_rules
from upcard import Rules, UpcardError, analyze_hand
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.named import NAMED_CHARTS
from upcard.blackjack.table import Place, Seat, Sitting
from upcard.blackjack.table.offers import Offer, price
from upcard.blackjack.table.replay import Call, after, moments, with_round
from upcard.blackjack.table.review import account, review_round, review_rounds
from upcard.cards import Rank
from upcard.control import Control
from upcard.counting.illustrious import PUBLISHED
from upcard.counting.plan import Plan
from upcard.documents.document import Document, from_json, to_json
from upcard.practice.dealing import Dealer
from upcard.practice.grading import Judge, Standard
from upcard.practice.reasons import reason

STRIP, GO = PRESETS["strip"].game, Control()
PLAN = Plan(indices=PUBLISHED)


def judge_of(standard, game=STRIP, own=None):
    return Judge.of(standard, PLAN.game(game.decks, game.rules), PLAN, own, GO)


def any_game(chance):
    rules = any_wider_rules(chance)
    return Game(chance.choice([1, 2, 6]), replace(rules, split_strategy="cdp1"))


def play(dealer, rounds, choose):
    for _ in range(rounds):
        dealer.deal()
        while dealer.offer:
            dealer.choose(choose(dealer))
    return dealer.sitting


def perfectly(dealer):
    return price(dealer.sitting, dealer.offer, GO).best or dealer.choices[0]


def at_random(seed):
    chance = random.Random(seed)
    return lambda dealer: chance.choice(
        dealer.choices + [Action.SPLIT] * 9 * (Action.SPLIT in dealer.choices)
    )


def dealt(*steps, game=STRIP):
    sitting = Sitting.fresh(game)
    for step in steps:
        if isinstance(step, Action | Call):
            sitting = after(sitting, step)
        else:
            sitting = sitting.deal_all(
                step.removeprefix("others"), Seat.OTHERS if "others" in step else None
            )
    return sitting


@pytest.mark.parametrize("seed", range(10))
def test_a_perfect_player_is_charged_nothing_under_any_rules(seed):
    chance = random.Random(seed)
    game = any_game(chance)
    judge, grades = judge_of(Standard.PERFECT, game), []

    def choose(dealer):
        chosen = perfectly(dealer)
        grades.append(judge.grade(dealer.sitting, dealer.offer, chosen, GO, dealer.choices))
        return chosen

    rounds = play(Dealer(game, seed, others=seed % 3, penetration=0.6), 200, choose).rounds
    assert all(grade.is_right and grade.cost == 0 and reason(grade) for grade in grades)
    reviews = review_rounds(rounds[::4], GO)
    assert len(grades) > 100
    assert account(reviews).errors == 0
    assert all(each.net is not None for each in reviews)


@pytest.mark.parametrize("standard", [Standard.BEST_CHART, Standard.OWN_CHART, Standard.INDICES])
def test_a_play_that_meets_the_standard_is_never_wrong_though_it_may_not_be_best(standard):
    game = PRESETS["downtown"].game
    judge = judge_of(standard, game, NAMED_CHARTS["never-bust"].make(game.shoe, game.rules))
    grades = []

    def choose(dealer):
        wanted = judge.grade(dealer.sitting, dealer.offer, dealer.choices[0], GO).wanted
        grades.append(judge.grade(dealer.sitting, dealer.offer, wanted, GO))
        return wanted

    play(Dealer(game, 1), 250, choose)
    assert all(grade.is_right and grade.cost == 0 for grade in grades)
    assert any(grade.priced.cost(grade.played) for grade in grades)
    assert any(grade.played is Call.INSURE for grade in grades) == (standard is Standard.INDICES)


@pytest.mark.parametrize("seed", range(12))
def test_a_log_gives_back_each_choice_with_the_cards_then_seen_and_is_saved_whole(seed):
    game, made, pick = any_game(random.Random(seed)), [], at_random(seed)

    def choose(dealer):
        made.append((dealer.sitting.table.left, pick(dealer)))
        return made[-1][1]

    sitting = play(Dealer(game, seed, others=seed % 7, penetration=1), 60, choose)
    steps = [(at.table.left, step) for each in sitting.rounds for at, step in moments(each)]
    choices = [each for each in steps if isinstance(each[1], Action | Call)]
    assert choices == [each for each in made if each[1] is not Call.PLAY_ON]
    document = Document(game=game, table=sitting.table, log=sitting.log)
    assert from_json(to_json(document)) == document


def test_a_round_that_runs_out_is_finished_from_the_discards():
    dealer = Dealer(Game(1, Rules()), 1, penetration=1)
    play(dealer, 3, at_random(1))
    dealer._fewest = 1
    while not dealer.shuffles_next:
        played = play(dealer, 1, at_random(1))
    assert played.net is not None
    assert sum(len(each.table.cards) for each in played.rounds) > 52
    assert play(dealer, 1, at_random(1)).table.start.size == 52


def test_a_seed_deals_one_shoe_of_the_games_own_cards():
    game = PRESETS["spanish-21"].game
    first, again, other = (
        play(Dealer(game, seed, others=2), 12, at_random(1)) for seed in (5, 5, 6)
    )
    assert first == again != other
    seen = Counter(card.rank for each in first.rounds for card in each.table.cards)
    assert [game.pack.count(rank) - seen[rank] for rank in Rank] == list(first.table.left.counts)
    assert seen[Rank.TEN] == 0


@pytest.mark.parametrize("is_good", [True, False])
def test_luck_averages_nothing_for_a_good_player_and_a_bad_one(is_good):
    """Bad play loses a third of a bet a round, which would show at once if called luck."""
    game = Game(1, Rules(peek="ace_and_ten", surrender="early", max_hands=2))
    dealer, luck, costs = Dealer(game, 3, penetration=0), [], []
    choose = perfectly if is_good else at_random(2)
    for _ in range(2000):
        played = play(dealer, 1, choose)
        review = review_round(Sitting(game, played.table), GO)
        luck.append(review.luck)
        costs.append(review.cost)
    assert abs(np.mean(luck)) < 3 * np.std(luck) / len(luck) ** 0.5 < 0.09
    assert np.mean(costs) == 0 if is_good else np.mean(costs) > 0.3


def test_a_cost_is_the_gap_to_the_best_play_with_the_cards_seen_by_then():
    sitting = dealt("6 T 2", "others 5 5", Action.HIT, "4", "others K", Action.HIT, "T")
    first, second = review_round(sitting.with_bet(25), GO).decisions
    for judged, hand, seen in ((first, "T 2", "5 5"), (second, "T 2 4", "5 5 K")):
        ev = analyze_hand(STRIP.shoe.without(seen), STRIP.rules, "6", hand).ev
        assert (judged.best, judged.cost) == ("stand", ev["stand"] - ev["hit"])
    total = account([review_round(sitting.with_bet(25), GO)])
    assert total.result == -25 == pytest.approx(total.edge - total.errors + total.luck)
    assert total.errors == pytest.approx(25 * (first.cost + second.cost))


def test_insurance_is_priced_and_settled():
    won = review_round(dealt("A T 9", Call.INSURE).deal(Rank.KING, Seat.DEALER), GO)
    assert (won.net, won.decisions[0].cost) == (0, pytest.approx(0.5 - 1.5 * 95 / 309))
    lost = review_round(dealt("A T 9", Call.INSURE, Action.STAND, "7"), GO)
    assert lost.net == 0.5
    assert [it.played for it in review_round(dealt("A T 9", Action.STAND), GO).decisions] == [
        "stand"
    ]


def test_a_wrong_card_is_replaced_with_the_plays_after_it_kept():
    def round_with(card):
        return dealt("T 8 8", Action.SPLIT, "3", Action.DOUBLE, card, "T", Action.STAND, "7")

    wrong, place = round_with("5"), Place(Seat.PLAYER, 2)
    assert wrong.with_card(place, Rank.NINE) == round_with("9")
    later = wrong.next_round().deal_all("5 5 6")
    mended = with_round(later, 0, wrong.with_card(place, Rank.NINE))
    assert mended == round_with("9").next_round().deal_all("5 5 6")
    with pytest.raises(UpcardError, match="no hit"):
        dealt("T T 2", "2", "3").with_card(Place(Seat.PLAYER, 2), Rank.KING)


@pytest.mark.parametrize(
    ("standard", "steps", "played", "words"),
    [
        ("best_chart", ["6 T 6"], "hit", "A hit busts 61% of the time, so standing loses $15."),
        ("best_chart", ["T T 6", "others" + " 5" * 9], "stand", "Surrendering loses $50.00"),
        (
            "best_chart",
            ["3 T 2", "others" + " 5 4" * 12],
            "stand",
            "The chart calls for hitting, th",
        ),
        (
            "indices",
            ["3 T 2", "others" + " 5 4" * 12],
            "hit",
            "Stand 12 v 3 at +2 or above, and the",
        ),
        ("perfect", ["A T 6"], "insure", "30.7% of the unseen cards are tens, and insurance needs"),
    ],
)
def test_each_grade_has_its_reason(standard, steps, played, words):
    offer, chosen = (
        (Offer.INSURANCE, Call(played)) if played == "insure" else (Offer.PLAY, Action(played))
    )
    grade = judge_of(Standard(standard)).grade(dealt(*steps), offer, chosen, GO)
    assert not grade.is_right
    assert words.lower() in reason(grade).lower()
    assert (grade.cost > 0) != (grade.gain > 0)
