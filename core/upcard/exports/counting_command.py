"""The `upcard simulate` line that gives a plan's figures."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import replace

from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import DEFAULT_GAME, PRESETS, Preset
from upcard.blackjack.rules.quick import quick_rules
from upcard.blackjack.rules.text import as_word
from upcard.blackjack.strategy.named import NAMED_CHARTS, best_chart
from upcard.blackjack.strategy.own import OwnChart
from upcard.cards import Value
from upcard.control import Control
from upcard.counting import limits
from upcard.counting.count import Count
from upcard.counting.deviations import IndexSet
from upcard.counting.game import DEFAULT_PENETRATION, CountedGame
from upcard.counting.habits import SideCount
from upcard.counting.illustrious import ILLUSTRIOUS, ILLUSTRIOUS_TITLE
from upcard.counting.plan import Plan
from upcard.counting.systems import DEFAULT_SYSTEM, SYSTEMS
from upcard.documents.charts import OWN_CHARTS
from upcard.documents.index_sets import OWN_INDEX_SETS
from upcard.documents.presets import OWN_PRESETS
from upcard.errors import NoValueError
from upcard.notation import quoted
from upcard.numbers import number

# A flag, the plan's value, and the command's own. A switch's values are True and False.
_Setting = tuple[str, object, object]


def command_for(game: Game, plan: Plan, own: OwnChart | None = None, *, trip: bool = False) -> str:
    """For the figures of `outlook`, quoted for this system's shell; with `trip`, the trip's too.

    A chart or a set of indices is named from the user's shelves. If it is not there as it stands,
    a NoValueError says to save it.
    """
    game = replace(game, rules=quick_rules(game.rules))
    counted = plan.game(game.decks, game.rules)
    chart = _chart_name(own, game) if own and plan.own_chart else None
    settings = [*_dealing(plan, counted, chart), *_betting(plan), *(_trip(plan) if trip else ())]
    words = ["upcard", "simulate", *_game_words(game), *_words(settings)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _game_words(game: Game) -> list[str]:
    """From whichever built-in game leaves least to say. One of the user's may have its name."""
    hidden = {name for name in PRESETS if OWN_PRESETS.get(name)}
    bases = {None: DEFAULT_GAME} | {it: PRESETS[it] for it in PRESETS if it not in hidden}
    ways = (
        _words([("--preset", name, None), *_departures(game, base)]) for name, base in bases.items()
    )
    return min(ways, key=lambda words: sum(word.startswith("--") for word in words))


def _departures(game: Game, base: Preset) -> Iterator[_Setting]:
    yield "--decks", game.decks, base.decks
    for name, rule in RULES.items():
        value, usual = getattr(game.rules, name), getattr(base.rules, name)
        if rule.is_switch:
            yield rule.flag if value else rule.flag.replace("--", "--no-"), value != usual, False
        else:
            yield rule.flag, as_word(value), as_word(usual)


def _dealing(plan: Plan, game: CountedGame, chart: str | None) -> Iterator[_Setting]:
    count, usual, habits = plan.count, Count(), plan.habits
    yield "--count", _count_name(count), DEFAULT_SYSTEM
    yield "--start", count.start, None
    yield "--rounding", count.rounding, usual.rounding
    yield "--estimate", count.estimate, usual.estimate
    yield "--penetration", plan.penetration, DEFAULT_PENETRATION
    yield "--rounds", plan.rounds, limits.DEFAULT_ROUNDS
    yield "--seed", plan.seed, 0
    yield "--seats", plan.seats, 1
    yield "--play", chart, None
    yield "--indices", _indices_name(plan.indices, game), 0
    yield "--spots", _pairs(habits.spots) if len(habits.spots) > 1 else habits.spots[0][1], 1
    yield "--enter-at", habits.enter_at, None
    yield "--leave-at", habits.leave_at, None
    yield "--no-mid-shoe-entry", habits.no_mid_shoe_entry, False
    yield "--side-count", SideCount.ACES if habits.ace_side_count else None, None


def _betting(plan: Plan) -> Iterator[_Setting]:
    if plan.ramp:
        yield "--bets", _pairs(plan.ramp.steps), None
    else:
        yield "--spread", plan.spread, None if plan.max_bet else limits.DEFAULT_SPREAD
        yield "--unit", plan.unit, None
        yield "--max-bet", plan.max_bet, None
        yield "--chip", plan.smallest_chip, None
        yield "--sit-out", plan.sit_out, False
    # Only beside a chip has the command a risk of its own.
    yield "--risk", plan.risk, None if plan.ramp else limits.KELLY_RISK
    yield "--bankroll", plan.bankroll, limits.DEFAULT_BANKROLL
    yield "--rounds-per-hour", plan.rounds_per_hour, limits.DEFAULT_ROUNDS_PER_HOUR
    yield "--move-minutes", plan.minutes_to_move, limits.DEFAULT_MINUTES_TO_MOVE


def _trip(plan: Plan) -> Iterator[_Setting]:
    yield "--trip-hours", plan.trip_hours, None
    yield "--trip-loss", plan.trip_loss, None
    yield "--trip-goal", plan.trip_goal, None


def _count_name(count: Count) -> str:
    kind = (count.tags, count.never_divided, count.red_sevens)
    tags = (f"{card.symbol}={tag:g}" for card, tag in zip(Value, count.tags, strict=True))
    return next((name for name, it in SYSTEMS.items() if it[1:] == kind), ",".join(tags))


def _chart_name(own: OwnChart, game: Game) -> str | None:
    """None for the best chart, which needs no flag."""
    for chart in sorted(OWN_CHARTS.items(), key=lambda it: it.name != own.name):
        if chart.cells == own.cells:
            return chart.name
    makers = {None: best_chart} | {name: it.make for name, it in NAMED_CHARTS.items()}
    for name, make in makers.items():
        if make(game.shoe, game.rules).cells == own.cells:
            return name
    raise NoValueError(f'a command can only name a saved chart: save "{quoted(own.name)}" first')


def _indices_name(wanted: int | IndexSet, game: CountedGame) -> int | str:
    # Imported late, as it loads NumPy.
    from upcard.counting.indices import chosen_indices

    if not isinstance(wanted, IndexSet):
        return limits.ALL_INDICES if wanted == limits.MOST_INDICES else wanted
    if not wanted.indices:
        return 0

    def plays_alike(other: IndexSet) -> bool:
        ours, theirs = (set(it.open_in(game.rules).indices) for it in (wanted, other))
        return ours == theirs and other.tags in (None, game.count.tags)

    if wanted.name == ILLUSTRIOUS_TITLE and plays_alike(
        chosen_indices(game, ILLUSTRIOUS, Control())
    ):
        return ILLUSTRIOUS
    for saved in sorted(OWN_INDEX_SETS.items(), key=lambda it: it.name != wanted.name):
        # The command would read a name such as "18" as so many of the best.
        if plays_alike(saved) and isinstance(number(saved.name), str):
            return saved.name
    raise NoValueError(
        f'a command can only name a saved set of indices: save "{quoted(wanted.name)}" first, '
        "under a name that is not a number"
    )


def _words(settings: Iterable[_Setting]) -> list[str]:
    words = []
    for flag, value, usual in settings:
        if value != usual:
            words += [flag] if value is True else [flag, _text(value)]
    return words


def _pairs(steps: Iterable[tuple[int, float]]) -> str:
    return ",".join(f"{count}:{_text(value)}" for count, value in steps)


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
