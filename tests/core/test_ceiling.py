"""The ceiling's shoes, against the other routes to the same numbers."""

import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context

import pytest

from upcard import Count, Rules, Shoe, analyze_ceiling, analyze_chart, analyze_hand, analyze_round
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.rows import ROWS
from upcard.blackjack.strategy.solver import best_strategy
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.deviations import Decision, Index, IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.sampling import Sampler
from upcard.counting.simulation import Trial, simulate_live

RULES = Rules(peek="ace_and_ten", double_after_split=True, split_strategy="cdz")


@pytest.fixture(scope="module")
def ceiling():
    return analyze_ceiling(6, RULES, shoes=300)


def test_each_shoe_has_its_exact_edge_and_its_count(ceiling):
    for shoe in ceiling.shoes[:10]:
        counts = shoe.counts
        assert shoe.ev == analyze_round(Shoe.from_counts(counts), RULES).ev
        running = counts[0] + counts[9] - sum(counts[1:6])
        assert shoe.true_count == pytest.approx(running / (int(sum(counts) / 26 + 0.5) / 2))


def test_shoes_come_from_every_depth_ahead_of_the_cut_card(ceiling):
    sizes = [sum(shoe.counts) for shoe in ceiling.shoes]
    assert 78 < min(sizes) < 85
    assert statistics.mean(sizes) == pytest.approx(195, abs=12)


def test_perfect_insurance_is_the_sum_over_hands_that_should_take_it(ceiling):
    best = max(ceiling.shoes, key=lambda shoe: shoe.insurance_gain)
    shoe, expected = Shoe.from_counts(best.counts), 0
    for hand in product(range(1, 11), repeat=2):
        chance, left = 1, shoe
        for card in (1, *hand):
            chance *= left.counts[card - 1] / left.size
            left = left.without([card])
        expected += chance * max(analyze_hand(shoe, Rules(max_hands=1), "A", hand).insurance, 0)
    assert best.insurance_gain == pytest.approx(expected)
    assert expected > 0


def test_no_count_beats_knowing_every_card(ceiling):
    assert all(shoe.count_ev <= shoe.ev + shoe.insurance_gain + 1e-5 for shoe in ceiling.shoes)


def test_hi_lo_captures_nearly_all_of_betting_and_about_half_of_play(ceiling):
    # Griffin's playing efficiency for Hi-Lo is 0.51.
    assert ceiling.play.share == pytest.approx(0.51, abs=3 * ceiling.play.share_error)
    assert ceiling.play.share_error < 0.08
    assert 0.88 < ceiling.betting.share < 1


def test_a_gains_error_is_that_of_a_mean(ceiling):
    gains = [shoe.count_ev - shoe.chart_ev for shoe in ceiling.shoes]
    assert ceiling.play.counted_error == pytest.approx(statistics.stdev(gains) / len(gains) ** 0.5)


def test_a_count_of_eights_and_nines_captures_next_to_nothing():
    useless = analyze_ceiling(6, RULES, [0] * 7 + [1, -1, 0], shoes=100, indices=0)
    assert useless.betting.share < 0.4
    assert useless.play.counted == 0


def test_with_a_shuffle_after_every_round_there_is_nothing_to_bet_on():
    result = analyze_ceiling(6, RULES, shoes=30, penetration=0, indices=0)
    assert result.betting.share is None
    assert result.shoes[0].chart_ev == pytest.approx(analyze_chart(Shoe.decks(6), RULES).chart_ev)


@pytest.mark.parametrize("name", ["hi-lo", "ko", "halves"])
def test_the_counts_exact_edge_is_what_the_simulator_wins_with_it(name):
    """Wild indices at counts that one deck's first hand reaches, so that a wrong count shows."""
    rules, chance = Rules(max_hands=1, surrender="late", peek="ace_and_ten"), random.Random(1)
    actions = [Action.STAND, Action.DOUBLE, Action.SURRENDER]
    indices = tuple(
        Index(Decision(row, up, chance.choice(actions)), chance.randint(-2, 3))
        for row in ROWS
        for up in Value
    )
    game = CountedGame(1, rules, Count(name, estimate="exact"), 0)
    deviations = IndexSet((*indices, Index(None, 0)))
    exact = Sampler(game, best_strategy(game.shoe, rules)[0], deviations).value(game.shoe).count_ev
    *_, dealt = simulate_live(Trial(game, deviations), 4_000_000, 1, Control())
    assert dealt.ev == pytest.approx(exact, abs=3.5 * dealt.ev_error)


def test_indices_gain_even_when_one_deck_is_shuffled_every_round():
    assert 0 < analyze_ceiling(1, RULES, shoes=30, penetration=0).play.share < 1


def test_shoes_that_could_run_out_are_counted_and_not_valued():
    result = analyze_ceiling(1, RULES, shoes=25, penetration=1)
    assert result.skipped > 0
    assert result.skipped + len(result.shoes) == 25
    assert result.play is None


def test_a_seed_gives_one_result_however_the_work_is_shared():
    alone = analyze_ceiling(6, RULES, shoes=5, seed=3, threads=1)
    assert analyze_ceiling(6, RULES, shoes=5, seed=3, threads=3) == alone
    with ProcessPoolExecutor(1, get_context("spawn")) as processes:
        assert analyze_ceiling(6, RULES, shoes=5, seed=3, executor=processes) == alone
    assert analyze_ceiling(6, RULES, shoes=5, seed=4).shoes != alone.shoes


def test_a_share_has_no_error_until_the_count_has_misjudged_enough_shoes(ceiling):
    lucky = analyze_ceiling(6, Rules(max_hands=1), shoes=30)
    assert lucky.betting.share > 0.9
    assert lucky.betting.share_error is None
    assert lucky.play.share_error > 0
    assert ceiling.betting.share_error > 0
