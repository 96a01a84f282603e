"""The hand on the Two cards page, which has a shoe of its own."""

from upcard.documents.fields import Fields, cards_text
from upcard.documents.json_text import Json
from upcard.documents.sections.game import read_shoe, write_shoe
from upcard.two_card.scenario import Showdown

BLANK = Showdown()


def write(showdown: Showdown) -> Json:
    return {
        "shoe": write_shoe(showdown.decks, showdown.start),
        "up": cards_text([showdown.up]),
        "hand": cards_text(showdown.hand),
        "others": cards_text(showdown.others),
    }


def read(fields: Fields) -> Showdown:
    decks, start = fields.part("shoe", read_shoe)
    return Showdown(
        decks=decks,
        start=start,
        up=fields.card("up"),
        hand=fields.cards("hand"),
        others=fields.cards("others"),
    )
