"""Every rule, declared once. What each one does to the game is in the rulebook."""

from dataclasses import dataclass, fields, replace

from upcard.blackjack.rules.rule import Odds, Rarity, Rule, RuleConflictError, Setting, Topic, rule
from upcard.checks import Choice

MOST_HANDS = 4


class Peek(Choice):
    ACE = "ace"
    ACE_AND_TEN = "ace_and_ten"
    NONE = "none"


class Double(Choice):
    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_TO_ELEVEN = "10-11"
    NONE = "none"


class Surrender(Choice):
    NONE = "none"
    LATE = "late"
    EARLY_NOT_ACE = "early_not_ace"
    EARLY = "early"


class SplitStrategy(Choice):
    CDP1 = "cdp1"
    CDZ = "cdz"
    PERFECT = "perfect"


class BlackjackTakes(Choice):
    ALL = "all"
    ORIGINAL = "original"
    UNDOUBLED = "undoubled"


def _splits(rules: "Rules") -> bool:
    return rules.max_hands > 1


def _doubles(rules: "Rules") -> bool:
    return rules.double is not Double.NONE


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A game's rules. Frozen and hashable; change one with `dataclasses.replace`."""

    # The summary lists them in this order.
    hit_soft_17: bool = rule(
        False,
        Topic.DEALER,
        "A soft 17 counts an ace as 11, as in ace and six.",
        {
            False: Setting("Dealer stands on soft 17", "S17", "Dealer stands (S17)"),
            True: Setting("Dealer hits soft 17", "H17", "Dealer hits (H17)"),
        },
        label="On soft 17",
        access_key="1",
    )
    double: Double = rule(
        Double.ANY,
        Topic.CHOICES,
        "Double the bet and take exactly one more card. A hard total counts no ace as 11.",
        {
            Double.ANY: Setting("Double on any two cards", "", "Any two cards (DOA)"),
            Double.NINE_TO_ELEVEN: Setting(
                "Double on 9 to 11 only", "double 9–11", "Hard 9, 10 or 11 (D9)"
            ),
            Double.TEN_TO_ELEVEN: Setting(
                "Double on 10 and 11 only", "double 10–11", "Hard 10 or 11 (D10)"
            ),
            Double.NONE: Setting("No doubling", "no double", "Not allowed"),
        },
        label="Double",
        access_key="o",
        rare=Rarity(Double.NONE, "any two cards may double"),
    )
    double_after_split: bool = rule(
        False,
        Topic.SPLITS,
        "Whether a hand made by a split may double. Applies where both are allowed.",
        {
            False: Setting("No double after split", "no DAS"),
            True: Setting("Double after split", "DAS", "Double after a split (DAS)"),
        },
        access_key="b",
        applies=lambda rules: _splits(rules) and _doubles(rules),
        rare=Rarity(False, "a shoe game lets split hands double", from_decks=3),
    )
    max_hands: int = rule(
        2,
        Topic.CHOICES,
        "How many hands one pair can become. Any two ten-valued cards are a pair.",
        {
            1: Setting("No splitting", "no split", "Not allowed"),
            2: Setting("Split to 2 hands", "2 hands", "Once, to 2 hands (SP2)", "split to 2"),
        }
        | {
            n: Setting(
                f"Split to {n} hands",
                f"{n} hands",
                f"Resplit to {n} hands (SP{n})",
                f"split to {n}",
            )
            for n in range(3, MOST_HANDS + 1)
        },
        label="Split",
        access_key="S",
        rare=Rarity(1, "a pair may split, to as many as 4 hands"),
    )
    resplit_aces: bool = rule(
        False,
        Topic.SPLITS,
        "Otherwise aces make at most two hands. Applies where resplitting is allowed.",
        {
            False: Setting("No resplitting aces"),
            True: Setting("Resplit aces", "RSA", "Resplit aces (RSA)"),
        },
        access_key="R",
        applies=lambda rules: rules.max_hands > 2,
    )
    hit_split_aces: bool = rule(
        False,
        Topic.SPLITS,
        "Otherwise each split ace gets one card. Applies where splitting is allowed.",
        {
            False: Setting("One card to split aces"),
            True: Setting("Hit split aces", "HSA", "Hit split aces (HSA)"),
        },
        access_key="H",
        applies=_splits,
    )
    surrender: Surrender = rule(
        Surrender.NONE,
        Topic.CHOICES,
        "Give up your first two cards for half the bet. "
        "Late surrender still loses the whole bet to a dealer blackjack.",
        {
            Surrender.NONE: Setting("No surrender", "", "Not allowed"),
            Surrender.LATE: Setting(
                "Late surrender", "late surrender", "Late: after the peek (LS)"
            ),
            Surrender.EARLY_NOT_ACE: Setting(
                "Early surrender, except against an ace",
                "ES10",
                "Early, but late against an ace (ES10)",
            ),
            Surrender.EARLY: Setting(
                "Early surrender", "early surrender", "Early: before the peek (ES)"
            ),
        },
        label="Surrender",
        access_key="u",
        rare=Rarity(Surrender.EARLY, "surrender is late, or not offered"),
    )
    peek: Peek = rule(
        Peek.ACE,
        Topic.DEALER,
        "The up cards under which the dealer checks for blackjack before you play.",
        {
            Peek.ACE_AND_TEN: Setting(
                "Dealer peeks under aces and tens", "peek on A, 10", "Under an ace or a ten (US)"
            ),
            Peek.ACE: Setting("Dealer peeks under aces only", "peek on A", "Under an ace only"),
            Peek.NONE: Setting("Dealer never peeks", "no peek", "Never: no hole card (ENHC)"),
        },
        label="Peeks",
        access_key="P",
        rare=Rarity(Peek.ACE, "the dealer peeks under tens too"),
    )
    blackjack_payout: float = rule(
        1.5,
        Topic.GAME,
        "What an ace and a ten-valued card win, as the first two cards.",
        Odds(lowest=1, highest=3, usual=(1.5, 1.4, 1.2, 1.0, 2.0), lead="Blackjack pays"),
        label="Blackjack pays",
        access_key="y",
    )
    split_strategy: SplitStrategy = rule(
        SplitStrategy.CDP1,
        Topic.SPLITS,
        "Not a casino rule, but the way of playing for which a split is valued.\n"
        "CDP1 plays each hand as is best with the other pair card gone, and resplits if that pays."
        "\nCDZ plays each as it would unsplit and always resplits, as published tables assume."
        "\nPerfect makes every play knowing the other hands' cards too. It is slower.",
        # Each title finishes the phrase "split hands are ...".
        {
            SplitStrategy.CDP1: Setting(
                "played knowing both pair cards", "", "Played knowing both pair cards (CDP1)"
            ),
            SplitStrategy.CDZ: Setting("played as if unsplit", "", "Played as if unsplit (CDZ)"),
            SplitStrategy.PERFECT: Setting(
                "played knowing every card seen", "", "Played knowing every card (perfect)"
            ),
        },
        label="Hands are",
        access_key="e",
        applies=_splits,
        is_house_rule=False,
    )
    spanish_decks: bool = rule(
        False,
        Topic.HOUSE,
        "A deck has 48 cards: the four 10s are out, and the jacks, queens and kings stay.",
        {
            False: Setting("Decks of 52 cards"),
            True: Setting("Spanish decks, with no 10s", "Spanish decks"),
        },
    )
    dealer_22_pushes: bool = rule(
        False,
        Topic.HOUSE,
        "A dealer who busts with exactly 22 ties every hand that has not already won or bust.",
        {
            False: Setting("Dealer's 22 is a bust"),
            True: Setting("Dealer's 22 pushes", "22 pushes"),
        },
    )
    blackjack_takes: BlackjackTakes = rule(
        BlackjackTakes.ALL,
        Topic.HOUSE,
        "What you lose to a dealer blackjack that was not peeked for.\n"
        "OBO takes one bet in all, even if you have bust.\n"
        "OBBO takes all of a bust hand's stake, and one bet from each other hand.",
        {
            BlackjackTakes.ALL: Setting("Dealer's blackjack takes every bet", "", "Every bet"),
            BlackjackTakes.ORIGINAL: Setting(
                "Dealer's blackjack takes the original bet only", "OBO", "The original bet (OBO)"
            ),
            BlackjackTakes.UNDOUBLED: Setting(
                "Dealer's blackjack takes no doubles", "OBBO", "All but doubles (OBBO)"
            ),
        },
        label="Blackjack takes",
        applies=lambda rules: rules.peek is not Peek.ACE_AND_TEN,
    )
    surrender_against_ace: bool = rule(
        True,
        Topic.HOUSE,
        "Applies where surrender is allowed.",
        {
            True: Setting("Surrender against an ace"),
            False: Setting("No surrender against an ace", "no surrender v A"),
        },
        applies=lambda rules: rules.surrender is not Surrender.NONE,
    )
    double_split_aces: bool = rule(
        True,
        Topic.HOUSE,
        "Applies where split aces may be hit, and split hands may double.",
        {
            True: Setting("Double split aces"),
            False: Setting("No doubling split aces", "no DSA"),
        },
        applies=lambda rules: (
            _splits(rules) and _doubles(rules) and rules.double_after_split and rules.hit_split_aces
        ),
    )
    double_any_cards: bool = rule(
        False,
        Topic.DOUBLES,
        "A total that may double may do so after hitting too.",
        {
            False: Setting("Double on two cards only"),
            True: Setting("Double on any number of cards", "double any cards"),
        },
        applies=_doubles,
    )
    double_rescue: bool = rule(
        False,
        Topic.DOUBLES,
        "Once you have seen a double's card, you may give up the hand for half of its stake.",
        {
            False: Setting("No double rescue"),
            True: Setting("Double rescue", "rescue"),
        },
        applies=_doubles,
    )
    redoubles: int = rule(
        0,
        Topic.DOUBLES,
        "A doubled hand under 21 may double its whole stake again, for one more card.",
        {
            0: Setting("No redoubling", "", "Not allowed"),
            1: Setting("Redouble once", "redouble once", "Once"),
            2: Setting("Redouble twice", "redouble twice", "Twice"),
        },
        label="Redouble",
        applies=_doubles,
    )
    free_doubles: bool = rule(
        False,
        Topic.DOUBLES,
        "The house puts up the double on a two-card hard 9, 10 or 11. "
        "A win pays on it, and a loss costs only your own money.",
        {
            False: Setting("No free doubles"),
            True: Setting("Free doubles on 9, 10 and 11", "free doubles"),
        },
        applies=_doubles,
        excludes=("redoubles", "double_rescue"),
    )
    free_splits: bool = rule(
        False,
        Topic.DOUBLES,
        "The house puts up the bet for each hand that a split adds, unless tens are split.",
        {
            False: Setting("No free splits"),
            True: Setting("Free splits, except of tens", "free splits"),
        },
        applies=_splits,
        excludes=("redoubles", "double_rescue"),
    )
    player_21_wins: bool = rule(
        False,
        Topic.BONUSES,
        "Any 21 beats a dealer who draws to 21 or 22. It still loses to a blackjack.",
        {
            False: Setting("Your 21 can tie"),
            True: Setting("Your 21 always wins", "21 wins"),
        },
    )
    player_blackjack_wins: bool = rule(
        False,
        Topic.BONUSES,
        "Your blackjack is paid in full even if the dealer has one too.",
        {
            False: Setting("Blackjacks tie"),
            True: Setting("Your blackjack always wins", "blackjack wins"),
        },
    )
    charlie: int | None = rule(
        None,
        Topic.BONUSES,
        "A hand that reaches so many cards without a bust ends there and wins, "
        "even if it was split or doubled. It still loses to a blackjack.",
        {None: Setting("No Charlie", "", "None")}
        | {
            cards: Setting(f"{name}-card Charlie", f"Charlie {cards}", f"{name} cards win")
            for cards, name in {5: "Five", 6: "Six", 7: "Seven"}.items()
        },
        label="Charlie",
    )
    long_21_bonus: bool = rule(
        False,
        Topic.BONUSES,
        "A winning 21 of five cards pays 3:2, of six 2:1, and of seven or more 3:1. "
        "A doubled hand gets no bonus.",
        {
            False: Setting("No bonus for a long 21"),
            True: Setting("Bonus for 21 in 5 cards or more", "long 21 bonus"),
        },
    )
    three_card_bonus: bool = rule(
        False,
        Topic.BONUSES,
        "A winning 6-7-8 or 7-7-7 pays 3:2, in one suit 2:1, and in spades 3:1. "
        "Suits do not count after a split, and a doubled hand gets no bonus.",
        {
            False: Setting("No bonus for 6-7-8 or 7-7-7"),
            True: Setting("Bonus for 6-7-8 and 7-7-7", "678/777 bonus"),
        },
    )
    bonus_after_split: bool = rule(
        True,
        Topic.BONUSES,
        "Applies where there is a bonus, and splitting is allowed.",
        {
            True: Setting("Bonuses after a split"),
            False: Setting("No bonuses after a split", "no split bonus"),
        },
        applies=lambda rules: _splits(rules) and (rules.long_21_bonus or rules.three_card_bonus),
    )

    def __post_init__(self) -> None:
        for name, declared in RULES.items():
            if (value := getattr(self, name)) is not declared.default:
                object.__setattr__(self, name, declared.checked(value))
        for name, declared in RULES.items():
            for other in declared.excludes:
                if all(getattr(self, each) != RULES[each].default for each in (name, other)):
                    raise RuleConflictError(name, other)


RULES: dict[str, Rule] = {
    field.name: replace(field.metadata["rule"], name=field.name) for field in fields(Rules)
}
