"""What the window and the commands say where splits limit or change a figure."""

FALLBACK_NOTE = (
    "So few cards are left that some splits are played knowing every card seen (perfect)."
)
NO_NET_WINS = (
    "The chance of each net win is known only where a pair makes at most two hands, "
    "or splits are played perfectly."
)
