"""Defaults and limits, kept apart from NumPy."""

DEFAULT_SAMPLES = 200_000
FEWEST_SAMPLES, MOST_SAMPLES = 1000, 20_000_000
