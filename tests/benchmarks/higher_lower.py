"""Times the row game and Money Cards from cold: python -m tests.benchmarks.higher_lower"""

import resource
import time

from upcard.higher_lower.deck import Deck
from upcard.higher_lower.money import analyze_money_cards, kept_solver
from upcard.higher_lower.money_rules import MONEY_RULES
from upcard.higher_lower.row import Tie, analyze_row, longest_row


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def main():
    for year in MONEY_RULES:
        opening = analyze_money_cards(rules=year).seconds
        started = time.perf_counter()
        analyze_money_cards("8", rules=year)
        step = time.perf_counter() - started
        print(
            f"Money Cards {year}: opening {opening:.2f} s, next step {step * 1000:.1f} ms, "
            f"peak {peak_megabytes():.0f} MB"
        )
    kept_solver.forget()
    for tie in Tie:
        for change in (False, True):
            times = [
                f"{calls} calls from {cards or 'no card'} "
                f"{analyze_row(cards, calls, tie=tie, change=change).seconds * 1000:.0f} ms"
                for cards, calls in (("8", 6), ("", 6), ("", longest_row(Deck(), tie, change)))
            ]
            print(f"Row, tie {tie}, change {change}: {'; '.join(times)}")
    print(f"Peak {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
