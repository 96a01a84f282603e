"""The round on the Table page, and the log of those before it."""

from dataclasses import replace
from typing import Any

from msgspec import Struct

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Box, Sitting, Table
from upcard.blackjack.table.sitting import checked_bet
from upcard.documents.cards import SavedCards, UpCard
from upcard.documents.models import at, place_of
from upcard.documents.sections.shoe import SavedShoe
from upcard.errors import InputError
from upcard.shoe import Pack

_NO_CARDS = SavedCards()
_AS_THEY_ARE = ("others_after", "split_by", "bet", "insured", "insurance_after")


class _Hand(Struct):
    cards: SavedCards = SavedCards()
    # In a file the choice stays "double" after its card has come.
    choice: Action | None = None
    doubled_on: tuple[int, ...] = ()


class _Round(Struct, omit_defaults=True):
    up: UpCard = UpCard()
    draws: SavedCards = SavedCards()
    hands: tuple[_Hand, ...] = ()
    others: SavedCards = SavedCards()
    earlier_suits: SavedCards = _NO_CARDS
    others_after: tuple[int, ...] = ()
    split_by: tuple[int, ...] = ()
    bet: float = 1.0
    insured: bool = False
    insurance_after: int | None = None


class _Logged(_Round):
    # Each is left out if the round before leads to it; the first round's rules, if they are the
    # document's.
    rules: Rules | None = None
    shoe: SavedShoe | None = None


class Saved(_Round):
    log: tuple[_Logged, ...] = ()


def write(sitting: Sitting) -> Saved:
    log, before = [], Sitting.fresh(sitting.game)
    for each in sitting.log:
        game, table, expected = each.game, each.table, before.table.cleared()
        logged = _Logged(**_fields(table), rules=None if game.rules == before.rules else game.rules)
        if (game, table.start, table.suited) == (before.game, expected.start, expected.suited):
            logged.earlier_suits = _NO_CARDS
        else:
            logged.shoe = SavedShoe.of(game.decks, table.start, game.rules)
        log.append(logged)
        before = each
    return Saved(**_fields(sitting.table), log=tuple(log))


def read(saved: Saved, game: Game, start: Pack) -> Sitting:
    """Refuses a round that its game forbids."""
    log, before = [], Sitting.fresh(game)
    for index, logged in enumerate(saved.log):
        with at(place := place_of("table.log", index)):
            rules, shoe, expected = (
                logged.rules or before.rules,
                logged.shoe,
                before.table.cleared(),
            )
            if shoe:
                table = _table(logged, shoe.pack(rules), place)
            else:
                table = replace(_table(logged, expected.start, place), suited=expected.suited)
            before = Sitting(Game(shoe.decks if shoe else before.game.decks, rules), table)
            log.append(before)
    return Sitting(game, _table(saved, start, "table"), tuple(log))


def _fields(table: Table) -> dict[str, Any]:
    return {
        "up": UpCard([table.up]),
        "draws": SavedCards(table.draws),
        "hands": tuple(map(_hand, table.hands)),
        "others": SavedCards(table.others),
        "earlier_suits": SavedCards(table.suited),
        **{name: getattr(table, name) for name in _AS_THEY_ARE},
    }


def _table(saved: _Round, start: Pack, place: str) -> Table:
    boxes = []
    for index, hand in enumerate(saved.hands):
        with at(place_of(f"{place}.hands", index)):
            boxes.append(_box(hand))
    checked_bet(saved.bet)
    return Table(
        start=start,
        suited=tuple(card for card in saved.earlier_suits.suited if card.suit),
        up=saved.up.card,
        draws=saved.draws.suited,
        hands=tuple(boxes) or (Box(),),
        others=saved.others.suited,
        **{name: getattr(saved, name) for name in _AS_THEY_ARE},
    )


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
