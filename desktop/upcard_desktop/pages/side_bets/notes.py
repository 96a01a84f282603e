"""What must be said beside the figures, on the page and in its PDF."""

from upcard.blackjack.rules.quick import quick_rules
from upcard.side_bets.wording import tens_warning
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.widgets.figures import MINUS


def shortened(text: str, longest: int) -> str:
    """On one line. A bet of the user's may say any amount."""
    tidy = " ".join(text.split())
    return tidy[:longest] + "…" * (len(tidy) > longest)


def tens_note(answers: Answers) -> str:
    name = answers.study.chosen
    return tens_warning(name, (answers.tens.value or {}).get(name), minus=MINUS)


def main_game_note(answers: Answers) -> str:
    rules = answers.sitting.game.rules
    if answers.main.value and rules != quick_rules(rules):
        method = answers.extras.quick_splits
        return f"The main game’s edge here values splits by {method}, not by perfect play."
    return ""
