"""What must be said beside the figures, on the page and in its PDF."""

from upcard.blackjack.rules.quick import quick_rules
from upcard.side_bets.bets import SideBet
from upcard.side_bets.shoes import lopsided_tens, tells_tens_apart
from upcard_desktop.pages.side_bets.answers import Answers


def shortened(text: str, longest: int) -> str:
    """On one line. A bet of the user's may say any amount."""
    tidy = " ".join(text.split())
    return tidy[:longest] + "…" * (len(tidy) > longest)


def tens_note(answers: Answers, bet: SideBet | None = None) -> str:
    """For the chosen bet, unless another is given."""
    sitting = answers.sitting
    gone = lopsided_tens(sitting.game, sitting.next_shoe)
    if not gone or not tells_tens_apart(bet or answers.study.bet):
        return ""
    listed = ", ".join(f"{rank.label}:\N{NBSP}{count:,}" for rank, count in gone.items())
    return (
        f"This bet tells 10, J, Q and K apart, and those gone on the Table page are lopsided "
        f"({listed}). If one key stood for any of them, its figures are wrong."
    )


def main_game_note(answers: Answers) -> str:
    rules = answers.sitting.game.rules
    if answers.main.value and rules != quick_rules(rules):
        return "The main game’s edge here is with CDP1 splits, not perfect ones."
    return ""
