"""Which table is best, in a sentence."""

from collections.abc import Sequence

from upcard.counting.bankroll import Verdict
from upcard.counting.comparison import Standing, leaders
from upcard_desktop.pages.counting.figures import rough_money, rounded_up, short_money
from upcard_desktop.theme import Tone

NONE_SAVED = (
    "Nothing to compare yet. Set a table’s rules, penetration and limits, press Save this table, "
    "and do the same for the next."
)


def which_table(standings: Sequence[Standing], *, working: bool) -> tuple[str, Tone]:
    if len(standings) == 1:
        if standings[0].table.preset is None:
            return NONE_SAVED, Tone.TEXT
        return "Change the rules, penetration or limits to compare another table.", Tone.TEXT
    judged = [each for each in standings if each.bets]
    waiting = sum(not (each.bets or each.error) for each in standings)
    if waiting and working:
        return f"Comparing {len(standings):,} tables: {len(judged):,} so far…", Tone.STALE
    if waiting:
        return (
            f"Stopped with figures for {len(judged):,} of {len(standings):,} tables.",
            Tone.WARNING,
        )
    if not judged:
        return "No table has figures: each row says why.", Tone.WARNING
    text, tone = _finding(judged)
    if failed := len(standings) - len(judged):
        text += f" {'One table has' if failed == 1 else f'{failed:,} tables have'} no figures."
    return (f"So far, {text[0].lower()}{text[1:]}", Tone.TEXT) if working else (text, tone)


def _finding(judged: Sequence[Standing]) -> tuple[str, Tone]:
    plan, ahead = judged[0].table.plan, leaders(judged)
    risk = f"your {plan.risk * 100:g}% risk"
    if len(ahead) > 1:
        more = f", and {len(ahead) - 2:,} more" if len(ahead) > 2 else ""
        pair = f"{_name(ahead[0])} and {_name(ahead[1])}{more}"
        return f"Too close to tell between {pair}: the gap could be luck.", Tone.WARNING
    if ahead and (bets := ahead[0].bets):
        win = rough_money(bets.win_per_hour, bets.win_per_hour_error, digits=2)
        return f"Best is {_name(ahead[0])}: about {win} an hour, within {risk}.", Tone.GOOD
    needs = [
        (it.bets.bankroll_needed, _name(it))
        for it in judged
        if it.bets and it.bets.verdict is Verdict.WINS and it.bets.bankroll_needed
    ]
    if needs:
        needed, name = min(needs)
        return (
            f"No table keeps {short_money(plan.bankroll)} within {risk}. Nearest is {name}, "
            f"which needs about {short_money(rounded_up(needed))}.",
            Tone.WARNING,
        )
    if any(each.bets and each.bets.verdict is Verdict.TOO_CLOSE for each in judged):
        return "Too close to tell whether any of these tables wins.", Tone.WARNING
    return "None of these tables is beaten by your count and bets.", Tone.BAD


def _name(standing: Standing) -> str:
    table = standing.table
    return f"“{table.title}”" if table.preset else table.title.lower()
