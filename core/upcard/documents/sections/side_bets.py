"""The Side bets page, with every bet of the user's that it uses."""

from msgspec import Struct

from upcard.documents.cards import SavedCards
from upcard.documents.side_bets import SavedBet, bet_from, saved_bet
from upcard.side_bets.study import Study

BLANK = Study()


class Saved(Struct):
    chosen: str = ""
    own: tuple[SavedBet, ...] = ()
    on_table: tuple[str, ...] = ()
    seen: SavedCards = SavedCards()
    late_round: bool = False


def write(study: Study) -> Saved:
    own = tuple(map(saved_bet, study.own))
    return Saved(study.chosen, own, study.on_table, SavedCards(study.seen), study.late_round)


def read(saved: Saved) -> Study:
    return Study(
        chosen=saved.chosen or BLANK.chosen,
        own=tuple(map(bet_from, saved.own)),
        on_table=saved.on_table,
        seen=saved.seen.suited,
        late_round=saved.late_round,
    )
