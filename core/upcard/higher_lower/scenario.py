"""Everything on the Higher / lower page, as one frozen value."""

from dataclasses import dataclass, field, replace

from upcard.cards import Rank
from upcard.checks import Choice, choice
from upcard.higher_lower.deck import Call, Deck
from upcard.higher_lower.money_game import MoneyGame, Move
from upcard.higher_lower.row_game import RowGame


class Game(Choice):
    NEXT_CARD = "next_card"
    ROW = "row"
    MONEY_CARDS = "money_cards"


@dataclass(frozen=True, slots=True)
class Scenario:
    """The next card and the row share a deck. Money Cards has its own, so neither is lost."""

    game: Game = Game.NEXT_CARD
    row: RowGame = field(default_factory=RowGame)
    money: MoneyGame = field(default_factory=MoneyGame)

    def __post_init__(self) -> None:
        object.__setattr__(self, "game", choice(Game, self.game, "the game"))

    @property
    def deck(self) -> Deck:
        return self.money.position.deck if self.game is Game.MONEY_CARDS else self.row.deck

    @property
    def moves(self) -> tuple[Call, ...]:
        """What can be announced before the next card."""
        if self.game is Game.NEXT_CARD:
            return ()
        return self.row.moves if self.game is Game.ROW else self.money.moves

    @property
    def chosen(self) -> Move | None:
        if self.game is Game.MONEY_CARDS:
            return self.money.chosen
        return Move(self.row.chosen) if self.game is Game.ROW and self.row.chosen else None

    @property
    def needs_advice(self) -> bool:
        """Whether the next card follows a move that the player has left to the solver."""
        return bool(self.moves) and self.chosen is None

    def choose(self, move: Move) -> "Scenario":
        if self.game is Game.MONEY_CARDS:
            return replace(self, money=replace(self.money, chosen=move))
        return replace(self, row=replace(self.row, chosen=move.call))

    def turn(self, card: Rank, advice: Move | None = None) -> "Scenario":
        if self.game is Game.MONEY_CARDS:
            return replace(self, money=self.money.turn(card, advice))
        if self.game is Game.ROW:
            return replace(self, row=self.row.turn(card, advice.call if advice else None))
        return self.with_deck(self.deck.turn(card))

    def with_deck(self, deck: Deck) -> "Scenario":
        """Replace the shared deck; the row starts again from its last card."""
        return replace(self, row=self.row.restarted(deck))

    def new_deck(self) -> "Scenario":
        if self.game is Game.MONEY_CARDS:
            return replace(self, money=MoneyGame(self.money.rules))
        return self.with_deck(replace(self.deck, seen=()))
