"""Higher or lower, as in Card Sharks: the next card, a row of calls, and Money Cards."""
