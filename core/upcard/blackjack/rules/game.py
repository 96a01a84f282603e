"""A game: the decks and the rules."""

from dataclasses import dataclass, field

from upcard.blackjack.rules.declared import Rules
from upcard.blackjack.rules.rulebook import full_pack
from upcard.checks import whole_number
from upcard.errors import InputError
from upcard.shoe import MAX_DECKS, Pack, Shoe


@dataclass(frozen=True, slots=True)
class Game:
    decks: int = 1
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        decks = whole_number(self.decks, "the number of decks", 1, MAX_DECKS)
        object.__setattr__(self, "decks", decks)
        check_rules(self.rules)

    @property
    def pack(self) -> Pack:
        """What a shuffle restores."""
        return full_pack(self.rules, self.decks)

    @property
    def shoe(self) -> Shoe:
        return self.pack.shoe


def check_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a Rules, such as Rules(), not {type(rules).__name__}")


def check_game(shoe: object, rules: object) -> None:
    if not isinstance(shoe, Shoe):
        raise InputError(f"shoe must be a Shoe, such as Shoe.decks(6), not {type(shoe).__name__}")
    check_rules(rules)
