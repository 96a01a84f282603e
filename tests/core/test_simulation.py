"""The simulator, against the exact core, published figures, and its own promises."""

import math
import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import pytest

from tests.core.small_games import any_rules
from upcard import Rules, Shoe, UpcardError
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.rows import ROWS, Row, Section
from upcard.blackjack.strategy.solver import best_strategy, value_strategy
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.count import Count, Estimate, Rounding
from upcard.counting.deviations import Decision, Index, IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.simulation import Trial, simulate_live
from upcard.errors import CancelledError

AMERICAN = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)
HI_LO = Count("hi-lo")
KO = Count("ko")
# Standard errors allowed. The seeds are fixed, so a pass is not luck that can run out.
SIGMAS = 3.5


def trial_of(decks=6, rules=AMERICAN, count=HI_LO, penetration=0.75, **table):
    return Trial(CountedGame(decks, rules, count, penetration), **table)


SIX_DECKS = trial_of()


def run(trial, rounds, seed=1, **sharing):
    *_, result = simulate_live(trial, rounds, seed, Control(), **sharing)
    return result


def assert_agrees(result, exact):
    assert result.ev == pytest.approx(exact, abs=SIGMAS * result.ev_error)


@pytest.mark.parametrize("seed", range(10))
def test_shuffling_every_round_gives_the_exact_edge_of_the_chart(seed):
    chance = random.Random(seed)
    decks, rules = chance.choice([1, 2, 8]), any_rules(chance)
    trial = trial_of(decks=decks, rules=rules, penetration=0)
    assert_agrees(run(trial, 8_000_000, seed), best_strategy(Shoe.decks(decks), rules)[1])


def test_other_seats_do_not_change_the_edge_off_the_top():
    trial = trial_of(decks=1, penetration=0, seats=4)
    assert_agrees(run(trial, 4_000_000), best_strategy(Shoe.decks(1), AMERICAN)[1])


@pytest.mark.parametrize("seed", range(6))
def test_wild_plays_given_as_indices_are_worth_what_the_exact_core_says(seed):
    """Bad play splits, doubles and surrenders so often that a fault in any rule would show."""
    chance = random.Random(seed)
    rules = any_rules(chance)
    actions = [Action.STAND, Action.DOUBLE, Action.SURRENDER]
    indices = [
        Index(
            Decision(
                row, up, Action.SPLIT if row.section is Section.PAIRS else chance.choice(actions)
            ),
            -99,
        )
        for row in ROWS
        for up in Value
        if row.section is Section.PAIRS or chance.random() < 0.5
    ]
    deviations = IndexSet(tuple(indices))
    trial = trial_of(decks=2, rules=rules, indices=deviations, penetration=0)
    strategy = deviations.strategy_at(best_strategy(Shoe.decks(2), rules)[0], 0)
    assert_agrees(run(trial, 4_000_000), value_strategy(Shoe.decks(2), rules, strategy))


def test_always_insuring_costs_what_the_side_bet_is_worth():
    plain = trial_of(penetration=0)
    insuring = trial_of(penetration=0, indices=IndexSet((Index(None, -99),)))
    # The same seed deals the same cards, so only the side bet differs.
    cost = run(insuring, 4_000_000).ev - run(plain, 4_000_000).ev
    assert cost == pytest.approx((96 / 311 - 215 / 311 / 2) / 13, abs=3e-4)


@pytest.mark.parametrize(
    ("changes", "edge", "variance"),
    [
        ({"surrender": "late", "resplit_aces": True}, -0.281, 1.303),
        ({"hit_soft_17": True}, -0.628, 1.346),
    ],
)
def test_with_a_cut_card_it_meets_the_wizard_of_odds(changes, edge, variance):
    result = run(trial_of(rules=replace(AMERICAN, **changes)), 60_000_000)
    assert 100 * result.ev == pytest.approx(edge, abs=0.025 + 200 * result.ev_error)
    assert result.variance == pytest.approx(variance, abs=0.006)


def test_the_edge_rises_about_half_a_percent_for_each_hi_lo_count():
    edges = {each.count: each.ev for each in run(SIX_DECKS, 30_000_000).by_count}
    assert (edges[3] - edges[-3]) / 6 == pytest.approx(0.005, abs=0.0006)


@pytest.mark.parametrize("rounding", Rounding)
@pytest.mark.parametrize("estimate", Estimate)
def test_the_simulator_counts_as_the_table_page_does(rounding, estimate):
    """With every tag 1 but the aces', a count tells how many cards and aces have gone."""
    count = Count((-12, *[1] * 9), rounding=rounding, estimate=estimate)
    trial = trial_of(decks=1, rules=Rules(max_hands=1), count=count, penetration=5 / 52)
    # With this cut card, a second round starts only after a round of four cards.
    expected = {0} | {count.whole(4 - 13 * aces, 48) for aces in range(4)}
    found = {each.count for each in run(trial, 300_000).by_count}
    assert found - {count.whole(-48, 48)} == expected


def test_an_unbalanced_count_goes_by_the_running_count():
    trial = trial_of(count=KO, penetration=0)
    assert [each.count for each in run(trial, 1000).by_count] == [-20]


def test_an_index_goes_by_the_cards_seen_and_not_the_hole_card():
    """Off the top of one deck, a natural against an ace always counts -3, whatever is hidden."""
    count = Count(rounding=Rounding.NEAREST, estimate=Estimate.DECK)

    def insured_naturals(index):
        deviations = IndexSet((Index(None, index),))
        rules = Rules(blackjack_payout=1.2)
        trial = trial_of(decks=1, rules=rules, count=count, indices=deviations, penetration=0)
        wins = run(trial, 200_000).net_wins
        return sum(win.chance for win in wins if win.net == 0.7)

    assert insured_naturals(-3) > 0
    assert insured_naturals(-2) == 0


def test_an_index_is_followed_only_on_its_side_of_the_count():
    def result(count, at_or_above):
        index = Index(Decision(Row(Section.PAIRS, 10), Value.TEN, Action.SPLIT), count, at_or_above)
        return run(trial_of(indices=IndexSet((index,))), 300_000)

    assert result(99, True) == result(-99, False) == run(SIX_DECKS, 300_000)
    assert result(-99, True) == result(99, False)
    assert result(-99, True).ev < result(0, True).ev < result(99, True).ev


def test_a_seed_gives_one_result_however_the_work_is_shared():
    alone = run(SIX_DECKS, 1_000_003, threads=1)
    assert alone.rounds == 1_000_003
    assert run(SIX_DECKS, 1_000_003, threads=3) == alone
    with ProcessPoolExecutor(1, get_context("spawn")) as processes:
        assert run(SIX_DECKS, 1_000_003, executor=processes) == alone
    assert run(SIX_DECKS, 1_000_003, seed=2).ev != alone.ev


def test_seven_seats_finish_a_round_from_the_discards_of_one_deck():
    trial = trial_of(decks=1, seats=7, penetration=1)
    result = run(trial, 1_000_000)
    assert result.rounds == 1_000_000
    assert -0.01 < result.ev < 0.01


def test_the_error_bars_are_the_spread_between_seeds():
    runs = [run(SIX_DECKS, 100_000, seed, threads=1) for seed in range(60)]
    at_two = [next(each for each in result.by_count if each.count == 2) for result in runs]
    for results, name in ((runs, "ev"), (runs, "variance"), (at_two, "frequency"), (at_two, "ev")):
        spread = statistics.stdev(getattr(each, name) for each in results)
        claimed = statistics.mean(getattr(each, f"{name}_error") for each in results)
        assert claimed == pytest.approx(spread, rel=0.3)


def test_the_tables_add_up():
    result = run(SIX_DECKS, 200_000)
    assert math.fsum(each.frequency * each.ev for each in result.by_count) == pytest.approx(
        result.ev
    )
    assert math.fsum(win.chance * win.net for win in result.net_wins) == pytest.approx(result.ev)
    assert math.fsum(win.chance for win in result.net_wins) == pytest.approx(1)


def test_one_round_has_no_error_bar():
    assert run(SIX_DECKS, 1).ev_error is None


def test_a_natural_paid_evens_and_a_plain_win_are_alike():
    game = CountedGame(6, Rules(blackjack_payout=1), HI_LO)
    pairs = (next(simulate_live(Trial(game), 2, seed, Control())) for seed in range(20))
    errors = [pair.ev_error for pair in pairs if len(pair.net_wins) == 1]
    assert set(errors) == {None}


def test_results_arrive_live_and_the_run_can_be_stopped():
    control = Control()
    live = simulate_live(SIX_DECKS, 10**12, 1, control, interval=0)
    assert next(live).rounds < next(live).rounds
    control.cancel()
    with pytest.raises(CancelledError):
        next(live)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"seats": 8}, "seats"), ({"penetration": 75}, "0.75 is 75%"), ({"decks": 0}, "decks")],
)
def test_a_bad_trial_is_named(change, cause):
    with pytest.raises(UpcardError, match=cause):
        trial_of(**change)
