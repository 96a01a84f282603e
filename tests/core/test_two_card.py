import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import Shoe, UpcardError, analyze_two_card
from upcard.cards import Rank
from upcard.control import Control
from upcard.errors import CancelledError, InputError
from upcard.exports.case_answers import answer_batch
from upcard.notation import parse_cards
from upcard.readers.cases import looks_like_batch
from upcard.shoe import Pack
from upcard.text import decode
from upcard.two_card.scenario import Seat, Showdown

RANKS = "A23456789TJQK"
POINTS = dict(zip(RANKS, [11, *range(2, 10), 10, 10, 10, 10], strict=True))
ANSWERS = "93.878%\n\n21.951%\n"
FORMS = json.loads((Path(__file__).parents[1] / "reference/two_card_forms.json").read_bytes())


def total(first, second):
    return 12 if first == second == "A" else POINTS[first] + POINTS[second]


def leads(cards, up, first, second):
    """The player's lead against each physical card that could be in the hole."""
    cards = list(cards)
    for card in (up, first, second):
        cards.remove(card)
    return [(hole, total(first, second) - total(up, hole)) for hole in cards]


@given(st.lists(st.sampled_from(RANKS), min_size=4, max_size=60))
def test_any_shoe_agrees_with_turning_each_card(cards):
    odds = analyze_two_card(Shoe.from_counts(map(cards.count, RANKS)), cards[0], cards[1:3])
    turned = leads(cards, *cards[:3])
    for result, sign in (("win", 1), ("tie", 0), ("lose", -1)):
        holes = [
            "T" if POINTS[hole] == 10 else hole
            for hole, lead in turned
            if (lead > 0) - (lead < 0) == sign
        ]
        assert getattr(odds, result) == Fraction(len(holes), len(turned))
        assert odds.hole_cards[result] == {hole: holes.count(hole) for hole in holes}


@pytest.mark.parametrize("decks", [1, 2, 10])
def test_every_deal_in_a_batch_agrees_with_turning_each_card(decks):
    deals = list(product(RANKS, repeat=3))
    expected = []
    for deal in deals:
        turned = leads(RANKS * 4 * decks, *deal)
        # The count of cards is odd, so no answer is a half.
        expected.append(f"{100 * sum(lead > 0 for _, lead in turned) / len(turned):.3f}%\n")
    text = "".join(f"{decks}\n{' '.join(deal)}\n" for deal in deals)
    assert answer_batch(text).output == "\n".join(expected)


@pytest.mark.parametrize(
    ("shoe", "up", "hand", "cause"),
    [
        (Shoe.decks(1), "T", "A", "two cards"),
        (Shoe.decks(1), "T T", "A A", "one card"),
        (Shoe.decks(1).without("A A"), "A", "A A", "only 2"),
        (Shoe.from_counts([3] + [0] * 9), "A", "A A", "no card left"),
        (6, "T", "A J", "must be a Shoe"),
    ],
)
def test_questions_with_no_answer(shoe, up, hand, cause):
    with pytest.raises(UpcardError, match=cause):
        analyze_two_card(shoe, up, hand)


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["name"])
def test_reference_forms(form):
    text = decode(form["text"].encode(form["encoding"]))
    if "error" in form:
        with pytest.raises(InputError, match=form["error"].split(":")[0]):
            answer_batch(text)
    else:
        batch = answer_batch(text)
        assert batch.output == form["output"]
        assert bool(batch.notes) == ("warning" in form or "title" in form["name"])


@pytest.mark.parametrize(
    "text",
    [
        'sep=;\n"1";"T";"A";"J";;\n;;;\n"4";"2";"3";"4";;\n',
        "1.0,10.0,A,J\n4.00E+00,2.0,3.0,4.0",
        "1,,\rT,A,J\r4,,\r2,3,4\r0,,\r",
        "```text\n1\nT A J\n4\n2 3 4\n```\n",
        "| decks | up | first | second |\n|---|---|---|---|\n| 1 | T | A | J |\n| 4 | 2 | 3 | 4 |",
        "1\xa0ten of spades, ace of hearts, jack of clubs\n４ ２ ３ ４",
        "1 T" + " " * 200_000 + "A J 4 234",
        "Two card cases\nA second title\n1 T A J\n4 2 3 4",
        "1 T A J 4\n2 3 4 0",
        "1 T A jack of clubs\n4 2 3 4",
        '"A title that is never closed\n"1"\n"T","A","J"\n"4"\n"2","3","4"',
    ],
    ids=range(11),
)
def test_other_forms(text):
    assert answer_batch(text).output == ANSWERS


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("1\nT A J K\n0", "line 2: expected a deck count, not K"),
        ("1\nTAJK\n0", "line 2: .* not 4"),
        ("1\nT A\nJ", "line 2: .* not 2"),
        ("1001 T A J", "line 1: .*1,000"),
        ("1.5 T A J", "line 1: .*whole number"),
        ("9" * 5000 + " T A J", "line 1: .*whole number"),
        ("decks,up,a,b\nn/a,T,A,J\n4,2,3,4", "line 2: expected a deck count, not n/a"),
        ("decks,player 1,player 2,dealer\n1,A,J,T", "line 1: the dealer’s up card"),
        ("Homework\n", "no cases"),
        ("1\n2 3 4 5\n6 7 8", "line 2: .* 5 is one too many"),
        ("1\nT A J 5\n0", "line 2: .* 5 is one too many"),
        ("two decks T A J\n4 2 3 4", "line 1: expected a deck count"),
        ("ten ace jakc\n4 2 3 4", "line 1: expected a deck count"),
    ],
    ids=range(13),
)
def test_a_bad_case_names_its_line_and_cause(text, error):
    with pytest.raises(InputError, match=error):
        answer_batch(text)


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{decks}{rest}"
            for decks in ("1.000", "1,000")
            for rest in (" K Q 9", ";K;Q;9", "\nKQ9")
        ),
        "1.000 K,Q,9",
        "1.000\nK,Q,9",
        "1,T,A,J\n1.000\nK,Q,9",
        "1,000,K,Q,9",
    ],
)
def test_a_deck_count_that_could_be_one_or_a_thousand_is_refused(text):
    with pytest.raises(InputError, match=r"1[.,]000 is ambiguous"):
        answer_batch(text)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ('"1,000",K,Q,9', "1000 K Q 9"),
        ("1\xa0000;K;Q;9", "1000 K Q 9"),
        ("1.000,K,Q,9", "1 K Q 9"),
        ("4.000 K Q 9", "4 K Q 9"),
        ("4,00;10,00;Q;9,00", "4 T Q 9"),
        ("1,234 4,567", "1 2 3 4 4 5 6 7"),
    ],
)
def test_a_deck_count_that_can_mean_only_one_thing_is_read(text, plain):
    assert answer_batch(text).output == answer_batch(plain).output


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_long_batch_reports_progress_and_can_be_stopped(separator):
    text = f"1 10 A J{separator}" * 20_000
    shares = []
    assert answer_batch(text, Control(shares.append)).output == "\n".join(["93.878%\n"] * 20_000)
    assert shares == sorted(shares)
    assert 0.8 < shares[-1] <= 1
    control = Control(lambda done: done > 0.5 and control.cancel())
    with pytest.raises(CancelledError):
        answer_batch(text, control)


def test_cases_are_told_from_lists_of_cards():
    assert all(map(looks_like_batch, ["1\nTAJ", "1,T,A,J\n4,2,3,4", "1 T A J 0"]))
    assert not any(map(looks_like_batch, ["T A J", "4 2 3 4\n", "10\nA\nJ\n", ""]))


def test_cards_fill_the_seats_in_order_unless_aimed():
    dealt = Showdown().deal(parse_cards("2 3 4 5"))
    assert (dealt.up, dealt.hand, dealt.others) == (2, (3, 4), (5,))
    aimed = Showdown().deal(parse_cards("2 3 4 5"), Seat.PLAYER)
    assert (aimed.up, aimed.hand, aimed.others) == (4, (2, 3), (5,))
    assert dealt.take_back(Seat.PLAYER, Rank.THREE).hand == (4,)


def test_a_shoe_with_no_round_keeps_the_cards_in_play():
    left = Pack.decks(2).without(parse_cards("K K"))
    taken = Showdown().deal(parse_cards("2 3 4 5")).with_round(2, left, None, ())
    assert taken.left == left.without(parse_cards("2 3 4"))


@pytest.mark.parametrize(
    "fields",
    [
        {"decks": 0},
        {"up": "A"},
        {"hand": (Rank.ACE,) * 3},
        {"hand": [Rank.ACE]},
        {"others": (Rank.ACE,) * 5},
        {"start": (4,) * 13},
    ],
)
def test_an_illegal_showdown_cannot_be_made(fields):
    with pytest.raises(InputError):
        Showdown(**fields)
