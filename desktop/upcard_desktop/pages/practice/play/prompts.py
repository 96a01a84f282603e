"""What the Play tab says on the felt and under it."""

from upcard.blackjack.table.offers import Offer
from upcard.counting.count import CARDS_IN_A_DECK
from upcard.figures import fixed
from upcard_desktop.pages.practice.play.options import Timing
from upcard_desktop.pages.practice.play.shoes import Conditions, Shoes
from upcard_desktop.widgets.figures import money

WAITING = {
    Timing.AT_ONCE: (
        "Play a shoe",
        "Play each hand as you would in a casino. After each choice, its cost "
        "and the reason appear here.\n\n"
        "You are graded on the choice, not on how the cards fall.",
    ),
    Timing.ROUND: ("Play the round", "Your choices are graded when it is over."),
    Timing.SHOE: ("Play the shoe", "Your choices are graded when it ends, or you start a new one."),
}
NO_CHART = "You have no chart of your own yet, so you are held to the best chart."


def prompt(shoes: Shoes, *, asking: bool) -> str:
    dealer, result = shoes.dealer, shoes.result
    bet = dealer.sitting.table.bet
    if dealer.offer is Offer.INSURANCE:
        return f"Insurance, for {money(bet / 2)}?"
    if dealer.offer is Offer.EARLY_SURRENDER:
        return "Surrender before the dealer peeks?"
    if dealer.offer:
        return f"Your bet is {money(bet)}. Choose a play."
    if result is None:
        return "Press Space to deal."
    said = (
        f"You {'win' if result > 0 else 'lose'} {money(abs(result))}"
        if result
        else "You break even"
    )
    if dealer.sitting.table.insured:
        said += ", with the insurance"
    if asking:
        return f"{said}. What is the running count?"
    if dealer.shuffles_next:
        return f"{said}. The shoe is over: Space shuffles and deals."
    return f"{said}. Press Space to deal."


def why_new(old: Conditions, new: Conditions) -> str:
    if old.game != new.game:
        return "The rules have changed, so this is a new shoe."
    what = "players have" if old.others != new.others else "penetration has"
    return f"The {what} changed, so this is a new shoe."


def running_line(shoes: Shoes, bankroll: float, cost: float) -> str:
    sitting = shoes.dealer.sitting
    decks = sitting.table.left.size / CARDS_IN_A_DECK
    return (
        f"Bankroll {money(bankroll + shoes.won)} ({money(shoes.won, signed=True)}) · "
        f"mistakes cost {money(cost)} · {fixed(decks, 1)} decks left"
    )
