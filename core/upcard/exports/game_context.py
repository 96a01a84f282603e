"""What every blackjack export states: its rules, shoe and split strategy."""

from dataclasses import asdict

from upcard.blackjack.rules import Rules, wording
from upcard.blackjack.rules.game import Game
from upcard.cards import Value
from upcard.exports.tables import Described, Field
from upcard.shoe import MAX_DECKS, Shoe


def game_context(shoe: Shoe, rules: Rules, prefix: str = "") -> dict[str, Field | Described]:
    counts = {value.symbol: shoe.counts[value - 1] for value in Value}
    # In ASCII, which every spreadsheet and console reads alike.
    shorthand = wording.summary(rules).replace(", ", " and ").replace(" · ", ", ").replace("–", "-")
    return {
        f"{prefix}rules": Described(shorthand, asdict(rules)),
        f"{prefix}shoe": Described(shoe_summary(shoe, rules), counts),
        f"{prefix}split_strategy": rules.split_strategy.value,
    }


def shoe_summary(shoe: Shoe, rules: Rules) -> str:
    """The number of decks if they are the game's and whole, or else every count."""
    deck = Game(1, rules).shoe.size
    decks = shoe.size // deck
    if 1 <= decks <= MAX_DECKS and shoe == Game(decks, rules).shoe:
        unusual = "" if deck == Game().shoe.size else f" of {deck} cards"
        return f"{wording.deck_count(decks)}{unusual}, full"
    counts = ", ".join(f"{value.symbol}: {shoe.counts[value - 1]}" for value in Value)
    return f"{shoe.size:,} cards ({counts}), not a full shoe"
