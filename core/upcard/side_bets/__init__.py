"""Side bets: each is data, and one evaluator values them all."""
