"""The blackjack cases stored in tests/reference."""

import json
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "reference"

HANDS = json.loads((_FOLDER / "blackjack_hands.json").read_text(encoding="utf-8"))
ROUNDS = json.loads((_FOLDER / "blackjack_rounds.json").read_text(encoding="utf-8"))
TOLERANCE = {"abs": 1e-10, "rel": 0}


def case_name(case):
    deal = f"{case['hand']} v {case['up']}, " if "hand" in case else ""
    return f"{deal}{sum(case['shoe'])} cards"
