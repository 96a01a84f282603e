"""The round on the Table page."""

from dataclasses import replace

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Hand, Table
from upcard.checks import choice
from upcard.files.fields import Fields, cards_text
from upcard.files.json_text import Json


def write(table: Table) -> Json:
    return {
        "up": cards_text([table.up]),
        "draws": cards_text(table.draws),
        "hands": [{"cards": cards_text(hand.cards), "choice": hand.choice} for hand in table.hands],
        "others": cards_text(table.others),
    }


def read(undealt: Table, fields: Fields) -> Table:
    return replace(
        undealt,
        up=fields.card("up"),
        draws=fields.cards("draws"),
        hands=fields.parts("hands", _read_hand) or (Hand(),),
        others=fields.cards("others"),
    )


def _read_hand(fields: Fields) -> Hand:
    action = fields.get("choice")
    return Hand(fields.cards("cards"), None if action is None else choice(Action, action, "choice"))
