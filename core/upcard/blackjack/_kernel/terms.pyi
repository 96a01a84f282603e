from collections.abc import Sequence

class Dealer:
    def __init__(self, steps: Sequence[Sequence[int]], parts: Sequence[int | None]) -> None: ...
