"""Charts as values: their rows and plays, the best one, and what following one is worth."""
