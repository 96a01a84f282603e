"""The rules and the shoe."""

from upcard.blackjack.rules import Rules
from upcard.cards import Rank
from upcard.errors import InputError
from upcard.files.fields import Fields
from upcard.files.json_text import Json
from upcard.notation import described, parse_card
from upcard.shoe import Pack

_RULE_DEFAULTS = {
    "hit_soft_17": False,
    "peek": "ace",
    "blackjack_payout": 1.5,
    "double": "any",
    "double_after_split": False,
    "max_hands": 2,
    "resplit_aces": False,
    "hit_split_aces": False,
    "surrender": "none",
    "split_strategy": "cdp1",
}


def write_rules(rules: Rules) -> Json:
    return {name: getattr(rules, name) for name in _RULE_DEFAULTS}


def read_rules(fields: Fields) -> Rules:
    return Rules(**{name: fields.get(name, default) for name, default in _RULE_DEFAULTS.items()})


def write_shoe(decks: int, start: Pack) -> Json:
    """A full shoe has no counts, so that editing `decks` is enough to change it."""
    if start == Pack.decks(decks):
        return {"decks": decks}
    return {"decks": decks, "counts": {rank.label: start.count(rank) for rank in Rank}}


def read_shoe(fields: Fields) -> tuple[int, Pack]:
    decks = fields.get("decks", 1)
    full = Pack.decks(decks)
    return decks, fields.optional_part("counts", _read_counts) or full


def _read_counts(fields: Fields) -> Pack:
    counts = {}
    for key in fields.given:
        rank = parse_card(key, described(key))
        if rank in counts:
            raise InputError(f"the count of {rank.label} is given twice")
        counts[rank] = fields.get(key)
    if missing := [rank.label for rank in Rank if rank not in counts]:
        raise InputError(f"there is no count for {', '.join(missing)}")
    return Pack(tuple(counts[rank] for rank in Rank))
