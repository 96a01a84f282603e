"""The round on the Table page."""

from msgspec import Struct

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Box, Sitting, Table
from upcard.documents.cards import SavedCards, UpCard
from upcard.documents.models import at, place_of
from upcard.errors import InputError
from upcard.shoe import Pack


class _Hand(Struct):
    cards: SavedCards = SavedCards()
    # In a file the choice stays "double" after its card has come.
    choice: Action | None = None
    doubled_on: tuple[int, ...] = ()


class Saved(Struct):
    up: UpCard = UpCard()
    draws: SavedCards = SavedCards()
    hands: tuple[_Hand, ...] = ()
    others: SavedCards = SavedCards()
    earlier_suits: SavedCards = SavedCards()


def write(table: Table) -> Saved:
    return Saved(
        up=UpCard([table.up]),
        draws=SavedCards(table.draws),
        hands=tuple(map(_hand, table.hands)),
        others=SavedCards(table.others),
        earlier_suits=SavedCards(table.suited),
    )


def read(saved: Saved, game: Game, start: Pack) -> Table:
    boxes = []
    for index, hand in enumerate(saved.hands):
        with at(place_of("table.hands", index)):
            boxes.append(_box(hand))
    table = Table(
        start=start,
        suited=tuple(card for card in saved.earlier_suits.suited if card.suit),
        up=saved.up.card,
        draws=saved.draws.suited,
        hands=tuple(boxes) or (Box(),),
        others=saved.others.suited,
    )
    # Refuses a round that the game forbids.
    return Sitting(game, table).table


def _hand(box: Box) -> _Hand:
    said = box.choice or (Action.DOUBLE if box.doubles else None)
    return _Hand(SavedCards(box.cards), said, _doubled_on(box))


def _box(hand: _Hand) -> Box:
    cards, action = hand.cards.suited, hand.choice
    doubled_on = hand.doubled_on or ((2,) if action is Action.DOUBLE else ())
    waiting = len(cards) in doubled_on
    if action is Action.DOUBLE and not waiting:
        action = None
    box = Box(cards, action, len(doubled_on) - waiting)
    if _doubled_on(box) != doubled_on:
        raise InputError("the doubles do not fit the cards: each brings one, and no hit follows")
    return box


def _doubled_on(box: Box) -> tuple[int, ...]:
    """How many cards the hand held at each double."""
    held = len(box.cards)
    return tuple(range(held - box.doubles, held + (box.choice is Action.DOUBLE)))
