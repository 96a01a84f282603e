"""Times the simulator: python -m tests.benchmarks.simulator [--peer COMMAND]...

A peer is any command that takes ROUNDS, plays them on one thread (six decks, S17, DAS, four hands,
one seat, the chart, 75% dealt), and prints the seconds taken and the mean net win.
"""

import argparse
import shlex
import subprocess
from dataclasses import replace

from tests.benchmarks.core import game
from upcard.control import Control
from upcard.counting.count import Count
from upcard.counting.game import CountedGame
from upcard.counting.habits import Habits
from upcard.counting.simulation import Trial, simulate_live

TURNS = 3
ROUNDS = 20_000_000
TRIAL = Trial(CountedGame(6, game(), Count()))
HABITS = {"two spots": Habits(spots=((0, 2),)), "watching": Habits(enter_at=1, leave_at=-1)}


def our_seconds(trial, threads):
    *_, result = simulate_live(trial, ROUNDS, 1, Control(), threads)
    return result.seconds


def peer_seconds(command):
    return float(subprocess.check_output([*shlex.split(command), str(ROUNDS)]).split()[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="COMMAND", action="append", default=[])
    cases = {
        "one thread": lambda: our_seconds(TRIAL, 1),
        "two threads": lambda: our_seconds(TRIAL, 2),
        "one thread, seven seats": lambda: our_seconds(replace(TRIAL, seats=7), 1),
    }
    for name, habits in HABITS.items():
        trial = replace(TRIAL, habits=habits)
        cases[f"one thread, {name}"] = lambda trial=trial: our_seconds(trial, 1)
    for command in parser.parse_args().peer:
        cases[command] = lambda command=command: peer_seconds(command)
    turns = [{name: time() for name, time in cases.items()} for _ in range(TURNS)]
    best = {name: min(turn[name] for turn in turns) for name in cases}
    for name, seconds in best.items():
        ratio = seconds / best["one thread"]
        print(f"{name:<28}{ROUNDS / seconds / 1e6:6.1f} million rounds/s, {ratio:.2f} x the time")


if __name__ == "__main__":
    main()
