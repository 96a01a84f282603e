"""An analysis in words and rounded figures."""

from dataclasses import dataclass, replace

from upcard.blackjack.actions import TIE, best_action
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.wording import SPLIT_STRATEGY_NOTES, action_name
from upcard.figures import percent
from upcard_desktop.widgets.figures import signed_percent

RESULTS = ("win", "push", "lose")


@dataclass(frozen=True, slots=True)
class Option:
    """One line of the table of actions. One without a value has a reason instead."""

    action: Action
    value: float | None = None
    figure: str = ""
    cost: str = ""
    best: bool = False
    reason: str = ""
    doubled: bool = False

    @property
    def name(self) -> str:
        return action_name(self.action, self.doubled)


@dataclass(frozen=True, slots=True)
class Context:
    """What an analysis does not say about its own question."""

    # False where figures that assume no blackjack do so with no peek.
    dealer_looks: bool = True
    notes: tuple[str, ...] = ()
    doubled: bool = False


def options(analysis: HandAnalysis, context: Context) -> list[Option]:
    """The best first, and last those with no value."""
    left = dict(analysis.ev)
    ranked = []
    while left:
        action = best_action(left)
        value = left.pop(action)
        best = action is analysis.best
        cost = "" if analysis.best is None else _cost(analysis.ev[analysis.best] - value)
        ranked.append(Option(action, value, signed_percent(value), "best" if best else cost, best))
    ranked += [Option(action, reason=why) for action, why in analysis.unavailable.items()]
    return [replace(option, doubled=context.doubled) for option in ranked]


def _cost(loss: float) -> str:
    if loss <= TIE:
        return "tie"
    return "<0.01%" if loss < 0.00005 else percent(loss, 2)


def verdict(analysis: HandAnalysis, context: Context) -> str:
    if analysis.best is None:
        return "Too few cards"
    if (choice := analysis.before_peek) is None:
        return action_name(analysis.best, context.doubled)
    if analysis.best is Action.SURRENDER or choice["surrender"] > choice["play_on"] + TIE:
        return "Surrender early"
    return f"Play on, {analysis.best}"


def before_peek(analysis: HandAnalysis) -> str:
    if (choice := analysis.before_peek) is None:
        return ""
    play_on = signed_percent(choice["play_on"]) if "play_on" in choice else "unknown"
    return f"Surrender {signed_percent(choice['surrender'])} · play on {play_on}"


def insurance(analysis: HandAnalysis) -> str:
    if (value := analysis.insurance) is None:
        return ""
    advice = "either way" if abs(value) <= TIE else "take it" if value > 0 else "decline"
    return f"Insurance: {advice} ({signed_percent(value)})"


def assumptions(analysis: HandAnalysis, context: Context) -> str:
    if analysis.peeked and not context.dealer_looks:
        peek = "No peek: valued as if no blackjack, which would take one bet in all."
    elif analysis.peeked:
        peek = "Dealer peeked: no blackjack."
    elif analysis.dealer is not None and analysis.dealer["blackjack"] > 0:
        peek = "No peek: dealer may have blackjack."
    elif analysis.dealer is not None:
        peek = "Dealer cannot have blackjack."
    else:
        peek = "Dealer has not peeked."
    lines = [*context.notes, peek]
    if Action.SPLIT in analysis.ev:
        strategy = analysis.split_strategy
        lines.append(f"Split: {SPLIT_STRATEGY_NOTES[strategy]} ({strategy.upper()}).")
    return "\n".join(lines)


def card_label(symbol: str) -> str:
    return "10" if symbol == "T" else symbol


def as_text(analysis: HandAnalysis, context: Context) -> str:
    """Everything shown, with tabs between cells and the minus sign that spreadsheets read."""
    early = before_peek(analysis)
    blocks = [
        [
            f"Best play: {verdict(analysis, context)}",
            early and f"Before the peek: {early}",
            insurance(analysis),
            assumptions(analysis, context),
        ],
        ["Action\tValue\tCosts\tWin\tPush\tLose"]
        + [_option_line(option, analysis) for option in options(analysis, context)],
    ]
    if analysis.dealer is not None:
        totals = [f"{total}\t{percent(chance, 2)}" for total, chance in analysis.dealer.items()]
        blocks.append(["Dealer\tChance", *totals])
    if analysis.next_card:
        cards = [
            f"{card_label(card)}\t{percent(after['chance'], 2)}\t{percent(after['ev'], 2)}"
            for card, after in analysis.next_card.items()
        ]
        blocks.append(["Next card\tChance\tValue", *cards])
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks) + "\n"


def _option_line(option: Option, analysis: HandAnalysis) -> str:
    if option.value is None:
        return f"{option.name}\t{option.reason}"
    cells = [option.name, percent(option.value, 2), option.cost]
    if chances := analysis.chances.get(option.action):
        cells += [percent(chances[result], 2) for result in RESULTS]
    return "\t".join(cells)
