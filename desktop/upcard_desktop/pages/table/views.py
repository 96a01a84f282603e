"""What each zone of the felt shows for a sitting."""

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Seat, Sitting
from upcard_desktop.widgets import captions
from upcard_desktop.widgets.zone import Blank, Face, ZoneView, faces


def dealer_view(sitting: Sitting, seat: Seat) -> ZoneView:
    table, aimed = sitting.table, seat is Seat.DEALER
    cards: list[Face | Blank]
    if table.up is None:
        cards = [Blank.SLOT, *faces(table.draws, first=1)]
    else:
        cards = [*faces(table.dealer)]
        if not table.draws:
            cards.append(Blank.BACK)
        elif aimed:
            cards.append(Blank.SLOT)
    return ZoneView((captions.dealer_caption(sitting),), tuple(cards), aimed)


def hand_view(sitting: Sitting, seat: Seat, index: int) -> ZoneView:
    box, hand = sitting.table.hands[index], sitting.hands[index]
    slots = max(2 - len(box.cards), hand.needs_a_card or box.choice is Action.HIT)
    return ZoneView(
        captions.hand_caption(sitting, index),
        (*faces(box.cards), *[Blank.SLOT] * slots),
        aimed=seat is Seat.PLAYER and index == sitting.active,
        shaded=hand.is_split,
        footnotes=captions.hand_footnote(sitting, index),
    )
