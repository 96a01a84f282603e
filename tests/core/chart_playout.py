"""A round played out as a chart says. Of the product it uses only the form of a chart."""

from itertools import product

from tests.core.house import HALF, UNPLAYED, is_blackjack
from tests.core.oracle import deals
from tests.core.playout import Player
from tests.core.split_playout import Split
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.plays import Play, Strategy
from upcard.blackjack.strategy.rows import Row, Section, Stage, chart_shape
from upcard.cards import Value

DOUBLED = (Stage.DOUBLED, Stage.REDOUBLED, Stage.REDOUBLED_TWICE)


def row_of(hand):
    stage = DOUBLED[hand.doubles - 1] if hand.doubles else Stage.MAIN if hand.real else Stage.FREE
    if stage is Stage.MAIN and hand.cards == hand.cards[:1] * 2:
        return Row(Section.PAIRS, hand.cards[0])
    return Row(Section.HARD if hand.is_hard(hand.total) else Section.SOFT, hand.total, stage)


class Follower(Player):
    """The oracle's player, doing as a strategy says."""

    def __init__(self, table, unseen, held, strategy, origin=None):
        super().__init__(table, unseen, held, origin)
        self.strategy = strategy

    def told(self, hand, allowed):
        play = self.strategy.plays.get((row_of(hand), Value(self.table.up)))
        actions = play.with_cards(len(hand.cards)) if play else ()
        return next((str(action) for action in actions if action in allowed), "stand")

    def choose(self, hand):
        return self.told(hand, self.table.plays(hand))


def literal_edge(shoe, rules, strategy):
    """Raises OutOfCardsError if the strategy's own play can run out."""
    return sum(chance * _literal_deal(*deal, strategy) for chance, *deal in deals(shoe, rules))


def _literal_deal(table, unseen, hand, origin, strategy):
    blackjack, pair = table.blackjack_chance(unseen), hand.cards[0]
    if is_blackjack(*hand.cards):
        caught, paid = (table.natural(ending)[1] for ending in ("blackjack", UNPLAYED))
        return blackjack * caught + (1 - blackjack) * paid
    allowed = table.plays(hand) + ["surrender"] * table.surrenders
    allowed += ["split"] * (hand.cards == (pair, pair) and table.most_hands(pair) > 1)
    player = Follower(table, unseen, hand.cards, strategy, origin)
    action = player.told(hand, allowed)
    if action == "surrender":
        return -HALF - (0 if table.early_surrender else blackjack / 2)
    if not table.holes(unseen):
        return -1
    if action == "split":
        adviser = Follower(table, unseen, (pair,), strategy)
        value = Split(table, pair, adviser, table.most_hands(pair)).value(unseen)
    else:
        value = player.value(action, hand)
    return (1 - blackjack) * value - blackjack if table.peeks else value


def any_strategy(chance, rules):
    plays = {}
    for row, up in product(chart_shape(rules).longer_plays, Value):
        odds = {Action.SURRENDER: 0.15, Action.SPLIT: 0.7, Action.DOUBLE: 0.3}
        if row.section is not Section.PAIRS:
            del odds[Action.SPLIT]
        if row.is_doubled:
            odds = {Action.DOUBLE: 0.3, Action.RESCUE: 0.3}
        first = [action for action, p in odds.items() if chance.random() < p]
        last = Action.STAND if row.is_doubled else chance.choice([Action.HIT, Action.STAND])
        plays[row, up] = Play((*first, last))
    return Strategy(plays)
