"""The games of the Higher / lower page."""

from functools import partial

from upcard.documents.fields import Fields, cards_text
from upcard.documents.json_text import Json
from upcard.higher_lower.deck import Deck
from upcard.higher_lower.money_game import MoneyGame, Move
from upcard.higher_lower.row_game import RowGame
from upcard.higher_lower.scenario import Scenario
from upcard.notation import Numbering

BLANK = Scenario()


def write(scenario: Scenario) -> Json:
    row, deck, money = scenario.row, scenario.row.deck, scenario.money
    return {
        "game": scenario.game,
        "deck": {"decks": deck.decks, "aces_low": deck.aces_low, "cards": cards_text(deck.seen)},
        "row": {
            "calls": row.calls,
            "tie": row.tie,
            "change": row.change,
            "played": list(row.played),
            "chosen": row.chosen,
        },
        "money_cards": {
            "rules": money.rules,
            "cards": cards_text(money.cards),
            "played": [_write_move(move) for move in money.played],
            "chosen": money.chosen and _write_move(money.chosen),
        },
    }


def read(fields: Fields) -> Scenario:
    return Scenario(
        fields.get("game", "next_card"),
        fields.part("row", partial(_read_row, fields.part("deck", _read_deck))),
        fields.part("money_cards", _read_money),
    )


def _read_deck(fields: Fields) -> Deck:
    cards = fields.cards("cards", Numbering.HIGHER_LOWER)
    return Deck(cards, fields.get("decks", 1), fields.get("aces_low", False))


def _read_row(deck: Deck, fields: Fields) -> RowGame:
    return RowGame(
        deck,
        calls=fields.get("calls", 4),
        tie=fields.get("tie", "lose"),
        change=fields.get("change", True),
        played=tuple(fields.items("played")),
        chosen=fields.get("chosen"),
    )


def _read_money(fields: Fields) -> MoneyGame:
    return MoneyGame(
        str(fields.get("rules", "1978")),
        fields.cards("cards", Numbering.HIGHER_LOWER),
        fields.parts("played", _read_move),
        fields.optional_part("chosen", _read_move),
    )


def _write_move(move: Move) -> Json:
    return {"call": move.call, "bet": move.bet}


def _read_move(fields: Fields) -> Move:
    return Move(fields.get("call"), fields.get("bet", 0))
