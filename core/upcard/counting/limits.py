"""Defaults and limits, kept apart from NumPy so that saved settings can be checked at the start."""

MOST_INDICES = 1000
ALL_INDICES = "all"
MOST_SEATS = 7
DEFAULT_SHOES = 1000
MOST_SHOES = 10**6
# Indices are ranked for a counter whose bets run from 1 to this.
RANKING_SPREAD = 8

DEFAULT_ROUNDS = 100_000_000
MOST_ROUNDS = 10**12
# Bets cannot be judged on fewer.
FEWEST_ROUNDS = 10_000
LARGEST_SEED = 2**64 - 1

DEFAULT_BANKROLL = 10_000
SMALLEST_SUM = 0.01
DEFAULT_SPREAD = 12
DEFAULT_ROUNDS_PER_HOUR = 100
MOST_ROUNDS_PER_HOUR = 10_000
# That of bets at the Kelly size.
KELLY_RISK = 0.135

MOST_SPOTS = 3
DEFAULT_MINUTES_TO_MOVE = 2.0
MOST_MINUTES_TO_MOVE = 600
DEFAULT_TRIP_HOURS = 20.0
# In hours.
SHORTEST_TRIP, LONGEST_TRIP = 0.01, 10**6
