"""An analysis in words and rounded figures."""

from dataclasses import dataclass, replace

from upcard.blackjack.actions import TIE, best_action
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import SplitStrategy
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.wording import SPLIT_STRATEGY_NOTES, action_name
from upcard.figures import percent
from upcard_desktop.widgets.answer.work import StandIn
from upcard_desktop.widgets.figures import signed_percent
from upcard_desktop.widgets.panel import sentence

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
    # Whether the rules ask for perfect splits, and how many later hands those count.
    perfect: bool = False
    waiting: int = 0
    stand_in: StandIn | None = None
    # What the reader has turned on, and so the name of what a stand-in is valued by.
    timed: bool = False
    names_splits: bool = False
    quick_splits: str = ""

    @property
    def together(self) -> bool:
        """Whether the values are for this hand and the waiting ones."""
        return self.waiting > 0 and self.stand_in is None


def heading(analysis: HandAnalysis, context: Context) -> str:
    if context.stand_in:
        return f"Best by {context.quick_splits}"
    return "Best play" if analysis.before_peek is None else "Best play before the peek"


def caption(analysis: HandAnalysis, context: Context) -> str:
    if analysis.before_peek is not None:
        return "if you play on, after the peek"
    return f"{context.waiting + 1} hands, per first bet" if context.together else "per first bet"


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
    if analysis.best is None:
        lines.append("This hand has no best play while a play has no value.")
    return "\n".join(filter(None, [*lines, _method(analysis, context)]))


def _method(analysis: HandAnalysis, context: Context) -> str:
    strategy = analysis.split_strategy
    if context.stand_in:
        shown = "This hand alone," if context.waiting else "Split valued"
        return f"{shown} by {context.quick_splits}. {context.stand_in.words('Perfect play')}"
    if context.together:
        later = "the one" if context.waiting == 1 else f"the {context.waiting}"
        return f"Values are for this hand and {later} waiting, together."
    if Action.SPLIT not in analysis.ev or not context.names_splits:
        return ""
    if strategy is not SplitStrategy.PERFECT:
        return f"Split: {SPLIT_STRATEGY_NOTES[strategy]} ({strategy.upper()})."
    if context.perfect:
        return f"Split: {SPLIT_STRATEGY_NOTES[strategy]} (perfect)."
    return "Few cards are left, so the split is played perfectly."


def refusal(context: Context) -> str:
    """The whole of why perfect play is too large, if it is."""
    stand_in = context.stand_in
    return sentence(stand_in.refusal) if stand_in and stand_in.refusal else ""


def card_label(symbol: str) -> str:
    return "10" if symbol == "T" else symbol


def as_text(analysis: HandAnalysis, context: Context) -> str:
    """Everything shown, with tabs between cells and the minus sign that spreadsheets read."""
    early = before_peek(analysis)
    blocks = [
        [
            f"{heading(analysis, context) if context.stand_in else 'Best play'}: "
            + verdict(analysis, context),
            early and f"Before the peek: {early}",
            insurance(analysis),
            assumptions(analysis, context),
            refusal(context),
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
