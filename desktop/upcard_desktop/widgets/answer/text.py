"""An analysis in words and rounded figures."""

from dataclasses import dataclass, replace

from upcard.blackjack.actions import TIE, best_action
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import SplitStrategy
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.wording import SPLIT_STRATEGY_NOTES, action_name, summary
from upcard.exports.game_context import shoe_summary
from upcard.figures import percent
from upcard_desktop.widgets.answer import sentences
from upcard_desktop.widgets.answer.context import Context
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
    if analysis.before_peek is None:
        return action_name(analysis.best, context.doubled)
    if sentences.surrenders_early(analysis):
        return "Surrender early"
    return f"Play on, {analysis.best}"


def before_peek(analysis: HandAnalysis) -> str:
    if (choice := analysis.before_peek) is None:
        return ""
    play_on = signed_percent(choice["play_on"]) if "play_on" in choice else "unknown"
    return f"Surrender {signed_percent(choice['surrender'])} · play on {play_on}"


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


def ace_last(next_card: dict[str, dict[str, float]]) -> list[tuple[str, dict[str, float]]]:
    return sorted(next_card.items(), key=lambda item: item[0] == "A")


def as_text(analysis: HandAnalysis, context: Context) -> str:
    """Everything shown, with tabs between cells and the minus sign that spreadsheets read."""
    early = before_peek(analysis)
    blocks = [
        [
            sentences.of_insurance(analysis),
            f"{heading(analysis, context) if context.stand_in else 'Best play'}: "
            + verdict(analysis, context),
            sentences.of_the_hand(analysis, context),
            early and f"Before the peek: {early}",
            assumptions(analysis, context),
            refusal(context),
        ],
        _question_lines(context),
        ["Action\tValue\tCosts\tWin\tPush\tLose"]
        + [_option_line(option, analysis) for option in options(analysis, context)],
    ]
    if analysis.dealer is not None:
        totals = [f"{total}\t{percent(chance, 2)}" for total, chance in analysis.dealer.items()]
        blocks.append(["Dealer\tChance", *totals])
    if analysis.next_card:
        cards = [
            f"{card_label(card)}\t{percent(after['chance'], 2)}\t{percent(after['ev'], 2)}"
            for card, after in ace_last(analysis.next_card)
        ]
        blocks.append(["Next card\tChance\tValue", *cards])
    if (bust := context.bust_chance(analysis)) is not None:
        blocks[-1].append(f"A hit busts\t{percent(bust, 2)}")
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks if block) + "\n"


def _question_lines(context: Context) -> list[str]:
    if (asked := context.question) is None:
        return []
    return [
        f"Cards\t{context.cards}" + f" ({context.kind})" * bool(context.kind),
        f"Shoe, with these cards in it\t{shoe_summary(asked.shoe, asked.rules)}",
        f"Rules\t{summary(asked.rules)}",
    ]


def _option_line(option: Option, analysis: HandAnalysis) -> str:
    if option.value is None:
        return f"{option.name}\t{option.reason}"
    cells = [option.name, percent(option.value, 2), option.cost]
    if chances := analysis.chances.get(option.action):
        cells += [percent(chances[result], 2) for result in RESULTS]
    return "\t".join(cells)
