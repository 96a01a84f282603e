import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import product
from threading import Event

import numpy as np
import pytest

from upcard import Rules, Shoe, UpcardError, analyze_hand, analyze_round, analyze_shoes
from upcard.blackjack.round import cached_edge
from upcard.control import Control
from upcard.pool import results_in_order

RULES = Rules(hit_soft_17=True, max_hands=3, double_after_split=True, surrender="late")
DECK = [4] * 9 + [16]
TOO_SMALL = [1] * 4 + [0] * 6
SHOES = np.random.default_rng(6).integers(2, 9, (70, 13))


@pytest.fixture(scope="module")
def one_by_one():
    return [analyze_round(Shoe.from_counts(counts), RULES).ev for counts in SHOES]


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_each_edge_is_that_of_the_round_to_the_last_bit(threads, one_by_one):
    assert analyze_shoes(SHOES, RULES, threads=threads).ev.tolist() == one_by_one


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, multiprocessing.get_context("spawn"))],
    ids=["threads", "processes"],
)
def test_any_executor_gives_the_same_and_stays_open(pool, one_by_one):
    with pool(2) as executor:
        assert analyze_shoes(SHOES, RULES, executor=executor).ev.tolist() == one_by_one
        assert executor.submit(abs, -1).result() == 1


def test_a_shoe_with_no_value_has_nan_and_a_reason():
    shoes = analyze_shoes([DECK, TOO_SMALL, [0] * 10, DECK], RULES)
    assert np.isnan(shoes.ev).tolist() == [False, True, True, False]
    assert list(shoes.unavailable) == [1, 2]
    assert "run out" in shoes.unavailable[1]
    assert "too few" in shoes.unavailable[2]


def test_insurance_is_the_mean_over_the_players_hands():
    counts = [3, 4, 2, 4, 4, 3, 4, 4, 4, 19]
    mean = 0
    for first, second in product(range(10), repeat=2):
        left = [counts[0] - 1, *counts[1:]]
        chance = left[first] * (left[second] - (first == second)) / sum(left) / (sum(left) - 1)
        hand = analyze_hand(Shoe.from_counts(counts), Rules(), "A", [first + 1, second + 1])
        mean += chance * hand.insurance
    insurance = analyze_shoes([counts, [0, *counts[1:]]], RULES).insurance
    assert insurance[0] == pytest.approx(mean, abs=1e-14)
    assert np.isnan(insurance[1])


@pytest.mark.parametrize("kind", [float, np.uint8, np.float32, object])
def test_any_type_of_whole_number_will_do(kind):
    expected = analyze_round(Shoe.decks(6), RULES).ev
    assert analyze_shoes(np.array([[24] * 13], kind), RULES).ev.tolist() == [expected]


@pytest.mark.parametrize("counts", [[], np.empty((0, 13))])
def test_no_shoes_give_empty_arrays(counts):
    assert analyze_shoes(counts, RULES).ev.shape == (0,)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        (DECK, r"not the shape \(10,\)"),
        ([[4] * 11], r"not the shape \(1, 11\)"),
        ([DECK, [4] * 13], "one length"),
        ([DECK, [4, -1, *DECK[2:]]], r"counts\[1\]: the count of twos"),
        ([DECK, [4.5, *DECK[1:]]], r"counts\[1\]: .* not 4.5"),
        ([[np.nan, *DECK[1:]]], "not nan"),
        ([[np.inf, *DECK[1:]]], "not inf"),
        ([[np.inf, -np.inf] * 5], "not inf"),
        ([[1e308] * 10], "the count of aces"),
        ([DECK, [4, "x", *DECK[2:]]], r"counts\[1\]: the count of twos .* not 'x'"),
        ([[6000] * 10], "at most 1,000 decks"),
        ([[True] * 10], "not True"),
        ([["4"] * 10], "not '4'"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_bad_counts_are_named(counts, cause):
    with pytest.raises(UpcardError, match=cause):
        analyze_shoes(counts, RULES)


def test_other_bad_arguments_are_named():
    with pytest.raises(UpcardError, match="rules must be"):
        analyze_shoes([DECK], "strip")
    with pytest.raises(UpcardError, match="get_executor"):
        analyze_shoes([DECK], RULES, executor="tcp://127.0.0.1:8786")


def test_the_cache_of_rounds_is_left_alone():
    cached_edge.cache_clear()
    analyze_shoes([DECK], RULES)
    assert not cached_edge.cache


def test_only_a_few_tasks_are_taken_ahead():
    tasks = iter(range(10_000))
    results = results_in_order(abs, tasks, Control(), threads=2)
    assert [next(results) for _ in range(5)] == [0, 1, 2, 3, 4]
    results.close()
    assert next(tasks) < 20


def test_abandoned_results_can_be_collected_on_one_of_their_own_threads():
    both_taken, abandoned, closed = Event(), Event(), Event()

    def tasks():
        yield both_taken.wait
        yield close
        both_taken.set()

    def close():
        abandoned.wait()
        results.close()
        closed.set()

    results = results_in_order(lambda task: task(), tasks(), Control(), threads=1)
    next(results)
    abandoned.set()
    assert closed.wait(30)


def test_commands_load_neither_numpy_nor_dask():
    script = (
        "import sys; from upcard.cli import main; assert main(['batch']) == 0; "
        "assert not {'numpy', 'distributed'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=b"4," * 13, capture_output=True)
    assert done.returncode == 0, done.stderr
