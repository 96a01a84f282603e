"""Widgets take values and emit signals; they compute nothing and start no job."""
