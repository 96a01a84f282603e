"""The chance that two cards total more than the dealer's two."""
