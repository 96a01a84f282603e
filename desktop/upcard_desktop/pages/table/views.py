"""What each zone of the felt shows for a table."""

from collections import Counter
from collections.abc import Sequence

from upcard.blackjack.actions import Action
from upcard.blackjack.table import Seat, Table
from upcard.cards import Rank
from upcard_desktop.pages.table import wording
from upcard_desktop.pages.table.zone import Blank, Face, ZoneView
from upcard_desktop.widgets.card_art import Suit
from upcard_desktop.widgets.rank_row import ACE_HIGH


def dealer_view(table: Table, seat: Seat) -> ZoneView:
    aimed = seat is Seat.DEALER
    cards: list[Face | Blank]
    if table.up is None:
        cards = [Blank.SLOT, *_faces(table.draws, suit=2, first=1)]
    else:
        cards = [*_faces(table.dealer, suit=2)]
        if not table.draws:
            cards.append(Blank.BACK)
        elif aimed:
            cards.append(Blank.SLOT)
    return ZoneView((wording.dealer_caption(table),), tuple(cards), aimed)


def hand_view(table: Table, seat: Seat, index: int) -> ZoneView:
    hand = table.hands[index]
    slots = max(2 - len(hand.cards), hand.owed_a_card or hand.choice is Action.HIT)
    cards: tuple[Face | Blank, ...] = (*_faces(hand.cards, suit=index), *[Blank.SLOT] * slots)
    aimed = seat is Seat.PLAYER and index == table.active
    return ZoneView(wording.hand_caption(table, index), cards, aimed, len(table.hands) > 1)


def others_view(table: Table, seat: Seat) -> ZoneView:
    """In the order seen, until there are so many that they are piled by rank."""
    others = table.others
    cards: tuple[Face | Blank, ...]
    if len(others) < len(Rank):
        cards = (*_faces(others, suit=3), Blank.SLOT)
    else:
        copies = Counter(others)
        last = {rank: position for position, rank in enumerate(others)}
        cards = tuple(
            Face(rank, Suit.of(rank), last[rank], copies[rank]) for rank in ACE_HIGH if copies[rank]
        )
    return ZoneView(("OTHER CARDS SEEN",), cards, seat is Seat.OTHERS)


def _faces(ranks: Sequence[Rank], *, suit: int, first: int = 0) -> list[Face]:
    return [
        Face(rank, Suit.of(rank, suit + ranks[:index].count(rank)), first + index)
        for index, rank in enumerate(ranks)
    ]
