"""A shoe. The rules need nothing here, since `Rules` is its own model."""

from typing import Any, Self

from msgspec import UNSET, Struct, UnsetType

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.cards import Rank
from upcard.documents.models import unquoted
from upcard.errors import InputError
from upcard.notation import described, parse_card
from upcard.shoe import Pack

_PLAIN_DECKS = Rules()


class SavedShoe(Struct, frozen=True):
    decks: int = 1
    # By rank, however it is spelt. Left out for full decks, so that editing `decks` is enough.
    counts: dict[str, Any] | UnsetType | None = UNSET

    @classmethod
    def of(cls, decks: int, start: Pack, rules: Rules = _PLAIN_DECKS) -> Self:
        if start == Game(decks, rules).pack:
            return cls(decks)
        return cls(decks, {rank.label: start.count(rank) for rank in Rank})

    def pack(self, rules: Rules = _PLAIN_DECKS) -> Pack:
        full = Game(self.decks, rules).pack
        if not isinstance(self.counts, dict):
            return full
        counts = {}
        for key, count in self.counts.items():
            rank = parse_card(key, described(key))
            if rank in counts:
                raise InputError(f"the count of {rank.label} is given twice")
            counts[rank] = unquoted(count)
        if missing := [rank.label for rank in Rank if rank not in counts]:
            raise InputError(f"there is no count for {', '.join(missing)}")
        return Pack(tuple(counts[rank] for rank in Rank))
