"""What each zone of the felt shows for a table."""

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Seat, Sitting
from upcard_desktop.pages.table import wording
from upcard_desktop.widgets.zone import Blank, Face, ZoneView, faces


def dealer_view(sitting: Sitting, seat: Seat) -> ZoneView:
    aimed = seat is Seat.DEALER
    cards: list[Face | Blank]
    if sitting.table.up is None:
        cards = [Blank.SLOT, *faces(sitting.table.draws, suit=2, first=1)]
    else:
        cards = [*faces(sitting.table.dealer, suit=2)]
        if not sitting.table.draws:
            cards.append(Blank.BACK)
        elif aimed:
            cards.append(Blank.SLOT)
    return ZoneView((wording.dealer_caption(sitting),), tuple(cards), aimed)


def hand_view(sitting: Sitting, seat: Seat, index: int) -> ZoneView:
    hand = sitting.table.hands[index]
    slots = max(2 - len(hand.cards), hand.owed_a_card or hand.choice is Action.HIT)
    cards: tuple[Face | Blank, ...] = (*faces(hand.cards, suit=index), *[Blank.SLOT] * slots)
    aimed = seat is Seat.PLAYER and index == sitting.active
    return ZoneView(
        wording.hand_caption(sitting, index), cards, aimed, len(sitting.table.hands) > 1
    )
