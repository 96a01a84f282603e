"""The glossary's terms, other than the rules, which are explained where they are declared."""

# A name is followed by any other names, after commas.
MEANINGS = {
    # At the table
    "Blackjack, natural": (
        "An ace and a ten-valued card as the first two cards. After a split they are only 21."
    ),
    "Bust": "To go over 21, which loses at once, even if the dealer busts later.",
    "Deck": (
        "The 52 cards: four suits of 13 ranks. In blackjack the 10, J, Q and K all count 10, and "
        "are written T."
    ),
    "Double, double down": "To double the bet and take exactly one more card.",
    "Even money": (
        "A win equal to the bet. Taking it on a blackjack against an ace is the same as insuring."
    ),
    "Hard hand, hard total": "A hand in which no ace counts as 11, such as 10 and 6.",
    "Hit": "To take another card.",
    "Hole card": "The dealer’s second card, which lies face down.",
    "Insurance": (
        "A bet of half your stake, offered against an ace, that the dealer has blackjack. It pays "
        "2 to 1, so it gains only when over a third of the unseen cards count 10."
    ),
    "Pair": "Two first cards of the same value, which may be split.",
    "Peek": "The dealer’s look at the hole card for a blackjack, before you play.",
    "Push, tie": "Neither side wins, and you keep your bet.",
    "Round": "One deal, from the bets to the payout.",
    "Shoe": "The shuffled decks that are dealt from. In Upcard it is every card not yet seen.",
    "Soft hand, soft total": (
        "A hand with an ace that counts as 11, such as ace and 6. One more card cannot bust it."
    ),
    "Split, resplit": (
        "To make a pair into two hands, with a second bet. To resplit is to split one of those "
        "again."
    ),
    "Stand": "To take no more cards.",
    "Surrender": "To give up the hand, and half of the bet, in place of playing it.",
    "Up card": "The dealer’s card that lies face up.",
    "Aside, try-out": (
        "A hand or a log shown on the Table page in place of your own shoe, which it leaves as it "
        "is."
    ),
    "Log, review": (
        "The log is the rounds played so far. Its review prices each decision, and tells luck "
        "from skill."
    ),
    "Preset": "A game’s decks and rules, kept under a name.",
    # Values and strategy
    "Basic strategy, chart": (
        "The best play for each total against each up card, taking no notice of other cards."
    ),
    "Composition-dependent play, perfect play": (
        "Play that goes by the very cards in the hand and the shoe, not only by the total."
    ),
    "Cost": "How much less a play wins on average than the best one does.",
    "Departure": "A hand whose best play is not the chart’s play for its total.",
    "Edge, house edge": (
        "What you win on average, as a share of your first bet. At −0.5% you lose 50 cents of "
        "every $100, and the house edge is 0.5%."
    ),
    "Effect of removal, EOR": (
        "How much your edge changes when one card of a value leaves the shoe."
    ),
    "Expected value, EV": (
        "The average result, if the same moment were played very many times. At −0.25 you lose a "
        "quarter of the bet."
    ),
    "Off the top": "On the first round after a shuffle.",
    "Standard deviation, SD, swing": (
        "How far results usually fall from their average. Over many rounds, about two results in "
        "three are within one of these."
    ),
    "Variance": "The square of the standard deviation. It adds up from round to round.",
    "Drill": "Practice on single decisions, which comes back to those that you get wrong.",
    # Counting
    "Ace side count": (
        "A second count, of aces alone, to correct the bets of a count that leaves them out."
    ),
    "Balanced count, unbalanced count": (
        "A balanced count’s tags sum to zero over a deck. An unbalanced one’s do not, and it is "
        "usually played by the running count."
    ),
    "Bankroll": "All the money that you are prepared to lose.",
    "Betting correlation, BC": (
        "How closely a count’s tags follow the effects of removal, and so how well it tells when "
        "to bet more. The best possible is 1."
    ),
    "Ceiling": "What knowing every card left would gain. No count can gain more.",
    "Count, counting system": (
        "A way to follow the shoe by adding a small number for each card seen. Hi-Lo, KO, Hi-Opt, "
        "Omega II, Zen, Halves, Red Seven and Ace-Five are counts."
    ),
    "Cut card": "A marker placed in the shoe. When it comes out, a shuffle follows.",
    "Flat bets": "The same bet on every round.",
    "Hi-Lo": "The best-known count: +1 for each 2 to 6, and −1 for each ace or ten-valued card.",
    "Illustrious 18, Fab 4": (
        "Well-known short lists of indices: eighteen decisions, and four surrenders."
    ),
    "Index, indices, deviation": "The count at which a play changes from the chart’s.",
    "Insurance correlation, IC": "How well a count tells when to insure. The best possible is 1.",
    "Kelly bet": (
        "The size of bet at which a bankroll grows fastest. Never resized, it runs a risk of ruin "
        "of about 13.5%."
    ),
    "N0": (
        "The number of rounds until the expected win equals one standard deviation. Fewer is "
        "better."
    ),
    "Penetration": "The share of the shoe that is dealt before a shuffle.",
    "Playing efficiency, PE": (
        "The share that a count captures of what changing plays by every card left would gain."
    ),
    "Ramp": "How much to bet at each count.",
    "Risk of ruin, RoR": "The chance of ever losing the whole bankroll.",
    "Running count, RC": (
        "The sum of the tags of the cards seen since the shuffle, added to the count’s starting "
        "number."
    ),
    "SCORE": (
        "The win in 100 rounds with $10,000, bet at its best size. It compares games at equal "
        "risk, and is a million divided by N0."
    ),
    "Seed": "The number that fixes a simulation’s shuffles, so that it can be run again alike.",
    "Simulation": "Dealing very many rounds to estimate what cannot be worked out exactly.",
    "Spot, seat": "A place for one bet and its hand. A player may take more than one.",
    "Spread": "Your largest bet, measured in smallest bets.",
    "Standard error, ±": (
        "How far an estimate is likely to be from the truth. About 19 times in 20, it is within "
        "two of these."
    ),
    "Tag": "The number that a count adds for a card.",
    "Trip": "A set number of hours of play, with the money that you bring to it.",
    "True count, TC": "The running count divided by the number of decks left.",
    "Unit": "The smallest bet, in which the others are measured.",
    "Wonging, back-counting": (
        "Watching a table, to join when the count is good or leave when it is poor."
    ),
    # Side bets and the other games
    "Side bet": (
        "An extra bet, on such things as your first two cards, that is settled apart from the hand."
    ),
    "Pay table": (
        "What a side bet pays for each result. At 9 to 1, you win nine times the bet and keep it."
    ),
    "Return": (
        "What comes back on average for each bet made, stake included. It is 100% plus the edge."
    ),
    "Suited": "Of one suit.",
    "Flush": "Cards that are all of one suit.",
    "Straight": "Cards whose ranks run in order, such as 7, 8, 9.",
    "Two cards": "A game with no drawing: do your two cards total more than the dealer’s two?",
    "Base card": "In Higher / lower, the card that a row starts from.",
    "Call": "In Higher / lower, saying whether the next card will be higher or lower.",
    "Row": "In Higher / lower, a run of calls that must all be right.",
    "Money Cards": "A Higher / lower game in which you bet from a bank on each of seven calls.",
}
