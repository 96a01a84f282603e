"""What every blackjack export states: its rules, shoe and split strategy."""

from dataclasses import asdict

from upcard.blackjack.rules import Rules, wording
from upcard.cards import Value
from upcard.files.tables import Described, Field
from upcard.shoe import Shoe


def game_context(shoe: Shoe, rules: Rules, prefix: str = "") -> dict[str, Field | Described]:
    counts = {value.symbol: shoe.counts[value - 1] for value in Value}
    # In ASCII, which every spreadsheet and console reads alike.
    shorthand = wording.summary(rules).replace(", ", " and ").replace(" · ", ", ").replace("–", "-")
    return {
        f"{prefix}rules": Described(shorthand, asdict(rules)),
        f"{prefix}shoe": Described(shoe_summary(shoe), counts),
        f"{prefix}split_strategy": rules.split_strategy.value,
    }


def shoe_summary(shoe: Shoe) -> str:
    """The number of decks if they are whole, or else every count."""
    decks = shoe.size // Shoe.decks(1).size
    if decks and shoe == Shoe.decks(decks):
        return f"{wording.deck_count(decks)}, full"
    counts = ", ".join(f"{value.symbol}: {shoe.counts[value - 1]}" for value in Value)
    return f"{shoe.size:,} cards ({counts})"
