"""The round on the Table page."""

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Box, Sitting, Table
from upcard.checks import choice
from upcard.documents.fields import Fields, cards_text
from upcard.documents.json_text import Json
from upcard.errors import InputError
from upcard.shoe import Pack


def write(table: Table) -> Json:
    return {
        "up": cards_text([table.up]),
        "draws": cards_text(table.draws),
        "hands": [_write_box(box) for box in table.hands],
        "others": cards_text(table.others),
        "earlier_suits": cards_text(table.suited),
    }


def read(game: Game, start: Pack, fields: Fields) -> Table:
    table = Table(
        start=start,
        suited=tuple(card for card in fields.suited("earlier_suits") if card.suit),
        up=fields.suited_card("up"),
        draws=fields.suited("draws"),
        hands=fields.parts("hands", _read_box) or (Box(),),
        others=fields.suited("others"),
    )
    # Refuses a round that the game forbids.
    return Sitting(game, table).table


def _write_box(box: Box) -> Json:
    # In a file the choice stays "double" after its card has come.
    said = box.choice or (Action.DOUBLE if box.doubles else None)
    return {"cards": cards_text(box.cards), "choice": said, "doubled_on": _doubled_on(box)}


def _read_box(fields: Fields) -> Box:
    cards, said = fields.suited("cards"), fields.get("choice")
    action = None if said is None else choice(Action, said, "choice")
    doubled_on = list(fields.values("doubled_on")) or ([2] if action is Action.DOUBLE else [])
    waiting = len(cards) in doubled_on
    if action is Action.DOUBLE and not waiting:
        action = None
    box = Box(cards, action, len(doubled_on) - waiting)
    if _doubled_on(box) != doubled_on:
        raise InputError("the doubles do not fit the cards: each brings one, and no hit follows")
    return box


def _doubled_on(box: Box) -> list[int]:
    """How many cards the hand held at each double."""
    held = len(box.cards)
    return list(range(held - box.doubles, held + (box.choice is Action.DOUBLE)))
