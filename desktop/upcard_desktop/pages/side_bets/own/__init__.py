"""The user's own side bets: making them, keeping them, and their files."""
