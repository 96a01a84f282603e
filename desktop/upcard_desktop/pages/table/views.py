"""What each zone of the felt shows for a table."""

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Seat, Table
from upcard_desktop.pages.table import wording
from upcard_desktop.widgets.zone import Blank, Face, ZoneView, faces


def dealer_view(table: Table, seat: Seat) -> ZoneView:
    aimed = seat is Seat.DEALER
    cards: list[Face | Blank]
    if table.up is None:
        cards = [Blank.SLOT, *faces(table.draws, suit=2, first=1)]
    else:
        cards = [*faces(table.dealer, suit=2)]
        if not table.draws:
            cards.append(Blank.BACK)
        elif aimed:
            cards.append(Blank.SLOT)
    return ZoneView((wording.dealer_caption(table),), tuple(cards), aimed)


def hand_view(table: Table, seat: Seat, index: int) -> ZoneView:
    hand = table.hands[index]
    slots = max(2 - len(hand.cards), hand.owed_a_card or hand.choice is Action.HIT)
    cards: tuple[Face | Blank, ...] = (*faces(hand.cards, suit=index), *[Blank.SLOT] * slots)
    aimed = seat is Seat.PLAYER and index == table.active
    return ZoneView(wording.hand_caption(table, index), cards, aimed, len(table.hands) > 1)
