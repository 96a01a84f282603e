"""The round on the Table page."""

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Box, Sitting, Table
from upcard.checks import choice, whole_number
from upcard.errors import InputError
from upcard.files.fields import Fields, cards_text
from upcard.files.json_text import Json
from upcard.shoe import MAX_CARDS, Pack


def write(table: Table) -> Json:
    return {
        "up": cards_text([table.up]),
        "draws": cards_text(table.draws),
        "hands": [_write_box(box) for box in table.hands],
        "others": cards_text(table.others),
        "earlier_suits": cards_text(table.suited),
    }


def read(game: Game, start: Pack, fields: Fields) -> Table:
    up = fields.suited("up")
    if len(up) > 1:
        raise InputError(f"the up card must be one card, not {len(up):,}")
    table = Table(
        start=start,
        suited=tuple(card for card in fields.suited("earlier_suits") if card.suit),
        up=up[0] if up else None,
        draws=fields.suited("draws"),
        hands=fields.parts("hands", _read_box) or (Box(),),
        others=fields.suited("others"),
    )
    # Refuses a round that the game forbids.
    return Sitting(game, table).table


def _write_box(box: Box) -> Json:
    return {"cards": cards_text(box.cards), "choice": box.choice, "doubles": box.doubles}


def _read_box(fields: Fields) -> Box:
    cards, said, doubles = fields.suited("cards"), fields.get("choice"), fields.get("doubles")
    action = None if said is None else choice(Action, said, "choice")
    if doubles is not None:
        return Box(cards, action, whole_number(doubles, "doubles", 0, MAX_CARDS))
    # As in format 1, where the choice stays "double" after its card has come.
    return (
        Box(cards, None, 1) if action is Action.DOUBLE and len(cards) == 3 else Box(cards, action)
    )
