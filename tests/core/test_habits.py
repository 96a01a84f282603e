"""Spots, watching, leaving, side counts, penetrations and trips, against shoes dealt in Python."""

import math
from dataclasses import replace

import numpy as np
import pytest

from upcard import Count, Rules, UpcardError, analyze_bets, analyze_chart, analyze_count, simulate
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.table.offers import Offer
from upcard.blackjack.table.replay import Call
from upcard.control import Control
from upcard.counting.game import CountedGame
from upcard.counting.habits import Habits
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.counting.ruin import chance_above
from upcard.counting.simulation import Trial, penetrations_live, simulate_live
from upcard.counting.systems import System
from upcard.counting.trips import value_trip
from upcard.practice.dealing import Dealer

STRIP = PRESETS["strip"].rules
DOUBLE_DECK = Game(2, Rules(peek="ace_and_ten", double_after_split=True))
RAMP = {0: 10, 2: 50, 3: 100}


@pytest.fixture(scope="module")
def shoes():
    """Each a list of rounds: the cards left before it, and its net win."""
    dealer, chart = Dealer(DOUBLE_DECK, 1), played_strategy(DOUBLE_DECK.shoe, DOUBLE_DECK.rules)
    dealt = []
    while len(dealt) < 500 or not dealer.shuffles_next:
        dealer.deal()
        table = dealer.sitting.table
        while dealer.offer:
            now = dealer.sitting
            insuring = dealer.offer is Offer.INSURANCE
            hand = now.hands[now.active or 0]
            dealer.choose(
                Call.DECLINE if insuring else chart.action(hand, table.up.points, now.actions)
            )
        if table.start == DOUBLE_DECK.pack:
            dealt.append([])
        dealt[-1].append((table.start.shoe, dealer.sitting.net))
        dealer.sitting = replace(dealer.sitting, log=())
    return dealt


def counts(shoe, count=None):
    count = count or Count()
    return [count.whole(count.running(left), left.size) for left, _ in shoe]


def deal(count="hi-lo", rounds=2e6, **habits):
    return simulate(2, DOUBLE_DECK.rules, count, rounds=rounds, **habits)


def spread_of(run):
    mean = sum(each.frequency * each.count for each in run.by_count)
    return mean, sum(each.frequency * (each.count - mean) ** 2 for each in run.by_count) ** 0.5


def test_two_flat_spots_have_the_published_variance():
    assert simulate(6, STRIP, rounds=1e7, spots=2).variance == pytest.approx(3.564, abs=0.02)


@pytest.mark.parametrize("name", ["single-deck-6-5", "european", "spanish-21", "free-bet"])
def test_off_the_top_each_spot_wins_the_charts_exact_edge(name):
    game = PRESETS[name].game
    run = simulate(game.decks, game.rules, rounds=2e6, penetration=0, spots=3, seats=2)
    exact = analyze_chart(game.shoe, game.rules).chart_ev
    assert run.ev == pytest.approx(3 * exact, abs=3.5 * run.ev_error)
    assert 3 * game.rules.blackjack_payout == pytest.approx(
        min(
            (it.net for it in run.net_wins),
            key=lambda net: abs(net - 3 * game.rules.blackjack_payout),
        )
    )


def test_spots_go_by_the_count_and_the_result_by_no_number_of_threads():
    asked = {"spots": {0: 1, 2: 2}, "enter_at": 1, "leave_at": -2, "rounds": 1.1e6}
    run = deal(threads=1, **asked)
    assert run == deal(threads=2, **asked)
    variances = {each.count: (each.spots, round(each.variance)) for each in run.by_count}
    assert (variances[1], variances[2]) == ((1, 1), (2, 4))
    assert min(variances) == -1
    best = analyze_bets(run, unit=5)
    assert best.meets_risk


def test_watching_and_leaving_take_the_time_that_they_do_in_real_shoes(shoes):
    watched = played = moves = 0
    for shoe in shoes:
        entered = False
        for count in counts(shoe):
            if count <= -2:
                moves += 1
                break
            entered |= count >= 2
            watched, played = watched + (not entered), played + entered
    run, rounds = deal(enter_at=2, leave_at=-2), watched + played
    assert run.watched == pytest.approx(watched / rounds, abs=0.04)
    assert run.moves == pytest.approx(moves / rounds, rel=0.1)
    free, slow = (analyze_bets(run, {0: 10}, minutes_to_move=it) for it in (0, 6))
    assert free.played == pytest.approx(1 - run.watched)
    assert free.win_per_hour == pytest.approx(slow.win_per_hour * (1 + 10 * run.moves))


def test_with_no_mid_shoe_entry_a_round_sat_out_ends_the_shoe():
    run, bets = deal(no_mid_shoe_entry=True, rounds=8e6), {-2: 0, -1: 10, 2: 50}
    closed, left = analyze_bets(run, bets), analyze_bets(deal(leave_at=-2, rounds=4e6), bets)
    assert closed.leaves_at == -2
    assert (closed.played, closed.average_bet) == pytest.approx(
        (left.played, left.average_bet), rel=0.01
    )
    assert analyze_bets(run, RAMP) == analyze_bets(deal(rounds=8e6), RAMP)
    assert analyze_bets(run, {0: 0, 1: 25}).verdict == "sits_out"
    stays, leaves = (
        analyze_bets(run, unit=10, risk=0.1, bankroll=10**5, sit_out=it, minutes_to_move=0.5)
        for it in (False, True)
    )
    assert leaves.leaves_at < 0
    assert leaves.win_per_hour > stays.win_per_hour


def test_an_ace_side_count_bets_by_the_count_adjusted_for_aces(shoes):
    count, adjusted = Count("hi-opt-2"), []
    for left, _ in (each for shoe in shoes for each in shoe):
        decks = max(math.floor(left.size / 26 + 0.5), 1) / 2
        adjusted.append((count.running(left) + 2 * (left.counts[0] - 4 * decks)) // decks)
    plain, aside = deal(count), deal(count, side_count="aces")
    assert spread_of(aside) == pytest.approx((np.mean(adjusted), np.std(adjusted)), abs=0.35)
    assert spread_of(aside)[1] > 1.04 * spread_of(plain)[1]
    assert aside.ev == plain.ev
    assert analyze_bets(aside).score > 1.05 * analyze_bets(plain).score


def test_red_seven_counts_each_seven_as_1_or_0():
    halves = Count([-2, 2, 2, 2, 2, 2, 1, 0, 0, -2])
    red, alike = (spread_of(deal(count, rounds=4e6)) for count in ("red-seven", halves))
    assert analyze_count(2, DOUBLE_DECK.rules, "Red Seven").start == -4
    # Eight sevens add a quarter each to the tags' sum of squares, of which about 0.18 is seen.
    assert red[1] ** 2 - alike[1] ** 2 / 4 == pytest.approx(0.36, abs=0.15)
    assert red[0] == pytest.approx(alike[0] / 2 - 2, abs=0.03)


def test_ace_five_goes_by_its_running_count(shoes):
    running = [8 - left.counts[4] - (8 - left.counts[0]) for shoe in shoes for left, _ in shoe]
    assert spread_of(deal("ace-five"))[1] == pytest.approx(np.std(running), rel=0.06)
    assert Count(Count("ace-five").tags).balanced


def test_another_starting_count_only_renames_the_counts():
    usual, moved = (deal(Count("ko", start=it), 3e5, indices=10) for it in (None, 16))
    assert [replace(each, count=each.count + 20) for each in usual.by_count] == moved.by_count


def test_a_count_of_the_users_keeps_a_name_that_is_now_built_in():
    mine = System("Red Seven", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1))
    assert Plan(title="Red Seven", own=(mine,)).count == Count("ko")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"spots": 4}, "number of spots"),
        ({"spots": 3, "seats": 6}, "8 seats"),
        ({"enter_at": 1, "leave_at": 1}, "must be below"),
        ({"enter_at": 1, "no_mid_shoe_entry": True}, "never be entered"),
        ({"side_count": "aces"}, "tag for an ace is 0"),
        ({"side_count": "fives"}, "one of aces"),
    ],
)
def test_habits_that_make_no_sense_are_refused(asked, cause):
    with pytest.raises(UpcardError, match=cause):
        deal(**asked)


def test_a_count_that_never_comes_plays_nothing():
    run = deal("ace-five", 1e5, enter_at=50)
    assert (run.watched, analyze_bets(run, risk=0.1).verdict) == (1, "sits_out")


def test_one_run_gives_each_penetration_what_its_own_run_does():
    trial = Trial(CountedGame(2, DOUBLE_DECK.rules, Count()), habits=Habits(leave_at=-3))
    *_, curve = penetrations_live(trial, [0.5, 0.65, 0.8], 4_000_000, 1, Control())
    for penetration, run in curve.items():
        alone = deal(penetration=penetration, leave_at=-3)
        assert spread_of(run) == pytest.approx(spread_of(alone), abs=0.03)
        assert run.moves == pytest.approx(alone.moves, rel=0.02)
        assert run.ev == pytest.approx(alone.ev, abs=4 * math.hypot(run.ev_error, alone.ev_error))


def trip(hours, loss, goal=None):
    trial = Trial(CountedGame(2, DOUBLE_DECK.rules, Count()))
    *_, run = simulate_live(trial, 4_000_000, 0, Control())
    bets = analyze_bets(run, RAMP)
    asked = {"risk": 0.1, "rounds_per_hour": 100, "minutes_to_move": 2, "seed": 0}
    return bets, value_trip(trial, bets, Control(), hours=hours, loss=loss, goal=goal, **asked)


def test_a_small_bankrolls_trip_is_that_of_real_shoes(shoes):
    """Three top bets, for half an hour."""
    bets, found = trip(0.5, 300, 200)
    bet, chance = Ramp.of(RAMP).bet, np.random.default_rng(1)
    wins = [[bet(at) * net for at, (_, net) in zip(counts(it), it, strict=True)] for it in shoes]
    drift = bets.win_per_hour / 100 - np.mean(np.concatenate(wins))
    picks = chance.integers(len(wins), size=(4000, 6))
    paths = np.array(
        [np.cumsum(np.concatenate([wins[it] for it in row])[:50] + drift) for row in picks]
    )
    lowest = np.minimum.accumulate(paths, axis=1)
    assert found.loses == pytest.approx(np.mean(lowest[:, -1] <= -300), abs=0.035)
    reached = ((paths >= 200) & (lowest > -300)).any(axis=1)
    assert found.reaches_goal == pytest.approx(reached.mean(), abs=0.035)
    assert found.bankroll_needed == pytest.approx(-np.quantile(lowest[:, -1], 0.1), rel=0.15)


def test_a_long_trip_with_a_large_bankroll_is_the_random_walk():
    bets, found = trip(100, 4000)
    walk = (4000, bets.win_per_hour, bets.sd_per_hour**2, 100)
    assert found.loses == pytest.approx(
        1 - chance_above(0, *walk), abs=3 * found.loses_error + 0.005
    )
    assert found.ends_ahead == pytest.approx(chance_above(4000, *walk), abs=0.025)
    with pytest.raises(UpcardError, match="at most 1,000 hours"):
        trip(1001, 4000)
