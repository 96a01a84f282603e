"""The work that the documents in tests/fixtures hold, made by playing it."""

from dataclasses import replace
from pathlib import Path

from upcard import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Seat, Sitting
from upcard.cards import Rank
from upcard.counting.limits import MOST_INDICES
from upcard.counting.plan import Plan
from upcard.counting.systems import System
from upcard.documents.document import Document
from upcard.higher_lower.deck import Call, Deck
from upcard.higher_lower.money_game import MoneyGame, Move
from upcard.higher_lower.row_game import RowGame
from upcard.higher_lower.scenario import Scenario
from upcard.notation import parse_cards, parse_suited
from upcard.two_card.scenario import Showdown

# Each was written by the release of its format, and never changes: every later one must open it.
FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = FIXTURES / "format-1.upcard"
FORMAT_2 = FIXTURES / "format-2.upcard"
FORMAT_2_LOG = FIXTURES / "format-2-log.upcard"
FORMAT_2_PLAN = FIXTURES / "format-2-plan.upcard"

RULES = Rules(
    hit_soft_17=True,
    peek="ace_and_ten",
    blackjack_payout=1.2,
    double="9-11",
    double_after_split=True,
    max_hands=3,
    resplit_aces=True,
    hit_split_aces=True,
    surrender="early_not_ace",
    split_strategy="cdz",
)


def _table():
    table = Sitting.fresh(Game(6, RULES)).deal_all(parse_cards("5 5 K"), Seat.OTHERS).next_round()
    table = table.deal_all(parse_cards("6 8 8")).act(Action.SPLIT)
    table = table.deal(Rank.THREE).act(Action.DOUBLE).deal_all(parse_cards("10 Q"))
    table = table.act(Action.STAND).deal(Rank.JACK).deal(Rank.ACE, Seat.OTHERS)
    # The fixtures do not say when the other cards were seen.
    return replace(table, table=replace(table.table, others_after=()))


def _higher_lower():
    row = RowGame(Deck.read("4 9", decks=2, aces_low=True), calls=5, tie="redo", change=False)
    row = replace(row.turn(Rank.TWO, Call.LOWER), chosen=Call.HIGHER)
    money = MoneyGame("1986").turn(Rank.EIGHT).turn(Rank.KING, Move(Call.CHANGE))
    money = replace(money.turn(Rank.THREE, Move(Call.LOWER, 150)), chosen=Move(Call.HIGHER, 350))
    return Scenario("money_cards", row, money)


def _counting():
    plan = Plan(
        indices=MOST_INDICES,
        rounding="nearest",
        estimate="quarter",
        penetration=0.8,
        seats=3,
        rounds=1_000_000,
        seed=7,
        bankroll=2500.5,
        spread=8,
        sit_out=True,
        unit=5,
        rounds_per_hour=60,
    )
    plan = plan.keeping(System("5 & 10", (0, 0, 0, 0.5, 3, 0.5, 0, 0, 0, -1)))
    return plan.betting({-2: 0, -1: 5, 0: 5, 3: 37.5})


PLANNED = Document(
    sections={
        "counting": Plan(
            title="Red Seven",
            max_bet=500,
            chip=25,
            risk=0.05,
            start=10,
            enter_at=18,
            leave_at=2,
            no_mid_shoe_entry=True,
            ace_side_count=True,
            minutes_to_move=4.5,
            trip_hours=36,
            trip_loss=3000,
            trip_goal=1500,
            spots=((21, 1), (22, 2), (26, 3)),
        )
    }
)

PLAYED = Document(
    game=Game(6, RULES),
    table=_table().table,
    sections={
        "two_card": Showdown().with_decks(4).deal(parse_cards("T A J 7 7")),
        "two_card_batch": "1\nT A J\n0",
        "higher_lower": _higher_lower(),
        "counting": _counting(),
    },
)

# Free bets cannot be combined with redoubling or rescue, so format 2's rules take two games.
FREE_RULES = replace(RULES, dealer_22_pushes=True, free_doubles=True, free_splits=True)
SPANISH_RULES = replace(
    RULES,
    peek="ace",
    spanish_decks=True,
    blackjack_takes="undoubled",
    surrender_against_ace=False,
    double_split_aces=False,
    double_any_cards=True,
    double_rescue=True,
    redoubles=2,
    player_21_wins=True,
    player_blackjack_wins=True,
    long_21_bonus=True,
    three_card_bonus=True,
    bonus_after_split=False,
)


def _rescued_after_two_doubles():
    table = Sitting.fresh(Game(6, SPANISH_RULES))
    table = table.deal_all(parse_suited("7♠ 5 K♥"), Seat.OTHERS).next_round()
    table = table.deal_all(parse_suited("9♦ 2♣ 3♣ 4")).act(Action.DOUBLE).deal(Rank.TWO)
    return table.act(Action.DOUBLE).deal(Rank.FIVE).act(Action.RESCUE)


PLAYED_2 = replace(PLAYED, game=Game(6, SPANISH_RULES), table=_rescued_after_two_doubles().table)


def _logged():
    """A resplit, insurance, a shuffle, a change of rules and an edit to the shoe."""
    table = Sitting.fresh(Game(2, RULES)).with_bet(25).deal_all("6 8 8").act(Action.SPLIT)
    table = table.deal("3").act(Action.DOUBLE).deal_all("K 8").act(Action.SPLIT)
    table = table.deal("9").act(Action.STAND).deal("4", Seat.OTHERS).deal("Q").act(Action.STAND)
    table = table.deal_all("10 7♠").next_round()
    table = table.deal_all("A 10 9").deal("5", Seat.OTHERS).insure(True).deal("2", Seat.OTHERS)
    table = table.deal("K", Seat.DEALER).shuffle().deal_all("5 A J").next_round()
    table = table.with_game(Game(2, replace(RULES, hit_soft_17=False))).with_bet(12.5)
    table = table.with_left(table.table.left.without([Rank.FIVE] * 3))
    table = table.deal_all("10 9 7").act(Action.SURRENDER).next_round().deal_all("4 2 3")
    return Document(game=table.game, table=table.table, log=table.log)


LOGGED = _logged()
