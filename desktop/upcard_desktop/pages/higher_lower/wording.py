"""What the page says: the answer for each game, and what to do next."""

from dataclasses import replace
from fractions import Fraction

from upcard.figures import dollars, duration, percent, to_the_cent
from upcard.higher_lower.deck import Call, Deck
from upcard.higher_lower.money import MoneyAnalysis, Option
from upcard.higher_lower.money_game import MoneyGame, Move
from upcard.higher_lower.money_rules import LAST_CALL
from upcard.higher_lower.odds import likelier_call
from upcard.higher_lower.row import RowAnalysis
from upcard.higher_lower.row_game import RowGame
from upcard.higher_lower.scenario import Game, Scenario
from upcard.higher_lower.wording import (
    TIES,
    best_of_each_call,
    counted,
    money_summary,
    move_text,
)
from upcard_desktop.pages.higher_lower.verdict import Alternative, Verdict
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import cards_left, listed
from upcard_desktop.widgets.panel import sentence

_FINISHED = "The deck is finished"
_YOURS = "▸ "
_START_AGAIN = "Start a new deck, or undo."
HOW_TO_PLAY = {
    Game.NEXT_CARD: "Cards are turned one at a time, and you call whether the next will be higher "
    "or lower. They do not go back in the deck, so each one changes the odds.",
    Game.ROW: "The first card is your base. Call the next higher or lower, then the one after "
    "that, to the end of the row. One wrong call loses it.",
    Game.MONEY_CARDS: "Before each card, bet some of your bank that it will be higher or lower "
    "than the last. You climb from the bottom row to the final card, and keep what is left.",
}


def prompt(scenario: Scenario, move: Move | None) -> str:
    """`move` is the one that the next card will follow, if that is known."""
    if not scenario.deck.left.size:
        return f"{_FINISHED}. {_START_AGAIN}"
    if scenario.game is Game.MONEY_CARDS and scenario.money.position.over:
        return f"The game is over. {_START_AGAIN}"
    if scenario.game is Game.NEXT_CARD:
        return f"Click or type the {'next' if scenario.deck.seen else 'first'} card."
    if not scenario.moves:
        return "Click or type the base card" + (" of the next row." if scenario.deck.seen else ".")
    if move is None:
        return "Choose a move, then turn the next card."
    if move.call is Call.CHANGE:
        doing = "Changing the card: turn its replacement"
    else:
        stake = f" for {dollars(move.bet)}" if move.bet else ""
        doing = f"Calling {move.call}{stake}: turn the next card"
    return doing + ("." if scenario.chosen else ", or choose otherwise.")


def question(scenario: Scenario) -> str:
    """The cards, the deck and the rules, to go with whatever is copied."""
    deck, row = scenario.deck, scenario.row
    name, rules = "Next card", [f"aces {'low' if deck.aces_low else 'high'}"]
    if scenario.game is Game.MONEY_CARDS:
        position = scenario.money.position
        name, deck = "Money Cards", position.deck
        rules = [scenario.money.rules, money_summary(position.rules)]
    elif scenario.game is Game.ROW:
        name = "Row"
        change = "one change" if row.change else "no change"
        rules += [counted(row.calls, "call"), TIES[row.tie], change]
    turned = f"turned {listed(deck.seen)}" if deck.seen else "no card turned"
    return f"{name}: {turned}\nDeck: {cards_left(deck.left)}\nRules: {' · '.join(rules)}"


def verdict(scenario: Scenario, analysis: RowAnalysis | MoneyAnalysis | None) -> Verdict:
    """With no analysis, the scenario is one that needs no solver."""
    if isinstance(analysis, RowAnalysis):
        return replace(_row(scenario.row, analysis), time_taken=duration(analysis.seconds))
    if isinstance(analysis, MoneyAnalysis):
        return replace(_money(scenario.money, analysis), time_taken=duration(analysis.seconds))
    if scenario.game is Game.MONEY_CARDS:
        bank = scenario.money.position.bank
        title, tone = (dollars(bank), Tone.GOOD) if bank else ("Bust", Tone.BAD)
        return Verdict("Final bank", title, f"The game is over. {_START_AGAIN}", tone=tone)
    return _row_end(scenario.row) if scenario.game is Game.ROW else _next_card(scenario.deck)


def solving(scenario: Scenario) -> Verdict:
    text = "Every order in which the cards can fall is being counted. Later steps are quicker."
    return Verdict(_heading(scenario), "Working it out…", text)


def stopped(scenario: Scenario) -> Verdict:
    return Verdict(_heading(scenario), "Stopped", "You can still choose a move and play on.")


def failure(scenario: Scenario, reason: str) -> Verdict:
    return Verdict(_heading(scenario), "No answer", sentence(reason), tone=Tone.BAD)


def _heading(scenario: Scenario) -> str:
    return "Row" if scenario.game is Game.ROW else "Money Cards"


def _next_card(deck: Deck) -> Verdict:
    left = deck.left.size
    if deck.face is None:
        text = "Click or type it, to see the chance that the next is higher, lower or the same."
        return Verdict("Next card", "Turn the first card", text)
    if not left:
        return Verdict("Next card", _FINISHED, f"All {len(deck.seen):,} cards have been used.")
    sides = deck.sides()
    best = likelier_call(sides.higher, sides.lower)
    lines = tuple(
        Alternative(
            name.capitalize(),
            percent(Fraction(count, left), 1),
            f"{count:,}/{left:,}",
            count / left,
            name == best,
        )
        for name, count in sides._asdict().items()
    )
    title = best.capitalize() if best else "Either" if sides.higher else "Neither"
    summary = f"Every card left is another {deck.face.label}."
    if most := max(sides.higher, sides.lower):
        share = f"{most:,} of {counted(left, 'card')} {'is' if most == 1 else 'are'}"
        summary = (
            f"{share} {best or 'on each side'} {'than' if best else 'of'} the {deck.face.label}."
        )
    return Verdict("Better call", title, summary, lines, ("chance", "cards"), tone=Tone.GOOD)


def _row(row: RowGame, analysis: RowAnalysis) -> Verdict:
    calls = counted(row.calls_left, "right call")
    if analysis.best is None:
        text = f"This is how often best play makes {calls} running, from a base card not yet seen."
        return Verdict("Chance of the row", percent(analysis.value, 2), text, tone=Tone.GOOD)
    lines = tuple(
        Alternative(
            _YOURS * (call is row.chosen) + call.capitalize(),
            percent(chance, 2),
            "best" if call is analysis.best else percent(max(analysis.value - chance, 0), 2),
            chance / (analysis.value or 1),
            call is analysis.best,
        )
        for call, chance in analysis.options.items()
    )
    sides = row.deck.sides()
    note = f"Next card: {sides.higher:,} higher, {sides.lower:,} lower, {sides.same:,} the same."
    likelier = likelier_call(sides.higher, sides.lower)
    beaten = likelier and analysis.options[likelier] < analysis.value * (1 - 1e-9)
    if beaten and analysis.best is not Call.CHANGE:
        note += f" {str(likelier).capitalize()} is likelier, but leaves a harder row."
    return Verdict(
        f"Best move · {counted(row.calls_left, 'call')} to go",
        analysis.best.capitalize(),
        f"You finish the row {percent(analysis.value, 2)} of the time.",
        lines,
        ("finishes", "costs"),
        note,
        Tone.GOOD,
    )


def _row_end(row: RowGame) -> Verdict:
    made = f"{row.calls - row.calls_left} of {counted(row.calls, 'call')} made."
    then = "The next card starts a new row." if row.deck.left.size else f"{_FINISHED}."
    if row.missed:
        return Verdict("Row", "Row lost", f"{made} {then}", tone=Tone.BAD)
    if row.calls_left:
        return Verdict("Row", _FINISHED, f"{made} {_START_AGAIN}")
    return Verdict("Row", "Row made", f"{made} {then}", tone=Tone.GOOD)


def _money(game: MoneyGame, analysis: MoneyAnalysis) -> Verdict:
    bust = f"go bust {percent(analysis.bust, 1)} of the time"
    if analysis.call is None:
        text = f"With best play from the start, you end with this on average, and {bust}."
        return Verdict("Expected final bank", to_the_cent(analysis.value), text, tone=Tone.GOOD)

    def line(option: Option, name: str) -> Alternative:
        best = option.name == analysis.best
        cost = "best" if best else to_the_cent(max(analysis.value - option.value, 0))
        return Alternative(
            name, to_the_cent(option.value), cost, option.value / (analysis.value or 1), best
        )

    best = best_of_each_call(analysis)
    own = [each for each in analysis.options if game.chosen == Move(each.call, each.bet or 0)]
    shown = [*best.values(), *(each for each in own if each not in best.values())]
    note = "Each call is shown with its best bet."
    if own:
        cost = to_the_cent(max(analysis.value - own[0].value, 0))
        note = f"{_YOURS}Your move costs {cost} · bust {percent(own[0].bust, 1)}."
    position = game.position
    return Verdict(
        f"Call {position.call} of {LAST_CALL} · bank {dollars(position.bank)}",
        move_text(best[analysis.call]),
        f"You end with {to_the_cent(analysis.value)} on average, and {bust}.",
        tuple(line(each, _YOURS * (each in own) + move_text(each)) for each in shown),
        ("final bank", "costs"),
        note,
        Tone.GOOD,
    )
