"""What lies ahead at a table where there is no play to choose."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Ending, Hand
from upcard.blackjack.table.dealer import blackjack_is_possible
from upcard.blackjack.table.layout import Seat
from upcard.blackjack.table.sitting import Sitting
from upcard.cards import Value

_Cards = tuple[Value, ...]
# None stands for running out of cards.
_Endings = dict[Ending | None, float]


@dataclass(frozen=True, slots=True)
class Outlook:
    # Whether this round is over, so that the figures are for the next.
    of_next_round: bool
    # As in HandAnalysis. There is an "ev" after each next card only where there is a `net`.
    dealer: dict[str, float] | None
    next_card: dict[str, dict[str, float]]
    # The rest is for the dealer's turn, in first bets: each hand, and the round with any insurance.
    hands: tuple[float, ...] = ()
    net: float | None = None
    chances: dict[str, float] = field(default_factory=dict)


def outlook(sitting: Sitting) -> Outlook:
    is_over = sitting.net is not None
    if is_over:
        sitting = sitting.next_round()
    rules, table = sitting.rules, sitting.table
    left = dict(zip(Value, sitting.next_shoe.counts, strict=True))
    held = tuple(card.points for card in table.dealer)
    barred = None
    if table.up and not table.draws and not blackjack_is_possible(rules, table.up, table.hands):
        barred = rulebook.blackjack_hole(table.up.points)
    draws = _shares({card: count for card, count in left.items() if card is not barred})
    is_done = not rulebook.dealer_draws(rules, Hand(held))
    starts: dict[_Cards, float]
    starts = {(): 1.0} if is_done else {(card,): chance for card, chance in draws.items()}
    endings: _Endings = _endings(rules, held, left, starts) if starts else {None: 1.0}
    dealer = _as_shown(rules, endings)
    if sitting.next_seat is not Seat.DEALER:
        return Outlook(is_over, dealer, _bare(_beside_the_hole_card(left, barred)))
    # Hands that wait only for a blackjack are settled by the hole card, whatever may follow it.
    is_finished = table.up is not None and sitting.active is None
    if not (is_finished and draws and (dealer or sitting.waits_only_for_blackjack)):
        return Outlook(is_over, dealer, _bare(draws))

    paid, nets = _pays(sitting)
    next_card = {
        card.symbol: {
            "chance": chance,
            "ev": _mean(nets, _endings(rules, held, left, {(card,): 1.0})),
        }
        for card, chance in draws.items()
    }
    chances = dict.fromkeys(("win", "push", "lose"), 0.0)
    for ending, chance in endings.items():
        net = nets[ending or Ending.BUST]
        chances["win" if net > 0 else "lose" if net < 0 else "push"] += chance
    hands = tuple(_mean(each, endings) for each in paid)
    return Outlook(is_over, dealer, next_card, hands, _mean(nets, endings), chances)


def _pays(sitting: Sitting) -> tuple[Sequence[dict[Ending, float]], dict[Ending, float]]:
    """By the dealer's ending: what each hand wins, and what the round does."""
    outcomes = {it: rulebook.outcomes(sitting.rules, sitting.hands, it) for it in Ending}
    paid = [{it: outcomes[it][hand].net for it in Ending} for hand in range(len(sitting.hands))]
    insured = sitting.table.insured and sitting.offers_insurance
    return paid, {
        it: sum(each[it] for each in paid) + insured * rulebook.insurance_net(it) for it in Ending
    }


def _endings(
    rules: Rules, held: _Cards, left: Mapping[Value, int], starts: Mapping[_Cards, float]
) -> _Endings:
    """`starts` are the chances of the dealer's first draws from `left`."""
    endings: _Endings = defaultdict(float)
    size = sum(left.values())
    while starts:
        later: dict[_Cards, float] = defaultdict(float)
        for drawn, chance in starts.items():
            hand = Hand(held + drawn)
            if not rulebook.dealer_draws(rules, hand):
                endings[rulebook.dealer_ending(hand)] += chance
            elif len(drawn) == size:
                endings[None] += chance
            else:
                gone, each = Counter(drawn), chance / (size - len(drawn))
                for card, count in left.items():
                    if count > gone[card]:
                        later[tuple(sorted((*drawn, card)))] += each * (count - gone[card])
        starts = later
    return endings


def _as_shown(rules: Rules, endings: _Endings) -> dict[str, float] | None:
    if None in endings:
        return None
    shown = {str(it): endings.get(it, 0.0) for it in Ending}
    if not rules.dealer_22_pushes:
        shown[Ending.BUST] += shown.pop(Ending.TWENTY_TWO)
    return shown


def _beside_the_hole_card(left: Mapping[Value, int], barred: Value | None) -> dict[Value, float]:
    """The chances of any other card, when the hole card is known not to be `barred`."""
    holes = _shares({card: count for card, count in left.items() if card is not barred})
    return _shares({it: left[it] - (holes.get(it, 0) if barred else 0) for it in left})


def _shares(counts: Mapping[Value, float]) -> dict[Value, float]:
    total = sum(counts.values())
    return {card: count / total for card, count in counts.items() if count}


def _bare(draws: Mapping[Value, float]) -> dict[str, dict[str, float]]:
    return {card.symbol: {"chance": chance} for card, chance in draws.items()}


def _mean(nets: Mapping[Ending, float], endings: _Endings) -> float:
    return sum(chance * nets[ending or Ending.BUST] for ending, chance in endings.items())
