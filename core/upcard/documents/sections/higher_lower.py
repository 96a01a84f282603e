"""The games of the Higher / lower page."""

from msgspec import Struct

from upcard.documents.cards import TurnedCards
from upcard.documents.models import at
from upcard.higher_lower.deck import Call, Deck
from upcard.higher_lower.money_game import MoneyGame, Move
from upcard.higher_lower.row import Tie
from upcard.higher_lower.row_game import RowGame
from upcard.higher_lower.scenario import Game, Scenario

BLANK = Scenario()


class _Deck(Struct, frozen=True):
    decks: int = 1
    aces_low: bool = False
    cards: TurnedCards = TurnedCards()


class _Row(Struct, frozen=True):
    calls: int = 4
    tie: Tie = Tie.LOSE
    change: bool = True
    played: tuple[Call, ...] = ()
    chosen: Call | None = None


class _Money(Struct, frozen=True):
    rules: int | str = "1978"
    cards: TurnedCards = TurnedCards()
    played: tuple[Move, ...] = ()
    chosen: Move | None = None


class Saved(Struct):
    game: Game = Game.NEXT_CARD
    deck: _Deck = _Deck()
    row: _Row = _Row()
    money_cards: _Money = _Money()


def write(scenario: Scenario) -> Saved:
    row, deck, money = scenario.row, scenario.row.deck, scenario.money
    return Saved(
        scenario.game,
        _Deck(deck.decks, deck.aces_low, TurnedCards(deck.seen)),
        _Row(row.calls, row.tie, row.change, row.played, row.chosen),
        _Money(money.rules, TurnedCards(money.cards), money.played, money.chosen),
    )


def read(saved: Saved) -> Scenario:
    row, money = saved.row, saved.money_cards
    with at("higher_lower.deck"):
        deck = Deck(saved.deck.cards.ranks, saved.deck.decks, saved.deck.aces_low)
    with at("higher_lower.row"):
        row_game = RowGame(deck, row.calls, row.tie, row.change, row.played, row.chosen)
    with at("higher_lower.money_cards"):
        money_game = MoneyGame(str(money.rules), money.cards.ranks, money.played, money.chosen)
    return Scenario(saved.game, row_game, money_game)
