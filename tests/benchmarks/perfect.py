"""Perfect splits, deep shoes and variance, on one thread: python -m tests.benchmarks.perfect

--split-peer COMMAND takes DECKS MAX_HANDS PAIR UP, and --variance-peer COMMAND takes DECKS. Each
values that game (S17, peek under ace and ten, DAS; for the variance, two hands and CDZ-), and
prints its time in seconds and its answer. We take turns with it.
"""

import argparse
import resource
import shlex
import subprocess
import time
from contextlib import suppress
from functools import partial
from random import Random
from statistics import median, quantiles

from tests.benchmarks.core import game, report
from upcard import Rules, Shoe, UpcardError, analyze_hand, analyze_round, analyze_variance
from upcard.blackjack.hand import cached_hand
from upcard.blackjack.round import cached_edge
from upcard.blackjack.rules.presets import PRESETS

TURNS = 3
DEEP_SHOES = 1000


def timed(work):
    cached_edge.cache_clear()
    cached_hand.cache_clear()
    started = time.perf_counter()
    answer = work()
    return time.perf_counter() - started, answer


def beside(name, work, peer=None, *arguments):
    ours, theirs = [], []
    for _ in range(TURNS):
        taken, answer = timed(work)
        ours.append(taken)
        if peer:
            command = [*shlex.split(peer), *map(str, arguments)]
            taken, their_answer = map(float, subprocess.check_output(command).split())
            if abs(answer - their_answer) > 1e-10:
                raise SystemExit(f"{name}: the peer has {their_answer}, and we have {answer}.")
            theirs.append(taken)
    notes = (
        [f"peer {median(theirs):.2f} s: {median(theirs) / median(ours):.0f} times"] if peer else []
    )
    report(name, median(ours), *notes)


def split(decks, hands, pair, up):
    return analyze_hand(Shoe.decks(decks), game(hands, "perfect"), up, [pair, pair]).ev["split"]


def variance(hands, strategy):
    return analyze_variance(Shoe.decks(6), game(hands, strategy), threads=1).variance


def deep_shoes():
    rules, rng, times = PRESETS["single-deck-6-5"].rules, Random(0), []
    deck = [value for value, count in enumerate(Shoe.decks(1).counts) for _ in range(count)]
    for _ in range(DEEP_SHOES):
        cards = rng.sample(deck, rng.randint(13, 26))
        shoe = Shoe.from_counts(cards.count(value) for value in range(10))
        with suppress(UpcardError):
            times.append(timed(partial(analyze_round, shoe, rules, threads=1))[0])
    report("deep shoes, median", median(times), f"{len(times)} of {DEEP_SHOES} have an edge")
    report("deep shoes, 95th percentile", quantiles(times, n=20)[-1])


def largest_one_deck_split():
    """Aces make the most states, and these rules the most kinds of hand."""
    rules = Rules(
        max_hands=4,
        resplit_aces=True,
        hit_split_aces=True,
        double_after_split=True,
        double_any_cards=True,
        double_rescue=True,
        redoubles=2,
        charlie=7,
        long_21_bonus=True,
        three_card_bonus=True,
        split_strategy="perfect",
    )
    for pair in "A2":
        taken, _ = timed(partial(analyze_hand, Shoe.decks(1), rules, "6", [pair, pair]))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        report(f"{pair},{pair} v 6, four hands, wide rules", taken, f"peak so far {peak} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split-peer", metavar="COMMAND")
    parser.add_argument("--variance-peer", metavar="COMMAND")
    peers = parser.parse_args()
    for case in (6, 2, 2, 2), (1, 3, 9, 6):
        name = "decks {}, hands {}, {}s against {}".format(*case)
        beside(name, partial(split, *case), peers.split_peer, *case)
    beside("decks 1, hands 4, 2s against 6", partial(split, 1, 4, 2, 6))
    perfect = Rules(split_strategy="perfect")
    beside("the one-deck edge", partial(analyze_round, Shoe.decks(1), perfect, threads=1))
    beside("variance, two hands", partial(variance, 2, "cdz"), peers.variance_peer, 6)
    beside("variance, four hands", partial(variance, 4, "cdp1"))
    deep_shoes()
    largest_one_deck_split()


if __name__ == "__main__":
    main()
