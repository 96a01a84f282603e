"""Side bets, against the reference values, a literal deal, and published counts."""

import json
import random
from collections import Counter
from itertools import combinations, permutations, product
from pathlib import Path

import pytest

from upcard import Count, Rules, Shoe, UpcardError
from upcard.cards import Card, Rank, Suit
from upcard.control import Control
from upcard.counting.game import CountedGame
from upcard.side_bets.bets import Line, SideBet, condition_from, plain_condition
from upcard.side_bets.counting import count_side_bet_live
from upcard.side_bets.odds import pay_for, pays_of, side_bet_edges, value_side_bet
from upcard.side_bets.shipped import SHIPPED
from upcard.side_bets.tags import best_tags
from upcard.side_bets.terms import compile_terms
from upcard.side_bets.unseen import Unseen

REFERENCE = json.loads((Path(__file__).parents[1] / "reference/side_bets.json").read_bytes())
DECK = [Card(rank, suit) for rank in Rank for suit in Suit]
AMERICAN = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)


def bet_of(*whens):
    return SideBet("Mine", tuple(Line("A line", 3, condition_from(when)) for when in whens))


def chances(shoe, bet, rules=AMERICAN):
    return [line.chance for line in value_side_bet(shoe, rules, bet).lines]


@pytest.mark.parametrize("name", REFERENCE["bets"])
def test_each_shipped_bet_has_the_reference_values(name):
    bet, listed = SHIPPED[name], REFERENCE["bets"][name]
    assert [line.pays for line in bet.lines] == listed["pays"]
    assert bet.conditions == bet_of(*map(plain_condition, bet.conditions)).conditions
    cases = [case for case in REFERENCE["cases"] if case["bet"] == name]
    for case in cases:
        shoe = Shoe.decks(case["decks"]).without(case["seen"])
        rules = Rules(hit_soft_17=case["hit_soft_17"])
        found = value_side_bet(shoe, rules, bet)
        assert found.ev == pytest.approx(case["ev"], abs=1e-12)
        assert [line.chance for line in found.lines] == pytest.approx(case["chances"], abs=1e-14)
        assert side_bet_edges(shoe, rules, [bet]) == [pytest.approx(found.ev, abs=1e-13)]
    assert chances(shoe, bet_of(*listed["when"]), rules) == pytest.approx(
        case["chances"], abs=1e-14
    )


def points(cards):
    hard = sum(min(card.rank, 10) for card in cards)
    return hard + 10 if hard < 12 and any(card.rank == 1 for card in cards) else hard


def finished(cards):
    return next(cards[:size] for size in range(2, 99) if points(cards[:size]) >= 17)


# Each with the same test written out, on the player's cards and the dealer's.
LITERAL = [
    (
        {"d1": {"are": "6h5"}, "dealer": {"total": [22, None]}},
        lambda p, d: (d[0] == Card(6, Suit.HEARTS) or d[0].rank == 5) and points(finished(d)) > 21,
    ),
    (
        {"p1 d1": {"same": "color"}, "d3": {"are": "TJQK"}, "dealer": {"count": 2}},
        lambda p, d: (
            len({it.suit.value in "♥♦" for it in (p[0], d[0])}) == 1
            and d[2].rank > 9
            and len(finished(d)) == 2
        ),
    ),
    (
        [{"p1": {"are": "K"}, "dealer": {"hard": [17, 19]}}, {"p1 d1": {"run": True}}],
        lambda p, d: (
            (p[0].rank == 13 and 17 <= sum(min(it.rank, 10) for it in finished(d)) <= 19)
            or abs(p[0].rank - d[0].rank) in (1, 12)
        ),
    ),
    ({"dealer": {"count": 3}}, lambda p, d: len(finished(d)) == 3),
]


@pytest.mark.parametrize("order", [(0, 3), (2, 0), (3,), (1,)])
def test_any_bet_has_the_chances_of_dealing_every_order(order):
    left = [DECK[place] for place in (1, 17, 21, 22, 34, 45, 48, 50)]
    shoe, lines = Shoe.decks(1).without(set(DECK) - set(left)), [LITERAL[it] for it in order]
    deals = list(permutations(left, 6))
    paid = Counter(
        next((at for at, (_, holds) in enumerate(lines) if holds(deal[:1], deal[1:])), None)
        for deal in deals
    )
    expected = [paid[line] / len(deals) for line in range(len(lines))]
    assert chances(shoe, bet_of(*(when for when, _ in lines))) == pytest.approx(expected, abs=1e-14)


@pytest.mark.parametrize("name", ["21-plus-3", "lucky-ladies", "perfect-pairs"])
def test_a_card_with_no_suit_is_averaged_over_the_suits_that_it_could_have_had(name):
    start, each = Shoe.decks(2).without("Qh 7s 7s"), []
    queens = [it for it in DECK * 2 if it.rank == 12 and it.suit != Suit.HEARTS] + [DECK[45]]
    sevens = [it for it in DECK if it.rank == 7 and it.suit != Suit.SPADES]
    for two, one in product(combinations(queens, 2), sevens):
        each.append(side_bet_edges(start.without([*two, one]), AMERICAN, [SHIPPED[name]])[0])
    found = value_side_bet(start.without("Q Q 7"), AMERICAN, SHIPPED[name])
    assert found.ev == pytest.approx(sum(each) / len(each), abs=1e-13)
    assert found.combinations is None


def test_ten_counts_are_averaged_over_the_ranks_that_the_tens_could_be():
    bet, pooled = SHIPPED["kings-bounty"], Shoe.from_counts([4] * 9 + [15])
    each = [value_side_bet(Shoe.decks(1).without(it), AMERICAN, bet).ev for it in "TJQK"]
    assert value_side_bet(pooled, AMERICAN, bet).ev == pytest.approx(sum(each) / 4, abs=1e-14)
    removal = value_side_bet(Shoe.decks(1), AMERICAN, bet)
    assert [removal.ev + removal.removal[it] for it in "TJQK"] == pytest.approx(each, abs=1e-14)


def test_spanish_decks_give_match_the_dealer_its_published_edge():
    bet, rules = SHIPPED["match-the-dealer"].paying([18, 13, 9, 8, 4]), Rules(spanish_decks=True)
    for shoe in (Shoe.decks(6, spanish=True), Shoe.from_counts([24] * 9 + [72])):
        found = value_side_bet(shoe, rules, bet)
        assert found.ev == pytest.approx(-0.03055, abs=1e-5)
    assert (found.by_decks[6], found.removal["T"]) == (pytest.approx(found.ev), None)


def test_combinations_the_variance_and_the_pay_for_an_edge():
    found = value_side_bet(Shoe.decks(1), AMERICAN, SHIPPED["21-plus-3"])
    assert [line.combinations for line in found.lines] == [0, 48, 52, 720, 1096]
    assert (found.combinations, found.wins) == (22100, pytest.approx(1916 / 22100))
    squares = 48 * 40**2 + 52 * 30**2 + 720 * 10**2 + 1096 * 5**2 + 22100 - 1916
    assert found.variance == pytest.approx(squares / 22100 - found.ev**2)
    fair = SHIPPED["21-plus-3"].paying([100, 40, 30, 10, pay_for(found, 4, 0)])
    assert value_side_bet(Shoe.decks(1), AMERICAN, fair).ev == pytest.approx(0, abs=1e-14)
    with pytest.raises(UpcardError, match="never pays"):
        pay_for(found, 0, 0)


def test_a_line_that_those_above_leave_nothing_can_never_pay():
    bet = bet_of({"p1 p2": {"same": "rank"}}, {"p1 p2": {"are": "8 8"}}, {"p1": {"total": 12}})
    lines = value_side_bet(Shoe.decks(6), AMERICAN, bet).lines
    assert [line.can_pay for line in lines] == [True, False, False]
    assert value_side_bet(Shoe.decks(6), AMERICAN, bet_of({"p1": {"total": 12}})).ev == -1


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ({"p4": {"run": True}}, "one of p1"),
        ({"p1 p1": {"run": True}}, "each card once"),
        ({"p1 p2": {"count": 2}}, 'not "count"'),
        ({"p1 p2": {"are": ["7"]}}, "one entry for each"),
        ({"p1": {"are": ["X"]}}, "not a card"),
        ({"dealer": {"total": [22, 17]}}, "least first"),
        ({"p1 p2 p3 d1 d2": {"same": "suit"}}, "too many cards"),
        ("__import__('os')", "needs {"),
    ],
)
def test_a_bad_condition_is_refused_by_its_cause(when, cause):
    with pytest.raises(UpcardError, match=cause):
        chances(Shoe.decks(1), bet_of(when))


def test_a_shoe_that_the_dealer_could_empty_has_no_edge():
    with pytest.raises(UpcardError, match="could run out"):
        chances(Shoe.from_counts([1, 2, 2, 1, 0, 0, 0, 0, 0, 0]), SHIPPED["buster"])


def counted(name, decks, cut, samples=100_000, **options):
    game = CountedGame(decks, AMERICAN, Count(estimate="exact"), cut / 52 / decks)
    *_, last = count_side_bet_live(game, SHIPPED.get(name, name), samples, 1, Control(), **options)
    return last


def near(found, error, published):
    return found == pytest.approx(published, abs=0.03 * published + 3 * error)


def test_counting_bust_it_wins_what_jacobson_found():
    found = counted(
        "bust-it", 2, 75, 40_000, tags=[3, 2, 2, 1, 0, -2, 0, -1, -1, -1], late_round=True
    )
    bets = found.by_count
    assert (found.bet_from, found.beaten) == (5, "by_the_count")
    assert near(bets.frequency, bets.frequency_error, 0.181)
    assert near(bets.edge, bets.edge_error, 0.107)
    assert near(bets.win, bets.win_error, 1.93)


@pytest.mark.parametrize(("name", "published"), [("over-13", 0.77), ("under-13", 0.39)])
def test_knowing_every_card_wins_what_jacobson_found(name, published):
    found = counted(name, 6, 260, 600_000, late_round=True)
    assert near(found.knowing_cards.win, found.knowing_cards.win_error, published)
    assert 0.8 * found.knowing_cards.win < found.by_count.win < found.knowing_cards.win
    assert sum(found.tags.values()) == 0


def test_lucky_lucky_is_good_as_often_as_published():
    found = counted("lucky-lucky", 2, 75, 30_000).knowing_cards
    assert near(found.frequency, found.frequency_error, 0.277)
    assert near(found.edge, found.edge_error, 0.0591)


def test_a_bet_on_suits_cannot_be_beaten_by_ranks_and_no_thread_changes_that():
    found = counted("perfect-pairs", 8, 400, 10_000, threads=1)
    assert (found.tags, found.bet_from) == (None, None)
    assert found.knowing_cards.win > found.knowing_ranks.win
    assert found == counted("perfect-pairs", 8, 400, 10_000, threads=2)
    assert counted("pair-square", 8, 208, 10_000).beaten == "never"
    flush = bet_of({"p1 p2": {"same": "suit"}})
    assert counted(flush, 2, 75, 10_000).beaten == "by_suits"


def test_the_errors_are_the_spread_between_seeds():
    game = CountedGame(2, AMERICAN, Count())
    runs = [
        list(count_side_bet_live(game, SHIPPED["over-13"], 4000, seed, Control()))[-1].knowing_cards
        for seed in random.Random(1).sample(range(1000), 30)
    ]
    mean = sum(run.win for run in runs) / len(runs)
    spread = (sum((run.win - mean) ** 2 for run in runs) / 29) ** 0.5
    assert spread == pytest.approx(runs[0].win_error, rel=0.35)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_quick_edge_for_many_shoes_is_the_same(name):
    shoes = [Shoe.decks(2), Shoe.decks(1).without("Qh 7s K 7 A 5c")]
    bet, rules = SHIPPED[name], Rules()
    quick = compile_terms(bet.conditions, rules).edges_with(pays_of(bet))(Unseen.of(shoes, rules))
    edges = [value_side_bet(shoe, rules, bet).ev for shoe in shoes]
    assert quick == pytest.approx(edges, abs=1e-12)


def test_ranks_alike_part_company_to_keep_the_tags_small():
    effects = {rank: 10.0 if rank in (Rank.ACE, Rank.TWO, Rank.KING) else -3.0 for rank in Rank}
    assert sorted(best_tags(effects).tags) == [*[-1] * 9, 0, 3, 3, 3]
