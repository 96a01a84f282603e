"""The shoe. The rules need no codec, since `Rules` is its own model."""

from typing import Any

import msgspec

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.cards import Rank
from upcard.documents.fields import Fields
from upcard.documents.json_text import Json
from upcard.errors import InputError
from upcard.notation import described, parse_card
from upcard.shoe import Pack

_PLAIN_DECKS = Rules()


class _SavedShoe(msgspec.Struct):
    decks: int = 1
    # By rank, however it is spelt. None for the full decks.
    counts: dict[str, Any] | None = None


def write_shoe(decks: int, start: Pack, rules: Rules = _PLAIN_DECKS) -> Json:
    """A full shoe has no counts, so that editing `decks` is enough to change it."""
    if start == Game(decks, rules).pack:
        return {"decks": decks}
    return {"decks": decks, "counts": {rank.label: start.count(rank) for rank in Rank}}


def read_shoe(fields: Fields, rules: Rules = _PLAIN_DECKS) -> tuple[int, Pack]:
    saved = fields.model(_SavedShoe)
    full = Game(saved.decks, rules).pack
    return saved.decks, full if saved.counts is None else _pack_of(saved.counts)


def _pack_of(given: dict[str, Any]) -> Pack:
    counts = {}
    for key, count in given.items():
        rank = parse_card(key, described(key))
        if rank in counts:
            raise InputError(f"the count of {rank.label} is given twice")
        counts[rank] = count
    if missing := [rank.label for rank in Rank if rank not in counts]:
        raise InputError(f"there is no count for {', '.join(missing)}")
    return Pack(tuple(counts[rank] for rank in Rank))
