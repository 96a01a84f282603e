"""Defaults and limits, kept apart from NumPy."""

DEFAULT_SAMPLES = 200_000
FEWEST_SAMPLES, MOST_SAMPLES = 1000, 20_000_000
# Of fewer rounds, so few are good that even the errors mislead.
FEWEST_JUDGED = 20_000
