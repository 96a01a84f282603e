"""A shoe's log: reading it, writing it back, and its review."""

import random
from dataclasses import replace

import pytest

from tests.core.test_practice_play import GO, STRIP, any_game, at_random, dealt
from upcard import Rules, Shoe, UpcardError, analyze_hand, review_log
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Place, Seat
from upcard.blackjack.table.replay import Dealt, moments
from upcard.blackjack.table.review import review_rounds
from upcard.blackjack.table.sitting import MOST_LOGGED
from upcard.exports.shoe_log import log_text, review_table
from upcard.practice.dealing import Dealer
from upcard.readers.shoe_log import read_log, read_log_file

EXAMPLE = ["6 T 6 hit T", "T 8 8 split 3 double 9 T stand 7 others 5 K 2"]
SHOE, RULES = STRIP.shoe, STRIP.rules


def review(*lines, shoe=SHOE, rules=RULES):
    return review_log(shoe, rules, lines)


def cost(played, up, hand, seen="", **more):
    ev = analyze_hand(SHOE.without(seen), RULES, up, hand, **more).ev
    return pytest.approx(max(ev.values()) - ev[played], abs=1e-12)


def test_each_cost_is_that_of_the_hand_alone():
    found = review(*EXAMPLE)
    seen = "6 T 6 T 5 K 2"
    assert [(it.round, it.hand, it.up, it.played, it.cost) for it in found.decisions] == [
        (1, "T,6", "6", "hit", cost("hit", "6", "T 6")),
        (2, "8,8", "T", "split", cost("split", "T", "8 8", seen)),
        (2, "8,3", "T", "double", cost("double", "T", "8 3", f"{seen} 8", split_hands=2)),
        (2, "8,T", "T", "stand", cost("stand", "T", "8 T", f"{seen} 8 3 9", split_hands=2)),
    ]
    assert found.decisions[0].best == "stand"
    assert found.cost == sum(it.cost for it in found.decisions) > 0.2
    assert [it.net for it in found.rounds] == [-1, 3]
    assert found.result == 2 == pytest.approx(found.edge - found.errors + found.luck)


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("6 T 2 hit 2 hit 9 others 5 5", ["5 5", "5 5"]),
        ("others 5 5 then 6 T 2 2 9", ["5 5", "5 5"]),
        ("6 T 2 hit 2 others 5 5 hit 9", ["", "5 5"]),
        ("6 T 2 2 others 5 then 9 others 4 later 3", ["4", "4 5"]),
        ("6 T 2 hit 2 hit 9 others 5 5 dealer K", ["", ""]),
    ],
)
def test_others_count_from_when_they_were_seen(line, seen):
    assert [it.cost for it in review(line).decisions] == [
        cost("hit", "6", "T 2", seen[0]),
        cost("hit", "6", "T 2 2", seen[1]),
    ]


def test_insurance_is_priced_from_the_cards_seen_by_then():
    early, late = review("A 9 9 insure others K K stand 7"), review("A 9 9 ins stand 7 others K K")
    assert early.decisions[0].cost == pytest.approx(0.5 - 1.5 * 96 / 309)
    assert late.decisions[0].cost == pytest.approx(0.5 - 1.5 * 94 / 307)
    assert late.result == -0.5


@pytest.mark.parametrize("end", ["dealer K", "stand K", "stand others 5 dealer K"])
def test_a_peeked_blackjack_leaves_no_decision(end):
    found = review(f"A T 6 {end}")
    assert (found.decisions, found.result) == ([], -1)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1. Bet $1,000: 6, 5, 6, Double Down, K, 10, 9 # yes", "bet 1000 6 5 6 double K T 9"),
        ('bet,25,6,10,"6",STAY,K,9,,,\r\n,,,,\r\n', "bet 25 6 T 6 stand K 9"),
        ("Round 1: $12.50 T 9 7 surr", "bet 12.5 T 9 7 surrender"),
        ("1\t6\tT\t6\tT\n2\t5\tA\tK\nshuffle\n3\t4\tA\tK", "6 T 6 T\n5 A K\nshuffle\n4 A K"),
        (
            "1: 6 A K\nbet 5\n2: 5 A K\nshuffle\n1: 4 A K",
            "6 A K\nbet 5 5 A K\nshuffle\n4 A K",
        ),
        ("ｂｅｔ,5.0,6.0,10.0,6.0,hit,T", "bet 5 6 T 6 T"),
        ("1 T 6 T\n2 A K", "A T 6 T\n2 A K"),
        ("6 A K stand 5", "6 A K 5"),
        ("6 T 6 hit 5 stand T 9", "6 T 6 5 T 9"),
        ("6 A A split 5 stand 9 stand T 9", "6 A A split 5 9 T 9"),
        ("6 5 6 dbl 9 stand T 9", "6 5 6 double 9 T 9"),
        ("A T 9 no insurance stand 7", "A T 9 decline stand 7"),
        ("bet 5\n6 A K\nshuffle\n6 A K", "bet 5 6 A K\nshuffle\nbet 5 6 A K"),
    ],
)
def test_what_people_type(typed, plain):
    game = Game(6, replace(RULES, surrender="late"))
    assert read_log(typed, game) == read_log(plain, game)


def test_a_file_from_a_spreadsheet(tmp_path):
    path = tmp_path / "log.txt"
    path.write_text("\r\n".join(EXAMPLE).replace(" ", "\t"), "utf-16", newline="")
    assert read_log_file(path, STRIP) == read_log("\n".join(EXAMPLE), STRIP)
    assert review_log(SHOE, RULES, path) == review(*EXAMPLE)


def test_a_t_is_any_ten_valued_card():
    read = read_log("others" + " T" * 14 + "\n6 K K stand", Game(1))
    assert read.next_shoe == Shoe.decks(1).without("6" + " T" * 16)
    with pytest.raises(UpcardError, match="line 1: the shoe has no kings"):
        read_log("others K K K K K", Game(1))


def test_a_shuffle_restores_the_shoe_that_was_given():
    shoe = Shoe.from_counts([4] * 9 + [7])
    first, second = review("6 K K stand K 9", "shuffle", "6 K K stand K 9", shoe=shoe).rounds
    assert (second.round, second.edge) == (2, first.edge)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("6 T", "starts with the up card"),
        ("6 T stand", "starts with the up card"),
        ("dealer 6 T 6", "starts with the up card"),
        ("6 T 6 h T", "h is not a card or a play"),
        ("6 16 stand", "not a total"),
        ("6 T 6 split", r"do not let you split this hand \(10 6\)"),
        ("6 T 2 hit stand", "a card is missing before stand"),
        ("6 8 8 split stand", "a card is missing before stand"),
        ("6 T 6 hit T hit 2", "your hand is finished"),
        ("6 T 9 stand T 5 5", "no more cards"),
        ("A T 2 hit 5 insure", "before the first play"),
        ("6 T 2 insure", "against an ace"),
        ("A T 2 hit 5 stand K", "peeked"),
        ("bet 2,5 6 T 6", "the bet"),
        ("bet 0 6 T 6", "the bet"),
        ("6 T 6 bet 5", "start of its line"),
        ("shuffle 6 T 6", "line of its own"),
    ],
)
def test_a_bad_line_names_itself_and_its_cause(line, cause):
    with pytest.raises(UpcardError, match=f"^line 3: .*{cause}"):
        review("# a shoe", "6 A K", line)


@pytest.mark.parametrize("log", [5, None, [5], b"6 T 6", [], ["# nothing"], "no such file"])
def test_what_is_no_log_is_refused(log):
    with pytest.raises(UpcardError):
        review_log(SHOE, RULES, log)


def test_only_the_table_limits_the_rounds():
    lines = ["others 5", "shuffle"] * (MOST_LOGGED + 1)
    assert len(review(*lines).rounds) == MOST_LOGGED + 1
    assert len(read_log("\n".join(lines[2:]), STRIP).log) == MOST_LOGGED
    with pytest.raises(UpcardError, match="1,000 rounds, which end before line 2001"):
        read_log("\n".join(lines), STRIP)


def choices_and_results(sitting):
    """With all that each choice's cost depends on."""
    return [
        (
            [(at.table.left, at.hands, it) for at, it in moments(each) if type(it) is not Dealt],
            (each.table.start, each.table.cards, each.table.bet, each.net, each.insurance_net),
        )
        for each in sitting.rounds
    ]


@pytest.mark.parametrize("seed", range(12))
def test_a_log_reads_back(seed):
    chance, choose = random.Random(seed), at_random(seed)
    game = any_game(chance)
    dealer = Dealer(game, seed, others=chance.choice([0, 1, 3]), penetration=0.6)
    for _ in range(40):
        dealer.deal(chance.choice([1, 1, 12.5, 1000]))
        while dealer.offer:
            dealer.choose(choose(dealer))
    text, left_out = log_text(dealer.sitting)
    read = read_log(text, game)
    assert left_out == ()
    assert choices_and_results(read) == choices_and_results(dealer.sitting)
    tables = (review_table(review_rounds(it.rounds[:2], GO)) for it in (read, dealer.sitting))
    assert next(tables) == next(tables)


def test_the_text_is_as_it_was_typed():
    lines = [*EXAMPLE, "shuffle", "bet 5 A T 6 decline others 2 hit 5 7 later 3", "A 9 9 dealer Kh"]
    assert log_text(read_log("\n".join(lines), STRIP)).text.splitlines()[1:] == lines


def test_the_export_names_what_it_cannot_hold():
    sitting = dealt("6 T 9", Action.STAND).next_round()
    sitting = sitting.with_left(Game(5).pack).deal_all("5 A K").next_round()
    sitting = sitting.with_game(Game(6, Rules())).deal_all("6 8 8").act(Action.SPLIT)
    sitting = sitting.deal("T").act(Action.STAND).deal("9").take_back(Place(Seat.PLAYER, 1))
    text, left_out = log_text(sitting)
    assert left_out == (
        "an edit to the shoe before round 2",
        "a change of rules before round 3",
        "the hand in round 3, which has no order of play",
    )
    assert all(f"# Left out: {each}" in text for each in left_out)
    assert text.endswith("others 6 8 8 9\n")
    table = review_table(review_rounds(sitting.rounds, GO))
    assert len({row[table.columns.index("rules")] for row in table.rows}) == 2
