"""Times the blackjack core with cold caches: python -m tests.benchmarks.core [--peer COMMAND]

A peer is any command that takes DECKS MAX_HANDS STRATEGY, analyses that game (S17, peek under
ace and ten, DAS, double any two, aces split once, no surrender) once to warm up and once more, and
prints the second time in seconds and the edge. We do the same, in turn with it, as many times.
"""

import argparse
import shlex
import subprocess
import threading
import time
from functools import partial
from statistics import median

from upcard import Rules, Shoe, analyze_hand, analyze_removal, analyze_round
from upcard.blackjack._kernel import dealer
from upcard.blackjack.compiled.book import CompiledRules
from upcard.blackjack.hand import cached_hand
from upcard.blackjack.round import cached_edge, value_round
from upcard.blackjack.rules.presets import PRESETS
from upcard.control import Control
from upcard.errors import CancelledError

TURNS = 101


def game(max_hands=4, strategy="cdz"):
    return Rules(
        peek="ace_and_ten", double_after_split=True, max_hands=max_hands, split_strategy=strategy
    )


def seconds(work):
    for _ in range(2):
        cached_edge.cache_clear()
        cached_hand.cache_clear()
        started = time.perf_counter()
        work()
    return time.perf_counter() - started


def median_seconds(work):
    return median(seconds(work) for _ in range(TURNS))


def peer_seconds(command, decks, rules):
    arguments = [str(decks), str(rules.max_hands), rules.split_strategy]
    output = subprocess.check_output([*shlex.split(command), *arguments], text=True)
    taken, edge = map(float, output.split())
    ours = analyze_round(Shoe.decks(decks), rules).ev
    if abs(edge - ours) > 1e-10:
        raise SystemExit(f"The peer's edge is {edge} and ours {ours}: these are different games.")
    return taken


def compare(peer, decks, rules):
    """One game at each instruction set, and then on two threads."""
    cases = [(level, 1) for level in reversed(dealer.LEVELS)] + [(dealer.LEVELS[-1], 2)]
    ours = {case: [] for case in cases}
    theirs = []
    for _ in range(TURNS):
        for level, threads in cases:
            dealer.use_level(level)
            work = partial(analyze_round, Shoe.decks(decks), rules, threads=threads)
            ours[level, threads].append(seconds(work))
        if peer:
            theirs.append(peer_seconds(peer, decks, rules))
    print(f"\nDecks {decks}, hands {rules.max_hands}, {rules.split_strategy}")
    if peer:
        report("peer", median(theirs))
    for (level, threads), times in ours.items():
        notes = [f"{median(theirs) / median(times):.1f} times the peer"] if peer else []
        if threads > 1:
            notes.append(f"{median(ours[level, 1]) / median(times):.2f} times one thread")
        report(f"{level}, threads {threads}", median(times), *notes)


def other_questions(peer, rules):
    """The peer has only whole analyses: one answers a hand, and eleven the effects of removal."""
    eight, eighty = Shoe.decks(8), Shoe.decks(80)
    cases = {
        "2,2 against 2": (partial(analyze_hand, eight, rules, "2", "2 2"), 1),
        "ten effects of removal": (partial(analyze_removal, eight, rules, threads=1), 11),
        "a whole analysis": (partial(analyze_round, eight, rules, threads=1), 1),
        "the same with 80 decks": (partial(analyze_round, eighty, rules, threads=1), 0),
    }
    turns = [{name: seconds(cases[name][0]) for name in cases} for _ in range(TURNS)]
    theirs = median(peer_seconds(peer, 8, rules) for _ in range(TURNS)) if peer else 0
    print(f"\nDecks 8, hands {rules.max_hands}, {rules.split_strategy}, one thread")
    for name, (_, analyses) in cases.items():
        ours = median(turn[name] for turn in turns)
        notes = [f"{analyses * theirs / ours:.1f} times the peer"] if analyses and peer else []
        report(name, ours, *notes)


def wider_games():
    games = {name: PRESETS[name].game for name in ("six-deck", "spanish-21", "free-bet")}
    print("\nPresets, one thread")
    times = {}
    for name, each in games.items():
        times[name] = median_seconds(partial(analyze_round, each.shoe, each.rules, threads=1))
        compiling = median_seconds(lambda rules=each.rules: CompiledRules(rules).pays())
        ratio = f"{times[name] / times['six-deck']:.1f} times six-deck"
        report(name, times[name], ratio, f"{compiling * 1000:.0f} ms to compile its rules")


def seconds_to_stop():
    """From a cancel at an arbitrary moment until the worker has given up."""
    control = Control()

    def work():
        try:
            while True:
                cached_edge.cache_clear()
                value_round(Shoe.decks(8), game(strategy="cdp1"), control)
        except CancelledError:
            return

    worker = threading.Thread(target=work)
    worker.start()
    time.sleep(0.01)
    started = time.perf_counter()
    control.cancel()
    worker.join()
    return time.perf_counter() - started


def report(name, taken, *notes):
    print(f"  {name:<34}{taken * 1000:9.2f} ms   {', '.join(notes)}".rstrip())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="COMMAND")
    peer = parser.parse_args().peer
    compare(peer, 6, game())
    compare(peer, 6, game(strategy="cdp1"))
    compare(peer, 1, game(max_hands=2, strategy="cdp1"))
    other_questions(peer, game(strategy="cdp1"))
    wider_games()
    report("cancellation, worst of 50", max(seconds_to_stop() for _ in range(50)))


if __name__ == "__main__":
    main()
