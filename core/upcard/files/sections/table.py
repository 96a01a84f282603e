"""The round on the Table page."""

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Hand, Sitting, Table
from upcard.checks import choice
from upcard.files.fields import Fields, cards_text
from upcard.files.json_text import Json
from upcard.shoe import Pack


def write(table: Table) -> Json:
    return {
        "up": cards_text([table.up]),
        "draws": cards_text(table.draws),
        "hands": [{"cards": cards_text(hand.cards), "choice": hand.choice} for hand in table.hands],
        "others": cards_text(table.others),
    }


def read(game: Game, start: Pack, fields: Fields) -> Table:
    table = Table(
        start=start,
        up=fields.card("up"),
        draws=fields.cards("draws"),
        hands=fields.parts("hands", _read_hand) or (Hand(),),
        others=fields.cards("others"),
    )
    # Refuses a round that the game forbids.
    return Sitting(game, table).table


def _read_hand(fields: Fields) -> Hand:
    action = fields.get("choice")
    return Hand(fields.cards("cards"), None if action is None else choice(Action, action, "choice"))
