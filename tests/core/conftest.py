import gc

import pytest

from upcard.blackjack._kernel import dealer
from upcard.blackjack.hand import cached_hand
from upcard.blackjack.round import cached_edge


@pytest.fixture(params=dealer.LEVELS)
def each_level(request):
    """Runs a test at every instruction set that the machine has."""
    cached_hand.cache_clear()
    cached_edge.cache_clear()
    dealer.use_level(request.param)
    yield
    dealer.use_level(dealer.LEVELS[-1])


@pytest.fixture(autouse=True)
def _rare_collections():
    """The oracles hold millions of small objects, which Python would keep searching for cycles."""
    usual = gc.get_threshold()
    gc.set_threshold(500_000)
    yield
    gc.set_threshold(*usual)
