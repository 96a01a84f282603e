"""Blackjack: rules, exact values, and a round as it is played."""
