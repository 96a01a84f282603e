"""The hand on the Two cards page, which has a shoe of its own."""

from msgspec import Struct

from upcard.documents.cards import SavedCards, UpCard
from upcard.documents.models import at
from upcard.documents.sections.shoe import SavedShoe
from upcard.two_card.scenario import Showdown

BLANK = Showdown()


class Saved(Struct):
    shoe: SavedShoe = SavedShoe()
    up: UpCard = UpCard()
    hand: SavedCards = SavedCards()
    others: SavedCards = SavedCards()


def write(showdown: Showdown) -> Saved:
    shoe = SavedShoe.of(showdown.decks, showdown.start)
    return Saved(
        shoe, UpCard([showdown.up]), SavedCards(showdown.hand), SavedCards(showdown.others)
    )


def read(saved: Saved) -> Showdown:
    with at("two_card.shoe"):
        start = saved.shoe.pack()
    return Showdown(
        decks=saved.shoe.decks,
        start=start,
        up=saved.up.card.rank if saved.up.card else None,
        hand=saved.hand.ranks,
        others=saved.others.ranks,
    )
