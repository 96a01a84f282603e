"""Times side bets with eight decks: python -m tests.benchmarks.side_bets"""

import statistics
import time

from upcard.blackjack.rules.presets import PRESETS
from upcard.control import Control
from upcard.counting.count import Count
from upcard.counting.game import CountedGame
from upcard.side_bets.counting import count_side_bet_live
from upcard.side_bets.odds import value_side_bet
from upcard.side_bets.shipped import SHIPPED

GAME = PRESETS["atlantic-city"].game
SAMPLES = 100_000


def main():
    counted = CountedGame(GAME.decks, GAME.rules, Count())
    print(f"{'':<20}{'first use':>12}{'a shoe':>12}{f'{SAMPLES:,} shoes':>16}")
    for name, bet in SHIPPED.items():
        first, *later = (value_side_bet(GAME.shoe, GAME.rules, bet).seconds for _ in range(21))
        started = time.perf_counter()
        *_, last = count_side_bet_live(counted, bet, SAMPLES, 1, Control(), threads=1)
        sampling = (time.perf_counter() - started) * SAMPLES / last.samples
        each = statistics.median(later)
        print(f"{name:<20}{first * 1e3:9.0f} ms{each * 1e3:9.1f} ms{sampling:14.1f} s", last.beaten)


if __name__ == "__main__":
    main()
