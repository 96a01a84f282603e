"""The blackjack cases stored in tests/reference."""

import json
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "reference"


def _cases(name):
    return json.loads((_FOLDER / name).read_text(encoding="utf-8"))


HANDS = _cases("blackjack_hands.json")
ROUNDS = _cases("blackjack_rounds.json")
WIDER_HANDS = _cases("wider_hands.json")
WIDER_ROUNDS = _cases("wider_rounds.json")
PERFECT_SPLITS = _cases("perfect_splits.json")
NET_WINS = _cases("net_wins.json")
TOLERANCE = {"abs": 1e-10, "rel": 0}


def case_name(case):
    deal = f"{case['hand']} v {case['up']}, " if "hand" in case else ""
    return f"{deal}{sum(case['shoe'])} cards"
