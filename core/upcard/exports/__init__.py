"""What Upcard hands out: tables, and the results of a batch."""
