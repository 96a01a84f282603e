"""Card counting: systems, indices, simulation, and bets."""
